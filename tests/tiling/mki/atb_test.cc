// ATB's context and operations, over the kernel class that mki_test.cc registers.
#include "atb/utils.h"
#include "foothill/atb/kernel_operation.h"
#include "scripted.h"

namespace foothill::testing {
namespace {

using namespace ::atb;

// Its second input is unused.
class Accumulating final : public atb::KernelOperation {
 public:
  Accumulating() : KernelOperation("Accumulating", {"x", "spare"}, {"y"}) {}

 private:
  bool Uses(size_t input) const override { return input == 0; }

  Mki::Status InferOutputs(const Tensors& inputs, Tensors& outputs) const override {
    outputs[0] = inputs[0];
    return Mki::Status::OkStatus();
  }

  Mki::LaunchParam Arrange(const Tensors& inputs, const Tensors& outputs) const override {
    Mki::LaunchParam launch;
    launch.AddInTensor(inputs[0]);
    launch.AddOutTensor(outputs[0]);
    launch.SetParam(Script([](Mki::KernelInfo& info) {
      TileAccumulate(info);
      info.GetScratchSizes() = {kScratchBytes};
    }));
    return launch;
  }

  Mki::Status Choose(const Mki::LaunchParam&, std::unique_ptr<Mki::Kernel>& kernel) const override {
    kernel.reset(Mki::Ops::Instance().GetKernelInstance("Scripted"));
    return Mki::Status::OkStatus();
  }

  static constexpr uint64_t kScratchBytes = 4;
};

// The entry takes the scratch buffer for its tiling, so y += 3 * x + the workspace's first word.
class Atb : public WithStream {
 protected:
  Atb() {
    CreateContext(&context_);
    context_->SetExecuteStream(stream_);
    const TensorDesc desc{ACL_INT32, ACL_FORMAT_ND, {{1}, 1}};
    pack_ = {{{desc, x_.data(), nullptr, 4}, {}}, {{desc, y_.data(), nullptr, 4}}};
  }
  ~Atb() override { DestroyContext(context_); }

  Status SetUpOperation() { return operation_.Setup(pack_, bytes_, context_); }
  Status Execute(const VariantPack& pack = {}) {
    return operation_.Execute(pack, reinterpret_cast<uint8_t*>(workspace_.data()), bytes_,
                              context_);
  }

  static void ExpectRefusal(Status status, const std::string& text,
                            ErrorType code = ERROR_INVALID_PARAM) {
    EXPECT_EQ(status, code) << text;
    const char* message = aclGetRecentErrMsg();
    EXPECT_THAT(message != nullptr ? message : "", ::testing::HasSubstr(text));
  }

  DeviceArray<int32_t> x_{std::vector{5}};
  DeviceArray<int32_t> y_{std::vector{0}};
  DeviceArray<int32_t> workspace_{std::vector{1000}};
  Context* context_ = nullptr;
  Accumulating operation_;
  VariantPack pack_;
  uint64_t bytes_ = 0;
};

TEST_F(Atb, AnEmptyPackMeansTheLastOne) {
  ASSERT_EQ(SetUpOperation(), NO_ERROR);
  EXPECT_EQ(bytes_, 4u);
  EXPECT_EQ(Execute(), NO_ERROR);
  const DeviceArray<int32_t> other(std::vector{1});
  pack_.inTensors[0].deviceData = other.data();
  EXPECT_EQ(Execute(pack_), NO_ERROR);
  EXPECT_EQ(Execute(), NO_ERROR);
  Synchronize();
  EXPECT_EQ(y_[0], 1015 + 2 * 1003);
}

TEST_F(Atb, ExecuteSplitsIntoTwoHalves) {
  ASSERT_EQ(SetUpOperation(), NO_ERROR);
  context_->SetExecuteType(EXECUTE_LAUNCH);
  ExpectRefusal(Execute(), "must follow EXECUTE_PRELAUNCH");
  context_->SetExecuteType(EXECUTE_PRELAUNCH);
  EXPECT_EQ(Execute(pack_), NO_ERROR);
  Synchronize();
  EXPECT_EQ(y_[0], 0);
  context_->SetExecuteType(EXECUTE_LAUNCH);
  EXPECT_EQ(Execute(pack_), NO_ERROR);
  context_->SetExecuteType(EXECUTE_NORMAL);
  Synchronize();
  EXPECT_EQ(y_[0], 1015);
}

TEST_F(Atb, AnOperationChoosesAmongTheContextsStreams) {
  ASSERT_EQ(SetUpOperation(), NO_ERROR);
  EXPECT_EQ(context_->SetExecuteStreams({nullptr, stream_}), NO_ERROR);
  ExpectRefusal(Execute(), "has no stream 0");
  SetExecuteStreamId(&operation_, 2);
  ExpectRefusal(Execute(), "has no stream 2");
  SetExecuteStreamId(&operation_, 1);
  EXPECT_EQ(GetExecuteStreamId(&operation_), 1u);
  EXPECT_EQ(Execute(), NO_ERROR);
  Synchronize();
  EXPECT_EQ(y_[0], 1015);
}

TEST_F(Atb, ExecuteRefusesWhatSetupDidNotSee) {
  ExpectRefusal(Execute(), "Accumulating: Setup has not succeeded");
  ASSERT_EQ(SetUpOperation(), NO_ERROR);
  const auto with_y = [&](const std::function<void(Tensor&)>& spoil) {
    VariantPack pack = pack_;
    spoil(pack.outTensors[0]);
    return Execute(pack);
  };
  ExpectRefusal(with_y([](Tensor& y) { y.desc.shape.dims[0] = 2; }), "y is int32 nd [2], but was");
  ExpectRefusal(with_y([](Tensor& y) { y.deviceData = nullptr; }), "y has no device data");
  ExpectRefusal(with_y([](Tensor& y) { y.dataSize = 3; }), "y has a dataSize of 3");
  ExpectRefusal(operation_.Execute({}, nullptr, 4, context_), "workspace is null");
  ExpectRefusal(operation_.Execute({}, nullptr, 3, context_), "asked for 4 bytes");
  ExpectRefusal(operation_.Execute({}, nullptr, 4, nullptr), "context is not the one");

  ExpectRefusal(operation_.Setup(pack_, bytes_, nullptr), "context is null");
  pack_.inTensors[0].desc.shape.dimNum = 9;
  ExpectRefusal(SetUpOperation(), "x has 9 dimensions", ERROR_INVALID_TENSOR_DIM);
  pack_.inTensors.resize(1);
  ExpectRefusal(SetUpOperation(), "takes 2 inputs, not 1", ERROR_INVALID_IN_TENSOR_NUM);
  ExpectRefusal(Execute(), "Setup has not succeeded");
  Synchronize();
  EXPECT_EQ(y_[0], 0);
}

TEST_F(Atb, TheContextChecksItsArguments) {
  Context* other = nullptr;
  ExpectRefusal(CreateContext(nullptr), "context is null");
  ExpectRefusal(CreateContext(&other, 127, 32), "hostTilingBlockNum");
  ExpectRefusal(CreateContext(&other, 128, 1025), "deviceTilingBlockNum");
  ExpectRefusal(CreateContext(&other, std::malloc, nullptr), "both alloc and dealloc");
  ExpectRefusal(context_->SetExecuteStreams({}), "at least one stream");
  ExpectRefusal(context_->SetExecuteType(ExecuteType{3}), "3 is not an ExecuteType");
  ExpectRefusal(context_->SetLaunchMode(LaunchMode{2}), "2 is not a LaunchMode");
  EXPECT_EQ(other, nullptr);
}

TEST(AtbUtils, Sizes) {
  EXPECT_EQ(Utils::GetTensorSize(TensorDesc{ACL_BF16, ACL_FORMAT_ND, {{3, 5}, 2}}), 30u);
  EXPECT_EQ(Utils::GetTensorSize(TensorDesc{ACL_INT64, ACL_FORMAT_ND, {{INT64_MAX}, 1}}), 0u);
  EXPECT_EQ(Utils::GetTensorNumel(Tensor{}), 0u);
}

}  // namespace
}  // namespace foothill::testing
