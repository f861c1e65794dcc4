#include <algorithm>

#include "kernel_operator.h"
#include "tests/acl_compat/ascendc_core/tensors.h"

namespace foothill::testing {
namespace {

using namespace AscendC;

KernelResult WithPipe(const std::function<void(TPipe&)>& body, BlockCores cores = kVectorKernel) {
  return RunKernel(
      [&] {
        TPipe pipe;
        body(pipe);
      },
      1, cores);
}

// The address of the next buffer that a queue or a TBuf gives.
template <class Holder>
uint32_t NextOf(Holder& holder) {
  LocalTensor<uint8_t> tensor = holder.template AllocTensor<uint8_t>();
  holder.FreeTensor(tensor);
  return OffsetOf(tensor);
}

TEST(TPipe, LaysWholeBlocksEndToEndInEachBuffer) {
  EXPECT_TRUE(IsClean(WithPipe([](TPipe& pipe) {
    TQue<TPosition::VECIN, 1> in;
    TQue<TPosition::A1, 1> left;
    TBuf<> scratch;
    pipe.InitBuffer(in, 2, 33);
    pipe.InitBuffer(left, 1, 512);
    pipe.InitBuffer(scratch, 100);
    EXPECT_EQ(NextOf(in), 0U);
    EXPECT_EQ(NextOf(in), 64U);
    EXPECT_EQ(NextOf(left), 0U);
    EXPECT_EQ(NextOf(scratch), 128U);
    EXPECT_EQ(scratch.Get<float>().GetSize(), 32U);
    EXPECT_EQ(OffsetOf(scratch.GetWithOffset<half>(16, 96)), 224U);

    LocalTensor<float> rest;
    EXPECT_TRUE((PopStackBuffer<float, TPosition::LCM>(rest)));
    EXPECT_EQ(OffsetOf(rest), 256U);
    EXPECT_EQ(rest.GetLength(), 192 * 1024U - 128 - 256);

    pipe.Reset();
    pipe.InitBuffer(scratch, 32);
    EXPECT_EQ(NextOf(scratch), 0U);
    pipe.InitBuffer(in, Std::make_tuple(4096, 64), Std::make_tuple(1024, 32));
    EXPECT_EQ(NextOf(in), 4096U);
    LocalTensor<float> second = in.AllocTensor<float>();
    EXPECT_EQ(second.GetSize(), 8U);
    in.FreeTensor(second);
  })));
}

TEST(TPipe, TscmGrowsDownWithAPartForEachVectorCore) {
  EXPECT_TRUE(IsClean(WithPipe(
      [](TPipe& pipe) {
        if ASCEND_IS_AIC
          return;
        TSCM<TPosition::GM> own;
        TSCM<TPosition::GM, 1, 4> shared;
        pipe.InitBuffer(own, 2, 512);
        pipe.InitBuffer(shared, 1, 512);
        EXPECT_EQ(NextOf(own), TOTAL_L1_SIZE - 2048 + GetSubBlockIdx() * 1024);
        EXPECT_EQ(NextOf(shared), TOTAL_L1_SIZE - 2560);
      },
      kMixKernel)));
}

TEST(TPipe, RefusesWhatDoesNotFit) {
  TBuf<> buffer;
  TQue<TPosition::CO1, 1> queue;
  EXPECT_TRUE(IsFault(WithPipe([&](TPipe& pipe) {
                        pipe.InitBuffer(buffer, 192 * 1024 - 64);
                        pipe.InitBuffer(buffer, 65);
                      }),
                      "out-of-bounds", {"InitBuffer", "96 bytes", "UB has 64 left"}));
  EXPECT_TRUE(IsFault(WithPipe([&](TPipe& pipe) { pipe.InitBuffer(queue, 2, 0x80000000); }),
                      "out-of-bounds", {"L0C"}));
  EXPECT_TRUE(IsFault(WithPipe([&](TPipe& pipe) { pipe.InitBuffer(queue, 65, 32); }),
                      "bad-argument", {"65", "64"}));
  static constexpr TQueConfig kFixed = {.bufferLen = 64, .bufferNumber = 1};
  TQue<TPosition::VECIN, 1, &kFixed> fixed;
  EXPECT_TRUE(IsFault(WithPipe([&](TPipe& pipe) { pipe.InitBuffer(fixed, 2, 64); }), "bad-argument",
                      {"TQueConfig"}));
}

TEST(TBuf, RefusesViewsBeyondItself) {
  const auto run = [](void (*use)(TBuf<>&)) {
    return WithPipe([=](TPipe& pipe) {
      TBuf<> buffer;
      pipe.InitBuffer(buffer, 64);
      use(buffer);
    });
  };
  EXPECT_TRUE(IsFault(run([](TBuf<>& b) { b.Get<float>(17); }), "out-of-bounds", {"68", "64"}));
  EXPECT_TRUE(IsFault(run([](TBuf<>& b) { b.GetWithOffset<float>(9, 32); }), "out-of-bounds"));
  EXPECT_TRUE(IsFault(run([](TBuf<>& b) { b.GetWithOffset<float>(1, 4); }), "misaligned"));
  EXPECT_TRUE(IsClean(run([](TBuf<>&) { TBuf<>().Get<float>(); })));
  EXPECT_TRUE(IsFault(run([](TBuf<>&) { TBuf<>().Get<float>().GetValue(0); }), "out-of-bounds"));
}

TEST(TPipe, HandsOutTheLowestFreeEventId) {
  EXPECT_TRUE(IsClean(WithPipe(
      [](TPipe& pipe) {
        EXPECT_EQ(GetTPipePtr(), &pipe);
        EXPECT_EQ(pipe.AllocEventID<HardEvent::S_MTE2>(), 0);
        EXPECT_EQ(pipe.AllocEventID<HardEvent::S_MTE2>(), 1);
        EXPECT_EQ(pipe.FetchEventID(HardEvent::MTE2_S), 0);
        pipe.ReleaseEventID<HardEvent::S_MTE2>(0);
        EXPECT_EQ(pipe.FetchEventID(HardEvent::S_MTE2), 0);
        const TEventID first = g_coreType == AIC ? 3 : 0;
        EXPECT_EQ(pipe.FetchEventID(HardEvent::M_MTE1), first);
        pipe.Destroy();
        TPipe second;
        EXPECT_EQ(GetTPipePtr(), &second);
        EXPECT_EQ(second.FetchEventID(HardEvent::M_MTE1), first);
      },
      kMixKernel)));
  EXPECT_TRUE(IsClean(RunKernel([] { EXPECT_EQ(GetTPipePtr(), nullptr); })));
}

TEST(TBufPool, NestsSharesAndStartsAgain) {
  EXPECT_TRUE(IsClean(WithPipe([](TPipe& pipe) {
    TBufPool<TPosition::VECCALC> outer, inner, twin;
    TBuf<> before, buffer;
    TQue<TPosition::VECIN, 1> queue;
    pipe.InitBuffer(before, 64);
    pipe.InitBufPool(outer, 1024);
    outer.InitBuffer(buffer, 128);
    outer.InitBufPool(inner, 256);
    outer.InitBufPool(twin, 256, inner);
    EXPECT_EQ(NextOf(buffer), 64U);
    inner.InitBuffer(queue, 2, 128);
    LocalTensor<float> tensor = queue.AllocTensor<float>();
    EXPECT_EQ(OffsetOf(tensor), 192U);
    queue.FreeTensor(tensor);
    inner.Reset();
    EXPECT_EQ(pipe.FetchEventID(HardEvent::V_MTE2), 0);
    twin.InitBuffer(buffer, 256);
    EXPECT_EQ(NextOf(buffer), 192U);
  })));
}

TEST(TBufPool, RefusesWhatDoesNotFit) {
  using Pool = TBufPool<TPosition::VECCALC, 2>;
  const auto run = [](const std::function<void(Pool&)>& use) {
    return WithPipe([&](TPipe& pipe) {
      Pool pool;
      pipe.InitBufPool(pool, 256);
      use(pool);
    });
  };
  TQue<TPosition::VECIN, 1> queue;
  TBuf<TPosition::A1> elsewhere;
  Pool other;
  EXPECT_TRUE(IsFault(run([&](Pool& pool) { pool.InitBuffer(queue, 2, 160); }), "out-of-bounds",
                      {"320", "256"}));
  EXPECT_TRUE(IsFault(run([&](Pool& pool) { pool.InitBuffer(queue, 3, 32); }), "bad-argument"));
  EXPECT_TRUE(IsFault(run([&](Pool& pool) { pool.InitBuffer(elsewhere, 32); }), "bad-argument"));
  EXPECT_TRUE(
      IsFault(run([&](Pool& pool) { pool.InitBufPool(other, 288, pool); }), "out-of-bounds"));
}

// Leaves a block free after each buffer.
class SparsePool {
 public:
  SparsePool() { Init(); }

  template <class Queue>
  void InitBuffer(Queue& queue, uint8_t count, uint32_t bytes) {
    queue.InitStartBufHandle(GetBufHandle(GetCurBufSize()), count, bytes);
    for (uint8_t i = 0; i < count; ++i) {
      queue.InitBufHandle(this, i, GetBufHandle(GetCurBufSize()), GetCurAddr(), bytes);
      SetCurBufSize(GetCurBufSize() + 1);
      SetCurAddr(GetCurAddr() + bytes + 32);
    }
  }

  EXTERN_IMPL_BUFPOOL(SparsePool, TPosition::VECCALC, 4);
};

TEST(TBufPool, AKernelCanWriteItsOwn) {
  EXPECT_TRUE(IsClean(WithPipe([](TPipe& pipe) {
    TBuf<> before;
    TQue<TPosition::VECIN, 1> queue;
    SparsePool pool;
    pipe.InitBuffer(before, 32);
    pipe.InitBufPool(pool, 512);
    pool.InitBuffer(queue, 2, 64);
    EXPECT_EQ(NextOf(queue), 32U);
    EXPECT_EQ(NextOf(queue), 128U);
  })));
}

TEST(Workspace, FillsExactlyTheElementsAskedFor) {
  for (const uint32_t count : {1U, 2040U, 40001U}) {
    DeviceArray<int32_t> a(std::vector<int32_t>(count + 1, 9));
    DeviceArray<half> b(std::vector<half>(count + 1, 9));
    EXPECT_TRUE(IsClean(WithPipe(
        [&](TPipe&) {
          if (g_coreType == AIV && GetSubBlockIdx() != 0) return;
          GlobalTensor<half> tensor = TensorOver(b);
          InitOutput<int32_t>(TensorOver(a), count);
          InitGlobalMemory(tensor, count, half{2});
        },
        kMixKernel)));
    EXPECT_EQ(std::count(a.data(), a.data() + count, 0), count);
    EXPECT_EQ(std::count(b.data(), b.data() + count, half{2}), count);
    EXPECT_TRUE(a[count] == 9 && b[count] == 9);
  }
}

TEST(Workspace, SpillsOrderThemselves) {
  DeviceArray<float> workspace(128);
  EXPECT_TRUE(IsClean(WithPipe([&](TPipe& pipe) {
    const LocalTensor<float> tensor(TPosition::VECCALC, 0, 64);
    pipe.InitSpmBuffer(TensorOver(workspace), 512);
    Duplicate(tensor, 1.0F, 64);
    pipe.WriteSpmBuffer(tensor, 64, 32);
    Duplicate(tensor, 2.0F, 64);
    pipe.ReadSpmBuffer(tensor, DataCopyParams{1, 4, 0, 0}, 32);
    Adds(tensor, tensor, 10.0F, 64);
    EXPECT_EQ(tensor.GetValue(31), 11.0F);
    EXPECT_EQ(tensor.GetValue(32), 12.0F);
  })));
  EXPECT_EQ(workspace[95], 1.0F);
}

TEST(Workspace, TheUsersPartFollowsTheSystems) {
  DeviceArray<uint8_t> first(1), second(1);
  EXPECT_TRUE(IsClean(RunKernel([&] {
    SetSysWorkspace(first.data());
    SetSysWorkspace(second.data());
    EXPECT_EQ(GetSysWorkSpacePtr(), first.data());
    EXPECT_EQ(GetUserWorkspace(nullptr) - first.data(), 16 << 20);
  })));
}

}  // namespace
}  // namespace foothill::testing
