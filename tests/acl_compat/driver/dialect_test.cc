// Runs the kernels of kernels/, which the driver has built.
#include <gtest/gtest.h>

#include <atomic>
#include <numeric>
#include <string>
#include <vector>

#include "acl/acl.h"
#include "tests/acl_compat/driver/kernels/kernels.h"
#include "tests/support/kernel_test.h"

namespace foothill::testing {
namespace {

using Ints = std::vector<int>;

// Gives `launch` that many zeroed values, and returns them once its kernels have ended.
Ints ResultsOf(size_t count, const std::function<void(int*)>& launch) {
  const DeviceArray<int> out{Ints(count)};
  launch(out.data());
  EXPECT_EQ(aclrtSynchronizeDevice(), ACL_SUCCESS);
  return out.ToVector();
}

// `launch` must fault at the line of `file` that it returns.
void ExpectFault(const std::function<int()>& launch, const std::string& file,
                 std::initializer_list<std::string> parts) {
  const DeviceArray<int> selects_the_device(1);
  ::testing::internal::CaptureStderr();
  const int line = launch();
  EXPECT_NE(aclrtSynchronizeDevice(), ACL_SUCCESS);
  const std::string finding = ::testing::internal::GetCapturedStderr();
  EXPECT_NE(finding.find(file + ":" + std::to_string(line)), finding.npos) << line << finding;
  for (const std::string& part : parts) EXPECT_NE(finding.find(part), finding.npos) << finding;
}

TEST(Launch, TakesEveryForm) {
  Ints expected(15);
  std::iota(expected.begin(), expected.end(), 1);
  EXPECT_EQ(ResultsOf(15, LaunchEveryForm), expected);
}

TEST(Launch, ConvertsDeducesAndCopiesArguments) {
  EXPECT_EQ(ResultsOf(13, LaunchWithConvertedArguments),
            (Ints{1, 3, 22, 22, 1, 2, 8, 102, -1, 6, 12, 32, 12}));
}

TEST(Launch, WithTwoArgumentsWaitsBehindItsStream) {
  const DeviceArray<int> gate{Ints(2)};
  const DeviceArray<int> out{Ints{-1}};
  aclrtStream stream = nullptr;
  ASSERT_EQ(aclrtCreateStream(&stream), ACL_SUCCESS);
  LaunchGate(gate.data(), stream);
  LaunchOnStream(gate.data(), out.data(), stream);
  // Had it gone to the default stream, it would have run by the time that this returns.
  ASSERT_EQ(aclrtSynchronizeStreamWithTimeout(nullptr, 60000), ACL_SUCCESS);
  std::atomic_ref<int>(*gate.data()).store(1);
  ASSERT_EQ(aclrtSynchronizeStream(stream), ACL_SUCCESS);
  EXPECT_EQ(out[0], 1);
  EXPECT_EQ(aclrtDestroyStream(stream), ACL_SUCCESS);
}

TEST(Launch, TakesAnIntegerAsDynamicUb) {
  EXPECT_EQ(ResultsOf(3, LaunchWithDynamicBytes), (Ints{64, 128, 0}));
}

TEST(Launch, ReportsWhatIsNotOne) {
  ::testing::internal::CaptureStderr();
  EXPECT_EQ(ResultsOf(1, LaunchOrdinaryFunction), Ints{0});
  EXPECT_EQ(ResultsOf(1, CallKernelWithoutLaunch), Ints{0});
  const std::string printed = ::testing::internal::GetCapturedStderr();
  EXPECT_NE(printed.find("not a __global__ kernel"), printed.npos) << printed;
  EXPECT_NE(printed.find("called without <<<"), printed.npos) << printed;
}

TEST(Launch, OfThePlainKindRunsADriversKernel) {
  EXPECT_EQ(ResultsOf(1, [](int* out) { EXPECT_EQ(LaunchAsPlainFunction(out), ACL_SUCCESS); }),
            Ints{5});
}

TEST(Fault, ComesOfATrap) {
  ExpectFault(LaunchTrap, "launches.asc", {"error: crash", "trap", "kernel Trapping,"});
}

TEST(Fault, ComesOfOtherAssembly) {
  ExpectFault(LaunchUnknownInstruction, "launches.asc", {"error: unsupported", "MOV %0, LPCNT"});
}

TEST(Fault, NamesATemplateKernel) {
  ExpectFault([] { return LaunchWildStore(nullptr); }, "launches.asc", {"kernel Wild<int>,"});
}

TEST(KernelType, DecidesTheCores) {
  const std::pair<Marking, Ints> cases[] = {{Marking::kVector, {0, 3}},
                                            {Marking::kCube, {3, 0}},
                                            {Marking::kMixOneToOne, {3, 3}},
                                            {Marking::kMixOneToTwo, {3, 6}},
                                            {Marking::kTaskType, {3, 3}},
                                            {Marking::kAttribute, {3, 0}},
                                            {Marking::kOnDeclaration, {3, 0}},
                                            {Marking::kUnmarkedScalar, {0, 3}},
                                            {Marking::kUnmarkedCube, {3, 0}},
                                            {Marking::kUnmarkedMix, {3, 6}},
                                            {Marking::kUnmarkedHiddenCube, {3, 0}}};
  for (const auto& row : cases) {
    EXPECT_EQ(ResultsOf(2, [&](int* out) { LaunchCoreCount(row.first, out); }), row.second)
        << static_cast<int>(row.first);
  }
}

TEST(Variants, KeepEachCoresAndEachFilesCodeApart) {
  EXPECT_EQ(ResultsOf(4, LaunchPerCoreCode), (Ints{10, 20, 1101, 1102}));
  EXPECT_EQ(ResultsOf(4, LaunchNamesakes), (Ints{10, 20, 2310, 2320}));
}

TEST(Variants, CallTheirOwnKindInAnotherFile) {
  EXPECT_EQ(ResultsOf(7, LaunchAcrossFiles), (Ints{1, 10, 7, 2, 20, 7, 102}));
}

TEST(Variants, RunInitializersOnce) { EXPECT_EQ(ConstructorRuns(), 1); }

TEST(OnChip, CastsGiveUsablePointersThatKeepTheirOffsets) {
  EXPECT_EQ(ResultsOf(7, LaunchOnChipCasts), (Ints{11, 22, 64, 22, 22, 22, 16}));
}

TEST(OnChip, VariablesAreAlignedApartAndPerCore) {
  EXPECT_EQ(ResultsOf(8, [](int* out) { LaunchOnChipVariables(out, 64); }),
            (Ints{0, 31, 0, 24, 2, 31, 0, 24}));
  EXPECT_EQ(ResultsOf(2, LaunchCubeArrays), (Ints{0, 512}));
}

TEST(OnChip, VariablesMustFit) {
  ExpectFault(LaunchOversizedArray, "memory.asc",
              {"error: out-of-bounds", "too_much needs 102400 bytes of UB"});
}

TEST(GlobalVariables, AreGlobalMemoryOnlyIfDeclaredSo) {
  EXPECT_EQ(ResultsOf(2, LaunchGlobalVariables), (Ints{218, 218}));
  ExpectFault(LaunchHostVariable, "memory.asc", {"error: out-of-bounds"});
}

TEST(BlockLocal, StartsAfreshOnEachCoreOfEachBlock) {
  constexpr int kBlocks = 60;  // More than there are cores.
  Ints expected(2 * kBlocks);
  for (int i = 0; i < 2 * kBlocks; ++i) expected[i] = 41 + i / 2;
  EXPECT_EQ(ResultsOf(2 * kBlocks, [](int* out) { LaunchBlockLocal(out, kBlocks); }), expected);
}

TEST(Workspace, ParameterGivesItsStartToTheSystem) {
  const DeviceArray<uint8_t> workspace(64);
  EXPECT_EQ(ResultsOf(1, [&](int* out) { LaunchWithWorkspace(workspace.data(), out); }), Ints{1});
}

// The device pads an allocation of 16 values to 24.
constexpr int kFirstBeyond = 24;

TEST(PlainAccess, OfEveryFormFaultsAtItsLineJustPastTheAllocation) {
  const DeviceArray<int> data{Ints(16)};
  for (int form = 0; form < kAccessForms; ++form) {
    SCOPED_TRACE(form);
    for (const bool on_cube : {false, true}) {
      LaunchAccess(form, on_cube, data.data(), kFirstBeyond - 1);
      EXPECT_EQ(aclrtSynchronizeDevice(), ACL_SUCCESS);
    }
    ExpectFault([&] { return LaunchAccess(form, false, data.data(), kFirstBeyond); },
                "pointers.asc", {"out-of-bounds", "vector core"});
    // A line's finding is printed once.
    LaunchAccess(form, true, data.data(), kFirstBeyond);
    EXPECT_NE(aclrtSynchronizeDevice(), ACL_SUCCESS);
    EXPECT_NE(std::string(aclGetRecentErrMsg()).find("out-of-bounds"), std::string::npos);
  }
}

TEST(PlainAccess, FaultsOnFreedMemoryHostMemoryAndOutsideUb) {
  int* const freed = DeviceArray<int>(16).data();
  Ints host(16);
  const std::pair<std::function<void()>, const char*> cases[] = {
      {[&] { LaunchAccess(1, false, freed, 0); }, "in no device allocation"},
      {[&] { LaunchAccess(1, false, host.data(), 0); }, "in no device allocation"},
      {[] { LaunchUbStore(192 * 256); }, "but UB has only"},
      {[] { LaunchUbStore(-1); }, "4 bytes before the start of UB"}};
  ::testing::internal::CaptureStderr();
  for (const auto& [launch, part] : cases) {
    launch();
    EXPECT_NE(aclrtSynchronizeDevice(), ACL_SUCCESS);
    const std::string message = aclGetRecentErrMsg();
    EXPECT_NE(message.find(part), message.npos) << message;
  }
  ::testing::internal::GetCapturedStderr();
}

TEST(PlainAccess, AtomicsKeepTheirMeaning) {
  EXPECT_EQ(ResultsOf(8, LaunchAtomics), (Ints{7, 3 << 8, -2, -1, 12, 15, 15, 22}));
}

TEST(PlainAccess, SharesVariablesWithHostCode) {
  EXPECT_EQ(ResultsOf(7, LaunchStatics), (Ints{100, 1, 300, 500, 7, 900, 20 + 4 + 'b'}));
  EXPECT_EQ(SumOfStatics(), 101 + 301 + 501 + 901);
}

// What the launch prints and, if asked for, a copy of its first value to the host.
std::string PrintedBy(const std::function<void(int*)>& launch, bool copy_back) {
  const DeviceArray<int> out(64);
  ::testing::internal::CaptureStderr();
  launch(out.data());
  EXPECT_EQ(aclrtSynchronizeDevice(), ACL_SUCCESS);
  int first = 0;
  if (copy_back) aclrtMemcpy(&first, 4, out.data(), 4, ACL_MEMCPY_DEVICE_TO_HOST);
  return ::testing::internal::GetCapturedStderr();
}

TEST(PlainAccess, IsFollowedForUnwrittenData) {
  const DeviceArray<int> in(1);
  int line = 0;
  const auto expect_finding = [&](const std::string& printed, const char* part) {
    for (const std::string& text : {std::string(part), "pointers.asc:" + std::to_string(line)})
      EXPECT_NE(printed.find(text), printed.npos) << text << "\n" << printed;
  };
  EXPECT_EQ(PrintedBy([](int* out) { LaunchStoreOfUb(out, 16); }, true), "");
  const std::string at_once = PrintedBy([&](int* out) { line = LaunchStoreOfUb(out, 0); }, false);
  expect_finding(at_once, "nothing but data from unwritten UB\n  kernel StoreUb, block 0");

  const auto increment = [&](int* out) { line = LaunchIncrement(out, in.data()); };
  expect_finding(PrintedBy(increment, true), "reach the host with data from unwritten GM");
  ASSERT_EQ(aclrtMemset(in.data(), 4, 0xFF, 4), ACL_SUCCESS);
  EXPECT_EQ(PrintedBy(increment, true), "");
}

TEST(PlainAccess, IsNotCheckedInAFileWithoutATwin) {
  const Ints codes = ResultsOf(17, LaunchCallWithoutTwin);
  EXPECT_EQ((Ints{codes[0], codes[16]}), (Ints{51, 52}));
  Ints host = {9};
  EXPECT_EQ(ResultsOf(1, [&](int* out) { LaunchUncheckedLoad(out, host.data()); }), host);
}

}  // namespace
}  // namespace foothill::testing
