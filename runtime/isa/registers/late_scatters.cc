#include "runtime/isa/registers/late_scatters.h"

#include <algorithm>
#include <span>

#include "runtime/abi/register_moves.h"
#include "runtime/core/enter.h"

namespace foothill {
namespace isa {
namespace {

// The vendor's example of bank conflicts expects a gather to miss the three before it. How many
// more the device can miss is not documented.
constexpr uint64_t kLate = 3;

// Since the last that are known to be finished. It is apart from the records, which most kernels
// never need.
uint64_t& ScatterCount(Core& core) {
  static constexpr char kKey = 0;
  return *static_cast<uint64_t*>(core.Local(&kKey, sizeof(uint64_t)));
}

LateScatter& RecordOf(Core& core, uint64_t number) {
  static constexpr char kKey = 0;
  return static_cast<LateScatter*>(core.Local(&kKey, kLate * sizeof(LateScatter)))[number % kLate];
}

}  // namespace

LateScatter& LateScatter::Begin(Core& core, const void* source, uint32_t element_bytes) {
  LateScatter& record = RecordOf(core, core.in_vector_function() ? ScatterCount(core)++ : 0);
  record.source_ = source;
  record.element_bytes_ = element_bytes;
  record.count_ = 0;
  return record;
}

void LateScatter::HideFrom(Core& core, const void* destination, absl::FunctionRef<void()> gather) {
  const uint64_t end = ScatterCount(core);
  const uint64_t begin = end - std::min(end, kLate);
  for (uint64_t number = begin; number < end; ++number) {
    if (RecordOf(core, number).source_ != destination) continue;
    FinishAll(core);
    return gather();
  }
  for (uint64_t number = end; number > begin; --number) {
    LateScatter& record = RecordOf(core, number - 1);
    for (uint32_t i = record.count_; i > 0; --i) record.Exchange(record.replaced_[i - 1]);
  }
  gather();
  for (uint64_t number = begin; number < end; ++number) {
    LateScatter& record = RecordOf(core, number);
    for (Replaced& replaced : std::span(record.replaced_, record.count_)) record.Exchange(replaced);
  }
}

void LateScatter::FinishAll(Core& core) { ScatterCount(core) = 0; }

void LateScatter::Exchange(Replaced& replaced) const {
  auto* const element = static_cast<std::byte*>(replaced.element);
  std::swap_ranges(element, element + element_bytes_, reinterpret_cast<std::byte*>(&replaced.bits));
}

}  // namespace isa

void abi::FinishRegisterStores(const char* call) { Enter(call, isa::LateScatter::FinishAll); }

}  // namespace foothill
