#define OperationPlaceHolder "Copying"

#include <fstream>

#include "mki/utils/platform/platform_info.h"
#include "scripted.h"

extern "C" void Record();
extern "C" void Accumulate();

namespace foothill::testing {
namespace {

using namespace Mki;
using ::testing::ElementsAre;
using ::testing::HasSubstr;

class Copying : public OperationBase {
 public:
  using OperationBase::OperationBase;

  Kernel* GetBestKernel(const LaunchParam&) const override { return GetKernelByName("Scripted"); }

 private:
  Status InferShapeImpl(const LaunchParam& launch, SVector<Tensor>& outputs) const override {
    outputs[0].desc = launch.GetInTensor(0).desc;
    return Status::OkStatus();
  }
};

class Unrelated : public Copying {
  using Copying::Copying;
};

REG_KERNEL_ENTRY(ascend950, Scripted, Accumulate);
REG_KERNEL_ENTRY(ascend910b, Scripted, Record, {kRecord, 1000});
REG_KERNEL_BASE(Scripted);
REG_OPERATION(Copying);
REG_OPERATION(Unrelated);
REG_KERNEL_ENTRY(ascend910b, Scripted, Accumulate, {kAccumulate});

Tensor TensorAt(void* data) { return {{TENSOR_DTYPE_INT32, TENSOR_FORMAT_ND, {1}}, data, 4}; }

uint64_t Number(const void* pointer) { return reinterpret_cast<uint64_t>(pointer); }

class Launch : public WithStream {
 protected:
  Launch() {
    run_.SetStream(stream_);
    launch_.AddInTensor(TensorAt(x_.data()));
    launch_.AddOutTensor(TensorAt(y_.data()));
  }

  Status Init(const Script& script) {
    launch_.SetParam(script);
    return kernel_->Init(launch_);
  }
  Status Run() { return kernel_->Run(launch_, run_); }

  static void ExpectFailure(const Status& status, ErrorType code, const std::string& text) {
    EXPECT_FALSE(status.Ok());
    EXPECT_EQ(status.Code(), code) << text;
    EXPECT_THAT(status.Message(), HasSubstr(text));
  }

  std::unique_ptr<Kernel> kernel_{Ops::Instance().GetKernelInstance("Scripted")};
  DeviceArray<int32_t> x_{std::vector{5}};
  DeviceArray<int32_t> y_{std::vector{1}};
  LaunchParam launch_;
  RunInfo run_;
};

TEST_F(Launch, FillsTheSlotsInOrderAroundTheSyncAddress) {
  const DeviceArray<uint64_t> out(7);
  const DeviceArray<uint8_t> scratch(128);
  launch_.GetInTensor(0) = {};
  launch_.GetOutTensor(0).data = out.data();
  ASSERT_TRUE(Init([](KernelInfo& info) {
                info.SetTilingId(1000);
                info.SetHwsyncIdx(3);
                info.GetScratchSizes() = {96, 32};
              }).Ok());
  EXPECT_EQ(kernel_->GetKernelInfo().GetTotalScratchSize(), 128u);
  ExpectFailure(Run(), ERROR_INVALID_VALUE, "call SetScratchDeviceAddr");
  run_.SetScratchDeviceAddr(scratch.data());
  ASSERT_TRUE(Run().Ok());
  Synchronize();

  void* sync = nullptr;
  void* overflow = nullptr;
  aclrtGetHardwareSyncAddr(&sync);
  aclrtCtxGetFloatOverflowAddr(&overflow);
  EXPECT_THAT(out.ToVector(),
              ElementsAre(0, 1000, Number(scratch.data()), Number(sync), Number(&scratch[96]),
                          ::testing::Ne(0), Number(overflow)));
}

TEST_F(Launch, TheTilingAndConstantsTravelWithEachLaunchAndEachClone) {
  ASSERT_TRUE(Init(TileAccumulate).Ok());
  ASSERT_TRUE(Run().Ok());
  kernel_.reset(kernel_->Clone());
  ASSERT_TRUE(Run().Ok());
  kernel_ = nullptr;
  Synchronize();
  EXPECT_EQ(y_[0], 1 + 2 * 115);
}

TEST_F(Launch, ClearsWhatTheTilingAsksFor) {
  ASSERT_TRUE(Init([](KernelInfo& info) {
                TileAccumulate(info);
                info.SetMemsetInfo(2, sizeof(int32_t));
              }).Ok());
  ASSERT_TRUE(Run().Ok());
  Synchronize();
  EXPECT_EQ(y_[0], 115);
}

TEST_F(Launch, TheCallerMayHoldTheTilingAndTheArguments) {
  std::vector<uint8_t> tiling(kTilingBytes);
  kernel_->SetLaunchWithTiling(false);
  ExpectFailure(Init(TileAccumulate), ERROR_INVALID_VALUE, "SetTilingHostAddr gave 0");
  kernel_->SetTilingHostAddr(tiling.data(), tiling.size());
  ASSERT_TRUE(Init(TileAccumulate).Ok());
  ExpectFailure(Run(), ERROR_INVALID_VALUE, "call SetTilingDeviceAddr");

  const DeviceArray<uint8_t> device_tiling(tiling);
  run_.SetTilingDeviceAddr(device_tiling.data());
  std::vector<uint8_t> arguments(kernel_->GetKernelInfo().GetArgsSize());
  ASSERT_TRUE(kernel_->BuildArgs(launch_, run_, arguments.data()).Ok());
  const DeviceArray<uint8_t> device_arguments(arguments);
  ASSERT_TRUE(kernel_->RunWithArgs(device_arguments.data(), stream_, true).Ok());
  ASSERT_TRUE(Run().Ok());
  Synchronize();
  EXPECT_EQ(y_[0], 1 + 2 * 115);
}

TEST_F(Launch, AnImageDispatchesByTheEndsOfItsNames) {
  std::ifstream file(TEST_IMAGE, std::ios::binary);
  static const std::vector<uint8_t> image(std::istreambuf_iterator<char>(file), {});
  static BinHandle handle;
  handle.Add({.soc = "ascend910b", .image = image.data(), .image_bytes = image.size()});
  kernel_ = std::make_unique<Scripted>("FromImage", &handle);
  EXPECT_EQ(kernel_->GetType(), KERNEL_TYPE_AI_CORE);
  for (const int id : {3, 4}) {
    ASSERT_TRUE(Init([&](KernelInfo& info) { info.SetTilingId(id); }).Ok());
    ASSERT_TRUE(Run().Ok());
    Synchronize();
    EXPECT_EQ(x_[0], 10 * id);
  }
  ASSERT_TRUE(Init([](KernelInfo& info) { info.SetTilingId(5); }).Ok());
  ExpectFailure(Run(), ERROR_LAUNCH_KERNEL_ERROR, "ends in _5");
}

TEST_F(Launch, RefusesABadTiling) {
  const std::pair<Script, const char*> rows[] = {
      {[](KernelInfo& info) { info.SetHwsyncIdx(3); }, "argument 3 cannot be"},
      {[](KernelInfo& info) { TileAccumulate(info), info.SetHwsyncIdx(1); },
       "argument 1 cannot be"},
      {[](KernelInfo& info) { info.SetMemsetInfo(4, 8); }, "no argument 4"},
      {[](KernelInfo& info) { info.SetTilingUsedSize(kTilingBytes + 1); }, "bad value"},
      {[](KernelInfo& info) { info.AddConstTensorData<int>(0, SVector<int>{1}); }, "bad value"},
  };
  for (const auto& [script, text] : rows) {
    ASSERT_TRUE(Init(TileAccumulate).Ok());
    ExpectFailure(Init(script), ERROR_INVALID_VALUE, text);
    ExpectFailure(Run(), ERROR_INVALID_VALUE, "Scripted: Init has not succeeded");
  }
}

TEST_F(Launch, RefusesABadLaunch) {
  const std::pair<Script, const char*> rows[] = {
      {[](KernelInfo& info) { info.SetTilingId(9); }, "for tiling id 9 on ascend910b"},
      {[](KernelInfo& info) { info.SetTilingId(kRecord); }, "Record takes 7 arguments"},
      {[](KernelInfo& info) { TileAccumulate(info), info.SetBlockDim(0); }, "block"},
  };
  for (const auto& [script, text] : rows) {
    ASSERT_TRUE(Init(script).Ok());
    ExpectFailure(Run(), ERROR_LAUNCH_KERNEL_ERROR, text);
  }
  launch_.AddInTensor({});
  ExpectFailure(Run(), ERROR_INVALID_VALUE, "number of tensors has changed");
  launch_.GetInTensor(0).desc.dims = {4, -1};
  ExpectFailure(Init(TileAccumulate), ERROR_INVALID_VALUE, "an input is malformed");
}

TEST_F(Launch, AnOperationHasItsOwnKernelsAndChecksItsOutputs) {
  EXPECT_EQ(Ops::Instance().GetOperationByName("Missing"), nullptr);
  EXPECT_EQ(Ops::Instance().GetOperationByName("Unrelated")->GetBestKernel(launch_), nullptr);
  const Operation* operation = Ops::Instance().GetOperationByName("Copying");
  kernel_.reset(operation->GetBestKernel(launch_));
  EXPECT_EQ(kernel_->GetName(), "Scripted");
  EXPECT_EQ(kernel_->GetType(), KERNEL_TYPE_AIV);

  launch_.GetInTensor(0).desc.dims = {2, 3};
  EXPECT_FALSE(operation->IsConsistent(launch_));
  EXPECT_TRUE(operation->InferShape(launch_).Ok());
  EXPECT_EQ(launch_.GetOutTensor(0).ToString(), "int32 nd [2, 3]");
  EXPECT_TRUE(operation->IsConsistent(launch_));
  launch_.AddInTensor({});
  ExpectFailure(operation->InferShape(launch_), ERROR_INFERSHAPE_ERROR, "takes 1 inputs");
}

TEST(Values, AnyAndSVectorCheckTheirUse) {
  const Any any = 5;
  EXPECT_EQ(AnyCast<int>(any), 5);
  EXPECT_THROW(AnyCast<long>(any), std::bad_cast);
  EXPECT_EQ(Any().Type(), typeid(void));

  SVector<int, 3> values = {1, 3};
  values.insert(1, 2);
  EXPECT_THAT(values, ElementsAre(1, 2, 3));
  EXPECT_THROW(values.push_back(4), MaxSizeExceeded);
  EXPECT_THROW(values[3], std::out_of_range);
}

TEST(Values, Tensors) {
  TensorDesc desc{GetDTypeWithStr("bf16"), GetFormatWithStr("fractal_nz"), {2, 1, 3}, {3, 9, 1}};
  EXPECT_EQ(desc.dtype, 27);
  EXPECT_EQ(desc.format, 29);
  EXPECT_EQ(GetTensorElementSize(desc.dtype), 2u);
  EXPECT_EQ(GetTensorElementSize(static_cast<TensorDType>(5)), 0u);
  EXPECT_TRUE(desc.IsContiguous());
  desc.strides[0] = 4;
  EXPECT_FALSE(desc.IsContiguous());
  desc.View({6});
  EXPECT_THAT(desc.dims, ElementsAre(6));
  desc.dims = {INT64_MAX, 2};
  EXPECT_EQ(desc.Numel(), 0);
}

TEST(Platform, IsTheReportedChip) {
  PlatformInfo& platform = PlatformInfo::Instance();
  EXPECT_EQ(platform.GetPlatformType(), PlatformType::ASCEND_910B);
  EXPECT_EQ(platform.GetCoreNum(CoreType::CORE_TYPE_CUBE), 24u);
  EXPECT_EQ(platform.GetCoreNum(CoreType::CORE_TYPE_VECTOR), 48u);
  EXPECT_EQ(platform.GetUbSize(), 196608u);
  EXPECT_EQ(platform.GetL0CSize(), 131072u);
}

TEST(Log, ShowsErrorsAndDoesNotEvaluateTheRest) {
  int evaluated = 0;
  const auto check = [](int value) {
    MKI_CHECK(value > 0, "value is " << value, return false);
    return true;
  };
  ::testing::internal::CaptureStderr();
  MKI_LOG(WARN) << ++evaluated;
  MKI_LOG_IF(evaluated > 0, ERROR) << ++evaluated;
  MKI_FLOG_ERROR("%d%%", 50);
  EXPECT_TRUE(check(1));
  EXPECT_FALSE(check(-1));
  EXPECT_THAT(::testing::internal::GetCapturedStderr(),
              ::testing::MatchesRegex(".ERROR. mki_test.cc:[0-9]+: 50%\n"
                                      ".ERROR. mki_test.cc:[0-9]+: value is -1\n"));
  EXPECT_EQ(evaluated, 0);
}

}  // namespace
}  // namespace foothill::testing
