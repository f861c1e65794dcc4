// The chip's figures, from a tiling or tiling-parse context.
#pragma once

#include "foothill/gert/log.h"
#include "foothill/gert/tiling_context.h"
#include "tiling/platform/platform_ascendc.h"

namespace foothill::tiling {

// 0, with an error logged, if the context has no platform.
template <class Context, class Query>
uint32_t AskPlatform(const Context* context, Query query) {
  OP_CHECK_IF(context == nullptr || context->GetPlatformInfo() == nullptr,
              OP_LOGE(context, "the context has no platform"), return 0);
  return query(platform_ascendc::PlatformAscendC(context->GetPlatformInfo()));
}

}  // namespace foothill::tiling

namespace Ops::Base {

template <class Context>
uint32_t GetAivCoreNum(const Context* context) {
  return foothill::tiling::AskPlatform(context,
                                       [](const auto& chip) { return chip.GetCoreNumAiv(); });
}

template <class Context>
uint32_t GetAicCoreNum(const Context* context) {
  return foothill::tiling::AskPlatform(context,
                                       [](const auto& chip) { return chip.GetCoreNumAic(); });
}

template <class Context>
uint32_t GetUbSize(const Context* context) {
  return foothill::tiling::AskPlatform(context, [](const auto& chip) {
    uint64_t bytes = 0;
    chip.GetCoreMemSize(platform_ascendc::CoreMemType::UB, bytes);
    return static_cast<uint32_t>(bytes);
  });
}

template <class Context>
uint32_t GetWorkspaceSize(const Context* context) {
  return foothill::tiling::AskPlatform(
      context, [](const auto& chip) { return chip.GetLibApiWorkSpaceSize(); });
}

// Whether the chip's vector unit works on registers.
template <class Context>
bool IsRegbaseSocVersion(const Context* context) {
  return foothill::tiling::AskPlatform(context, [](const auto& chip) {
    return chip.GetCurNpuArch() == NpuArch::DAV_3510 || chip.GetCurNpuArch() == NpuArch::DAV_5102;
  });
}

// These are the 950's, whatever the context.
inline uint32_t GetUbBlockSize(const void* /*context*/) { return 32; }
inline uint32_t GetVRegSize(const void* /*context*/) { return 256; }
inline uint32_t GetCacheLineSize(const void* /*context*/) { return 256; }
inline uint32_t GetSectorCacheLineSize(const void* /*context*/) { return 128; }
inline uint32_t GetNddmaDcacheSize(const void* /*context*/) { return 8192; }
inline uint32_t GetSimtMaxThreadNum(const void* /*context*/) { return 2048; }
inline uint32_t GetSimtMaxDCacheSize(const void* /*context*/) { return 131072; }

}  // namespace Ops::Base
