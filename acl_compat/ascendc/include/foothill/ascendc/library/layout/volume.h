// The shapes that TransData converts between, for kernels and host code.
#pragma once

#include <cstddef>

#include "foothill/ascendc/data_format.h"
#include "foothill/ascendc/library/scratch_range.h"

namespace AscendC {

struct TransDataConfig {
  DataFormat srcFormat;
  DataFormat dstFormat;
};

}  // namespace AscendC

namespace foothill::ascendc {

// An array of 16-bit elements that is NCDHW on one side, and has its channels in blocks on the
// other.
class ChannelVolume {
 public:
  using Format = AscendC::DataFormat;
  static constexpr uint32_t kBlock = 16;
  static constexpr size_t kPlainRank = 5;

  static constexpr Format BlockedFormat(AscendC::TransDataConfig config) {
    return config.srcFormat == Format::NCDHW ? config.dstFormat : config.srcFormat;
  }
  // 0 for a pair of formats that has no conversion.
  static constexpr size_t BlockedRank(AscendC::TransDataConfig config) {
    if (config.srcFormat != Format::NCDHW && config.dstFormat != Format::NCDHW) return 0;
    const Format blocked = BlockedFormat(config);
    return blocked == Format::NDC1HWC0 ? 6 : blocked == Format::FRACTAL_Z_3D ? 7 : 0;
  }

  ChannelVolume(AscendC::TransDataConfig config, const int64_t* plain)
      : to_blocks(config.srcFormat == Format::NCDHW),
        fractal(BlockedFormat(config) == Format::FRACTAL_Z_3D),
        n(static_cast<uint32_t>(plain[0])),
        c(static_cast<uint32_t>(plain[1])),
        d(static_cast<uint32_t>(plain[2])),
        h(static_cast<uint32_t>(plain[3])),
        w(static_cast<uint32_t>(plain[4])) {}

  uint32_t padded_plane() const { return WholeUnits(h * w, kBlock); }
  uint32_t blocked_n() const { return fractal ? WholeUnits(n, kBlock) : n; }
  uint32_t blocked_c() const { return WholeUnits(c, kBlock); }

  bool HasBlockedShape(const int64_t* extents) const {
    const uint32_t c1 = blocked_c() / kBlock;
    const uint32_t of_fractals[] = {d, c1, h, w, blocked_n() / kBlock, kBlock, kBlock};
    const uint32_t of_batches[] = {n, d, c1, h, w, kBlock};
    for (int i = 0; i < (fractal ? 7 : 6); ++i) {
      if (extents[i] != (fractal ? of_fractals[i] : of_batches[i])) return false;
    }
    return true;
  }

  // The device works on a padded copy: of the whole for fractals, else of one batch.
  uint32_t ScratchSize() const {
    const uint32_t channel = d * padded_plane();
    const uint32_t copy = (fractal ? blocked_n() : 1) * blocked_c() * channel;
    if (!fractal) return 2 * (copy + (to_blocks ? channel : kBlock * kBlock));
    if (!to_blocks) return 2 * (n == blocked_n() && c == blocked_c() ? copy : 2 * copy);
    const uint32_t one_batch = c * channel, one_channel = blocked_n() * d * h * w;
    return 2 * (copy + (one_batch > one_channel ? one_batch : one_channel));
  }

  bool to_blocks;
  bool fractal;
  uint32_t n, c, d, h, w;
};

}  // namespace foothill::ascendc
