// Mathematical functions of whole operands.
#include "runtime/abi/function.h"

#include "runtime/isa/compound/float_runs.h"
#include "runtime/isa/issue.h"
#include "runtime/isa/lanes.h"
#include "runtime/numeric/functions.h"

namespace foothill::isa {
namespace {

using abi::Function;

uint64_t PowerOfInteger(uint64_t base, uint64_t exponent, bool is_signed) {
  const bool is_fraction = is_signed && static_cast<int64_t>(exponent) < 0;
  if (is_fraction && base != 1 && base != UINT64_MAX) return 0;
  uint64_t power = 1;
  for (; exponent != 0; exponent /= 2, base *= base) {
    if (exponent % 2 != 0) power *= base;
  }
  return power;
}

class FunctionPlan {
 public:
  static constexpr abi::Pipe pipe = abi::Pipe::kVector;
  static constexpr Flow flow = Flow::kElementwise;

  FunctionPlan(const Core& core, const abi::FunctionInstruction& instruction)
      : work_(instruction), saturate_(NarrowingSaturates(core, instruction.dst_type)) {
    ChooseLoop();
    CheckPlaces();
    while (first_scalar_ < work_.source_count && !work_.sources[first_scalar_].is_scalar) {
      ++first_scalar_;
    }
    if (first_scalar_ < work_.source_count) scalar = work_.sources[first_scalar_].scalar;
  }

  void Describe(Accesses& accesses) const {
    for (uint32_t i = 0; i < work_.source_count; ++i) {
      const abi::FunctionSource& source = work_.sources[i];
      if (source.is_scalar) continue;
      accesses.Read(RoleOf(i), UbBytes(source.address.value, BytesOfAll(source.type)));
    }
    accesses.Write("dst", UbBytes(work_.dst.value, BytesOfAll(work_.dst_type)));
  }

  void Execute(Core& core) const {
    if (loop_ != nullptr) return MapFloats(UbOf(core));
    // Selection only moves bits, so a float goes as the integer of its size.
    const abi::Type type = numeric::IsInteger(work_.dst_type) ? work_.dst_type
                           : SizeOf(work_.dst_type) == 2      ? abi::Type::kU16
                                                              : abi::Type::kU32;
    numeric::WithInteger(type, [&]<class T>(T) { MapIntegers<T>(UbOf(core)); });
  }

  uint32_t ScalarBytes() const {
    return first_scalar_ < work_.source_count ? SizeOf(work_.sources[first_scalar_].type) : 0;
  }

  uint64_t scalar = 0;  // The first source that is one.

 private:
  static constexpr uint32_t kMaxSources = abi::FunctionInstruction::kMaxSources;
  static constexpr size_t kChunk = 512;

  static uint32_t SizeOf(abi::Type type) { return abi::BitsOf(type) / 8; }
  static bool FitsFloat(abi::Type type) {
    return type == abi::Type::kF16 || type == abi::Type::kBF16 || type == abi::Type::kF32;
  }
  uint64_t BytesOfAll(abi::Type type) const { return uint64_t{work_.count} * SizeOf(type); }

  const char* RoleOf(uint32_t index) const {
    constexpr const char* kRoles[] = {"src0", "src1", "src2"};
    return work_.source_count == 1 ? "src" : kRoles[index];
  }

  // Leaves none for what MapIntegers does.
  void ChooseLoop() {
    const Function function = work_.function;
    const bool is_integer = numeric::IsInteger(work_.dst_type) && SizeOf(work_.dst_type) != 0;
    const bool is_float = FitsFloat(work_.dst_type);
    if (function == Function::kSelect && (is_integer || is_float)) return;
    if (is_integer && (function == Function::kPower || function == Function::kXor ||
                       function == Function::kSign)) {
      return;
    }
    if (is_float || (function >= Function::kIsNan && work_.dst_type == abi::Type::kU8)) {
      loop_ = numeric::FindVectorFunction(function);
      if (loop_ == nullptr) loop_ = numeric::FindScalarFunction(function);
    }
    if (loop_ == nullptr) {
      Fail(abi::Fault::kBadArgument, "it cannot give a result of %s", NameOf(work_.dst_type));
    }
  }

  ByteRange PlaceOf(const char* role, abi::Address address, abi::Type type) const {
    const uint64_t begin = UbOffset(role, address);
    const ByteRange place{begin, begin + BytesOfAll(type)};
    const uint64_t scratch = work_.scratch.value;
    if (work_.scratch_bytes != 0 && Meet(place, {scratch, scratch + work_.scratch_bytes})) {
      Fail(abi::Fault::kBadArgument,
           "%s, at UB [%#x, %#x), overlaps the %u bytes of scratch memory at UB %#x", role,
           place.begin, place.end, work_.scratch_bytes, scratch);
    }
    return place;
  }

  static bool Meet(ByteRange a, ByteRange b) { return a.begin < b.end && b.begin < a.end; }

  void CheckPlaces() const {
    const ByteRange dst = PlaceOf("dst", work_.dst, work_.dst_type);
    for (uint32_t i = 0; i < work_.source_count; ++i) {
      const abi::FunctionSource& source = work_.sources[i];
      if (source.is_scalar) continue;
      const ByteRange place = PlaceOf(RoleOf(i), source.address, source.type);
      if (source.may_be_dst ? CanStream(dst, place) : !Meet(dst, place)) continue;
      Fail(abi::Fault::kBadArgument,
           "dst, at UB [%#x, %#x), overlaps %s, at UB [%#x, %#x); the device would overwrite "
           "elements that it has yet to read",
           dst.begin, dst.end, RoleOf(i), place.begin, place.end);
    }
  }

  const std::byte* StartOf(const std::byte* ub, uint32_t index) const {
    const abi::FunctionSource& source = work_.sources[index];
    if (!source.is_scalar) return ub + source.address.value;
    return reinterpret_cast<const std::byte*>(index == first_scalar_ ? &scalar : &source.scalar);
  }

  // An integer may lose digits, but the functions that take one only ask whether it is 0.
  static void Widen(abi::Type type, std::byte* from, size_t count, float* to) {
    if (FitsFloat(type)) return numeric::WidenRow(DenseRun(type, from, count), to);
    numeric::WithInteger(type, [&]<class T>(T) {
      for (size_t i = 0; i < count; ++i)
        to[i] = static_cast<float>(ReadAs<T>(from + i * sizeof(T)));
    });
  }

  // Floats in whole vectors are used where they lie. All else passes through a chunk on the stack.
  void MapFloats(std::byte* ub) const {
    alignas(64) float rooms[kMaxSources + 1][kChunk];
    float* const results = rooms[kMaxSources];
    for (uint32_t i = 0; i < work_.source_count; ++i) {
      if (!work_.sources[i].is_scalar) continue;
      auto bits = ReadAs<uint64_t>(StartOf(ub, i));
      Widen(work_.sources[i].type, reinterpret_cast<std::byte*>(&bits), 1, results);
      std::fill_n(rooms[i], kChunk, results[0]);
    }
    for (size_t first = 0; first < work_.count; first += kChunk) {
      const size_t count = std::min(kChunk, work_.count - first);
      const bool is_whole = count == InWholeLoops(count);
      const auto floats_of = [&](uint32_t index) -> const float* {
        const abi::FunctionSource& source = work_.sources[index];
        if (source.is_scalar) return rooms[index];
        std::byte* const from = ub + source.address.value + first * SizeOf(source.type);
        if (is_whole && source.type == abi::Type::kF32) return reinterpret_cast<const float*>(from);
        Widen(source.type, from, count, rooms[index]);
        std::fill(rooms[index] + count, rooms[index] + InWholeLoops(count), 1.0F);
        return rooms[index];
      };
      std::byte* const to = ub + work_.dst.value + first * SizeOf(work_.dst_type);
      const bool is_direct = is_whole && work_.dst_type == abi::Type::kF32;
      numeric::FunctionOperands operands{.dst = is_direct ? reinterpret_cast<float*>(to) : results,
                                         .sources = {},
                                         .count = count,
                                         .parameter = work_.parameter,
                                         .to_be_narrowed = SizeOf(work_.dst_type) == 2};
      for (uint32_t i = 0; i < kMaxSources; ++i) {
        operands.sources[i] = i < work_.source_count ? floats_of(i) : operands.sources[0];
      }
      loop_(operands);
      if (work_.dst_type == abi::Type::kU8) {
        for (size_t i = 0; i < count; ++i) WriteAs(to + i, results[i] != 0);
      } else if (!is_direct) {
        numeric::NarrowRow(results, saturate_, DenseRun(work_.dst_type, to, count));
      }
    }
  }

  template <class T>
  void MapIntegers(std::byte* ub) const {
    const std::byte* from[kMaxSources];
    size_t strides[kMaxSources];
    for (uint32_t i = 0; i < kMaxSources; ++i) {
      const uint32_t index = i < work_.source_count ? i : 0;
      from[i] = StartOf(ub, index);
      strides[i] = work_.sources[index].is_scalar ? 0 : SizeOf(work_.sources[index].type);
    }
    const Function function = work_.function;
    std::byte* const to = ub + work_.dst.value;
    for (size_t i = 0, count = work_.count; i < count; ++i) {
      const T a = ReadAs<T>(from[0] + i * strides[0]);
      const T b = ReadAs<T>(from[1] + i * strides[1]);
      T result;
      if (function == Function::kXor) {
        result = a ^ b;
      } else if (function == Function::kSelect) {
        result = from[2][i * strides[2]] != std::byte{0} ? a : b;
      } else if (function == Function::kSign) {
        result = static_cast<T>(a > 0 ? 1 : a == 0 ? 0 : -1);
      } else {
        result = static_cast<T>(PowerOfInteger(static_cast<uint64_t>(a), static_cast<uint64_t>(b),
                                               std::is_signed_v<T>));
      }
      WriteAs(to + i * sizeof(T), result);
    }
  }

  abi::FunctionInstruction work_;
  bool saturate_;
  numeric::FunctionLoop loop_ = nullptr;
  uint32_t first_scalar_ = 0;  // The count of sources, if there is none.
};

}  // namespace
}  // namespace foothill::isa

namespace foothill::abi {

void ApplyFunction(const FunctionInstruction& instruction) {
  Enter(instruction.call, [&](Core& core) {
    core.RequireKind(CoreKind::kVector);
    if (instruction.count != 0) isa::Issue(core, isa::FunctionPlan(core, instruction));
  });
}

}  // namespace foothill::abi
