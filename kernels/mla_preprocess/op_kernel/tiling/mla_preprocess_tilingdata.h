// What the host and the kernel agree on: the model's sizes, the key and the tiling data.
#pragma once

#include <cstdint>

namespace AtbOps {
namespace mla {

constexpr uint32_t kHidden = 7168;

// The down projection gives each token these three, in this order.
constexpr uint32_t kLatentKv = 512;
constexpr uint32_t kRope = 64;
constexpr uint32_t kLatentQ = 1536;
constexpr uint32_t kLatent = kLatentKv + kRope + kLatentQ;

// The up projection gives each head kPlain values, then kRope for the rotation.
constexpr uint32_t kPlain = 128;
constexpr uint32_t kHead = kPlain + kRope;

constexpr uint32_t kMostTokens = 1024;
constexpr uint32_t kNzPageRows = 128;
constexpr uint32_t kTileRows = 128;

enum class CacheMode : uint32_t {
  kJoined,  // One row holds the latent kv and the rope part. So does each head of q.
  kSplit,   // The rope parts are tensors of their own, as in the modes below.
  kInt8Nz,  // Pages are NZ matrices. The latent kv and q are int8.
  kNz,
};

// The tiling id is a sum of these, and kKeyCacheMode times the CacheMode.
constexpr uint64_t kKeyPerToken = 1;
constexpr uint64_t kKeyWukNz = 4;
constexpr uint64_t kKeyWuqNz = 8;
constexpr uint64_t kKeyWdqkvNz = 16;
constexpr uint64_t kKeyCacheMode = 32;
constexpr uint64_t kKeyBFloat16 = 128;

}  // namespace mla

struct MlaTilingData {
  uint32_t tokens;
  uint32_t heads;
  uint32_t cache_rows;
  // The columns in a tile of each projection. They divide kHead.
  uint32_t down_tile_columns;
  uint32_t up_tile_columns;
};

}  // namespace AtbOps
