#include <fstream>
#include <iterator>

#include "acl/acl_rt_api.h"
#include "foothill/cce/registry.h"
#include "runtime/rt.h"
#include "tests/acl_compat/acl/fixture.h"

uint32_t device_table[4] = {1, 2, 3, 4};
extern const uint32_t kDeviceConstant = 5;

namespace foothill::test {
namespace {

struct CombineArguments {
  uint64_t* out;
  uint16_t small;
  uint32_t large;
};

std::string Image() {
  std::ifstream file(TEST_BINARY, std::ios::binary);
  return {std::istreambuf_iterator<char>(file), {}};
}

class Binary : public AclTest {
 protected:
  Binary() {
    EXPECT_OK(aclrtBinaryLoadFromFile(TEST_BINARY, nullptr, &binary_));
    combine_ = Function("combine_7");
  }
  ~Binary() override { aclrtBinaryUnLoad(binary_); }

  aclrtFuncHandle Function(const char* name) {
    aclrtFuncHandle function = nullptr;
    EXPECT_OK(aclrtBinaryGetFunction(binary_, name, &function));
    return function;
  }

  aclError Combine(aclrtFuncHandle function, aclrtLaunchKernelCfg* config = nullptr) {
    return aclrtLaunchKernelWithHostArgs(function, 1, stream_, config, &arguments_,
                                         sizeof(arguments_), nullptr, 0);
  }

  uint64_t Result() {
    EXPECT_OK(aclrtSynchronizeStream(stream_));
    return std::exchange(*trace_, 0);
  }

  aclrtBinHandle binary_ = nullptr;
  aclrtFuncHandle combine_;
  CombineArguments arguments_{trace_, 20, 3};
};

TEST_F(Binary, LaunchesWithPackedOrSeparateArguments) {
  EXPECT_OK(Combine(combine_));
  EXPECT_EQ(Result(), 123);
  void* separate[] = {&arguments_.out, &arguments_.small, &arguments_.large};
  EXPECT_OK(aclrtLaunchKernelWithArgsArray(combine_, 1, stream_, nullptr, separate));
  EXPECT_EQ(Result(), 123);
  EXPECT_REFUSED(
      aclrtLaunchKernelWithHostArgs(combine_, 1, stream_, nullptr, &arguments_, 8, nullptr, 0),
      107000, "takes 16 bytes");
}

TEST_F(Binary, LoadedFromMemoryHasLinesForItsFindings) {
  const std::string image = Image();
  aclrtBinHandle binary = nullptr;
  aclrtFuncHandle trap = nullptr;
  EXPECT_OK(aclrtBinaryLoadFromData(image.data(), image.size(), nullptr, &binary));
  EXPECT_OK(aclrtBinaryGetFunction(binary, "trap", &trap));
  EXPECT_OK(Combine(trap));
  EXPECT_REFUSED(aclrtSynchronizeStream(stream_), 507035, "binary.asc:");
  EXPECT_OK(aclrtBinaryUnLoad(binary));
}

TEST_F(Binary, ArgumentsOnTheDeviceAreReadWhenTheKernelStarts) {
  auto* on_device = OnDevice<CombineArguments>();
  Gate gate(stream_);
  EXPECT_OK(aclrtLaunchKernel(combine_, 1, on_device, sizeof(arguments_), stream_));
  *on_device = arguments_;
  gate.Open();
  EXPECT_EQ(Result(), 123);
  EXPECT_REFUSED(aclrtLaunchKernel(combine_, 0, on_device, 16, stream_), 107000, "block count");
  EXPECT_REFUSED(aclrtLaunchKernelV2(combine_, 1, &arguments_, 16, nullptr, stream_), 107000,
                 "not device memory");
}

TEST_F(Binary, ArgumentListsCanBeUpdated) {
  aclrtArgsHandle list = nullptr;
  aclrtParamHandle last = nullptr;
  EXPECT_OK(aclrtKernelArgsInit(combine_, &list));
  EXPECT_OK(aclrtKernelArgsAppend(list, &arguments_.out, 8, &last));
  EXPECT_OK(aclrtKernelArgsAppend(list, &arguments_.small, 2, &last));
  EXPECT_OK(aclrtKernelArgsAppend(list, &arguments_.large, 4, &last));
  uint32_t larger = 4;
  EXPECT_OK(aclrtKernelArgsParaUpdate(list, last, &larger, 4));
  EXPECT_REFUSED(aclrtLaunchKernelWithConfig(combine_, 1, stream_, nullptr, list, nullptr), 107000,
                 "Finalize");
  EXPECT_OK(aclrtKernelArgsFinalize(list));
  EXPECT_REFUSED(aclrtKernelArgsAppend(list, &larger, 4, &last), 207000, "finalized");
  EXPECT_REFUSED(aclrtLaunchKernelWithConfig(combine_, 0, stream_, nullptr, list, nullptr), 100000,
                 "numBlocks");
  EXPECT_OK(aclrtLaunchKernelWithConfig(combine_, 1, stream_, nullptr, list, nullptr));
  EXPECT_EQ(Result(), 124);
  EXPECT_REFUSED(aclrtKernelArgsFinalize(OnDevice(1024)), 107017, "argument list");
}

TEST_F(Binary, PlaceholdersInTheUsersMemoryPointToCopies) {
  const aclrtFuncHandle fetch = Function("fetch_8");
  size_t list_bytes = 0;
  size_t bytes = 0;
  EXPECT_OK(aclrtKernelArgsGetHandleMemSize(fetch, &list_bytes));
  EXPECT_OK(aclrtKernelArgsGetMemSize(fetch, 24, &bytes));
  void* list = Pinned<char>(list_bytes);
  EXPECT_OK(aclrtKernelArgsInitByUserMem(fetch, list, Pinned<char>(bytes), bytes));
  aclrtParamHandle parameter = nullptr;
  void* data = nullptr;
  EXPECT_OK(aclrtKernelArgsAppend(list, &trace_, 8, &parameter));
  EXPECT_OK(aclrtKernelArgsAppendPlaceHolder(list, &parameter));
  EXPECT_REFUSED(aclrtKernelArgsGetPlaceHolderBuffer(list, parameter, bytes, &data), 107000,
                 "do not fit");
  ASSERT_EQ(aclrtKernelArgsGetPlaceHolderBuffer(list, parameter, 8, &data), 0);
  *static_cast<uint64_t*>(data) = 42;
  EXPECT_OK(aclrtKernelArgsFinalize(list));
  Gate gate(stream_);
  EXPECT_OK(aclrtLaunchKernelWithConfig(fetch, 1, stream_, nullptr, list, nullptr));
  *static_cast<uint64_t*>(data) = 0;
  gate.Open();
  EXPECT_EQ(Result(), 42);
}

TEST_F(Binary, ChecksAttributes) {
  aclrtLaunchKernelAttr attributes[] = {
      {ACL_RT_LAUNCH_KERNEL_ATTR_TIMEOUT, {.timeout = 0}},
      {ACL_RT_LAUNCH_KERNEL_ATTR_TIMEOUT_US, {.timeoutUs = {1, 0}}},
      {ACL_RT_LAUNCH_KERNEL_ATTR_BLOCKDIM_OFFSET, {.blockDimOffset = 1}}};
  aclrtLaunchKernelCfg config{attributes, 1};
  EXPECT_OK(Combine(combine_, &config));
  EXPECT_EQ(Result(), 123);
  config.numAttrs = 2;
  EXPECT_REFUSED(Combine(combine_, &config), 107000, "not both");
  config.numAttrs = 3;
  EXPECT_REFUSED(Combine(combine_, &config), 207000, "blockDimOffset");
}

TEST_F(Binary, DescribesItsKernels) {
  char name[10];
  EXPECT_OK(aclrtGetFunctionName(combine_, sizeof(name), name));
  EXPECT_STREQ(name, "combine_7");
  EXPECT_REFUSED(aclrtGetFunctionName(combine_, 9, name), 107000, "needs 10");
  size_t first = 0;
  size_t second = 0;
  EXPECT_OK(aclrtFunctionGetParamCount(combine_, &first));
  EXPECT_EQ(first, 3);
  EXPECT_OK(aclrtFunctionGetParamInfo(combine_, 2, &first, &second));
  EXPECT_EQ(first, offsetof(CombineArguments, large));
  EXPECT_EQ(second, 4);
  EXPECT_OK(aclrtGetFunctionSize(combine_, &first, &second));
  EXPECT_TRUE(first == 0 && second > 0);
  int64_t value = 0;
  EXPECT_OK(aclrtGetFunctionAttribute(combine_, ACL_FUNC_ATTR_KERNEL_TYPE, &value));
  EXPECT_EQ(value, ACL_KERNEL_TYPE_VECTOR);
  void* handle = nullptr;
  EXPECT_OK(aclrtFunctionGetBinary(combine_, &handle));
  EXPECT_EQ(handle, binary_);
  EXPECT_OK(aclrtBinaryGetFunctionByEntry(binary_, 7, &handle));
  EXPECT_EQ(handle, combine_);
  EXPECT_REFUSED(aclrtBinaryGetFunction(binary_, "absent", &handle), 107000, "fetch_8");
  char* start = nullptr;
  void* cube = nullptr;
  EXPECT_OK(aclrtBinaryGetDevAddress(binary_, reinterpret_cast<void**>(&start), &first));
  EXPECT_OK(aclrtGetFunctionAddr(combine_, &cube, &handle));
  EXPECT_TRUE(cube == nullptr && handle > start && handle < start + first);
}

TEST_F(Binary, EachLoadHasItsOwnVariables) {
  aclrtBinHandle again = nullptr;
  aclrtFuncHandle function = nullptr;
  void* bias = nullptr;
  size_t bytes = 0;
  EXPECT_OK(aclrtBinaryLoadFromFile(TEST_BINARY, nullptr, &again));
  EXPECT_OK(aclrtBinaryGetFunction(again, "combine_7", &function));
  EXPECT_OK(aclrtBinaryGetGlobal(again, "bias", &bias, &bytes));
  EXPECT_EQ(bytes, 8);
  EXPECT_OK(aclrtMemsetAsync(bias, 8, 0, 8, stream_));
  EXPECT_OK(Combine(function));
  EXPECT_EQ(Result(), 23);
  EXPECT_OK(Combine(combine_));
  EXPECT_EQ(Result(), 123);
  EXPECT_REFUSED(aclrtBinaryGetGlobal(again, "trap", &bias, nullptr), 107042, "no variable");
  EXPECT_OK(aclrtBinaryUnLoad(again));
}

TEST_F(Binary, QueuedLaunchesOutlastUnloading) {
  Gate gate(stream_);
  EXPECT_OK(Combine(combine_));
  EXPECT_OK(aclrtBinaryUnLoad(binary_));
  EXPECT_REFUSED(Combine(combine_), 107017, "not a live function");
  gate.Open();
  EXPECT_EQ(Result(), 123);
}

TEST_F(Binary, RefusesWhatIsNotOne) {
  aclrtBinHandle binary = nullptr;
  std::string image = Image();
  EXPECT_REFUSED(aclrtBinaryLoadFromFile("/no/such.o", nullptr, &binary), 107000, "No such file");
  EXPECT_REFUSED(aclrtBinaryLoadFromFile("/", nullptr, &binary), 107000, "not a file");
  EXPECT_REFUSED(aclrtBinaryLoadFromData("text", 4, nullptr, &binary), 107000, "not an ELF");
  EXPECT_REFUSED(aclrtBinaryLoadFromData(image.data(), 1024, nullptr, &binary), 107000,
                 "cut short");
  image[19] = 0x10;  // Another machine.
  const aclrtBinary foreign = aclrtCreateBinary(image.data(), image.size());
  EXPECT_REFUSED(aclrtBinaryLoad(foreign, &binary), 107000, "build it from source");
  EXPECT_OK(aclrtDestroyBinary(foreign));
}

TEST_F(Binary, AFaultReachesTheBinarysCallback) {
  aclrtFuncHandle failed = nullptr;
  EXPECT_OK(aclrtBinarySetExceptionCallback(
      binary_,
      [](aclrtExceptionInfo* info, void* result) {
        EXPECT_OK(aclrtGetFuncHandleFromExceptionInfo(info, static_cast<aclrtFuncHandle*>(result)));
      },
      &failed));
  EXPECT_OK(aclrtLaunchKernelWithArgsArray(Function("trap"), 1, stream_, nullptr, nullptr));
  EXPECT_REFUSED(aclrtSynchronizeStream(stream_), 507035, "trap");
  EXPECT_EQ(failed, Function("trap"));
}

TEST_F(Binary, TheRtCallsLoadAndLaunch) {
  const std::string image = Image();
  const rtDevBinary_t description{RT_DEV_BINARY_MAGIC_ELF, 0, image.data(), image.size()};
  void* binary = nullptr;
  EXPECT_OK(rtRegisterAllKernel(&description, &binary));
  uint64_t words[] = {reinterpret_cast<uint64_t>(trace_), 0, 77};
  rtArgsEx_t arguments{words, nullptr, sizeof(words), 8, 16, 0, /*hasTiling=*/1, 0, {}};
  EXPECT_OK(rtKernelLaunchWithHandleV2(binary, 8, 1, &arguments, nullptr, stream_, nullptr));
  EXPECT_EQ(Result(), 77);
  EXPECT_REFUSED(rtKernelLaunchWithHandleV2(binary, 9, 1, &arguments, nullptr, stream_, nullptr),
                 507027, "_9");
  EXPECT_OK(rtFunctionRegister(binary, &binary, "stub", "combine_7", 0));
  EXPECT_OK(rtKernelLaunch(&binary, 1, &arguments_, sizeof(arguments_), nullptr, stream_));
  EXPECT_EQ(Result(), 123);
  EXPECT_OK(rtDevBinaryUnRegister(binary));
}

TEST_F(Binary, AKernelOfTheProgramIsKnownWhileItIsRegistered) {
  static const auto host_function = [] {};
  cce::RegisterKernel(
      {"own", &host_function, [] { return Request(host_function).kernel; }, nullptr, 0, 0});
  aclrtFuncHandle function = nullptr;
  EXPECT_OK(aclrtGetFuncBySymbol(&host_function, &function));
  int64_t ratio = 0;
  EXPECT_OK(aclrtGetFunctionAttribute(function, ACL_FUNC_ATTR_KERNEL_RATIO, &ratio));
  EXPECT_EQ(ratio, 1);
  cce::UnregisterKernel(&host_function);
  EXPECT_REFUSED(Combine(function), 107017, "unloaded");
  EXPECT_REFUSED(aclrtGetFuncBySymbol(&host_function, &function), 107044, "__global__");
}

TEST_F(Binary, ACapturedKernelCanBeInspectedAndChanged) {
  aclmdlRI model = nullptr;
  aclrtStream lane = nullptr;
  aclmdlRITask task = nullptr;
  uint32_t count = 1;
  aclmdlRITaskParams params{};
  EXPECT_OK(aclmdlRICaptureBegin(stream_, ACL_MODEL_RI_CAPTURE_MODE_GLOBAL));
  EXPECT_OK(Combine(combine_));
  EXPECT_OK(aclmdlRICaptureEnd(stream_, &model));
  EXPECT_OK(aclmdlRIGetStreams(model, &lane, &count));
  EXPECT_OK(aclmdlRIGetTasksByStream(lane, &task, &count));
  ASSERT_EQ(aclmdlRITaskGetParams(task, &params), 0);
  EXPECT_EQ(params.kernelTaskParams.funcHandle, combine_);
  static_cast<CombineArguments*>(params.kernelTaskParams.args)->small += 10;
  EXPECT_OK(aclmdlRITaskSetParams(task, &params));
  EXPECT_OK(aclmdlRIUpdate(model));
  EXPECT_OK(aclmdlRIExecuteAsync(model, stream_));
  EXPECT_EQ(Result(), 133);
  EXPECT_OK(aclmdlRIDestroy(model));
}

TEST_F(Binary, APersistentKernelCanBeExchangedByKey) {
  aclmdlRI model = nullptr;
  aclrtStream lane = nullptr;
  uint32_t task = 0;
  uint64_t* words = OnDevice(3);
  words[0] = 8;
  words[1] = 1;
  words[2] = 55;
  void* arguments[] = {trace_, words + 2};
  EXPECT_OK(aclrtCreateStreamWithConfig(&lane, 0, ACL_STREAM_PERSISTENT));
  EXPECT_OK(aclmdlRIBuildBegin(&model, 0));
  EXPECT_OK(aclmdlRIBindStream(model, lane, ACL_MODEL_STREAM_FLAG_HEAD));
  EXPECT_OK(aclrtLaunchKernelWithHostArgs(combine_, 1, lane, nullptr, arguments, 16, nullptr, 0));
  EXPECT_OK(aclrtGetThreadLastTaskId(&task));
  EXPECT_OK(aclmdlRIEndTask(model, lane));
  EXPECT_OK(aclmdlRIBuildEnd(model, nullptr));
  aclrtTaskUpdateInfo update{ACL_RT_UPDATE_AIC_AIV_TASK,
                             {.aicAivTaskAttr = {binary_, words, words + 1, {}}}};
  EXPECT_OK(aclrtTaskUpdateAsync(lane, task, &update, stream_));
  EXPECT_OK(aclmdlRIExecuteAsync(model, stream_));
  EXPECT_EQ(Result(), 55);
  EXPECT_OK(aclmdlRIDestroy(model));
}

using DeviceVariable = AclTest;

TEST_F(DeviceVariable, IsCopiedWithinItsSize) {
  size_t bytes = 0;
  EXPECT_OK(aclrtGetSymbolSize(device_table, &bytes));
  EXPECT_EQ(bytes, 16);
  auto* pinned = Pinned<uint32_t>(4);
  *pinned = 9;
  EXPECT_OK(aclrtMemcpyToSymbolAsync(device_table, pinned, 4, 8, ACL_MEMCPY_DEFAULT, stream_));
  EXPECT_OK(
      aclrtMemcpyFromSymbolAsync(pinned, 16, device_table, 12, 4, ACL_MEMCPY_DEFAULT, stream_));
  EXPECT_OK(aclrtSynchronizeStream(stream_));
  EXPECT_EQ(std::vector(pinned, pinned + 3), (std::vector<uint32_t>{2, 9, 4}));
  EXPECT_OK(aclrtMemcpyFromSymbol(pinned, 4, kDeviceConstant, 4, 0, ACL_MEMCPY_DEVICE_TO_HOST));
  EXPECT_EQ(*pinned, 5);
  EXPECT_REFUSED(aclrtMemcpyToSymbol(device_table, pinned, 12, 8, ACL_MEMCPY_DEFAULT), 100000,
                 "run past");
  EXPECT_REFUSED(aclrtMemcpyToSymbol(kDeviceConstant, pinned, 4, 0, ACL_MEMCPY_DEFAULT), 107043,
                 "constant");
  EXPECT_REFUSED(aclrtGetSymbolSize(bytes, &bytes), 107043, "global variable");
}

}  // namespace
}  // namespace foothill::test
