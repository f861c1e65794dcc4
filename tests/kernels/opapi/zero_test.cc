#include <cstdlib>

#include "aclnnop/aclnn_zero.h"
#include "tests/support/aclnn_test.h"

namespace foothill::testing {
namespace {

using Bytes = std::vector<uint8_t>;

Prepared Zero(aclTensor* tensor) { return Prepared(aclnnInplaceZeroGetWorkspaceSize, tensor); }

constexpr std::pair<aclDataType, int64_t> kBitsOfTypes[] = {
    {ACL_FLOAT, 32},       {ACL_FLOAT16, 16},    {ACL_BF16, 16},         {ACL_DOUBLE, 64},
    {ACL_INT8, 8},         {ACL_UINT8, 8},       {ACL_INT16, 16},        {ACL_UINT16, 16},
    {ACL_INT32, 32},       {ACL_INT64, 64},      {ACL_BOOL, 8},          {ACL_COMPLEX64, 64},
    {ACL_COMPLEX128, 128}, {ACL_FLOAT8_E5M2, 8}, {ACL_FLOAT8_E4M3FN, 8}, {ACL_HIFLOAT8, 8},
    {ACL_FLOAT4_E2M1, 4},  {ACL_FLOAT4_E1M2, 4}};

TEST(InplaceZero, ClearsExactlyTheElementsOfEveryType) {
  for (const auto& [type, bits] : kBitsOfTypes) {
    for (const Dims& shape : {Dims{}, {0}, {3, 0, 2}, {33}, {1, 64, 2, 32}, {7, 10007}}) {
      const size_t bytes = (ElementsOf(shape) * bits + 7) / 8;
      Bytes expected(bytes + 64, 0xFF);
      const Tensor tensor(type, shape, expected);
      ASSERT_TRUE(Zero(tensor).Run(aclnnInplaceZero));
      std::fill_n(expected.begin(), bytes, 0);
      EXPECT_TRUE(tensor.storage() == expected) << "type " << type << ", " << bytes << " bytes";
    }
  }
}

TEST(InplaceZero, ClearsMoreThanAllCoresHoldAtOnce) {
  constexpr int64_t kElements = 5'000'001;
  const Tensor tensor(ACL_INT32, {kElements}, std::vector<int32_t>(kElements + 1, -1));
  ASSERT_TRUE(Zero(tensor).Run(aclnnInplaceZero));
  std::vector<int32_t> expected(kElements + 1);
  expected.back() = -1;
  EXPECT_TRUE(tensor.storage() == expected);
}

TEST(InplaceZero, LeavesTheStorageAroundAView) {
  for (const auto& [type, bits] : kBitsOfTypes) {
    for (const auto& [strides, offset] :
         {std::pair(Dims{5, 1}, 3), {{5, 1}, 2}, {{8, 1}, 1}, {{1, 6}, 0}, {{0, 2}, 4}}) {
      Bytes expected(32 * bits / 8, 0xFF);
      const Tensor tensor(type, {3, 5}, expected, strides, offset);
      ASSERT_TRUE(Zero(tensor).Run(aclnnInplaceZero));
      for (const int64_t position : PositionsOf({3, 5}, strides, offset)) {
        for (int64_t bit = position * bits; bit < (position + 1) * bits; ++bit) {
          expected[bit / 8] &= ~(1 << bit % 8);
        }
      }
      EXPECT_EQ(tensor.storage(), expected) << "type " << type << ", offset " << offset;
    }
  }
}

TEST(InplaceZero, RepeatsOnAnotherTensor) {
  const Tensor<double> first(ACL_DOUBLE, {2}, {1, 2});
  const Tensor<double> second(ACL_DOUBLE, {2}, {3, 4});
  const Prepared call = Zero(first);
  ASSERT_EQ(aclSetAclOpExecutorRepeatable(call.executor), OK);
  ASSERT_EQ(aclSetTensorAddr(call.executor, 0, second, second.data()), OK);
  ASSERT_TRUE(call.Run(aclnnInplaceZero));
  EXPECT_THAT(first.storage(), ::testing::ElementsAre(1, 2));
  EXPECT_THAT(second.storage(), ::testing::ElementsAre(0, 0));
  EXPECT_EQ(aclDestroyAclOpExecutor(call.executor), OK);
}

TEST(InplaceZero, RefusesWithTheCause) {
  EXPECT_TRUE(IsRefused(Zero(nullptr).status, 161001, "selfRef is null"));
  EXPECT_TRUE(IsRefused(Zero(Tensor<uint32_t>(ACL_UINT32, {1}, {1})).status, 161002,
                        "dtype of selfRef is DT_UINT32"));
}

TEST(InplaceZero, KeepsTheChipThatTheProcessReports) {
  const Tensor<float> tensor(ACL_FLOAT, {1}, {1});
  ASSERT_TRUE(Zero(tensor).Run(aclnnInplaceZero));
  const char* const chosen = std::getenv("FOOTHILL_SOC");
  EXPECT_STREQ(aclrtGetSocName(), chosen != nullptr ? chosen : "Ascend910B1");
}

}  // namespace
}  // namespace foothill::testing
