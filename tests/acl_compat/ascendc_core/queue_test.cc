#include <deque>
#include <numeric>
#include <random>

#include "kernel_operator.h"
#include "tests/acl_compat/ascendc_core/tensors.h"

namespace foothill::testing {
namespace {

using namespace AscendC;

constexpr uint32_t kTile = 64;
constexpr uint32_t kTileBytes = kTile * sizeof(int32_t);
constexpr uint32_t kTiles = 7;

using Tile = LocalTensor<int32_t>;

// Runs `step(from, to)` on each tile in turn, within `kernel`, and expects every element to gain
// `gain`. The race checker judges whether the queues ordered the pipes.
class Pipeline : public ::testing::Test {
 protected:
  using Step = std::function<void(GlobalTensor<int32_t>, GlobalTensor<int32_t>)>;

  Pipeline() { std::iota(input_.data(), input_.data() + input_.size(), 0); }

  void ForEachTile(const Step& step) const {
    for (uint32_t at = 0; at < input_.size(); at += kTile) {
      step(TensorOver(input_)[at], TensorOver(output_)[at]);
    }
  }

  void ExpectGain(int32_t gain, const std::function<void(TPipe&)>& kernel) const {
    EXPECT_TRUE(IsClean(RunKernel([&] {
      TPipe pipe;
      kernel(pipe);
    })));
    for (size_t i = 0; i < input_.size(); ++i) ASSERT_EQ(output_[i], input_[i] + gain) << i;
  }

  DeviceArray<int32_t> input_{kTiles * kTile};
  DeviceArray<int32_t> output_{kTiles * kTile};
};

TEST_F(Pipeline, InAndOutQueues) {
  for (const uint8_t buffers : {1, 2, 3}) {
    ExpectGain(buffers, [&](TPipe& pipe) {
      TQue<TPosition::VECIN, 1> in;
      TQue<TPosition::VECOUT, 2> out;
      pipe.InitBuffer(in, buffers, kTileBytes);
      pipe.InitBuffer(out, buffers, kTileBytes);
      ForEachTile([&](auto from, auto to) {
        Tile x = in.AllocTensor<int32_t>();
        DataCopy(x, from, kTile);
        in.EnQue(x);
        x = in.DeQue<int32_t>();
        Tile y = out.AllocTensor<int32_t>();
        Adds(y, x, int32_t{buffers}, kTile);
        out.EnQue<int32_t>(y);
        in.FreeTensor(x);
        y = out.DeQue<int32_t>();
        DataCopy(to, y, kTile);
        out.FreeTensor(y);
      });
    });
  }
}

TEST_F(Pipeline, QueuesOfDepthZero) {
  ExpectGain(4, [&](TPipe& pipe) {
    TQue<TPosition::VECIN, 0> in;
    TQue<TPosition::VECOUT, 0> out;
    pipe.InitBuffer(in, 2, kTileBytes);
    pipe.InitBuffer(out, 1, kTileBytes);
    ForEachTile([&](auto from, auto to) {
      Tile x, y;
      in.AllocTensor(x);
      DataCopy(x, from, kTile);
      in.EnQue(x);
      out.AllocTensor(y);
      in.DeQue(x);
      Adds(y, x, 4, kTile);
      in.FreeTensor(x);
      out.EnQue(y);
      out.DeQue(y);
      DataCopy(to, y, kTile);
      out.FreeTensor(y);
    });
  });
}

TEST_F(Pipeline, OneBoundQueueWithAndWithoutComputing) {
  for (const int32_t gain : {0, 5}) {
    ExpectGain(gain, [&](TPipe& pipe) {
      TQueBind<TPosition::VECIN, TPosition::VECOUT, 1> queue;
      pipe.InitBuffer(queue, 2, kTileBytes);
      ForEachTile([&](auto from, auto to) {
        Tile x = queue.AllocTensor<int32_t>();
        DataCopy(x, from, kTile);
        if (gain == 0) {
          queue.EnQue(x);
          x = queue.DeQue<int32_t>();
        } else {
          queue.EnQue<TPosition::GM, TPosition::VECIN>(x);
          x = queue.DeQue<TPosition::GM, TPosition::VECIN, int32_t>();
          Adds(x, x, gain, kTile);
          queue.EnQue<TPosition::VECOUT, TPosition::GM>(x);
          x = queue.DeQue<TPosition::VECOUT, TPosition::GM, int32_t>();
        }
        DataCopy(to, x, kTile);
        queue.FreeTensor(x);
      });
    });
  }
}

constexpr TQueConfig kLoop = {.enableLoopQueue = true};

TEST_F(Pipeline, ALoopQueueTakesBackWhatAnotherFreed) {
  ExpectGain(6, [&](TPipe& pipe) {
    TQue<TPosition::VECIN, 1, &kLoop> in;
    TQue<TPosition::VECOUT, 1, &kLoop> out;
    pipe.InitBuffer(in, 2, kTileBytes);
    ForEachTile([&](auto from, auto to) {
      Tile x = in.AllocTensor<int32_t>();
      DataCopy(x, from, kTile);
      in.EnQue(x);
      x = in.DeQue<int32_t>();
      Adds(x, x, 6, kTile);
      out.EnQue(x);
      x = out.DeQue<int32_t>();
      DataCopy(to, x, kTile);
      out.FreeTensor(x);
    });
  });
}

TEST_F(Pipeline, AQueueOrdersNoOtherPipesThanItsOwn) {
  const KernelResult result = RunKernel([&] {
    TPipe pipe;
    TQue<TPosition::VECIN, 1> in;
    pipe.InitBuffer(in, 1, kTileBytes);
    Tile x = in.AllocTensor<int32_t>();
    DataCopy(x, TensorOver(input_), kTile);
    in.EnQue(x);
    DataCopy(TensorOver(output_), in.DeQue<int32_t>(), kTile);
  });
  EXPECT_NE(result.printed.find("race: MTE3 reads UB"), std::string::npos) << result.printed;
}

TEST(Queue, RoutesAreTheDevicesEvents) {
  using P = TPosition;
  using E = HardEvent;
  const struct {
    P position;
    E filled, drained;
  } routes[] = {{P::VECIN, E::MTE2_V, E::V_MTE2},
                {P::VECOUT, E::V_MTE3, E::MTE3_V},
                {P::VECCALC, E::MTE2_MTE3, E::MTE3_MTE2},
                {P::A1, E::MTE2_MTE1, E::MTE1_MTE2},
                {P::B1, E::MTE2_MTE1, E::MTE1_MTE2},
                {P::C1, E::MTE2_MTE1, E::MTE1_MTE2},
                {P::A2, E::MTE1_M, E::M_MTE1},
                {P::B2, E::MTE1_M, E::M_MTE1},
                {P::C2, E::MTE1_M, E::M_MTE1},
                {P::CO1, E::M_FIX, E::FIX_M},
                {P::C2PIPE2GM, E::MTE1_FIX, E::FIX_MTE1}};
  for (const auto& [position, filled, drained] : routes) {
    const ascendc::Route route =
        ascendc::RouteOf(GetBufferLogicPos(position, true), GetBufferLogicPos(position, false));
    EXPECT_EQ(route.filled, filled) << static_cast<int>(position);
    EXPECT_EQ(route.drained, drained) << static_cast<int>(position);
  }
}

TEST(Queue, AgreesWithAModelOverRandomCalls) {
  EXPECT_TRUE(IsClean(RunKernel([] {
    constexpr size_t kBuffers = 5, kDepth = 3;
    TPipe pipe;
    TQue<TPosition::VECIN, kDepth> queue;
    pipe.InitBuffer(queue, kBuffers, 32);
    std::deque<Tile> filling, queued, reading;
    std::mt19937 random(3);
    for (int step = 0; step < 2000; ++step) {
      const bool idle = filling.size() + queued.size() + reading.size() < kBuffers;
      ASSERT_EQ(queue.HasIdleBuffer(), idle);
      ASSERT_EQ(queue.GetTensorCountInQue(), static_cast<int32_t>(queued.size()));
      ASSERT_EQ(queue.HasTensorInQue(), !queued.empty());
      ASSERT_EQ(queue.VacantInQue(), queued.size() < kDepth);
      const uint32_t choice = random() % 4;
      if (choice == 0 && idle) {
        filling.push_back(queue.AllocTensor<int32_t>());
        filling.back().SetUserTag(step);
        filling.back().SetValue(0, step);
      } else if (choice == 1 && !filling.empty() && queued.size() < kDepth) {
        queue.EnQue(filling.back());
        queued.push_back(filling.back());
        filling.pop_back();
      } else if (choice == 2 && !queued.empty()) {
        reading.push_back(queue.DeQue<int32_t>());
        ASSERT_EQ(OffsetOf(reading.back()), OffsetOf(queued.front()));
        ASSERT_EQ(reading.back().GetValue(0), reading.back().GetUserTag());
        queued.pop_front();
      } else if (choice == 3 && !reading.empty()) {
        queue.FreeTensor(reading.back());
        reading.pop_back();
      }
    }
    while (queue.HasTensorInQue()) reading.push_back(queue.DeQue<int32_t>());
    for (Tile& tile : reading) queue.FreeTensor(tile);
    for (Tile& tile : filling) queue.FreeTensor(tile);
  })));
}

TEST(Queue, MisuseThatStopsTheDeviceIsAFault) {
  using Queue = TQue<TPosition::VECIN, 1>;
  const auto run = [](uint8_t buffers, void (*use)(Queue&)) {
    return RunKernel([=] {
      TPipe pipe;
      Queue queue;
      if (buffers != 0) pipe.InitBuffer(queue, buffers, 32);
      use(queue);
    });
  };
  const auto enqueue_two = [](Queue& queue) {
    queue.EnQue(queue.AllocTensor<int32_t>());
    queue.EnQue(queue.AllocTensor<int32_t>());
  };
  EXPECT_TRUE(IsFault(run(0, enqueue_two), "bad-argument", {"AllocTensor", "InitBuffer"}));
  EXPECT_TRUE(IsFault(run(1, enqueue_two), "deadlock", {"AllocTensor", "all 1", "queue_test.cc"}));
  EXPECT_TRUE(IsFault(run(2, enqueue_two), "bad-argument", {"EnQue", "depth is 1"}));
  EXPECT_TRUE(
      IsFault(run(1, [](Queue& queue) { queue.DeQue<half>(); }), "bad-argument", {"empty"}));
  EXPECT_TRUE(IsFault(run(1, [](Queue& queue) { queue.EnQue(Tile(TPosition::VECIN, 0, 8)); }),
                      "bad-argument", {"did not come from a queue"}));

  const auto free_nine = [](Queue& queue) {
    for (int i = 0; i < 9; ++i) {
      Tile tile = queue.AllocTensor<int32_t>();
      queue.FreeTensor(tile);
    }
  };
  EXPECT_TRUE(IsClean(run(8, free_nine)));
  EXPECT_TRUE(IsFault(run(9, free_nine), "bad-argument", {"FreeTensor", "8 ids", "V_MTE2"}));
}

TEST(Queue, FreeAllEventGivesTheIdsBack) {
  EXPECT_TRUE(IsClean(RunKernel([] {
    TPipe pipe;
    TQue<TPosition::VECOUT, 1> queue;
    pipe.InitBuffer(queue, 1, 32);
    Tile tile = queue.AllocTensor<int32_t>();
    queue.FreeTensor(tile);
    EXPECT_EQ(pipe.FetchEventID(HardEvent::MTE3_V), 1);
    queue.FreeAllEvent();
    EXPECT_EQ(pipe.FetchEventID<HardEvent::MTE3_V>(), 0);
  })));
}

}  // namespace
}  // namespace foothill::testing
