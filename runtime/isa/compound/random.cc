#include "runtime/abi/spread.h"
#include "runtime/isa/issue.h"
#include "runtime/isa/ub.h"
#include "runtime/numeric/philox.h"

namespace foothill::isa {
namespace {

class RandomPlan {
 public:
  static constexpr abi::Pipe pipe = abi::Pipe::kVector;
  static constexpr Flow flow = Flow::kBroadcast;

  explicit RandomPlan(const abi::RandomInstruction& random)
      : random_(random), dst_(UbOffset("dst", random.dst)) {}

  void Describe(Accesses& accesses) const {
    const uint64_t row_bytes = uint64_t{random_.columns} * sizeof(uint32_t);
    accesses.Write("dst", UbBytes(dst_, row_bytes).Repeat(random_.rows, row_bytes));
  }

  void Execute(Core& core) const {
    const auto seed = std::bit_cast<uint64_t>(random_.key);
    auto row_counter = std::bit_cast<numeric::PhiloxCounter>(random_.counter);
    std::byte* to = UbOf(core) + dst_;
    for (uint32_t row = 0; row < random_.rows; ++row, row_counter += random_.counts_per_row) {
      numeric::PhiloxBlock block{};
      for (uint32_t column = 0; column < random_.columns; ++column, to += sizeof(uint32_t)) {
        if (column % 4 == 0)
          block = numeric::Philox(seed, row_counter + column / 4, random_.rounds);
        const uint32_t number = block[column % 4];
        if (random_.type == abi::Type::kF32) {
          WriteAs(to, static_cast<float>(number & 0x7FFFFF) * 0x1p-23F);
        } else {
          WriteAs(to, number);
        }
      }
    }
  }

 private:
  abi::RandomInstruction random_;
  uint64_t dst_;
};

}  // namespace
}  // namespace foothill::isa

void foothill::abi::WriteRandom(const RandomInstruction& random) {
  Enter(random.call, [&](Core& core) {
    core.RequireKind(CoreKind::kVector);
    if (random.rows != 0 && random.columns != 0) isa::Issue(core, isa::RandomPlan(random));
  });
}
