// The calls that move elements between lanes, and those on masks.
#include <algorithm>
#include <cmath>

#include "foothill/ascendc/vector_modes.h"
#include "tests/acl_compat/ascendc_registers/rig.h"

namespace foothill::testing {
namespace {

using namespace AscendC::Reg;
using abi::Type;

constexpr auto kHigh = HighLowPart::HIGHEST;
constexpr auto kKeepsInactive = MaskMergeMode::MERGING;

// What a call had, for working out lane `i` of what it should give.
struct Before {
  bool on(size_t lane) const { return Bit(mask, lane * 256 / a.size()); }
  uint64_t both(size_t i) const { return i < a.size() ? a[i] : b[i - a.size()]; }
  // How many of the first lanes take part and satisfy `counts`.
  uint64_t Count(size_t lanes, const std::function<bool(uint64_t)>& counts = nullptr) const {
    uint64_t count = 0;
    for (size_t lane = 0; lane < lanes; ++lane) count += on(lane) && (!counts || counts(a[lane]));
    return count;
  }
  uint64_t Kept(size_t i) const {
    for (size_t lane = 0; lane < a.size(); ++lane) {
      if (on(lane) && i-- == 0) return a[lane];
    }
    return 0;
  }

  Elements a;
  Elements b;
  Elements d;
  uint64_t s;
  MaskReg mask;
};

using Lanewise = std::function<uint64_t(const Before&, size_t)>;

void Check(Dice& dice, const char* text, Form to, Form from, Call call, const Lanewise& lane) {
  for (int round = 0; round < 3; ++round) {
    Operands x = dice.Fill(from);
    const Before before{from.Read(x.a), from.Read(x.b), to.Read(x.dst), x.scalar, x.mask};
    Elements expected(to.lanes());
    for (size_t i = 0; i < expected.size(); ++i) {
      expected[i] = lane(before, i) & UINT64_MAX >> (64 - to.bits());
    }
    call(x);
    EXPECT_TRUE(Agree(to.type < Type::kC32 ? to.type : Type::kU64, to.Read(x.dst), expected))
        << text;
  }
}

// `call` knows dst as `to`. `lane` gives lane i from v, a Before with n lanes in a.
#define FOOTHILL_CHECK_TO(To, call, lane)                                             \
  Check(dice, #call, kForm<To>, kForm<R>,                                             \
        FOOTHILL_CALL_ON(R, [[maybe_unused]] To& to = x.dst.As<To>(); call),          \
        []([[maybe_unused]] const Before& v, [[maybe_unused]] size_t i) -> uint64_t { \
          [[maybe_unused]] const size_t n = v.a.size();                               \
          return lane;                                                                \
        })
#define FOOTHILL_CHECK(call, lane) FOOTHILL_CHECK_TO(R, call, lane)

template <class R>
void CheckMoves(Dice& dice) {
  using T = typename R::ActualT;
  FOOTHILL_CHECK(Duplicate(d, s), v.s);
  FOOTHILL_CHECK(Duplicate(d, s, m), v.on(i) ? v.s : 0);
  FOOTHILL_CHECK((Duplicate<T, kKeepsInactive>(d, s, m)), v.on(i) ? v.s : v.d[i]);
  FOOTHILL_CHECK(Duplicate(d, a, m), v.on(i) ? v.a[0] : 0);
  FOOTHILL_CHECK(Move(d, a), v.a[i]);
  FOOTHILL_CHECK(Copy(d, a, m), v.on(i) ? v.a[i] : v.d[i]);
  FOOTHILL_CHECK(Select(d, a, b, m), v.on(i) ? v.a[i] : v.b[i]);
  FOOTHILL_CHECK(Interleave(d, a, a, b), v.both(i / 2 + i % 2 * n));
  FOOTHILL_CHECK(Interleave(b, d, a, b), v.both((n + i) / 2 + i % 2 * n));
  FOOTHILL_CHECK(DeInterleave(d, a, a, b), v.both(2 * i));
  FOOTHILL_CHECK(DeInterleave(b, d, a, b), v.both(2 * i + 1));
  if constexpr (sizeof(T) <= 4 && std::is_integral_v<T>) {
    FOOTHILL_CHECK(Gather(d, a, b), v.a[v.b[i] % n]);
    FOOTHILL_CHECK(Squeeze(d, a, m), v.Kept(i));
    FOOTHILL_CHECK(Unsqueeze(d, m), v.Count(i));
  }
}

TEST(RegisterLanes, FillsAndShuffles) {
  OnEachTarget([](Dice& dice) {
    CheckMoves<RegTensor<uint8_t>>(dice);
    CheckMoves<RegTensor<int16_t>>(dice);
    CheckMoves<RegTensor<uint32_t>>(dice);
    CheckMoves<RegTensor<int64_t>>(dice);
    CheckMoves<Pair<uint64_t>>(dice);
    CheckMoves<Pair<complex32>>(dice);
    CheckMoves<RegTensor<bfloat16_t>>(dice);
  });
}

template <class Wide, class Narrow>
void CheckPacking(Dice& dice) {
  constexpr bool kPaired = Wide::REG_NUM == 2;
  {
    using R = Wide;
    using Halves = RegTensor<std::make_unsigned_t<typename Narrow::ActualT>>;
    FOOTHILL_CHECK_TO(Halves, Pack(to, a), i < n ? v.a[i] : 0);
    if constexpr (!kPaired) {
      FOOTHILL_CHECK_TO(Halves, (Pack<DefaultType, DefaultType, kHigh>(to, a)),
                        i < n ? 0 : v.a[i - n]);
    }
  }
  using R = Narrow;
  FOOTHILL_CHECK_TO(Wide, UnPack(to, a), static_cast<typename R::ActualT>(v.a[i]));
  if constexpr (!kPaired) {
    FOOTHILL_CHECK_TO(Wide, (UnPack<DefaultType, DefaultType, kHigh>(to, a)),
                      static_cast<typename R::ActualT>(v.a[n / 2 + i]));
  }
}

TEST(RegisterLanes, PacksAndUnpacks) {
  OnEachTarget([](Dice& dice) {
    CheckPacking<RegTensor<int16_t>, RegTensor<int8_t>>(dice);
    CheckPacking<RegTensor<uint32_t>, RegTensor<uint16_t>>(dice);
    CheckPacking<RegTensor<int64_t>, RegTensor<int32_t>>(dice);
    CheckPacking<Pair<int64_t>, RegTensor<int32_t>>(dice);
  });
}

template <class R>
void CheckCounting(Dice& dice) {
  constexpr Type kType = kForm<R>.type;
  constexpr auto kDown = IndexOrder::DECREASE_ORDER;
  FOOTHILL_CHECK(Arange(d, s), IsFloat(kType) ? Encode(kType, Decode(kType, v.s) + i) : v.s + i);
  FOOTHILL_CHECK((Arange<DefaultType, kDown>(d, 3)), Encode(kType, 3 + (n - 1 - i)));
}

TEST(RegisterLanes, CountsAndHistograms) {
  OnEachTarget([](Dice& dice) {
    CheckCounting<RegTensor<int8_t>>(dice);
    CheckCounting<RegTensor<int16_t>>(dice);
    CheckCounting<RegTensor<int32_t>>(dice);
    CheckCounting<Pair<int64_t>>(dice);
    CheckCounting<RegTensor<half>>(dice);
    CheckCounting<RegTensor<float>>(dice);
    using R = RegTensor<uint8_t>;
    using Bins = RegTensor<uint16_t>;
    FOOTHILL_CHECK_TO(
        Bins,
        (Histograms<uint8_t, uint16_t, HistogramsBinType::BIN0, HistogramsType::FREQUENCY>(to, a,
                                                                                           m)),
        v.d[i] + v.Count(n, [i](uint64_t byte) { return byte == i; }));
    FOOTHILL_CHECK_TO(
        Bins,
        (Histograms<uint8_t, uint16_t, HistogramsBinType::BIN1, HistogramsType::ACCUMULATE>(to, a,
                                                                                            m)),
        v.d[i] + v.Count(n, [i](uint64_t byte) { return byte <= 128 + i; }));
  });
}

// A binary tree, in which each sum is rounded or wrapped to `to`.
uint64_t Sum(const Before& v, Type to, Type from, size_t first, size_t count) {
  if (first >= v.a.size()) return 0;
  if (count == 1) return v.on(first) ? Encode(to, Decode(from, v.a[first])) : 0;
  const uint64_t left = Sum(v, to, from, first, count / 2);
  const uint64_t right = Sum(v, to, from, first + count / 2, count / 2);
  return IsFloat(to) ? Encode(to, Decode(to, left) + Decode(to, right)) : left + right;
}

// The first NaN, or the first lane of the extreme, and its index. `sign` is -1 for a minimum.
std::pair<uint64_t, uint64_t> Extreme(const Before& v, Type type, int sign, size_t first,
                                      size_t count) {
  if (first >= v.a.size()) return {0, 0};
  std::pair<uint64_t, uint64_t> best{Encode(type, -sign * Real{INFINITY}, {}, !IsFloat(type)), 0};
  bool found = false;
  for (size_t lane = first; lane < first + count; ++lane) {
    const Real known = sign * Decode(type, best.first);
    const Real value = sign * Decode(type, v.a[lane]);
    const bool wins = std::isnan(value) || value > known ||
                      (value == known && std::signbit(known) > std::signbit(value));
    if (!v.on(lane) || std::isnan(known) || (found && !wins)) continue;
    best = {v.a[lane], lane};
    found = true;
  }
  return best;
}

uint64_t WholeExtreme(const Before& v, Type type, int sign, size_t i) {
  const auto [value, index] = Extreme(v, type, sign, 0, v.a.size());
  return i == 0 ? value : i == 1 ? index : 0;
}

template <class R, class Sums = R>
void CheckReductions(Dice& dice) {
  constexpr Type kFrom = kForm<R>.type;
  constexpr Type kTo = kForm<Sums>.type;
  FOOTHILL_CHECK_TO(Sums, Reduce(to, a, m), Sum(v, kTo, kFrom, i * n, n));
  FOOTHILL_CHECK(Reduce<ReduceType::MAX>(d, a, m), WholeExtreme(v, kFrom, 1, i));
  FOOTHILL_CHECK(ReduceMin(d, a, m), WholeExtreme(v, kFrom, -1, i));
  FOOTHILL_CHECK(ReduceMax(d, a, MaskReg{}), WholeExtreme({v.a, {}, {}, 0, {}}, kFrom, 1, i));
  if constexpr (sizeof(typename R::ActualT) < 8) {
    FOOTHILL_CHECK_TO(Sums, ReduceDataBlock(to, a, m), Sum(v, kTo, kFrom, i * n / 8, n / 8));
    FOOTHILL_CHECK(ReduceMaxWithDataBlock(d, a, m), Extreme(v, kFrom, 1, i * n / 8, n / 8).first);
    FOOTHILL_CHECK(ReduceDataBlock<ReduceType::MIN>(d, a, m),
                   Extreme(v, kFrom, -1, i * n / 8, n / 8).first);
  }
  if constexpr (kFrom >= Type::kF16) {
    FOOTHILL_CHECK(PairReduceElem(d, a, m), Sum(v, kTo, kFrom, 2 * i, 2));
    // Without the infinities and NaNs that any bits bring.
    Operands x = dice.Fill(kForm<R>);
    Elements finite(kForm<R>.lanes());
    for (uint64_t& bits : finite) bits = Encode(kFrom, Real(dice.Below(20000)) / 99 - 100);
    kForm<R>.Write(x.a, finite);
    const Before v{finite, {}, {}, 0, x.mask};
    ReduceSum(x.dst.As<R>(), x.a.As<R>(), x.mask);
    EXPECT_EQ(kForm<R>.Read(x.dst)[0], Sum(v, kTo, kFrom, 0, finite.size()));
    ReduceMax(x.a.As<R>(), x.a.As<R>(), x.mask);
    for (size_t i : {0, 1, 2}) EXPECT_EQ(kForm<R>.Read(x.a)[i], WholeExtreme(v, kFrom, 1, i));
  }
}

TEST(RegisterLanes, Reductions) {
  OnEachTarget([](Dice& dice) {
    CheckReductions<RegTensor<int16_t>, RegTensor<int32_t>>(dice);
    CheckReductions<RegTensor<uint16_t>, RegTensor<uint32_t>>(dice);
    CheckReductions<RegTensor<int32_t>>(dice);
    CheckReductions<RegTensor<uint32_t>>(dice);
    CheckReductions<RegTensor<uint64_t>>(dice);
    CheckReductions<Pair<int64_t>>(dice);
    CheckReductions<RegTensor<half>>(dice);
    CheckReductions<RegTensor<float>>(dice);
  });
}

::testing::AssertionResult HasBits(const MaskReg& mask,
                                   const std::function<bool(size_t)>& expected) {
  for (size_t i = 0; i < 256; ++i) {
    if (Bit(mask, i) != expected(i)) return ::testing::AssertionFailure() << "bit " << i;
  }
  return ::testing::AssertionSuccess();
}

#define FOOTHILL_EXPECT_BITS(mask, bit) \
  EXPECT_TRUE(HasBits((mask), [&]([[maybe_unused]] size_t i) -> bool { return bit; }))

TEST(RegisterMasks, PatternsAndCounts) {
  using P = MaskPattern;
  FOOTHILL_EXPECT_BITS(CreateMask<int8_t>(), true);
  FOOTHILL_EXPECT_BITS((CreateMask<half, P::VL3>()), i % 2 == 0 && i < 6);
  FOOTHILL_EXPECT_BITS((CreateMask<int8_t, P::VL128>()), i < 128);
  FOOTHILL_EXPECT_BITS((CreateMask<float, P::VL128>()), i % 4 == 0);
  FOOTHILL_EXPECT_BITS((CreateMask<float, P::M3>()), i % 12 == 0);
  FOOTHILL_EXPECT_BITS((CreateMask<half, P::M4>()), i % 8 == 0);
  FOOTHILL_EXPECT_BITS((CreateMask<int64_t, P::H>()), i % 8 == 0 && i < 128);
  FOOTHILL_EXPECT_BITS((CreateMask<int64_t, P::Q, RegTraitNumTwo>()), i % 4 == 0 && i < 64);
  FOOTHILL_EXPECT_BITS((CreateMask<float, P::ALLF>()), false);
  EXPECT_TRUE(IsClean(RunKernel([] {
    const auto update = [](MaskReg (*next)(uint32_t&), uint32_t step) {
      for (uint32_t count = 0; count < 300; count += 1 + count / 70 * 6) {
        uint32_t left = count;
        FOOTHILL_EXPECT_BITS(next(left), i % step == 0 && i / step < count);
        EXPECT_EQ(left, count - std::min(count, 256 / step));
      }
    };
    update(UpdateMask<uint8_t>, 1);
    update(UpdateMask<half>, 2);
    update(UpdateMask<float>, 4);
    update(UpdateMask<float, RegTraitNumTwo>, 4);
    update(UpdateMask<int64_t>, 8);
    update(UpdateMask<complex64, RegTraitNumTwo>, 4);
  })));
}

TEST(RegisterMasks, LogicAndShuffles) {
  OnEachTarget([](Dice& dice) {
    Operands x = dice.Fill({Type::kU8});
    const MaskReg a = x.a.As<MaskReg>();
    const MaskReg b = x.b.As<MaskReg>();
    const MaskReg m = x.dst.As<MaskReg>();
    MaskReg d;
    MaskReg e;
    FOOTHILL_EXPECT_BITS((Not(d, a, m), d), !Bit(a, i) && Bit(m, i));
    FOOTHILL_EXPECT_BITS((And(d, a, b, m), d), Bit(a, i) && Bit(b, i) && Bit(m, i));
    FOOTHILL_EXPECT_BITS((MaskOr(d, a, b, m), d), (Bit(a, i) || Bit(b, i)) && Bit(m, i));
    FOOTHILL_EXPECT_BITS((Xor(d, a, b, m), d), Bit(a, i) != Bit(b, i) && Bit(m, i));
    FOOTHILL_EXPECT_BITS((Select(d, a, b, m), d), Bit(Bit(m, i) ? a : b, i));
    FOOTHILL_EXPECT_BITS((Move(d, a, m), d), Bit(a, i) && Bit(m, i));
    FOOTHILL_EXPECT_BITS((Move(d, a), d), Bit(a, i));
    FOOTHILL_EXPECT_BITS((Pack(d, a), d), i < 128 && Bit(a, 2 * i));
    FOOTHILL_EXPECT_BITS((Pack<kHigh>(d, a), d), i >= 128 && Bit(a, 2 * i - 256));
    FOOTHILL_EXPECT_BITS((MaskUnPack(d, a), d), i % 2 == 0 && Bit(a, i / 2));
    FOOTHILL_EXPECT_BITS((UnPack<kHigh>(d, a), d), i % 2 == 0 && Bit(a, 128 + i / 2));
    const auto shuffle = [&]<class T>(T) {
      constexpr size_t kGroup = sizeof(T);
      Interleave<T>(d, e, a, b);
      FOOTHILL_EXPECT_BITS(d,
                           Bit(i / kGroup % 2 == 0 ? a : b, i / kGroup / 2 * kGroup + i % kGroup));
      DeInterleave<T>(d, e, d, e);
      FOOTHILL_EXPECT_BITS(d, Bit(a, i));
      FOOTHILL_EXPECT_BITS(e, Bit(b, i));
    };
    shuffle(uint8_t{});
    shuffle(half{});
    shuffle(float{});

    FOOTHILL_EXPECT_BITS((MaskGenWithRegTensor<half, 1>(d, x.a.As<RegTensor<half>>()), d),
                         Bit(a, 128 + i / 2));
    FOOTHILL_EXPECT_BITS((MaskGenWithRegTensor<float, 3>(d, x.a.As<RegTensor<float>>()), d),
                         Bit(a, 192 + i / 4));
    AscendC::SetVectorMask<half>(a.words[1], a.words[0]);
    FOOTHILL_EXPECT_BITS(MoveMask<half>(), Bit(a, i / 2));
    FOOTHILL_EXPECT_BITS(MoveMask<float>(), Bit(a, i / 4));
  });
}

}  // namespace
}  // namespace foothill::testing
