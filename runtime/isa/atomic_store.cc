#include "runtime/isa/atomic_store.h"

#include <algorithm>
#include <array>
#include <atomic>
#include <bit>
#include <cmath>

#include "runtime/base/names.h"
#include "runtime/core/fault.h"
#include "runtime/numeric/formats.h"

namespace foothill::isa {
namespace {

using abi::AtomicOperation;
using abi::Type;

// Integers wrap. Among floats a NaN wins, and -0 is less than +0.
template <class T>
T Apply(AtomicOperation operation, T stored, T arriving) {
  if constexpr (std::is_same_v<T, numeric::Half>) {
    return numeric::ToHalf(Apply(operation, ToFloat(stored), ToFloat(arriving)));
  } else if constexpr (std::is_same_v<T, numeric::BFloat16>) {
    return numeric::ToBFloat16(Apply(operation, ToFloat(stored), ToFloat(arriving)));
  } else if constexpr (std::is_integral_v<T>) {
    if (operation == AtomicOperation::kAdd) return static_cast<T>(int64_t{stored} + arriving);
    return operation == AtomicOperation::kMax ? std::max(stored, arriving)
                                              : std::min(stored, arriving);
  } else {
    if (operation == AtomicOperation::kAdd || std::isunordered(stored, arriving)) {
      return stored + arriving;
    }
    const bool less = stored < arriving || (stored == arriving && std::signbit(stored));
    return less == (operation == AtomicOperation::kMax) ? arriving : stored;
  }
}

// A word at a time, without locks: the host may free the memory, and the crash must leave none
// held.
template <class T>
void CombineAs(AtomicOperation operation, std::byte* to, const std::byte* from, size_t bytes) {
  using Elements = std::array<T, sizeof(uint64_t) / sizeof(T)>;
  while (bytes > 0) {
    const size_t skipped = reinterpret_cast<uintptr_t>(to) % sizeof(uint64_t);
    const size_t taken = std::min(bytes, sizeof(uint64_t) - skipped);
    const std::atomic_ref word(*reinterpret_cast<uint64_t*>(to - skipped));
    uint64_t seen = word.load(std::memory_order_relaxed);
    Elements result;
    do {
      result = std::bit_cast<Elements>(seen);
      for (size_t offset = 0; offset < taken; offset += sizeof(T)) {
        T arriving;
        std::memcpy(&arriving, from + offset, sizeof(T));
        T& element = result[(skipped + offset) / sizeof(T)];
        element = Apply(operation, element, arriving);
      }
    } while (!word.compare_exchange_weak(seen, std::bit_cast<uint64_t>(result)));
    to += taken;
    from += taken;
    bytes -= taken;
  }
}

using Combiner = void (*)(AtomicOperation, std::byte*, const std::byte*, size_t);

Combiner CombinerFor(Type type) {
  switch (type) {
    case Type::kI8:
      return CombineAs<int8_t>;
    case Type::kI16:
      return CombineAs<int16_t>;
    case Type::kI32:
      return CombineAs<int32_t>;
    case Type::kF16:
      return CombineAs<numeric::Half>;
    case Type::kBF16:
      return CombineAs<numeric::BFloat16>;
    case Type::kF32:
      return CombineAs<float>;
    default:
      return nullptr;
  }
}

}  // namespace

void GlobalStore::CheckType() const {
  if (CombinerFor(type_) == nullptr) {
    Fail(
        abi::Fault::kBadArgument,
        "the atomic type is %s, but it must be int8_t, int16_t, int32_t, half, bfloat16_t or float",
        NameOf(type_));
  }
}

void GlobalStore::Combine(std::byte* to, const std::byte* from, size_t bytes) const {
  CombinerFor(type_)(operation_, to, from, bytes);
}

}  // namespace foothill::isa
