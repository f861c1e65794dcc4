#include "kernel_operator.h"
#include "tests/support/kernel_test.h"

namespace foothill::testing {
namespace {

using namespace AscendC;

constexpr uint32_t kCount = 64;
constexpr uint32_t kBytes = kCount * sizeof(float);

using Queue = TQue<TPosition::VECOUT, 1>;
using Tensor = LocalTensor<float>;

// Runs the kernel repaired, which must be silent, and then faulty.
KernelResult RunBoth(const std::function<void(TPipe&, Queue&, bool faulty)>& kernel) {
  const auto run = [&](bool faulty) {
    return RunKernel([&] {
      TPipe pipe;
      Queue queue;
      pipe.InitBuffer(queue, 2, kBytes);
      kernel(pipe, queue, faulty);
    });
  };
  EXPECT_TRUE(IsClean(run(false)));
  return run(true);
}

TEST(BufferMisuse, UseAfterFree) {
  const KernelResult result = RunBoth([](TPipe&, Queue& queue, bool faulty) {
    Tensor tensor = queue.AllocTensor<float>();
    if (faulty) queue.FreeTensor(tensor);
    FOOTHILL_BLAMED(Duplicate(tensor[8], 1.0F, 8));
    if (!faulty) queue.FreeTensor(tensor);
  });
  EXPECT_TRUE(
      IsHazard(result, "buffer-misuse",
               {"V writes UB [0x20, 0x40), in a tensor that has been freed", "FreeTensor"}));
}

TEST(BufferMisuse, FreedTwice) {
  const KernelResult result = RunBoth([](TPipe&, Queue& queue, bool faulty) {
    Tensor first = queue.AllocTensor<float>();
    Tensor second = queue.AllocTensor<float>();
    queue.FreeTensor(first);
    FOOTHILL_BLAMED(queue.FreeTensor(faulty ? first : second));
  });
  EXPECT_TRUE(IsHazard(result, "buffer-misuse", {"UB [0x0, 0x100) is freed twice"}));
}

TEST(BufferMisuse, NeverFreed) {
  const KernelResult result = RunBoth([](TPipe&, Queue& queue, bool faulty) {
    Tensor tensor = FOOTHILL_BLAMED(queue.AllocTensor<float>());
    if (!faulty) queue.FreeTensor(tensor);
  });
  EXPECT_TRUE(IsHazard(result, "buffer-misuse", {"is never freed", "AllocTensor"}));
}

TEST(BufferMisuse, ACountThatRunsIntoTheNextBuffer) {
  const KernelResult result = RunBoth([](TPipe&, Queue& queue, bool faulty) {
    Tensor tensor = queue.AllocTensor<float>();
    FOOTHILL_BLAMED(Duplicate(tensor, 1.0F, faulty ? kCount + 1 : kCount));
    queue.FreeTensor(tensor);
  });
  EXPECT_TRUE(IsHazard(result, "buffer-misuse", {"of 256 bytes at 0x0 for the one at 0x100"}));
}

TEST(BufferMisuse, AnIndexThatStartsInTheNextBuffer) {
  for (const bool scalar : {false, true}) {
    const KernelResult result = RunBoth([&](TPipe& pipe, Queue&, bool faulty) {
      TBuf<TPosition::VECCALC> own;
      TBuf<TPosition::VECCALC> next;
      pipe.InitBuffer(own, kBytes);
      pipe.InitBuffer(next, kBytes);
      const uint32_t index = faulty ? kCount : kCount - 8;
      if (scalar) {
        FOOTHILL_BLAMED(own.Get<float>().SetValue(index, 1.0F));
      } else {
        FOOTHILL_BLAMED(Duplicate(own.Get<float>()[index], 1.0F, 8));
      }
    });
    EXPECT_TRUE(IsHazard(result, "buffer-misuse", {"at 0x200 for the one at 0x300"}));
  }
}

TEST(BufferMisuse, TensorsThatAKernelPlacesItself) {
  const auto kernel = [](uint32_t count) {
    LocalMemAllocator<Hardware::UB> allocator;
    const Tensor first = allocator.Alloc<float>(kCount);
    allocator.Alloc<float>(kCount);
    FOOTHILL_BLAMED(Duplicate(first, 1.0F, count));
  };
  EXPECT_TRUE(IsClean(RunKernel([&] { kernel(kCount); })));
  EXPECT_TRUE(IsHazard(RunKernel([&] { kernel(2 * kCount); }), "buffer-misuse"));
}

TEST(BufferMisuse, MemoryThatPoolsShareOrAResetGivesOutAgainIsNotMisused) {
  EXPECT_TRUE(IsClean(RunKernel([] {
    TPipe pipe;
    TBufPool<TPosition::VECCALC> small_pool;
    TBufPool<TPosition::VECCALC> large_pool;
    Queue small;
    Queue large;
    const auto use = [](Queue& queue, uint32_t count) {
      Tensor tensor = queue.AllocTensor<float>();
      Duplicate(tensor, 1.0F, count);
      queue.FreeTensor(tensor);
    };
    pipe.InitBufPool(small_pool, 2 * kBytes);
    pipe.InitBufPool(large_pool, 2 * kBytes, small_pool);
    small_pool.InitBuffer(small, 2, kBytes);
    large_pool.InitBuffer(large, 1, 2 * kBytes);
    use(small, kCount);
    use(large, 2 * kCount);
    use(small, kCount);
    small_pool.Reset();
    large_pool.Reset();
    pipe.Reset();
    pipe.InitBuffer(large, 1, 4 * kBytes);
    use(large, 4 * kCount);
  })));
}

}  // namespace
}  // namespace foothill::testing
