// Prints what each launch returned, then the three values that it left in device memory.
#include <cinttypes>
#include <cstdio>
#include <cstdlib>
#include <type_traits>

#include "acl/acl.h"
#include "shapes.h"

#include "aclrtlaunch_area.h"
#include "aclrtlaunch_mix_workspace.h"
#include "aclrtlaunch_nothing.h"
#include "aclrtlaunch_scalars.h"
#include "aclrtlaunch_scaled.h"
#include "aclrtlaunch_settings.h"
#include "aclrtlaunch_vector_workspace.h"

static_assert(_GLIBCXX_USE_CXX11_ABI == 0 && HOST_OPTION == 50000, "host_intf_pub sets these");
static_assert(std::is_same_v<decltype(aclrtlaunch_nothing), uint32_t(uint32_t, aclrtStream)>);
static_assert(std::is_same_v<decltype(aclrtlaunch_area),
                             uint32_t(uint32_t, aclrtStream, void*, const Shape*)>);
static_assert(std::is_same_v<decltype(aclrtlaunch_scalars),
                             uint32_t(uint32_t, aclrtStream, void*, const void*, int8_t, float,
                                      Order, Count, Count)>);

namespace {

aclrtStream stream = nullptr;
char* out = nullptr;

void Check(aclError error) {
  if (error == ACL_SUCCESS) return;
  std::printf("ACL error %d\n", error);
  std::exit(EXIT_FAILURE);
}

// Does not wait for the stream.
void PrintNow(const char* name, uint32_t result) {
  int64_t values[3];
  Check(aclrtMemcpy(values, sizeof(values), out, sizeof(values), ACL_MEMCPY_DEVICE_TO_HOST));
  std::printf("%s: %u %" PRId64 " %" PRId64 " %" PRId64 "\n", name, result, values[0], values[1],
              values[2]);
}

void Print(const char* name, uint32_t result) {
  Check(aclrtSynchronizeStream(stream));
  PrintNow(name, result);
  Check(aclrtMemset(out, 64, 0, 64));
}

// In the modes npu and sim, a launch returns while the stream is held up, and has copied its
// struct.
void LaunchBehindANotify() {
  aclrtNotify notify = nullptr;
  aclrtStream other = nullptr;
  Check(aclrtCreateNotify(&notify, 0));
  Check(aclrtCreateStream(&other));
  Check(aclrtWaitAndResetNotify(notify, stream, 0));
  Shape shape = {6, 7};
  const uint32_t result = ACLRT_LAUNCH_KERNEL(area)(1, stream, out, &shape);
  shape = {};
  PrintNow("held", result);
  Check(aclrtRecordNotify(notify, other));
  Print("released", result);
}

aclError LaunchFromFile(const char* file, void* workspace) {
  aclrtBinHandle binary = nullptr;
  aclrtFuncHandle function = nullptr;
  aclrtArgsHandle arguments = nullptr;
  aclrtParamHandle parameter = nullptr;
  Check(aclrtBinaryLoadFromFile(file, nullptr, &binary));
  Check(aclrtBinaryGetFunction(binary, "loaded", &function));
  Check(aclrtKernelArgsInit(function, &arguments));
  Check(aclrtKernelArgsAppend(arguments, &out, sizeof(out), &parameter));
  Check(aclrtKernelArgsAppend(arguments, &workspace, sizeof(workspace), &parameter));
  Check(aclrtKernelArgsFinalize(arguments));
  return aclrtLaunchKernelWithConfig(function, 1, stream, nullptr, arguments, nullptr);
}

}  // namespace

int main(int, char** argv) {
  Check(aclInit(nullptr));
  Check(aclrtSetDevice(0));
  Check(aclrtCreateStream(&stream));
  Check(aclrtMalloc(reinterpret_cast<void**>(&out), 17 << 20, ACL_MEM_MALLOC_HUGE_FIRST));
  Check(aclrtMemset(out, 64, 0, 64));
  std::printf("chip: %s\n", aclrtGetSocName());

  Shape shape = {3, 5};
  Print("nothing", ACLRT_LAUNCH_KERNEL(nothing)(2, stream));
  Print("settings", ACLRT_LAUNCH_KERNEL(settings)(1, nullptr, out) + aclrtSynchronizeDevice());
  Print("scalars", aclrtlaunch_scalars(5, stream, out, nullptr, -1, 10.5f, Order::kSecond, 9, 300));
  Print("struct", aclrtlaunch_area(1, stream, out, &shape));
  Print("null struct", aclrtlaunch_area(1, stream, out, nullptr));
  Print("no blocks", aclrtlaunch_area(0, stream, out, &shape));
  LaunchBehindANotify();

  Print("instantiated", aclrtlaunch_scaled<int64_t, 100>(1, stream, out, shape, 1));
  Print("launched", ACLRT_LAUNCH_KERNEL(scaled) < int64_t > (1, stream, out, shape, 1));
  LaunchWithChevrons(stream, out, shape);
  Print("chevrons", 0);

  Print("workspace", aclrtlaunch_vector_workspace(1, stream, out, out + 1024, out + 512));
  Print("mix", aclrtlaunch_mix_workspace(1, stream, out, out + 1024, 7));
  Print("mix without workspace", aclrtlaunch_mix_workspace(1, stream, out, nullptr, 7));
  Print("loaded", LaunchFromFile(argv[1], out + 1024));
}
