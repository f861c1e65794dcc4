// A kernel class whose tiling is the function that the call has as its parameter.
#pragma once

#include <gmock/gmock.h>

#include "acl/acl.h"
#include "mki_loader/op_register.h"
#include "tests/support/kernel_test.h"

namespace foothill::testing {

using Script = std::function<void(Mki::KernelInfo&)>;

constexpr uint64_t kTilingBytes = 256;

// The tiling ids of the entries.
constexpr uint64_t kRecord = 7;
constexpr uint64_t kAccumulate = 8;

class Scripted : public Mki::KernelBase {
 public:
  using KernelBase::KernelBase;

  bool CanSupport(const Mki::LaunchParam& launch) const override {
    return launch.GetParam().Type() == typeid(Script);
  }
  uint64_t GetTilingSize(const Mki::LaunchParam&) const override { return kTilingBytes; }

 private:
  Mki::Status InitImpl(const Mki::LaunchParam& launch) override {
    kernelInfo_.SetBlockDim(1);
    launch.GetParam<Script>()(kernelInfo_);
    return Mki::Status::OkStatus();
  }
};

// y += 3 * x + 100.
inline void TileAccumulate(Mki::KernelInfo& info) {
  info.SetTilingId(kAccumulate);
  *reinterpret_cast<int32_t*>(info.GetTilingHostAddr()) = 100;
  info.SetConstTensorOffset(64);
  info.AddConstTensorData<float, int32_t>(1, Mki::SVector<float>{2, 3});
}

// It has a stream, and keeps refusals out of the log.
class WithStream : public ::testing::Test {
 protected:
  WithStream() {
    aclrtSetDevice(0);
    aclrtCreateStream(&stream_);
    aclGetRecentErrMsg();
    Mki::LogCore::Instance().SetLogLevel(Mki::LogLevel::FATAL);
  }
  ~WithStream() override {
    Mki::LogCore::Instance().ResetLogLevel();
    aclrtDestroyStream(stream_);
  }

  void Synchronize() const { EXPECT_EQ(aclrtSynchronizeStream(stream_), ACL_SUCCESS); }

  aclrtStream stream_ = nullptr;
};

}  // namespace foothill::testing
