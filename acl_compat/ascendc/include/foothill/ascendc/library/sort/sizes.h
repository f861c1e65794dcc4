// The options of TopK and Sort, which host code shares, and their scratch memory on the device.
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

enum class SortType { RADIX_SORT, MERGE_SORT };

struct SortConfig {
  SortType type = SortType::RADIX_SORT;
  bool isDescend = false;
  // For host code. A kernel's call shows which indices it has.
  bool hasSrcIndex = false;
  bool hasDstIndex = false;
};
inline constexpr SortConfig DEFAULT_SORT_CONFIG{};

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

// A radix sort keeps 256 counts and 7 bytes for each element. Elements of more than a byte take
// several passes, between two copies of the values and of the indices; one may be the source.
constexpr uint32_t SortScratchBytes(const AscendC::SortConfig& config, uint32_t count,
                                    uint32_t value_bytes, uint32_t index_bytes,
                                    bool reuses_source) {
  if (config.type == AscendC::SortType::MERGE_SORT) return count * TopKLayout::kRecordBytes;
  const bool makes_indices = config.hasDstIndex && !config.hasSrcIndex;
  const uint32_t copies = reuses_source ? 0 : value_bytes + (config.hasSrcIndex ? index_bytes : 0);
  const uint32_t each =
      value_bytes == 1 ? (makes_indices ? 5 : 7) : 7 + copies + (makes_indices ? 4 : 0);
  return 512 + each * ((count + 31) / 32 * 32);
}

}  // namespace foothill::ascendc
