// Ascend C's copies, which lower to Move.
#include <gmock/gmock.h>

#include <numeric>

#include "kernel_operator.h"
#include "tests/support/kernel_test.h"

namespace foothill::testing {
namespace {

using namespace AscendC;
using ::testing::ElementsAreArray;

// 512 counting numbers in GM, as many in UB, and an output of -1s.
template <class T>
struct Memories {
  explicit Memories(T* numbers, T* output) : ub(TPosition::VECIN, 0, 512) {
    in.SetGlobalBuffer(numbers);
    out.SetGlobalBuffer(output);
  }

  GlobalTensor<T> in;
  GlobalTensor<T> out;
  LocalTensor<T> ub;
};

template <class T = int32_t, class Body>
KernelResult RunCopies(std::vector<T>& output, Body body, BlockCores cores = kVectorKernel) {
  std::vector<T> numbers(512);
  for (size_t i = 0; i < numbers.size(); ++i) numbers[i] = static_cast<T>(static_cast<int>(i));
  const DeviceArray<T> in(numbers);
  const DeviceArray<T> out(std::vector<T>(512, static_cast<T>(-1)));
  KernelResult result = RunKernel([&] { body(Memories<T>(in.data(), out.data())); }, 1, cores);
  output = out.ToVector();
  return result;
}

// The first `count` outputs.
template <class Body>
std::vector<int32_t> Output(size_t count, Body body, BlockCores cores = kVectorKernel) {
  std::vector<int32_t> output;
  EXPECT_TRUE(IsClean(RunCopies(output, body, cores)));
  output.resize(count);
  return output;
}

template <class Body>
KernelResult Outcome(Body body) {
  std::vector<int32_t> ignored;
  return RunCopies(ignored, body);
}

void StoreUb(const Memories<int32_t>& m) {
  PipeBarrier<PIPE_ALL>();
  DataCopy(m.out, m.ub, 512);
}

template <class T>
void ExpectRoundTrip() {
  constexpr uint16_t kBlock = 32 / sizeof(T);
  std::vector<T> output;
  ASSERT_TRUE(IsClean(RunCopies<T>(output, [](const Memories<T>& m) {
    SetPadValue(T{});
    DataCopy(m.ub, m.in, kBlock);
    DataCopyPad(m.ub[kBlock], m.in[kBlock], {1, sizeof(T), 0, 0, 0}, {false, 0, 1, T{}});
    PipeBarrier<PIPE_ALL>();
    DataCopy(m.ub[2 * kBlock], m.ub, 2 * kBlock);
    PipeBarrier<PIPE_ALL>();
    DataCopyPad(m.out, m.ub[2 * kBlock], DataCopyParams{1, (kBlock + 2) * sizeof(T), 0, 0});
  })));
  for (int i = 0; i < kBlock + 3; ++i) {
    const int expected = i <= kBlock ? i : i == kBlock + 1 ? 0 : -1;
    ASSERT_TRUE(output[i] == static_cast<T>(expected)) << i;
  }
}

TEST(Copies, TakeEveryElementType) {
  [&]<class... T>(T...) { (ExpectRoundTrip<T>(), ...); }(
      int8_t{}, uint8_t{}, int16_t{}, uint16_t{}, half{}, bfloat16_t{}, int32_t{}, uint32_t{},
      float{}, int64_t{}, uint64_t{}, double{});
}

TEST(DataCopy, LeavesOutWhatDoesNotFillABlock) {
  const auto body = [](const auto& m) { DataCopy(m.ub, m.in, 15), StoreUb(m); };
  EXPECT_THAT(Output(10, body), ElementsAreArray({0, 1, 2, 3, 4, 5, 6, 7, -1, -1}));
}

TEST(DataCopy, CountsGapsInBlocks) {
  const std::vector<int32_t> output = Output(32, [](const auto& m) {
    DataCopy(m.ub, m.in, {2, 1, 3, 2}), StoreUb(m);
  });
  EXPECT_THAT((std::array{output[7], output[8], output[23], output[24], output[31]}),
              ElementsAreArray({7, -1, -1, 32, 39}));
}

TEST(DataCopy, IsSkippedByTheOtherKindOfCore) {
  const auto body = [](const auto& m) {
    const LocalTensor<int32_t> l1(TPosition::A1, 0, 8);
    DataCopy(l1, m.in[100], 8);
    DataCopy(m.ub, m.in, 8);
    PipeBarrier<PIPE_ALL>();
    DataCopy(m.out, l1, 8);
    DataCopy(m.out[8], m.ub, 8);
  };
  const std::vector<int32_t> output = Output(16, body, kMixOneToOneKernel);
  EXPECT_EQ(output[0], 100);
  EXPECT_EQ(output[15], 7);
}

TEST(DataCopyPad, PadsOnBothSidesAndToTheEndOfTheBlock) {
  const auto body = [](const auto& m) {
    DataCopyPad(m.ub, m.in, {2, 12, 8, 0, 0}, {true, 1, 2, 99});
    StoreUb(m);
  };
  EXPECT_THAT(Output(17, body),
              ElementsAreArray({99, 0, 1, 2, 99, 99, 99, 99, 99, 5, 6, 7, 99, 99, 99, 99, -1}));
}

TEST(DataCopyPad, WithoutPaddingRepeatsTheFirstElement) {
  const auto body = [](const auto& m) {
    DataCopyPad(m.ub, m.in[4], {1, 12, 0, 0, 0}, {true, 0, 0, 99});
    StoreUb(m);
  };
  EXPECT_THAT(Output(8, body), ElementsAreArray({4, 5, 6, 4, 4, 4, 4, 4}));
}

TEST(DataCopyPad, StartsEachRowOfUbOnABlock) {
  const auto body = [](const auto& m) {
    DataCopy(m.ub, m.in, 32);
    PipeBarrier<PIPE_ALL>();
    DataCopyPad(m.out, m.ub, {3, 4, 0, 0, 0});
  };
  EXPECT_THAT(Output(4, body), ElementsAreArray({0, 8, 16, -1}));
}

TEST(DataCopy, GathersAndScattersASlice) {
  // Of 4 planes of 4 rows of 30: planes 1 and 3, rows 0 and 3, columns 2 to 9 and 13 to 20.
  const SliceInfo sparse[] = {{2, 20, 3, 1, 30}, {0, 3, 2, 1, 4}, {1, 3, 1, 1, 4}};
  const SliceInfo dense[] = {{0, 15, 0, 1, 16}, {0, 1, 0, 1, 2}, {0, 1, 0, 1, 2}};
  const std::vector<int32_t> output = Output(480, [&](const auto& m) {
    DataCopy(m.ub, m.in, dense, sparse, 3);
    PipeBarrier<PIPE_ALL>();
    DataCopy(m.out, m.ub, sparse, dense, 3);
  });
  for (int i = 0; i < 480; ++i) {
    const int column = i % 30;
    const bool chosen = i / 120 % 2 == 1 && i / 30 % 4 % 3 == 0 &&
                        ((column >= 2 && column <= 9) || (column >= 13 && column <= 20));
    ASSERT_EQ(output[i], chosen ? i : -1) << i;
  }
}

TEST(Atomics, LastUntilTheyAreDisabled) {
  const auto body = [](const auto& m) {
    DataCopy(m.ub, m.in, 8);
    PipeBarrier<PIPE_ALL>();
    SetAtomicAdd<int32_t>();
    for (int i = 0; i < 2; ++i) DataCopy(m.out, m.ub, 8);
    SetAtomicMin<float>();
    SetAtomicType<int32_t>();
    DataCopy(m.out[8], m.ub, 8);
    SetAtomicNone();
    DataCopy(m.out[16], m.ub, 8);
    SetStoreAtomicConfig<AtomicDtype::ATOMIC_S8, AtomicOp::ATOMIC_SUM>();
    uint16_t type = 0;
    uint16_t operation = 1;
    GetStoreAtomicConfig(type, operation);
    GlobalTensor<int32_t>(m.out).SetValue(24, 10 * type + operation);
  };
  const std::vector<int32_t> output = Output(25, body);
  EXPECT_THAT((std::array{output[3], output[11], output[19], output[24]}),
              ElementsAreArray({5, -1, 3, 50}));
}

TEST(Atomics, FollowTheKernelLanguagesSetters) {
  const auto body = [](const auto& m) {
    DataCopy(m.ub, m.in, 8);
    PipeBarrier<PIPE_ALL>();
    set_atomic_s32();
    int at = 0;
    for (void (*set)() : {set_atomic_add, set_atomic_min, set_atomic_max, set_atomic_none}) {
      set();
      DataCopy(m.out[8 * at++], m.ub, 8);
    }
  };
  const std::vector<int32_t> output = Output(32, body);
  EXPECT_THAT((std::array{output[3], output[11], output[19], output[27]}),
              ElementsAreArray({2, -1, 3, 3}));
}

TEST(Copies, NameTheLimitThatIsBroken) {
  const auto expect = [](auto body, std::initializer_list<std::string> parts) {
    EXPECT_TRUE(IsFault(Outcome(body), "bad-argument", parts));
  };
  expect(
      [](const auto& m) {
        DataCopy(m.ub, m.in, {4096, 1, 0, 0});
      },
      {"DataCopy", "4096", "4095"});
  expect([](const auto& m) { DataCopyPad(m.out, m.ub, {1, 1 << 21, 0, 0, 0}); }, {"2097151"});
  expect(
      [](const auto& m) {
        DataCopyPad(m.ub, m.in, {1, 4, 0, 0, 0}, {true, 0, 9, 0});
      },
      {"rightPadding", "36", "32"});
  expect([](const auto& m) { DataCopyPad(m.ub, m.in, {1, 6, 0, 0, 0}, {}); }, {"blockLen is 6"});
  expect([](const auto&) { SetAtomicMax<uint32_t>(); }, {"SetAtomicMax", "uint32_t"});
  const SliceInfo beyond[] = {{0, 40, 0, 1, 32}};
  expect([&](const auto& m) { DataCopy(m.ub, m.in, beyond, beyond); }, {"from 0 to 40 of 32"});
}

}  // namespace
}  // namespace foothill::testing
