#include <bitset>
#include <cmath>
#include <random>

#include "kernel_operator.h"
#include "lib/matmul_intf.h"
#include "tests/support/kernel_test.h"

// Operators have a namespace of this name, which no helper of Foothill's may make ambiguous.
namespace Common::OpKernel {}
using namespace Common::OpKernel;

namespace foothill::testing {
namespace {

using namespace AscendC;

static_assert(AlignUp(33, 32) == 64 && Ceil(64, 32) == 2 && CeilDivision(5, 0) == 0);
static_assert(min(3, 2.5) == 2.5 && max(int8_t{-1}, 7L) == 7);
static_assert(Std::is_floating_point_v<half> && Std::is_integral_v<Std::Int<1>>);
static_assert(std::is_same_v<decltype(Std::Int<6>{} * Std::Int<7>{}), Std::Int<42>>);
static_assert(SupportType<half, float, half>() && !SupportBytes<half, 1, 4>());
static_assert(SizeOfBits<int4b_t>::value == 4 && !IsSameType<int, unsigned>::value);

// The built-in functions give way to a kernel's own and to the standard library's.
namespace own {
using namespace foothill::built_in::numbers;
template <class T, class U>
constexpr int min(T, U) {
  return 42;
}
}  // namespace own
static_assert(own::min(1, 2L) == 42);

TEST(Scalar, BuiltInFunctionsKeepTheirArgumentsType) {
  EXPECT_EQ(abs(-1.5F), 1.5F);
  EXPECT_EQ(abs(-(int64_t{1} << 40)), int64_t{1} << 40);
  EXPECT_EQ(sqrt(2.0F), std::sqrt(2.0F));
  EXPECT_EQ(Std::abs(int8_t{-5}), 5);
  EXPECT_EQ(Std::sqrt(int64_t{3037000499} * 3037000499 - 1), 3037000498);
  using namespace std;
  EXPECT_EQ(min(4, 9), 4);
}

TEST(Scalar, MatmulsHeaderBringsRoundingInTheArgumentsType) {
  EXPECT_EQ(matmul::CeilDiv(33U, 16), 3);
  EXPECT_EQ(CeilAlign(32U, 16), 32);
  EXPECT_EQ(CeilAlign(70001, 16), 70016);
  EXPECT_EQ(Ceil((int64_t{1} << 40) + 1, int64_t{2}), (int64_t{1} << 39) + 1);
  EXPECT_TRUE(IsFault(RunKernel([] { CeilDiv(1, 0); }), "bad-argument", {"CeilDiv", "is 0"}));
}

TEST(Scalar, BitCountsAgreeWithAScan) {
  std::mt19937_64 random(5);
  for (int round = 0; round < 4000; ++round) {
    uint64_t value = round < 2 ? 0 : random() >> random() % 64 << random() % 64;
    if (round % 2 == 1) value = ~value;
    const std::string bits = std::bitset<64>(value).to_string();
    const auto from_top = [&](char bit) { return std::min<int64_t>(64, bits.find(bit) & 127); };
    const auto from_bottom = [&](char bit) {
      return bits.rfind(bit) == std::string::npos ? -1 : 63 - static_cast<int64_t>(bits.rfind(bit));
    };
    ASSERT_EQ(GetBitCount<1>(value), static_cast<int64_t>(std::bitset<64>(value).count()));
    ASSERT_EQ(ScalarGetCountOfValue<0>(value), 64 - GetBitCount<1>(value));
    ASSERT_EQ(CountLeadingZero(value), from_top('1'));
    ASSERT_EQ(GetSFFValue<1>(value), from_bottom('1'));
    ASSERT_EQ(ScalarGetSFFValue<0>(value), from_bottom('0'));
    const int64_t run = from_top(bits[0] == '0' ? '1' : '0');
    ASSERT_EQ(CountBitsCntSameAsSignBit(static_cast<int64_t>(value)), run == 64 ? -1 : run - 1);
  }
}

TEST(Scalar, CastRoundsAsAsked) {
  EXPECT_TRUE(IsClean(RunKernel([] {
    for (int quarters = -22; quarters <= 22; ++quarters) {
      const float x = static_cast<float>(quarters) / 4;
      EXPECT_EQ((Cast<float, int32_t, RoundMode::CAST_RINT>(x)), std::nearbyint(x));
      EXPECT_EQ((Cast<float, int32_t, RoundMode::CAST_ROUND>(x)), std::round(x));
      EXPECT_EQ((Cast<float, int32_t, RoundMode::CAST_FLOOR>(x)), std::floor(x));
      EXPECT_EQ((ScalarCast<float, int32_t, RoundMode::CAST_CEIL>(x)), std::ceil(x));
    }
    EXPECT_EQ((Cast<float, int32_t, RoundMode::CAST_RINT>(3e9F)), INT32_MAX);
    EXPECT_EQ(static_cast<float>(Cast<float, half, RoundMode::CAST_ODD>(2048.5F)), 2050.0F);
    EXPECT_EQ(Cast(Cast(257.0F)), 256.0F);
    EXPECT_EQ(ToFloat(ToBfloat16(259.0F)), 260.0F);
  })));
  EXPECT_TRUE(IsFault(RunKernel([] { Cast<float, half, RoundMode::CAST_CEIL>(1); }), "bad-argument",
                      {"Cast", "half"}));
}

}  // namespace
}  // namespace foothill::testing
