// How the host functions of normalizations judge a request, and cut its lines into chunks.
#pragma once

#include "foothill/ascendc/library/normalization/sizes.h"
#include "foothill/library_tiling/common.h"

namespace foothill::ascendc {

// Remembers whether all its conditions held, and prints the first that did not.
class NormRequest {
 public:
  NormRequest(const char* function, const ge::Shape& shape, size_t least_rank,
              uint32_t element_bytes)
      : function_(function), shape_(shape), element_bytes_(element_bytes) {
    Require(element_bytes == 2 || element_bytes == 4, "a type must have 2 or 4 bytes");
    Require(shape.GetDimNum() >= least_rank, "the shape has too few dimensions");
    uint64_t elements = 1;
    for (size_t axis = 0; axis < least_rank && valid_; ++axis) {
      elements *= (*this)[axis];
      Require(shape.GetDim(axis) > 0 && shape.GetDim(axis) <= INT32_MAX && elements <= INT32_MAX,
              "the shape is empty, unknown or too large");
    }
  }

  explicit operator bool() const { return valid_; }
  uint32_t operator[](size_t axis) const { return static_cast<uint32_t>(shape_.GetDim(axis)); }

  void Require(bool condition, const char* reason) {
    if (valid_ && !condition) std::fprintf(stderr, "foothill: %s: %s\n", function_, reason);
    valid_ = valid_ && condition;
  }

  void RequireWholeBlocks(uint32_t length) {
    Require(uint64_t{length} * element_bytes_ % 32 == 0, "rows must be whole blocks of 32 bytes");
  }

  void RequireBasicBlock(uint32_t rows, uint32_t columns) {
    Require(rows % 8 == 0 && columns % 64 == 0 && columns < 2048,
            "a basic block is a multiple of 8 rows, of a multiple of 64 elements below 2048");
  }

  // Of a shape [B, S, H] or [B, S, H, H before padding].
  uint32_t Rows() const { return (*this)[0] * (*this)[1]; }
  uint32_t Unpadded() const { return (*this)[shape_.GetDimNum() > 3 ? 3 : 2]; }

  // The length of the rows before padding, from a second shape.
  uint32_t UnpaddedIn(const ge::Shape& original) {
    Require(original.GetDim(0) == shape_.GetDim(0) && original.GetDim(1) == shape_.GetDim(1),
            "the two shapes must have the same B and S");
    return static_cast<uint32_t>(original.GetDim(2));
  }

  template <class Tiling>
  void FillLayerShape(uint32_t unpadded, Tiling& tiling) {
    RequireWholeBlocks((*this)[2]);
    Require(unpadded >= 1 && unpadded <= (*this)[2], "the original H must be from 1 to H");
    tiling.bLength = (*this)[0];
    tiling.sLength = (*this)[1];
    tiling.hLength = (*this)[2];
    tiling.originalHLength = unpadded;
  }

  bool Report(NormBounds bounds, uint32_t& most, uint32_t& least) const {
    least = valid_ ? bounds.least : 0;
    most = valid_ ? std::max(bounds.least, bounds.most) : 0;
    return valid_;
  }

  // Chunks are multiples of `step` lines.
  bool Report(const NormNeed& need, uint32_t step, uint32_t& most, uint32_t& least) const {
    return Report({need.BytesFor(step), need.BytesFor(need.lines)}, most, least);
  }

  // The lines in a chunk, or 0 if the request cannot be met. No scratch size means the least.
  uint32_t ChunkLines(const NormNeed& need, uint32_t scratch_bytes, uint32_t step = 1) {
    if (!valid_) return 0;
    if (scratch_bytes == 0) return step;
    if (scratch_bytes < need.BytesFor(step)) {
      std::fprintf(stderr, "foothill: %s: it needs %u bytes of scratch memory, and has %u\n",
                   function_, need.BytesFor(step), scratch_bytes);
      valid_ = false;
      return 0;
    }
    auto lines = static_cast<uint32_t>(std::min<uint64_t>(
        need.lines, (scratch_bytes / 4 - need.fixed) / need.temporaries / need.length));
    while (need.BytesFor(lines) > scratch_bytes) --lines;
    return lines / step * step;
  }

 private:
  const char* function_;
  const ge::Shape& shape_;
  uint32_t element_bytes_;
  bool valid_ = true;
};

struct NormChunks {
  NormChunks(const NormNeed& need, uint32_t chunk_lines)
      : lines(chunk_lines),
        elements(lines * need.length),
        whole(lines == 0 ? 0 : need.lines / lines),
        tail_lines(lines == 0 ? 0 : need.lines % lines),
        tail_elements(tail_lines * need.length) {}

  uint32_t lines;
  uint32_t elements;
  uint32_t whole;  // How many there are, besides the tail.
  uint32_t tail_lines;
  uint32_t tail_elements;
};

// The fields that the tilings of all forward calls but RmsNorm have.
template <class Tiling>
NormChunks FillChunks(const NormNeed& need, uint32_t lines, uint32_t scratch_bytes,
                      Tiling& tiling) {
  const NormChunks chunks(need, lines);
  tiling.meanVarSize = need.lines;
  tiling.tmpBufSize = scratch_bytes / 4;
  tiling.oneTmpSize = chunks.elements;
  tiling.firstTmpStartPos = static_cast<uint32_t>(need.fixed);
  tiling.secondTmpStartPos = tiling.firstTmpStartPos + chunks.elements;
  tiling.thirdTmpStartPos = tiling.secondTmpStartPos + chunks.elements;
  tiling.loopRound = chunks.whole;
  tiling.inputTailSize = chunks.tail_elements;
  tiling.inputTailPos = chunks.whole * chunks.elements;
  tiling.meanVarTailSize = chunks.tail_lines;
  tiling.meanVarTailPos = chunks.whole * chunks.lines;
  return chunks;
}

// Those, and the ones of the calls whose lines are rows.
template <class Tiling>
void FillRowChunks(const NormNeed& need, uint32_t lines, uint32_t scratch_bytes, Tiling& tiling) {
  tiling.inputRoundSize = FillChunks(need, lines, scratch_bytes, tiling).elements;
  tiling.meanVarRoundSize = lines;
  tiling.inputXSize = need.lines * need.length;
  tiling.numberOfTmpBuf = need.temporaries;
  tiling.varianceTmpTensorSize = static_cast<uint32_t>(NormNeed::InBlocks(need.lines));
}

// Those, and the ones that LayerNorm, DeepNorm and GroupNorm share.
template <class Tiling>
void FillStandardChunks(const NormNeed& need, uint32_t lines, uint32_t scratch_bytes,
                        Tiling& tiling) {
  FillRowChunks(need, lines, scratch_bytes, tiling);
  tiling.meanTmpTensorPos = 0;
  tiling.meanTmpTensorSize = tiling.varianceTmpTensorPos = tiling.varianceTmpTensorSize;
  tiling.bshCurLength = tiling.inputRoundSize;
  tiling.bsCurLength = lines;
}

}  // namespace foothill::ascendc
