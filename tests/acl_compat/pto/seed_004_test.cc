// Calls each instantiation of the vendor's TPARTMIN kernel.
#include <cmath>
#include <random>

#include "acl/acl.h"
#include "tests/support/kernel_test.h"

// The valid regions of dst, src0 and src1, and then their capacities.
template <class T, int, int, int, int, int, int, int, int, int, int, int, int>
void LaunchTPartMin(T* out, T* src0, T* src1, aclrtStream stream);

namespace foothill::testing {
namespace {

struct Matrix {
  Matrix(int row_count, int col_count, std::mt19937& random)
      : rows(row_count), cols(col_count), values(rows * cols) {
    std::uniform_real_distribution<float> draw(-100, 100);
    for (size_t i = 0; i < values.size(); ++i) values[i] = draw(random);
  }

  float AtOrInfinity(int row, int col) const {
    return row < rows && col < cols ? values[row * cols + col] : INFINITY;
  }

  int rows;
  int cols;
  DeviceArray<float> values;
};

template <int... kSizes>
void ExpectPartialMinimum() {
  constexpr int kValid[] = {kSizes...};
  std::mt19937 random(kValid[2] * 1000 + kValid[5]);
  const Matrix out(kValid[0], kValid[1], random);
  const Matrix a(kValid[2], kValid[3], random);
  const Matrix b(kValid[4], kValid[5], random);
  ::testing::internal::CaptureStderr();
  LaunchTPartMin<float, kSizes...>(out.values.data(), a.values.data(), b.values.data(), nullptr);
  EXPECT_EQ(aclrtSynchronizeStream(nullptr), ACL_SUCCESS);
  EXPECT_EQ(::testing::internal::GetCapturedStderr(), "");
  for (int i = 0; i < out.rows * out.cols; ++i) {
    const int row = i / out.cols;
    const int col = i % out.cols;
    ASSERT_EQ(out.values[i], std::min(a.AtOrInfinity(row, col), b.AtOrInfinity(row, col))) << i;
  }
}

TEST(Seed004, SourcesOfEqualAndOfDifferentSizes) {
  ExpectPartialMinimum<64, 128, 64, 128, 64, 128, 64, 128, 64, 128, 64, 128>();
  ExpectPartialMinimum<16, 32, 16, 16, 16, 32, 16, 32, 16, 16, 16, 32>();
  ExpectPartialMinimum<22, 32, 22, 32, 16, 32, 22, 32, 22, 32, 16, 32>();
  ExpectPartialMinimum<22, 40, 22, 40, 22, 32, 22, 40, 22, 40, 22, 32>();
  ExpectPartialMinimum<22, 40, 22, 40, 8, 40, 22, 40, 22, 40, 8, 40>();
}

TEST(Seed004, AnEmptySource) {
  ExpectPartialMinimum<16, 32, 16, 0, 16, 32, 16, 32, 16, 8, 16, 32>();
  ExpectPartialMinimum<16, 32, 0, 32, 16, 32, 16, 32, 8, 32, 16, 32>();
  ExpectPartialMinimum<16, 32, 16, 32, 16, 0, 16, 32, 16, 32, 16, 8>();
  ExpectPartialMinimum<16, 32, 16, 32, 0, 32, 16, 32, 16, 32, 8, 32>();
}

}  // namespace
}  // namespace foothill::testing
