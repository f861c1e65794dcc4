#include "tests/runtime/isa_cube/cube_rig.h"

#include <algorithm>

#include "runtime/abi/layout_move.h"
#include "runtime/abi/move.h"
#include "runtime/abi/sync.h"

namespace foothill::testing {
namespace {

using abi::cube::kFractalBytes;

constexpr abi::Address kStaging = {Space::kL1, 256 * 1024};

void Upload(Space space, const DeviceArray<uint8_t>& data) {
  const auto size = static_cast<uint32_t>(data.size());
  if (space == Space::kL0A || space == Space::kL0B) {
    abi::cube::Load(
        {kCall, {space, 0}, AddressOf(data), Type::kI8, false, 0, size / kFractalBytes, 1, 1, 1});
  } else if (space == Space::kL1) {
    abi::Move({kCall, {space, 0}, AddressOf(data), size});
  } else {
    abi::Move({kCall, kStaging, AddressOf(data), size});
    Drain();
    abi::MoveToTable(
        {kCall, {space, 0}, kStaging, false, 1, size / abi::TableBlockBytes(space), 0, 0});
  }
  Drain();
}

void DownloadResult(const DeviceArray<uint8_t>& to) {
  abi::cube::StoreInstruction store = StoreOf(AddressOf(to), to.size() / 64, 16);
  store.layout = abi::cube::ResultLayout::kFractal;
  abi::cube::Store(store);
}

}  // namespace

Bytes Random::Data(size_t size) {
  Bytes data(size);
  for (uint8_t& byte : data) byte = engine_();
  return data;
}

uint32_t GetBits(const Bytes& data, uint32_t bits, size_t index) {
  if (bits == 4) return data.at(index / 2) >> (index % 2 * 4) & 0xF;
  uint32_t value = 0;
  std::memcpy(&value, &data.at(index * bits / 8), bits / 8);
  return value;
}

void SetBits(Bytes& data, uint32_t bits, size_t index, uint32_t value) {
  uint8_t& first = data.at(index * bits / 8);
  if (bits == 4) {
    first = index % 2 == 0 ? (first & 0xF0) | (value & 0xF) : (first & 0x0F) | value << 4;
  } else {
    std::memcpy(&first, &value, bits / 8);
  }
}

::testing::AssertionResult SameBytes(const Bytes& actual, const Bytes& expected) {
  if (actual == expected) return ::testing::AssertionSuccess();
  if (actual.size() != expected.size()) return ::testing::AssertionFailure() << "sizes differ";
  const auto [is, should] = std::ranges::mismatch(actual, expected);
  return ::testing::AssertionFailure()
         << "byte " << is - actual.begin() << " is " << int{*is} << ", not " << int{*should};
}

void CubeRig::Preload(Space space, Bytes data) {
  data.resize(Ceil(data.size(), kFractalBytes) * kFractalBytes, kPoison);
  preloads_.emplace_back(space, DeviceArray<uint8_t>(data));
}

// Nothing copies out of L0A or L0B, so their bytes are multiplied by an identity matrix.
Bytes CubeRig::Run(const std::function<void()>& body, Space space, size_t bytes) {
  const bool is_operand = space == Space::kL0A || space == Space::kL0B;
  const uint32_t lines = bytes / 32;
  Bytes ones(32 * 32);
  for (size_t i = 0; i < 32; ++i) ones[i * 33] = 1;
  const DeviceArray<uint8_t> identity(ones);
  const DeviceArray<uint8_t> out(std::max<size_t>(is_operand ? 4 * bytes : bytes, 1));

  EXPECT_TRUE(IsClean(RunOnCube([&] {
    for (const auto& [target, data] : preloads_) Upload(target, data);
    body();
    Drain();
    if (bytes == 0) return;
    if (space == Space::kL1) return abi::Move({kCall, AddressOf(out), {space, 0}, bytes});
    if (is_operand) {
      const bool left = space == Space::kL0A;
      Upload(left ? Space::kL0B : Space::kL0A, identity);
      abi::cube::Multiply(ProductOf(Type::kI8, left ? lines : 32, left ? 32 : lines, 32));
      Drain();
    }
    DownloadResult(out);
  })));

  if (!is_operand) return {out.data(), out.data() + bytes};
  Bytes narrowed(bytes);
  for (size_t i = 0; i < bytes; ++i) {
    const size_t line = i / 32;
    const size_t k = i % 32;
    narrowed[i] = out[4 * (space == Space::kL0A ? (k / 16 * lines + line) * 16 + k % 16
                                                : (line / 16 * 32 + k) * 16 + line % 16)];
  }
  return narrowed;
}

void Drain() { abi::PipeBarrier(kCall, abi::Pipe::kAll); }

abi::cube::MultiplyInstruction ProductOf(Type type, uint32_t m, uint32_t n, uint32_t k) {
  abi::cube::MultiplyInstruction product = {};
  product.call = kCall;
  product.result = {Space::kL0C, 0};
  product.left = {Space::kL0A, 0};
  product.right = {Space::kL0B, 0};
  product.bias = {Space::kBias, 0};
  product.left_type = product.right_type = type;
  product.result_type = abi::BitsOf(type) <= 8 ? Type::kI32 : Type::kF32;
  product.m = m;
  product.n = n;
  product.k = k;
  return product;
}

abi::cube::StoreInstruction StoreOf(abi::Address dst, uint32_t rows, uint32_t columns) {
  abi::cube::StoreInstruction store = {};
  store.call = kCall;
  store.dst = dst;
  store.src = {Space::kL0C, 0};
  store.dst_type = store.src_type = Type::kI32;
  store.layout = abi::cube::ResultLayout::kRows;
  store.rows = rows;
  store.columns = store.dst_stride = columns;
  store.src_stride = Ceil(rows, 16) * 16;
  return store;
}

}  // namespace foothill::testing
