#include <gmock/gmock.h>

#include "step.h"

namespace mla_test {
namespace {

using namespace atb;
using ::testing::HasSubstr;

// Refusals are expected here, so they are not logged.
class Interface : public ::testing::Test {
 protected:
  Interface() {
    Utils::SetLogLevel(LogLevel::NONE);
    aclGetRecentErrMsg();
  }
  ~Interface() override {
    Utils::ResetLogLevel();
    DestroyOperation(operation_);
  }

  static std::string Message() {
    const char* message = aclGetRecentErrMsg();
    return message != nullptr ? message : "";
  }

  static void ExpectRefusal(Status status, ErrorType code, const std::string& text) {
    EXPECT_EQ(status, code) << text;
    EXPECT_THAT(Message(), HasSubstr(text));
  }

  Operation* operation_ = nullptr;
  uint64_t bytes_ = 0;
};

// Spoils each tensor in each way in turn.
TEST_F(Interface, AWrongTensorIsRefusedByName) {
  for (const Case& c : {Case{Type::kHalf, false, 2}, Case{Type::kBFloat16, true, 0},
                        Case{Type::kBFloat16, false, 1}}) {
    Step step(c);
    for (const std::string name :
         {"input",    "gamma0",      "beta0",       "quantScale0", "quantOffset0", "wdqkv",
          "deScale0", "bias0",       "gamma1",      "beta1",       "quantScale1",  "quantOffset1",
          "wuq",      "deScale1",    "bias1",       "gamma2",      "cos",          "sin",
          "wuk",      "kvCache",     "kvCacheRope", "slotmapping", "ctkvScale",    "qNopeScale",
          "qOut0",    "kvCacheOut0", "qOut1",       "kvCacheOut1"}) {
      TensorDesc& desc = step[name].desc;
      const TensorDesc right = desc;
      if (right.shape.dimNum == 0) continue;
      const auto expect = [&](ErrorType code, const char* problem) {
        ExpectRefusal(step.Queue(), code, ": " + name + problem);
        desc = right;
      };
      desc.dtype = ACL_DOUBLE;
      expect(ERROR_INVALID_TENSOR_INI_MATCH, " has the type double");
      desc.format = ACL_FORMAT_NHWC;
      expect(ERROR_INVALID_TENSOR_INI_MATCH, " has the format nhwc");
      ++desc.shape.dims[desc.shape.dimNum - 1];
      expect(ERROR_INVALID_TENSOR_DIM, " has the shape");
      while (desc.shape.dimNum < 6) desc.shape.dims[desc.shape.dimNum++] = 1;
      expect(ERROR_INVALID_TENSOR_DIM_NUM, " has the shape");
      desc.shape.dims[0] = 0;
      expect(ERROR_INVALID_TENSOR_SIZE, " is ");
      desc.shape.dimNum = 0;
      expect(ERROR_INVALID_TENSOR_DIM, " is missing");
    }
    EXPECT_EQ(aclrtSynchronizeStream(Stream()), ACL_SUCCESS);
    EXPECT_TRUE(step.IsUntouched());
  }
}

TEST_F(Interface, Limits) {
  const auto refused = [](int cache_mode, const std::string& name, const Shape& shape,
                          const std::string& text) {
    Step step({.cache_mode = cache_mode});
    step.Reshape(name, shape);
    ExpectRefusal(step.Queue(), ERROR_INVALID_TENSOR_DIM, text);
  };
  refused(0, "input", {1025, 7168}, "input must have from 1 to 1024 tokens");
  refused(0, "input", {2, 4096}, "input has the shape [2, 4096], but must have [2, 7168]");
  refused(0, "kvCache", {2, 129, 1, 576}, "kvCache has pages of 129 rows");
  refused(3, "kvCache", {2, 32, 64, 16}, "must have [2, 32, 128, 16]");
  refused(1, "kvCacheOut1", {1, 128, 1, 64}, "kvCacheOut1 has the shape");
}

TEST_F(Interface, WeightsMustBeQuantisedAndNz) {
  ExpectRefusal(Step({.weights_nz = false}).Queue(), ERROR_INVALID_TENSOR_INI_MATCH,
                "wdqkv has the format nd, but must have fractal_nz");
  Step step({});
  step["wdqkv"].desc.dtype = step["wuq"].desc.dtype = ACL_FLOAT16;
  ExpectRefusal(step.Queue(), ERROR_INVALID_TENSOR_DTYPE, "not quantised");
}

TEST_F(Interface, OtherSpellingsOfAShapeAndUnusedTensorsAreAccepted) {
  Step step({.per_token = true, .cache_mode = 3, .wuk_nz = true});
  step.Reshape("wdqkv", {2112, 7168});
  step.Reshape("wuq", {48, 36, 16, 32});
  step.Reshape("wuk", {3, 128, 512});
  for (const char* name : {"kvCache", "kvCacheOut0"}) step.Reshape(name, {1, 64, 128, 16});
  for (const char* name : {"kvCacheRope", "kvCacheOut1"}) step.Reshape(name, {1, 8, 128, 16});
  step["bias0"] = step["qNopeScale"] = step["cos"];
  ASSERT_TRUE(RunsCleanly([&] { return step.Queue(); }));
  EXPECT_TRUE(step.MatchesReference());
}

TEST_F(Interface, WrongModes) {
  using Param = infer::MlaPreprocessParam;
  const auto refused = [&](const Param& param, const std::string& text) {
    ExpectRefusal(CreateOperation(param, &operation_), ERROR_INVALID_PARAM, text);
    EXPECT_EQ(operation_, nullptr);
  };
  refused({.cacheMode = Param::CacheMode{4}}, "cacheMode is 4");
  refused({.quantMode = Param::PER_TOKEN_QUANT_ASYMM}, "quantMode is 2");
  refused({.quantMode = Param::UNQUANT}, "quantMode is 3");
  refused({.rsv = {0, 1}}, "rsv");

  ASSERT_EQ(Step({.cache_mode = 0}).Plan(&operation_, &bytes_), NO_ERROR);
  ExpectRefusal(Step({}).Plan(&operation_, &bytes_), ERROR_INVALID_PARAM, "the same cacheMode");
}

TEST_F(Interface, Handles) {
  Step step({});
  ExpectRefusal(step.Plan(nullptr, &bytes_), ERROR_INVALID_OPERATION_ADDR, "op is null");
  ExpectRefusal(step.Plan(&operation_, nullptr), ERROR_INVALID_PARAM, "workspaceSize is null");
  ExpectRefusal(AtbMLAPreprocess(nullptr, 0, nullptr, Context()), ERROR_INVALID_OPERATION_ADDR,
                "op is null");

  const auto view = [&](const Shape& strides, int64_t offset) {
    const int64_t dims[] = {2, 64};
    return aclCreateTensor(dims, 2, ACL_FLOAT16, strides.data(), offset, ACL_FORMAT_ND, dims, 2,
                           static_cast<uint16_t*>(step["sin"].deviceData) - offset);
  };
  aclTensor* sin = view({1, 2}, 0);
  ExpectRefusal(step.Plan(&operation_, &bytes_, {{"sin", sin}}), ERROR_INVALID_PARAM,
                "sin is not contiguous");
  aclDestroyTensor(sin);
  ExpectRefusal(step.Plan(&operation_, &bytes_, {{"sin", sin}}), ERROR_INVALID_PARAM,
                "sin is not a live aclTensor");

  sin = view({64, 1}, 48);
  ASSERT_EQ(step.Plan(&operation_, &bytes_, {{"sin", sin}}), NO_ERROR);
  aclDestroyTensor(sin);
  ASSERT_TRUE(RunsCleanly(
      [&] { return AtbMLAPreprocess(step.Allocate(bytes_), bytes_, operation_, Context()); }));
  EXPECT_TRUE(step.MatchesReference());
}

TEST_F(Interface, ASlotOutsideTheCacheIsAFaultEvenIfItsAllocationGoesOn) {
  for (const int slot : {128, -2, INT32_MAX}) {
    Step step({.cache_mode = 0});
    for (const char* name : {"kvCache", "kvCacheOut0"}) step.Reshape(name, {1, 128, 1, 576});
    step.slots()[0] = 127;
    step.slots()[1] = slot;
    ::testing::internal::CaptureStderr();
    ASSERT_EQ(step.Queue(), NO_ERROR);
    EXPECT_NE(aclrtSynchronizeStream(Stream()), ACL_SUCCESS);
    ::testing::internal::GetCapturedStderr();
    const std::string message = Message();
    EXPECT_THAT(message, HasSubstr("out-of-bounds"));
    EXPECT_THAT(message, HasSubstr("token 1 has slot " + std::to_string(slot) +
                                   ", but the cache has 128 rows"));
    EXPECT_TRUE(step.IsUntouched());
  }
}

TEST_F(Interface, OneSetupServesStepsAtOtherAddresses) {
  const Case c{Type::kBFloat16, false, 2};
  Step first(c), second(c);
  ASSERT_EQ(CreateOperation(first.Param(), &operation_), NO_ERROR);
  EXPECT_EQ(operation_->GetName(), "MlaPreprocessOperation");
  EXPECT_EQ(operation_->GetInputNum(), 24u);

  VariantPack shapes;
  SVector<TensorDesc> inputs, outputs;
  for (const Tensor& tensor : first.Pack().inTensors) {
    inputs.push_back(tensor.desc);
    shapes.inTensors.push_back({tensor.desc});
  }
  ASSERT_EQ(operation_->InferShape(inputs, outputs), NO_ERROR);
  ASSERT_EQ(outputs.size(), operation_->GetOutputNum());
  for (const TensorDesc& desc : outputs) shapes.outTensors.push_back({desc});
  ASSERT_EQ(operation_->Setup(shapes, bytes_, Context()), NO_ERROR);

  uint8_t* workspace = first.Allocate(bytes_);
  ASSERT_TRUE(RunsCleanly([&] {
    return operation_->Execute(first.Pack(), workspace, bytes_, Context()) +
           operation_->Execute(second.Pack(), workspace, bytes_, Context());
  }));
  EXPECT_TRUE(first.MatchesReference());
  EXPECT_TRUE(second.MatchesReference());
}

}  // namespace
}  // namespace mla_test
