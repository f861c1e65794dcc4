// Preloaded, it skips the sets and waits that FLAGS_TO_SKIP names, which is deleting their lines
// without a rebuild. Without that variable it prints which set feeds which wait.
//
// A site is "MODULE|FROM|TO|ADDRESS,ADDRESS,;", with the return addresses innermost first.
#include <dlfcn.h>

#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <map>
#include <mutex>
#include <set>
#include <sstream>
#include <string>
#include <utility>

#include "runtime/abi/core.h"
#include "runtime/abi/sync.h"

namespace foothill::abi {
namespace {

struct Frame {
  const Frame* caller;
  const char* return_address;
};

const char* ModuleStart(const void* code, const char** name = nullptr) {
  static auto& known = *new std::map<const void*, Dl_info>;
  const auto [entry, is_new] = known.try_emplace(code);
  if (is_new) dladdr(code, &entry->second);
  if (name != nullptr) *name = entry->second.dli_fname;
  return static_cast<const char*>(entry->second.dli_fbase);
}

std::string SiteOf(const Frame* frame, Pipe from, Pipe to) {
  const char* module = nullptr;
  const char* start = ModuleStart(frame->return_address, &module);
  std::ostringstream site;
  site << module << '|' << static_cast<int>(from) << '|' << static_cast<int>(to) << '|' << std::hex;
  for (; ModuleStart(frame->return_address) == start; frame = frame->caller) {
    site << frame->return_address - 1 - start << ',';
  }
  return site.str() + ";";
}

bool Skips(const void* frame, bool sets, Pipe from, Pipe to, uint32_t id) {
  // Those are inside library calls, and automatic synchronisation stands in for them.
  if (from == Pipe::kScalar || to == Pipe::kScalar) return false;
  static std::mutex mutex;
  static auto& setters = *new std::map<std::tuple<CoreInfo*, Pipe, Pipe, uint32_t>, std::string>;
  static auto& printed = *new std::set<std::string>;
  const std::lock_guard lock(mutex);
  const std::string site = SiteOf(static_cast<const Frame*>(frame), from, to);
  if (const char* skipped = std::getenv("FLAGS_TO_SKIP")) {
    return std::strstr(skipped, site.c_str()) != nullptr;
  }
  std::string& setter = setters[{&CurrentCore(), from, to, id}];
  if (sets) {
    setter = site;
  } else if (printed.insert(setter + site).second) {
    std::printf("pair: %s%s\n", setter.c_str(), site.c_str());
  }
  return false;
}

template <class Function>
Function* Next(Function* own) {
  Dl_info info;
  dladdr(reinterpret_cast<void*>(own), &info);
  return reinterpret_cast<Function*>(dlsym(RTLD_NEXT, info.dli_sname));
}

}  // namespace

void SetFlag(const char* call, Pipe from, Pipe to, uint32_t id) {
  static auto* const set = Next(SetFlag);
  if (!Skips(__builtin_frame_address(0), true, from, to, id)) set(call, from, to, id);
}

void WaitFlag(const char* call, Pipe from, Pipe to, uint32_t id) {
  static auto* const wait = Next(WaitFlag);
  if (!Skips(__builtin_frame_address(0), false, from, to, id)) wait(call, from, to, id);
}

}  // namespace foothill::abi
