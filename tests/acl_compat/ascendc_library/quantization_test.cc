#include <cmath>
#include <random>

#include "foothill/cce/narrow_types.h"
#include "tiling/tiling_api.h"
// Without the driver, this must follow the host's headers.
#include "kernel_operator.h"
#include "tests/support/kernel_test.h"

namespace foothill::testing {
namespace {

using namespace AscendC;

constexpr uint32_t kQuantRows = 4, kQuantColumns = 64, kQuantCount = kQuantRows * kQuantColumns;

// To the nearest value of T. The references round only floats, or exact results of halves.
template <class T>
double Kept(double value) {
  return static_cast<float>(static_cast<T>(static_cast<float>(value)));
}

double ToByte(double value) { return std::clamp(std::nearbyint(value), -128.0, 127.0); }

// A tensor of seeded values within +-range, and the same as doubles.
template <class T>
struct Seeded {
  Seeded(uint32_t page, uint32_t count, double range)
      : tensor(TPosition::VECIN, page * 4096, count) {
    std::mt19937 random(page);
    for (uint32_t i = 0; i < count; ++i) {
      values.push_back(0);
      Set(i, std::uniform_real_distribution(-range, range)(random));
    }
  }

  void Set(uint32_t i, double value) {
    const auto element = static_cast<T>(value);
    tensor.SetValue(i, element);
    values[i] = std::is_integral_v<T> ? std::trunc(value) : Kept<T>(value);
  }

  double operator[](uint32_t i) const { return values[i]; }

  LocalTensor<T> tensor;
  std::vector<double> values;
};

LocalTensor<uint8_t> QuantScratch(uint32_t bytes) { return {TPosition::VECCALC, 9 * 4096, bytes}; }

template <class T>
struct QuantResult {
  // Also expects the element after the last to be as it was.
  void Expect(uint32_t count, const std::function<double(uint32_t)>& reference) const {
    for (uint32_t i = 0; i < count; ++i) {
      ASSERT_EQ(static_cast<float>(tensor.GetValue(i)), reference(i)) << "element " << i;
    }
    EXPECT_EQ(tensor.template ReinterpretCast<uint8_t>().GetValue(count * sizeof(T)), 0xFF);
  }

  LocalTensor<T> tensor{TPosition::VECOUT, 8 * 4096, 512};
};

KernelResult RunOnDav3510(const std::function<void()>& body) {
  return RunKernel(body, 1, kVectorKernel, abi::Arch::kDav3510);
}

double Quantized(double x, double scale, double offset) {
  return ToByte(Kept<half>(Kept<half>(Kept<half>(x) * Kept<half>(scale)) + Kept<half>(offset)));
}

constexpr AscendQuantConfig kTwoRowsOf32 = {64, 32, 32, 512};

template <class T>
void CheckQuant() {
  const auto by_tensor = [] {
    Seeded<T> x(0, kQuantCount, 90);
    const double edges[] = {0.25, 0.75, -0.25, 65000, -65000, INFINITY, 63.4};
    for (uint32_t i = 0; i < std::size(edges); ++i) x.Set(i, edges[i]);
    const QuantResult<int8_t> y;
    AscendQuant(y.tensor, x.tensor, QuantScratch(512), 2.0F, 0, 100);
    y.Expect(100, [&](uint32_t i) { return Quantized(x[i], 2, 0); });
    AscendQuant<T>(y.tensor, x.tensor, QuantScratch(512), 1.7F, 0.9F);
    y.Expect(kQuantCount, [&](uint32_t i) { return Quantized(x[i], 1.7F, 0.9F); });
  };
  EXPECT_TRUE(IsClean(RunKernel(by_tensor)));
  EXPECT_TRUE(IsClean(RunOnDav3510(by_tensor)));
  for (const uint32_t form : {0, 1, 2}) {
    EXPECT_TRUE(IsClean(RunKernel([form] {
      TPipe pipe;
      TBuf<> below_the_stack;
      pipe.InitBuffer(below_the_stack, 9 * 4096);
      const Seeded<T> x(0, kQuantCount, 90), scale(1, kQuantColumns, 2),
          offset(2, kQuantColumns, 9);
      const QuantResult<int8_t> y;
      const LocalTensor<T>&s = scale.tensor, &o = offset.tensor;
      if (form == 0) AscendQuant(y.tensor, x.tensor, s, o);
      if (form == 1) AscendQuant(y.tensor, x.tensor, s, T{3}, kQuantColumns, kQuantCount);
      if (form == 2)
        AscendQuant<T, false, kTwoRowsOf32>(y.tensor, x.tensor, QuantScratch(512), s, o);
      const uint32_t n = form == 2 ? 32 : kQuantColumns;
      y.Expect(form == 2 ? 64 : kQuantCount, [&](uint32_t i) {
        return Quantized(x[i], scale[i % n], form == 1 ? 3 : offset[i % n]);
      });
      EXPECT_EQ(std::isnan(static_cast<float>(s.GetValue(0))), sizeof(T) == 4);
    }))) << form;
  }
}

TEST(AscendQuant, RoundsEachStepToHalf) {
  CheckQuant<half>();
  CheckQuant<float>();
}

TEST(AscendQuant, WorksInPlace) {
  EXPECT_TRUE(IsClean(RunKernel([] {
    const Seeded<half> x(0, kQuantCount, 90), scale(1, kQuantColumns, 2);
    const LocalTensor<int8_t> y = x.tensor.ReinterpretCast<int8_t>();
    AscendQuant(y, x.tensor, QuantScratch(512), scale.tensor, half{0});
    for (uint32_t i = 0; i < kQuantCount; ++i) {
      ASSERT_EQ(y.GetValue(i), Quantized(x[i], scale[i % kQuantColumns], 0)) << i;
    }
  })));
}

TEST(AscendQuant, FaultsOnBadArguments) {
  const auto run = [](uint32_t bytes, uint32_t scales, uint32_t offsets, uint32_t count) {
    return RunKernel([=] {
      const Seeded<half> x(0, 512, 1);
      AscendQuant(QuantResult<int8_t>().tensor, x.tensor, QuantScratch(bytes), x.tensor, x.tensor,
                  scales, offsets, count);
    });
  };
  EXPECT_TRUE(IsFault(run(480, 512, 512, 512), "out-of-bounds", {"512 bytes of scratch"}));
  EXPECT_TRUE(IsFault(run(512, 64, 32, 128), "bad-argument", {"offsetCount is 32"}));
  EXPECT_TRUE(IsFault(run(512, 64, 64, 96), "bad-argument", {"calCount is 96"}));
  EXPECT_TRUE(IsFault(run(512, 48, 48, 96), "bad-argument", {"multiple of 32"}));
}

template <class Dst, class Scale>
void CheckDequant() {
  const auto expect =
      [](uint32_t count, uint32_t n, uint32_t scaled, bool by_scalar,
         const std::function<void(LocalTensor<Dst>, LocalTensor<int32_t>, LocalTensor<Scale>)>&
             call) {
        EXPECT_TRUE(IsClean(RunKernel([&] {
          const Seeded<int32_t> x(0, 96, 3e7);
          const Seeded<std::conditional_t<sizeof(Scale) == 8, float, Scale>> scale(1, 48, 1e-3);
          const QuantResult<Dst> y;
          call(y.tensor, x.tensor, LocalTensor<Scale>(TPosition::VECIN, 4096, n));
          const uint32_t stride = AlignUp(n, 32 / sizeof(Dst));
          for (uint32_t i = 0; i < count; ++i) {
            const uint32_t column = i % n;
            const double factor = column >= scaled ? 1
                                  : by_scalar      ? 0.25
                                              : scale[sizeof(Scale) == 8 ? 2 * column : column];
            ASSERT_EQ(static_cast<float>(y.tensor.GetValue(i / n * stride + column)),
                      Kept<Dst>(Kept<float>(x[i]) * factor))
                << "element " << i;
          }
        })));
      };
  using Y = LocalTensor<Dst>;
  using X = LocalTensor<int32_t>;
  using S = LocalTensor<Scale>;
  expect(96, 24, 21, false, [](Y y, X x, S s) {
    AscendDequant(y, x, s, QuantScratch(480), {4, 24, 21});
  });
  expect(96, 16, 16, false, [](Y y, X x, S s) {
    AscendDequant(y, x, s, QuantScratch(416), {1, 96, 16});
  });
  expect(96, 96, 16, false, [](Y y, X x, S s) {
    AscendDequant<Dst, Scale, DeQuantMode::DEQUANT_WITH_MULTI_ROW>(y, x, s, QuantScratch(512),
                                                                   {1, 96, 16});
  });
  expect(51, 24, 24, false, [](Y y, X x, S s) { AscendDequant(y, x, s, QuantScratch(480), 51); });
  if constexpr (sizeof(Scale) != 8) {
    expect(96, 24, 24, true, [](Y y, X x, S /*s*/) {
      AscendDequant(y, x, Scale{0.25F}, QuantScratch(480), {4, 24, 24});
    });
  }
}

TEST(AscendDequant, ScalesTheStartOfEachRow) {
  CheckDequant<half, uint64_t>();
  CheckDequant<float, bfloat16_t>();
  CheckDequant<bfloat16_t, float>();
}

TEST(AscendDequant, FaultsOnBadArguments) {
  const auto run = [](uint32_t bytes, DequantParams shape, uint32_t dst_page = 8) {
    return RunKernel([=] {
      const Seeded<int32_t> x(0, 512, 1);
      AscendDequant(LocalTensor<float>(TPosition::VECOUT, dst_page * 1024, 512), x.tensor, 2.0F,
                    QuantScratch(bytes), shape);
    });
  };
  EXPECT_TRUE(IsClean(run(800, {8, 64, 64}, 0)));
  EXPECT_TRUE(IsFault(run(800, {8, 64, 64}, 1), "bad-argument", {"overwrite src"}));
  EXPECT_TRUE(IsFault(run(768, {8, 64, 64}), "out-of-bounds", {"800 bytes of scratch"}));
  EXPECT_TRUE(IsFault(run(800, {2, 12, 12}), "bad-argument", {"multiple of 8"}));
  EXPECT_TRUE(IsFault(run(800, {2, 8, 9}), "bad-argument", {"calCount is 9"}));
}

template <class Src, class Dst, bool kTransposed>
void CheckAntiQuant() {
  using Working = std::conditional_t<std::is_same_v<Dst, half>, half, float>;
  constexpr bool kNibbles = std::is_same_v<Src, int4b_t>;
  constexpr uint32_t kK = kTransposed ? kQuantColumns : kQuantRows, kN = kQuantCount / kK;
  // By channel; in two groups; without an offset; and with scalars.
  for (const uint32_t form : {0, 1, 2, 3}) {
    EXPECT_TRUE(IsClean(RunKernel([form] {
      const Seeded<int8_t> bytes(0, kNibbles ? kQuantCount / 2 : kQuantCount, 128);
      const Seeded<Dst> scale(1, 128, 3), offset(2, 128, 9);
      const LocalTensor<Src> x = bytes.tensor.ReinterpretCast<Src>();
      const LocalTensor<uint8_t> scratch = QuantScratch(2048);
      const QuantResult<Dst> y;
      const uint32_t groups = form == 1 ? 2 : 1;
      const uint32_t height = kTransposed ? kN : groups, width = kTransposed ? groups : kN;
      const AntiQuantShapeInfo info{height, width, height, width};
      if (form < 2) {
        AscendAntiQuant<Src, Dst, kTransposed>(y.tensor, x, offset.tensor, scale.tensor, scratch,
                                               kK, info);
      } else if (form == 2) {
        AscendAntiQuant<Src, Dst, kTransposed>(y.tensor, x, scale.tensor, scratch, kK, info);
      } else {
        AscendAntiQuant<Src, Dst, kTransposed>(y.tensor, x, offset.tensor.GetValue(0),
                                               scale.tensor.GetValue(0), scratch, kK);
      }
      y.Expect(kQuantCount, [&](uint32_t i) {
        const int byte = static_cast<int>(bytes[kNibbles ? i / 2 : i]);
        const int value = kNibbles ? ((byte >> i % 2 * 4 & 15) ^ 8) - 8 : byte;
        const uint32_t row = i / kQuantColumns, column = i % kQuantColumns;
        const uint32_t at =
            form == 3 ? 0 : row * height / kQuantRows * width + column * width / kQuantColumns;
        return Kept<Dst>(Kept<Working>(value + (form == 2 ? 0 : offset[at])) * scale[at]);
      });
    }))) << form;
  }
}

TEST(AscendAntiQuant, AddsAndThenScales) {
  CheckAntiQuant<int8_t, half, false>();
  CheckAntiQuant<int4b_t, half, true>();
  CheckAntiQuant<int8_t, bfloat16_t, true>();
  CheckAntiQuant<int4b_t, bfloat16_t, false>();
  EXPECT_TRUE(IsFault(RunKernel([] {
                        const Seeded<bfloat16_t> scale(1, 16, 1);
                        AscendAntiQuant<int8_t, bfloat16_t, true>(
                            QuantResult<bfloat16_t>().tensor, Seeded<int8_t>(0, 256, 9).tensor,
                            scale.tensor, QuantScratch(1024), 64);
                      }),
                      "out-of-bounds", {"1280 bytes of scratch"}));
}

constexpr QuantizeConfig kFloorInGroups = {QuantizePolicy::PER_GROUP, true, RoundMode::CAST_FLOOR};
constexpr DequantizeConfig kEachToken = {DequantizePolicy::PER_TOKEN};
constexpr AntiQuantizeConfig kEachChannel = {AntiQuantizePolicy::PER_CHANNEL, true};

TEST(Quantize, FollowsItsPolicyOnDav3510) {
  const auto body = [] {
    const Seeded<float> x(0, kQuantCount, 90), scale(1, 64, 2), offset(2, 64, 9);
    const Seeded<int32_t> words(3, kQuantCount, 1e6);
    const Seeded<int8_t> bytes(4, kQuantCount, 128);
    const QuantResult<int8_t> q;
    Quantize<kFloorInGroups>(q.tensor, x.tensor, scale.tensor, 0.5F,
                             {kQuantRows, kQuantColumns, 32});
    q.Expect(kQuantCount, [&](uint32_t i) {
      return ToByte(std::floor(Kept<float>(Kept<float>(x[i] * scale[i / 32]) + 0.5)));
    });
    const QuantResult<half> h;
    AntiQuantize<kEachChannel>(h.tensor, bytes.tensor, scale.tensor, offset.tensor,
                               {kQuantRows, kQuantColumns});
    h.Expect(kQuantCount, [&](uint32_t i) {
      return Kept<half>(Kept<float>(bytes[i] + offset[i % 64]) * scale[i % 64]);
    });
    const QuantResult<float> f;
    Dequantize<kEachToken>(f.tensor, words.tensor, scale.tensor, 0, {kQuantRows, kQuantColumns});
    f.Expect(kQuantCount, [&](uint32_t i) { return Kept<float>(words[i] * scale[i / 64]); });
  };
  EXPECT_TRUE(IsClean(RunOnDav3510(body)));
  EXPECT_TRUE(IsFault(RunKernel(body), "unsupported"));
}

constexpr QuantizeConfig kUpInRowGroups = {QuantizePolicy::PER_GROUP, false, RoundMode::CAST_CEIL,
                                           0};
constexpr AntiQuantizeConfig kBackFromRowGroups = {AntiQuantizePolicy::PER_GROUP, false, 0};

TEST(Quantize, GoesToNarrowFloatsAndBack) {
  EXPECT_TRUE(IsClean(RunOnDav3510([] {
    Seeded<bfloat16_t> x(0, 64, 1), ones(1, 64, 1), twos(2, 64, 1);
    const Seeded<uint8_t> powers(3, 64, 0);
    for (uint32_t i = 0; i < 64; ++i) {
      x.Set(i, i % 5 * 0.25);
      ones.Set(i, 1);
      twos.Set(i, 2);
      powers.tensor.SetValue(i, 127 + i % 2);
    }
    const LocalTensor<uint8_t> codes = QuantScratch(64);
    const QuantResult<bfloat16_t> y;
    const auto round_trip = [&](auto narrow) {
      using Narrow = decltype(narrow);
      AscendQuant<Narrow, bfloat16_t>(codes.ReinterpretCast<Narrow>(), x.tensor, 4, 1);
      AscendAntiQuant<Narrow, bfloat16_t, false>(y.tensor, codes.ReinterpretCast<Narrow>(),
                                                 ones.tensor, twos.tensor, 1);
      y.Expect(64, [](uint32_t i) { return (i % 5 + 2) * 2.0; });
    };
    round_trip(int8_t());
    round_trip(fp8_e4m3fn_t());
    round_trip(hifloat8_t());
    const auto nibbles = codes.ReinterpretCast<fp4x2_e2m1_t>();
    Quantize<kUpInRowGroups>(nibbles, x.tensor, ones.tensor, 0, {1, 64, 32});
    AntiQuantize<kBackFromRowGroups>(y.tensor, nibbles, powers.tensor.ReinterpretCast<fp8_e8m0_t>(),
                                     0, {1, 64, 32});
    y.Expect(64, [&](uint32_t i) { return std::ceil(2 * x[i]) / 2 * (1 + i % 2); });
  })));
}

TEST(QuantizationSizes, AreTheDevices) {
  using Sizes = std::pair<uint32_t, uint32_t>;
  Sizes sizes;
  auto& [least, most] = sizes;
  GetAscendQuantMaxMinTmpSize(TensorShape({1000}), 4, most, least);
  EXPECT_EQ(sizes, Sizes(512, 2016));
  GetAscendDequantMaxMinTmpSize(TensorShape({8, 64}), 4, most, least);
  EXPECT_EQ(sizes, Sizes(800, 2592));
  const auto anti_quant = [&](int64_t scales, bool transposed, int to) {
    GetAscendAntiQuantMaxMinTmpSize(TensorShape({16, 128}), TensorShape({scales}), transposed,
                                    static_cast<ge::DataType>(DT_INT8),
                                    static_cast<ge::DataType>(to), sizes.second, sizes.first);
    return sizes;
  };
  EXPECT_EQ(anti_quant(128, false, DT_FLOAT16), Sizes(0, 0));
  EXPECT_EQ(anti_quant(128, false, DT_BF16), Sizes(5120, 5120));
  EXPECT_EQ(anti_quant(16, true, DT_BF16), Sizes(5120, 5120));
  EXPECT_EQ(anti_quant(1, true, DT_BF16), Sizes(1024, 8192));
}

}  // namespace
}  // namespace foothill::testing
