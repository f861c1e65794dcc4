#include <algorithm>
#include <bit>
#include <cmath>

#include "runtime/abi/sync.h"
#include "tests/runtime/isa_cube/cube_rig.h"

namespace foothill::testing {
namespace {

using abi::cube::Addend;
using abi::cube::MultiplyInstruction;
using abi::cube::UnitFlag;

// A matrix of raw elements, as `lines` that each run along k.
struct Operand {
  Operand(Type type, uint32_t lines, uint32_t k)
      : type(type), lines(lines), k(k), bits(lines * k) {}

  // Finite values of moderate size, with every mantissa bit in use.
  Operand& Randomize(Random& random) {
    for (uint32_t& element : bits) {
      const uint32_t word = random.Word();
      const uint32_t as_float = (word & 0x83FFFFFF) | 0x3C000000;
      element = type == Type::kF32    ? as_float
                : type == Type::kBF16 ? as_float >> 16
                : type == Type::kF16  ? word & 0xBFFF
                                      : word >> (32 - abi::BitsOf(type));
    }
    return *this;
  }

  double At(uint32_t line, uint32_t i) const {
    const uint32_t element = bits[line * k + i];
    if (type == Type::kF32) return std::bit_cast<float>(element);
    if (type == Type::kBF16) return std::bit_cast<float>(element << 16);
    if (type == Type::kF16) return std::bit_cast<_Float16>(static_cast<uint16_t>(element));
    const uint32_t unused = 32 - abi::BitsOf(type);
    return static_cast<int32_t>(element << unused) >> unused;
  }

  // The padding is poison, so that it shows if it is used.
  Bytes InFractals(Space space, uint32_t k_unit = 0) const {
    const uint32_t per_block = 256 / abi::BitsOf(type);
    const uint32_t along = k_unit == 0 ? Ceil(k, per_block) : Ceil(k, k_unit) * k_unit / per_block;
    const uint32_t across = Ceil(lines, 16);
    Bytes data(along * across * 512, kPoison);
    for (uint32_t line = 0; line < lines; ++line) {
      for (uint32_t i = 0; i < k; ++i) {
        const uint32_t fractal = space == Space::kL0A ? line / 16 * along + i / per_block
                                                      : i / per_block * across + line / 16;
        const uint32_t index = (fractal * 16 + line % 16) * per_block + i % per_block;
        SetBits(data, abi::BitsOf(type), space == Space::kL0A && lines == 1 ? i : index,
                bits[line * k + i]);
      }
    }
    return data;
  }

  Type type;
  uint32_t lines;
  uint32_t k;
  std::vector<uint32_t> bits;
};

uint32_t Accumulate(uint32_t addend, const Operand& left, uint32_t row, const Operand& right,
                    uint32_t column) {
  if (abi::BitsOf(left.type) <= 8) {
    double sum = static_cast<int32_t>(addend);
    for (uint32_t i = 0; i < left.k; ++i) sum += left.At(row, i) * right.At(column, i);
    return static_cast<int32_t>(std::clamp<double>(sum, INT32_MIN, INT32_MAX));
  }
  auto sum = std::bit_cast<float>(addend);
  for (uint32_t i = 0; i < left.k; ++i) {
    sum = std::fmaf(static_cast<float>(left.At(row, i)), static_cast<float>(right.At(column, i)),
                    sum);
  }
  return std::bit_cast<uint32_t>(sum);
}

// Runs `body` on every SIMD target, and compares the m by n result with `expected(row, column)`.
void ExpectResult(CubeRig& rig, const std::function<void()>& body, uint32_t m, uint32_t n,
                  const std::function<uint32_t(uint32_t, uint32_t)>& expected) {
  std::vector<uint32_t> words;
  for (uint32_t i = 0; i < m * n; ++i) words.push_back(expected(i / n, i % n));
  const uint32_t rows = Ceil(m, 16) * 16;
  ForEachSimdTarget([&] {
    const Bytes result = rig.Run(body, Space::kL0C, Ceil(n, 16) * rows * 64);
    for (uint32_t i = 0; i < m * n; ++i) {
      ASSERT_EQ(GetBits(result, 32, (i % n / 16 * rows + i / n) * 16 + i % n % 16), words[i])
          << "row " << i / n << ", column " << i % n;
    }
  });
}

TEST(Multiply, MatchesTheReferenceForEveryTypeShapeAndAddend) {
  Random random;
  for (Type type : {Type::kI4, Type::kI8, Type::kF16, Type::kBF16, Type::kF32}) {
    for (int round = 0; round < 12; ++round) {
      const uint32_t m = round % 4 == 0 ? 1 : random.Between(2, 50);
      const uint32_t n = random.Between(1, 120);
      const uint32_t k = random.Between(1, 70) * (type == Type::kI4 ? 2 : 1);
      SCOPED_TRACE(::testing::Message() << int(type) << ": " << m << "x" << n << "x" << k);
      const Operand left = Operand(type, m, k).Randomize(random);
      const Operand right = Operand(type, n, k).Randomize(random);
      MultiplyInstruction product = ProductOf(type, m, n, k);
      const Operand bias = Operand(product.result_type, 1, n).Randomize(random);
      product.addend = random.Flip() ? Addend::kBias : Addend::kZero;
      product.left_rows_padded = random.Flip();
      const bool twice = random.Flip();

      CubeRig rig;
      rig.Preload(
          Space::kL0A,
          left.InFractals(Space::kL0A, product.left_rows_padded && type == Type::kF32 ? 16 : 0));
      rig.Preload(Space::kL0B, right.InFractals(Space::kL0B));
      const auto* bias_bytes = reinterpret_cast<const uint8_t*>(bias.bits.data());
      rig.Preload(Space::kBias, {bias_bytes, bias_bytes + 4 * n});
      const auto body = [&] {
        abi::cube::Multiply(product);
        Drain();
        MultiplyInstruction again = product;
        again.addend = Addend::kResult;
        if (twice) abi::cube::Multiply(again);
      };
      ExpectResult(rig, body, m, n, [&](uint32_t row, uint32_t column) {
        const uint32_t start = product.addend == Addend::kBias ? bias.bits[column] : 0;
        const uint32_t once = Accumulate(start, left, row, right, column);
        return twice ? Accumulate(once, left, row, right, column) : once;
      });
    }
  }
}

TEST(Multiply, IntegersAreExactAtTheLongestKAndSaturate) {
  Bytes bias(64);
  SetBits(bias, 32, 1, INT32_MAX - 1);
  SetBits(bias, 32, 2, INT32_MIN + 1);
  Operand right(Type::kI8, 3, 4095);
  std::fill(right.bits.begin(), right.bits.end(), 0x80);
  std::fill(right.bits.begin() + 2 * 4095, right.bits.end(), 0x7F);
  CubeRig rig;
  rig.Preload(Space::kL0A, Bytes(4096, 0x80));
  rig.Preload(Space::kL0B, right.InFractals(Space::kL0B));
  rig.Preload(Space::kBias, bias);
  MultiplyInstruction product = ProductOf(Type::kI8, 1, 3, 4095);
  product.addend = Addend::kBias;
  const int32_t expected[] = {4095 * 128 * 128, INT32_MAX, INT32_MIN};
  ExpectResult(
      rig, [&] { abi::cube::Multiply(product); }, 1, 3,
      [&](uint32_t, uint32_t column) { return expected[column]; });
}

TEST(Multiply, ReducedPrecisionRoundsBothOperandsToElevenBits) {
  const std::vector<uint32_t> given = {0x3F8007FF, 0x3F800800, 0x3F801800, 0xBF800801, 0x3FFFFFFF};
  const std::vector<uint32_t> to_even = {0x3F800000, 0x3F800000, 0x3F802000, 0xBF801000,
                                         0x40000000};
  const std::vector<uint32_t> away = {0x3F800000, 0x3F801000, 0x3F802000, 0xBF801000, 0x40000000};
  Operand operand(Type::kF32, given.size(), 1);
  operand.bits = given;
  CubeRig rig;
  rig.Preload(Space::kL0A, operand.InFractals(Space::kL0A));
  rig.Preload(Space::kL0B, operand.InFractals(Space::kL0B));
  for (uint64_t ties : {uint64_t{0}, abi::cube::kReducedTiesAway}) {
    operand.bits = ties == 0 ? to_even : away;
    const auto body = [&] {
      abi::SetRegister(kCall, abi::Register::kControl, abi::cube::kReducedPrecision | ties);
      abi::cube::Multiply(ProductOf(Type::kF32, 5, 5, 1));
    };
    ExpectResult(rig, body, 5, 5, [&](uint32_t row, uint32_t column) {
      return Accumulate(0, operand, row, operand, column);
    });
  }
}

TEST(Multiply, ASparseOperandGivesWhatItsDenseFormWould) {
  constexpr uint32_t kM = 20, kN = 40, kK = 192;
  Random random;
  const Operand left = Operand(Type::kI8, kM, kK).Randomize(random);
  const Operand kept = Operand(Type::kI8, kN, kK / 2).Randomize(random);
  Operand dense(Type::kI8, kN, kK);
  Operand positions(Type::kI8, kN, kK / 2);
  for (uint32_t group = 0; group < kN * kK / 4; ++group) {
    const uint32_t first = random.Between(0, 2);
    const uint32_t second = random.Between(first + 1, 3);
    dense.bits[4 * group + first] = kept.bits[2 * group];
    dense.bits[4 * group + second] = kept.bits[2 * group + 1];
    positions.bits[2 * group] = first;
    positions.bits[2 * group + 1] = second - 1;
  }
  Bytes l1 = kept.InFractals(Space::kL0B);
  const uint32_t bytes = l1.size();
  const Bytes wide = positions.InFractals(Space::kL0B);
  l1.resize(bytes + bytes / 4);
  for (uint32_t i = 0; i < bytes; ++i) l1[bytes + i / 4] |= (wide[i] & 3) << (i % 4 * 2);

  CubeRig rig;
  rig.Preload(Space::kL0A, left.InFractals(Space::kL0A));
  rig.Preload(Space::kL1, l1);
  const auto body = [&] {
    MultiplyInstruction product = ProductOf(Type::kI8, kM, kN, kK);
    product.sparse = true;
    product.right.value = 1024;
    const abi::Address src = {Space::kL1, 0};
    const abi::Address table = {Space::kL1, bytes};
    abi::cube::LoadSparse({kCall, {Space::kL0B, 1024}, src, table, 0, 2});
    abi::cube::LoadSparse({kCall, {Space::kL0B, 2048}, src, table, 2, bytes / 512 - 2});
    Drain();
    abi::cube::Multiply(product);
  };
  ExpectResult(rig, body, kM, kN, [&](uint32_t row, uint32_t column) {
    return Accumulate(0, left, row, dense, column);
  });
}

TEST(Multiply, RefusesWhatTheDeviceWould) {
  const auto run = [](const std::function<void(MultiplyInstruction&)>& spoil) {
    MultiplyInstruction product = ProductOf(Type::kF16, 32, 32, 32);
    spoil(product);
    return RunOnCube([&] { abi::cube::Multiply(product); });
  };
  using P = MultiplyInstruction;
  EXPECT_TRUE(IsFault(run([](P& p) { p.k = 4096; }), "bad-argument", {"k is 4096", "4095"}));
  EXPECT_TRUE(IsFault(run([](P& p) { p.m = p.n = 256; }), "out-of-bounds", {"L0C"}));
  EXPECT_TRUE(IsFault(run([](P& p) { p.k = 2048; }), "out-of-bounds", {"L0A"}));
  EXPECT_TRUE(IsFault(run([](P& p) { p.result.value = 512; }), "misaligned", {"1024"}));
  EXPECT_TRUE(IsFault(run([](P& p) { p.right.value = 32; }), "misaligned", {"512"}));
  EXPECT_TRUE(IsFault(run([](P& p) { p.left.space = Space::kL1; }), "bad-argument", {"L0A"}));
  EXPECT_TRUE(
      IsFault(run([](P& p) { p.result_type = Type::kF16; }), "bad-argument", {"into half"}));
  EXPECT_TRUE(IsFault(run([](P& p) { p = ProductOf(Type::kI4, 16, 16, 63); }), "bad-argument",
                      {"63", "multiple of 2"}));
  EXPECT_TRUE(IsClean(run([](P& p) { p = ProductOf(Type::kF16, 4095, 4095, 0); })));
  EXPECT_TRUE(IsFault(RunKernel([] { abi::cube::Multiply(ProductOf(Type::kF16, 16, 16, 16)); }),
                      "bad-argument", {"cube"}));
}

class UnitFlags : public ::testing::Test {
 protected:
  static void Multiply(UnitFlag flag) {
    MultiplyInstruction product = ProductOf(Type::kI8, 16, 32, 32);
    product.unit_flag = flag;
    abi::cube::Multiply(product);
  }

  void Store(UnitFlag flag, uint32_t columns = 32) const {
    abi::SetRegister(kCall, abi::Register::kFixpipeLayout, 1);
    abi::cube::StoreInstruction store = StoreOf(AddressOf(out_), 16, columns);
    store.unit_flag = flag;
    abi::cube::Store(store);
  }

  DeviceArray<int32_t> out_{16 * 32};
};

TEST_F(UnitFlags, AStoreWaitsForAProductThatIsStillHeld) {
  CubeRig rig;
  rig.Preload(Space::kL0A, Bytes(512, 2));
  rig.Preload(Space::kL0B, Bytes(1024, 3));
  rig.Run([&] {
    abi::WaitFlag(kCall, abi::Pipe::kMte1, abi::Pipe::kMatrix, 0);
    for (int round = 0; round < 2; ++round) {
      Multiply(UnitFlag::kKeep);
      Multiply(UnitFlag::kFlip);
      Store(UnitFlag::kKeep);
      Store(UnitFlag::kFlip);
    }
    abi::SetFlag(kCall, abi::Pipe::kMte1, abi::Pipe::kMatrix, 0);
  });
  EXPECT_EQ(out_.ToVector(), std::vector<int32_t>(16 * 32, 32 * 2 * 3));
}

TEST_F(UnitFlags, AFlagThatNothingChangesIsADeadlock) {
  const auto unraised = [&] {
    Multiply(UnitFlag::kKeep);
    Store(UnitFlag::kFlip);
  };
  EXPECT_TRUE(IsFault(RunOnCube(unraised), "deadlock", {"L0C 0x0", "no product has raised"}));

  const auto half_stored = [&](bool reset) {
    return RunOnCube([&] {
      Multiply(UnitFlag::kFlip);
      Store(UnitFlag::kFlip, 16);
      if (reset) abi::cube::ResetUnitFlags(kCall);
      Multiply(UnitFlag::kFlip);
    });
  };
  EXPECT_TRUE(IsFault(half_stored(false), "deadlock", {"L0C 0x400", "no store has lowered"}));
  EXPECT_TRUE(IsClean(half_stored(true)));
}

}  // namespace
}  // namespace foothill::testing
