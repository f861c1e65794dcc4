#include <sys/wait.h>
#include <unistd.h>

#include <cstdlib>
#include <mutex>
#include <random>
#include <thread>

#include "runtime/abi/core.h"
#include "tests/acl_compat/acl/fixture.h"

namespace foothill::test {
namespace {

using SurvivalTest = AclTest;

void LaunchEndless(aclrtStream stream, uint64_t* counter) {
  const auto count = [counter] {
    for (;;) __atomic_fetch_add(counter, 1, __ATOMIC_RELAXED);
  };
  EXPECT_OK(Launch(stream, count, 4));
  while (__atomic_load_n(counter, __ATOMIC_RELAXED) == 0) std::this_thread::yield();
}

// A word of device memory that all threads work on, through whichever stream. The mutex orders only
// the submissions: on the device, nothing but the event orders the steps, which do not commute.
struct Chain {
  std::mutex mutex;
  uint64_t* word = nullptr;
  uint64_t model = 0;
  aclrtStream stream = nullptr;  // Of the latest step.
  aclrtEvent event = nullptr;
};

constexpr uint64_t Mix(uint64_t word, uint64_t salt) { return word * 6364136223846793005 + salt; }

void MixOnHost(void* word) {
  *static_cast<uint64_t*>(word) = Mix(*static_cast<uint64_t*>(word), 1);
}

// Returns how many calls of ACL it made.
int RandomStep(std::mt19937& random, Chain& chain, aclrtStream stream, uint64_t* pinned) {
  std::unique_lock lock(chain.mutex);
  uint64_t* word = chain.word;
  int calls = 1;
  if (stream != chain.stream) {
    EXPECT_OK(aclrtRecordEvent(chain.event, chain.stream));
    EXPECT_OK(aclrtStreamWaitEvent(stream, chain.event));
    chain.stream = stream;
    calls += 2;
  }
  const uint64_t salt = random();
  const uint32_t kind = random() % 32;
  if (kind < 24) {
    const auto mix = [=] {
      if (abi::CurrentCore().block == 0) *word = Mix(*word, salt);
    };
    EXPECT_OK(Launch(stream, mix, 1 + kind % 3));
    chain.model = Mix(chain.model, salt);
  } else if (kind < 27) {
    EXPECT_OK(aclrtMemsetAsync(word, 1, static_cast<int>(salt & 0xFF), 1, stream));
    chain.model = (chain.model & ~uint64_t{0xFF}) | (salt & 0xFF);
  } else if (kind < 28) {
    EXPECT_OK(aclrtLaunchHostFunc(stream, MixOnHost, word));
    chain.model = Mix(chain.model, 1);
  } else {
    EXPECT_OK(aclrtMemcpyAsync(pinned, 8, word, 8, ACL_MEMCPY_DEVICE_TO_HOST, stream));
    const uint64_t expected = chain.model;
    EXPECT_OK(aclrtRecordEvent(chain.event, stream));
    lock.unlock();
    // The event may have been recorded again by now, but only behind this copy.
    EXPECT_OK(kind == 28   ? aclrtSynchronizeEvent(chain.event)
              : kind == 29 ? aclrtSynchronizeStreamWithTimeout(stream, INT32_MAX)
              : kind == 30 ? aclrtSynchronizeStream(stream)
                           : aclrtSynchronizeDevice());
    EXPECT_EQ(*pinned, expected);
    calls += 2;
  }
  return calls;
}

TEST_F(SurvivalTest, EightThreadsOfRandomOperationsMatchASequentialModel) {
  const aclrtStream streams[] = {nullptr, stream_, other_, NewStream(), NewStream()};
  Chain chains[6];
  for (size_t i = 0; Chain & chain : chains) {
    chain.word = OnDevice();
    EXPECT_OK(++i % 2 == 0 ? aclrtCreateEvent(&chain.event)
                           : aclrtCreateEventExWithFlag(&chain.event, ACL_EVENT_SYNC));
  }
  std::vector<std::thread> threads;
  threads.reserve(8);
  for (int seed = 0; seed < 8; ++seed) {
    threads.emplace_back([&, seed, pinned = Pinned()] {
      EXPECT_OK(aclrtSetDevice(0));
      std::mt19937 random(seed);
      for (int calls = 0; calls < 100'000 / 8 && !HasFailure();) {
        Chain& chain = chains[random() % std::size(chains)];
        calls += RandomStep(random, chain, streams[random() % std::size(streams)], pinned);
        if (random() % 64 != 0) continue;
        void* scratch = nullptr;
        aclrtStream passing = NewStream();
        EXPECT_OK(aclrtMalloc(&scratch, 64, ACL_MEM_MALLOC_HUGE_FIRST));
        EXPECT_OK(aclrtMemsetAsync(scratch, 64, 0, 64, passing));
        EXPECT_OK(aclrtDestroyStream(passing));
        EXPECT_OK(aclrtFree(scratch));
      }
    });
  }
  for (std::thread& thread : threads) thread.join();
  EXPECT_OK(aclrtSynchronizeDevice());
  for (Chain& chain : chains) {
    EXPECT_EQ(*chain.word, chain.model);
    EXPECT_OK(aclrtDestroyEvent(chain.event));
  }
}

TEST_F(SurvivalTest, MemoryFreedAndStreamDestroyedUnderAnEndlessKernel) {
  if (kThreadSanitizer) GTEST_SKIP() << "ThreadSanitizer holds back the preemption signal";
  for (const size_t bytes : {8, 32 << 20}) {
    void* memory = nullptr;
    aclrtStream stream = NewStream();
    aclrtEvent after = nullptr;
    EXPECT_OK(aclrtMalloc(&memory, bytes, ACL_MEM_MALLOC_HUGE_FIRST));
    EXPECT_OK(aclrtMemset(memory, 8, 0, 8));
    LaunchEndless(stream, static_cast<uint64_t*>(memory));
    EXPECT_OK(aclrtCreateEvent(&after));
    EXPECT_OK(aclrtRecordEvent(after, stream));
    EXPECT_OK(aclrtFree(memory));
    const uint64_t* fresh = OnDevice();
    EXPECT_EQ(aclrtSynchronizeStreamWithTimeout(stream, 10), 507046);
    EXPECT_OK(aclrtDestroyStreamForce(stream));
    EXPECT_EQ(aclrtSynchronizeEvent(after), 107023);
    EXPECT_OK(aclrtDestroyEvent(after));
    EXPECT_EQ(*fresh, 0);
  }
}

TEST_F(SurvivalTest, ExitWithWorkPending) {
  InFreshProcess([&] {
    EXPECT_OK(aclrtLaunchHostFunc(
        other_, [](void*) { pause(); }, nullptr));
    LaunchEndless(stream_, trace_);
    for (int i = 0; i < 100; ++i) EXPECT_OK(LaunchDigit(stream_, trace_, 1));
    // As a static destructor would, after exit has destroyed the thread's variables.
    std::atexit([] {
      if (aclrtFree(nullptr) != 100000 || aclGetRecentErrMsg() == nullptr) std::abort();
    });
  });
}

TEST(SurvivalCycleTest, ThousandCyclesKeepMemoryAndThreadsFlat) {
  const auto cycles = [](int count) {
    for (int i = 0; i < count; ++i) {
      void *stream = nullptr, *event = nullptr, *memory = nullptr;
      EXPECT_OK(aclInit(nullptr));
      EXPECT_OK(aclrtSetDevice(0));
      EXPECT_OK(aclrtCreateStream(&stream));
      EXPECT_OK(aclrtCreateEvent(&event));
      EXPECT_OK(aclrtMalloc(&memory, i % 2 == 0 ? 4096 : 1 << 20, ACL_MEM_MALLOC_HUGE_FIRST));
      EXPECT_OK(aclrtMemsetAsync(memory, 4096, 0, 4096, stream));
      EXPECT_OK(Launch(
          stream, [] {}, 4));
      EXPECT_OK(aclrtLaunchHostFunc(
          stream, [](void*) {}, nullptr));
      EXPECT_OK(aclrtRecordEvent(event, stream));
      EXPECT_OK(aclrtResetDevice(0));
      EXPECT_OK(aclrtDestroyEvent(event));
      EXPECT_OK(aclrtFree(memory));
      EXPECT_OK(aclFinalize());
    }
  };
  cycles(200);
  const int64_t threads = ProcessStatus("Threads");
  const int64_t kib = ProcessStatus("RssAnon");
  cycles(1000);
  // The scheduler starts its threads when it first needs them, and a context's ends a moment late.
  const int64_t most_threads = threads + 2 + std::thread::hardware_concurrency();
  for (int i = 0; i < 1000 && ProcessStatus("Threads") > most_threads; ++i) usleep(10'000);
  EXPECT_LE(ProcessStatus("Threads"), most_threads);
  if (kSanitizer) return;  // They keep freed memory.
  EXPECT_LT(ProcessStatus("RssAnon") - kib, 512 + 128 * std::thread::hardware_concurrency());
}

// Whether `body` passes in a forked child. One that hangs is ended by an alarm.
bool PassesInChild(const std::function<void()>& body) {
  std::fflush(nullptr);
  const pid_t child = fork();
  if (child == 0) {
    alarm(60);
    body();
    std::fflush(nullptr);
    _exit(testing::Test::HasFailure());
  }
  int status = -1;
  return waitpid(child, &status, 0) == child && status == 0;
}

TEST_F(SurvivalTest, ForkedChildRunsNewWorkAndIsToldOfTheOld) {
  if (kSanitizer) GTEST_SKIP() << "sanitizers do not support threads after a fork";
  EXPECT_OK(aclrtLaunchHostFunc(
      stream_, [](void*) {}, nullptr));
  EXPECT_OK(aclrtSynchronizeStream(stream_));
  EXPECT_OK(aclrtSubscribeReport(pthread_self(), other_));
  EXPECT_OK(aclrtLaunchCallback([](void*) {}, nullptr, ACL_CALLBACK_BLOCK, other_));
  aclrtStream spinning = NewStream();
  LaunchEndless(spinning, OnDevice());
  EXPECT_TRUE(PassesInChild([&] {
    EXPECT_OK(LaunchDigit(stream_, trace_, 1));
    EXPECT_OK(aclrtLaunchHostFunc(stream_, MixOnHost, trace_));
    EXPECT_OK(aclrtSynchronizeStream(stream_));
    EXPECT_EQ(*trace_, Mix(1, 1));
    EXPECT_REFUSED(aclrtSynchronizeStream(other_), 107023, "fork");
    EXPECT_REFUSED(aclrtSynchronizeStream(spinning), 107023, "fork");
    EXPECT_EQ(aclrtLaunchCallback([](void*) {}, nullptr, ACL_CALLBACK_BLOCK, other_), 107015);
    EXPECT_OK(aclrtResetDevice(0));
  }));
  EXPECT_EQ(*trace_, 0);
  EXPECT_OK(aclrtProcessReport(-1));
  EXPECT_OK(aclrtSynchronizeStream(other_));
}

TEST_F(SurvivalTest, ForkAmidOtherThreadsCallsNeverHangs) {
  if (kSanitizer) GTEST_SKIP() << "sanitizers do not support threads after a fork";
  std::atomic<bool> done = false;
  std::thread busy([&] {
    for (aclrtSetDevice(0); !done;) {
      void* memory = nullptr;
      aclrtMalloc(&memory, 64, ACL_MEM_MALLOC_HUGE_FIRST);
      Launch(
          other_, [] {}, 4);
      aclrtLaunchHostFunc(
          other_, [](void*) {}, nullptr);
      aclrtSynchronizeStream(other_);
      aclrtFree(memory);
    }
  });
  for (int i = 0; i < 40 && !HasFailure(); ++i) {
    EXPECT_TRUE(PassesInChild([&] {
      const aclError old_work = aclrtSynchronizeDevice();
      EXPECT_TRUE(old_work == 0 || old_work == 107023) << old_work;
      uint64_t* trace = OnDevice();
      EXPECT_OK(LaunchDigit(other_, trace, 1));
      EXPECT_OK(aclrtLaunchHostFunc(other_, MixOnHost, trace));
      EXPECT_OK(aclrtSynchronizeStream(other_));
      EXPECT_EQ(*trace, Mix(1, 1));
    }));
  }
  done = true;
  busy.join();
}

}  // namespace
}  // namespace foothill::test
