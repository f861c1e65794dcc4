#include "runtime/report/call_site.h"

#include <dlfcn.h>
#include <execinfo.h>
#include <link.h>

#include <algorithm>
#include <span>

namespace foothill::report {
namespace {

// This library's code. Looked up once, as dladdr searches a whole symbol table each time.
ByteRange OwnCode() {
  ByteRange code{reinterpret_cast<uintptr_t>(&OwnCode), 0};
  dl_iterate_phdr(
      [](dl_phdr_info* module, size_t, void* out) {
        ByteRange& range = *static_cast<ByteRange*>(out);
        for (const auto& segment : std::span(module->dlpi_phdr, module->dlpi_phnum)) {
          const uintptr_t begin = module->dlpi_addr + segment.p_vaddr;
          if (segment.p_type != PT_LOAD || range.begin - begin >= segment.p_memsz) continue;
          range = {begin, begin + segment.p_memsz};
          return 1;
        }
        return 0;
      },
      &code);
  return code;
}

}  // namespace

CallSite HostSite(const char* call) {
  static const ByteRange own_code = OwnCode();
  void* frames[4 * CallSite::kMaxFrames];
  const int depth = backtrace(frames, std::size(frames));
  CallSite site;
  site.call = call;
  // A sanitizer that intercepts backtrace puts a frame of its own before the runtime's.
  bool past_runtime = false;
  for (void* frame : std::span(frames, depth)) {
    const auto address = reinterpret_cast<uintptr_t>(frame);
    if (own_code.begin <= address && address < own_code.end) {
      past_runtime = true;
    } else if (past_runtime) {
      site.AddReturnAddress(address);
    }
  }
  return site;
}

const void* ModuleOf(uintptr_t address) {
  Dl_info info;
  return dladdr(reinterpret_cast<const void*>(address), &info) != 0 ? info.dli_fbase : nullptr;
}

}  // namespace foothill::report
