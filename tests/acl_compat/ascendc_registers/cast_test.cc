// Conversions between registers, against the formats' definitions.
#include <cmath>

#include "tests/acl_compat/ascendc_registers/rig.h"
#include "tests/runtime/isa_elementwise/narrow_reference.h"

namespace foothill::testing {
namespace {

using namespace AscendC::Reg;
using abi::Rounding;
using abi::Type;
using AscendC::RoundMode;

struct Conversion {
  Form to;
  Form from;
  size_t position;
  Rounding rounding;
  bool saturate;
  Call call;
};

template <int kPosition, bool kSaturate, RoundMode kRounding>
constexpr CastTrait kTrait = {RegLayout{kPosition}, kSaturate ? SatMode::SAT : SatMode::NO_SAT,
                              MaskMergeMode::ZEROING, kRounding};

template <class To, class From, int kPosition, bool kSaturate, RoundMode kRounding>
Conversion Through() {
  return {kForm<To>,
          kForm<From>,
          kPosition,
          static_cast<Rounding>(kRounding),
          kSaturate,
          [](Operands& x) {
            Cast<DefaultType, DefaultType, kTrait<kPosition, kSaturate, kRounding>>(
                x.dst.As<To>(), x.a.As<From>(), x.mask);
          }};
}

// Each pair of types once through Cast, in its last position. The other modes go straight to the
// runtime, since each would be one more instance.
template <class From, class... To>
void AddConversions(std::vector<Conversion>& cases) {
  const auto add = [&]<class R>(R*) {
    constexpr size_t kTo = abi::BitsOf(kForm<R>.type);
    constexpr size_t kFrom = abi::BitsOf(kForm<RegTensor<From>>.type);
    constexpr int kLast = std::max(kTo, kFrom) / std::min(kTo, kFrom) - 1;
    constexpr bool kAway = kForm<R>.type == Type::kHiF8;
    cases.push_back(Through < R, RegTensor<From>, kLast, true,
                    kAway ? RoundMode::CAST_ROUND : RoundMode::CAST_RINT > ());
  };
  (add(static_cast<RegTensor<To>*>(nullptr)), ...);
}

std::vector<Conversion> Conversions() {
  using Bf16 = bfloat16_t;
  std::vector<Conversion> cases;
  AddConversions<int4x2_t, int16_t, half, Bf16>(cases);
  AddConversions<int8_t, int16_t, half, int32_t>(cases);
  AddConversions<uint8_t, uint16_t, half, uint32_t>(cases);
  AddConversions<fp4x2_e2m1_t, Bf16>(cases);
  AddConversions<fp4x2_e1m2_t, Bf16>(cases);
  AddConversions<hifloat8_t, half, float>(cases);
  AddConversions<fp8_e8m0_t, Bf16>(cases);
  AddConversions<fp8_e5m2_t, float>(cases);
  AddConversions<fp8_e4m3fn_t, float>(cases);
  AddConversions<int16_t, int4x2_t, uint8_t, half, int32_t, uint32_t, float>(cases);
  AddConversions<uint16_t, uint8_t, uint32_t>(cases);
  AddConversions<half, int4x2_t, int8_t, uint8_t, hifloat8_t, int16_t, Bf16, int32_t, float>(cases);
  AddConversions<Bf16, fp4x2_e2m1_t, fp4x2_e1m2_t, fp8_e8m0_t, half, int32_t, float>(cases);
  AddConversions<int32_t, uint8_t, int16_t, uint16_t, float, int64_t>(cases);
  AddConversions<uint32_t, uint8_t, int16_t, uint16_t>(cases);
  AddConversions<float, hifloat8_t, fp8_e5m2_t, fp8_e4m3fn_t, int16_t, half, Bf16, int32_t,
                 int64_t>(cases);
  AddConversions<int64_t, int32_t, float>(cases);
  for (Conversion mode : std::vector(cases)) {
    mode.call = nullptr;
    const bool is_narrow = IsNarrow(mode.to.type) && mode.to.bits() == 8;
    for (int rounding = 1; rounding <= (is_narrow ? 1 : 5); ++rounding) {
      if (!is_narrow) mode.rounding = static_cast<Rounding>(rounding);
      mode.position = mode.position == 0 ? 0 : mode.position - 1;
      for (const bool saturate : {false, true}) {
        mode.saturate = saturate;
        cases.push_back(mode);
      }
    }
  }
  using Floats = RegTensor<float>;
  cases.push_back(Through<RegTensor<half>, Floats, 0, false, RoundMode::CAST_ODD>());
  cases.push_back(Through<Pair<int64_t>, Floats, 0, true, RoundMode::CAST_FLOOR>());
  cases.push_back(Through<Pair<int64_t>, RegTensor<int32_t>, 0, false, RoundMode::CAST_NONE>());
  cases.push_back(Through<Floats, Pair<int64_t>, 0, false, RoundMode::CAST_CEIL>());
  cases.push_back(Through<RegTensor<int32_t>, Pair<int64_t>, 0, false, RoundMode::CAST_NONE>());
  return cases;
}

uint64_t Converted(const Conversion& test, uint64_t bits) {
  const Type to = test.to.type;
  const Type from = test.from.type;
  const Real value = Decode(from, bits);
  const bool always =
      IsFloat(to) ? test.to.bits() == 4
                  : std::isinf(value) || (!IsFloat(from) && test.to.bits() > test.from.bits());
  const bool never = IsFloat(to) && (test.to.bits() > test.from.bits() ||
                                     (from == Type::kF16 && to == Type::kBF16));
  return Encode(to, value, test.rounding, always || (test.saturate && !never));
}

TEST(RegisterCast, EveryPairInEveryModeAndPosition) {
  const std::vector<Conversion> cases = Conversions();
  OnEachTarget([&](Dice& dice) {
    AscendC::SetCtrlSpr<60, 60>(0);
    for (const Conversion& test : cases) {
      Operands x = dice.Fill(test.from);
      const Elements source = test.from.Read(x.a);
      const abi::CastModes modes{test.rounding, test.saturate, static_cast<uint8_t>(test.position)};
      const auto to = static_cast<int>(test.to.type);
      const auto from = static_cast<int>(test.from.type);
      auto& dst = x.dst.As<abi::VectorRegister>();
      if (test.call != nullptr) {
        test.call(x);
      } else if (std::max(to, from) < abi::kLaneTypeCount &&
                 std::max(test.to.bits(), test.from.bits()) < 64) {
        abi::FindRegisterRoutines().cast[to][from](dst, x.a.As<abi::VectorRegister>(), x.mask,
                                                   modes);
      } else {
        abi::CastRegister("Cast", test.to.type, &dst, test.from.type, &x.a, x.mask, modes, false);
      }
      Elements expected(test.to.lanes());
      const size_t count = std::min(expected.size(), source.size());
      const size_t together = std::min(test.to.bits(), test.from.bits()) == 4 ? 2 : 1;
      for (size_t i = 0; i < count; ++i) {
        const auto place = [&](size_t lanes) {
          if (lanes == count) return i;
          return (i / together * (lanes / count) + test.position) * together + i % together;
        };
        const size_t at = place(source.size());
        if (Bit(x.mask, (at - at % together) * 256 / source.size())) {
          expected[place(expected.size())] = Converted(test, source[at]);
        }
      }
      EXPECT_TRUE(Agree(test.to.type, test.to.Read(x.dst), expected))
          << "from " << NameOf(test.from.type) << ", position " << test.position << ", rounding "
          << static_cast<int>(test.rounding) << ", saturate " << test.saturate;
    }
  });
}

TEST(RegisterCast, TheControlRegisterOverridesTheTraitAtFirst) {
  OnEachTarget([](Dice&) {
    const auto narrowed = []<class T>(T) {
      RegTensor<float> big;
      RegTensor<T> small;
      Duplicate(big, 70000);
      Cast<T, float, kTrait<0, std::is_same_v<T, half>, RoundMode::CAST_RINT>>(small, big,
                                                                               CreateMask<float>());
      return LoadElement(small.reg[0].bytes, 16, 0);
    };
    EXPECT_EQ(narrowed(int16_t{}), 32767U);
    EXPECT_EQ(narrowed(half{}), 0x7C00U);
    AscendC::SetCtrlSpr<59, 59>(1);
    AscendC::SetCtrlSpr<48, 48>(0);
    EXPECT_EQ(narrowed(int16_t{}), 70000U - 65536);
    EXPECT_EQ(narrowed(half{}), 0x7BFFU);
  });
}

TEST(RegisterCast, TruncateAndTheCallsThatConvertOnTheWay) {
  OnEachTarget([](Dice& dice) {
    const auto truncate = [&]<class R, RoundMode kMode>() {
      Operands x = dice.Fill(kForm<R>);
      Truncate<DefaultType, kMode>(x.dst.As<R>(), x.a.As<R>(), x.mask);
      Elements expected = kForm<R>.Read(x.a);
      for (size_t i = 0; i < expected.size(); ++i) {
        const Real whole =
            RoundToWhole(Decode(kForm<R>.type, expected[i]), static_cast<Rounding>(kMode));
        expected[i] = Bit(x.mask, i * kForm<R>.mask_step()) ? Encode(kForm<R>.type, whole + 0) : 0;
      }
      EXPECT_TRUE(Agree(kForm<R>.type, kForm<R>.Read(x.dst), expected));
    };
    using Floats = RegTensor<float>;
    using Halves = RegTensor<half>;
    truncate.operator()<Floats, RoundMode::CAST_FLOOR>();
    truncate.operator()<Floats, RoundMode::CAST_ROUND>();
    truncate.operator()<Halves, RoundMode::CAST_CEIL>();
    truncate.operator()<RegTensor<bfloat16_t>, RoundMode::CAST_RINT>();

    Operands x = dice.Fill(kForm<Halves>);
    ExpSub<float, half, RegLayout::ONE>(x.dst.As<Floats>(), x.a.As<Halves>(), x.b.As<Halves>(),
                                        x.mask);
    MulsCast<half, float, float, RegLayout::ONE>(x.dst1.As<Halves>(), x.dst.As<Floats>(), 0.75F,
                                                 x.mask);
    const Elements a = kForm<Halves>.Read(x.a);
    const Elements b = kForm<Halves>.Read(x.b);
    const Elements powers = kForm<Floats>.Read(x.dst);
    Elements expected(64);
    Elements scaled(128);
    for (size_t i = 0; i < 64; ++i) {
      const auto difference =
          static_cast<float>(Decode(Type::kF16, a[2 * i + 1]) - Decode(Type::kF16, b[2 * i + 1]));
      const Real power = std::exp(Real{difference});
      if (Bit(x.mask, 4 * i + 2) && !(power < 0x1p-126L)) expected[i] = Encode(Type::kF32, power);
      const float product = static_cast<float>(Decode(Type::kF32, powers[i])) * 0.75F;
      if (Bit(x.mask, 4 * i))
        scaled[2 * i + 1] = Encode(Type::kF16, product, Rounding::kNearestAway);
    }
    EXPECT_TRUE(Agree(Type::kF32, powers, expected, 1));
    EXPECT_TRUE(Agree(Type::kF16, kForm<Halves>.Read(x.dst1), scaled));
  });
}

}  // namespace
}  // namespace foothill::testing
