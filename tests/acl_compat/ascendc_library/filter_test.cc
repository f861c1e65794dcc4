#include <cmath>
#include <random>

#include "tiling/tiling_api.h"
// Without the driver, this must follow the host's headers.
#include "kernel_operator.h"
#include "tests/support/kernel_test.h"

namespace foothill::testing {
namespace {

using namespace AscendC;

struct DropRequest {
  DropOutShapeInfo info;
  uint32_t bits;      // Of the mask, for each element.
  uint32_t row_bits;  // From one row of the mask to the next.
  float kept = 0.25F;
  uint32_t missing_scratch = 0;
};

// It works in place.
template <class T, uint32_t kMode>
KernelResult RunDropOut(const DropRequest& request, abi::Arch arch = abi::Arch::kDav2201) {
  const DropOutShapeInfo info = request.info;
  const uint32_t columns = info.srcLastAxis, total = info.firstAxis * columns;
  const uint32_t least = GetDropOutMinTmpSize(TensorShape({total}), sizeof(T), false);
  const auto body = [&] {
    LocalMemAllocator<> ub;
    const auto x = ub.Alloc<T>(2048);
    const auto mask = ub.Alloc<uint8_t>(2048),
               scratch = ub.Alloc<uint8_t>(least - request.missing_scratch);
    std::mt19937 random(total);
    std::vector<uint8_t> bytes(2048);
    for (uint32_t i = 0; i < bytes.size(); ++i) {
      mask.SetValue(i, bytes[i] = random() % (request.bits == 1 ? 256 : 2));
    }
    for (uint32_t i = 0; i <= total; ++i) x.SetValue(i, static_cast<float>(i % 50 + 1));
    scratch.SetValue(0, 0);
    DropOut<T, false, kMode>(x, x, mask, scratch, request.kept, info);
    for (uint32_t i = 0; i < total; ++i) {
      const uint32_t bit = i / columns * request.row_bits + i % columns * request.bits;
      const bool keeps = (bytes[bit / 8] >> bit % 8 & 1) != 0;
      ASSERT_EQ(static_cast<float>(x.GetValue(i)), keeps ? (i % 50 + 1) / request.kept : 0) << i;
    }
    EXPECT_EQ(static_cast<float>(x.GetValue(total)), total % 50 + 1);
    const bool on_2201 = arch == abi::Arch::kDav2201;
    const bool packed = on_2201 && request.row_bits != columns * request.bits;
    EXPECT_EQ(scratch.GetValue(0), on_2201 ? 0xFF : 0);
    EXPECT_EQ(mask.GetValue(1), packed ? 0xFF : bytes[1]);
  };
  return RunKernel(body, 1, kVectorKernel, arch);
}

TEST(LibraryDropOut, TellsTheFormOfTheMaskFromTheShape) {
  for (const DropRequest& request : {DropRequest{{3, 200, 200}, 8, 1600},
                                     {{5, 144, 160}, 8, 1280},
                                     {{3, 328, 41}, 1, 328},
                                     {{5, 144, 32}, 1, 256}}) {
    EXPECT_TRUE(IsClean(RunDropOut<float, 0>(request)));
    EXPECT_TRUE(IsClean(RunDropOut<half, 0>(request)));
    EXPECT_TRUE(IsClean(RunDropOut<bfloat16_t, 0>(request, abi::Arch::kDav3510)));
  }
}

TEST(LibraryDropOut, AModeOverrulesTheShape) {
  EXPECT_TRUE(IsClean(RunDropOut<float, 1>({{4, 16, 32}, 8, 256})));
  EXPECT_TRUE(IsClean(RunDropOut<float, 2>({{4, 16, 32}, 8, 128})));
  EXPECT_TRUE(IsClean(RunDropOut<float, 3>({{4, 20, 32}, 1, 20})));
  EXPECT_TRUE(IsClean(RunDropOut<float, 4>({{4, 16, 32}, 1, 256, 1})));
}

TEST(LibraryDropOut, RejectsBadRequests) {
  const auto run = [](const DropRequest& request) { return RunDropOut<float, 0>(request); };
  EXPECT_TRUE(IsFault(run({{2, 64, 64}, 8, 512, 0.5F, 32}), "out-of-bounds", {"scratch", "512"}));
  EXPECT_TRUE(IsFault(run({{2, 64, 64}, 8, 512, 0}), "bad-argument", {"keepProb"}));
  EXPECT_TRUE(IsFault(run({{2, 512, 32}, 1, 256}), "bad-argument", {"too few"}));
  EXPECT_TRUE(IsFault(run({{2, 72, 32}, 1, 256}), "bad-argument", {"multiple of 16"}));
  EXPECT_TRUE(IsFault(run({{2, 16, 24}, 8, 192}), "bad-argument", {"whole blocks"}));
}

KernelResult RunMaskedSelect(const SelectWithBytesMaskShapeInfo& info, uint32_t missing_scratch) {
  const uint32_t rows = info.firstAxis, columns = info.srcLastAxis;
  const uint32_t least =
      GetSelectWithBytesMaskMinTmpSize(TensorShape({1}), TensorShape({rows, columns}), 2,
                                       TensorShape({rows, info.maskLastAxis}), 1, false);
  return RunKernel([&] {
    LocalMemAllocator<> ub;
    const auto x = ub.Alloc<half>(1024);
    const auto mask = ub.Alloc<int8_t>(1024);
    const auto scratch = ub.Alloc<uint8_t>(least - missing_scratch);
    Arange(x, half{0}, half{1}, 1024);
    for (int i = 0; i < 1024; ++i) mask.SetValue(i, i % 3 - 1);
    scratch.SetValue(scratch.GetSize() - 1, 0);
    Select<half, int8_t, false>(x, half{-1}, x, mask, scratch, info);
    for (uint32_t i = 0; i < 1024; ++i) {
      const bool zero =
          i < rows * columns && (i / columns * info.maskLastAxis + i % columns) % 3 == 1;
      ASSERT_EQ(static_cast<int>(x.GetValue(i)), zero ? -1 : static_cast<int>(i));
    }
    EXPECT_EQ(scratch.GetValue(least - 1), 0xFF);
  });
}

TEST(LibrarySelect, WorksInPlaceAndRuinsItsScratch) {
  EXPECT_TRUE(IsClean(RunMaskedSelect({5, 96, 96}, 0)));
  EXPECT_TRUE(IsClean(RunMaskedSelect({5, 144, 160}, 0)));
  EXPECT_TRUE(IsFault(RunMaskedSelect({5, 144, 160}, 32), "out-of-bounds", {"scratch"}));
  EXPECT_TRUE(IsFault(RunMaskedSelect({5, 32, 48}, 0), "misaligned", {"48"}));
  EXPECT_TRUE(IsFault(RunMaskedSelect({5, 64, 32}, 0), "bad-argument", {"at least 64"}));
}

template <class T>
void CheckArange(double first, double step, double tolerance,
                 abi::Arch arch = abi::Arch::kDav2201) {
  for (const int count : {1, 5, 3001}) {
    const auto body = [&] {
      const LocalTensor<T> x(TPosition::VECCALC, 0, 3072);
      x.SetValue(count, 9);
      ArithProgression<T>(x, static_cast<T>(first), static_cast<T>(step), count);
      for (int i = 0; i < count; ++i) {
        const double expected = first + i * step;
        ASSERT_NEAR(x.GetValue(i), expected, std::abs(expected) * tolerance) << i;
      }
      EXPECT_EQ(static_cast<int>(x.GetValue(count)), 9);
    };
    EXPECT_TRUE(IsClean(RunKernel(body, 1, kVectorKernel, arch)));
  }
}

TEST(LibraryArange, ErrorsDoNotPileUp) {
  CheckArange<float>(-100.5, 0.1F, 0x1p-24);
  CheckArange<half>(-60000, 40, 0x1p-11);
  CheckArange<int16_t>(-30000, 20, 0);
  CheckArange<int32_t>(1 << 30, -3, 0);
  CheckArange<int64_t>(-0x1p40, 0x1p33, 0, abi::Arch::kDav3510);
}

TEST(LibraryArange, RejectsBadRequests) {
  const auto run = [](uint32_t at, int32_t count) {
    return RunKernel(
        [=] { Arange(LocalTensor<int32_t>(TPosition::VECCALC, 0, 64)[at], 0, 1, count); });
  };
  EXPECT_TRUE(IsFault(run(0, -1), "bad-argument", {"count is -1"}));
  EXPECT_TRUE(IsFault(run(1, 9), "misaligned"));
  EXPECT_TRUE(IsFault(run(0, 1 << 20), "out-of-bounds"));
}

}  // namespace
}  // namespace foothill::testing
