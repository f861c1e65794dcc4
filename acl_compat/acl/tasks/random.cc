#include "acl_compat/acl/tasks/random.h"

#include <array>
#include <bit>
#include <cmath>
#include <numbers>

#include "acl_compat/acl/operands.h"
#include "acl_compat/acl/streams.h"
#include "acl_compat/acl/tasks/device_reads.h"
#include "runtime/numeric/formats.h"
#include "runtime/numeric/philox.h"

namespace foothill::acl {
namespace {

using stream::Execution;
using Uint128 = numeric::PhiloxCounter;

constexpr uint64_t kMostNumbers = uint64_t{1} << 40;
constexpr uint64_t kNumbersPerStep = 4096;

class Philox {
 public:
  Philox(uint64_t seed, Uint128 counter) : seed_(seed), counter_(counter) {}

  // That of the first block of which nothing has been used.
  Uint128 counter() const { return counter_; }

  uint32_t Next() {
    if (used_ == block_.size()) {
      block_ = numeric::Philox(seed_, counter_++, 10);
      used_ = 0;
    }
    return block_[used_++];
  }

  double Uniform() { return Next() * 0x1p-32; }

  double Normal() {
    const double radius = std::sqrt(-2 * std::log(1 - Uniform()));
    return radius * std::cos(2 * std::numbers::pi * Uniform());
  }

 private:
  uint64_t seed_;
  Uint128 counter_;
  numeric::PhiloxBlock block_{};
  size_t used_ = 4;
};

bool IsFloat(aclDataType type) {
  return type == ACL_FLOAT || type == ACL_FLOAT16 || type == ACL_BF16;
}

// Elements travel as the low bits of a word.
float Decode(aclDataType type, uint64_t bits) {
  if (type == ACL_FLOAT) return std::bit_cast<float>(static_cast<uint32_t>(bits));
  return type == ACL_FLOAT16 ? ToFloat(static_cast<numeric::Half>(bits))
                             : ToFloat(static_cast<numeric::BFloat16>(bits));
}

uint64_t Encode(aclDataType type, double value) {
  const auto narrow = static_cast<float>(value);
  if (type == ACL_FLOAT) return std::bit_cast<uint32_t>(narrow);
  return type == ACL_FLOAT16 ? static_cast<uint16_t>(numeric::ToHalf(narrow))
                             : static_cast<uint16_t>(numeric::ToBFloat16(narrow));
}

// One run, with the parameters as they were when it began.
struct Job {
  aclDataType type;
  aclrtRandomNumFuncType function;
  uint64_t first = 0;   // The least value, the mean, or the share to drop.
  uint64_t second = 0;  // The bound or the standard deviation.
  uint64_t count = 0;
  Philox source{0, 0};

  bool is_mask() const { return function == ACL_RT_RANDOM_NUM_FUNC_TYPE_DROPOUT_BITMASK; }
  uint64_t elements() const { return is_mask() ? (count + 7) / 8 : count; }
  size_t element_bytes() const { return is_mask() ? 1 : aclDataTypeSize(type); }

  uint64_t UniformInteger() {
    const bool wide = element_bytes() == sizeof(uint64_t);
    const uint64_t range = wide ? second - first : static_cast<uint32_t>(second - first);
    uint64_t bits = source.Next();
    if (wide) bits |= uint64_t{source.Next()} << 32;
    return first + (range == 0 ? 0 : bits % range);
  }

  uint64_t Next() {
    if (!IsFloat(type)) return UniformInteger();
    const double a = Decode(type, first);
    const double b = Decode(type, second);
    if (is_mask()) {
      uint64_t kept = 0;
      for (int bit = 0; bit < 8; ++bit) kept |= uint64_t{source.Uniform() >= a} << bit;
      return kept;
    }
    if (function == ACL_RT_RANDOM_NUM_FUNC_TYPE_UNIFORM_DIS) {
      const uint64_t bits = Encode(type, a + (b - a) * source.Uniform());
      return Decode(type, bits) == b ? first : bits;  // Rounding must not reach the bound.
    }
    double deviations = source.Normal();
    while (function == ACL_RT_RANDOM_NUM_FUNC_TYPE_TRUNCATED_NORMAL_DIS &&
           std::abs(deviations) >= 2) {
      deviations = source.Normal();
    }
    return Encode(type, a + b * deviations);
  }
};

const void* AddressIn(const aclrtRandomParaInfo& parameter) {
  return std::bit_cast<void*>(parameter.valueOrAddr);
}

void CheckParameter(const char* name, const aclrtRandomParaInfo& parameter, size_t bytes) {
  CheckRange("a parameter's isAddr", parameter.isAddr, 0, 1);
  if (parameter.isAddr != 0) {
    DeviceOperand(name, AddressIn(parameter), bytes);
  } else if (parameter.size == 0 || parameter.size > sizeof(parameter.valueOrAddr)) {
    Refuse(ACL_ERROR_RT_PARAM_INVALID, "the size of %s is %d, outside 1 to 8", name,
           parameter.size);
  }
}

bool ReadParameter(Execution& execution, const aclrtRandomParaInfo& parameter, size_t bytes,
                   uint64_t& value) {
  if (parameter.isAddr == 0) {
    std::memcpy(&value, parameter.valueOrAddr, std::min<size_t>(bytes, parameter.size));
    return true;
  }
  if (!CheckOperand(execution, AddressIn(parameter), bytes)) return false;
  std::memcpy(&value, AddressIn(parameter), bytes);
  return true;
}

// The alternatives of the union start alike, and a mask has only the first parameter.
const aclrtUniformDisInfo& ParametersOf(const aclrtRandomNumTaskInfo& info) {
  return info.randomNumFuncParaInfo.paramInfo.uniformDisInfo;
}

// Null, with the task failed, if the memory is gone.
std::shared_ptr<Job> Begin(Execution& execution, const aclrtRandomNumTaskInfo& info) {
  Job job{info.dataType, info.randomNumFuncParaInfo.funcType};
  const size_t bytes = aclDataTypeSize(job.type);
  uint64_t seed = 0;
  Uint128 counter = 0;
  if (!ReadParameter(execution, ParametersOf(info).min, bytes, job.first) ||
      (!job.is_mask() && !ReadParameter(execution, ParametersOf(info).max, bytes, job.second)) ||
      !ReadParameter(execution, info.randomSeed, sizeof(seed), seed) ||
      !ReadParameter(execution, info.randomNum, sizeof(job.count), job.count) ||
      !ReadDevice(execution, info.randomCounterAddr, counter)) {
    return nullptr;
  }
  job.count = std::min(job.count, kMostNumbers);  // Already more than any allocation holds.
  job.source = Philox(seed, counter);
  return std::make_shared<Job>(job);
}

}  // namespace

RandomTask::RandomTask(const aclrtRandomNumTaskInfo& info) : info_(info) {
  const aclDataType type = info.dataType;
  const aclrtRandomNumFuncType function = info.randomNumFuncParaInfo.funcType;
  CheckRange("funcType", function, 0, ACL_RT_RANDOM_NUM_FUNC_TYPE_TRUNCATED_NORMAL_DIS);
  const bool integer =
      type == ACL_INT32 || type == ACL_UINT32 || type == ACL_INT64 || type == ACL_UINT64;
  if (!IsFloat(type) && !(integer && function == ACL_RT_RANDOM_NUM_FUNC_TYPE_UNIFORM_DIS)) {
    Refuse(ACL_ERROR_RT_PARAM_INVALID, "funcType %d does not take dataType %d", function, type);
  }
  CheckParameter("the first parameter", ParametersOf(info).min, aclDataTypeSize(type));
  if (function != ACL_RT_RANDOM_NUM_FUNC_TYPE_DROPOUT_BITMASK) {
    CheckParameter("the second parameter", ParametersOf(info).max, aclDataTypeSize(type));
  }
  CheckParameter("randomSeed", info.randomSeed, sizeof(uint64_t));
  CheckParameter("randomNum", info.randomNum, sizeof(uint64_t));
  DeviceOperand("randomCounterAddr", info.randomCounterAddr, sizeof(Uint128));
  DeviceOperand("randomResultAddr", info.randomResultAddr, 1);
}

bool RandomTask::Run(Execution& execution) const {
  if (execution.state == nullptr) execution.state = Begin(execution, info_);
  if (execution.state == nullptr) return true;
  Job& job = *static_cast<Job*>(execution.state.get());
  const size_t bytes = job.element_bytes();
  auto* results = static_cast<std::byte*>(info_.randomResultAddr);
  if (!CheckOperand(execution, results, job.elements() * bytes) ||
      !CheckOperand(execution, info_.randomCounterAddr, sizeof(Uint128))) {
    return true;
  }
  for (uint64_t& done = execution.progress; done < job.elements();) {
    const uint64_t bits = job.Next();
    std::memcpy(results + done * bytes, &bits, bytes);
    if (++done % kNumbersPerStep == 0 && execution.TurnIsOver()) return execution.Yield();
  }
  const Uint128 counter = job.source.counter();
  std::memcpy(info_.randomCounterAddr, &counter, sizeof(counter));
  return true;
}

}  // namespace foothill::acl

using namespace foothill;
using namespace foothill::acl;

aclError aclrtRandomNumAsync(const aclrtRandomNumTaskInfo* taskInfo, aclrtStream stream,
                             void* reserve) {
  return Call(__func__, [&] {
    CheckReserved(reserve);
    Submit(*OwnStream(stream), std::make_shared<RandomTask>(*NonNull(taskInfo, "taskInfo")));
  });
}
