#include "tiling/opbuild/kernels.h"

#include "acl_compat/toolchain/driver/dependencies.h"
#include "acl_compat/toolchain/driver/text.h"
#include "tiling/opbuild/parallel.h"
#include "tiling/opbuild/units.h"

namespace foothill::opbuild {

using driver::Command;
using driver::operator+;

void CompileKernels(const std::vector<KernelJob>& jobs, const std::string& directory,
                    const std::string& object) {
  driver::Scratch scratch;
  std::vector<Command> compile;
  std::vector<Command> ungroup;
  std::vector<Command> hide;
  Command parts;
  std::vector<std::string> dependency_files;
  for (const KernelJob& job : jobs) {
    for (const Unit& unit : PlanUnits(job, scratch)) {
      const std::string source = driver::Concat({directory, "/", unit.symbol, ".asc"});
      const std::string compiled = scratch.NewPath(".o");
      driver::WriteFile(source, unit.source);
      dependency_files.push_back(scratch.NewPath(".d"));
      compile.push_back(job.driver + unit.options +
                        Command{"-MD", "-MF", dependency_files.back(), "-MQ", object, "-c", source,
                                "-o", compiled});
      // Units give the same names to code for different types, so the linker must see none of them.
      parts.push_back(scratch.NewPath(".o"));
      ungroup.push_back({"ld", "-r", "--force-group-allocation", compiled, "-o", parts.back()});
      hide.push_back({"objcopy", "--keep-global-symbol=" + unit.symbol, parts.back()});
    }
  }
  for (const auto* stage : {&compile, &ungroup, &hide}) RunInParallel(*stage);
  driver::Run(Command{"ld", "-r", "-o", object} + parts);
  for (std::string& file : dependency_files) file = driver::ReadFile(file);
  driver::WriteFile(object + ".d", driver::MergeDependencyFiles(dependency_files));
}

}  // namespace foothill::opbuild
