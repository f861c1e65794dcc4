#include <cstring>
#include <random>

#include "aclnnop/aclnn_dot.h"
#include "tests/kernels/opapi/floats.h"
#include "tests/support/aclnn_test.h"

namespace foothill::testing {
namespace {

using ::testing::ElementsAre;
using Bytes = std::vector<uint8_t>;

// The integers as elements: rounded to a float, or wrapped to an integer.
Bytes Encode(aclDataType type, const Dims& values) {
  const size_t size = aclDataTypeSize(type);
  Bytes bytes(values.size() * size);
  for (size_t i = 0; i < values.size(); ++i) {
    const auto real = static_cast<float>(values[i]);
    const int64_t bits = type == ACL_FLOAT                         ? std::bit_cast<uint32_t>(real)
                         : type == ACL_FLOAT16 || type == ACL_BF16 ? Narrow(type, real)
                                                                   : values[i];
    std::memcpy(&bytes[i * size], &bits, size);
  }
  return bytes;
}

Prepared Dot(const aclTensor* x, const aclTensor* y, aclTensor* out) {
  return Prepared(aclnnDotGetWorkspaceSize, x, y, out);
}

// Small integers, whose sums are exact in float in any order. The lengths reach each kind of
// tiling.
TEST(Dot, IsExactForEveryTypeAndLength) {
  std::mt19937 random(1);
  for (const aclDataType type :
       {ACL_FLOAT, ACL_FLOAT16, ACL_BF16, ACL_INT32, ACL_INT8, ACL_UINT8}) {
    const bool wraps = type == ACL_INT32 || aclDataTypeSize(type) == 1;
    for (const int64_t length : {0, 1, 7, 8, 65, 1000, 4099, 30001, 1000003}) {
      if (length > 100000 && type != ACL_FLOAT && type != ACL_INT8) continue;
      Dims x(length);
      Dims y(length);
      uint64_t sum = 0;
      for (int64_t i = 0; i < length; ++i) {
        const uint32_t bits = random();
        x[i] = wraps ? static_cast<int32_t>(bits) : int64_t{bits & 6} - 3;
        y[i] = wraps ? static_cast<int32_t>(bits * bits >> 3) : int64_t{bits >> 8 & 6} - 3;
        sum += x[i] * y[i];
      }
      const Tensor<uint8_t> out(type, {}, Encode(type, {77, 78}));
      ASSERT_TRUE(
          Dot(Tensor(type, {length}, Encode(type, x)), Tensor(type, {length}, Encode(type, y)), out)
              .Run(aclnnDot));
      EXPECT_EQ(out.storage(), Encode(type, {static_cast<int64_t>(sum), 78}))
          << "type " << type << ", length " << length;
    }
  }
}

TEST(Dot, AddsHalvesInFloatAndKeepsInfinitiesAndNans) {
  // Each product overflows float16, and the sum does not.
  const Tensor<uint8_t> x(ACL_FLOAT16, {3}, Encode(ACL_FLOAT16, {1000, 1000, 3}));
  const Tensor<uint8_t> y(ACL_FLOAT16, {3}, Encode(ACL_FLOAT16, {1000, -1000, 5}));
  const Tensor<uint8_t> half(ACL_FLOAT16, {}, Bytes(2));
  ASSERT_TRUE(Dot(x, y, half).Run(aclnnDot));
  EXPECT_EQ(half.storage(), Encode(ACL_FLOAT16, {15}));

  const Tensor<float> infinite(ACL_FLOAT, {2}, {1, -INFINITY});
  const Tensor<float> ones(ACL_FLOAT, {2}, {1, 1});
  const Tensor<float> zeros(ACL_FLOAT, {2}, {0, 0});
  const Tensor<float> out(ACL_FLOAT, {}, {0});
  ASSERT_TRUE(Dot(infinite, ones, out).Run(aclnnDot));
  EXPECT_EQ(out.data()[0], -INFINITY);
  ASSERT_TRUE(Dot(infinite, zeros, out).Run(aclnnDot));
  EXPECT_TRUE(std::isnan(out.data()[0]));
}

TEST(Dot, TakesViews) {
  const Tensor<float> column(ACL_FLOAT, {3}, {0, 1, 0, 2, 0, 3}, {2}, 1);
  const Tensor<float> repeated(ACL_FLOAT, {3}, {0, 10}, {0}, 1);
  const Tensor<float> out(ACL_FLOAT, {}, {7, 7, 7}, {}, 1);
  ASSERT_TRUE(Dot(column, repeated, out).Run(aclnnDot));
  EXPECT_THAT(out.storage(), ElementsAre(7, 60, 7));
  ASSERT_TRUE(Dot(column, column, out).Run(aclnnDot));
  EXPECT_THAT(out.storage(), ElementsAre(7, 14, 7));
}

TEST(Dot, RefusesWithTheCauseAndLeavesTheOutput) {
  const Tensor<float> x(ACL_FLOAT, {2}, {1, 2});
  const Tensor<float> out(ACL_FLOAT, {}, {7});
  const Tensor<double> wide(ACL_DOUBLE, {2}, {1, 2});
  const Tensor<float> matrix(ACL_FLOAT, {1, 2}, {1, 2});
  const Tensor<float> single(ACL_FLOAT, {1}, {1});
  EXPECT_TRUE(IsRefused(Dot(nullptr, x, out).status, 161001, "aclnnDotGetWorkspaceSize: self"));
  EXPECT_TRUE(IsRefused(Dot(x, nullptr, out).status, 161001, "tensor is null"));
  EXPECT_TRUE(IsRefused(Dot(wide, x, nullptr).status, 161001, "out is null"));
  EXPECT_TRUE(IsRefused(Dot(wide, wide, out).status, 161002, "dtype of self is DT_DOUBLE"));
  EXPECT_TRUE(IsRefused(Dot(x, wide, out).status, 161002, "dtype of tensor"));
  EXPECT_TRUE(IsRefused(Dot(x, x, Tensor<int>(ACL_INT32, {}, {0})).status, 161002, "dtype of out"));
  EXPECT_TRUE(IsRefused(Dot(matrix, matrix, out).status, 161002, "self is [1, 2], of rank 2"));
  EXPECT_TRUE(IsRefused(Dot(x, single, out).status, 161002, "tensor is [1], but must be [2]"));
  EXPECT_TRUE(IsRefused(Dot(x, x, single).status, 161002, "out is [1], of rank 1"));
  const Prepared call = Dot(x, x, out);
  EXPECT_TRUE(IsRefused(aclnnDot(call.workspace.get(), call.size - 1, call.executor, nullptr),
                        161002, "aclnnDot: workspaceSize"));
  EXPECT_EQ(aclDestroyAclOpExecutor(call.executor) | aclrtSynchronizeStream(nullptr), OK);
  EXPECT_THAT(out.storage(), ElementsAre(7));
}

}  // namespace
}  // namespace foothill::testing
