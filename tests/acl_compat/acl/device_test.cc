#include <cstdlib>

#include "tests/acl_compat/acl/fixture.h"

namespace foothill::test {
namespace {

using DeviceTest = AclTest;

aclrtContext Current() {
  aclrtContext context = nullptr;
  aclrtGetCurrentContext(&context);
  return context;
}

bool DefaultContextIsActive(int device) {
  int32_t active = -1;
  EXPECT_OK(aclrtGetPrimaryCtxState(device, nullptr, &active));
  return active == 1;
}

TEST_F(DeviceTest, NewThreadHasNoContext) {
  void* device_memory = nullptr;
  void* host_memory = nullptr;
  EXPECT_OK(aclrtMalloc(&device_memory, 8, ACL_MEM_MALLOC_HUGE_FIRST));
  EXPECT_OK(aclrtMallocHost(&host_memory, 8));
  OnNewThread([&] {
    void* out = nullptr;
    int32_t id = 0;
    EXPECT_REFUSED(aclrtMalloc(&out, 8, ACL_MEM_MALLOC_HUGE_FIRST), 107002, "aclrtSetDevice");
    for (const aclError result :
         {aclrtMallocHost(&out, 8), aclrtCreateStream(&out), aclrtCreateEvent(&out),
          aclrtMemcpy(device_memory, 8, host_memory, 8, ACL_MEMCPY_HOST_TO_DEVICE),
          aclrtGetDevice(&id), aclrtGetCurrentContext(&out), aclrtSynchronizeStream(stream_),
          aclrtSynchronizeStream(nullptr), aclrtSynchronizeDevice(),
          LaunchDigit(stream_, trace_, 1)}) {
      EXPECT_EQ(result, 107002);
    }
    uint32_t count = 0;
    aclrtRunMode mode = ACL_DEVICE;
    EXPECT_OK(aclrtGetDeviceCount(&count));
    EXPECT_EQ(count, 2);
    EXPECT_OK(aclrtGetRunMode(&mode));
    EXPECT_EQ(mode, ACL_HOST);
    EXPECT_OK(aclrtFree(device_memory));
    EXPECT_OK(aclrtFreeHost(host_memory));
  });
}

TEST_F(DeviceTest, SetDeviceIsCountedAndSharesOneContext) {
  aclrtContext shared = Current();
  OnNewThread([&] {
    EXPECT_OK(aclrtSetDevice(0));
    EXPECT_EQ(Current(), shared);
  });
  EXPECT_REFUSED(aclrtSetDevice(2), 107001, "is 2, outside 0 to 1");
  EXPECT_EQ(aclrtSetDevice(-1), 107001);
  EXPECT_OK(aclrtResetDevice(0));
  EXPECT_TRUE(DefaultContextIsActive(0));
  EXPECT_OK(aclrtSynchronizeStream(stream_));
  EXPECT_OK(aclrtResetDevice(0));
  EXPECT_FALSE(DefaultContextIsActive(0));
  EXPECT_REFUSED(aclrtSynchronizeDevice(), 107002, "no longer exists");
  EXPECT_EQ(aclrtResetDevice(0), 507007);
  EXPECT_OK(aclrtSetDevice(0));
  EXPECT_EQ(aclrtSynchronizeStream(stream_), 107017);
}

TEST_F(DeviceTest, ResetsWaitForWork) {
  for (int i = 0; i < 5; ++i) EXPECT_OK(LaunchDigit(stream_, trace_, 1));
  EXPECT_OK(aclrtResetDevice(0));
  EXPECT_EQ(*trace_, 11111);
  EXPECT_OK(aclrtSetDevice(0));
  EXPECT_OK(aclrtSetDevice(0));
  EXPECT_OK(LaunchDigit(nullptr, trace_, 2));
  EXPECT_OK(aclrtResetDeviceForce(0));
  EXPECT_EQ(*trace_, 111112);
  EXPECT_EQ(aclrtResetDeviceForce(0), 507007);
}

TEST_F(DeviceTest, ExplicitContexts) {
  aclrtContext first = Current();
  aclrtContext made = nullptr;
  aclrtStream defaults[2] = {};
  int32_t device = 0;
  EXPECT_OK(aclrtCtxGetCurrentDefaultStream(&defaults[0]));
  EXPECT_EQ(aclrtCreateContext(&made, 5), 107001);
  EXPECT_OK(aclrtCreateContext(&made, 1));
  EXPECT_EQ(Current(), made);
  EXPECT_OK(aclrtGetDevice(&device));
  EXPECT_EQ(device, 1);
  EXPECT_FALSE(DefaultContextIsActive(1));
  EXPECT_OK(aclrtCtxGetCurrentDefaultStream(&defaults[1]));
  EXPECT_NE(defaults[0], defaults[1]);
  EXPECT_REFUSED(aclrtDestroyStream(defaults[1]), 107000, "default stream");

  EXPECT_OK(aclrtSetDevice(0));
  EXPECT_EQ(Current(), first);
  EXPECT_OK(aclrtSetCurrentContext(made));
  EXPECT_OK(LaunchDigit(nullptr, trace_, 1));
  EXPECT_OK(aclrtDestroyContext(made));
  EXPECT_EQ(*trace_, 1);
  EXPECT_EQ(Current(), nullptr);
  EXPECT_EQ(aclrtDestroyContext(made), 107002);
  EXPECT_EQ(aclrtSetCurrentContext(made), 107002);
  EXPECT_EQ(aclrtSetCurrentContext(nullptr), 100000);
  EXPECT_REFUSED(aclrtDestroyContext(first), 107002, "default context");
  EXPECT_OK(aclrtSetCurrentContext(first));
}

TEST_F(DeviceTest, StreamsAndEventsStayWithTheirContextAndDevice) {
  aclrtEvent event = nullptr;
  EXPECT_OK(aclrtCreateEvent(&event));
  EXPECT_OK(aclrtRecordEvent(event, stream_));
  EXPECT_OK(aclrtSetDevice(1));
  for (const aclError result :
       {LaunchDigit(stream_, trace_, 1), aclrtRecordEvent(event, stream_),
        aclrtStreamWaitEvent(stream_, event), aclrtDestroyStream(stream_)}) {
    EXPECT_EQ(result, 107003);
  }
  EXPECT_OK(aclrtSynchronizeStream(stream_));
  EXPECT_REFUSED(aclrtRecordEvent(event, nullptr), 107000, "device 0");
  EXPECT_REFUSED(aclrtStreamWaitEvent(nullptr, event), 107000, "device 0");
  aclrtEventRecordedStatus status{};
  EXPECT_OK(aclrtSynchronizeEvent(event));
  EXPECT_OK(aclrtQueryEventStatus(event, &status));
  EXPECT_EQ(status, ACL_EVENT_RECORDED_STATUS_COMPLETE);
  EXPECT_OK(aclrtDestroyEvent(event));
}

TEST_F(DeviceTest, SynchronizeWaitsForTheCurrentContextOnly) {
  aclrtContext first = Current();
  Gate gate(stream_);
  EXPECT_OK(LaunchDigit(stream_, trace_, 1));
  EXPECT_EQ(aclrtSynchronizeDeviceWithTimeout(1), 507046);
  EXPECT_EQ(aclrtSynchronizeDeviceWithTimeout(0), 507046);
  EXPECT_EQ(aclrtSynchronizeDeviceWithTimeout(-2), 107000);
  aclrtUtilizationInfo use{};
  EXPECT_OK(aclrtGetDeviceUtilizationRate(0, &use));
  EXPECT_EQ(use.vectorUtilization, 100);
  aclrtContext made = nullptr;
  EXPECT_OK(aclrtCreateContext(&made, 0));
  EXPECT_OK(aclrtSynchronizeDevice());
  EXPECT_OK(aclrtDestroyContext(made));
  EXPECT_OK(aclrtSetCurrentContext(first));
  gate.Open();
  EXPECT_OK(aclrtSynchronizeDevice());
  EXPECT_EQ(*trace_, 1);
  EXPECT_OK(aclrtGetDeviceUtilizationRate(0, &use));
  EXPECT_EQ(use.vectorUtilization, 0);
}

TEST_F(DeviceTest, PeerAccessGoesOneWay) {
  int32_t answer = 0;
  EXPECT_OK(aclrtDeviceCanAccessPeer(&answer, 0, 1));
  EXPECT_EQ(answer, 1);
  EXPECT_REFUSED(aclrtDeviceEnablePeerAccess(0, 0), 100000, "its own peer");
  EXPECT_REFUSED(aclrtDeviceEnablePeerAccess(1, 1), 200006, "flags");
  EXPECT_OK(aclrtSetDevice(1));
  uint64_t* remote = OnDevice();
  *remote = 7;
  const auto copy = [&] { return aclrtMemcpy(trace_, 8, remote, 8, ACL_MEMCPY_DEVICE_TO_DEVICE); };
  EXPECT_REFUSED(copy(), 107000, "aclrtDeviceEnablePeerAccess");
  EXPECT_OK(aclrtDeviceEnablePeerAccess(0, 0));
  EXPECT_OK(copy());
  EXPECT_EQ(*trace_, 7);
  for (const int from : {0, 1}) {
    EXPECT_OK(aclrtDevicePeerAccessStatus(from, 1 - from, &answer));
    EXPECT_EQ(answer, from);
  }
  EXPECT_OK(aclrtDeviceDisablePeerAccess(0));
  EXPECT_EQ(copy(), 107000);
}

TEST(VisibleDevicesTest, ListIsRenumberedAndCutAtItsFirstBadEntry) {
  const std::pair<const char*, std::vector<int32_t>> cases[] = {
      {"1,3", {1, 3}}, {"1, 2,3", {1}}, {"0,2,4,3", {0, 2}}, {"2,2", {}}, {"3,1", {}}, {"", {}}};
  for (const auto& test : cases) {
    InFreshProcess([&] {
      setenv("FOOTHILL_DEVICES", "4", 1);
      setenv("ASCEND_RT_VISIBLE_DEVICES", test.first, 1);
      uint32_t count = 9;
      if (test.second.empty()) {
        EXPECT_REFUSED(aclrtGetDeviceCount(&count), 207004, "ASCEND_RT_VISIBLE_DEVICES");
        EXPECT_EQ(aclrtSetDevice(0), 207004);
        return;
      }
      EXPECT_OK(aclrtGetDeviceCount(&count));
      EXPECT_EQ(aclrtSetDevice(count), 107001);
      std::vector<int32_t> logical(count);
      for (int32_t id = 0, back = -1; id < std::ssize(logical); ++id) {
        EXPECT_OK(aclrtGetLogicDevIdByUserDevId(id, &logical[id]));
        EXPECT_OK(aclrtGetUserDevIdByLogicDevId(logical[id], &back));
        EXPECT_EQ(back, id);
      }
      EXPECT_EQ(logical, test.second);
    });
  }
}

TEST_F(DeviceTest, StateCallbacksBracketSetAndReset) {
  std::vector<int> log;
  const aclrtDeviceStateCallback note = [](int32_t device, aclrtDeviceState state, void* log) {
    static_cast<std::vector<int>*>(log)->push_back(device * 10 + state);
  };
  EXPECT_OK(aclrtRegDeviceStateCallback("test", note, &log));
  EXPECT_REFUSED(aclrtRegDeviceStateCallback("test", note, &log), 107000, "already");
  EXPECT_OK(aclrtSetDevice(1));
  EXPECT_OK(aclrtResetDevice(1));
  EXPECT_OK(aclrtRegDeviceStateCallback("test", nullptr, nullptr));
  EXPECT_OK(aclrtSetDevice(1));
  EXPECT_EQ(log, (std::vector{10, 11, 12, 13}));
}

TEST_F(DeviceTest, OptionsOfTheProcessAndOfAContextAreApart) {
  int64_t value = -1;
  EXPECT_OK(aclrtSetSysParamOpt(ACL_OPT_DETERMINISTIC, 2));
  EXPECT_EQ(aclrtCtxGetSysParamOpt(ACL_OPT_DETERMINISTIC, &value), 107021);
  EXPECT_OK(aclrtCtxSetSysParamOpt(ACL_OPT_DETERMINISTIC, 1));
  EXPECT_OK(aclrtCtxGetSysParamOpt(ACL_OPT_DETERMINISTIC, &value));
  EXPECT_EQ(value, 1);
  EXPECT_OK(aclrtGetSysParamOpt(ACL_OPT_DETERMINISTIC, &value));
  EXPECT_EQ(value, 2);
  EXPECT_EQ(aclrtSetSysParamOpt(ACL_OPT_ENABLE_DEBUG_KERNEL, 2), 107000);
  EXPECT_EQ(aclrtDeviceSetLimit(ACL_RT_DEV_LIMIT_SIMT_STACK_SIZE, 1024), 207000);
}

TEST_F(DeviceTest, CoreLimitOfAStreamComesBeforeTheDevices) {
  const auto limit = [] {
    uint32_t cores = 0;
    EXPECT_OK(aclrtGetResInCurrentThread(ACL_RT_DEV_RES_VECTOR_CORE, &cores));
    return cores;
  };
  EXPECT_EQ(limit(), 48);
  EXPECT_REFUSED(aclrtSetDeviceResLimit(0, ACL_RT_DEV_RES_CUBE_CORE, 25), 107000, "0 to 24");
  EXPECT_OK(aclrtSetDeviceResLimit(0, ACL_RT_DEV_RES_VECTOR_CORE, 16));
  EXPECT_OK(aclrtSetStreamResLimit(stream_, ACL_RT_DEV_RES_VECTOR_CORE, 4));
  EXPECT_EQ(limit(), 16);
  EXPECT_OK(aclrtUseStreamResInCurrentThread(stream_));
  EXPECT_EQ(limit(), 4);
  EXPECT_OK(aclrtUnuseStreamResInCurrentThread(stream_));
  EXPECT_EQ(limit(), 16);
  EXPECT_OK(aclrtResetDeviceResLimit(0));
  EXPECT_OK(aclrtResetStreamResLimit(stream_));
  uint32_t cores = 0;
  EXPECT_OK(aclrtGetStreamResLimit(stream_, ACL_RT_DEV_RES_VECTOR_CORE, &cores));
  EXPECT_EQ(cores, 48);
}

TEST_F(DeviceTest, NeitherSaturationNorOverflowDetectionIsFaked) {
  aclrtFloatOverflowMode mode = ACL_RT_OVERFLOW_MODE_UNDEF;
  EXPECT_OK(aclrtGetDeviceSatMode(&mode));
  EXPECT_EQ(mode, ACL_RT_OVERFLOW_MODE_INFNAN);
  EXPECT_OK(aclrtSetDeviceSatMode(ACL_RT_OVERFLOW_MODE_SATURATION));
  EXPECT_REFUSED(LaunchDigit(NewStream(), trace_, 1), 207000, "saturation");
  EXPECT_OK(aclrtSetDeviceSatMode(mode));

  uint64_t* status = OnDevice(8);
  *status = 1;
  EXPECT_OK(aclrtSetStreamOverflowSwitch(stream_, 1));
  EXPECT_OK(LaunchDigit(stream_, trace_, 1));
  EXPECT_REFUSED(aclrtGetOverflowStatus(status, 64, stream_), 207000, "does not detect");
  EXPECT_OK(aclrtResetOverflowStatus(stream_));
  EXPECT_OK(aclrtGetOverflowStatus(status, 64, stream_));
  EXPECT_OK(aclrtSynchronizeStream(stream_));
  EXPECT_EQ(*status, 0);
}

}  // namespace
}  // namespace foothill::test
