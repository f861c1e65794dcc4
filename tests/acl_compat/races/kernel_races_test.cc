// Races within a launch.
#include "acl/acl.h"
#include "foothill/launch.h"
#include "kernel_operator.h"
#include "tests/acl_compat/races/pairs.h"

void LaunchReadLoaded(int32_t* data, bool faulty);
void LaunchStoreOwnWord(int32_t* data, bool faulty);
void LaunchStoreByReference(int32_t* data, bool faulty);

namespace foothill::testing {
namespace {

using namespace AscendC;
using ::testing::HasSubstr;

constexpr uint32_t kCount = 64;

struct Machine {
  uint32_t blocks = 1;
  BlockCores cores = kVectorKernel;
  bool auto_sync = true;
  abi::Arch arch = abi::Arch::kDav2201;
};
constexpr Machine kManualSync{.auto_sync = false};
constexpr Machine kCube{.cores = kCubeKernel};

using Kernel = std::function<void(bool faulty)>;

void RacyKernel(const Kernel* kernel, bool faulty) { (*kernel)(faulty); }

template <HardEvent kEvent>
void Order() {
  SetFlag<kEvent>(0);
  WaitFlag<kEvent>(0);
}

template <class T = int32_t>
LocalTensor<T> Local(uint32_t slot, TPosition position = TPosition::VECCALC) {
  return {position, slot * 16384, 16384 / sizeof(T)};
}

class KernelRaces : public ::testing::Test {
 protected:
  template <class T = int32_t>
  GlobalTensor<T> Global(uint32_t index = 0) const {
    GlobalTensor<T> tensor;
    tensor.SetGlobalBuffer(reinterpret_cast<T*>(memory_.data()) + index);
    return tensor;
  }
  int32_t* Word(uint32_t index) const { return &memory_[index]; }

  std::string Run(const Machine& machine, const Kernel& kernel, bool faulty = false) const {
    return Printed([&] {
      ASSERT_EQ(aclrtMemset(Word(0), kBytes, 0, kBytes), ACL_SUCCESS);
      const cce::KernelCall<const Kernel*, bool> call(RacyKernel, &kernel, faulty);
      abi::LaunchRequest request = call.Request(machine.blocks, machine.cores, machine.arch);
      request.kernel.auto_sync = machine.auto_sync;
      ASSERT_EQ(cce::Submit(request, nullptr), ACL_SUCCESS);
      ASSERT_EQ(aclrtSynchronizeStream(nullptr), ACL_SUCCESS);
    });
  }

  void Expect(const Machine& machine, const Kernel& kernel,
              std::initializer_list<std::string> parts) const {
    ExpectPair([&](bool faulty) { return Run(machine, kernel, faulty); }, parts);
  }

  // Leaves the first slot of UB written and ready to be stored.
  static void Produce() {
    Duplicate(Local(0), 1, 4 * kCount);
    Order<HardEvent::V_MTE3>();
  }

  // Fills both operands of a product of this side, and multiplies them.
  static MmadParams PrepareProduct(uint16_t side) {
    for (const TPosition position : {TPosition::A2, TPosition::B2}) {
      InitConstValue(Local<half>(0, position), InitConstValueParams<half>(1, 16, 0, 1));
    }
    Order<HardEvent::MTE1_M>();
    return {side, side, 16, 0, false, true};
  }
  static void Multiply(const MmadParams& params) {
    Mmad(Local<float>(0, TPosition::CO1), Local<half>(0, TPosition::A2),
         Local<half>(0, TPosition::B2), params);
  }

 private:
  static constexpr size_t kBytes = 1 << 20;

  DeviceArray<int32_t> memory_{kBytes / sizeof(int32_t)};
};

TEST_F(KernelRaces, ADoubleBufferedProductWithoutReleaseFlags) {
  const auto left = [](uint32_t slot) { return Local<half>(slot, TPosition::A2); };
  const auto staged = [](uint32_t slot) { return Local<half>(slot, TPosition::A1); };
  const auto right = [] { return Local<half>(0, TPosition::B2); };
  const auto sum = [] { return Local<float>(0, TPosition::CO1); };
  for (const bool in_l1 : {true, false}) {
    // Each of the two cases marks its own lines.
    const auto mark = [&](bool is_l1, int which, int line) {
      if (is_l1 == in_l1) blamed_lines[which] = line;
    };
    const auto kernel = [&](bool faulty) {
      const bool frees_l1 = !faulty || !in_l1;
      const bool frees_l0 = !faulty || in_l1;
      const LoadData2DParams load(0, 4, 1, 0, 0, false, 0);
      MmadParams params = PrepareProduct(64);
      for (uint32_t step = 0; step < 3; ++step, params.cmatrixInitVal = false) {
        const uint32_t slot = step % 2;
        if (frees_l1 && step == 2) WaitFlag<HardEvent::MTE1_MTE2>(0);
        mark(true, 0, __LINE__), DataCopy(staged(slot), Global<half>(step * 1024), 1024);
        Order<HardEvent::MTE2_MTE1>();
        if (frees_l0 && step == 2) WaitFlag<HardEvent::M_MTE1>(0);
        mark(true, 1, __LINE__), mark(false, 0, __LINE__), LoadData(left(slot), staged(slot), load);
        if (frees_l1 && step == 0) SetFlag<HardEvent::MTE1_MTE2>(0);
        Order<HardEvent::MTE1_M>();
        mark(false, 1, __LINE__), Mmad(sum(), left(slot), right(), params);
        if (frees_l0 && step == 0) SetFlag<HardEvent::M_MTE1>(0);
      }
    };
    if (in_l1) {
      Expect(kCube, kernel,
             {"MTE2 writes L1 [0x0, 0x800) that MTE1 may still be reading", "cube core",
              "a MTE1_MTE2 flag"});
    } else {
      Expect(kCube, kernel,
             {"MTE1 writes L0A [0x0, 0x800) that M may still be reading", "a M_MTE1 flag"});
    }
  }
}

TEST_F(KernelRaces, UnitFlagsOrderTheStoreAfterTheProduct) {
  const auto kernel = [&](bool faulty) {
    const auto left = Local<half>(0, TPosition::A2);
    const auto sum = Local<float>(0, TPosition::CO1);
    MmadParams params = PrepareProduct(16);
    FixpipeParamsV220 store(16, 16, 16, 16, false);
    params.unitFlag = store.unitFlag = faulty ? 0 : 3;
    SECOND(Mmad(sum, left, Local<half>(0, TPosition::B2), params));
    FIRST(Fixpipe(Global<float>(), sum, store));
  };
  Expect(kCube, kernel, {"FIX reads L0C [0x0, 0x400) that M may still be writing", "a M_FIX flag"});
}

TEST_F(KernelRaces, OnlySmallProductsNeedABarrierToAccumulate) {
  const auto accumulate = [&](uint16_t side, bool barrier) {
    MmadParams params = PrepareProduct(side);
    Multiply(params);
    if (barrier) PipeBarrier<PIPE_M>();
    params.cmatrixInitVal = false;
    Multiply(params);
  };
  EXPECT_EQ(Run(kCube, [&](bool) { accumulate(64, false); }), "");
  EXPECT_EQ(Run(kCube, [&](bool) { accumulate(48, true); }), "");
  EXPECT_THAT(Run(kCube, [&](bool) { accumulate(48, false); }), HasSubstr("PipeBarrier<PIPE_M>"));
}

TEST_F(KernelRaces, DependentVectorStepsNeedABarrierOnlyWhereNothingElseOrdersThem) {
  const auto kernel = [&](bool faulty) {
    SECOND(Duplicate(Local(0), 1, kCount));
    if (!faulty) PipeBarrier<PIPE_V>();
    FIRST(Adds(Local(1), Local(0), 1, kCount));
  };
  EXPECT_EQ(Run({}, kernel, true), "");
  EXPECT_EQ(Run({.auto_sync = false, .arch = abi::Arch::kDav3510}, kernel, true), "");
  Expect(kManualSync, kernel, {"V reads UB [0x0, 0x100) that V may", "PipeBarrier<PIPE_V>"});
}

TEST_F(KernelRaces, ElementsNeedFlagsWithoutAutomaticSynchronisation) {
  const auto get = [&](bool faulty) {
    SECOND(DataCopy(Local(0), Global(), kCount));
    if (!faulty) Order<HardEvent::MTE2_S>();
    FIRST(Local(0).GetValue(5));
  };
  const auto set = [&](bool faulty) {
    for (uint32_t i = 0; i < 8; ++i) SECOND(Local(0).SetValue(i, 1));
    faulty ? Order<HardEvent::S_V>() : Order<HardEvent::S_MTE3>();
    FIRST(DataCopy(Global(), Local(0), 8));
  };
  EXPECT_EQ(Run({}, get, true) + Run({}, set, true), "");
  Expect(kManualSync, get,
         {"S reads UB [0x14, 0x18) that MTE2 may still be writing", "a MTE2_S flag"});
  Expect(kManualSync, set,
         {"MTE3 reads UB [0x0, 0x20) that S may still be writing", "a S_MTE3 flag"});
}

TEST_F(KernelRaces, LibraryCallsOrderTheirOwnSteps) {
  const auto kernel = [&](bool) {
    const auto source = Local<float>(0);
    const auto result = Local<float>(1);
    const auto scratch = Local<float>(2);
    const std::function<void()> calls[] = {
        [&] { Duplicate(source, 1.0F, 4096); },
        [&] { ReduceSum(result, source, scratch, 4096); },
        [&] { ReduceSum(result, source, scratch, 64, 64, 8); },
        [&] { ReduceMax(result, source, scratch, 4096, true); },
        [&] { ReduceMin(result, source, scratch, 64, 64, 8, false); },
        [&] { CreateVecIndex(result, 0.0F, 1000); }};
    for (const auto& call : calls) {
      call();
      PipeBarrier<PIPE_V>();
    }
  };
  EXPECT_EQ(Run(kManualSync, kernel), "");
}

TEST_F(KernelRaces, MasksAreExact) {
  const auto kernel = [&](bool faulty) {
    uint64_t odd_lanes[2] = {0xAAAAAAAAAAAAAAAA, 0};
    SECOND(Duplicate(Local(0), 1, odd_lanes, 2, 1, 8));
    FIRST(Local(0).SetValue(faulty ? 67 : 66, 1));
  };
  Expect(kManualSync, kernel, {"S writes UB [0x10c, 0x110) that V may still be writing"});
}

TEST_F(KernelRaces, AWorkspaceReadBackTooSoon) {
  const auto kernel = [&](bool faulty) {
    Produce();
    SECOND(DataCopy(Global(kCount), Local(0), kCount));
    if (!faulty) Order<HardEvent::MTE3_MTE2>();
    FIRST(DataCopy(Local(1), Global(), 2 * kCount));
  };
  Expect({}, kernel, {"MTE2 reads bytes [256, 512) of the GM allocation", "a MTE3_MTE2 flag"});
}

TEST_F(KernelRaces, CopiesToTheSameBytesNeedABarrierUnlessBothAreAtomic) {
  const auto kernel = [&](bool faulty) {
    Produce();
    SECOND(DataCopy(Global(), Local(0), kCount));
    if (!faulty) PipeBarrier<PIPE_MTE3>();
    SetAtomicAdd<int32_t>();
    for (int i = 0; i < 2; ++i) FIRST(DataCopy(Global(), Local(0), kCount));
    SetAtomicNone();
  };
  Expect({}, kernel, {"MTE3 writes", "that MTE3 may still be writing", "PipeBarrier<PIPE_MTE3>"});
}

TEST_F(KernelRaces, AMissingBarrierBetweenCoresIsNamedAtTheLowestCores) {
  const auto kernel = [&](bool faulty) {
    Produce();
    SECOND(DataCopy(Global(GetBlockIdx() * kCount), Local(0), kCount));
    if (!faulty) SyncAll();
    FIRST(DataCopy(Local(1), Global((GetBlockIdx() + 1) % 48 * kCount), kCount));
  };
  Expect({48}, kernel,
         {"MTE2 reads bytes [256, 512) of the GM allocation",
          "that MTE3 of another core may still be writing", "block 0, vector core\n",
          "DataCopy  on block 1, vector core\n"});
}

TEST_F(KernelRaces, CoresThatStoreToOnePlaceRaceOnlyIfTheirDataDiffers) {
  const auto kernel = [&](bool faulty) {
    Duplicate(Local(0), faulty ? static_cast<int32_t>(GetBlockIdx()) : 1, kCount);
    PipeBarrier<PIPE_ALL>();
    FIRST(SECOND(DataCopy(Global(0), Local(0), kCount)));
  };
  Expect({8}, kernel, {"MTE3 of another core may still be writing"});
}

TEST_F(KernelRaces, ASignalCoversOnlyItsOwnPipe) {
  const auto kernel = [&](bool faulty) {
    Produce();
    SECOND(DataCopy(Global(GetBlockIdx() * kCount), Local(0), kCount));
    faulty ? CrossCoreSetFlag<0, PIPE_V>(0) : CrossCoreSetFlag<0, PIPE_MTE3>(0);
    CrossCoreWaitFlag(0);
    FIRST(DataCopy(Local(1), Global((1 - GetBlockIdx()) * kCount), kCount));
  };
  Expect({2}, kernel, {"of another core"});
}

TEST_F(KernelRaces, AWorkspaceOfTwoSlotsWithFlagsOneWay) {
  constexpr uint32_t kRounds = 20;
  const auto kernel = [&](bool faulty) {
    const auto slot = [&](uint32_t round) {
      return Global<float>((GetBlockIdx() / GetTaskRatio() * 2 + round % 2) * 256);
    };
    const FixpipeParamsV220 store(16, 16, 16, 16, false);
    if ASCEND_IS_AIC {
      Multiply(PrepareProduct(16));
      Order<HardEvent::M_FIX>();
    }
    for (uint32_t round = 0; round < kRounds; ++round) {
      if ASCEND_IS_AIC {
        if (!faulty && round >= 2) CrossCoreWaitFlag(1);
        SECOND(Fixpipe(slot(round), Local<float>(0, TPosition::CO1), store));
        CrossCoreSetFlag<2, PIPE_FIX>(0);
      } else {
        CrossCoreWaitFlag(0);
        FIRST(DataCopy(Local<float>(0)[round * 128], slot(round)[GetSubBlockIdx() * 128], 128));
        if (!faulty && round + 2 < kRounds) CrossCoreSetFlag<2, PIPE_MTE2>(1);
      }
    }
  };
  Expect({3, kMixKernel}, kernel,
         {"MTE2 reads bytes [0, 512)", "that FIX of another core may still be writing",
          "on block 0, cube core",
          "unpaired-flag: cross-core flag 0 may count past 15 on block 0, vector core 0"});
}

TEST_F(KernelRaces, AFlagCountsToFifteen) {
  const auto signal = [&](int count) {
    return Run({1, kMixKernel}, [&](bool) {
      for (int i = 0; i < count; ++i) {
        if ASCEND_IS_AIC
          CrossCoreSetFlag<2, PIPE_FIX>(3);
        if ASCEND_IS_AIV
          CrossCoreWaitFlag(3);
      }
    });
  };
  EXPECT_EQ(signal(15), "");
  EXPECT_THAT(signal(16), HasSubstr("flag 3 may count past 15"));
}

TEST_F(KernelRaces, ScalarStoresToOneLine) {
  const auto kernel = [&](bool faulty) {
    SECOND(FIRST(Global().SetValue(GetBlockIdx() * (faulty ? 1 : 16), 1)));
  };
  Expect(
      {16}, kernel,
      {"shared-line: two cores store to one cache line, bytes [0, 64)", "on block 1, vector core"});
}

TEST_F(KernelRaces, ALineMayBeSharedInTurnOrByCopies) {
  const auto in_turn = [&](bool) {
    for (int64_t turn = 0; turn < 4; ++turn) {
      if (turn == GetBlockIdx()) Global().SetValue(turn, 1);
      SyncAll();
    }
  };
  const auto copied = [&](bool) {
    Produce();
    DataCopyPad(Global(GetBlockIdx()), Local(0), DataCopyExtParams(1, 4, 0, 0, 0));
    WriteGmByPassDCache(Word(16 + GetBlockIdx()), 1);
  };
  EXPECT_EQ(Run({4}, in_turn) + Run({4}, copied), "");
}

TEST_F(KernelRaces, AtomicAddsCommuteButNotWithTheClearingBeforeThem) {
  const auto kernel = [&](bool faulty) {
    Produce();
    if (GetBlockIdx() == 0) FIRST(DataCopy(Global(), Local(0), kCount));
    faulty ? PipeBarrier<PIPE_ALL>() : SyncAll();
    SetAtomicAdd<int32_t>();
    SECOND(DataCopy(Global(), Local(0), kCount));
    SetAtomicNone();
  };
  Expect({8}, kernel, {"MTE3 writes bytes [0, 256)"});
}

TEST_F(KernelRaces, PollingOrdersWhatTheScalarPipeHasWaitedFor) {
  const auto kernel = [&](bool faulty) {
    if (GetBlockIdx() == 1) {
      Produce();
      SECOND(DataCopy(Global(kCount), Local(0), kCount));
      if (!faulty) Order<HardEvent::MTE3_S>();
      return WriteGmByPassDCache(Word(0), 1);
    }
    while (ReadGmByPassDCache(Word(0)) == 0) {
    }
    FIRST(DataCopy(Local(0), Global(kCount), kCount));
  };
  Expect({2}, kernel, {"of another core"});
}

TEST_F(KernelRaces, ASoftwareBarrierOrdersOnlyWhatIsOnEitherSideOfIt) {
  const auto kernel = [&](bool faulty) {
    const auto barrier = [&] { SyncAll(Global(), Local(2)); };
    barrier();
    Produce();
    SECOND(DataCopy(Global((1 + GetBlockIdx()) * kCount), Local(0), kCount));
    if (!faulty) barrier();
    FIRST(DataCopy(Local(1), Global((1 + (GetBlockIdx() + 1) % 8) * kCount), kCount));
    barrier();
  };
  Expect({8}, kernel, {"MTE2 reads bytes [512, 768)"});
}

TEST_F(KernelRaces, OtherWaysOfPollingAreNotRaces) {
  const auto refresh = [&] {
    DataCacheCleanAndInvalid<int32_t, CacheLine::SINGLE_CACHE_LINE>(Global());
  };
  const std::function<void()> signals[] = {[&] { Global().SetValue(0, 1), refresh(); },
                                           [&] { DataCopy(Global(), Local(0), 8); },
                                           [&] { WriteGmByPassDCache(Word(0), 1); }};
  const std::function<bool()> polls[] = {[&] { return refresh(), Global().GetValue(0) != 0; },
                                         [&] { return ReadGmByPassDCache(Word(0)) != 0; }};
  for (const auto& signal : signals) {
    for (const auto& poll : polls) {
      const auto kernel = [&](bool poller_is_first) {
        if ((GetBlockIdx() == 0) == poller_is_first) {
          while (!poll()) {
          }
          return DataCopy(Local(0), Global(kCount), kCount);
        }
        Produce();
        DataCopy(Global(kCount), Local(0), kCount);
        PipeBarrier<PIPE_ALL>();
        signal();
      };
      EXPECT_EQ(Run({2}, kernel, false) + Run({2}, kernel, true), "");
    }
  }
}

TEST_F(KernelRaces, OneRowTooManyAmongThousandsOfInterleavedOnes) {
  const auto kernel = [&](bool faulty) {
    Produce();
    for (uint32_t row = 0; row < 4000; ++row) {
      const uint32_t count = faulty && row == 3777 && GetBlockIdx() == 5 ? 16 : 8;
      SECOND(FIRST(DataCopy(Global((row * 8 + GetBlockIdx()) * 8), Local(0), count)));
    }
  };
  Expect({8}, kernel, {"bytes [967104, 967136)", "block 5, vector core\n", "on block 6"});
}

TEST_F(KernelRaces, PointersCountToo) {
  const auto expect = [&](void (*launch)(int32_t*, bool), const std::string& finding) {
    const auto run = [&](bool faulty) {
      return Printed([&] {
        ASSERT_EQ(aclrtMemset(Word(0), 1024, 0, 1024), ACL_SUCCESS);
        launch(Word(0), faulty);
        ASSERT_EQ(aclrtSynchronizeStream(nullptr), ACL_SUCCESS);
      });
    };
    EXPECT_EQ(run(false), "");
    EXPECT_THAT(run(true), ::testing::ContainsRegex(finding));
  };
  expect(LaunchReadLoaded, "race: S reads UB .0xc, 0x10. that MTE2.*asc:15 .*asc:13 ");
  expect(LaunchStoreOwnWord, "shared-line: .*asc:19 .*asc:19 ");
  expect(LaunchStoreByReference, "race: S writes bytes .0, 4.*asc:29 .*asc:29 ");
}

}  // namespace
}  // namespace foothill::testing
