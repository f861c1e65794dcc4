#include <cmath>
#include <random>

#include "kernel_operator.h"
#include "tests/support/kernel_test.h"
#include "tiling/tiling_api.h"

// The host's names for types, which were macros until the last of those headers.
static_assert(static_cast<int>(matmul_tiling::DataType::DT_FLOAT16) == ge::DT_FLOAT16);

namespace foothill::testing {
namespace {

using namespace AscendC;

constexpr uint32_t kCount = 301;

// Tensors of kCount seeded values, with one more that no call may touch.
template <class T>
struct Operands {
  Operands(uint32_t scratch_bytes, float range) : scratch(TPosition::VECCALC, 8192, scratch_bytes) {
    std::mt19937 random(scratch_bytes);
    std::uniform_real_distribution<float> values(-range, range);
    for (uint32_t i = 0; i < kCount; ++i) src.SetValue(i, values(random));
    Duplicate(dst, T{3}, kCount + 1);
  }

  void Expect(double (*reference)(double), double tolerance) const {
    for (uint32_t i = 0; i < kCount; ++i) {
      const double expected = reference(src.GetValue(i));
      ASSERT_NEAR(dst.GetValue(i), expected, std::abs(expected) * tolerance) << i;
    }
    EXPECT_EQ(static_cast<float>(dst.GetValue(kCount)), 3);
  }

  LocalTensor<T> src{TPosition::VECIN, 0, 512};
  LocalTensor<T> dst{TPosition::VECOUT, 4096, 512};
  LocalTensor<uint8_t> scratch;
};

// Runs `check(bytes)` with the least and the most scratch memory, and expects a fault with less.
template <class SizeFunction>
void WithEachScratch(SizeFunction size, uint32_t element_bytes, void (*check)(uint32_t)) {
  uint32_t most = 0, least = 0;
  size(TensorShape({kCount}), element_bytes, false, most, least);
  EXPECT_TRUE(IsClean(RunKernel([&] { check(least); })));
  EXPECT_TRUE(IsClean(RunKernel([&] { check(most); })));
  if (least == 0) return;
  EXPECT_TRUE(IsFault(RunKernel([&] { check(least - 32); }), "out-of-bounds",
                      {"scratch", std::to_string(least)}));
}

template <class T>
void CheckMath() {
  constexpr double kUlp = sizeof(T) == 2 ? 0x1p-10 : 0x1p-23;
  WithEachScratch(GetCeilMaxMinTmpSize, sizeof(T), [](uint32_t bytes) {
    const Operands<T> x(bytes, 100);
    Ceil(x.dst, x.src, x.scratch, kCount);
    x.Expect(std::ceil, 0);
  });
  WithEachScratch(GetExpMaxMinTmpSize, sizeof(T), [](uint32_t bytes) {
    const Operands<T> x(bytes, sizeof(T) == 2 ? 9 : 80);
    Exp<T, 12>(x.dst, x.src, x.scratch, kCount);
    x.Expect(std::exp, sizeof(T) == 2 ? kUlp : 4 * kUlp);
    Exp<T, 1>(x.dst, x.src, x.scratch, kCount);
    x.Expect([](double v) { return std::exp(std::floor(v)) * (1 + v - std::floor(v)); }, 4 * kUlp);
  });
  WithEachScratch(GetAxpyMaxMinTmpSize, sizeof(T), [](uint32_t bytes) {
    const Operands<T> x(bytes, 100);
    Axpy(x.dst, x.src, T{0.5}, x.scratch, kCount);
    x.Expect([](double v) { return 3 + v / 2; }, kUlp);
  });
}

TEST(Library, MathInFloat) { CheckMath<float>(); }
TEST(Library, MathInHalf) { CheckMath<half>(); }

TEST(Library, ExpOfTheExtremes) {
  EXPECT_TRUE(IsClean(RunKernel([] {
    TPipe pipe;
    TBuf<> buffer;
    pipe.InitBuffer(buffer, 64);
    const LocalTensor<float> x = buffer.Get<float>();
    const float inputs[] = {-INFINITY, -1e30F, INFINITY, 89, NAN};
    for (int i = 0; i < 5; ++i) x.SetValue(i, inputs[i]);
    Exp<float, 10>(x[8], x, 5);
    for (int i = 0; i < 4; ++i) EXPECT_EQ(x.GetValue(8 + i), std::exp(inputs[i])) << i;
    EXPECT_TRUE(std::isnan(x.GetValue(12)));
  })));
}

TEST(Library, SumIgnoresThePaddingOfRows) {
  for (const uint32_t n : {1U, 64U, 70U, 16500U}) {
    EXPECT_TRUE(IsClean(RunKernel([n] {
      const uint32_t inner = AlignUp(n, 8);
      uint32_t most = 0, least = 0;
      GetSumMaxMinTmpSize(n, sizeof(float), false, most, least);
      LocalMemAllocator<> ub;
      const LocalTensor<float> src = ub.Alloc<float>(2 * inner), dst = ub.Alloc<float>(8);
      float sums[2] = {};
      for (uint32_t i = 0; i < 2 * inner; ++i) {
        src.SetValue(i, i % 13 + 1);
        if (i % inner < n) sums[i / inner] += static_cast<float>(i % 13 + 1);
      }
      Sum(dst, src, ub.Alloc<uint8_t>(least), {2, inner, n});
      EXPECT_EQ(dst.GetValue(0), sums[0]);
      EXPECT_EQ(dst.GetValue(1), sums[1]);
    })));
  }
  const LocalTensor<float> none;
  EXPECT_TRUE(IsFault(RunKernel([&] { Sum(none, none, {}, {1, 12, 9}); }), "bad-argument", {"12"}));
}

template <class Axes, bool kReuse>
void CheckExtremes(uint32_t rows, uint32_t columns) {
  constexpr bool kOfRows = std::is_same_v<Axes, Pattern::Reduce::AR>;
  uint32_t most = 0, least = 0;
  GetReduceMaxMaxMinTmpSize(TensorShape({rows, columns}), ge::DT_FLOAT16,
                            kOfRows ? ReducePattern::AR : ReducePattern::RA, true, kReuse, most,
                            least);
  for (const int sign : {1, -1}) {
    EXPECT_TRUE(IsClean(RunKernel([&] {
      const uint32_t inner = AlignUp(columns, 16), shape[] = {rows, columns};
      LocalMemAllocator<> ub;
      const LocalTensor<half> src = ub.Alloc<half>(rows * inner), dst = ub.Alloc<half>(512);
      const LocalTensor<uint8_t> scratch = ub.Alloc<uint8_t>(least);
      std::vector<int> largest(kOfRows ? rows : columns, -2000);
      std::mt19937 random(rows);
      for (uint32_t i = 0; i < rows * inner; ++i) {
        const int value = i % inner < columns ? static_cast<int>(random() % 2000) - 1500 : 2000;
        src.SetValue(i, sign * value);
        if (value == 2000) continue;
        int& best = largest[kOfRows ? i / inner : i % inner];
        best = std::max(best, value);
      }
      (sign > 0 ? ReduceMax<half, Axes, kReuse>(dst, src, scratch, shape, true)
                : ReduceMin<half, Axes, kReuse>(dst, src, scratch, shape, true));
      for (uint32_t i = 0; i < largest.size(); ++i) {
        ASSERT_EQ(static_cast<int>(dst.GetValue(i)), sign * largest[i]) << rows << "x" << columns;
      }
    })));
  }
}

TEST(Library, ExtremesOfRowsAndColumns) {
  for (const auto& [rows, columns] : {std::pair{1U, 1U}, {300U, 20U}, {3U, 128U}, {9U, 300U}}) {
    CheckExtremes<Pattern::Reduce::AR, false>(rows, columns);
    CheckExtremes<Pattern::Reduce::AR, true>(rows, columns);
    CheckExtremes<Pattern::Reduce::RA, false>(rows, columns);
  }
}

template <class MaskElement>
void CheckSelect() {
  EXPECT_TRUE(IsClean(RunKernel([] {
    const SelectWithBytesMaskShapeInfo info{3, 200, 224};
    uint32_t most = 0, least = 0;
    GetSelectMaxMinTmpSize(TensorShape({3, 200}), TensorShape({1}), 4, TensorShape({3, 224}),
                           sizeof(MaskElement), true, most, least);
    LocalMemAllocator<> ub;
    const LocalTensor<float> src = ub.Alloc<float>(600), dst = ub.Alloc<float>(1200);
    const LocalTensor<MaskElement> mask = ub.Alloc<MaskElement>(672);
    const LocalTensor<uint8_t> scratch = ub.Alloc<uint8_t>(least);
    std::mt19937 random(7);
    for (int i = 0; i < 600; ++i) src.SetValue(i, i);
    for (int i = 0; i < 672; ++i)
      mask.SetValue(i, random() % 2 << random() % (8 * sizeof(MaskElement)));
    Select(dst, src, -1.0F, mask, scratch, info);
    SelectWithBytesMask(dst[600], -1.0F, src, mask, scratch, info);
    for (int i = 0; i < 600; ++i) {
      const bool set = mask.GetValue(i / 200 * 224 + i % 200) != 0;
      ASSERT_EQ(dst.GetValue(i), set ? -1 : i);
      ASSERT_EQ(dst.GetValue(600 + i), set ? i : -1);
    }
  })));
}

TEST(Library, SelectsByMasksOfEveryWidth) {
  CheckSelect<bool>();
  CheckSelect<uint16_t>();
  CheckSelect<uint32_t>();
}

// An array as a list of elements in memory order, with numpy's reshape and transpose.
struct Array {
  Array Transposed(const std::vector<size_t>& shape, const std::vector<size_t>& axes) const {
    Array result;
    for (size_t i = 0; i < values.size(); ++i) {
      std::vector<size_t> index(shape.size());
      for (size_t k = axes.size(), rest = i; k-- > 0; rest /= shape[axes[k]]) {
        index[axes[k]] = rest % shape[axes[k]];
      }
      size_t source = 0;
      for (size_t k = 0; k < shape.size(); ++k) source = source * shape[k] + index[k];
      result.values.push_back(values[source]);
    }
    return result;
  }

  // Each matrix in fractal order, with its columns padded by -1 to a multiple of 16.
  Array Fractals(size_t rows, size_t columns) const {
    const Array padded = Padded(columns);
    const size_t blocks = (columns + 15) / 16;
    return padded.Transposed({values.size() / rows / columns, rows, blocks, 16}, {0, 2, 1, 3});
  }

  Array Padded(size_t columns) const {
    Array result;
    for (size_t i = 0; i < values.size(); ++i) {
      result.values.push_back(values[i]);
      if ((i + 1) % columns == 0) result.values.resize((result.values.size() + 15) / 16 * 16, -1);
    }
    return result;
  }

  std::vector<int> values;
};

void ExpectTranspose(uint32_t type, const std::vector<int64_t>& shape, const Array& from,
                     const Array& to) {
  uint32_t most = 0, least = 0;
  optiling::ConfusionTransposeTiling tiling;
  GetTransposeMaxMinTmpSize(TensorShape(shape), sizeof(int16_t), type, most, least);
  GetTransposeTilingInfo(TensorShape(shape), least, sizeof(int16_t), type, tiling);
  EXPECT_TRUE(IsClean(RunKernel([&] {
    LocalMemAllocator<> ub;
    const auto src = ub.Alloc<int16_t>(from.values.size()),
               dst = ub.Alloc<int16_t>(to.values.size());
    for (size_t i = 0; i < from.values.size(); ++i) src.SetValue(i, from.values[i]);
    Transpose(dst, src, ub.Alloc<uint8_t>(least), static_cast<TransposeType>(type), tiling);
    for (size_t i = 0; i < to.values.size(); ++i) {
      if (to.values[i] < 0) continue;
      ASSERT_EQ(dst.GetValue(i), to.values[i]) << "type " << type << ", element " << i;
    }
  })));
}

TEST(Library, TransposesBetweenEveryPairOfLayouts) {
  constexpr size_t kB = 2, kN = 3, kS = 32;
  for (const size_t d : {32, 20}) {
    const std::vector<int64_t> shape = {kB, kN, kS, static_cast<int64_t>(d)};
    Array heads;
    for (size_t i = 0; i < kB * kN * kS * d; ++i) heads.values.push_back(static_cast<int>(i));
    const Array swapped = heads.Transposed({kB, kN, kS, d}, {0, 2, 1, 3});
    const Array by_head = heads.Fractals(kS, d), merged = swapped.Fractals(kS, kN * d);
    ExpectTranspose(1, shape, by_head, swapped.Padded(d));
    ExpectTranspose(2, shape, by_head, swapped.Fractals(kN, d));
    ExpectTranspose(3, shape, merged, by_head);
    ExpectTranspose(4, shape, merged, heads.Padded(d));
    ExpectTranspose(5, shape, by_head, swapped.Padded(kN * d));
    ExpectTranspose(6, shape, by_head, merged);
    if (d == 32) ExpectTranspose(7, {192, 32}, heads, heads.Transposed({192, 32}, {1, 0}));
  }
}

BEGIN_TILING_DATA_DEF(Inner)
TILING_DATA_FIELD_DEF(uint16_t, width);
END_TILING_DATA_DEF;

BEGIN_TILING_DATA_DEF(Outer)
TILING_DATA_FIELD_DEF(uint8_t, flag);
TILING_DATA_FIELD_DEF_ARR(uint32_t, 2, sizes);
TILING_DATA_FIELD_DEF_STRUCT(Inner, inner);
END_TILING_DATA_DEF;
REGISTER_TILING_DATA_CLASS(Example, Outer)

TEST(TilingData, IsSavedWithEachFieldAligned) {
  Outer data;
  const uint32_t sizes[] = {5, 6};
  data.set_flag(1);
  data.set_sizes(sizes);
  data.inner.set_width(7);
  EXPECT_EQ(data.get_sizes()[1], 6U);
  ASSERT_EQ(data.GetDataSize(), 24U);
  uint32_t words[6];
  data.SaveToBuffer(words, sizeof(words));
  EXPECT_EQ(std::vector(words, words + 6), (std::vector<uint32_t>{1, 5, 6, 0, 7, 0}));
}

}  // namespace
}  // namespace foothill::testing
