#include <algorithm>

#include "acl/acl.h"
#include "tests/support/kernel_test.h"

namespace foothill::testing {
namespace {

class PendingCopy : public ::testing::Test {
 protected:
  static constexpr size_t kBytes = 4096;

  void SetUp() override {
    ASSERT_EQ(aclrtCreateStream(&stream_), ACL_SUCCESS);
    ASSERT_EQ(aclrtMallocHost(reinterpret_cast<void**>(&host_), kBytes), ACL_SUCCESS);
    std::fill_n(host_, kBytes, 1);
  }
  void TearDown() override {
    aclrtDestroyStream(stream_);
    if (host_ != nullptr) aclrtFreeHost(host_);
  }

  // Runs `steps` on the host, and synchronizes.
  KernelResult Run(const std::function<void()>& steps) {
    ::testing::internal::CaptureStderr();
    steps();
    const int error = aclrtSynchronizeStream(stream_);
    return {error, "", ::testing::internal::GetCapturedStderr()};
  }

  void Upload(size_t bytes = kBytes) {
    constexpr aclrtMemcpyKind kUp = ACL_MEMCPY_HOST_TO_DEVICE;
    FOOTHILL_BLAMED(aclrtMemcpyAsync(device_.data(), bytes, host_, bytes, kUp, stream_));
  }
  void Download() {
    constexpr aclrtMemcpyKind kDown = ACL_MEMCPY_DEVICE_TO_HOST;
    FOOTHILL_BLAMED(aclrtMemcpyAsync(host_, kBytes, device_.data(), kBytes, kDown, stream_));
  }

  DeviceArray<char> device_{std::vector<char>(kBytes, 5)};
  aclrtStream stream_ = nullptr;
  char* host_ = nullptr;
};

TEST_F(PendingCopy, ASourceRefilledForTheNextBatch) {
  const auto batches = [&](bool faulty) {
    for (char batch = 2; batch < 5; ++batch) {
      if (!faulty) aclrtSynchronizeStream(stream_);
      host_[kBytes - 1] = batch;
      Upload();
    }
  };
  EXPECT_TRUE(IsClean(Run([&] { batches(false); })));
  EXPECT_TRUE(IsHazard(Run([&] { batches(true); }), "pending-copy", {"changed the source"}));
}

TEST_F(PendingCopy, ADestinationChangedBeforeTheCopyRuns) {
  aclrtNotify gate = nullptr;
  aclrtStream other = nullptr;
  ASSERT_EQ(aclrtCreateNotify(&gate, 0), ACL_SUCCESS);
  ASSERT_EQ(aclrtCreateStream(&other), ACL_SUCCESS);
  const KernelResult result = Run([&] {
    aclrtWaitAndResetNotify(gate, stream_, 0);
    Download();
    host_[7] = 9;
    aclrtRecordNotify(gate, other);
  });
  EXPECT_TRUE(IsHazard(result, "pending-copy", {"changed the destination"}));
  aclrtDestroyStream(other);
  aclrtDestroyNotify(gate);
}

TEST_F(PendingCopy, ABufferFreedBeforeTheSynchronize) {
  const KernelResult result = Run([&] {
    Upload();
    FOOTHILL_BLAMED(aclrtFreeHost(std::exchange(host_, nullptr)));
  });
  EXPECT_TRUE(IsHazard(result, "pending-copy", {"frees the source", "aclrtMemcpyAsync"}));
}

TEST_F(PendingCopy, WhatTheStreamWritesOrTheHostHasWaitedForIsSilent) {
  aclrtEvent uploaded = nullptr;
  ASSERT_EQ(aclrtCreateEvent(&uploaded), ACL_SUCCESS);
  EXPECT_TRUE(IsClean(Run([&] {
    Upload(kBytes / 2);
    host_[kBytes / 2] = 3;
    aclrtRecordEvent(uploaded, stream_);
    aclrtSynchronizeEvent(uploaded);
    host_[0] = 4;
    for (int round = 0; round < 50; ++round) {
      Upload();
      aclrtMemsetAsync(device_.data(), kBytes, round, kBytes, stream_);
      Download();
      aclrtLaunchHostFunc(
          stream_, [](void* buffer) { ++*static_cast<char*>(buffer); }, host_);
    }
  })));
  EXPECT_EQ(host_[0], 50);
  aclrtDestroyEvent(uploaded);
}

}  // namespace
}  // namespace foothill::testing
