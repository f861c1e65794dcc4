// The instructions have tests of their own. These hold the intrinsics' arguments to their meaning.
#include <cmath>
#include <numeric>
#include <random>

#include "acl/acl.h"
#include "foothill/intrinsics.h"
#include "tests/support/kernel_test.h"

int LaunchDouble(float* values);

namespace foothill::testing {
namespace {

constexpr int kFloats = 4096;
constexpr int kBlock = 8;  // Floats.
constexpr int kRepeat = 64;

void Drain() { pipe_barrier(PIPE_ALL); }

// Runs `body` on a UB that starts with seeded whole numbers, and gives it a copy of those.
template <class Body>
KernelResult WithUb(Body body) {
  std::mt19937 random(5);
  std::vector<float> before(kFloats);
  for (float& value : before) value = static_cast<float>(random() % 199) - 99;
  const DeviceArray<float> source(before);
  return RunKernel([&] {
    auto* ub = static_cast<float*>(abi::OnChipPointer(abi::Space::kUb, 0));
    copy_gm_to_ubuf(ub, source.data(), 0, 1, kFloats / kBlock, 0, 0);
    Drain();
    body(ub, before);
  });
}

int Lane(int repeat, int lane, int block_stride, int repeat_stride) {
  return (repeat * repeat_stride + lane / kBlock * block_stride) * kBlock + lane % kBlock;
}

TEST(Intrinsics, AreBuiltIntoTheDriver) {
  const DeviceArray<float> values(std::vector<float>(kRepeat, 1.5F));
  EXPECT_EQ(LaunchDouble(values.data()), 3);
  ASSERT_EQ(aclrtSynchronizeStream(nullptr), ACL_SUCCESS);
  EXPECT_EQ(values[0], 100);
  EXPECT_EQ(values[kRepeat - 1], 3);
}

TEST(Intrinsics, ALoadMayFinishTheLastLineOfItsAllocation) {
  const DeviceArray<float> source(std::vector<float>(kBlock, 2));
  const auto load = [&](uint32_t bytes) {
    return WithUb([&](float* ub, const std::vector<float>&) {
      copy_gm_to_ubuf_align_b32(ub, source.data(), 0, 1, bytes, 0, 0, 0, 0);
      Drain();
      EXPECT_EQ(ub[kBlock - 1], 2);
      EXPECT_TRUE(std::isnan(ub[bytes / sizeof(float) - 1]));
    });
  };
  EXPECT_TRUE(IsClean(load(512)));
  EXPECT_TRUE(IsFault(load(516), "out-of-bounds", {"which has only 32"}));
}

TEST(Intrinsics, AFewRepeatsWidenInPlace) {
  const auto widen = [](int repeats) {
    return WithUb([&](float* ub, const std::vector<float>&) {
      auto* narrow = reinterpret_cast<int16_t*>(ub);
      std::iota(narrow, narrow + repeats * kRepeat, int16_t{-100});
      Drain();
      vconv_s162f32(ub, narrow, repeats, 1, 1, 8, 4);
      Drain();
      for (int i = 0; i < repeats * kRepeat; ++i) ASSERT_EQ(ub[i], i - 100);
    });
  };
  EXPECT_TRUE(IsClean(widen(8)));
  EXPECT_TRUE(IsFault(widen(9), "bad-argument", {"which an earlier repeat wrote"}));
}

TEST(Intrinsics, APlainNegativeNanSortsLast) {
  EXPECT_TRUE(IsClean(WithUb([](float* ub, const std::vector<float>&) {
    auto* indices = reinterpret_cast<uint32_t*>(ub + 32);
    std::iota(indices, indices + 32, 0);
    ub[3] = -NAN;
    ub[5] = -INFINITY;
    ub[7] = NAN;
    Drain();
    vbitsort(ub + 64, ub, indices, 1);
    Drain();
    const auto index_at = [&](int place) { return indices[32 + 2 * place + 1]; };
    EXPECT_EQ(index_at(0), 7);
    EXPECT_EQ(index_at(30), 5);
    EXPECT_EQ(index_at(31), 3);
  })));
}

TEST(Intrinsics, EachOperandHasItsOwnStridesUnderTheMask) {
  EXPECT_TRUE(IsClean(WithUb([](float* ub, const std::vector<float>& in) {
    set_vector_mask(0, (uint64_t{1} << 50) - 1);
    vsub(ub + 2048, ub, ub + 1024, 3, 2, 1, 3, 17, 9, 30);
    vmuls(ub + 3072, ub, 0.5, 3, 3, 2, 25, 16);
    vconv_f322s32f(reinterpret_cast<int32_t*>(ub + 3840), ub, 3, 1, 2, 9, 20);
    Drain();
    for (int repeat = 0; repeat < 3; ++repeat) {
      for (int lane = 0; lane < 50; ++lane) {
        ASSERT_EQ(ub[2048 + Lane(repeat, lane, 2, 17)],
                  in[Lane(repeat, lane, 1, 9)] - in[1024 + Lane(repeat, lane, 3, 30)]);
        ASSERT_EQ(ub[3072 + Lane(repeat, lane, 3, 25)], in[Lane(repeat, lane, 2, 16)] / 2);
        ASSERT_EQ(reinterpret_cast<int32_t*>(ub + 3840)[Lane(repeat, lane, 1, 9)],
                  in[Lane(repeat, lane, 2, 20)]);
      }
    }
    EXPECT_EQ(ub[2048 + Lane(0, 50, 2, 17)], in[2048 + Lane(0, 50, 2, 17)]);
  })));
}

TEST(Intrinsics, TheLastLetterOfAConversionRounds) {
  EXPECT_TRUE(IsClean(WithUb([](float* ub, const std::vector<float>&) {
    const std::pair<decltype(&vconv_f322f32a), float (*)(float)> kModes[] = {
        {vconv_f322f32a, roundf},
        {vconv_f322f32c, ceilf},
        {vconv_f322f32f, floorf},
        {vconv_f322f32r, rintf},
        {vconv_f322f32z, truncf}};
    vmuls(ub, ub, 0.25, 1, 1, 1, 8, 8);
    for (const auto& [convert, reference] : kModes) {
      Drain();
      convert(ub + kRepeat, ub, 1, 1, 1, 8, 8);
      Drain();
      for (int i = 0; i < kRepeat; ++i) ASSERT_EQ(ub[kRepeat + i], reference(ub[i]));
    }
  })));
}

TEST(Intrinsics, ComparisonsFeedEachModeOfSelection) {
  EXPECT_TRUE(IsClean(WithUb([](float* ub, const std::vector<float>& in) {
    float* const bits = ub + 512;
    auto* const word = reinterpret_cast<uint32_t*>(ub + 520);
    vcmpv_lt(bits, ub, ub + 128, 2, 1, 1, 1, 8, 8, 8);
    vcmp_gt(ub, ub + 128, 1, 1, 1, 1, 8, 8, 8);
    Drain();
    vsel(ub + 1024, ub, ub + 128, 1, 1, 1, 1, 8, 8, 8);
    for (const int mode : {1, 2}) {
      Drain();
      *word = mode == 1 ? __builtin_bit_cast(uint32_t, 7.0F) : 512 * sizeof(float);
      Drain();
      set_cmpmask(word);
      vsel(ub + 1024 + mode * 128, ub, mode == 1 ? bits : ub + 128, 2, 1, 1, 1, 8, 8, 8, mode);
    }
    Drain();
    for (int i = 0; i < 2 * kRepeat; ++i) {
      ASSERT_EQ(ub[1024 + i % kRepeat], std::max(in[i % kRepeat], in[128 + i % kRepeat]));
      ASSERT_EQ(ub[1152 + i], in[i] < in[128 + i] ? in[i] : 7);
      ASSERT_EQ(ub[1280 + i], std::min(in[i], in[128 + i]));
    }
  })));
}

TEST(Intrinsics, Reductions) {
  EXPECT_TRUE(IsClean(WithUb([](float* ub, const std::vector<float>& in) {
    vcadd(ub + 1024, ub, 2, 3, 1, 16, false);
    vcmax(ub + 1040, ub, 1, 1, 1, 8, INDEX_VALUE);
    vcgmin(ub + 1056, ub, 1, 1, 2, 8);
    vcadd(ub, ub, 3, 1, 1, 8, true);
    Drain();
    EXPECT_EQ(ub[1027], std::accumulate(&in[128], &in[192], 0.0F));
    const float* largest = std::max_element(&in[0], &in[kRepeat]);
    EXPECT_EQ(reinterpret_cast<int32_t*>(ub)[1040], largest - &in[0]);
    EXPECT_EQ(ub[1041], *largest);
    EXPECT_EQ(ub[1059], *std::min_element(&in[48], &in[56]));
    EXPECT_EQ(__builtin_bit_cast(float, static_cast<uint32_t>(get_acc_val())),
              std::accumulate(&in[0], &in[192], 0.0F));
  })));
}

TEST(Intrinsics, GathersAndBroadcasts) {
  EXPECT_TRUE(IsClean(WithUb([](float* ub, const std::vector<float>& in) {
    auto* const offsets = reinterpret_cast<uint32_t*>(ub + 1024);
    for (int i = 0; i < kRepeat; ++i) offsets[i] = (i * 5 % 64) * 32;
    Drain();
    vgatherb(ub + 2048, offsets, reinterpret_cast<uintptr_t>(ub + 8), 8, 2, 1);
    vgather(ub + 2304, offsets, reinterpret_cast<uintptr_t>(ub + 8), 8, 1);
    vbrcb(ub + 2560, ub, 2, 16, 1);
    vreducev2(ub + 2816, ub, ub, 2, 1, 2, 8, 0);
    Drain();
    EXPECT_EQ(get_rsvd_cnt(), kRepeat);
    for (int i = 0; i < kRepeat; ++i) {
      ASSERT_EQ(ub[2048 + Lane(0, i, 2, 0)], in[8 + offsets[i / kBlock] / 4 + i % kBlock]);
      ASSERT_EQ(ub[2304 + i], in[8 + offsets[i] / 4]);
      ASSERT_EQ(ub[2560 + Lane(0, i, 2, 0)], in[i / kBlock]);
      ASSERT_EQ(ub[2816 + i], in[2 * i + 1]);
    }
  })));
}

TEST(Intrinsics, SortAndMerge) {
  EXPECT_TRUE(IsClean(WithUb([](float* ub, std::vector<float> in) {
    vbitsort(ub + 1024, ub, reinterpret_cast<uint32_t*>(ub + 512), 2);
    Drain();
    float* const lists[] = {ub + 1024, ub + 1088};
    vmrgsort4(ub + 2048, lists, 1, 32, 32, 0, 0, false, 3);
    Drain();
    std::sort(&in[0], &in[64], std::greater());
    for (int i = 0; i < 64; ++i) ASSERT_EQ(ub[2048 + 2 * i], in[i]);
  })));
}

TEST(Intrinsics, TransposesByAddressRegisters) {
  EXPECT_TRUE(IsClean(WithUb([](float* ub, const std::vector<float>&) {
    auto* const halves = reinterpret_cast<uint16_t*>(ub);
    uint64_t rows[32];
    for (int i = 0; i < 32; ++i) rows[i] = reinterpret_cast<uintptr_t>(halves + 32 * i);
    for (const ub_addr8_t name : {VA0, VA1, VA2, VA3}) set_va_reg_sb(name, rows + 8 * name);
    scatter_vnchwconv_b16(VA2, VA0, 1, 0, 0);
    vtranspose(halves + 4096, halves + 2048);
    Drain();
    for (int i = 0; i < 256; ++i) {
      ASSERT_EQ(halves[512 + i / 16 * 32 + i % 16], halves[i % 16 * 32 + i / 16]);
      ASSERT_EQ(halves[4096 + i], halves[2048 + i % 16 * 16 + i / 16]);
    }
  })));
}

TEST(Intrinsics, PaddedCopiesCountGapsInBytesAndBlocks) {
  std::vector<int16_t> values(64);
  std::iota(values.begin(), values.end(), 0);
  const DeviceArray<int16_t> memory(values);
  EXPECT_TRUE(IsClean(RunKernel([&] {
    auto* ub = static_cast<int16_t*>(abi::OnChipPointer(abi::Space::kUb, 0));
    set_mov_pad_val(99);
    copy_gm_to_ubuf_align_b16(ub, memory.data(), 0, 2, 6, 1, 2, 4, 1);
    Drain();
    copy_ubuf_to_gm_align_b16(memory.data() + 32, ub, 0, 2, 10, 0, 0, 1, 2);
  })));
  EXPECT_EQ(std::vector(&memory[32], &memory[43]),
            (std::vector<int16_t>{99, 0, 1, 2, 99, 37, 99, 5, 6, 7, 99}));
}

TEST(Intrinsics, CoresCountWithScalarAtomicsAndPoll) {
  const DeviceArray<int32_t> counter(std::vector<int32_t>{0});
  EXPECT_TRUE(IsClean(RunKernel(
      [&] {
        set_st_atomic_cfg(ATOMIC_S32, ATOMIC_SUM);
        st_atomic<int32_t>(2, counter.data());
        while (ld_dev(counter.data(), 0) != 32) {
        }
      },
      16)));
  EXPECT_TRUE(IsFault(RunKernel([&] { st_atomic<int32_t>(1, counter.data()); }), "bad-argument"));
}

TEST(Intrinsics, AParameterThatIsNotHonouredFaults) {
  const KernelResult result = WithUb([](float* ub, const std::vector<float>&) {
    vaddreluconv_f322f16(reinterpret_cast<half*>(ub), ub + 64, ub + 64, 1, 1, 1, 1, 4, 8, 8, true);
  });
  EXPECT_TRUE(IsFault(result, "unsupported", {"upper half"}));
}

}  // namespace
}  // namespace foothill::testing
