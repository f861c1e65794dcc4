#include "acl_compat/toolchain/driver/options.h"

#include <gtest/gtest.h>

#include "acl_compat/toolchain/driver/dependencies.h"
#include "acl_compat/toolchain/driver/error.h"
#include "acl_compat/toolchain/driver/host_compiler.h"
#include "acl_compat/toolchain/driver/text.h"

namespace foothill::driver {
namespace {

using Kind = Input::Kind;

Options Parse(std::string_view line) { return ParseOptions(Split(line, ' ')); }

Command InputsOf(const Options& options, Kind kind) {
  Command texts;
  for (const Input& input : options.inputs) {
    if (input.kind == kind) texts.push_back(input.text);
  }
  return texts;
}

TEST(Options, TellKernelFilesFromOthers) {
  const Options options =
      Parse("a.asc b.cpp c.cce -xcce d.cpp e.o -x c++ f.asc -x none g.c libh.so.1");
  EXPECT_EQ(InputsOf(options, Kind::kKernelSource), (Command{"a.asc", "c.cce", "d.cpp"}));
  EXPECT_EQ(InputsOf(options, Kind::kHostSource), (Command{"b.cpp", "f.asc", "g.c"}));
  EXPECT_EQ(InputsOf(options, Kind::kLinkerFile), (Command{"e.o", "libh.so.1"}));
  EXPECT_TRUE(Parse("-c --asc-aicore-lang k.cpp").Has(Kind::kKernelSource));
  EXPECT_TRUE(Parse("-c k.cpp --asc-aicore-lang").Has(Kind::kKernelSource));
}

TEST(Options, KeepTheVendorsFromTheHostCompiler) {
  const Options options = Parse(
      "-xcce -O3 -Xhost-start -O0 -Wall -Xhost-end -Xaicore-start -DA -Xaicore-end -mllvm "
      "-cce-aicore-stack-size=0x8000 "
      "--cce-aicore-arch=dav-c220-cube --cce-auto-sync=off --cce-fatobj-link --run-mode=sim "
      "--npu-arch dav-2201 "
      "--npu-soc=Ascend910B3 --cce-novel -I dir k.cpp");
  EXPECT_EQ(options.compiler_flags, (Command{"-O3", "-Wall"}));
  EXPECT_EQ(options.preprocessor_flags, (Command{"-D", "A", "-I", "dir"}));
  EXPECT_EQ(options.cores, (Cores{1, 0}));
  EXPECT_EQ(options.soc, "Ascend910B3");
  EXPECT_FALSE(options.auto_sync);
  EXPECT_EQ(options.warnings, Command{"--cce-novel is unknown to Foothill, and has no effect"});
}

TEST(Options, NeverStrip) {
  const Options options = Parse("a.o -s -Wl,-s -Wl,-z,now,--strip-all -Xlinker -S -lm");
  EXPECT_EQ(InputsOf(options, Kind::kLinkerOption), (Command{"-Wl,-z,now", "-lm"}));
  EXPECT_TRUE(options.compiler_flags.empty());
}

TEST(Options, ChooseTheAction) {
  EXPECT_EQ(Parse("-dc a.asc").action, Action::kObject);
  EXPECT_EQ(Parse("-dc a.o b.o -o program").action, Action::kLink);
  EXPECT_EQ(Parse("-c -E a.asc").action, Action::kPreprocess);
  EXPECT_EQ(Parse("--cce-build-static-lib a.asc").action, Action::kArchive);
  EXPECT_EQ(InputsOf(Parse("--aicore-only a.asc"), Kind::kLinkerOption),
            (Command{"-shared", "-Wl,-Bsymbolic"}));
}

TEST(Options, ComeFromResponseFilesToo) {
  Scratch scratch;
  const std::string file = scratch.NewPath(".rsp");
  WriteFile(file, "\"a b.o\" c\\ d.o\r\n'-DQ=\"x\"'");
  const Options options = ParseOptions({"@" + file});
  EXPECT_EQ(InputsOf(options, Kind::kLinkerFile), (Command{"a b.o", "c d.o"}));
  EXPECT_EQ(options.preprocessor_flags, (Command{"-D", "Q=\"x\""}));
  WriteFile(file, "@" + file);
  EXPECT_THROW(ParseOptions({"@" + file}), Error);
}

TEST(Options, EverySpellingOfATargetGivesItsArchitecture) {
  EXPECT_EQ(Parse("k.asc").arch, Arch::kDav2201);
  for (const char* line :
       {"--npu-arch=dav-3510", "--cce-aicore-arch=dav-c310-vec", "--npu-soc=Ascend950PR_9579"}) {
    EXPECT_EQ(Parse(line).arch, Arch::kDav3510) << line;
  }
}

TEST(Options, ThatCannotBeHonouredAreRefused) {
  const std::string_view cases[][2] = {
      {"--npu-arch=dav-2002", "does not model dav-2002"},
      {"--npu-arch=dav-3510 --npu-soc=Ascend910B1", "another architecture"},
      {"--cce-aicore-arch=dav-m200", "does not model dav-m200"},
      {"--npu-soc=Ascend310P3", "does not model Ascend310P3"},
      {"--enable-simt", "SIMT API is not supported yet"},
      {"--run-mode=gpu", "takes npu, sim or cpu"},
      {"--cce-auto-sync=maybe", "takes on or off"},
      {"k.aicpu", "AI CPU"},
      {"-o", "-o needs a value"}};
  for (const auto& [line, problem] : cases) {
    try {
      Parse(line);
      ADD_FAILURE() << line;
    } catch (const Error& error) {
      EXPECT_NE(std::string_view(error.what()).find(problem), std::string_view::npos)
          << error.what();
    }
  }
}

TEST(KernelCommand, AddsOnlyWhatTheUserLeftOpen) {
  const auto chosen = [](std::string_view line) {
    Command flags;
    for (const std::string& flag : KernelCommand({{"c++"}, true, 16}, Parse(line))) {
      if (StartsWithOneOf(flag, {"-O", "-g", "-std"})) flags.push_back(flag);
    }
    return flags;
  };
  EXPECT_EQ(chosen(""), (Command{"-O2", "-std=c++17", "-g1"}));
  EXPECT_EQ(chosen("-O0 -g -std=gnu++20"), (Command{"-O0", "-g", "-std=gnu++20"}));
  EXPECT_EQ(chosen("-g -g0 -std=c++11"),
            (Command{"-g", "-g0", "-std=c++11", "-O2", "-std=c++17", "-g1"}));
}

TEST(DependencyFiles, MergeIntoOneRule) {
  EXPECT_EQ(MergeDependencyFiles({"a\\ b.o: k.asc \\\n vector.h\nvector.h:\n",
                                  "a\\ b.o: \\\n k.asc cube.h\ncube.h:\n"}),
            "a\\ b.o: k.asc \\\n vector.h \\\n k.asc cube.h\nvector.h:\ncube.h:\n");
}

}  // namespace
}  // namespace foothill::driver
