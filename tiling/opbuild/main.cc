// The program that foothill_add_operator links with an operator's host code:
//
//   describe|compile OUTPUT_FOLDER KERNEL_FOLDER [--inner] [--arch=dav-N] [--replace OURS
//   THEIRS]...
//                    -- DRIVER OPTION...
//
// `describe` writes the entries, and a file that changes only when the kernels must be built again.
// `compile` builds them.
#include <cstdio>
#include <filesystem>
#include <map>

#include "acl_compat/toolchain/driver/error.h"
#include "acl_compat/toolchain/driver/text.h"
#include "tiling/opbuild/description.h"
#include "tiling/opbuild/entries.h"
#include "tiling/opbuild/kernels.h"
#include "tiling/opbuild/units.h"

namespace foothill::opbuild {
namespace {

namespace fs = std::filesystem;
using driver::Command;
using driver::Concat;
using driver::operator+;

struct Options {
  bool compile = false;
  std::string output;
  std::string kernels;
  bool inner = false;
  int arch = 0;
  std::map<fs::path, std::string> replacements;
  Command driver;
};

Options Parse(const Command& arguments) {
  Options options;
  options.compile = arguments.at(0) == "compile";
  options.output = arguments.at(1);
  options.kernels = arguments.at(2);
  size_t i = 3;
  for (; arguments.at(i) != "--"; ++i) {
    if (arguments[i] == "--inner") {
      options.inner = true;
    } else if (arguments[i] == "--replace") {
      options.replacements[fs::canonical(arguments.at(i + 1))] = arguments.at(i + 2);
      i += 2;
    } else {
      options.arch = std::stoi(arguments[i].substr(std::string_view("--arch=dav-").size()));
    }
  }
  options.driver.assign(arguments.begin() + i + 1, arguments.end());
  return options;
}

// Leaves the time of an unchanged file, so that nothing that depends on it is built again.
void Update(const std::string& path, const std::string& contents) {
  if (!fs::exists(path) || driver::ReadFile(path) != contents) driver::WriteFile(path, contents);
}

std::vector<KernelJob> JobsFor(const std::vector<Description>& operators, const Options& options) {
  std::vector<KernelJob> jobs;
  std::map<fs::path, std::string> unused = options.replacements;
  for (const Description& op : operators) {
    KernelJob& job = jobs.emplace_back(MakeKernelJob(op, options.kernels));
    const fs::path source = fs::canonical(job.source);
    // The codes are macros only where the command line asks for them.
    job.driver = options.driver + Command{"--npu-arch=dav-" + std::to_string(op.arch),
                                          "-DASCENDC_TPL_KERNEL",
                                          "-D__FOOTHILL_TYPE_CODES__",
                                          "-iquote",
                                          source.parent_path(),
                                          "-include",
                                          "version/asc_devkit_version.h"};
    if (options.replacements.contains(source)) job.source = options.replacements.at(source);
    unused.erase(source);
  }
  for (const auto& [ours, theirs] : unused) {
    throw driver::Error("REPLACE names this file, which is neither in op_host nor a kernel's entry",
                        ours);
  }
  return jobs;
}

std::string Lines(const Command& words) {
  std::string text;
  for (const std::string& word : words) text += word + "\n";
  return text;
}

std::string Fingerprint(const std::vector<KernelJob>& jobs) {
  std::string text;
  for (const KernelJob& job : jobs) {
    Command words = job.driver + Command{job.type, job.entry, job.source, job.default_struct};
    for (const TypeRow& row : job.rows) words = words + TypeDefinitions(row);
    for (const auto& [key, name] : job.struct_by_key) words.push_back(std::to_string(key) + name);
    text += Lines(words) + job.tiling_structs;
  }
  return text;
}

// For linters and editors: the kernel's file, then the driver's options for its first types.
void WriteFlags(const KernelJob& job, const std::string& directory) {
  const std::string stem = Concat({directory, "/", job.entry});
  Update(stem + "_tiling.inc", TilingDefinitions(job, std::nullopt));
  Command words = job.driver + TypeDefinitions(job.rows[0]) +
                  Command{"-DTILING_KEY_VAR=0", "-include", stem + "_tiling.inc"};
  words[0] = job.source;
  Update(stem + ".flags", Lines(words));
}

void Build(const Options& options) {
  const std::vector<Description> operators = DescribeOperators(options.arch);
  const std::vector<KernelJob> jobs = JobsFor(operators, options);
  if (options.compile) return CompileKernels(jobs, options.output, options.output + "/kernels.o");
  const Entries entries = WriteEntries(operators, options.inner);
  for (const auto& [name, text] : entries.headers) {
    Update(Concat({options.output, "/include/", name}), text);
  }
  for (const KernelJob& job : jobs) WriteFlags(job, options.output);
  Update(options.output + "/entries.cpp", entries.source);
  Update(options.output + "/kernels.txt", Fingerprint(jobs));
}

}  // namespace
}  // namespace foothill::opbuild

__attribute__((visibility("default"))) int main(int argc, char** argv) {
  using namespace foothill;
  try {
    opbuild::Build(opbuild::Parse({argv + 1, argv + argc}));
    return 0;
  } catch (const driver::Error& error) {
    std::fprintf(stderr, "%s\n", error.what());
  } catch (const std::exception& error) {
    std::fprintf(stderr, "foothill_add_operator: error: %s\n", error.what());
  } catch (const driver::CommandFailed&) {
    // It has said why.
  }
  return 1;
}
