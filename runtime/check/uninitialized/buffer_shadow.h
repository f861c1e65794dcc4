// What depends on unwritten memory in one on-chip buffer of one core.
//
// For each byte it knows the difference that other contents of the unwritten memory would have
// made, which is zero for good data. A bit for each block of 32 bytes says whether to look.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "runtime/memory/footprint.h"

namespace foothill::check {

class BufferShadow {
 public:
  // Stands for an Origin. kNotYetRead is that of unwritten memory itself.
  using OriginId = uint16_t;
  static constexpr OriginId kNotYetRead = 0;

  struct Suspect {
    uint64_t offset;
    OriginId origin;
  };

  // Makes all of `actual`, the buffer itself, unwritten.
  void Reset(const std::byte* actual, uint64_t bytes);

  // False if none of the range depends on unwritten memory.
  bool MayDiffer(ByteRange range) const {
    const uint64_t first = range.begin / kBlock;
    const uint64_t last = (range.end - 1) / kBlock;
    uint64_t found = suspect_[first / 64] >> first % 64 << first % 64;
    for (uint64_t word = first / 64; word != last / 64;) {
      if (found != 0) return true;
      found = suspect_[++word];
    }
    return found << (63 - last % 64) != 0;
  }

  // The first byte that does.
  std::optional<Suspect> Find(ByteRange range);

  // The range now holds good data, or data of which no more is known than that it is bad.
  void Clear(ByteRange range);
  void Spoil(ByteRange range, OriginId origin);
  // Makes the range, which starts on a block, unwritten again.
  void Forget(ByteRange range);

  // A second buffer, in which instructions are rehearsed.
  std::byte* stage();
  // Fills that part of the stage with what the buffer might have held.
  void Imagine(ByteRange range);
  // Takes the difference from the stage, once the instruction has run in both.
  void Compare(ByteRange range, OriginId origin);

 private:
  static constexpr uint64_t kBlock = abi::kBlockBytes;

  static bool Test(const std::vector<uint64_t>& bits, uint64_t block) {
    return (bits[block / 64] >> block % 64 & 1) != 0;
  }
  static void Assign(std::vector<uint64_t>& bits, uint64_t block, bool value) {
    bits[block / 64] = (bits[block / 64] & ~(uint64_t{1} << block % 64)) | uint64_t{value}
                                                                               << block % 64;
  }

  // Calls `visit(block, part)` for the part of the range in each block.
  template <class Visit>
  static void ForEachBlock(ByteRange range, Visit visit);

  // Makes the block's differences and origin valid, and then its bit agree with them.
  void Open(uint64_t block);
  void Close(uint64_t block);
  void ClearPart(uint64_t block, ByteRange part);

  const std::byte* actual_ = nullptr;
  uint64_t bytes_ = 0;
  std::vector<uint64_t> suspect_;
  // Suspect blocks without this bit are wholly unwritten.
  std::vector<uint64_t> opened_;
  // These are made on first use, and their pages are touched only as needed.
  std::unique_ptr<std::byte[]> differences_;
  std::unique_ptr<OriginId[]> origins_;
  std::unique_ptr<std::byte[]> stage_;
};

}  // namespace foothill::check
