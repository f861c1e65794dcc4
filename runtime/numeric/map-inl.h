// The one loop of elementwise arithmetic, for any functor and types. Compiled once for each target.
#if defined(FOOTHILL_NUMERIC_MAP_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef FOOTHILL_NUMERIC_MAP_INL_H
#undef FOOTHILL_NUMERIC_MAP_INL_H
#else
#define FOOTHILL_NUMERIC_MAP_INL_H
#endif

#include "runtime/numeric/exp_log-inl.h"
#include "runtime/numeric/loop.h"

HWY_BEFORE_NAMESPACE();
namespace foothill::numeric::HWY_NAMESPACE {

// One vector of an instruction's operands, widened. A functor loads only those that it names.
template <class To, class From>
struct Step {
  using Result = To;
  using Tag = hn::ScalableTag<Wide<From>>;
  using Vector = hn::Vec<Tag>;

  HWY_INLINE Vector a() const { return LoadWide(Tag(), src0); }
  HWY_INLINE Vector b() const { return LoadWide(Tag(), src1); }
  HWY_INLINE Vector dst() const { return LoadWide(Tag(), previous); }

  // What the device would keep of a result on the way to the last.
  HWY_INLINE Vector Keep(Vector value) const {
    if constexpr (std::is_same_v<To, Half>) {
      return RoundTo<Half>(Tag(), saturate ? SaturateFloat(value, kHalfMax) : value);
    } else if constexpr (std::is_same_v<To, int16_t>) {
      return saturate ? value : hn::ShiftRight<16>(hn::ShiftLeft<16>(value));
    } else if constexpr (std::is_same_v<To, uint16_t>) {
      return hn::And(value, hn::Set(Tag(), 0xFFFF));
    } else {
      return value;
    }
  }

  template <class V>
  HWY_INLINE void Store(V value, To* to) const {
    if constexpr (std::is_same_v<To, Half>) {
      StoreShortFloat(value, saturate, to);
    } else if constexpr (kIsFloat<From> && !kIsFloat<To>) {
      StoreNarrow(SaturateToInteger<To>(NearestEven(RoundTo<From>(Tag(), value))), IntTag(), to);
    } else {
      StoreNarrow(Keep(value), Tag(), to);
    }
  }

  const To* previous;
  const From* src0;
  const From* src1;
  bool saturate;
  float scale;
  abi::Rounding rounding;
};

template <class Functor, class To, class From>
void Map(const LoopOperands& operands, const LoopOptions& options) {
  constexpr size_t kLanes = hn::MaxLanes(FloatTag());
  Step<To, From> step{reinterpret_cast<const To*>(operands.previous),
                      reinterpret_cast<const From*>(operands.sources[0]),
                      reinterpret_cast<const From*>(operands.sources[1]),
                      options.saturate,
                      options.scale,
                      options.rounding};
  const size_t stride0 = options.fixed[0] ? 0 : kLanes;
  const size_t stride1 = options.fixed[1] ? 0 : kLanes;
  To* to = reinterpret_cast<To*>(operands.dst);
  for (To* const end = to + operands.count; to != end; to += kLanes) {
    step.Store(Functor::Apply(step), to);
    step.previous += kLanes;
    step.src0 += stride0;
    step.src1 += stride1;
  }
}

// Keeps a NaN, and turns -0 into 0.
template <class V>
HWY_INLINE V Rectify(V value) {
  const V zero = hn::Zero(hn::DFromV<V>());
  if constexpr (hwy::IsFloat<hn::TFromV<V>>()) {
    return hn::IfThenZeroElse(hn::Le(value, zero), value);
  } else {
    return hn::Max(value, zero);
  }
}

#define FOOTHILL_FUNCTOR(name, expression)            \
  struct name {                                       \
    template <class Operands>                         \
    static HWY_INLINE auto Apply(const Operands& x) { \
      return expression;                              \
    }                                                 \
  }

// Names, in a list of types, a source type that differs from that of dst.
template <class To, class From>
struct Mixed {};

// Picks a functor's loop for the types of an instruction.
struct Choice {
  template <class Functor, class... Types>
  HWY_INLINE Loop Among() const {
    Loop loop = nullptr;
    (void)((loop = For<Functor>(static_cast<Types*>(nullptr))) || ...);
    return loop;
  }

  template <class Functor, class To, class From>
  HWY_INLINE Loop For(Mixed<To, From>*) const {
    return dst == TypeOf<To>() && src == TypeOf<From>() ? Map<Functor, To, From> : nullptr;
  }

  template <class Functor, class T>
  HWY_INLINE Loop For(T*) const {
    return For<Functor>(static_cast<Mixed<T, T>*>(nullptr));
  }

  abi::Type dst;
  abi::Type src;
};

}  // namespace foothill::numeric::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
