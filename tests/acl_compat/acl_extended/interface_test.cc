// The interface as a whole, and the calls that only answer questions.
#include <dlfcn.h>
#include <glob.h>

#include <cmath>
#include <fstream>
#include <set>
#include <span>

#include "tests/acl_compat/acl/fixture.h"
#include "tests/acl_compat/acl_extended/all_headers.h"

namespace foothill::test {
namespace {

// A declaration starts in the first column, and has its name just before the first parenthesis.
std::set<std::string> DeclaredFunctions() {
  glob_t headers{};
  glob(ACL_HEADERS "/*.h", 0, nullptr, &headers);
  glob(ACL_HEADERS "/family/*.h", GLOB_APPEND, nullptr, &headers);
  std::set<std::string> names;
  for (const char* path : std::span(headers.gl_pathv, headers.gl_pathc)) {
    std::ifstream header(path);
    for (std::string line; std::getline(header, line);) {
      const size_t end = line.find('(');
      if (end == std::string::npos || std::islower(line[0]) == 0) continue;
      const size_t begin = line.rfind(' ', end) + 1;
      if (line.compare(begin, 3, "acl") == 0) names.insert(line.substr(begin, end - begin));
    }
  }
  globfree(&headers);
  return names;
}

TEST(Interface, EveryDeclaredFunctionIsExported) {
  const std::set<std::string> names = DeclaredFunctions();
  EXPECT_EQ(names.size(), 522);
  for (const std::string& name : names)
    EXPECT_NE(dlsym(RTLD_DEFAULT, name.c_str()), nullptr) << name;
}

void ExpectReason(const std::string& name, const char* reason) {
  EXPECT_EQ(aclrtGetLastError(ACL_RT_THREAD_LEVEL), 207000) << name;
  EXPECT_REFUSED(207000, 207000, (name + ": not supported: " + reason).c_str());
}

// Clang's check of indirect calls takes an enumeration in another library for a different type.
template <class Result, class... Parameters, class... Value>
__attribute__((no_sanitize("undefined"))) bool Declines(Result (*function)(Parameters...),
                                                        Value... value) {
  if constexpr (std::is_void_v<Result>) {
    function(Parameters{}...);
    return true;
  } else if constexpr (std::is_same_v<Result, aclError>) {
    return function(Parameters{}...) == 207000;
  } else {
    return function(Parameters{}...) == Result(value...);
  }
}

void ExpectUnsupported(bool declined, const char* name, const char* reason) {
  EXPECT_TRUE(declined) << name;
  ExpectReason(name, reason);
}

TEST(Interface, EveryRowOfTheTableAnswersAsUnsupported) {
#define FOOTHILL_UNSUPPORTED(name, reason, ...) \
  ExpectUnsupported(Declines(name __VA_OPT__(, ) __VA_ARGS__), #name, reason);
#include "acl_compat/acl/unsupported.def"
}

TEST(DataTypes, EveryFiniteHalfConvertsBothWays) {
  for (uint32_t bits = 0; bits <= 0xFFFF; ++bits) {
    if ((bits & 0x7C00) == 0x7C00) continue;
    const float value = __builtin_bit_cast(_Float16, static_cast<uint16_t>(bits));
    ASSERT_EQ(aclFloat16ToFloat(bits), value);
    ASSERT_EQ(aclFloatToFloat16(value), bits);
  }
}

TEST(DataTypes, ConversionsRoundToEvenAndKnowNoInfinity) {
  EXPECT_EQ(aclFloatToFloat16(2049), aclFloatToFloat16(2048));
  EXPECT_EQ(aclFloatToFloat16(2051), aclFloatToFloat16(2052));
  EXPECT_EQ(aclFloatToFloat16(65520), 0x7BFF);
  EXPECT_EQ(aclFloatToFloat16(NAN), 0x7BFF);
  EXPECT_EQ(aclFloatToFloat16(-INFINITY), 0xFBFF);
  EXPECT_EQ(aclFloat16ToFloat(0xFC00), -65536);
  EXPECT_EQ(aclFloat16ToFloat(0x7E00), 98304);
}

TEST(DataTypes, HaveSizes) {
  const std::pair<aclDataType, size_t> sizes[] = {
      {ACL_STRING, 0}, {ACL_INT4, 1},  {ACL_FLOAT8_E5M2, 1}, {ACL_BF16, 2},
      {ACL_FLOAT, 4},  {ACL_INT64, 8}, {ACL_COMPLEX128, 16}};
  for (const auto& [type, bytes] : sizes) EXPECT_EQ(aclDataTypeSize(type), bytes) << type;
}

TEST(DataTypes, ADataBufferNamesARange) {
  char bytes[8];
  aclDataBuffer* buffer = aclCreateDataBuffer(bytes, 8);
  EXPECT_EQ(aclGetDataBufferSizeV2(buffer), 8);
  EXPECT_OK(aclUpdateDataBuffer(buffer, bytes + 1, 7));
  EXPECT_EQ(aclGetDataBufferAddr(buffer), bytes + 1);
  EXPECT_EQ(aclGetDataBufferSize(buffer), 7);
  EXPECT_OK(aclDestroyDataBuffer(buffer));
  EXPECT_REFUSED(aclDestroyDataBuffer(buffer), 100000, "not a live data buffer");
}

TEST(Queries, FollowTheReportedChip) {
  ASSERT_TRUE(abi::PreferChip("Ascend910B4"));
  EXPECT_STREQ(aclrtGetSocName(), "Ascend910B4");
  int64_t value = 0;
  EXPECT_OK(aclrtGetDeviceInfo(1, ACL_DEV_ATTR_VECTOR_CORE_NUM, &value));
  EXPECT_EQ(value, 40);
  EXPECT_OK(aclGetDeviceCapability(0, ACL_DEVICE_INFO_L2_SIZE, &value));
  EXPECT_EQ(value, 96 << 20);
  EXPECT_REFUSED(aclrtGetDeviceInfo(9, ACL_DEV_ATTR_NPU_ARCH, &value), 107001, "");
  uint32_t cores = 0;
  EXPECT_OK(rtGetAiCoreCount(&cores));
  EXPECT_EQ(cores, 20);
  char text[32];
  EXPECT_OK(aclplatformGetDeviceInfo(ACL_PLATFORM_AICORE_UB_SIZE, text, sizeof(text)));
  EXPECT_STREQ(text, "196608");
  EXPECT_REFUSED(aclplatformGetDeviceInfo(ACL_PLATFORM_NPU_ARCH, text, 4), 100000, "needs 5");
  EXPECT_OK(aclplatformGetInstructionInfo(ACL_PLATFORM_CORE_TYPE_VECTOR_CORE, "Intrinsic_vexp",
                                          text, 32));
  EXPECT_STREQ(text, "float16,float32");
  int32_t compatible = 0;
  EXPECT_OK(aclrtCheckArchCompatibility("Ascend910B1", &compatible));
  EXPECT_EQ(compatible, 1);
  EXPECT_OK(aclrtCheckArchCompatibility("Ascend310P3", &compatible));
  EXPECT_EQ(compatible, 0);
  abi::PreferChip("Ascend910B1");
}

TEST(Queries, TellDevicesApart) {
  char bus[13];
  int32_t device = 0;
  EXPECT_OK(aclrtDeviceGetPCIBusId(1, bus, sizeof(bus)));
  EXPECT_OK(aclrtDeviceGetByPCIBusId(bus, &device));
  EXPECT_EQ(device, 1);
  aclrtUuid ids[2];
  EXPECT_OK(aclrtDeviceGetUuid(0, &ids[0]));
  EXPECT_OK(aclrtDeviceGetUuid(1, &ids[1]));
  EXPECT_NE(memcmp(&ids[0], &ids[1], sizeof(aclrtUuid)), 0);
  const aclrtAtomicOperation operations[] = {ACL_RT_ATOMIC_OPERATION_DMA_ADD,
                                             ACL_RT_ATOMIC_OPERATION_CAS};
  uint32_t capabilities[2];
  EXPECT_OK(aclrtDeviceGetP2PAtomicCapabilities(capabilities, operations, 2, 0, 1));
  EXPECT_TRUE(capabilities[0] != 0 && capabilities[1] == 0);
}

TEST(Queries, NameTheToolkit) {
  char package[] = "runtime";
  char text[ACL_PKG_VERSION_MAX_SIZE];
  int32_t number = 0;
  EXPECT_OK(aclsysGetVersionStr(package, text));
  EXPECT_STREQ(text, "9.1.0");
  EXPECT_OK(aclsysGetVersionNum(package, &number));
  EXPECT_EQ(number, 90100000);
  EXPECT_REFUSED(aclsysGetVersionNum(text, &number), 100003, "9.1.0");
  EXPECT_OK(aclGetCannAttribute(ACL_CANN_ATTR_BF16, &number));
  EXPECT_EQ(number, 1);
}

TEST(Queries, TheLogShowsErrorsOnly) {
  testing::internal::CaptureStderr();
  aclAppLog(ACL_INFO, "f", "a.c", 1, "hidden");
  aclAppLog(ACL_ERROR, "f", "a.c", 2, "%d left", 3);
  EXPECT_EQ(testing::internal::GetCapturedStderr(), "[ERROR] a.c:2 f: 3 left\n");
}

TEST(Rt, SharesItsHandlesWithAcl) {
  rtStream_t stream = nullptr;
  uint64_t address = 0;
  uint32_t bytes = 0;
  EXPECT_OK(rtSetDevice(1));
  EXPECT_OK(rtStreamCreate(&stream, RT_STREAM_PRIORITY_DEFAULT));
  EXPECT_OK(rtGetC2cCtrlAddr(&address, &bytes));
  EXPECT_OK(aclrtMemsetAsync(reinterpret_cast<void*>(address), bytes, 0, bytes, stream));
  EXPECT_OK(aclrtSynchronizeStream(stream, -1));
  EXPECT_OK(rtStreamDestroy(stream));
  EXPECT_REFUSED(rtStreamDestroy(nullptr), 107000, "null");
  EXPECT_REFUSED(rtIpcCloseMemory(nullptr), 207000, "several processes");
  EXPECT_OK(rtDeviceReset(1));
}

}  // namespace
}  // namespace foothill::test
