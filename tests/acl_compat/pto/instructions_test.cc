// Every row of the table, with every type that it takes, against a scalar reference.
#include <cmath>
#include <random>

#include "pto/pto-inst.hpp"
#include "tests/support/kernel_test.h"

namespace foothill::testing {
namespace {

using abi::Operation;

// Each of the three has its own row length.
template <class T, int kCols>
using Vec = pto::Tile<pto::TileType::Vec, T, 6, kCols, pto::BLayout::RowMajor, -1, -1>;
template <class T>
using Dst = Vec<T, 96>;
template <class T>
using Left = Vec<T, 128>;
template <class T>
using Right = Vec<T, 160>;

constexpr int kScalar = 2;

double Reference(Operation operation, double dst, double a, double b) {
  const auto x = static_cast<int64_t>(a);
  const auto y = static_cast<int64_t>(b);
  // clang-format off
  switch (operation) {
    case Operation::kCopy: return b;
    case Operation::kNot: return static_cast<double>(~x);
    case Operation::kAbs: return std::abs(a);
    case Operation::kNeg: return -a;
    case Operation::kRelu: return std::max(a, 0.0);
    case Operation::kExp: return std::exp(a);
    case Operation::kLog: return std::log(a);
    case Operation::kSqrt: return std::sqrt(a);
    case Operation::kRsqrt: return 1 / std::sqrt(a);
    case Operation::kReciprocal: return 1 / a;
    case Operation::kAnd: return static_cast<double>(x & y);
    case Operation::kOr: return static_cast<double>(x | y);
    case Operation::kAdd: return a + b;
    case Operation::kSub: return a - b;
    case Operation::kMul: return a * b;
    case Operation::kDiv: return a / b;
    case Operation::kMin: return std::min(a, b);
    case Operation::kMax: return std::max(a, b);
    case Operation::kShiftLeft: return a * (1 << y);
    case Operation::kShiftRight: return std::floor(a / (1 << y));
    case Operation::kLeakyRelu: return a > 0 ? a : a * b;
    case Operation::kSubRelu: return std::max(a - b, 0.0);
    case Operation::kAccumulateProduct: return dst + a * b;
    case Operation::kScaleAndAdd: return dst * a + b;
    case Operation::kScaleAndAddRelu: return std::max(dst * a + b, 0.0);
    default: return NAN;
  }
  // clang-format on
}

// Small whole numbers, never 0, that differ between the tiles.
int Value(int tile, int row, int col, bool is_signed) {
  const int magnitude = 1 + (row * 5 + col * (tile + 1) + tile) % 7;
  return is_signed && (row + col + tile) % 3 == 0 ? -magnitude : magnitude;
}

template <class T>
struct Operands {
  static constexpr bool kSigned = !std::is_unsigned_v<T>;

  template <class Tile>
  static void Fill(Tile& tile, int number, int first_number) {
    TASSIGN(tile, (first_number + number) * 4096);
    for (int i = 0; i < Tile::Numel; ++i) {
      tile.SetValue(i, static_cast<T>(Value(number, i / Tile::Cols, i % Tile::Cols, kSigned)));
    }
  }

  explicit Operands(int first_number = 0) {
    Fill(dst, 0, first_number);
    Fill(left, 1, first_number);
    Fill(right, 2, first_number);
  }

  Dst<T> dst{5, 70};
  Left<T> left{5, 70};
  Right<T> right{5, 70};
};

enum class Second { kTile, kScalar };

// `apply` runs the instruction. Outside its valid region dst must stay as it was.
template <class T>
void ExpectElementwise(const char* name, Operation operation, Second second,
                       void (*apply)(Operands<T>&)) {
  int wrong = 0;
  const auto kernel = [&] {
    Operands<T> operands;
    apply(operands);
    for (int i = 0; i < Dst<T>::Numel; ++i) {
      const int row = i / Dst<T>::Cols;
      const int col = i % Dst<T>::Cols;
      const auto value = [&](int tile) { return Value(tile, row, col, Operands<T>::kSigned); };
      double expected = value(0);
      if (row < 5 && col < 70) {
        expected =
            Reference(operation, value(0), value(1), second == Second::kTile ? value(2) : kScalar);
      }
      if constexpr (std::is_integral_v<T>)
        expected = static_cast<T>(static_cast<int64_t>(expected));
      const auto actual = static_cast<double>(operands.dst.GetValue(i));
      const double tolerance = std::is_integral_v<T> ? 0 : std::abs(expected) / 256;
      wrong +=
          std::isnan(expected) ? !std::isnan(actual) : !(std::abs(actual - expected) <= tolerance);
    }
  };
  EXPECT_TRUE(IsClean(RunKernel(kernel))) << name;
  EXPECT_EQ(wrong, 0) << name << " of type " << static_cast<int>(cce::TypeOf<T>());
}

template <class Call, class Apply, class... Types>
void ForTypesThatItTakes(Second second, Apply, Types...) {
  const auto one = [&]<class T>(T) {
    // The reference has no bitwise operations on floats.
    constexpr bool kBitwise =
        Call::kOperation == Operation::kAnd || Call::kOperation == Operation::kOr;
    if constexpr (tiles::kTakes<Call, T> && (std::is_integral_v<T> || !kBitwise)) {
      ExpectElementwise<T>(Call::kName, Call::kOperation, second,
                           [](Operands<T>& o) { Apply{}(o); });
    }
  };
  (one(Types{}), ...);
}

#define EXPECT_FORM(name, second, ...)                                                     \
  ForTypesThatItTakes<tiles::call::name>(                                                  \
      Second::second, [](auto& o) { pto::name(o.dst, __VA_ARGS__); }, int8_t{}, uint8_t{}, \
      int16_t{}, uint16_t{}, int32_t{}, uint32_t{}, half{}, bfloat16_t{}, float{});
#define EXPECT_Unary(name) EXPECT_FORM(name, kTile, o.left)
#define EXPECT_PreciseUnary EXPECT_Unary
#define EXPECT_Binary(name) EXPECT_FORM(name, kTile, o.left, o.right)
#define EXPECT_PreciseBinary EXPECT_Binary
#define EXPECT_Partial EXPECT_Binary
#define EXPECT_Scalar(name) EXPECT_FORM(name, kScalar, o.left, kScalar)
#define EXPECT_PartialIndex(name)
#define EXPECT_Custom(name)

// clang-format off
TEST(Pto, EveryElementwiseFormMatchesTheReference) {
#define FOOTHILL_PTO(name, form, operation, types) EXPECT_##form(name)
#include "foothill/pto/table.def"
#undef FOOTHILL_PTO
  EXPECT_FORM(TDIVS, kScalar, o.left, kScalar)
  EXPECT_FORM(TEXPANDS, kScalar, kScalar)
  EXPECT_FORM(TRSQRT, kTile, o.left)
  EXPECT_FORM(TRSQRT, kTile, o.left, o.right)
}
// clang-format on

TEST(Pto, FillsTheValidRegionOfAColumnMajorTile) {
  std::vector<int> filled;
  filled.reserve(32);
  const auto kernel = [&] {
    pto::Tile<pto::TileType::Vec, int32_t, 8, 4, pto::BLayout::ColMajor, 3, 2> tile;
    TASSIGN(tile, 0);
    TEXPANDS(tile, 7);
    for (int i = 0; i < 32; ++i) {
      if (tile.GetValue(i) == 7) filled.push_back(i);
    }
  };
  ASSERT_TRUE(IsClean(RunKernel(kernel)));
  EXPECT_EQ(filled, (std::vector{0, 1, 2, 8, 9, 10}));
}

TEST(Pto, DividesAScalarByATile) {
  float quotient = 0;
  const auto kernel = [&] {
    Operands<float> o;
    pto::TDIVS<pto::DivAlgorithm::HIGH_PRECISION>(o.dst, 8, o.left);
    quotient = o.dst.GetValue(1);
  };
  ASSERT_TRUE(IsClean(RunKernel(kernel)));
  EXPECT_EQ(quotient, 8.0F / static_cast<float>(Value(1, 0, 1, true)));
}

// With either source the smaller, by a random number of rows and columns.
template <class T, class Index>
void ExpectPartialCoverage(uint32_t seed) {
  std::mt19937 random(seed);
  const bool left_is_smaller = random() % 2 == 0;
  const int rows = static_cast<int>(random() % 6);
  const int cols = random() % 3 == 0 ? 70 : static_cast<int>(random() % 70);
  int wrong = 0;
  const auto shrink = [&](auto& o) {
    left_is_smaller ? o.left.SetValidShape(rows, cols) : o.right.SetValidShape(rows, cols);
  };
  const auto kernel = [&] {
    Operands<T> sums(0);
    Operands<T> maxima(3);
    Operands<T> minima(6);
    Operands<Index> of_maxima(9);
    Operands<Index> of_minima(12);
    shrink(sums), shrink(maxima), shrink(minima), shrink(of_maxima), shrink(of_minima);
    TEXPANDS(of_maxima.left, 1), TEXPANDS(of_maxima.right, 2);
    TEXPANDS(of_minima.left, 1), TEXPANDS(of_minima.right, 2);
    TPARTADD(sums.dst, sums.left, sums.right);
    TPARTARGMAX(maxima.dst, maxima.left, maxima.right, of_maxima.dst, of_maxima.left,
                of_maxima.right);
    TPARTARGMIN(minima.dst, minima.left, minima.right, of_minima.dst, of_minima.left,
                of_minima.right);
    for (int i = 0; i < 5 * 70; ++i) {
      const int row = i / 70;
      const int col = i % 70;
      const int values[] = {0, Value(1, row, col, true), Value(2, row, col, true)};
      const int only = row < rows && col < cols ? 0 : 1 + left_is_smaller;
      const int larger = only != 0 ? only : 1 + (values[2] > values[1]);
      const int smaller = only != 0 ? only : 1 + (values[2] < values[1]);
      const auto at = [&](const auto& o) {
        return static_cast<int>(o.dst.GetValue(row * 96 + col));
      };
      wrong += at(sums) != (only != 0 ? values[only] : values[1] + values[2]) ||
               at(maxima) != values[larger] || at(of_maxima) != larger ||
               at(minima) != values[smaller] || at(of_minima) != smaller;
    }
  };
  ASSERT_TRUE(IsClean(RunKernel(kernel))) << seed;
  ASSERT_EQ(wrong, 0) << seed;
}

TEST(Pto, PartialInstructionsCopyWhatOnlyOneSourceCovers) {
  for (uint32_t seed = 0; seed < 20; ++seed) {
    ExpectPartialCoverage<float, int32_t>(seed);
    ExpectPartialCoverage<half, uint16_t>(seed);
    ExpectPartialCoverage<half, int32_t>(seed);
  }
}

TEST(Pto, PartialInstructionsNeedOneWholeSource) {
  const auto kernel = [] {
    Operands<float> o;
    o.left.SetValidRow(4);
    o.right.SetValidCol(8);
    TPARTMIN(o.dst, o.left, o.right);
  };
  EXPECT_TRUE(IsFault(RunKernel(kernel), "bad-argument", {"TPARTMIN", "4x70", "5x8"}));
}

}  // namespace
}  // namespace foothill::testing
