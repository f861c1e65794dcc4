#include "tests/acl_compat/ascendc_registers/rig.h"

#include "tests/support/simd_targets.h"

namespace foothill::testing {

Elements Form::Read(const Raw& raw) const {
  const size_t part = bits() / registers;
  Elements elements(lanes());
  for (size_t lane = 0; lane < elements.size(); ++lane) {
    elements[lane] = LoadElement(raw.bytes, part, lane);
    if (registers == 2) elements[lane] |= LoadElement(raw.bytes + 256, part, lane) << part;
  }
  return elements;
}

void Form::Write(Raw& raw, const Elements& elements) const {
  const size_t part = bits() / registers;
  for (size_t lane = 0; lane < elements.size(); ++lane) {
    StoreElement(raw.bytes, part, lane, elements[lane]);
    if (registers == 2) StoreElement(raw.bytes + 256, part, lane, elements[lane] >> part);
  }
}

bool Bit(const MaskReg& mask, size_t bit) {
  return (reinterpret_cast<const uint8_t*>(&mask)[bit / 8] >> bit % 8 & 1) != 0;
}

uint64_t Dice::Element(abi::Type type) {
  const uint32_t bits = abi::BitsOf(type);
  if (type == abi::Type::kC32 || type == abi::Type::kC64) {
    const abi::Type part = bits == 32 ? abi::Type::kF16 : abi::Type::kF32;
    const uint64_t real = Encode(part, Real(Below(40)) - 19.5L);
    return real | Encode(part, Real(Below(40)) - 19.5L) << bits / 2;
  }
  const uint64_t kind = Below(8);
  if (kind == 0) {
    const Elements edges = EdgeValues(type);
    return edges[Below(edges.size())];
  }
  if (kind <= 3 || bits < 16) return engine_() >> (64 - bits);
  return Encode(type, (Real(Below(600)) - 300) / (kind == 4 ? 1 : 4));
}

MaskReg Dice::Mask() {
  const uint64_t kind = Below(3);
  const uint64_t prefix = kind == 0 ? 256 : Below(256);
  MaskReg mask = {};
  for (size_t bit = 0; bit < 256; ++bit) {
    mask.words[bit / 64] |= uint64_t{kind == 2 ? Below(3) != 0 : bit < prefix} << bit % 64;
  }
  return mask;
}

Operands Dice::Fill(Form sources) {
  Operands x = {};
  for (Raw* raw : {&x.dst, &x.a, &x.b}) {
    Elements elements(sources.lanes());
    for (uint64_t& element : elements) element = Element(sources.type);
    sources.Write(*raw, elements);
  }
  x.mask = Mask();
  x.result = Mask();
  x.scalar = Element(sources.type);
  return x;
}

void OnEachTarget(const std::function<void(Dice&)>& body) {
  ForEachSimdTarget([&] {
    Dice dice;
    EXPECT_TRUE(IsClean(RunKernel([&] { body(dice); })));
  });
}

::testing::AssertionResult Agree(abi::Type type, const Elements& actual, const Elements& expected,
                                 uint64_t ulps) {
  const size_t lane = FirstDifference(type, actual, expected, ulps);
  if (lane == actual.size()) return ::testing::AssertionSuccess();
  return ::testing::AssertionFailure() << NameOf(type) << " lane " << lane << " is 0x" << std::hex
                                       << actual[lane] << ", not 0x" << expected[lane];
}

}  // namespace foothill::testing
