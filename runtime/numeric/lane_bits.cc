#include "runtime/numeric/lane_bits.h"

#include <cstring>
#include <functional>

// clang-format off
#include "runtime/numeric/targets.h"
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "runtime/numeric/lane_bits.cc"
#include "hwy/foreach_target.h"
#include "runtime/numeric/simd-inl.h"
// clang-format on

HWY_BEFORE_NAMESPACE();
namespace foothill::numeric::HWY_NAMESPACE {
namespace {

using abi::Relation;

template <Relation kRelation, class V>
HWY_INLINE auto Holds(V a, V b) {
  if constexpr (kRelation == Relation::kLess) return hn::Lt(a, b);
  if constexpr (kRelation == Relation::kGreater) return hn::Gt(a, b);
  if constexpr (kRelation == Relation::kEqual) return hn::Eq(a, b);
  if constexpr (kRelation == Relation::kLessEqual) return hn::Le(a, b);
  if constexpr (kRelation == Relation::kGreaterEqual) return hn::Ge(a, b);
  if constexpr (kRelation == Relation::kNotEqual) return hn::Or(hn::Lt(a, b), hn::Gt(a, b));
}

template <Relation kRelation, class T>
LaneBits CompareRepeat(const std::byte* left, const std::byte* right) {
  const hn::ScalableTag<Wide<T>> d;
  uint64_t words[2] = {};
  for (size_t lane = 0; lane < abi::kRepeatBytes / sizeof(T); lane += hn::Lanes(d)) {
    const auto a = LoadWide(d, reinterpret_cast<const T*>(left) + lane);
    const auto b = LoadWide(d, reinterpret_cast<const T*>(right) + lane);
    uint64_t bits = 0;
    hn::StoreMaskBits(d, Holds<kRelation>(a, b), reinterpret_cast<uint8_t*>(&bits));
    words[lane / 64] |= bits << lane % 64;
  }
  return LaneBits{words[1]} << 64 | words[0];
}

template <class T>
constexpr CompareLoop kCompareLoops[] = {
    CompareRepeat<Relation::kLess, T>,         CompareRepeat<Relation::kGreater, T>,
    CompareRepeat<Relation::kEqual, T>,        CompareRepeat<Relation::kLessEqual, T>,
    CompareRepeat<Relation::kGreaterEqual, T>, CompareRepeat<Relation::kNotEqual, T>};

CompareLoop FindCompareLoop(Relation relation, abi::Type type) {
  const auto index = static_cast<int>(relation);
  if (type == abi::Type::kF16) return kCompareLoops<Half>[index];
  if (type == abi::Type::kF32) return kCompareLoops<float>[index];
  if (type == abi::Type::kBF16) return kCompareLoops<BFloat16>[index];
  const bool has_loop = type == abi::Type::kI32 && relation == Relation::kEqual;
  return has_loop ? CompareRepeat<Relation::kEqual, int32_t> : nullptr;
}

template <class T>
void SelectRepeat(LaneBits bits, const std::byte* if_set, const std::byte* if_clear,
                  std::byte* out) {
  const hn::ScalableTag<T> d;
  for (size_t lane = 0; lane < kLanesOf<T>; lane += hn::Lanes(d)) {
    const auto word = static_cast<uint64_t>(bits >> lane);
    const auto chosen = hn::IfThenElse(hn::LoadMaskBits(d, reinterpret_cast<const uint8_t*>(&word)),
                                       hn::LoadU(d, reinterpret_cast<const T*>(if_set) + lane),
                                       hn::LoadU(d, reinterpret_cast<const T*>(if_clear) + lane));
    hn::StoreU(chosen, d, reinterpret_cast<T*>(out) + lane);
  }
}

SelectLoop FindSelectLoop(uint32_t element_bytes) {
  if (element_bytes == 1) return SelectRepeat<uint8_t>;
  if (element_bytes == 8) return SelectRepeat<uint64_t>;
  return element_bytes == 2 ? SelectRepeat<uint16_t> : SelectRepeat<uint32_t>;
}

}  // namespace
}  // namespace foothill::numeric::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace foothill::numeric {

namespace {

template <class T, class Holds>
LaneBits CompareScalars(const std::byte* left, const std::byte* right) {
  uint64_t words[2] = {};
  for (size_t lane = 0; lane < kLanesOf<T>; ++lane) {
    T a;
    T b;
    std::memcpy(&a, left + lane * sizeof(T), sizeof(T));
    std::memcpy(&b, right + lane * sizeof(T), sizeof(T));
    words[lane / 64] |= uint64_t{Holds()(a, b)} << lane % 64;
  }
  return LaneBits{words[1]} << 64 | words[0];
}

template <class T>
constexpr CompareLoop kScalarLoops[] = {
    CompareScalars<T, std::less<>>,          CompareScalars<T, std::greater<>>,
    CompareScalars<T, std::equal_to<>>,      CompareScalars<T, std::less_equal<>>,
    CompareScalars<T, std::greater_equal<>>, CompareScalars<T, std::not_equal_to<>>};

}  // namespace

HWY_EXPORT(FindCompareLoop);
HWY_EXPORT(FindSelectLoop);

CompareLoop CompareLoopFor(abi::Relation relation, abi::Type type) {
  if (const CompareLoop loop = HWY_DYNAMIC_DISPATCH(FindCompareLoop)(relation, type)) return loop;
  const auto loop_for = [&]<class T>(T) { return kScalarLoops<T>[static_cast<int>(relation)]; };
  return type == abi::Type::kF64 ? loop_for(double()) : WithInteger(type, loop_for);
}

SelectLoop SelectLoopFor(uint32_t element_bytes) {
  return HWY_DYNAMIC_DISPATCH(FindSelectLoop)(element_bytes);
}

}  // namespace foothill::numeric
#endif
