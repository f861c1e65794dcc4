// The machine's vocabulary. Everything under runtime/abi is installed and compiled into users'
// programs: C++17, trivially copyable, no dependency. Enumerators are only ever appended.
#pragma once

#include <cstddef>
#include <cstdint>

#define FOOTHILL_API __attribute__((visibility("default")))

namespace foothill::abi {

enum class Arch : uint16_t { kDav2201 = 2201, kDav3510 = 3510 };

enum class CoreKind : uint8_t { kCube, kVector };

// The units of a core, which run side by side. kAll is only for barriers.
enum class Pipe : uint8_t { kScalar, kVector, kMatrix, kMte1, kMte2, kMte3, kFix, kAll };
inline constexpr int kPipeCount = 7;

enum class Space : uint8_t { kGlobal, kUb, kL1, kL0A, kL0B, kL0C, kBias, kFixpipe };
inline constexpr int kSpaceCount = 8;

// The unit in which the vector and copy pipes address on-chip memory.
inline constexpr uint32_t kBlockBytes = 32;

// A host address in global memory, or a byte offset into an on-chip buffer.
struct Address {
  Space space;
  uint64_t value;
};

enum class Type : uint8_t {
  kI4,
  kI8,
  kU8,
  kI16,
  kU16,
  kI32,
  kU32,
  kI64,
  kU64,
  kF16,
  kBF16,
  kF32,
  kF64,
  kF8E4M3,  // It has no infinity.
  kF8E5M2,
  kF8E8M0,  // An unsigned power of two.
  kHiF8,
  kF4E2M1,  // Like kI4, these lie two to a byte, the first in the low bits.
  kF4E1M2,
  kC32,  // Complex: a real and then an imaginary kF16.
  kC64,  // The same of kF32.
};

inline constexpr uint8_t kTypeBits[] = {4,  8,  8, 16, 16, 32, 32, 64, 64, 16, 16,
                                        32, 64, 8, 8,  8,  8,  4,  4,  32, 64};

constexpr uint32_t BitsOf(Type type) { return kTypeBits[static_cast<int>(type)]; }

// Mistakes that would trap or hang the device, or that Foothill cannot run. They end the kernel.
enum class Fault : uint8_t {
  kOutOfBounds,
  kMisaligned,
  kBadArgument,
  kDeadlock,
  kCrash,
  kUnsupported
};

struct MatrixUnit {
  // Whether L0A orders its fractals as L0B does, with k outermost. Else k is innermost.
  bool left_like_right;
  // What a float keeps in the mode of reduced precision.
  uint8_t reduced_mantissa_bits;
};

// Where an instruction may overtake the one before it on its own pipe, and so needs a barrier.
// Copies to the same bytes do on every chip.
struct PipeOrder {
  bool vector_needs_barrier;
  // A product with a smaller result than this may not be done when the next one reads it.
  uint16_t least_ordered_product_bytes;
};

// One model of NPU.
struct Chip {
  const char* name;
  Arch arch;
  uint32_t cube_cores;
  uint32_t vector_cores;
  uint32_t l2_mebibytes;
  uint32_t global_gibibytes;
  uint32_t buffer_bytes[kSpaceCount];  // By Space; 0 for global memory.
  MatrixUnit matrix_unit;
  PipeOrder pipe_order;

  constexpr uint32_t BytesOf(Space space) const { return buffer_bytes[static_cast<int>(space)]; }
};

// The chip that the process reports: FOOTHILL_SOC, else the preferred one, else Ascend910B1.
FOOTHILL_API const Chip& ReportedChip();

// Says which chip the program was built for. Returns false if the name is not modelled.
FOOTHILL_API bool PreferChip(const char* name);

// The same for a program that names only an architecture. It keeps a preferred chip that has it.
FOOTHILL_API void PreferArch(Arch arch);

}  // namespace foothill::abi
