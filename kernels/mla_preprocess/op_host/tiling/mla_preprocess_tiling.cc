#include "tiling/mla_preprocess_tiling.h"

#include <algorithm>
#include <cstring>

#include "mki/utils/math/math.h"
#include "mki/utils/platform/platform_info.h"
#include "tensor_rules.h"

namespace AtbOps {
namespace mla {
namespace {

using Mki::Utils::CeilDiv;

// Wide tiles fetch the tokens less often, and narrow ones share the work more evenly. This takes
// the width with which the busiest core fetches least.
uint32_t TileColumns(int64_t tokens, int64_t columns, int64_t cores) {
  const auto fetched = [&](int64_t width) {
    const int64_t tiles = CeilDiv<int64_t>(tokens, kTileRows) * (columns / width);
    return CeilDiv(tiles, cores) * (width + std::min<int64_t>(tokens, kTileRows));
  };
  return std::ranges::min({kHead / 2, kHead / 3}, {}, fetched);
}

// A slot must be in both caches.
uint32_t CacheRows(const Call& call) {
  int64_t rows = std::min(call[kKvCache].Numel() / call.width(), int64_t{INT32_MAX} + 1);
  if (!call.joined()) rows = std::min(rows, call[kRopeCache].Numel() / kRope);
  return static_cast<uint32_t>(rows);
}

uint64_t TilingId(const Call& call) {
  const auto is_nz = [&](Input input) {
    return call[input].format == Mki::TENSOR_FORMAT_FRACTAL_NZ;
  };
  return kKeyBFloat16 * (call.type() == Mki::TENSOR_DTYPE_BF16) +
         kKeyCacheMode * static_cast<uint64_t>(call.cache_mode()) + kKeyWdqkvNz * is_nz(kWdqkv) +
         kKeyWuqNz * is_nz(kWuq) + kKeyWukNz * is_nz(kWuk) + kKeyPerToken * call.per_token();
}

// The entries' codes, latent, queries and sums.
Mki::MiniVector<uint64_t> ScratchSizes(const Call& call) {
  constexpr uint64_t kElementBytes = 2;
  constexpr uint64_t kAlignment = 512;
  const uint64_t heads = call.heads();
  const uint64_t absorbed = call.int8_cache() ? heads * kLatentKv * kElementBytes : 0;
  Mki::MiniVector<uint64_t> sizes = {std::max<uint64_t>(kHidden, absorbed), kLatent * kElementBytes,
                                     heads * kHead * kElementBytes};
  if (!call.fixpipe_dequantizes()) {
    sizes.push_back(std::max<uint64_t>(kLatent, heads * kHead) * sizeof(int32_t));
  }
  for (uint64_t& bytes : sizes) bytes = Mki::Utils::RoundUp(bytes * call.tokens(), kAlignment);
  return sizes;
}

}  // namespace
}  // namespace mla

Mki::Status GetMLAProprecessTiling(const Mki::LaunchParam& launchParam,
                                   Mki::KernelInfo& kernelInfo) {
  using namespace mla;
  if (Mki::Status status = CheckInputs(launchParam); !status.Ok()) return status;
  const Call call(launchParam);
  if (Mki::Status status = CheckOutputs(call); !status.Ok()) return status;
  if (kernelInfo.GetTilingSize() < sizeof(MlaTilingData)) {
    return Mki::Status::FailStatus(Mki::ERROR_INVALID_VALUE, "the tiling buffer is too small");
  }

  // Every core must be alive at once, so there is exactly one block for each.
  const uint32_t cores = Mki::PlatformInfo::Instance().GetCoreNum(Mki::CoreType::CORE_TYPE_CUBE);
  const MlaTilingData data{
      .tokens = static_cast<uint32_t>(call.tokens()),
      .heads = static_cast<uint32_t>(call.heads()),
      .cache_rows = CacheRows(call),
      .down_tile_columns = TileColumns(call.tokens(), kLatent, cores),
      .up_tile_columns = TileColumns(call.tokens(), call.heads() * kHead, cores),
  };
  std::memcpy(kernelInfo.GetTilingHostAddr(), &data, sizeof(data));
  kernelInfo.SetBlockDim(cores);
  kernelInfo.SetTilingId(TilingId(call));
  kernelInfo.GetScratchSizes() = ScratchSizes(call);
  return Mki::Status::OkStatus();
}

}  // namespace AtbOps
