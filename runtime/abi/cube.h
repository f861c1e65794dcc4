// The instructions that only a cube core has. The driver takes a reference to anything in this
// namespace as proof that a kernel needs such a core.
//
// The matrix unit works on fractals. In L0A and L0B a fractal is 16 rows of 32 bytes, where a row
// runs along k; in L0C it is 16 by 16 words. A count of zero makes any instruction do nothing.
#pragma once

#include "runtime/abi/machine.h"

namespace foothill::abi::cube {

inline constexpr uint32_t kFractalRows = 16;
inline constexpr uint32_t kFractalBytes = kFractalRows * kBlockBytes;

// Repeats a word over runs of blocks: of 32 bytes in L1, of a fractal in L0A and L0B.
struct FillInstruction {
  const char* call;
  Address dst;
  uint32_t word;
  uint32_t runs;
  uint32_t run_blocks;
  uint32_t gap_blocks;
};
FOOTHILL_API void Fill(const FillInstruction& fill);

// Copies fractals from global memory or L1. A transposing load works on squares instead: one
// fractal of 16-bit elements, two of 8- or 32-bit ones, four of 4-bit ones.
struct LoadInstruction {
  const char* call;
  Address dst;
  Address src;
  Type type;
  bool transpose;
  uint32_t first;  // This, `count` and `src_stride` are in fractals, or squares.
  uint32_t count;
  int32_t src_stride;
  uint32_t dst_stride;      // In fractals.
  uint32_t dst_sub_stride;  // In fractals, between those of one square.
};
FOOTHILL_API void Load(const LoadInstruction& load);

// Copies the fractals of a right operand that keeps two of every four int8 values, and beside each
// its 128 bytes of 2-bit positions.
struct SparseLoadInstruction {
  const char* call;
  Address dst;
  Address src;
  Address positions;
  uint32_t first;
  uint32_t count;
};
FOOTHILL_API void LoadSparse(const SparseLoadInstruction& load);

// How a convolution's window moves along one axis of the image.
struct WindowAxis {
  uint32_t size;
  uint32_t stride;
  uint32_t dilation;
};

// Loads part of the img2col matrix of an image in L1. The matrix has a row for each position of the
// window, and a column for each channel of each pixel under it. The image is a series of planes
// that hold 32 bytes of channels for each pixel. Loads into L0B always transpose.
// It reads kFeatureMap or kFeatureMapB, kLoadPadding, kLoadRepeat and kLoadBoundary.
struct WindowLoadInstruction {
  const char* call;
  Address dst;
  Address src;
  Type type;
  bool transpose;
  bool second_feature_map;
  uint32_t channels;
  WindowAxis across;
  WindowAxis down;
  uint32_t first_row;
  uint32_t rows;
  uint32_t first_column;
  uint32_t columns;
};
FOOTHILL_API void LoadWindows(const WindowLoadInstruction& load);

// The layouts of the registers that the instructions here read.
struct FeatureMapRegister {
  uint16_t width;
  uint16_t height;
  uint8_t pad_left;
  uint8_t pad_right;
  uint8_t pad_top;
  uint8_t pad_bottom;
};

struct LoadRepeatRegister {
  uint16_t stride;  // In fractals.
  uint8_t count;
  uint8_t along_columns;
  uint32_t unused;
};

struct FixpipeLayoutRegister {
  uint16_t matrices;
  uint16_t src_stride;  // In fractals.
  uint16_t dst_stride;  // In elements.
  uint16_t unused;
};

struct FixpipeConfigRegister {
  uint8_t slopes;  // Offsets into the fixpipe buffer, in units of 64 and 128 bytes.
  uint8_t scales;
  uint8_t unused[6];
};

// Bits of Register::kControl.
inline constexpr uint64_t kReducedPrecision = uint64_t{1} << 46;  // Float operands lose low bits,
inline constexpr uint64_t kReducedTiesAway = uint64_t{1} << 47;   // with ties away from zero.
inline constexpr uint64_t kRowsFirst = uint64_t{1} << 51;         // Changes timing, never a result.

// Each fractal of L0C has a flag that hands it from the matrix pipe to the fixpipe and back. A
// product waits for it to be down and a store for it to be up; kFlip then changes it.
enum class UnitFlag : uint8_t { kIgnore = 0, kKeep = 2, kFlip = 3 };

// Lowers every unit flag.
FOOTHILL_API void ResetUnitFlags(const char* call);

// What a product is added to.
enum class Addend : uint8_t { kZero, kResult, kBias };

// result (m by n) = addend + left (m by k) times right (k by n).
// Floats are summed in the order of k, rounding once for each term. Integers saturate.
// With m = 1 the left operand is a plain vector.
struct MultiplyInstruction {
  const char* call;
  Address result;
  Address left;
  Address right;
  Address bias;  // One row of words, for Addend::kBias.
  Type result_type;
  Type left_type;
  Type right_type;
  Addend addend;
  UnitFlag unit_flag;
  bool left_rows_padded;  // A float left operand is laid out for k rounded up to 16, not 8.
  bool sparse;            // The right operand came from LoadSparse.
  uint32_t m;
  uint32_t n;
  uint32_t k;
};
FOOTHILL_API void Multiply(const MultiplyInstruction& multiply);

enum class ResultLayout : uint8_t {
  kFractal,      // Strips of 16 columns, or of 32 for bytes. `dst_stride` is in 32-byte blocks.
  kHalfFractal,  // Strips of 8 floats.
  kRows,         // `dst_stride` is in elements. Reads kFixpipeLayout.
};

// Sends a result from L0C through the fixpipe to global memory, atomically if that is set, or L1.
// The two types decide the conversion. From int32 to half and from either to a byte it is scaled,
// and to int16 shifted, by kFixpipeScale or by the table that kFixpipeConfig names.
struct StoreInstruction {
  const char* call;
  Address dst;
  Address src;
  Type dst_type;
  Type src_type;
  ResultLayout layout;
  UnitFlag unit_flag;
  bool scale_per_column;
  bool relu;
  uint32_t rows;
  uint32_t columns;
  uint32_t src_stride;  // In rows, between strips.
  uint32_t dst_stride;
};
FOOTHILL_API void Store(const StoreInstruction& store);

}  // namespace foothill::abi::cube
