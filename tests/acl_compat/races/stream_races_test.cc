// Races between streams, and between a stream and the host.
#include <future>
#include <thread>

#include "acl/acl.h"
#include "foothill/launch.h"
#include "runtime/abi/core.h"
#include "tests/acl_compat/races/pairs.h"

namespace foothill::testing {
namespace {

constexpr size_t kBytes = 256;

// A finding is printed once for each pair of lines, so each test brings its own.
using Body = std::function<void()>;
void StreamKernel(const Body* body) { (*body)(); }

void Store(int32_t* word) {
  *static_cast<int32_t*>(SECOND(abi::ScalarAccess("Store", abi::AddressOf(word), 4, true))) = 1;
}

#define LOAD(word) FIRST(abi::ScalarAccess("Load", abi::AddressOf(word), 4, false))

class StreamRaces : public ::testing::Test {
 protected:
  StreamRaces() {
    EXPECT_EQ(aclrtCreateStream(&one_), ACL_SUCCESS);
    EXPECT_EQ(aclrtCreateStream(&other_), ACL_SUCCESS);
    EXPECT_EQ(aclrtCreateEvent(&event_), ACL_SUCCESS);
    EXPECT_EQ(aclrtMallocHost(&pinned_, kBytes), ACL_SUCCESS);
    EXPECT_EQ(aclrtMemset(pinned_, kBytes, 0, kBytes), ACL_SUCCESS);
    EXPECT_EQ(aclrtMemset(data_.data(), kBytes, 0, kBytes), ACL_SUCCESS);
  }
  ~StreamRaces() override {
    aclrtDestroyStream(one_);
    aclrtDestroyStream(other_);
    aclrtDestroyEvent(event_);
    aclrtFreeHost(pinned_);
  }

  static void Run(aclrtStream stream, const Body& body) {
    ASSERT_EQ(Launch(StreamKernel, {1, stream}, &body), ACL_SUCCESS);
  }

  static std::string Finish(const Body& program) {
    return Printed([&] {
      program();
      aclrtSynchronizeDevice();
    });
  }

  static void Expect(const std::function<void(bool faulty)>& program,
                     std::initializer_list<std::string> parts) {
    ExpectPair([&](bool faulty) { return Finish([&] { program(faulty); }); }, parts);
  }

  static aclrtContext Context() {
    aclrtContext context = nullptr;
    aclrtGetCurrentContext(&context);
    return context;
  }

  // Waits for the stream in a way that orders nothing.
  void Linger(aclrtStream stream) {
    static std::atomic<bool> reached;
    static const Body kReach = [] { reached = true; };
    reached = false;
    Run(stream, kReach);
    while (!reached) std::this_thread::yield();
  }

  // Keeps the stream back until `released_`, which orders nothing either.
  void Delay(aclrtStream stream) {
    released_ = false;
    Run(stream, delay_);
  }

  aclError Download(size_t bytes = kBytes) {
    return FIRST(aclrtMemcpy(pinned_, kBytes, data_.data(), bytes, ACL_MEMCPY_DEVICE_TO_HOST));
  }

  DeviceArray<int32_t> data_{kBytes / sizeof(int32_t)};
  const Body store_ = [this] { Store(&data_[2]); };
  std::atomic<bool> released_ = false;
  const Body delay_ = [this] {
    while (!released_) abi::Yield();
  };
  aclrtStream one_ = nullptr;
  aclrtStream other_ = nullptr;
  aclrtEvent event_ = nullptr;
  void* pinned_ = nullptr;
};

TEST_F(StreamRaces, AForgottenSynchronizeIsFoundEvenWhenTheKernelIsLongOver) {
  const auto program = [&](bool faulty) {
    Run(one_, store_);
    Linger(one_);
    if (!faulty) aclrtSynchronizeStream(one_);
    Download();
  };
  Expect(program, {"race: the host reads bytes [8, 12) of the GM allocation",
                   "may still be writing", "StreamKernel, block 0, vector core, on stream",
                   "aclrtMemcpy\n", "fix    synchronize stream"});
}

TEST_F(StreamRaces, AndWhenItHasNotBegun) {
  const auto program = [&](bool faulty) {
    Delay(one_);
    Run(one_, store_);
    FIRST(aclrtMemset(data_.data(), kBytes, 0, faulty ? 9 : 8));
    released_ = true;
  };
  Expect(program, {"the host writes bytes [8, 9)", "aclrtMemset\n"});
}

TEST_F(StreamRaces, AnEventCoversOnlyWhatCameBeforeIt) {
  const auto program = [&](bool faulty) {
    if (faulty) aclrtRecordEvent(event_, one_);
    Run(one_, store_);
    if (!faulty) aclrtRecordEvent(event_, one_);
    Linger(one_);
    aclrtSynchronizeEvent(event_);
    FIRST(aclrtMemcpy(pinned_, kBytes, data_.data(), kBytes, ACL_MEMCPY_DEVICE_TO_HOST));
  };
  Expect(program, {"the host reads"});
}

TEST_F(StreamRaces, AFreeIsARaceWhicheverComesFirst) {
  for (const bool kernel_is_first : {true, false}) {
    int32_t* doomed = nullptr;
    const Body use = [&] { Store(doomed); };
    const auto program = [&](bool faulty) {
      ASSERT_EQ(aclrtMalloc(reinterpret_cast<void**>(&doomed), kBytes, ACL_MEM_MALLOC_HUGE_FIRST),
                ACL_SUCCESS);
      if (faulty && !kernel_is_first) Delay(one_);
      Run(one_, use);
      if (!faulty) aclrtSynchronizeStream(one_);
      if (kernel_is_first) {
        Linger(one_);
        FIRST(aclrtFree(doomed));
      } else {
        FIRST(aclrtFree(doomed));
        released_ = true;
      }
    };
    Expect(program, {"race: the host frees the GM allocation at", "may still be using"});
  }
}

TEST_F(StreamRaces, TwoStreamsNeedAnEvent) {
  const Body load = [&] { LOAD(&data_[2]); };
  const auto program = [&](bool faulty) {
    Run(one_, store_);
    aclrtRecordEvent(event_, one_);
    if (!faulty) aclrtStreamWaitEvent(other_, event_);
    Run(other_, load);
  };
  Expect(program, {"reads bytes [8, 12)", "Store  in kernel", "record an event"});
}

TEST_F(StreamRaces, AQueuedCopyCounts) {
  const auto program = [&](bool faulty) {
    aclrtStream stream = faulty ? other_ : one_;
    Run(one_, store_);
    FIRST(aclrtMemcpyAsync(pinned_, 16, data_.data(), 16, ACL_MEMCPY_DEVICE_TO_HOST, stream));
  };
  Expect(program, {"a transfer on stream", "aclrtMemcpyAsync\n"});
}

TEST_F(StreamRaces, EveryWayOfWaitingOrders) {
  aclrtNotify notify = nullptr;
  ASSERT_EQ(aclrtCreateNotify(&notify, 0), ACL_SUCCESS);
  const DeviceArray<uint64_t> word(std::vector<uint64_t>{0});
  const Body waits[] = {
      [&] { aclrtSynchronizeDevice(); },
      [&] {
        for (auto status = ACL_STREAM_STATUS_NOT_READY; status != ACL_STREAM_STATUS_COMPLETE;)
          aclrtStreamQuery(one_, &status);
      },
      [&] {
        aclrtRecordEvent(event_, one_);
        for (auto status = ACL_EVENT_RECORDED_STATUS_NOT_READY;
             status != ACL_EVENT_RECORDED_STATUS_COMPLETE;)
          aclrtQueryEventStatus(event_, &status);
      },
      [&] {
        aclrtRecordNotify(notify, one_);
        aclrtWaitAndResetNotify(notify, other_, 0);
        aclrtSynchronizeStream(other_);
      },
      [&] {
        aclrtValueWrite(word.data(), 1, 0, one_);
        aclrtValueWait(word.data(), 1, ACL_STREAM_WAIT_VALUE_EQ, other_);
        aclrtSynchronizeStream(other_);
      },
      [&] {
        std::promise<void> called;
        aclrtLaunchHostFunc(
            one_, [](void* promise) { static_cast<std::promise<void>*>(promise)->set_value(); },
            &called);
        called.get_future().wait();
      },
      [&] {
        std::thread([&, context = Context()] {
          aclrtSetCurrentContext(context), aclrtSynchronizeStream(one_);
        }).join();
      }};
  for (const Body& wait : waits) {
    const auto program = [&] {
      Run(one_, store_);
      wait();
      EXPECT_EQ(aclrtMemset(data_.data(), kBytes, 0, kBytes), ACL_SUCCESS);
      Run(other_, store_);
    };
    EXPECT_EQ(Finish(program), "") << "wait " << &wait - waits;
  }
  aclrtDestroyNotify(notify);
}

TEST_F(StreamRaces, StreamsMayShareAnAllocation) {
  const Body neighbour = [&] { Store(&data_[3]); };
  const auto program = [&] {
    for (int i = 0; i < 300; ++i) Run(one_, store_), Run(other_, neighbour);
    Download(8);
  };
  EXPECT_EQ(Finish(program), "");
}

}  // namespace
}  // namespace foothill::testing
