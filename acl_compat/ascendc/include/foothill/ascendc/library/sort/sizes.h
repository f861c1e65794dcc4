// The options of TopK, which host code shares, and the scratch memory that it needs on the device.
#pragma once

#include <cstdint>

namespace AscendC {

enum class TopKMode { TOPK_NORMAL, TOPK_NSMALL };
enum class TopKAlgo { RADIX_SELECT, MERGE_SORT };
enum class TopKOrder { UNSET, LARGEST, SMALLEST };

struct TopKConfig {
  TopKAlgo algo = TopKAlgo::MERGE_SORT;
  TopKOrder order = TopKOrder::UNSET;  // Any other overrules the call's argument.
  bool sorted = true;
};
inline constexpr TopKConfig defaultTopKConfig{};

}  // namespace AscendC

namespace foothill::ascendc {

// A request for TopK, and where the device keeps things in its scratch memory, in bytes.
struct TopKLayout {
  static constexpr int32_t kGroup = 32;
  static constexpr int32_t kMostMerged = 4096;
  static constexpr uint32_t kRecordBytes = 8;

  // Why no call can have this shape, or null.
  constexpr const char* Mistake() const {
    if (outter < 1) return "outter must be at least 1";
    if (inner < 1 || inner % kGroup != 0) return "inner must be a positive multiple of 32";
    if (small && inner != kGroup) return "inner must be 32 in the small mode";
    if (merges && inner > kMostMerged) return "inner may be at most 4096";
    return nullptr;
  }

  // The small mode sorts all rows at once, and the other merges a row between two buffers.
  constexpr uint32_t Sorted() const {
    return static_cast<uint32_t>(inner) * (small ? static_cast<uint32_t>(outter) : 1);
  }
  constexpr uint32_t MasksAt() const {
    if (!small) return 2 * Sorted() * kRecordBytes;
    const bool negated_copy = !largest && !on_3510;
    return Sorted() * (kRecordBytes + (negated_copy ? element_bytes : 0));
  }
  constexpr uint32_t IndicesAt() const { return MasksAt() + (small && !on_3510 ? 64 : 0); }
  constexpr uint32_t Bytes() const { return IndicesAt() + (has_indices ? 0 : Sorted() * 4); }

  bool on_3510;
  bool small;
  bool has_indices;
  bool largest;
  int32_t outter;
  int32_t inner;
  uint32_t element_bytes;
  bool merges = true;
};

}  // namespace foothill::ascendc
