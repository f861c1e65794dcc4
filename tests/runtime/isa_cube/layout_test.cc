#include "runtime/abi/layout_move.h"
#include "runtime/abi/move.h"
#include "tests/runtime/isa_cube/cube_rig.h"

namespace foothill::testing {
namespace {

constexpr size_t kBytes = 16 * 1024;

// From rows to strips, with both kinds of stride in the strips' layout taking turns to be larger.
abi::StripMoveInstruction RandomInwardMove(Random& random) {
  abi::StripMoveInstruction move = {};
  move.call = kCall;
  move.matrices = random.Between(1, 2);
  move.rows = random.Between(1, 11);
  move.strip_bytes = random.Flip() ? 32 : 64;
  move.row_bytes = random.Flip() ? move.strip_bytes * random.Between(1, 3) : random.Between(1, 128);
  move.src_strides = {2500, move.row_bytes + random.Between(0, 9), move.strip_bytes};
  move.dst_strides = random.Flip()
                         ? abi::MatrixStrides{4096, move.strip_bytes, 12 * move.strip_bytes}
                         : abi::MatrixStrides{4096, 4 * move.strip_bytes, move.strip_bytes};
  return move;
}

Bytes Moved(const abi::StripMoveInstruction& move, const Bytes& source) {
  const uint32_t width = Ceil(move.row_bytes, move.strip_bytes) * move.strip_bytes;
  Bytes expected(kBytes, kPoison);
  for (uint32_t i = 0; i < move.matrices * move.rows * width; ++i) {
    const uint32_t column = i % width;
    const auto offset = [&](const abi::MatrixStrides& strides) {
      return i / width / move.rows * strides.matrix + i / width % move.rows * strides.row +
             column / move.strip_bytes * strides.strip + column % move.strip_bytes;
    };
    expected.at(offset(move.dst_strides)) =
        column < move.row_bytes ? source.at(offset(move.src_strides)) : 0;
  }
  return expected;
}

TEST(MoveStrips, CutsRowsIntoStripsAndCompletesTheLastWithZeros) {
  Random random;
  const Bytes source = random.Data(kBytes);
  const DeviceArray<uint8_t> global(source);
  for (int round = 0; round < 60; ++round) {
    abi::StripMoveInstruction move = RandomInwardMove(random);
    move.src = AddressOf(global);
    move.dst = {Space::kL1, 0};
    EXPECT_TRUE(SameBytes(CubeRig().Run([&] { abi::MoveStrips(move); }, Space::kL1, kBytes),
                          Moved(move, source)))
        << "round " << round;
  }
}

TEST(MoveStrips, JoinsStripsIntoRows) {
  Random random;
  const Bytes source = random.Data(kBytes);
  const DeviceArray<uint8_t> global(source);
  for (int round = 0; round < 60; ++round) {
    abi::StripMoveInstruction move = RandomInwardMove(random);
    if (move.row_bytes % move.strip_bytes != 0) continue;
    const DeviceArray<uint8_t> out(Bytes(kBytes, kPoison));
    std::swap(move.dst_strides, move.src_strides);
    move.src = {Space::kUb, 0};
    move.dst = AddressOf(out);
    ASSERT_TRUE(IsClean(RunKernel([&] {
      abi::Move({kCall, move.src, AddressOf(global), kBytes});
      Drain();
      abi::MoveStrips(move);
    })));
    EXPECT_TRUE(SameBytes(out.ToVector(), Moved(move, source))) << "round " << round;
  }
}

TEST(MoveStrips, ChecksBothSides) {
  const DeviceArray<uint8_t> global(1024);
  const auto run = [&](abi::Address dst, uint32_t rows) {
    return RunOnCube([&] {
      abi::MoveStrips({kCall, dst, AddressOf(global), 1, rows, 64, 32, {0, 32, 512}, {0, 64, 32}});
    });
  };
  EXPECT_TRUE(IsClean(run({Space::kL1, 0}, 16)));
  EXPECT_TRUE(IsFault(run({Space::kL1, 0}, 32), "out-of-bounds", {"src"}));
  EXPECT_TRUE(IsFault(run({Space::kL1, 512 * 1024 - 992}, 16), "out-of-bounds", {"dst"}));
  EXPECT_TRUE(IsFault(run({Space::kL1, 16}, 16), "misaligned", {"dst"}));
  EXPECT_TRUE(IsFault(run({Space::kL0A, 0}, 16), "bad-argument", {"UB or L1"}));
}

TEST(MoveStrips, OnlyTheLaterRowsOfTheLastFractalMayLiePastTheAllocation) {
  const Bytes source = Random().Data(22 * 128);
  const DeviceArray<uint8_t> global(source);
  const auto move = [&](uint32_t matrices, uint32_t rows, uint32_t offset = 0) {
    return abi::StripMoveInstruction{
        kCall, {Space::kL1, 0},  AddressOf(global, offset), matrices, rows, 128,
        32,    {4096, 32, 1024}, {16 * 128, 128, 32}};
  };
  Bytes padded = source;
  padded.resize(32 * 128, kPoison);
  for (const abi::StripMoveInstruction& rounded_up : {move(1, 32), move(2, 16)}) {
    const auto body = [&] {
      // Over earlier data, which must not show through.
      for (uint32_t strip = 0; strip < 4 * rounded_up.matrices; ++strip) {
        abi::cube::Fill({kCall, {Space::kL1, strip * 1024}, 0, 1, rounded_up.rows, 0});
      }
      Drain();
      abi::MoveStrips(rounded_up);
    };
    EXPECT_TRUE(SameBytes(CubeRig().Run(body, Space::kL1, kBytes), Moved(rounded_up, padded)));
  }
  // A row of another fractal, another matrix, and a row that is only partly there.
  for (const abi::StripMoveInstruction& too_far : {move(1, 33), move(3, 16), move(1, 32, 96)}) {
    EXPECT_TRUE(IsFault(RunOnCube([&] { abi::MoveStrips(too_far); }), "out-of-bounds", {"src"}));
  }
}

TEST(MoveToTable, WidensHalvesAndHonoursBothGaps) {
  Bytes halves(256);
  for (uint32_t i = 0; i < 128; ++i) {
    SetBits(halves, 16, i, __builtin_bit_cast(uint16_t, static_cast<_Float16>(i)));
  }
  CubeRig rig;
  rig.Preload(Space::kL1, halves);
  rig.Preload(Space::kL0A, Bytes(512));
  rig.Preload(Space::kL0B, Bytes(5 * 512));
  rig.Preload(Space::kBias, Bytes(512));
  const auto body = [] {
    abi::MoveToTable({kCall, {Space::kBias, 0}, {Space::kL1, 0}, true, 2, 1, 1, 1});
    Drain();
    abi::cube::MultiplyInstruction product = ProductOf(Type::kF16, 1, 80, 1);
    product.addend = abi::cube::Addend::kBias;
    abi::cube::Multiply(product);
  };
  const Bytes result = rig.Run(body, Space::kL0C, 5 * 1024);
  for (uint32_t i = 0; i < 80; ++i) {
    EXPECT_EQ(__builtin_bit_cast(float, GetBits(result, 32, i / 16 * 256 + i % 16)),
              i >= 32 && i < 48 ? 0 : i);
  }
}

TEST(MoveToTable, KeepsToTheTable) {
  const auto run = [](abi::Address dst, bool widen, uint32_t blocks) {
    return RunOnCube([&] {
      abi::MoveToTable({kCall, dst, {Space::kL1, 0}, widen, 1, blocks, 0, 0});
    });
  };
  EXPECT_TRUE(IsClean(run({Space::kBias, 0}, false, 16)));
  EXPECT_TRUE(IsFault(run({Space::kBias, 0}, true, 9), "out-of-bounds"));
  EXPECT_TRUE(IsFault(run({Space::kFixpipe, 0}, false, 17), "out-of-bounds"));
  EXPECT_TRUE(IsFault(run({Space::kFixpipe, 64}, false, 1), "misaligned", {"128"}));
}

}  // namespace
}  // namespace foothill::testing
