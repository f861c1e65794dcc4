#include <gtest/gtest.h>

#include "tiling/platform/platform_ascendc.h"

namespace platform_ascendc {
namespace {

uint64_t SizeOf(const PlatformAscendC& platform, CoreMemType type) {
  uint64_t bytes = 0;
  platform.GetCoreMemSize(type, bytes);
  return bytes;
}

TEST(Platform, DescribesTheReportedChip) {
  PlatformAscendC platform(nullptr);
  EXPECT_EQ(platform.GetSocVersion(), SocVersion::ASCEND910B);
  EXPECT_EQ(platform.GetCurNpuArch(), NpuArch::DAV_2201);
  EXPECT_EQ(platform.GetCoreNumAic(), 24);
  EXPECT_EQ(platform.GetCoreNumAiv(), 48);
  EXPECT_EQ(platform.GetLibApiWorkSpaceSize(), 16777216);
  EXPECT_EQ(SizeOf(platform, CoreMemType::UB), 196352);
  EXPECT_EQ(SizeOf(platform, CoreMemType::L1), 524032);
  EXPECT_EQ(SizeOf(platform, CoreMemType::L0_C), 131072);
  EXPECT_EQ(SizeOf(platform, CoreMemType::L2), 201326592);
  platform.ReserveLocalMemory(ReservedSize::RESERVED_SIZE_16K);
  EXPECT_EQ(SizeOf(platform, CoreMemType::UB), 196352 - 16384);
}

TEST(Platform, TurnsSlicesIntoBlocks) {
  const PlatformAscendC platform(nullptr);
  EXPECT_EQ(platform.CalcTschNumBlocks(7, 0, 48), 7);
  EXPECT_EQ(platform.CalcTschNumBlocks(7, 24, 48), 4);
  EXPECT_EQ(platform.CalcTschBlockDim(49, 24, 48), 0);
}

TEST(PlatformManager, KeepsTheFirstChipThatItKnows) {
  EXPECT_EQ(PlatformAscendCManager::GetInstance("Ascend310P3"), nullptr);
  const PlatformAscendC* platform = PlatformAscendCManager::GetInstance("Ascend910B4");
  ASSERT_NE(platform, nullptr);
  EXPECT_EQ(platform->GetCoreNumAic(), 20);
  EXPECT_EQ(PlatformAscendCManager::GetInstance(), platform);
}

}  // namespace
}  // namespace platform_ascendc
