// The generated entries of the operators in operators/, and the executor behind them.
#include <algorithm>
#include <random>

#include "aclnn_bump.h"
#include "aclnn_report.h"
#include "aclnn_report_v2.h"
#include "aclnn_scale.h"
#include "tests/support/aclnn_test.h"

namespace foothill::testing {
namespace {

using ::testing::ElementsAre;
using Ints = std::vector<int32_t>;

Tensor<int32_t> Vector(const Ints& values) { return {ACL_INT32, {std::ssize(values)}, values}; }

Prepared Scale(const aclTensor* x, int64_t factor, const aclTensor* y,
               const aclTensor* addend = nullptr) {
  return Prepared(aclnnScaleGetWorkspaceSize, x, addend, factor, y);
}

TEST(Entry, DispatchesOnTypesAndTemplateKey) {
  const Tensor<int32_t> x = Vector({1, -2});
  const Tensor<int8_t> narrow(ACL_INT8, {2}, {5, -6});
  const Tensor<int32_t> y = Vector({0, 0});
  for (const int factor : {1, 3, 10}) {
    ASSERT_TRUE(Scale(x, factor, y).Run(aclnnScale));
    EXPECT_THAT(y.storage(), ElementsAre(factor, -2 * factor));
    ASSERT_TRUE(Scale(narrow, factor, y, x).Run(aclnnScale));
    EXPECT_THAT(y.storage(), ElementsAre(5 * factor + 1, -6 * factor - 2));
  }
  const Tensor<float> in_place(ACL_FLOAT, {1, 1, 1}, {0.5F}, {}, 0, ACL_FORMAT_NCL);
  ASSERT_TRUE(Scale(in_place, 3, in_place).Run(aclnnScale));
  EXPECT_THAT(in_place.storage(), ElementsAre(1.5F));
}

TEST(Entry, AnOperatorWithNoOutputChangesItsInputEvenThroughAView) {
  const Tensor<int32_t> every_other(ACL_INT32, {2}, {10, 20, 30}, {2});
  const aclTensor* const x = every_other;
  ASSERT_TRUE(Prepared(aclnnBumpGetWorkspaceSize, x).Run(aclnnBump));
  EXPECT_THAT(every_other.storage(), ElementsAre(11, 20, 31));
}

TEST(Entry, RefusesWithTheCause) {
  const Tensor<int32_t> x = Vector({1, 2});
  const Tensor<int32_t> y = Vector({7, 7});
  const Tensor<float> real(ACL_FLOAT, {2}, {1, 2});
  const auto refused = [&](const aclTensor* input, aclnnStatus code, const char* part,
                           int factor = 1) {
    return IsRefused(Scale(input, factor, y).status, code, part);
  };
  EXPECT_TRUE(refused(nullptr, 161001, "aclnnScaleGetWorkspaceSize: x is null"));
  EXPECT_TRUE(refused(Tensor<double>(ACL_DOUBLE, {2}, {1, 2}), 161002,
                      "dtype of x is DT_DOUBLE, but must be one of DT_FLOAT, DT_INT32, DT_INT8"));
  EXPECT_TRUE(refused(real, 161002, "dtype of out is DT_INT32, but with the arguments before it"));
  EXPECT_TRUE(refused(Tensor<int32_t>(ACL_INT32, {2}, {1, 2}, {}, 0, ACL_FORMAT_FRACTAL_NZ), 161002,
                      "format of x is FRACTAL_NZ"));
  EXPECT_TRUE(refused(Tensor<int32_t>(ACL_INT32, {2}, {1, 2}, {2}), 161002, "need 12 bytes"));
  EXPECT_TRUE(
      refused(Tensor<int32_t>(ACL_INT32, {2}, {1, 2}, {-1}), 161002, "outside its storage"));
  EXPECT_TRUE(
      refused(Tensor<int32_t>(ACL_INT32, {2}, {1, 2}, {INT64_MAX}), 161002, "outside its storage"));
  EXPECT_TRUE(refused(x, 561002, "the factor -1 is negative", -1));
  EXPECT_TRUE(refused(
      x, 561003,
      "key 49, which was not built for these dtypes; the keys that were are [48, 50, 51]", 2));
  uint64_t size = 0;
  EXPECT_TRUE(
      IsRefused(aclnnScaleGetWorkspaceSize(x, nullptr, 1, y, &size, nullptr), 161001, "executor"));
  EXPECT_THAT(y.storage(), ElementsAre(7, 7));
}

TEST(Entry, LaunchesNothingForAnEmptyOutput) {
  const aclTensor* const empty = aclCreateTensor(Dims{3, 0}.data(), 2, ACL_INT32, nullptr, 0,
                                                 ACL_FORMAT_ND, nullptr, 0, nullptr);
  EXPECT_TRUE(Scale(empty, -1, empty).Run(aclnnScale));
  aclDestroyTensor(empty);
}

class ReportTest : public ::testing::Test {
 protected:
  ~ReportTest() override {
    aclDestroyScalar(scalar_);
    aclDestroyIntArray(array_);
  }

  // A list destroys its members, so they are not Tensors.
  static std::shared_ptr<aclTensorList> List(aclDataType type, aclFormat format,
                                             const std::vector<std::pair<Dims, void*>>& members) {
    std::vector<aclTensor*> tensors;
    tensors.reserve(members.size());
    for (const auto& [shape, data] : members) {
      tensors.push_back(
          aclCreateTensor(shape.data(), 2, type, nullptr, 0, format, shape.data(), 2, data));
    }
    return {aclCreateTensorList(tensors.data(), tensors.size()), aclDestroyTensorList};
  }

  Prepared Report(const aclTensorList* list, int64_t key) {
    return Prepared(aclnnReportGetWorkspaceSize, list, scalar_, array_, key, true, 0.25, nullptr,
                    nullptr, total_, facts_);
  }

  static constexpr double kSystemWorkspace = 16 << 20;
  double number_ = 2.5;
  aclScalar* const scalar_ = aclCreateScalar(&number_, ACL_DOUBLE);
  aclIntArray* const array_ = aclCreateIntArray(Dims{11, 12}.data(), 2);
  const DeviceArray<int32_t> integers_{Ints{1, 2, 3, 4, 5, 6}};
  const std::shared_ptr<aclTensorList> list_ =
      List(ACL_INT32, ACL_FORMAT_ND, {{{1, 2}, integers_.data()}, {{2, 2}, integers_.data() + 1}});
  const Tensor<float> total_{ACL_FLOAT, {2}, {9, 9}};
  const Tensor<double> facts_{ACL_DOUBLE, {12}, std::vector<double>(12)};
};

TEST_F(ReportTest, PassesEveryKindOfArgumentAndTheDefaultsOfTheOthers) {
  const Prepared call = Report(list_.get(), 0);
  ASSERT_EQ(aclSetAclOpExecutorRepeatable(call.executor), OK) << RecentMessage();
  ASSERT_TRUE(call.Run(aclnnReport));
  EXPECT_THAT(total_.storage(), ElementsAre(0.5 + 2 + 5, 0.5));
  EXPECT_THAT(facts_.storage(), ElementsAre(2, ACL_INT32, ACL_FORMAT_ND, 2, 1, 0.25, 4, 6, 9, 12, 0,
                                            kSystemWorkspace));

  ASSERT_EQ(aclSetDynamicInputTensorAddr(call.executor, 0, 1, list_.get(), integers_.data() + 2),
            OK);
  ASSERT_TRUE(call.Run(aclnnReport));
  EXPECT_THAT(total_.storage(), ElementsAre(0.5 + 2 + 6, 0.5));
  EXPECT_TRUE(IsRefused(AclSetDynamicTensorAddr(call.executor, 0, 2, list_.get(), nullptr), 161002,
                        "relativeIndex is 2"));
  EXPECT_TRUE(IsRefused(aclSetDynamicOutputTensorAddr(call.executor, 2, 0, list_.get(), nullptr),
                        161002, "irIndex is 2"));
  EXPECT_EQ(aclDestroyAclOpExecutor(call.executor), OK);
}

TEST_F(ReportTest, ALaterVersionTakesMoreArguments) {
  const DeviceArray<float> reals(std::vector<float>{1.25F, 3.5F});
  const auto list = List(ACL_FLOAT, ACL_FORMAT_FRACTAL_NZ, {{{1, 2}, reals.data()}});
  std::string text = "eleven long";
  ASSERT_TRUE(Prepared(aclnnReportV2GetWorkspaceSize, list.get(), scalar_, array_, total_, 0, false,
                       -3.0, text.data(), array_, 42, total_, facts_)
                  .Run(aclnnReportV2));
  EXPECT_THAT(total_.storage(), ElementsAre(0.5 + 3.5, 0.5));
  EXPECT_THAT(facts_.storage(), ElementsAre(2, ACL_FLOAT, ACL_FORMAT_FRACTAL_NZ, 2.5, 0, -3, 11, 12,
                                            42, 12, 1, kSystemWorkspace));
}

TEST_F(ReportTest, AKeyHasItsOwnKernelTypeAndTilingStruct) {
  ASSERT_TRUE(Report(list_.get(), 7).Run(aclnnReport));
  EXPECT_THAT(facts_.storage(), ElementsAre(-1, -77, 40, 32, 5, 0, 0, 0, 0, 0, 0, 0));
  EXPECT_TRUE(IsRefused(Report(list_.get(), 8).status, 561003, "[0, 7]"));
}

struct RandomView {
  // Its elements are distinct unless `may_repeat`.
  RandomView(const Dims& shape, bool may_repeat, std::mt19937& random) : strides(shape.size()) {
    Dims order(shape.size());
    std::iota(order.begin(), order.end(), 0);
    if (random() % 3 == 0) std::ranges::shuffle(order, random);
    for (size_t i = order.size(); i-- > 0;) {
      const int64_t axis = order[i];
      strides[axis] = size *= random() % 4 == 0 ? 2 : 1;
      size *= shape[axis];
      if (may_repeat && random() % 6 == 0) strides[axis] = 0;
      if (random() % 8 == 0) {
        offset += (shape[axis] - 1) * strides[axis];
        strides[axis] *= -1;
      }
    }
    offset += random() % 3;
    size += 2;
    positions = PositionsOf(shape, strides, offset);
  }

  Dims strides;
  int64_t offset = 0;
  int64_t size = 1;
  Dims positions;
};

TEST(Executor, ReadsAndWritesAnyStridedViewAndNothingBetween) {
  std::mt19937 random(5);
  for (int round = 0; round < 200; ++round) {
    Dims shape(1 + random() % 4);
    for (int64_t& extent : shape) extent = 1 + random() % 5;
    if (round == 0) shape = {3, 70000};
    const RandomView in(shape, true, random);
    const RandomView out(shape, false, random);
    std::vector<int8_t> source(in.size);
    for (int8_t& value : source) value = static_cast<int8_t>(random());
    Ints expected(out.size);
    std::iota(expected.begin(), expected.end(), 0);
    const Tensor<int8_t> x(ACL_INT8, shape, source, in.strides, in.offset);
    const Tensor<int32_t> y(ACL_INT32, shape, expected, out.strides, out.offset);
    ASSERT_TRUE(Scale(x, 3, y, y).Run(aclnnScale));
    for (size_t i = 0; i < out.positions.size(); ++i) {
      expected[out.positions[i]] += 3 * source[in.positions[i]];
    }
    ASSERT_EQ(y.storage(), expected) << "round " << round;
  }
}

TEST(Executor, UsesAContiguousViewInPlace) {
  const Tensor<int32_t> x(ACL_INT32, {2, 1, 2}, {0, 1, 2, 3, 4}, {2, 77, 1}, 1);
  const Prepared call = Scale(x, 10, x);
  EXPECT_EQ(call.size, 0);
  ASSERT_TRUE(call.Run(aclnnScale));
  EXPECT_THAT(x.storage(), ElementsAre(0, 10, 20, 30, 40));
}

TEST(Executor, OutlastsARefusedRunButNotAGoodOne) {
  const Tensor<int32_t> x(ACL_INT32, {2}, {1, 0, 2}, {2});
  const Tensor<int32_t> y = Vector({7, 7});
  const Prepared call = Scale(x, 3, y);
  const DeviceArray<char> small(call.size - 1);
  std::vector<char> on_host(call.size);
  const auto run = [&](void* workspace, uint64_t size, aclrtStream stream = nullptr) {
    return aclnnScale(workspace, size, call.executor, stream);
  };
  EXPECT_TRUE(IsRefused(run(call.workspace.get(), call.size - 1), 161002, "workspaceSize"));
  EXPECT_TRUE(IsRefused(run(small.data(), call.size), 161002, "workspace"));
  EXPECT_TRUE(IsRefused(run(nullptr, call.size), 161001, "workspace"));
  EXPECT_TRUE(IsRefused(run(on_host.data(), call.size), 161002, "not device memory"));
  EXPECT_TRUE(IsRefused(run(call.workspace.get(), call.size, on_host.data()), 361001, "stream"));
  EXPECT_TRUE(IsRefused(aclnnScale(nullptr, 0, nullptr, nullptr), 161001, "executor"));
  ASSERT_EQ(aclSetRawTensorAddr(y, on_host.data()), OK);
  EXPECT_TRUE(IsRefused(call.Queue(aclnnScale), 161002, "the data of out"));
  ASSERT_EQ(aclSetRawTensorAddr(y, y.data()) | aclrtSynchronizeStream(nullptr), OK);
  EXPECT_THAT(y.storage(), ElementsAre(7, 7));

  ASSERT_TRUE(call.Run(aclnnScale));
  EXPECT_THAT(y.storage(), ElementsAre(3, 6));
  EXPECT_TRUE(IsRefused(call.Queue(aclnnScale), 161002, "not a live aclOpExecutor"));
}

TEST(Executor, RepeatsAtNewAddresses) {
  const Tensor<int32_t> x(ACL_INT32, {2}, {0, 1, 0, 2}, {2}, 1);
  const Tensor<int32_t> y = Vector({0, 0});
  const Tensor<int32_t> other_x = Vector({0, 5, 0, 6});
  const Tensor<int32_t> other_y = Vector({0, 0});
  const Prepared call = Scale(x, 10, y);
  ASSERT_EQ(aclSetAclOpExecutorRepeatable(call.executor), OK);
  // What is queued keeps the addresses that it had.
  ASSERT_EQ(call.Queue(aclnnScale), OK);
  ASSERT_EQ(aclSetInputTensorAddr(call.executor, 0, x, other_x.data()), OK);
  ASSERT_EQ(aclSetTensorAddr(call.executor, 2, other_y, other_y.data()), OK);
  ASSERT_TRUE(call.Run(aclnnScale));
  EXPECT_THAT(y.storage(), ElementsAre(10, 20));
  EXPECT_THAT(other_y.storage(), ElementsAre(50, 60));

  EXPECT_TRUE(
      IsRefused(aclSetOutputTensorAddr(call.executor, 1, y, y.data()), 161002, "index is 1"));
  EXPECT_TRUE(
      IsRefused(AclSetInputTensorAddr(call.executor, 1, y, y.data()), 161002, "had no tensor"));
  EXPECT_TRUE(IsRefused(aclSetTensorAddr(nullptr, 0, x, nullptr), 561103, "executor is null"));
  EXPECT_EQ(aclDestroyAclOpExecutor(call.executor), OK);
  EXPECT_TRUE(IsRefused(aclDestroyAclOpExecutor(call.executor), 161002, "destroyed"));
}

TEST(Executor, WaitsItsTurnOnTheStreamAndNeedsNoHandleMeanwhile) {
  const Tensor<int32_t> y = Vector({0, 0});
  const DeviceArray<int32_t> values(Ints{1, 0, 2});
  aclrtStream stream = nullptr;
  aclrtStream opener = nullptr;
  aclrtNotify gate = nullptr;
  ASSERT_EQ(aclrtCreateStream(&stream) | aclrtCreateStream(&opener) | aclrtCreateNotify(&gate, 0),
            OK);
  ASSERT_EQ(aclrtWaitAndResetNotify(gate, stream, 0), OK);
  const aclTensor* const x = aclCreateTensor(Dims{2}.data(), 1, ACL_INT32, Dims{2}.data(), 0,
                                             ACL_FORMAT_ND, Dims{3}.data(), 1, values.data());
  const Prepared call = Scale(x, 3, y);
  aclDestroyTensor(x);
  ASSERT_EQ(call.Queue(aclnnScale, stream), OK);
  EXPECT_THAT(y.storage(), ElementsAre(0, 0));
  values[2] = 4;
  ASSERT_EQ(aclrtRecordNotify(gate, opener), OK);
  ASSERT_EQ(aclrtSynchronizeStream(stream), OK);
  EXPECT_THAT(y.storage(), ElementsAre(3, 12));
  EXPECT_EQ(aclrtDestroyNotify(gate) | aclrtDestroyStream(stream) | aclrtDestroyStream(opener), OK);
}

TEST(Executor, IsCapturedAndReplayed) {
  const Tensor<int32_t> x(ACL_INT32, {2}, {1, 0, 2}, {2});
  aclrtStream stream = nullptr;
  aclmdlRI model = nullptr;
  ASSERT_EQ(aclrtCreateStream(&stream), OK);
  const Prepared call = Scale(x, 3, x);
  ASSERT_EQ(aclmdlRICaptureBegin(stream, ACL_MODEL_RI_CAPTURE_MODE_GLOBAL), OK);
  ASSERT_EQ(call.Queue(aclnnScale, stream), OK) << RecentMessage();
  ASSERT_EQ(aclmdlRICaptureEnd(stream, &model), OK);
  EXPECT_THAT(x.storage(), ElementsAre(1, 0, 2));
  for (int replay = 0; replay < 2; ++replay) ASSERT_EQ(aclmdlRIExecuteAsync(model, stream), OK);
  ASSERT_EQ(aclrtSynchronizeStream(stream), OK);
  EXPECT_THAT(x.storage(), ElementsAre(9, 0, 18));
  EXPECT_EQ(aclmdlRIDestroy(model) | aclrtDestroyStream(stream), OK);
}

}  // namespace
}  // namespace foothill::testing
