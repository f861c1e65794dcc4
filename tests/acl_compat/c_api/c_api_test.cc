// The instructions have tests of their own. These hold each name and argument to its meaning.
#include <algorithm>
#include <cmath>
#include <numeric>
#include <random>

#include "acl/acl.h"
#include "c_api/asc_simd.h"
#include "tests/support/kernel_test.h"

void LaunchTriple(float* values);

namespace foothill::testing {
namespace {

constexpr int kFloats = 1024;
constexpr int kBytes = kFloats * sizeof(float);
constexpr int kCount = 150;  // Two repeats of floats and part of a third.
constexpr int kBlock = 8;
constexpr int kRepeat = 64;
constexpr float kUntouched = -7777;

template <class T>
T* At(abi::Space space, uint32_t offset) {
  return static_cast<T*>(abi::OnChipPointer(space, offset));
}

// One of several areas of UB. The first two hold the inputs, and the third starts untouched.
template <class T = float>
T* Area(int index) {
  return At<T>(abi::Space::kUb, index * kBytes);
}

// Seeded multiples of a quarter, none of them zero, which halves hold exactly.
const std::vector<float>& Inputs() {
  static const std::vector<float> inputs = [] {
    std::mt19937 random(8);
    std::vector<float> values(size_t{2} * kFloats);
    for (float& value : values) {
      value = static_cast<float>(random() % 160 + 1) / (random() % 2 == 0 ? 4.0F : -4.0F);
    }
    return values;
  }();
  return inputs;
}

float X(int i) { return Inputs()[i]; }
float Y(int i) { return Inputs()[kFloats + i]; }

KernelResult WithInputs(const std::function<void(float* x, float* y, float* z)>& body) {
  const DeviceArray<float> source(Inputs());
  return RunKernel([&] {
    asc_init();
    asc_copy_gm2ub(Area(0), source.data(), 2 * kBytes);
    asc_sync_mte2(0);
    asc_duplicate_sync(Area(2), kUntouched, kFloats);
    body(Area(0), Area(1), Area(2));
  });
}

template <class T>
void ExpectEach(const T* values, int count, const std::function<double(int)>& expected) {
  for (int i = 0; i < count; ++i) ASSERT_EQ(static_cast<double>(values[i]), expected(i)) << i;
}

int Lane(int i, int block_stride, int repeat_stride) {
  return (i / kRepeat * repeat_stride + i % kRepeat / kBlock * block_stride) * kBlock + i % kBlock;
}

TEST(CApi, WorksUnderTheDriverBesideAscendC) {
  const DeviceArray<float> values(std::vector<float>(Inputs().begin(), Inputs().begin() + kRepeat));
  LaunchTriple(values.data());
  ASSERT_EQ(aclrtSynchronizeStream(nullptr), ACL_SUCCESS);
  ExpectEach(values.data(), kRepeat, [](int i) { return 3 * X(i); });
}

struct LaneCase {
  const char* name;
  void (*run)(float* z, float* x, float* y);
  float (*expected)(float z, float x, float y);
};

#define LANE_CASE(name, result, ...)                                                            \
  LaneCase {                                                                                    \
    #name, [](float* z, float* x, [[maybe_unused]] float* y) { name(z, __VA_ARGS__, kCount); }, \
        []([[maybe_unused]] float z, float x, [[maybe_unused]] float y) { return result; }      \
  }

TEST(CApi, CountFormsComputeTheFirstLanesOnly) {
  for (const LaneCase& test : {
           LANE_CASE(asc_add_sync, x + y, x, y),
           LANE_CASE(asc_sub_sync, x - y, x, y),
           LANE_CASE(asc_mul_sync, x * y, x, y),
           LANE_CASE(asc_div_sync, x / y, x, y),
           LANE_CASE(asc_max_sync, std::max(x, y), x, y),
           LANE_CASE(asc_min_sync, std::min(x, y), x, y),
           LANE_CASE(asc_add_relu_sync, std::max(x + y, 0.0F), x, y),
           LANE_CASE(asc_sub_relu_sync, std::max(x - y, 0.0F), x, y),
           LANE_CASE(asc_fma_sync, x * y + z, x, y),
           LANE_CASE(asc_mul_add_sync, x * z + y, x, y),
           LANE_CASE(asc_mul_add_relu_sync, std::max(x * z + y, 0.0F), x, y),
           LANE_CASE(asc_add_scalar_sync, x + 3, x, 3),
           LANE_CASE(asc_sub_scalar_sync, x - 3, x, 3),
           LANE_CASE(asc_mul_scalar_sync, x * 3, x, 3),
           LANE_CASE(asc_max_scalar_sync, std::max(x, 3.0F), x, 3),
           LANE_CASE(asc_min_scalar_sync, std::min(x, 3.0F), x, 3),
           LANE_CASE(asc_axpy_sync, x * 3 + z, x, 3),
           LANE_CASE(asc_leakyrelu_sync, x < 0 ? x / 2 : x, x, 0.5),
           LANE_CASE(asc_abs_sync, std::abs(x), x),
           LANE_CASE(asc_relu_sync, std::max(x, 0.0F), x),
           LANE_CASE(asc_exp_sync, std::exp(x), x),
           LANE_CASE(asc_log_sync, std::log(x), x),
           LANE_CASE(asc_sqrt_sync, std::sqrt(x), x),
           LANE_CASE(asc_rsqrt_sync, 1 / std::sqrt(x), x),
           LANE_CASE(asc_rcp_sync, 1 / x, x),
           LANE_CASE(asc_float2float_rd_sync, std::floor(x), x),
           LANE_CASE(asc_float2float_ru_sync, std::ceil(x), x),
           LANE_CASE(asc_float2float_rn_sync, std::rint(x), x),
           LANE_CASE(asc_float2float_rna_sync, std::round(x), x),
           LANE_CASE(asc_float2float_rz_sync, std::trunc(x), x),
       }) {
    SCOPED_TRACE(test.name);
    // The device's reciprocals have eight bits.
    const float tolerance = std::string(test.name).find("_r") == 3 ? 0x1p-8F : 0x1p-22F;
    EXPECT_TRUE(IsClean(WithInputs([&](float* x, float* y, float* z) {
      test.run(z, x, y);
      for (int i = 0; i < kCount; ++i) {
        const float expected = test.expected(kUntouched, X(i), Y(i));
        if (!std::isnan(expected)) {
          ASSERT_NEAR(z[i], expected, std::abs(expected) * tolerance) << i;
        }
      }
      EXPECT_EQ(z[kCount], kUntouched);
    })));
  }
}

TEST(CApi, RepeatFormsGiveEachOperandItsStrides) {
  EXPECT_TRUE(IsClean(WithInputs([](float* x, float* y, float* z) {
    EXPECT_EQ(abi::GetRegister("test", abi::Register::kMaskLow), uint64_t{kFloats});
    asc_set_vector_mask(0, UINT64_MAX);
    asc_sub(z, x, y, 2, 2, 1, 3, 17, 9, 30);
    asc_sub_scalar(Area(3), x, 1, 2, 3, 2, 25, 16);
    asc_float2int32_rd(Area<int32_t>(4), x, 2, 1, 2, 9, 20);
    asc_duplicate(Area(5), 5, 2, 2, 19);
    asc_sync();
    for (int i = 0; i < 2 * kRepeat; ++i) {
      ASSERT_EQ(z[Lane(i, 2, 17)], X(Lane(i, 1, 9)) - Y(Lane(i, 3, 30)));
      ASSERT_EQ(Area(3)[Lane(i, 3, 25)], X(Lane(i, 2, 16)) - 1);
      ASSERT_EQ(Area<int32_t>(4)[Lane(i, 1, 9)], std::floor(X(Lane(i, 2, 20))));
      ASSERT_EQ(Area(5)[Lane(i, 2, 19)], 5);
    }
  })));
}

TEST(CApi, CountFormsPackElementsOfEveryWidth) {
  EXPECT_TRUE(IsClean(WithInputs([](float* x, float* y, float* z) {
    constexpr int kMany = 300;
    auto* const halves = Area<half>(3);
    auto* const shorts = Area<int16_t>(4);
    auto* const bytes = Area<int8_t>(5);
    const auto whole = [](int i) { return static_cast<int>(X(i)); };
    asc_float2half_sync(halves, x, kMany);
    asc_half2float_sync(z, halves, kMany);
    ExpectEach(z, kMany, X);
    asc_axpy_sync(z, halves, 2, kMany);
    asc_fma_sync(z, halves, halves, kMany);
    ExpectEach(z, kMany, [](int i) { return X(i) * (3 + X(i)); });
    asc_float2int64_rz_sync(Area<int64_t>(6), x, kMany);
    ExpectEach(Area<int64_t>(6), kMany, whole);
    asc_half2int8_rz_sync(bytes, halves, kMany);
    ExpectEach(bytes, kMany, whole);
    asc_half2int16_rz_sync(shorts, halves, kMany);
    asc_half2int4_rz_sync(Area<int4b_t>(5), halves, kMany);
    asc_int42half_sync(halves, Area<int4b_t>(5), kMany);
    ExpectEach(halves, kMany, [&](int i) { return std::clamp(whole(i), -8, 7); });
    asc_add_relu_sync(halves, x, y, kMany);
    ExpectEach(halves, kMany, [](int i) { return std::max(X(i) + Y(i), 0.0F); });

    auto* const out = Area<int16_t>(7);
    asc_shiftright_round_sync(out, shorts, 2, kMany);
    ExpectEach(out, kMany, [&](int i) { return (whole(i) + 2) >> 2; });
    asc_shiftright_sync(out, shorts, 2, kMany);
    asc_shiftleft_sync(out, out, 1, kMany);
    asc_not_sync(out, out, kMany);
    asc_and_sync(out, out, shorts, kMany);
    ExpectEach(out, kMany, [&](int i) { return ~((whole(i) >> 2) * 2) & whole(i); });
    asc_copy_sync(out, shorts, kMany);
    ExpectEach(out, kMany, whole);

    asc_set_deq_scale(2, -3, true);
    asc_deq_int162b8_h_sync(bytes, shorts, kMany);
    for (int i = 0; i < kMany; ++i) ASSERT_EQ(bytes[i / 16 * 32 + 16 + i % 16], 2 * whole(i) - 3);
    float scales[ASC_VDEQ_SIZE];
    int16_t offsets[ASC_VDEQ_SIZE];
    bool is_signed[ASC_VDEQ_SIZE];
    std::fill_n(scales, ASC_VDEQ_SIZE, 2.0F);
    std::iota(offsets, offsets + ASC_VDEQ_SIZE, 0);
    std::fill_n(is_signed, ASC_VDEQ_SIZE, true);
    asc_set_deq_scale(Area<uint64_t>(8), scales, offsets, is_signed);
    asc_vdeq_int162b8_l_sync(bytes, shorts, kMany);
    for (int i = 0; i < kMany; ++i) ASSERT_EQ(bytes[i / 16 * 32 + i % 16], 2 * whole(i) + i % 16);
  })));
}

TEST(CApi, ComparesSelectsAndReduces) {
  EXPECT_TRUE(IsClean(WithInputs([](float* x, float* y, float* z) {
    const float* const in = Inputs().data();
    const auto sums_of = [in](ptrdiff_t size) {
      return [=](int i) { return std::accumulate(in + i * size, in + (i + 1) * size, 0.0); };
    };
    asc_repeat_reduce_sum_sync(z, x, 3 * kRepeat);
    ExpectEach(z, 3, sums_of(kRepeat));
    asc_datablock_reduce_sum_sync(z, x, 3 * kRepeat);
    ExpectEach(z, 24, sums_of(kBlock));
    asc_pair_reduce_sum_sync(z, x, 3 * kRepeat);
    ExpectEach(z, 96, sums_of(2));
    asc_repeat_reduce_min_index_value_sync(z, x, kRepeat);
    EXPECT_EQ(z[1], *std::min_element(in, in + kRepeat));
    asc_repeat_reduce_max_only_value_sync(z, x, kCount);
    EXPECT_EQ(z[2], *std::max_element(in + 128, in + kCount));
    float largest = 0;
    uint32_t index = 0;
    asc_get_reduce_max_cnt(largest, index);
    EXPECT_EQ(in + index, std::max_element(in, in + kCount));
    EXPECT_EQ(largest, in[index]);

    asc_set_vector_mask(0, UINT64_MAX);
    asc_lt_sync(x, y, 1, 1, 1, 1, 8, 8, 8);
    asc_select_sync(z, x, y, kRepeat);
    ExpectEach(z, kRepeat, [](int i) { return std::min(X(i), Y(i)); });

    std::vector<float> kept;
    std::copy_if(in, in + 128, std::back_inserter(kept), [](float value) { return value > 5; });
    asc_set_vector_mask(0, UINT64_MAX);
    asc_gt_scalar_sync(Area<uint8_t>(3), x, 5, 2, 1, 1, 8, 8);
    asc_reduce_sync(Area<uint32_t>(2), Area<uint32_t>(0), Area<uint32_t>(3), 128);
    ASSERT_EQ(asc_get_rsvd_count(), static_cast<int64_t>(kept.size()));
    ExpectEach(z, static_cast<int>(kept.size()), [&](int i) { return kept[i]; });
    asc_squeeze(Area<uint32_t>(4), Area<uint32_t>(0), Area<uint32_t>(3), 1, 1, 1, 1, 8, 8, 8);
    asc_reduce(Area<uint32_t>(2), Area<uint32_t>(0), nullptr, 2, 1, 2, 8, 0);
    asc_sync();
    ExpectEach(Area(4), 8, [&](int i) { return kept[i]; });
    ExpectEach(z, kRepeat, [](int i) { return X(2 * i + 1); });
  })));
}

TEST(CApi, Rearranges) {
  EXPECT_TRUE(IsClean(WithInputs([](float* x, float* y, float* z) {
    auto* const offsets = Area<uint32_t>(3);
    for (int i = 0; i < kCount; ++i) offsets[i] = i * 7 % 100 * 32;
    asc_sync();
    asc_gather_sync(z, y, offsets, kCount);
    ExpectEach(z, kCount, [](int i) { return Y(i * 7 % 100 * kBlock); });
    asc_gather_datablock_sync(Area<uint32_t>(2), Area<uint32_t>(1), offsets, 8, 1, 2);
    ExpectEach(z, 128, [](int i) { return Y(i / kBlock * 7 % 100 * kBlock + i % kBlock); });
    asc_brcb_sync(Area<uint32_t>(2), Area<uint32_t>(0), 1, 8, 2);
    ExpectEach(z, 128, [](int i) { return X(i / kBlock); });

    asc_bitsort_sync(z, x, offsets, 2);
    float* lists[] = {z, z + kRepeat, z, z};
    asc_mrgsort4_sync(Area(4), lists, 1, 32, 32, 0, 0, false, 3);
    std::vector<float> sorted(Inputs().begin(), Inputs().begin() + kRepeat);
    std::sort(sorted.rbegin(), sorted.rend());
    for (ptrdiff_t i = 0; i < kRepeat; ++i) ASSERT_EQ(Area(4)[2 * i], sorted[i]);

    asc_float2half_sync(Area<half>(5), x, 256);
    half* rows[32];
    for (ptrdiff_t i = 0; i < 32; ++i) rows[i] = Area<half>(5) + 16 * i;
    for (const ub_addr8_t name : {VA0, VA1, VA2, VA3})
      asc_set_va_reg(name, &rows[size_t{8} * name]);
    asc_transto5hd_b16_sync(VA2, VA0, 1, 0, 0);
    ExpectEach(rows[16], 256, [](int i) { return X(i % 16 * 16 + i / 16); });
  })));
}

TEST(CApi, CopiesWithGapsPaddingAndAtomics) {
  const DeviceArray<float> source(Inputs());
  const DeviceArray<float> sums(std::vector<float>(kRepeat, 100));
  EXPECT_TRUE(IsClean(WithInputs([&](float* x, float* /*y*/, float* z) {
    asc_copy_ub2ub(z, x, 2, 1, 2, 1);
    asc_set_copy_pad_val(9.0F);
    asc_copy_gm2ub_align(Area(3), source.data(), 2, 20, 1, 2, 4, 0);
    asc_set_atomic_add_float();
    asc_copy_ub2gm_align_sync(sums.data(), x, 12);
    asc_set_atomic_none();
    ExpectEach(z, 24, [](int i) { return i / 8 == 1 ? kUntouched : X(i / 16 * 24 + i % 8); });
    ExpectEach(Area(3), 16,
               [](int i) { return i % 8 < 1 || i % 8 > 5 ? 9 : X(i / 8 * 6 + i % 8 - 1); });
  })));
  ExpectEach(sums.data(), kRepeat, [](int i) { return i < 3 ? 100 + X(i) : 100; });
}

TEST(CApi, MultipliesMatricesWithABias) {
  constexpr int kM = 16;
  constexpr int kK = 48;
  constexpr int kN = 32;
  const DeviceArray<half> in(std::vector<half>(Inputs().begin(), Inputs().end()));
  const DeviceArray<float> bias(Inputs());
  const DeviceArray<float> out(size_t{kM} * kN);
  const auto kernel = [&] {
    using abi::Space;
    half* const a = At<half>(Space::kL0A, 0);
    half* const b = At<half>(Space::kL0B, 0);
    float* const c = At<float>(Space::kL0C, 0);
    half* const staged = At<half>(Space::kL1, 0);
    asc_init();
    asc_add(c, c, c, 1);  // A cube core skips it.
    asc_copy_gm2l1_sync(staged, bias.data(), kN * sizeof(float));
    asc_copy_l12bt_sync(0, staged, kN * sizeof(float));
    asc_copy_gm2l1_nd2nz_sync(staged, in.data(), 1, kM, kK, 0, kK, kM, 1, 0);
    asc_copy_l12l0a_sync(a, staged, 0, kK / 16, 1, 0);
    asc_copy_gm2l1_nd2nz_sync(staged, &in[2 * kFloats - kN * kK], 1, kN, kK, 0, kK, kN, 1, 0);
    asc_copy_l12l0b_sync(b, staged, 0, kK * kN / 256, 1, 0);
    asc_mmad_sync(c, a, b, kM, kK, kN, 0, false, true, false);
    asc_set_l0c_copy_params(1, 0, 0);
    asc_copy_l0c2gm_sync(out.data(), c, kN, kM, kN, kM, 0, NoQuant, 1, false, true);
  };
  EXPECT_TRUE(IsClean(RunKernel(kernel, 1, kCubeKernel)));
  ExpectEach(out.data(), kM * kN, [](int i) {
    double sum = X(i % kN);
    for (int k = 0; k < kK; ++k)
      sum += X(i / kN * kK + k) * X(2 * kFloats - (kN - i % kN) * kK + k);
    return std::max(sum, 0.0);
  });
}

TEST(CApi, FillsAndLoadsFractals) {
  const DeviceArray<half> in(std::vector<half>(Inputs().begin(), Inputs().end()));
  const DeviceArray<half> out(768);
  const auto kernel = [&] {
    half* const staged = At<half>(abi::Space::kL1, 0);
    asc_fill_value_config runs;
    runs.repeat = 1;
    runs.blk_num = 48;
    asc_fill_l1_sync(staged, half(6), runs);
    asc_copy_gm2l1_sync(staged, in.data(), 1, 2, 3, 1);
    asc_copy_l12gm_sync(out.data(), staged, 1, 48, 0, 0);
    asc_set_l0c2gm_config(3, 5, true);
    EXPECT_EQ(asc_get_l0c2gm_relu(), 3U);
    EXPECT_EQ(asc_get_l0c2gm_prequant(), 5U);
    EXPECT_EQ(asc_get_l0c2gm_unitflag(), 1U);
  };
  EXPECT_TRUE(IsClean(RunKernel(kernel, 1, kCubeKernel)));
  ExpectEach(out.data(), 768,
             [](int i) { return i / 256 == 1 ? 6 : X(256 + i / 512 * 768 + i % 256); });
}

TEST(CApi, FindingsBlameTheCaller) {
  const KernelResult ragged = WithInputs(
      [](float* x, float* /*y*/, float* z) { FOOTHILL_BLAMED(asc_copy_ub2ub_sync(z, x, 40)); });
  EXPECT_TRUE(IsFault(ragged, "bad-argument", {"asc_copy_ub2ub", "40 bytes", BlamedLine()}));
  const DeviceArray<float> values(Inputs());
  const KernelResult early = WithInputs([&](float* x, float* y, float* z) {
    asc_copy_gm2ub(x, values.data(), kBytes);
    FOOTHILL_BLAMED(asc_add(z, x, y, kCount));
  });
  EXPECT_TRUE(IsHazard(early, "race"));
  const auto padded = [&] {
    asc_copy_gm2l1_pad3(At<float>(abi::Space::kL1, 0), values.data(), 32);
  };
  EXPECT_TRUE(IsFault(RunKernel(padded, 1, kCubeKernel), "unsupported", {"padding"}));
}

}  // namespace
}  // namespace foothill::testing
