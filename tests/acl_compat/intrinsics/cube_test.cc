#include <random>

#include "foothill/intrinsics.h"
#include "tests/support/kernel_test.h"

namespace foothill::testing {
namespace {

constexpr int kM = 16;
constexpr int kK = 32;
constexpr int kN = 32;

template <class T>
T* At(uintptr_t offset) {
  return reinterpret_cast<T*>(offset);
}

template <class T>
std::vector<T> Seeded(size_t count) {
  std::mt19937 random(count);
  std::vector<T> values(count);
  for (T& value : values) value = static_cast<T>(static_cast<int>(random() % 201) - 100);
  return values;
}

// Leaves bias + a times b transposed in L0C, from plain offsets.
class CubeIntrinsics : public ::testing::Test {
 protected:
  void Multiply() const {
    copy_gm_to_cbuf_multi_nd2nz_b8(At<void>(0), a_.data(), 0, 1, kM, kK, 0, kK, kM, 1, 0);
    copy_gm_to_cbuf_multi_nd2nz_b8(At<void>(1024), b_.data(), 0, 1, kN, kK, 0, kK, kN, 1, 0);
    copy_gm_to_cbuf(At<void>(4096), bias_.data(), 0, 1, kN / 8, 0, 0, PAD_NONE);
    pipe_barrier(PIPE_ALL);
    load_cbuf_to_ca(At<int8_t>(512), At<int8_t>(0), 0, 1, 1, 0, 0, false, inc);
    load_cbuf_to_cb(At<int8_t>(0), At<int8_t>(1024), 0, 2, 1, 0, 0, false, inc);
    copy_cbuf_to_bt(uint64_t{128}, At<void>(4096), 0, 1, kN / 16, 0, 0);
    pipe_barrier(PIPE_ALL);
    mad(At<int32_t>(uint64_t{128} << 32 | 1024), At<int8_t>(512), At<int8_t>(0), kM, kK, kN, 0,
        false, true, false);
    pipe_barrier(PIPE_ALL);
    set_nd_para(1);
  }

  int32_t Expected(int index) const {
    int32_t sum = bias_[index % kN];
    for (int k = 0; k < kK; ++k) sum += a_[index / kN * kK + k] * b_[index % kN * kK + k];
    return sum;
  }

 private:
  DeviceArray<int8_t> a_{Seeded<int8_t>(kM * kK)};
  DeviceArray<int8_t> b_{Seeded<int8_t>(kN * kK)};
  DeviceArray<int32_t> bias_{Seeded<int32_t>(kN)};
};

TEST_F(CubeIntrinsics, AProductWithABiasLeavesThroughTheFixpipe) {
  const DeviceArray<int32_t> whole(kM * kN);
  const DeviceArray<int16_t> shifted(kM * kN);
  const auto kernel = [&] {
    Multiply();
    constexpr uint64_t kShape = uint64_t{kN} << 32 | kM << 16 | kN << 4;
    copy_matrix_cc_to_gm(whole.data(), At<int32_t>(1024), kShape,
                         uint64_t{1} << 43 | uint64_t{1} << 39 | kM);
    set_quant_pre(0);
    copy_matrix_cc_to_gm(shifted.data(), At<int32_t>(1024), 0, kN, kM, kN, kM, 0, SHIFTS322S16, 0,
                         false, true);
  };
  ASSERT_TRUE(IsClean(RunKernel(kernel, 1, kCubeKernel)));
  for (int i = 0; i < kM * kN; ++i) {
    ASSERT_EQ(whole[i], std::max(Expected(i), 0));
    ASSERT_EQ(shifted[i], std::clamp(Expected(i) >> 1, INT16_MIN, INT16_MAX));
  }
}

TEST_F(CubeIntrinsics, AFillLeavesItsGaps) {
  const DeviceArray<half> out(64);
  const auto kernel = [&] {
    create_cbuf_matrix(At<half>(0), 4 << 16 | 1, 0U);
    pipe_barrier(PIPE_ALL);
    create_cbuf_matrix(At<half>(0), int64_t{2} << 32 | 1 << 16 | 2, half{1.5});
    pipe_barrier(PIPE_ALL);
    copy_cbuf_to_gm(out.data(), At<void>(0), 0, 1, 4, 0, 0);
  };
  ASSERT_TRUE(IsClean(RunKernel(kernel, 1, kCubeKernel)));
  for (int i = 0; i < 64; ++i) ASSERT_EQ(static_cast<float>(out[i]), i / 16 % 3 == 0 ? 1.5F : 0);
}

TEST_F(CubeIntrinsics, AShortIntegerFillsEveryElement) {
  const DeviceArray<int16_t> out(16);
  const auto kernel = [&] {
    create_cbuf_matrix(At<int16_t>(0), 1 << 16 | 1, int16_t{-5});
    pipe_barrier(PIPE_ALL);
    copy_cbuf_to_gm(out.data(), At<void>(0), 0, 1, 1, 0, 0);
  };
  ASSERT_TRUE(IsClean(RunKernel(kernel, 1, kCubeKernel)));
  for (int i = 0; i < 16; ++i) ASSERT_EQ(out[i], -5);
}

}  // namespace
}  // namespace foothill::testing
