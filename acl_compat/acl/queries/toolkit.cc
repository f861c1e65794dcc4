// The version and features of the toolkit that Foothill stands in for, and its log.
#include <algorithm>
#include <cstdarg>
#include <cstdio>
#include <cstdlib>

#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "acl_compat/acl/text.h"

namespace foothill::acl {
namespace {

constexpr int kMajor = 9;
constexpr int kMinor = 1;
constexpr int kPatch = 0;

constexpr std::string_view kPackages[] = {"runtime",  "asc-devkit", "asc-tools", "bisheng-compiler",
                                          "compiler", "toolkit",    "driver",    "firmware"};

// Nothing is compiled at run time.
constexpr aclCannAttr kFeatures[] = {ACL_CANN_ATTR_INF_NAN, ACL_CANN_ATTR_BF16};

constexpr size_t kMostLogBytes = 1024;

std::string VersionText() { return absl::StrCat(kMajor, ".", kMinor, ".", kPatch); }

void CheckPackage(const char* name) {
  if (std::ranges::count(kPackages, NonNull(name, "pkgName")) == 0) {
    Refuse(ACL_ERROR_INVALID_FILE, "Foothill does not stand in for a package \"%s\"", name);
  }
}

int LeastLogLevel() {
  const char* setting = std::getenv("ASCEND_GLOBAL_LOG_LEVEL");
  int level = 0;
  return setting != nullptr && absl::SimpleAtoi(setting, &level) ? level : ACL_ERROR;
}

}  // namespace
}  // namespace foothill::acl

using namespace foothill::acl;

aclError aclrtGetVersion(int32_t* majorVersion, int32_t* minorVersion, int32_t* patchVersion) {
  return Call(__func__, [&] {
    *NonNull(majorVersion, "majorVersion") = ACL_MAJOR_VERSION;
    *NonNull(minorVersion, "minorVersion") = ACL_MINOR_VERSION;
    *NonNull(patchVersion, "patchVersion") = ACL_PATCH_VERSION;
  });
}

aclError aclsysGetVersionStr(char* pkgName, char* versionStr) {
  return Call(__func__, [&] {
    CheckPackage(pkgName);
    WriteText(VersionText(), versionStr, ACL_PKG_VERSION_MAX_SIZE);
  });
}

aclError aclsysGetVersionNum(char* pkgName, int32_t* versionNum) {
  return Call(__func__, [&] {
    CheckPackage(pkgName);
    *NonNull(versionNum, "versionNum") = kMajor * 10'000'000 + kMinor * 100'000 + kPatch * 1000;
  });
}

aclError aclsysGetCANNVersion(aclCANNPackageName name, aclCANNPackageVersion* version) {
  return Call(__func__, [&] {
    CheckRange("name", name, ACL_PKG_NAME_CANN, ACL_PKG_NAME_DRIVER, ACL_ERROR_INVALID_PARAM);
    if (name == ACL_PKG_NAME_HCCL || name == ACL_PKG_NAME_OPP || name == ACL_PKG_NAME_OPP_KERNEL) {
      Refuse(ACL_ERROR_INVALID_FILE, "Foothill does not stand in for package %d", name);
    }
    *NonNull(version, "version") = {};
    WriteText(VersionText(), version->version, ACL_PKG_VERSION_MAX_SIZE);
    WriteText(absl::StrCat(kMajor), version->majorVersion, ACL_PKG_VERSION_PARTS_MAX_SIZE);
    WriteText(absl::StrCat(kMinor), version->minorVersion, ACL_PKG_VERSION_PARTS_MAX_SIZE);
    WriteText(absl::StrCat(kPatch), version->releaseVersion, ACL_PKG_VERSION_PARTS_MAX_SIZE);
  });
}

aclError aclGetCannAttributeList(const aclCannAttr** cannAttrList, size_t* num) {
  return Call(__func__, [&] {
    *NonNull(cannAttrList, "cannAttrList") = kFeatures;
    *NonNull(num, "num") = std::size(kFeatures);
  });
}

aclError aclGetCannAttribute(aclCannAttr cannAttr, int32_t* value) {
  return Call(__func__, [&] {
    CheckRange("cannAttr", cannAttr, ACL_CANN_ATTR_INF_NAN, ACL_CANN_ATTR_JIT_COMPILE,
               ACL_ERROR_INVALID_PARAM);
    *NonNull(value, "value") = std::ranges::count(kFeatures, cannAttr);
  });
}

// There are no log files, so the line goes to stderr.
void aclAppLog(aclLogLevel logLevel, const char* func, const char* file, uint32_t line,
               const char* fmt, ...) {
  constexpr const char* kLevels[] = {"DEBUG", "INFO", "WARNING", "ERROR"};
  if (logLevel < LeastLogLevel() || static_cast<size_t>(logLevel) >= std::size(kLevels)) return;
  if (func == nullptr || file == nullptr || fmt == nullptr) return;
  char text[kMostLogBytes];
  va_list values;
  va_start(values, fmt);
  std::vsnprintf(text, sizeof(text), fmt, values);
  va_end(values);
  absl::FPrintF(stderr, "[%s] %s:%d %s: %s\n", kLevels[logLevel], file, line, func, text);
}
