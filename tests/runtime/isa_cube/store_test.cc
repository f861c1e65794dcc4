#include <algorithm>
#include <bit>
#include <cmath>

#include "foothill/cce/types.h"
#include "runtime/abi/move.h"
#include "tests/runtime/isa_cube/cube_rig.h"

namespace foothill::testing {
namespace {

using abi::Register;
using abi::cube::ResultLayout;
using abi::cube::StoreInstruction;

constexpr uint32_t kRows = 48;
constexpr uint32_t kColumns = 256;
constexpr size_t kOutputBytes = 32 * 1024;

// What the fixpipe makes of one word.
uint32_t Convert(const StoreInstruction& store, uint32_t word, uint64_t scale, bool saturate) {
  const bool integer = store.src_type == Type::kI32;
  if (store.relu && (word >> 31) != 0) word = 0;
  if (store.dst_type == store.src_type) return word;
  auto value = std::bit_cast<float>(word);
  if (integer) {
    auto whole = static_cast<int32_t>(word);
    if ((scale >> 36 & 1) != 0)
      whole = std::clamp(whole >> ((scale >> 32 & 15) + 1), -32768, 32767);
    value = static_cast<float>(whole);
  }
  const bool to_byte = abi::BitsOf(store.dst_type) == 8;
  if (integer || to_byte) value *= std::bit_cast<float>(static_cast<uint32_t>(scale) >> 13 << 13);
  if (to_byte) {
    const int offset = static_cast<int>(scale >> 37 & 255) - static_cast<int>(scale >> 37 & 256);
    const int sum = static_cast<int>(std::nearbyint(std::clamp(value, -256.0F, 255.0F))) + offset;
    return (scale >> 46 & 1) != 0 ? std::clamp(sum, -128, 127) : std::clamp(sum, 0, 255);
  }
  if (store.dst_type == Type::kBF16) return cce::BitsOfScalar(bfloat16_t(value));
  return cce::BitsOfScalar(
      static_cast<_Float16>(saturate ? std::clamp(value, -65504.0F, 65504.0F) : value));
}

struct StoreCase {
  StoreInstruction store;
  abi::cube::FixpipeLayoutRegister batch = {1, 0, 0, 0};
  std::vector<uint64_t> scales;
  bool saturate;

  // The place of an element in the destination.
  size_t IndexOf(uint32_t row, uint32_t column) const {
    if (store.layout == ResultLayout::kRows) return row * store.dst_stride + column;
    const uint32_t size = abi::BitsOf(store.dst_type) / 8;
    const uint32_t group = store.layout == ResultLayout::kHalfFractal ? 8 : size == 1 ? 32 : 16;
    const uint32_t width = std::min(group, store.columns - column / group * group);
    return column / group * store.dst_stride * 32 / size + row * width + column % group;
  }

  Bytes Expected(const Bytes& l0c) const {
    Bytes expected(kOutputBytes, kPoison);
    for (uint32_t matrix = 0; matrix < batch.matrices; ++matrix) {
      for (uint32_t i = 0; i < store.rows * store.columns; ++i) {
        const uint32_t row = i / store.columns, column = i % store.columns;
        const size_t from = store.src.value / 4 + matrix * batch.src_stride * 256 +
                            (column / 16 * store.src_stride + row) * 16 + column % 16;
        SetBits(expected, abi::BitsOf(store.dst_type),
                matrix * batch.dst_stride + IndexOf(row, column),
                Convert(store, GetBits(l0c, 32, from),
                        scales[store.scale_per_column ? 16 + column : 0], saturate));
      }
    }
    return expected;
  }

  void Issue() const {
    abi::SetRegister(kCall, Register::kFixpipeLayout, std::bit_cast<uint64_t>(batch));
    abi::SetRegister(kCall, Register::kFixpipeScale, scales[0]);
    abi::SetRegister(kCall, Register::kFixpipeConfig,
                     std::bit_cast<uint64_t>(abi::cube::FixpipeConfigRegister{0, 1, {}}));
    if (saturate) abi::SetRegister(kCall, Register::kControl, 0);
    abi::cube::Store(store);
  }
};

StoreCase RandomStore(Random& random, Type from, Type to, ResultLayout layout) {
  StoreCase test = {StoreOf({}, random.Between(1, 40), 0), {1, 0, 0, 0}, {}, random.Flip()};
  StoreInstruction& store = test.store;
  store.src.value = 64 * random.Between(0, 3);
  store.src_stride = kRows;
  store.src_type = from;
  store.dst_type = to;
  store.layout = layout;
  store.relu = random.Flip();
  store.scale_per_column = random.Flip();
  if (layout == ResultLayout::kRows) {
    store.columns = random.Between(1, 70);
    store.dst_stride = store.columns + random.Between(0, 5);
    test.batch = {static_cast<uint16_t>(random.Between(1, 2)), 15, 3001, 0};
  } else {
    store.columns = (layout == ResultLayout::kFractal ? 16 : 8) * random.Between(1, 5);
    store.dst_stride = 2 * store.rows + random.Between(0, 3);
  }
  for (uint32_t i = 0; i < 128; ++i) {
    const uint32_t multiplier = (random.Word() & 0x87FFFFFF) | 0x38000000;
    test.scales.push_back(uint64_t{random.Word()} << 32 | multiplier);
  }
  return test;
}

// L0C has no type, so integer products, over a bias of the right magnitudes, serve as floats too.
Bytes RandomBias(Random& random, Type type) {
  Bytes bias(4 * kColumns);
  for (uint32_t i = 0; i < kColumns; ++i) {
    const uint32_t word = random.Word();
    SetBits(bias, 32, i,
            type == Type::kF32 ? (word & 0x807FFFFF) | random.Between(110, 145) << 23
                               : static_cast<int32_t>(word) >> random.Between(0, 31));
  }
  return bias;
}

TEST(Store, MatchesTheReferenceForEveryConversionAndLayout) {
  constexpr std::pair<Type, Type> kConversions[] = {
      {Type::kF32, Type::kF32}, {Type::kF32, Type::kF16}, {Type::kF32, Type::kBF16},
      {Type::kF32, Type::kI8},  {Type::kF32, Type::kU8},  {Type::kI32, Type::kI32},
      {Type::kI32, Type::kF16}, {Type::kI32, Type::kI8},  {Type::kI32, Type::kU8}};
  Random random;
  for (const auto& [from, to] : kConversions) {
    for (int round = 0; round < 9; ++round) {
      SCOPED_TRACE(::testing::Message() << int(from) << " to " << int(to) << ", round " << round);
      auto layout = static_cast<ResultLayout>(round % 3);
      const bool to_l1 = layout == ResultLayout::kHalfFractal && from != to;
      if (layout == ResultLayout::kHalfFractal && to != Type::kF32) layout = ResultLayout::kFractal;
      StoreCase test = RandomStore(random, from, to, layout);
      CubeRig rig;
      rig.Preload(Space::kL0A, random.Data(kRows * 32));
      rig.Preload(Space::kL0B, random.Data(kColumns * 32));
      rig.Preload(Space::kBias, RandomBias(random, from));
      const auto* scale_bytes = reinterpret_cast<const uint8_t*>(test.scales.data());
      rig.Preload(Space::kFixpipe, {scale_bytes, scale_bytes + 8 * test.scales.size()});
      const auto multiply = [] {
        abi::cube::MultiplyInstruction product = ProductOf(Type::kI8, kRows, kColumns, 2);
        product.addend = abi::cube::Addend::kBias;
        abi::cube::Multiply(product);
        Drain();
      };
      const Bytes expected = test.Expected(rig.Run(multiply, Space::kL0C, 4 * kRows * kColumns));
      ForEachSimdTarget([&] {
        const DeviceArray<uint8_t> out(Bytes(kOutputBytes, kPoison));
        test.store.dst = to_l1 ? abi::Address{Space::kL1, 0} : AddressOf(out);
        const auto body = [&] {
          multiply();
          test.Issue();
        };
        const Bytes l1 = rig.Run(body, Space::kL1, kOutputBytes);
        EXPECT_TRUE(SameBytes(to_l1 ? l1 : out.ToVector(), expected));
      });
    }
  }
}

TEST(Store, AddsAtomicallyAcrossCores) {
  const DeviceArray<int32_t> out(std::vector<int32_t>(16 * 20, 5));
  const auto body = [&] {
    abi::cube::Fill({kCall, {Space::kL0A, 0}, 0x01010101, 1, 1, 0});
    abi::cube::Fill({kCall, {Space::kL0B, 0}, 0x01010101, 1, 2, 0});
    Drain();
    abi::cube::Multiply(ProductOf(Type::kI8, 16, 20, 3));
    Drain();
    abi::SetRegister(kCall, Register::kFixpipeLayout, 1);
    abi::SetRegister(kCall, Register::kAtomicType, static_cast<int>(Type::kI32));
    abi::SetRegister(kCall, Register::kAtomicOperation,
                     static_cast<int>(abi::AtomicOperation::kAdd));
    abi::cube::Store(StoreOf(AddressOf(out), 16, 20));
  };
  ASSERT_TRUE(IsClean(RunKernel(body, 200, kCubeKernel)));
  EXPECT_EQ(out.ToVector(), std::vector<int32_t>(16 * 20, 5 + 200 * 3));
}

TEST(Store, RefusesWhatTheDeviceWould) {
  const DeviceArray<int32_t> out(32 * 32);
  const auto run = [&](const std::function<void(StoreInstruction&)>& spoil) {
    StoreInstruction store = StoreOf(AddressOf(out), 32, 32);
    spoil(store);
    return RunOnCube([&] {
      abi::SetRegister(kCall, Register::kFixpipeLayout, 1);
      abi::cube::Store(store);
    });
  };
  using S = StoreInstruction;
  EXPECT_TRUE(IsClean(run([](S&) {})));
  EXPECT_TRUE(IsFault(run([](S& s) { s.rows = 34; }), "out-of-bounds", {"dst"}));
  EXPECT_TRUE(IsFault(run([](S& s) { s.src_stride = 2048; }), "out-of-bounds", {"L0C"}));
  EXPECT_TRUE(IsFault(run([](S& s) { s.src.value = 32; }), "misaligned", {"64"}));
  EXPECT_TRUE(IsFault(run([](S& s) { s.dst_stride = 0; }), "bad-argument", {"stride is 0"}));
  EXPECT_TRUE(IsFault(run([](S& s) { s.columns = 4096; }), "bad-argument", {"4096", "4095"}));
  EXPECT_TRUE(IsFault(run([](S& s) { s.dst_type = Type::kF32; }), "bad-argument", {"into float"}));
  EXPECT_TRUE(IsFault(run([](S& s) { s.dst = {Space::kL1, 0}; }), "bad-argument", {"in L1"}));
  EXPECT_TRUE(
      IsFault(run([](S& s) { s.layout = ResultLayout::kHalfFractal; }), "bad-argument", {"split"}));
  const auto ragged_strips = [](S& s) {
    s.layout = ResultLayout::kFractal;
    s.columns = 24;
  };
  EXPECT_TRUE(IsFault(run(ragged_strips), "bad-argument", {"24", "multiple of 16"}));
}

}  // namespace
}  // namespace foothill::testing
