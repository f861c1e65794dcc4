// The tasks that need no kernel.
#include <algorithm>
#include <bit>
#include <cmath>
#include <cstring>
#include <span>

#include "tests/acl_compat/acl/fixture.h"

namespace foothill::test {
namespace {

template <class T>
aclrtRandomParaInfo Immediate(T value) {
  aclrtRandomParaInfo parameter{0, {}, sizeof(T), {}};
  std::memcpy(parameter.valueOrAddr, &value, sizeof(T));
  return parameter;
}

class Task : public AclTest {
 protected:
  static constexpr uint64_t kCount = 16384;

  template <class T>
  aclrtRandomNumTaskInfo Random(aclDataType type, aclrtRandomNumFuncType function, T first,
                                T second) {
    return {type,
            {function, {.uniformDisInfo = {Immediate(first), Immediate(second)}}},
            nullptr,
            results_,
            counter_,
            Immediate(uint64_t{0}),
            Immediate(kCount),
            {}};
  }

  template <class T>
  std::span<T> Draw(const aclrtRandomNumTaskInfo& info) {
    EXPECT_OK(aclrtRandomNumAsync(&info, stream_, nullptr));
    EXPECT_OK(aclrtSynchronizeStream(stream_));
    return {reinterpret_cast<T*>(results_), kCount};
  }

  uint64_t* results_ = OnDevice(kCount);
  uint64_t* counter_ = OnDevice(2);
};

TEST_F(Task, ReducesIntoTheDestination) {
  auto* to = OnDevice<float>(2);
  auto* from = OnDevice<float>(2);
  from[0] = 1;
  from[1] = 7;
  const std::pair<aclrtReduceKind, std::vector<float>> cases[] = {
      {ACL_RT_MEMCPY_SDMA_AUTOMATIC_SUM, {5, 11}},
      {ACL_RT_MEMCPY_SDMA_AUTOMATIC_MAX, {4, 7}},
      {ACL_RT_MEMCPY_SDMA_AUTOMATIC_MIN, {1, 4}},
      {ACL_RT_MEMCPY_SDMA_AUTOMATIC_EQUAL, {1, 7}}};
  for (const auto& [kind, expected] : cases) {
    to[0] = to[1] = 4;
    EXPECT_OK(aclrtReduceAsync(to, from, 8, kind, ACL_FLOAT, stream_, nullptr));
    EXPECT_OK(aclrtSynchronizeStream(stream_));
    EXPECT_EQ(std::vector(to, to + 2), expected);
  }
  EXPECT_REFUSED(aclrtReduceAsync(to, from, 8, cases[0].first, ACL_DOUBLE, stream_, nullptr),
                 207000, "type");
  EXPECT_REFUSED(aclrtReduceAsync(to, from, 6, cases[0].first, ACL_FLOAT, stream_, nullptr), 107000,
                 "multiple of 4");
}

// The first block for a zero key and counter, from the known answers of Random123.
TEST_F(Task, RandomNumbersComeFromPhiloxAndAdvanceTheCounter) {
  const auto words =
      Draw<uint32_t>(Random(ACL_UINT32, ACL_RT_RANDOM_NUM_FUNC_TYPE_UNIFORM_DIS, 0U, UINT32_MAX));
  EXPECT_EQ(std::vector(words.begin(), words.begin() + 4),
            (std::vector<uint32_t>{0x6627e8d5, 0xe169c58d, 0xbc57ac4c, 0x9b00dbd8}));
  EXPECT_EQ(counter_[0], kCount / 4);
}

TEST_F(Task, UniformNumbersFillAHalfOpenRange) {
  const auto integers =
      Draw<int64_t>(Random<int64_t>(ACL_INT64, ACL_RT_RANDOM_NUM_FUNC_TYPE_UNIFORM_DIS, -3, 4));
  EXPECT_EQ(std::ranges::min(integers), -3);
  EXPECT_EQ(std::ranges::max(integers), 3);
  const auto halves = Draw<uint16_t>(
      Random<uint16_t>(ACL_FLOAT16, ACL_RT_RANDOM_NUM_FUNC_TYPE_UNIFORM_DIS, 0x3C00, 0x4000));
  EXPECT_EQ(std::ranges::min(halves), 0x3C00);
  EXPECT_EQ(std::ranges::max(halves), 0x3FFF);
}

TEST_F(Task, NormalNumbersAndMasksHaveTheirDistributions) {
  double sum = 0;
  double squares = 0;
  for (const float value :
       Draw<float>(Random(ACL_FLOAT, ACL_RT_RANDOM_NUM_FUNC_TYPE_NORMAL_DIS, 3.F, 2.F))) {
    sum += value;
    squares += (value - 3) * (value - 3);
  }
  EXPECT_NEAR(sum / kCount, 3, 0.1);
  EXPECT_NEAR(std::sqrt(squares / kCount), 2, 0.1);
  EXPECT_NEAR(std::ranges::max(Draw<float>(
                  Random(ACL_FLOAT, ACL_RT_RANDOM_NUM_FUNC_TYPE_TRUNCATED_NORMAL_DIS, 3.F, 2.F))),
              6.95, 0.05);
  double kept = 0;
  for (const uint8_t byte :
       Draw<uint8_t>(Random(ACL_FLOAT, ACL_RT_RANDOM_NUM_FUNC_TYPE_DROPOUT_BITMASK, 0.25F, 0.F))
           .first(kCount / 8)) {
    kept += std::popcount(byte);
  }
  EXPECT_NEAR(kept / kCount, 0.75, 0.02);
}

TEST_F(Task, TooManyRandomNumbersFail) {
  aclrtRandomNumTaskInfo info = Random(ACL_INT32, ACL_RT_RANDOM_NUM_FUNC_TYPE_NORMAL_DIS, 0, 1);
  EXPECT_REFUSED(aclrtRandomNumAsync(&info, stream_, nullptr), 107000, "does not take");
  info.dataType = ACL_FLOAT;
  info.randomNum = Immediate(UINT64_MAX);
  EXPECT_OK(aclrtRandomNumAsync(&info, stream_, nullptr));
  EXPECT_REFUSED(aclrtSynchronizeStream(stream_), 507013, "not allocated");
}

TEST_F(Task, DescriptorsAndPointersAreReadWhenTheCopyRuns) {
  constexpr aclrtMemcpyKind kInner = ACL_MEMCPY_INNER_DEVICE_TO_DEVICE;
  size_t bytes = 0;
  EXPECT_OK(aclrtGetMemcpyDescSize(kInner, &bytes));
  void* descriptor = OnDevice<char>(bytes);
  void** base = OnDevice<void*>();
  Gate gate(stream_);
  EXPECT_OK(aclrtMemcpyAsyncWithDesc(descriptor, kInner, stream_));
  EXPECT_OK(aclrtMemcpyAsyncWithOffset(base, 8, 16, const_cast<const void**>(base), 8, 8, kInner,
                                       stream_));
  EXPECT_OK(aclrtSetMemcpyDesc(descriptor, kInner, results_, results_ + 1, 8, nullptr));
  *base = results_;
  results_[0] = 6;
  gate.Open();
  EXPECT_OK(aclrtSynchronizeStream(stream_));
  EXPECT_EQ(results_[2], 6);
  EXPECT_OK(aclrtMemset(descriptor, bytes, 1, bytes));
  EXPECT_OK(aclrtMemcpyAsyncWithDesc(descriptor, kInner, stream_));
  EXPECT_REFUSED(aclrtSynchronizeStream(stream_), 507013, "not allocated");
}

TEST_F(Task, CacheOperationsCheckTheirRange) {
  EXPECT_OK(aclrtCmoAsync(trace_, 8, ACL_RT_CMO_TYPE_PREFETCH, stream_));
  EXPECT_OK(aclrtCmoSetDesc(results_, trace_, 8));
  EXPECT_OK(aclrtCmoAsyncWithDesc(results_, ACL_RT_CMO_TYPE_PREFETCH, stream_, nullptr));
  EXPECT_OK(aclrtSynchronizeStream(stream_));
  EXPECT_REFUSED(aclrtCmoAsync(trace_, 4096, ACL_RT_CMO_TYPE_PREFETCH, stream_), 107000,
                 "run past");
  EXPECT_REFUSED(aclrtCmoAsync(trace_, 8, ACL_RT_CMO_TYPE_FLUSH, stream_), 207000, "PREFETCH");
}

TEST_F(Task, OnlyThe950HasCountingNotifies) {
  aclrtCntNotify notify = nullptr;
  EXPECT_REFUSED(aclrtCntNotifyCreate(&notify, 0), 207000, "Ascend910B1");
  ASSERT_TRUE(abi::PreferChip("Ascend950PR_9599"));
  EXPECT_OK(aclrtCntNotifyCreate(&notify, 0));
  aclrtCntNotifyRecordInfo add{ACL_RT_CNT_NOTIFY_RECORD_ADD_MODE, 2};
  aclrtCntNotifyWaitInfo wait{ACL_RT_CNT_NOTIFY_WAIT_BIGGER_MODE, 3, 0, /*isClear=*/1, {}};
  EXPECT_OK(aclrtCntNotifyWaitWithTimeout(notify, stream_, &wait));
  EXPECT_OK(aclrtCntNotifyRecord(notify, other_, &add));
  EXPECT_OK(aclrtSynchronizeStream(other_));
  EXPECT_FALSE(IsIdle(stream_));
  EXPECT_OK(aclrtCntNotifyRecord(notify, other_, &add));
  wait = {ACL_RT_CNT_NOTIFY_WAIT_EQUAL_MODE, 0, 0, 0, {}};
  EXPECT_OK(aclrtCntNotifyWaitWithTimeout(notify, stream_, &wait));
  EXPECT_OK(aclrtSynchronizeStream(stream_));
  EXPECT_OK(aclrtCntNotifyDestroy(notify));
  abi::PreferChip("Ascend910B1");
}

}  // namespace
}  // namespace foothill::test
