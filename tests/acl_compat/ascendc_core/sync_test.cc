#include <atomic>

#include "kernel_operator.h"
#include "tests/acl_compat/ascendc_core/tensors.h"

namespace foothill::testing {
namespace {

using namespace AscendC;

constexpr size_t kSlotWords = 8;

DeviceArray<int32_t> Zeros(size_t words) {
  return DeviceArray<int32_t>(std::vector<int32_t>(words));
}

LocalTensor<int32_t> Scratch() { return {TPosition::VECCALC, 0, 1024}; }

// No core may pass round n of `barrier` before all `cores` have reached it.
void ExpectBarrier(int cores, uint32_t blocks, BlockCores kind,
                   const std::function<void()>& barrier) {
  std::atomic<int> arrivals = 0;
  EXPECT_TRUE(IsClean(RunKernel(
      [&] {
        for (int round = 1; round <= 5; ++round) {
          ++arrivals;
          barrier();
          EXPECT_GE(arrivals, round * cores);
        }
      },
      blocks, kind)));
  EXPECT_EQ(arrivals, 5 * cores);
}

void Mark(std::atomic<uint32_t>* seen) { *seen += 1U << GetBlockIdx(); }

TEST(System, IndicesCountCoresOfOneKind) {
  std::atomic<uint32_t> cubes = 0, vectors = 0;
  EXPECT_TRUE(IsClean(RunKernel(
      [&] {
        const bool cube = g_coreType == AIC;
        EXPECT_EQ(GetBlockNum(), 3);
        EXPECT_EQ(GetTaskRatio(), cube ? 1 : 2);
        EXPECT_EQ(GetBlockIdx() / GetSubBlockNum(), block_idx);
        EXPECT_EQ(GetSubBlockIdx(), cube ? 0 : GetBlockIdx() % 2);
        Async<EngineType::AIC, Mark>(&cubes);
        Async<EngineType::AIV, Mark>(&vectors);
      },
      3, kMixKernel)));
  EXPECT_EQ(cubes, 0b111U);
  EXPECT_EQ(vectors, 0b111111U);
}

TEST(System, InitSocStateEndsAtomicsAndMasks) {
  DeviceArray<int32_t> output(std::vector<int32_t>(64, 100));
  EXPECT_TRUE(IsClean(RunKernel([&] {
    SetAtomicAdd<int32_t>();
    SetMaskCount();
    SetVectorMask<int32_t, MaskMode::COUNTER>(1);
    InitSocState();
    Duplicate<int32_t, false>(Scratch(), 7, MASK_PLACEHOLDER, 1, 1, 8);
    PipeBarrier<PIPE_ALL>();
    DataCopy(TensorOver(output), Scratch(), 64);
  })));
  EXPECT_EQ(output.ToVector(), std::vector<int32_t>(64, 7));
}

TEST(Flags, OrderThePipesThatTheyName) {
  DeviceArray<int32_t> data = Zeros(8);
  EXPECT_TRUE(IsClean(RunKernel([&] {
    DataCopy(Scratch(), TensorOver(data), 8);
    SetFlag<HardEvent::MTE2_V>(EVENT_ID3);
    WaitFlag<HardEvent::MTE2_V>(EVENT_ID3);
    Adds(Scratch(), Scratch(), 1, 8);
    TQueSync<PIPE_V, PIPE_MTE3> sync;
    sync.SetFlag(0);
    sync.WaitFlag(0);
    DataCopy(TensorOver(data), Scratch(), 8);
  })));
  EXPECT_EQ(data[7], 1);
  EXPECT_TRUE(IsFault(RunKernel([] { WaitFlag<HardEvent::V_S>(1); }), "deadlock"));
  EXPECT_TRUE(IsFault(RunKernel([] { SetFlag<HardEvent::V_S>(8); }), "bad-argument", {"8"}));
}

TEST(Flags, EachCoreSkipsThoseOfTheOtherKind) {
  EXPECT_TRUE(IsClean(RunKernel(
      [] {
        if ASCEND_IS_AIC {
          WaitFlag<HardEvent::V_S>(0);
          PipeBarrier<PIPE_V>();
        } else {
          WaitFlag<HardEvent::FIX_M>(0);
          PipeBarrier<PIPE_M>();
        }
      },
      1, kMixKernel)));
}

TEST(SyncAll, InHardware) {
  ExpectBarrier(48, 48, kVectorKernel, [] { SyncAll(); });
  ExpectBarrier(24, 24, kCubeKernel, [] { SyncAll(); });
  ExpectBarrier(72, 24, kMixKernel, [] { SyncAll<false>(); });
}

TEST(SyncAll, InSoftware) {
  const DeviceArray<int32_t> plain = Zeros(48 * kSlotWords), mixed = Zeros(8 * kSlotWords);
  ExpectBarrier(48, 48, kVectorKernel, [&] { SyncAll(TensorOver(plain), Scratch()); });
  EXPECT_TRUE(
      IsClean(RunKernel([&] { SyncAll<false>(TensorOver(mixed), Scratch()); }, 4, kMixKernel)));
  for (size_t core = 0; core < 8; ++core) EXPECT_EQ(mixed[core * kSlotWords], 1);
}

TEST(SyncAll, InSoftwareSurvivesEachCoreClearingTheWorkspace) {
  const DeviceArray<int32_t> workspace(6 * kSlotWords);
  std::atomic<int> arrivals = 0;
  EXPECT_TRUE(IsClean(RunKernel(
      [&] {
        if (GetBlockIdx() >= 6) return;
        for (size_t core = 0; core < 6; ++core) {
          WriteGmByPassDCache(workspace.data() + core * kSlotWords, 0);
        }
        ++arrivals;
        SyncAll(TensorOver(workspace), Scratch(), 6);
        EXPECT_EQ(arrivals, 6);
      },
      8)));
}

TEST(SyncAll, InSoftwareRefusesWhatWouldHang) {
  const DeviceArray<int32_t> workspace = Zeros(49 * kSlotWords);
  EXPECT_TRUE(IsFault(RunKernel([&] { SyncAll(TensorOver(workspace), Scratch()); }, 49), "deadlock",
                      {"49", "48"}));
  EXPECT_TRUE(IsFault(RunKernel([&] { SyncAll(TensorOver(workspace), Scratch(), 3); }, 2),
                      "bad-argument", {"usedCores"}));
}

TEST(CrossCoreFlags, TheCubeCoreWaitsForBothVectorCores) {
  std::atomic<int> ready[2] = {};
  EXPECT_TRUE(IsClean(RunKernel(
      [&] {
        if ASCEND_IS_AIV {
          ++ready[block_idx];
          CrossCoreSetFlag<2, PIPE_MTE3>(3);
          CrossCoreWaitFlag(4);
          EXPECT_EQ(ready[block_idx], 10);
        } else {
          WaitEvent(16 + 3);
          EXPECT_EQ(ready[block_idx].exchange(10), 2);
          NotifyEvent<PIPE_FIX>(4);
        }
      },
      2, kMixKernel)));
  EXPECT_TRUE(IsFault(RunKernel([] { CrossCoreSetFlag<4, PIPE_V>(0); }), "bad-argument", {"4"}));
}

TEST(PolledSync, EventsPassAlongAChainOfCores) {
  const DeviceArray<int32_t> workspace = Zeros(2 * 8 * kSlotWords);
  std::vector<int64_t> order;
  EXPECT_TRUE(IsClean(RunKernel(
      [&] {
        const auto core = static_cast<int32_t>(GetBlockIdx());
        if (core != 7) IBWait(TensorOver(workspace), Scratch(), core + 1, 1);
        order.push_back(core);
        if (core != 0) IBSet(TensorOver(workspace), Scratch(), core, 1);
      },
      8)));
  EXPECT_EQ(order, (std::vector<int64_t>{7, 6, 5, 4, 3, 2, 1, 0}));
  EXPECT_EQ(workspace.ToVector(), Zeros(workspace.size()).ToVector());
}

TEST(PolledSync, BlocksTakeTurnsInOrder) {
  const DeviceArray<int32_t> workspace(5 * kSlotWords);
  std::vector<int64_t> order;
  EXPECT_TRUE(IsClean(RunKernel(
      [&] {
        InitDetermineComputeWorkspace(TensorOver(workspace), Scratch());
        for (int round = 0; round < 2; ++round) {
          WaitPreBlock(TensorOver(workspace), Scratch());
          order.push_back(GetBlockIdx());
          NotifyNextBlock(TensorOver(workspace), Scratch());
        }
      },
      5)));
  EXPECT_EQ(order, (std::vector<int64_t>{0, 1, 2, 3, 4, 0, 1, 2, 3, 4}));
}

TEST(GroupBarrier, NeitherGroupRunsARoundAhead) {
  const DeviceArray<int32_t> workspace = Zeros(5 * 128);
  std::atomic<int> arrived = 0, waiting = 0;
  EXPECT_TRUE(IsClean(RunKernel(
      [&] {
        GroupBarrier<PipeMode::MTE3_MODE> barrier(reinterpret_cast<GM_ADDR>(workspace.data()), 5,
                                                  2);
        EXPECT_EQ(barrier.GetWorkspaceLen(), 5 * 512U);
        for (int round = 0; round < 4; ++round) {
          if (GetBlockIdx() < 2) {
            ++waiting;
            barrier.Wait(GetBlockIdx());
            EXPECT_GE(arrived, 5 * (round + 1));
          } else {
            ++arrived;
            barrier.Arrive(GetBlockIdx() - 2);
            EXPECT_GE(waiting, 2 * round);
          }
        }
      },
      7)));
}

TEST(Polling, LetsTheOtherCoresRun) {
  const DeviceArray<int32_t> flags = Zeros(32);
  EXPECT_TRUE(IsClean(RunKernel(
      [&] {
        if (GetBlockIdx() == 47) return WriteGmByPassDCache(flags.data(), 1);
        while (ReadGmByPassDCache(flags.data()) == 0) {
        }
        if (GetBlockIdx() == 46) return TensorOver(flags).SetValue(16, 2);
        while (TensorOver(flags).GetValue(16) != 2) {
          DataCacheCleanAndInvalid<int32_t, CacheLine::ENTIRE_DATA_CACHE>(TensorOver(flags));
        }
      },
      48)));
  int32_t on_host = 0;
  EXPECT_TRUE(IsFault(RunKernel([&] { ReadGmByPassDCache(&on_host); }), "out-of-bounds"));
}

TEST(KernelLanguage, PollingWithDcciLetsTheWriterRun) {
  const DeviceArray<int32_t> flag = Zeros(16);
  EXPECT_TRUE(IsClean(RunKernel(
      [&] {
        if (GetBlockIdx() == 47) WriteGmByPassDCache(flag.data(), 1);
        dsb(DSB_DDR);
        while (__atomic_load_n(flag.data(), __ATOMIC_RELAXED) == 0) {
          Barrier();
          dcci(flag.data(), cache_line_t::SINGLE_CACHE_LINE);
        }
      },
      48)));
}

TEST(KernelLanguage, SetsTheRegistersThatAscendCsCallsSet) {
  EXPECT_TRUE(IsClean(RunKernel([] {
    using abi::Register;
    const std::pair<void (*)(), void (*)()> setters[] = {
        {set_atomic_f32, SetAtomicType<float>},       {set_atomic_f16, SetAtomicType<half>},
        {set_atomic_bf16, SetAtomicType<bfloat16_t>}, {set_atomic_s32, SetAtomicType<int32_t>},
        {set_atomic_s16, SetAtomicType<int16_t>},     {set_atomic_s8, SetAtomicType<int8_t>}};
    for (const auto& [raw, documented] : setters) {
      raw();
      const uint64_t type = abi::GetRegister("test", Register::kAtomicType);
      documented();
      EXPECT_EQ(abi::GetRegister("test", Register::kAtomicType), type);
    }
    set_ffts_base_addr(4096);
    EXPECT_EQ(abi::GetRegister("test", Register::kSyncBase), 4096U);
  })));
}

}  // namespace
}  // namespace foothill::testing
