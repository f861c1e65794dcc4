// Conversions of registers with 64-bit integers or narrow floats, by the loops that tensors use.
#include <algorithm>

#include "runtime/isa/registers/lanes.h"
#include "runtime/numeric/loop.h"

namespace foothill {
namespace {

using abi::kVectorRegisterBytes;
using abi::VectorRegister;
using isa::LaneAt;
using isa::SetLane;

// The elements of one side that belong to a container: one, or a pair if either type has 4 bits.
struct Side {
  uint32_t bytes;
  uint32_t stride;  // From one container to the next.
  uint32_t offset;
};

template <class T, uint32_t kStride>
void Collect(void* __restrict dense, const std::byte* __restrict spread) {
  for (size_t i = 0; i < kVectorRegisterBytes / kStride; ++i) {
    SetLane(dense, i, LaneAt<T>(spread + i * kStride, 0));
  }
}

template <class T, class Container>
void Spread(void* __restrict spread, const void* __restrict dense, uint32_t offset) {
  for (size_t i = 0; i < kVectorRegisterBytes / sizeof(Container); ++i) {
    SetLane<Container>(spread, i, Container{LaneAt<T>(dense, i)} << 8 * offset);
  }
}

}  // namespace

void abi::CastRegister(const char* call, Type dst_type, void* dst, Type src_type, const void* src,
                       const MaskRegister& mask, CastModes modes, bool paired) {
  const uint32_t together = std::min(BitsOf(dst_type), BitsOf(src_type)) == 4 ? 2 : 1;
  const uint32_t container = together * std::max(BitsOf(dst_type), BitsOf(src_type)) / 8;
  const auto side_of = [&](Type type) {
    const uint32_t bytes = together * BitsOf(type) / 8;
    return paired || bytes == container ? Side{bytes, bytes, 0}
                                        : Side{bytes, container, modes.position * bytes};
  };
  const Side from = side_of(src_type);
  const Side to = side_of(dst_type);
  const uint32_t mask_step = paired ? container / 2 : container;

  const numeric::LoopOptions options = isa::OptionsOfCast(dst_type, modes);
  const numeric::Loop loop = numeric::FindConversion(dst_type, src_type, options.saturate);
  if (loop == nullptr) Fail(call, Fault::kBadArgument, "it does not take this pair of types");
  const auto* sources = static_cast<const std::byte*>(src);
  VectorRegister collected;
  if (from.stride != from.bytes) {
    const auto collect = container == 8   ? Collect<uint32_t, 8>
                         : container == 4 ? Collect<uint8_t, 4>
                                          : Collect<uint8_t, 2>;
    collect(&collected, sources + from.offset);
    sources = reinterpret_cast<const std::byte*>(&collected);
  }
  VectorRegister converted[2];
  loop({reinterpret_cast<std::byte*>(converted),
        nullptr,
        {sources, nullptr},
        together * kVectorRegisterBytes / mask_step},
       options);
  if (to.stride != to.bytes) {
    const auto spread = container == 8   ? Spread<uint32_t, uint64_t>
                        : container == 4 ? Spread<uint8_t, uint32_t>
                                         : Spread<uint8_t, uint16_t>;
    spread(&converted[1], &converted[0], to.offset);
  }

  MaskRegister chosen = mask;
  for (uint64_t& word : chosen.words) word >>= from.offset;
  auto* const results = static_cast<VectorRegister*>(dst);
  if (!paired || to.bytes == 4) {
    return isa::CopyLanes(to.stride, results[0], converted[to.stride != to.bytes], chosen);
  }
  const MaskPair halves = InterleaveMasks(1, chosen, {});
  isa::CopyLanes(to.stride, results[0], converted[0], halves.first);
  isa::CopyLanes(to.stride, results[1], converted[1], halves.second);
}

}  // namespace foothill
