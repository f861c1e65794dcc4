#include "tiling/tiling_api.h"
// Without the driver, this must follow the host's headers.
#include "kernel_operator.h"
#include "tests/support/kernel_test.h"

namespace foothill::testing {
namespace {

using namespace AscendC;
using Axes = std::vector<int64_t>;

constexpr int kUnchecked = -1;
constexpr abi::Arch kLayoutChips[] = {abi::Arch::kDav2201, abi::Arch::kDav3510};

// A source that counts from 1, and room for a result that has a guard after it.
template <class T>
struct Rearranged {
  static constexpr int kGuard = 77;

  Rearranged(uint32_t src_count, uint32_t count, uint32_t scratch_bytes)
      : dst_count(count), scratch(TPosition::VECCALC, 96 * 1024, scratch_bytes) {
    for (uint32_t i = 1; i <= src_count; ++i) src.SetValue(i - 1, static_cast<T>(i));
    dst.SetValue(count, kGuard);
  }

  void Expect(const std::function<int(uint32_t)>& reference) const {
    for (uint32_t i = 0; i < dst_count; ++i) {
      if (reference(i) == kUnchecked) continue;
      ASSERT_EQ(dst.GetValue(i), static_cast<T>(reference(i))) << "element " << i;
    }
    EXPECT_EQ(dst.GetValue(dst_count), static_cast<T>(kGuard));
  }

  uint32_t dst_count;
  LocalTensor<T> src{TPosition::VECIN, 0, 32 * 1024 / sizeof(T)};
  LocalTensor<T> dst{TPosition::VECOUT, 32 * 1024, 64 * 1024 / sizeof(T)};
  LocalTensor<uint8_t> scratch;
};

KernelResult RunLayoutOn(abi::Arch arch, const std::function<void()>& body) {
  return RunKernel(body, 1, kVectorKernel, arch);
}

// The coordinates of an element of a dense array.
Axes CoordinatesIn(const Axes& shape, int64_t index) {
  Axes at(shape.size());
  for (size_t axis = shape.size(); axis-- > 0; index /= shape[axis]) at[axis] = index % shape[axis];
  return at;
}

// What the counting source holds there.
int CountedAt(const Axes& shape, const Axes& at) {
  int64_t index = 0;
  for (size_t axis = 0; axis < shape.size(); ++axis) index = index * shape[axis] + at[axis];
  return static_cast<int>(index + 1);
}

uint32_t ElementsIn(const Axes& shape) {
  return static_cast<uint32_t>(TensorShape(shape).GetShapeSize());
}

template <class T>
KernelResult RunPad(uint32_t height, uint32_t width, uint32_t used, PadParams params,
                    uint32_t scratch_bytes = 1024, abi::Arch arch = abi::Arch::kDav2201) {
  optiling::PadTiling tiling;
  PadTilingFunc(TensorShape({height, width}), TensorShape({height, used}), 1024, sizeof(T), tiling);
  return RunLayoutOn(arch, [&] {
    const uint32_t padded = AlignUp(width, 32 / sizeof(T)), left = params.leftPad;
    const Rearranged<T> x(height * width, height * padded, scratch_bytes);
    Pad(x.dst, x.src, params, x.scratch, tiling);
    x.Expect([&](uint32_t i) -> int {
      const uint32_t column = i % padded;
      const bool pads =
          column < left || (column >= left + used && column < left + used + params.rightPad);
      return pads ? params.padValue : i / padded * width + column - left + 1;
    });
  });
}

TEST(Pad, FillsRowsOutToBlocks) {
  for (const abi::Arch arch : kLayoutChips) {
    EXPECT_TRUE(IsClean(RunPad<half>(16, 27, 27, {2, 3, -9}, 1024, arch)));
    EXPECT_TRUE(IsClean(RunPad<float>(8, 5, 5, {3, 0, 321}, 1024, arch)));
    EXPECT_TRUE(IsClean(RunPad<half>(3, 32, 25, {0, 4, 5}, 0, arch)));
    EXPECT_TRUE(IsClean(RunPad<float>(300, 8, 7, {0, 1, 0}, 0, arch)));
  }
  uint32_t most = 0, least = 0;
  GetPadMaxMinTmpSize(TensorShape({16, 31}), 4, most, least);
  EXPECT_EQ(std::pair(least, most), std::pair(1024U, 31744U));
}

TEST(Pad, FaultsWhereTheDeviceGoesWrong) {
  EXPECT_TRUE(IsFault(RunPad<half>(16, 27, 27, {2, 3, 0}, 992), "out-of-bounds", {"1024"}));
  EXPECT_TRUE(IsFault(RunPad<half>(16, 27, 27, {2, 2, 0}), "bad-argument", {"27 columns to 32"}));
  EXPECT_TRUE(IsFault(RunPad<half>(3, 15, 15, {0, 1, 0}), "bad-argument", {"3 by 15"}));
  EXPECT_TRUE(IsFault(RunPad<half>(2, 16, 14, {1, 1, 0}), "bad-argument", {"leftPad is 1"}));
  EXPECT_TRUE(IsFault(RunPad<half>(2, 16, 14, {0, 3, 0}), "bad-argument", {"rightPad 3"}));
}

TEST(UnPad, PacksRows) {
  const auto run = [](uint32_t width) {
    optiling::UnPadTiling tiling;
    UnPadTilingFunc(TensorShape({5, width}), 0, 2, tiling);
    return RunKernel([&] {
      const Rearranged<half> x(5 * width, 5 * (width - 3), 0);
      UnPad(x.dst, x.src, {0, 3}, tiling);
      x.Expect([&](uint32_t i) -> int { return i / (width - 3) * width + i % (width - 3) + 1; });
    });
  };
  EXPECT_TRUE(IsClean(run(48)));
  EXPECT_TRUE(IsFault(run(40), "bad-argument", {"rows of 40"}));
}

template <class T>
void ExpectBroadcast(const Rearranged<T>& x, const Axes& to, const Axes& from) {
  x.Expect([&](uint32_t i) {
    Axes at = CoordinatesIn(to, i);
    for (size_t axis = 0; axis < at.size(); ++axis) at[axis] %= from[axis];
    return CountedAt(from, at);
  });
}

template <class T, int kAxis>
KernelResult RunBroadcast(const Axes& to, const Axes& from, uint32_t scratch_bytes,
                          abi::Arch arch = abi::Arch::kDav2201) {
  return RunLayoutOn(arch, [&] {
    const std::vector<uint32_t> dst_shape(to.begin(), to.end()),
        src_shape(from.begin(), from.end());
    const Rearranged<T> x(ElementsIn(from), ElementsIn(to), scratch_bytes);
    Broadcast<T, 2, kAxis>(x.dst, x.src, dst_shape.data(), src_shape.data(), x.scratch);
    ExpectBroadcast(x, to, from);
  });
}

template <class T, int kAxis>
void CheckBroadcast(const Axes& to, const Axes& from, uint32_t device_least, uint32_t device_most) {
  uint32_t most = 0, least = 0;
  GetBroadCastMaxMinTmpSize(*platform_ascendc::PlatformAscendCManager::GetInstance("Ascend910B1"),
                            TensorShape(from), TensorShape(to), sizeof(T), false, most, least);
  EXPECT_EQ(std::pair(least, most), std::pair(device_least, device_most));
  EXPECT_TRUE(IsClean(RunBroadcast<T, kAxis>(to, from, least)));
  EXPECT_TRUE(IsClean(RunBroadcast<T, kAxis>(to, from, 0, abi::Arch::kDav3510)));
  if (least == 0) return;
  EXPECT_TRUE(IsFault(RunBroadcast<T, kAxis>(to, from, least - 32), "out-of-bounds", {"scratch"}));
}

TEST(Broadcast, RepeatsRowsAndColumns) {
  CheckBroadcast<float, 1>({20, 16}, {20, 1}, 256, 768);
  CheckBroadcast<float, 1>({20, 13}, {20, 1}, 768, 2048);
  CheckBroadcast<float, 1>({3, 5}, {1, 1}, 0, 0);
  CheckBroadcast<float, 1>({3, 5}, {3, 5}, 0, 0);
  CheckBroadcast<half, 0>({7, 48}, {1, 48}, 32, 32);
  CheckBroadcast<int8_t, 1>({32, 3}, {32, 1}, 1280, 2304);
  EXPECT_TRUE(IsFault(RunBroadcast<half, 0>({7, 40}, {1, 40}, 32), "bad-argument", {"row of 40"}));
  EXPECT_TRUE(IsFault(RunBroadcast<half, 0>({7, 16}, {7, 1}, 32), "bad-argument", {"axis 0"}));
}

TEST(Broadcast, DirtiesItsScratchAndNoMore) {
  EXPECT_TRUE(IsClean(RunKernel([] {
    const uint32_t to[] = {20, 16}, from[] = {20, 1};
    const Rearranged<float> x(20, 320, 1024);
    for (const uint32_t i : {767, 768}) x.scratch.SetValue(i, 1);
    BroadCast<float, 2, 1>(x.dst, x.src, to, from, x.scratch);
    EXPECT_NE(x.scratch.GetValue(767), 1);
    EXPECT_EQ(x.scratch.GetValue(768), 1);
  })));
}

TEST(Broadcast, TakesAnyRankOnDav3510) {
  const auto body = [] {
    const uint32_t to[] = {2, 3, 2, 2, 3, 2, 5}, from[] = {2, 1, 2, 1, 1, 2, 1};
    const Rearranged<int64_t> x(8, 720, 0);
    BroadcastTiling tiling;
    GetBroadcastTilingInfo<int64_t>(7, to, from, false, tiling);
    Broadcast(x.dst, x.src, to, from, &tiling);
    ExpectBroadcast(x, {to, to + 7}, {from, from + 7});
  };
  EXPECT_TRUE(IsClean(RunLayoutOn(abi::Arch::kDav3510, body)));
  EXPECT_TRUE(IsFault(RunKernel(body), "unsupported"));
}

constexpr TransDataConfig kToBatches = {DataFormat::NCDHW, DataFormat::NDC1HWC0};
constexpr TransDataConfig kFromBatches = {DataFormat::NDC1HWC0, DataFormat::NCDHW};
constexpr TransDataConfig kToFractals = {DataFormat::NCDHW, DataFormat::FRACTAL_Z_3D};
constexpr TransDataConfig kFromFractals = {DataFormat::FRACTAL_Z_3D, DataFormat::NCDHW};

// Of an NCDHW array of [3, 18, 2, 3, 5]. `blocked` is the other side's shape.
template <const TransDataConfig& kConfig, class... Ints>
void CheckTransData(uint32_t device_bytes, Ints... blocked) {
  constexpr bool kToBlocks = kConfig.srcFormat == DataFormat::NCDHW;
  const Axes plain = {3, 18, 2, 3, 5}, stored = {3, 18, 2, 16}, blocks = {blocked...};
  uint32_t most = 0, least = 0;
  ASSERT_TRUE(GetTransDataMaxMinTmpSize(
      *platform_ascendc::PlatformAscendCManager::GetInstance("Ascend910B1"),
      TensorShape(kToBlocks ? plain : blocks), TensorShape(kToBlocks ? blocks : plain),
      static_cast<ge::DataType>(DT_INT16), kConfig, most, least));
  EXPECT_EQ(least, device_bytes);
  const auto run = [&](uint32_t scratch_bytes, int channels) {
    return RunKernel([&] {
      const auto layouts = std::pair(MakeLayout(MakeShape(3, channels, 2, 3, 5), MakeStride()),
                                     MakeLayout(MakeShape(blocked...), MakeStride()));
      const auto from = std::get < kToBlocks ? 0 : 1 > (layouts);
      const auto to = std::get < kToBlocks ? 1 : 0 > (layouts);
      const Rearranged<int16_t> x(ElementsIn(kToBlocks ? stored : blocks),
                                  ElementsIn(kToBlocks ? blocks : stored), scratch_bytes);
      TransData<kConfig>(x.dst, x.src, x.scratch,
                         TransDataParams<decltype(from), decltype(to)>{from, to});
      std::vector<int> expected(x.dst_count, kToBlocks || blocks.size() == 7 ? 0 : kUnchecked);
      for (uint32_t i = 0; i < ElementsIn(plain); ++i) {
        const Axes at = CoordinatesIn(plain, i);
        const int64_t n = at[0], c = at[1], d = at[2], h = at[3], w = at[4];
        const int in_plain = CountedAt(stored, {n, c, d, h * 5 + w});
        const int in_blocks =
            CountedAt(blocks, blocks.size() == 6 ? Axes{n, d, c / 16, h, w, c % 16}
                                                 : Axes{d, c / 16, h, w, 0, n, c % 16});
        expected[(kToBlocks ? in_blocks : in_plain) - 1] = kToBlocks ? in_plain : in_blocks;
      }
      x.Expect([&](uint32_t i) { return expected[i]; });
    });
  };
  EXPECT_TRUE(IsClean(run(least, 18)));
  EXPECT_TRUE(IsFault(run(least - 32, 18), "out-of-bounds", {"scratch"}));
  EXPECT_TRUE(IsFault(run(least, 16), "bad-argument", {"blocked form"}));
}

TEST(TransData, ConvertsBothWaysWithPadding) {
  CheckTransData<kToBatches>(2112, 3, 2, 2, 3, 5, 16);
  CheckTransData<kFromBatches>(2560, 3, 2, 2, 3, 5, 16);
  CheckTransData<kToFractals>(33920, 2, 2, 3, 5, 1, 16, 16);
  CheckTransData<kFromFractals>(65536, 2, 2, 3, 5, 1, 16, 16);
}

// Types 1 to 7 are in ascendc_core/library_test.cc.
TEST(Transpose, PermutesAxesOnDav3510) {
  struct Case {
    uint32_t type;
    Axes shape;
    Axes split;  // The source's shape, with the axes that the result splits.
    std::vector<size_t> order;
  };
  for (const Case& test : {Case{13, {5, 7}, {5, 7}, {1, 0}},
                           {13, {3, 5, 7}, {3, 5, 7}, {0, 2, 1}},
                           {14, {3, 5, 7}, {3, 5, 7}, {1, 0, 2}},
                           {15, {3, 5, 7}, {3, 5, 7}, {2, 1, 0}},
                           {16, {6, 32}, {3, 2, 2, 16}, {2, 0, 3, 1}}}) {
    optiling::ConfusionTransposeTiling tiling;
    GetConfusionTransposeTilingInfo(TensorShape(test.shape), 0, 1, test.type, tiling);
    const auto body = [&] {
      const Rearranged<int8_t> x(ElementsIn(test.shape), ElementsIn(test.shape), 0);
      ConfusionTranspose(x.dst, x.src, static_cast<TransposeType>(test.type), tiling);
      Axes shape, from(test.order.size());
      for (const size_t axis : test.order) shape.push_back(test.split[axis]);
      x.Expect([&](uint32_t i) {
        const Axes at = CoordinatesIn(shape, i);
        for (size_t axis = 0; axis < at.size(); ++axis) from[test.order[axis]] = at[axis];
        return CountedAt(test.split, from);
      });
    };
    EXPECT_TRUE(IsClean(RunLayoutOn(abi::Arch::kDav3510, body))) << test.type;
    EXPECT_TRUE(IsFault(RunKernel(body), "bad-argument"));
  }
}

TEST(Transpose, DemandsAndDirtiesWhatItsTilingPlanned) {
  const auto run = [](uint32_t planned, uint32_t given) {
    optiling::ConfusionTransposeTiling tiling;
    GetTransposeTilingInfo(TensorShape({1, 2, 32, 16}), planned, 2, 1, tiling);
    return RunKernel([&] {
      const Rearranged<int16_t> x(1024, 1024, given);
      x.scratch.SetValue(given - 1, 1);
      Transpose(x.dst, x.src, x.scratch, TransposeType::TRANSPOSE_NZ2ND_0213, tiling);
      EXPECT_NE(x.scratch.GetValue(given - 1), 1);
    });
  };
  EXPECT_TRUE(IsClean(run(1024, 1024)));
  EXPECT_TRUE(IsFault(run(1024, 512), "out-of-bounds", {"scratch"}));
  EXPECT_TRUE(IsFault(run(256, 512), "bad-argument", {"512 bytes"}));
}

TEST(Fill, TakesBytesOfGlobalMemoryOnDav3510) {
  const DeviceArray<int8_t> bytes(std::vector<int8_t>(4, 1));
  const auto body = [&] {
    TPipe pipe;
    GlobalTensor<int8_t> tensor;
    tensor.SetGlobalBuffer(bytes.data());
    Fill(tensor, 3, int8_t{-5});
  };
  EXPECT_TRUE(IsFault(RunKernel(body), "bad-argument"));
  EXPECT_TRUE(IsClean(RunLayoutOn(abi::Arch::kDav3510, body)));
  EXPECT_EQ(bytes.ToVector(), (std::vector<int8_t>{-5, -5, -5, 1}));
}

}  // namespace
}  // namespace foothill::testing
