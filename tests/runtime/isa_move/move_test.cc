#include "runtime/abi/move.h"

#include <random>

#include "acl/acl.h"
#include "foothill/cce/sync.h"
#include "foothill/cce/types.h"
#include "runtime/abi/registers.h"
#include "tests/support/kernel_test.h"
#include "tests/support/simd_targets.h"

namespace foothill::testing {
namespace {

using abi::AtomicOperation;
using abi::MoveInstruction;
using abi::Register;
using abi::Space;
using Bytes = std::vector<uint8_t>;

constexpr size_t kBytes = 1 << 15;

Bytes RandomBytes(std::mt19937& random) {
  Bytes bytes(kBytes);
  for (uint8_t& byte : bytes) byte = static_cast<uint8_t>(random());
  return bytes;
}

// Calls `visit(dst_offset, src_offset)` for each burst.
template <class Visit>
void ForEachBurst(const MoveInstruction& move, int rank, uint64_t to, uint64_t from, Visit visit) {
  if (rank == 0) return visit(to, from);
  const MoveInstruction::Axis& axis = move.axes[rank - 1];
  for (uint64_t i = 0; i < axis.count; ++i) {
    ForEachBurst(move, rank - 1, to + i * axis.dst_stride, from + i * axis.src_stride, visit);
  }
}

// With addresses that are offsets into each side's memory.
MoveInstruction RandomMove(std::mt19937& random, Space dst, Space src) {
  const auto unit = [](Space space) -> uint64_t { return space == Space::kGlobal ? 1 : 32; };
  const uint8_t element = 1 << random() % 3;
  MoveInstruction move("Move", {dst, random() % 8 * unit(dst)}, {src, random() % 8 * unit(src)},
                       random() % 2 == 0 ? random() % 3 * 32 : random() % 20 * element);
  move.element_bytes = element;
  if (src == Space::kGlobal && random() % 2 == 0) {
    move.left_padding_bytes = random() % 8 * element;
    move.right_padding_bytes = random() % 8 * element;
  }
  const auto beyond = [&](uint64_t bytes, Space space) {
    return (bytes + unit(space) - 1) / unit(space) * unit(space) + random() % 2 * unit(space);
  };
  uint64_t dst_span = move.left_padding_bytes + move.burst_bytes + move.right_padding_bytes;
  uint64_t src_span = move.burst_bytes;
  for (uint32_t axes = random() % 5; axes > 0; --axes) {
    const uint64_t count = random() % 20 == 0 ? 0 : 1 + random() % 3;
    move.Repeat(count, dst_span = beyond(dst_span, dst), src_span = beyond(src_span, src));
    dst_span *= count;
    src_span *= count;
  }
  return move;
}

Bytes Reference(const MoveInstruction& move, Bytes dst, const Bytes& src, uint32_t padding) {
  const size_t left = move.left_padding_bytes;
  const size_t padded = left + move.burst_bytes + move.right_padding_bytes;
  const size_t written = move.src.space == Space::kGlobal ? (padded + 31) / 32 * 32 : padded;
  ForEachBurst(move, move.rank, move.dst.value, move.src.value, [&](uint64_t to, uint64_t from) {
    for (size_t i = 0; i < written && move.burst_bytes > 0; ++i) {
      const size_t lane = i % move.element_bytes;
      const bool is_data = i >= left && i < left + move.burst_bytes;
      dst[to + i] = is_data                     ? src[from + i - left]
                    : padded > move.burst_bytes ? static_cast<uint8_t>(padding >> 8 * lane)
                                                : src[from + lane];
    }
  });
  return dst;
}

TEST(Move, MatchesTheReferenceOnEveryPath) {
  std::mt19937 random(4);
  const Bytes source = RandomBytes(random);
  const Bytes background = RandomBytes(random);
  const std::pair<Space, Space> paths[] = {{Space::kUb, Space::kGlobal},
                                           {Space::kL1, Space::kGlobal},
                                           {Space::kGlobal, Space::kUb},
                                           {Space::kGlobal, Space::kL1},
                                           {Space::kUb, Space::kUb}};
  for (int trial = 0; trial < 500; ++trial) {
    const auto [dst_space, src_space] = paths[trial % 5];
    const MoveInstruction relative = RandomMove(random, dst_space, src_space);
    const uint32_t padding = random();
    const DeviceArray<uint8_t> dst(background);
    const DeviceArray<uint8_t> src(source);
    // An on-chip side is loaded from its array first, and stored back to it last.
    const auto stage = [](Space space, uint8_t* array, uint64_t offset) -> abi::Address {
      if (space == Space::kGlobal) return abi::AddressOf(array);
      abi::Move({"Stage", {space, offset}, abi::AddressOf(array), kBytes});
      return {space, offset};
    };
    const auto kernel = [&] {
      MoveInstruction move = relative;
      const abi::Address to = stage(move.dst.space, dst.data(), 0);
      move.dst.value += to.value;
      move.src.value += stage(move.src.space, src.data(), kBytes).value;
      pipe_barrier(PIPE_ALL);
      abi::SetRegister("Pad", Register::kCopyPadding, padding);
      abi::Move(move);
      pipe_barrier(PIPE_ALL);
      if (to.space != Space::kGlobal) abi::Move({"Stage", abi::AddressOf(dst.data()), to, kBytes});
    };
    const bool cube = dst_space == Space::kL1 || src_space == Space::kL1;
    ASSERT_TRUE(IsClean(RunKernel(kernel, 1, cube ? kCubeKernel : kVectorKernel))) << trial;
    ASSERT_TRUE(dst.ToVector() == Reference(relative, background, source, padding)) << trial;
  }
}

TEST(Move, StreamsLargeAllocationsOnEveryTarget) {
  std::mt19937 random(5);
  const DeviceArray<uint8_t> large(20 << 20);
  ForEachSimdTarget([&](auto&&...) {
    const Bytes bytes = RandomBytes(random);
    std::memcpy(large.data(), bytes.data(), kBytes);
    // Up to the very end, past which the load looks ahead.
    uint8_t* last = &large[large.size() - kBytes];
    const auto kernel = [&] {
      abi::Move({"Load", {Space::kUb, 32}, abi::AddressOf(large.data()), kBytes});
      pipe_barrier(PIPE_ALL);
      abi::Move({"Store", abi::AddressOf(last), {Space::kUb, 32}, kBytes});
      abi::PipeBarrier("Barrier", abi::Pipe::kAll);
      abi::Move({"Load", {Space::kUb, 2 * kBytes}, abi::AddressOf(last), kBytes});
    };
    ASSERT_TRUE(IsClean(RunKernel(kernel)));
    EXPECT_EQ(std::memcmp(last, bytes.data(), kBytes), 0);
    EXPECT_EQ(last[-1], 0xFF);
  });
}

// 40 blocks each store their number, less 20, over a ragged range of an array of fives.
template <class T>
void ExpectAtomics() {
  const std::pair<AtomicOperation, float> cases[] = {
      {AtomicOperation::kAdd, -15}, {AtomicOperation::kMax, 19}, {AtomicOperation::kMin, -20}};
  for (const auto& [operation, expected] : cases) {
    const DeviceArray<T> sums(std::vector<T>(32, T(5)));
    const auto kernel = [&, operation = operation] {
      const int value = static_cast<int>(abi::CurrentCore().block) - 20;
      std::fill_n(static_cast<T*>(abi::OnChipPointer(Space::kUb, 0)), 32, T(value));
      abi::SetRegister("Set", Register::kAtomicType, static_cast<uint64_t>(cce::TypeOf<T>()));
      abi::SetRegister("Set", Register::kAtomicOperation, static_cast<uint64_t>(operation));
      abi::Move({"Store", abi::AddressOf(&sums[1]), {Space::kUb, 0}, 29 * sizeof(T)});
    };
    ASSERT_TRUE(IsClean(RunKernel(kernel, 40)));
    for (size_t i = 0; i < 32; ++i) {
      ASSERT_EQ(static_cast<float>(sums[i]), i >= 1 && i < 30 ? expected : 5) << i;
    }
  }
}

TEST(Move, CombinesAtomicallyInEveryType) {
  ExpectAtomics<int8_t>();
  ExpectAtomics<int16_t>();
  ExpectAtomics<int32_t>();
  ExpectAtomics<half>();
  ExpectAtomics<bfloat16_t>();
  ExpectAtomics<float>();
}

KernelResult RunMove(abi::Address dst, abi::Address src, uint64_t bytes) {
  return RunKernel([&] { abi::Move({"Copy", dst, src, bytes}); });
}

TEST(Move, StaysInsideAnAllocationAndItsPadding) {
  const DeviceArray<uint8_t> memory(1000);
  const abi::Address global = abi::AddressOf(memory.data());
  EXPECT_TRUE(IsClean(RunMove({Space::kUb, 0}, global, 1056)));
  EXPECT_TRUE(IsFault(RunMove({Space::kUb, 0}, global, 1057), "out-of-bounds",
                      {"src", "[0, 1057)", "1000"}));
  EXPECT_TRUE(
      IsFault(RunMove({Space::kGlobal, global.value - 32}, {Space::kUb, 0}, 64), "out-of-bounds"));
}

TEST(Move, RefusesHostMemoryAndFreedMemory) {
  Bytes host(64);
  EXPECT_TRUE(IsFault(RunMove({Space::kUb, 0}, abi::AddressOf(host.data()), 64), "out-of-bounds",
                      {"ordinary host memory"}));
  EXPECT_TRUE(IsFault(RunMove({Space::kUb, 0}, {Space::kGlobal, 0}, 64), "out-of-bounds"));
  abi::Address freed{};
  {
    const DeviceArray<uint8_t> memory(64);
    freed = abi::AddressOf(memory.data());
    ASSERT_TRUE(IsClean(RunMove({Space::kUb, 0}, freed, 64)));
  }
  EXPECT_TRUE(IsFault(RunMove({Space::kUb, 0}, freed, 64), "out-of-bounds", {"freed"}));
}

TEST(Move, ChecksItsOnChipSide) {
  const DeviceArray<uint8_t> memory(64);
  const abi::Address global = abi::AddressOf(memory.data());
  EXPECT_TRUE(IsClean(RunMove({Space::kUb, 196608 - 64}, global, 64)));
  EXPECT_TRUE(IsFault(RunMove({Space::kUb, 196608 - 32}, global, 33), "out-of-bounds", {"196608"}));
  EXPECT_TRUE(
      IsFault(RunMove({Space::kUb, 70660}, global, 32), "misaligned", {"dst", "70660", "32"}));
  EXPECT_TRUE(IsFault(RunMove({Space::kL1, 0}, global, 32), "out-of-bounds",
                      {"vector core does not have"}));
  EXPECT_TRUE(
      IsFault(RunMove({Space::kL0A, 0}, {Space::kUb, 0}, 32), "bad-argument", {"UB to L0A"}));
}

}  // namespace
}  // namespace foothill::testing
