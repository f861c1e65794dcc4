// foothill-cc, also installed as bisheng and ccec: the vendor's command line over a host compiler.
#include <csignal>
#include <cstdio>

#include "acl_compat/toolchain/driver/build.h"
#include "acl_compat/toolchain/driver/error.h"

namespace foothill::driver {
namespace {

constexpr const char* kHelp = R"(Usage: bisheng [options] FILE...

Builds Ascend kernels and their host code to run on this machine's CPU.
.asc and .cce files hold kernels, as does any file after -x asc or -x cce.

  -o FILE                      name the output
  -c, -dc                      make an object; -dc links device code across files
  -shared, -lib                make a shared or a static library
  --npu-arch=ARCH              the target: dav-2201, the default, or dav-3510
  --npu-soc=NAME               the chip that the program reports
  --cce-aicore-arch=ARCH       the type of unmarked kernels: dav-c{220,310}[-vec|-cube]
  --cce-auto-sync=on|off       whether the device's compiler would add barriers
  --foothill-allow-host-calls  let device code allocate and call host functions
  --foothill-no-twin           compile faster, and leave plain loads and stores unchecked
  --launchers=FILE             add aclrtlaunch_* functions, with headers beside FILE
  --foothill-rewrite           write the C++ that the host compiler is given
  -v                           show each command

Other options go to the host compiler, which FOOTHILL_CXX selects.
)";

void PrintVersion(const HostCompiler& compiler) {
  std::printf("Foothill %s, an independent stand-in for the CANN toolkit's compiler\n",
              FOOTHILL_VERSION);
  std::printf("Host compiler: %s (%s %d)\n", compiler.command.back().c_str(),
              compiler.is_clang ? "Clang" : "GCC", compiler.version);
}

void Drive(const Command& arguments) {
  const Options options = ParseOptions(arguments);
  for (const std::string& warning : options.warnings) {
    std::fprintf(stderr, "foothill-cc: warning: %s\n", warning.c_str());
  }
  if (options.action == Action::kHelp) return WriteFile("-", kHelp);
  Scratch scratch;
  const HostCompiler compiler = FindHostCompiler(scratch);
  if (options.action == Action::kVersion) return PrintVersion(compiler);
  if (options.verbose) ShowCommands();
  Build({options, compiler, scratch});
}

}  // namespace
}  // namespace foothill::driver

int main(int argc, char** argv) {
  // An interrupt also reaches the children. Their failure then ends the driver, which cleans up.
  std::signal(SIGINT, [](int) {});
  try {
    foothill::driver::Drive({argv + 1, argv + argc});
    return 0;
  } catch (const foothill::driver::Error& error) {
    std::fprintf(stderr, "%s\n", error.what());
  } catch (const std::exception& error) {
    std::fprintf(stderr, "foothill-cc: error: %s\n", error.what());
  } catch (const foothill::driver::CommandFailed&) {
    // It has said why.
  }
  return 1;
}
