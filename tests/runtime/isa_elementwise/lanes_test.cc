// Masks, strides, tails, footprints and overlap, which all vector instructions share.
#include <algorithm>
#include <random>
#include <set>

#include "runtime/abi/core.h"
#include "runtime/abi/move.h"
#include "runtime/abi/registers.h"
#include "tests/runtime/isa_elementwise/reference.h"
#include "tests/support/kernel_test.h"
#include "tests/support/simd_targets.h"

namespace foothill::testing {
namespace {

using abi::Lanes;
using abi::Operation;
using abi::Register;
using abi::Type;
using abi::VectorOperand;
using enum abi::Type;
using Bytes = std::vector<uint8_t>;

constexpr uint32_t kRegion = 4608;  // Each operand of a random instruction has one to itself.
constexpr uint32_t kUbBytes = 192 << 10;
constexpr uint64_t kAll = ~uint64_t{0};

VectorOperand At(uint64_t offset, uint32_t block_stride = 1, uint32_t repeat_stride = 8) {
  return {{abi::Space::kUb, offset}, block_stride, repeat_stride};
}

// A conversion if the types differ, and otherwise a sum: dst + src0 * src1 for floats.
struct Instruction {
  void Issue(const char* call = "test") const {
    if (counting) abi::SetRegister(call, Register::kMaskCounts, 1);
    if (dst_type != src_type) {
      abi::Convert({call, dst_type, src_type, abi::Rounding::kDefault, lanes, dst, src0});
    } else {
      const Operation operation =
          IsFloat(dst_type) ? Operation::kAccumulateProduct : Operation::kXor;
      abi::Elementwise({call, operation, dst_type, src_type, {}, 0, lanes, dst, src0, src1});
    }
    if (counting) abi::SetRegister(call, Register::kMaskCounts, 0);
  }

  // The lanes that take part in each repeat.
  std::vector<std::vector<uint32_t>> Repeats() const {
    const bool rows = lanes.form == Lanes::Form::kRows;
    const uint32_t width =
        rows ? lanes.low : 2048 / std::max(abi::BitsOf(dst_type), abi::BitsOf(src_type));
    const bool counts = counting || lanes.form == Lanes::Form::kCount;
    std::vector<std::vector<uint32_t>> repeats(counts ? lanes.low / width + 1 : lanes.repeats);
    for (uint32_t repeat = 0; repeat < repeats.size(); ++repeat) {
      for (uint32_t lane = 0; lane < width; ++lane) {
        const bool masked = lane < 128 && ((lane < 64 ? lanes.low : lanes.high) >> lane % 64 & 1);
        if (rows || (counts ? repeat * width + lane < lanes.low : masked)) {
          repeats[repeat].push_back(lane);
        }
      }
    }
    return repeats;
  }

  // Counted in elements from the start of UB.
  size_t IndexOf(const VectorOperand& operand, Type type, uint32_t repeat, uint32_t lane) const {
    const uint32_t per_block = 256 / abi::BitsOf(type);
    const uint32_t block_stride = lanes.form == Lanes::Form::kRows ? 1 : operand.block_stride;
    const size_t block = operand.address.value / 32 + repeat * operand.repeat_stride +
                         lane / per_block * block_stride;
    return block * per_block + lane % per_block;
  }

  // Each repeat reads all that it needs, and then writes.
  void Model(Bytes& ub) const {
    uint32_t repeat = 0;
    for (const std::vector<uint32_t>& taken : Repeats()) {
      Elements results;
      for (const uint32_t lane : taken) {
        const auto load = [&](const VectorOperand& operand, Type type) {
          return LoadElement(ub.data(), abi::BitsOf(type), IndexOf(operand, type, repeat, lane));
        };
        const Real a = Decode(src_type, load(src0, src_type));
        if (dst_type != src_type) {
          results.push_back(Encode(dst_type, a, abi::Rounding::kDefault, !IsFloat(dst_type)));
        } else if (IsFloat(dst_type)) {
          const Real product = a * Decode(src_type, load(src1, src_type));
          results.push_back(Encode(dst_type, Decode(dst_type, Encode(dst_type, product)) +
                                                 Decode(dst_type, load(dst, dst_type))));
        } else {
          results.push_back(load(src0, src_type) ^ load(src1, src_type));
        }
      }
      for (size_t i = 0; i < taken.size(); ++i) {
        StoreElement(ub.data(), abi::BitsOf(dst_type), IndexOf(dst, dst_type, repeat, taken[i]),
                     results[i]);
      }
      ++repeat;
    }
  }

  Type dst_type;
  Type src_type;
  Lanes lanes;
  VectorOperand dst;
  VectorOperand src0;
  VectorOperand src1 = At(2 * kRegion);
  bool counting = false;
};

Instruction RandomInstruction(std::mt19937_64& random) {
  constexpr std::pair<Type, Type> kTypes[] = {{kF32, kF32}, {kF16, kF16}, {kU8, kU8},  {kI64, kI64},
                                              {kF32, kF16}, {kF16, kF32}, {kI8, kF16}, {kF16, kU8},
                                              {kI64, kI32}, {kI32, kI64}, {kI4, kF16}, {kF16, kI4}};
  const auto [dst_type, src_type] = kTypes[random() % std::size(kTypes)];
  const uint32_t widest = std::max(abi::BitsOf(dst_type), abi::BitsOf(src_type));
  const bool paired = dst_type == kI4 || src_type == kI4;
  const auto below = [&](uint32_t limit) {
    const uint32_t value = random() % (limit + 1);
    return random() % 3 == 0 ? value / 16 * 16 : value & ~uint32_t{paired};
  };
  const auto bits = [&] {
    const uint64_t word = random() % 4 == 0 ? kAll << random() % 64 : random();
    return paired ? (word & kAll / 3) * 3 : word;
  };
  const bool packed = random() % 3 == 0;
  const auto operand = [&](uint32_t region, Type type, uint32_t least_stride) {
    const uint64_t offset = region * kRegion + random() % 4 * 32;
    if (packed || random() % 3 == 0)
      return abi::Packed(At(offset).address, abi::BitsOf(type), widest);
    return At(offset, least_stride + random() % 3, random() % 18);
  };
  Instruction instruction{dst_type,
                          src_type,
                          {},
                          operand(0, dst_type, 1),
                          operand(1, src_type, 0),
                          operand(2, src_type, 0)};
  const uint32_t repeats = random() % 7;
  const uint32_t width = 2048 / widest;
  const __uint128_t leading = ~__uint128_t{0} >> (126 - below(126));
  const Lanes forms[] = {Lanes::Count(below(4 * width)),
                         Lanes::Mask(repeats, bits(), bits()),
                         Lanes::Mask(repeats, leading, leading >> 64),
                         Lanes::Mask(repeats, kAll, kAll),
                         Lanes::Rows(repeats, below(4 * width)),
                         Lanes::Mask(9, below(4 * width), 0)};
  const size_t form = random() % std::size(forms);
  instruction.lanes = forms[form];
  instruction.counting = form == 5;
  return instruction;
}

// No element of these is a NaN, whose bits a model could not predict.
Bytes RandomBytes() {
  std::mt19937 random(7);
  Bytes bytes(3 * kRegion);
  for (size_t i = 0; i < bytes.size(); ++i) bytes[i] = i % 2 ? random() & 0xBF : random();
  return bytes;
}

void ExpectAsModelled(const std::vector<Instruction>& instructions) {
  const Bytes before = RandomBytes();
  std::vector<Bytes> expected(instructions.size(), before);
  for (size_t i = 0; i < instructions.size(); ++i) instructions[i].Model(expected[i]);
  ForEachSimdTarget([&] {
    std::vector<size_t> wrong;
    EXPECT_TRUE(IsClean(RunKernel([&] {
      void* ub = abi::OnChipPointer(abi::Space::kUb, 0);
      for (size_t i = 0; i < instructions.size(); ++i) {
        std::memcpy(ub, before.data(), before.size());
        instructions[i].Issue();
        if (std::memcmp(ub, expected[i].data(), before.size()) != 0) wrong.push_back(i);
      }
    })));
    EXPECT_EQ(wrong, std::vector<size_t>());
  });
}

TEST(Lanes, RandomMasksStridesAndTailsWriteJustTheirLanes) {
  std::mt19937_64 random(2201);
  std::vector<Instruction> instructions(2000);
  std::ranges::generate(instructions, [&] { return RandomInstruction(random); });
  ExpectAsModelled(instructions);
}

TEST(Lanes, OverlapThatTheDeviceAllowsGivesItsResult) {
  ExpectAsModelled({
      {kF32, kF32, Lanes::Count(300), At(0), At(0), At(0)},                      // In place.
      {kF16, kF16, Lanes::Mask(4, kAll, kAll), At(0, 4, 1), At(0, 4, 1)},        // Interleaved.
      {kF32, kF32, Lanes::Mask(4, 0xF0F, 0), At(0, 1, 2), At(0, 1, 2)},          // With holes.
      {kF32, kF32, Lanes::Count(300), At(0), At(32)},                            // Reads ahead.
      {kI32, kI32, Lanes::Mask(5, kAll, 0), At(0, 1, 0), At(256), At(0, 1, 0)},  // Accumulates.
      {kF32, kF32, Lanes::Count(64), At(0), At(0), At(0, 0)},                    // Spreads a block.
      {kI32, kI32, Lanes::Mask(8, kAll, 0), At(512), At(512, 0, 0), At(0)},      // Feeds back.
      {kF16, kF32, Lanes::Count(300), At(0, 1, 4), At(0)},                       // Narrows.
      {kF32, kF16, Lanes::Count(64), At(0), At(0, 1, 4)},                        // Widens a repeat.
      {kF32, kF16, Lanes::Count(256), At(0), At(512, 1, 4)},  // From the top half.
  });
}

TEST(Lanes, AFewRepeatsCanWidenInPlace) {
  for (const uint32_t count : {130, 256, 512}) {
    Elements results;
    EXPECT_TRUE(IsClean(RunKernel([&] {
      auto* ub = static_cast<uint8_t*>(abi::OnChipPointer(abi::Space::kUb, 0));
      for (uint32_t i = 0; i < count; ++i) ub[i] = i % 251;
      Instruction{kF16, kU8, Lanes::Count(count), At(0), At(0, 1, 4)}.Issue();
      for (uint32_t i = 0; i < count; ++i) results.push_back(LoadElement(ub, 16, i));
    })));
    for (size_t i = 0; i < results.size(); ++i) ASSERT_EQ(Decode(kF16, results[i]), i % 251);
  }
}

KernelResult RunAlone(const Instruction& instruction) {
  return RunKernel([&] { instruction.Issue(); });
}

TEST(Lanes, FaultsOnOverlapThatWouldReadFreshResults) {
  EXPECT_TRUE(IsFault(RunAlone({kF32, kF32, Lanes::Count(64), At(32), At(0)}), "bad-argument",
                      {"dst at UB 0x20", "32 bytes into src0"}));
  EXPECT_TRUE(IsFault(RunAlone({kF32, kF32, Lanes::Count(128), At(256), At(0)}), "bad-argument",
                      {"repeat 1 reads src0 at UB 0x100"}));
  EXPECT_TRUE(IsFault(RunAlone({kF32, kF16, Lanes::Count(257), At(0), At(0, 1, 4)}), "bad-argument",
                      {"repeat 1 reads src at UB 0x80"}));
}

TEST(Lanes, FaultsOnBadOperands) {
  const auto add = [](Lanes lanes, VectorOperand dst) {
    return RunAlone({kF32, kF32, lanes, dst, At(kRegion, 1, 0), At(kRegion, 1, 0)});
  };
  EXPECT_TRUE(IsFault(add(Lanes::Count(8), At(4)), "misaligned", {"dst", "0x4", "32"}));
  EXPECT_TRUE(IsFault(add(Lanes::Count(8), {{abi::Space::kL1, 0}}), "bad-argument", {"L1"}));
  EXPECT_TRUE(IsFault(add(Lanes::Count(9), At(0, 0)), "bad-argument", {"block stride 0"}));
  EXPECT_TRUE(IsClean(add(Lanes::Count(8), At(kUbBytes - 32))));
  EXPECT_TRUE(IsFault(add(Lanes::Count(9), At(kUbBytes - 32)), "out-of-bounds", {"dst"}));
  EXPECT_TRUE(IsClean(add(Lanes::Mask(2, 0x81, 0), At(kUbBytes - 288))));
  EXPECT_TRUE(IsFault(add(Lanes::Mask(2, 0x101, 0), At(kUbBytes - 288)), "out-of-bounds"));
  EXPECT_TRUE(IsFault(add(Lanes::Rows(UINT32_MAX, 8), At(0, 1, UINT32_MAX)), "out-of-bounds"));
  EXPECT_TRUE(IsFault(add(Lanes::Count(16), At(-uint64_t{32})), "out-of-bounds"));
  EXPECT_TRUE(IsFault(RunAlone({kI4, kF16, Lanes::Count(3), At(0), At(kRegion)}), "bad-argument",
                      {"whole bytes"}));
  EXPECT_TRUE(IsFault(RunAlone({kI4, kF16, Lanes::Mask(1, 6, 0), At(0), At(kRegion)}),
                      "bad-argument", {"lanes 1 to 2"}));
}

TEST(Lanes, ABitMaskInALeftOverCounterModeIsOutOfBounds) {
  EXPECT_TRUE(IsFault(RunAlone({kF32, kF32, Lanes::Mask(1, kAll, 0), At(0), At(0), At(0), true}),
                      "out-of-bounds", {"counter mode"}));
}

// Copies the first bytes of a block out while the vector pipe may still be at work.
void CopyOut(const char* call, uint8_t* to, uint64_t offset, uint32_t bytes) {
  abi::Move(
      {call, {abi::Space::kGlobal, reinterpret_cast<uintptr_t>(to)}, At(offset).address, bytes});
}

TEST(Footprints, LeaveOutEveryByteThatNoLaneWrites) {
  std::mt19937_64 random(3510);
  const DeviceArray<uint8_t> out(kRegion);
  for (int round = 0; round < 300; ++round) {
    const Instruction instruction = RandomInstruction(random);
    std::vector<bool> written(kRegion);
    uint32_t repeat = 0;
    for (const std::vector<uint32_t>& taken : instruction.Repeats()) {
      for (const uint32_t lane : taken) {
        const size_t index =
            instruction.IndexOf(instruction.dst, instruction.dst_type, repeat, lane);
        written[index * abi::BitsOf(instruction.dst_type) / 8] = true;
      }
      ++repeat;
    }
    ASSERT_TRUE(IsClean(RunKernel([&] {
      instruction.Issue();
      for (uint32_t block = 0; block < kRegion; block += 32) {
        uint32_t untouched = 0;
        while (untouched < 32 && !written[block + untouched]) ++untouched;
        if (untouched > 0) CopyOut("probe", &out[block], block, untouched);
      }
    }))) << round;
  }
}

TEST(Footprints, TakeInTheLastLaneOfEachShape) {
  const DeviceArray<uint8_t> out(32);
  // A finding is printed once for each line, so each probe has a line of its own.
#define RACES(lanes, dst, offset, bytes)                                        \
  (RunKernel([&] {                                                              \
     Instruction{kF32, kF32, lanes, dst, At(kRegion)}.Issue();                  \
     abi::Move({"probe",                                                        \
                {abi::Space::kGlobal, reinterpret_cast<uintptr_t>(out.data())}, \
                At(offset).address,                                             \
                bytes});                                                        \
   }).printed.find("race") != std::string::npos)
  EXPECT_TRUE(RACES(Lanes::Count(65), At(0, 2, 20), 640, 1));
  EXPECT_TRUE(RACES(Lanes::Count(65), At(0, 2, 20), 448, 1));
  EXPECT_TRUE(RACES(Lanes::Mask(3, 0x1FFFF, 0), At(0, 2, 9), 704, 1));
  EXPECT_TRUE(RACES(Lanes::Mask(2, 0x801, 0), At(0, 3, 8), 352, 13));
  EXPECT_TRUE(RACES(Lanes::Rows(3, 81), At(0, 1, 16), 1344, 1));
#undef RACES
}

}  // namespace
}  // namespace foothill::testing
