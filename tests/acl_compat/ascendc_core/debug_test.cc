#undef NDEBUG

#include <algorithm>
#include <sstream>

#include "kernel_operator.h"
#include "tests/acl_compat/ascendc_core/tensors.h"

namespace foothill::testing {
namespace {

using namespace AscendC;

std::string OutputOf(const std::function<void()>& body, uint32_t blocks = 1,
                     BlockCores cores = kVectorKernel) {
  ::testing::internal::CaptureStdout();
  const KernelResult result = RunKernel(body, blocks, cores);
  std::string output = ::testing::internal::GetCapturedStdout();
  EXPECT_TRUE(IsClean(result));
  return output;
}

std::vector<std::string> SortedLines(const std::string& text) {
  std::vector<std::string> lines;
  std::istringstream stream(text);
  for (std::string line; std::getline(stream, line);) lines.push_back(line);
  std::sort(lines.begin(), lines.end());
  return lines;
}

template <class... Args>
std::string Printed(const char* format, Args... args) {
  return OutputOf([&] { PRINTF(format, args...); }).substr(sizeof("[AIV Block 0/1]"));
}

TEST(Printf, NamesTheCore) {
  EXPECT_EQ(
      SortedLines(OutputOf([] { printf("%d\n", block_idx); }, 2, kMixKernel)),
      (std::vector<std::string>{"[AIC Block 0/2] 0", "[AIC Block 1/2] 1", "[AIV Block 0/4] 0",
                                "[AIV Block 1/4] 0", "[AIV Block 2/4] 1", "[AIV Block 3/4] 1"}));
}

TEST(Printf, WidensItsArgumentsAsTheDeviceDoes) {
  EXPECT_EQ(Printed("%d %ld %u", int64_t{1} << 40, int8_t{-3}, true), "1099511627776 -3 1");
  EXPECT_EQ(Printed("%x %X", -1, 0xABU), "ffffffffffffffff AB");
  EXPECT_EQ(Printed("%f %f %F", half{1.5}, bfloat16_t{-2.0F}, 0.25F),
            "1.500000 -2.000000 0.250000");
  EXPECT_EQ(Printed("%s %p 100%%", "text", reinterpret_cast<void*>(0x20)), "text 0x20 100%");
  EXPECT_EQ(Printed("%5.2f|%-3d|%c", 3.14159, 7, 'z'), " 3.14|7  |z");
  EXPECT_EQ(Printed("%d", 1.0F), "1065353216");
}

TEST(Printf, KeepsWhatItCannotConvert) {
  EXPECT_EQ(Printed("%s %y %n %d, 5%", 1, 2, 3), "%s %y %n %d, 5%");
  EXPECT_EQ(Printed("%s", "%d%s"), "%d%s");
}

TEST(Printf, KeepsEachCoresLinesWhole) {
  const std::string output = OutputOf(
      [] {
        AscendC::printf("a");
        SyncAll();
        AscendC::printf("b\n");
      },
      2);
  EXPECT_EQ(SortedLines(output), (std::vector<std::string>{"[AIV Block 0/2] a[AIV Block 0/2] b",
                                                           "[AIV Block 1/2] a[AIV Block 1/2] b"}));
}

TEST(Printf, IsCsInHostCode) {
  ::testing::internal::CaptureStdout();
  EXPECT_EQ(printf("%x %.1f", -1, half{2}), 12);
  EXPECT_EQ(::testing::internal::GetCapturedStdout(), "ffffffff 2.0");
}

TEST(Assert, EndsTheKernelAndNotTheProcess) {
  ::testing::internal::CaptureStdout();
  const KernelResult result = RunKernel([] {
    assert(GetBlockNum() == 1);
    ascendc_assert(GetBlockIdx() == 5, "got %d\n", GetBlockIdx());
  });
  const std::string output = ::testing::internal::GetCapturedStdout();
  EXPECT_TRUE(IsFault(result, "crash", {"GetBlockIdx() == 5", "debug_test.cc"}));
  EXPECT_TRUE(output.starts_with("[AIV Block 0/1] [ASSERT] ")) << output;
  EXPECT_TRUE(output.ends_with("Assertion `GetBlockIdx() == 5' failed. got 0\n")) << output;
  EXPECT_TRUE(IsFault(RunKernel([] { Trap(); }), "crash", {"Trap"}));
}

#include <cassert>

TEST(Assert, DoesSoAfterCsHeaderToo) {
  ::testing::internal::CaptureStdout();
  EXPECT_TRUE(IsFault(RunKernel([] { assert(GetBlockNum() == 2); }), "crash", {"debug_test.cc"}));
  EXPECT_NE(::testing::internal::GetCapturedStdout().find("[ASSERT]"), std::string::npos);
}

// Dumps a tensor of 0, 1, 2... at UB address 64.
template <class T>
std::string Dumped(const std::function<void(LocalTensor<T>)>& dump) {
  return OutputOf([&] {
    const LocalTensor<T> tensor(TPosition::VECIN, 64, 64);
    for (int i = 0; i < 64; ++i) tensor.SetValue(i, i);
    dump(tensor);
  });
}

std::string BodyOf(const std::string& dump) { return dump.substr(dump.find('\n') + 1); }

TEST(DumpTensor, PrintsAHeaderAndAList) {
  EXPECT_EQ(Dumped<half>([](auto tensor) { DumpAccChkPoint<half>(tensor, 7, 16, 2); }),
            "[AIV Block 0] DumpTensor: desc=7, addr=0x60, data_type=float16, position=UB, "
            "dump_size=2\n[16.000000, 17.000000]\n");
  EXPECT_TRUE(Dumped<int8_t>([](auto tensor) {
                DumpTensor(tensor, 0, 33);
              }).ends_with("29, 30, \n31, 32]\n"));
  EXPECT_EQ(BodyOf(Dumped<bool>([](auto tensor) { DumpTensor(tensor, 0, 3); })), "[0, 1, 1]\n");
  EXPECT_EQ(BodyOf(Dumped<int64_t>([](auto tensor) {
              asc_dump(reinterpret_cast<int64_t*>(tensor.GetPhyAddr(4)), 0, 2);
            })),
            "[4, 5]\n");
  EXPECT_EQ(Dumped<int64_t>([](auto tensor) { tensor.Print(6); }), "0 1 2 3\n4 5\n");
}

TEST(DumpTensor, NestsByShape) {
  const auto body = [](uint32_t count) {
    return BodyOf(Dumped<int32_t>(
        [&](auto tensor) { DumpTensor(tensor, 0, count, ShapeInfo(ASCENDC_SHAPE(3, 2, 2, 2))); }));
  };
  EXPECT_EQ(body(8), "[[[0,1],\n[2,3]],\n[[4,5],\n[6,7]]]\n");
  EXPECT_EQ(body(9),
            "shape is [2, 2, 2], dumpSize is 9, dumpSize is greater than shapeSize.\n" + body(8));
  EXPECT_EQ(body(5),
            "shape is [2, 2, 2], dumpSize is 5, data is not enough.\n"
            "[[[0,1],\n[2,3]],\n[[4,-],\n[-,-]]]\n");
}

TEST(DumpTensor, WaitsForThePipesAndStaysInBounds) {
  const DeviceArray<float> data(std::vector<float>(8, 0.5F));
  const std::string output = OutputOf(
      [&] {
        const LocalTensor<float> tensor(TPosition::A1, 0, 8);
        if ASCEND_IS_AIC
          DataCopy(tensor, TensorOver(data), 8);
        DumpTensor(tensor, 1, 1);
      },
      1, kMixKernel);
  EXPECT_EQ(output,
            "[AIC Block 0] DumpTensor: desc=1, addr=0x0, data_type=float32, position=L1, "
            "dump_size=1\n[0.500000]\n");
  EXPECT_TRUE(
      IsFault(RunKernel([&] { DumpTensor(TensorOver(data), 0, 1 << 20); }), "out-of-bounds"));
  EXPECT_TRUE(IsFault(RunKernel([] { DumpTensor(LocalTensor<half>(TPosition::A2, 0, 16), 0, 1); }),
                      "bad-argument", {"L0A"}));
}

}  // namespace
}  // namespace foothill::testing
