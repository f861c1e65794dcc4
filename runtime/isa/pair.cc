#include "runtime/abi/pair.h"

#include "runtime/isa/issue.h"
#include "runtime/isa/ub.h"
#include "runtime/numeric/scratch.h"

namespace foothill::isa {
namespace {

using Pairing = abi::PairInstruction::Operation;

template <class T>
class PairPlan {
 public:
  static constexpr abi::Pipe pipe = abi::Pipe::kVector;

  explicit PairPlan(const abi::PairInstruction& pair)
      : flow(pair.operation == Pairing::kWideProduct ? Flow::kElementwise : Flow::kIndexed),
        operation_(pair.operation),
        is_signed_(pair.type == abi::Type::kI32),
        bytes_(uint64_t{pair.count} * sizeof(T)),
        results_{UbOffset("dst0", pair.dst0), UbOffset("dst1", pair.dst1)},
        sources_{UbOffset("src0", pair.src0),
                 UbOffset("src1", pair.src1,
                          operation_ == Pairing::kDeinterleave ? sizeof(T) : abi::kBlockBytes)} {}

  void Describe(Accesses& accesses) const {
    accesses.Read("src0", UbBytes(sources_[0], bytes_));
    accesses.Read("src1", UbBytes(sources_[1], bytes_));
    accesses.Write("dst0", UbBytes(results_[0], bytes_));
    accesses.Write("dst1", UbBytes(results_[1], bytes_));
  }

  // Works from both sources end to end, to both results end to end.
  void Execute(Core& core) const {
    std::byte* const in = numeric::Scratch(4 * bytes_);
    std::byte* const out = in + 2 * bytes_;
    for (const int i : {0, 1}) std::memcpy(in + i * bytes_, UbOf(core) + sources_[i], bytes_);
    for (uint64_t at = 0; at < bytes_; at += sizeof(T)) {
      const uint64_t apart[] = {at, bytes_ + at};
      const uint64_t adjacent[] = {2 * at, 2 * at + sizeof(T)};
      const uint64_t* const from = operation_ == Pairing::kDeinterleave ? adjacent : apart;
      const uint64_t* const to = operation_ == Pairing::kInterleave ? adjacent : apart;
      T first = ReadAs<T>(in + from[0]);
      T second = ReadAs<T>(in + from[1]);
      if (operation_ == Pairing::kWideProduct) {
        const uint64_t product = Widened(first) * Widened(second);
        first = static_cast<T>(product);
        second = static_cast<T>(product >> 32);
      }
      WriteAs(out + to[0], first);
      WriteAs(out + to[1], second);
    }
    for (const int i : {0, 1}) std::memcpy(UbOf(core) + results_[i], out + i * bytes_, bytes_);
  }

  Flow flow;

 private:
  uint64_t Widened(T value) const {
    return is_signed_ ? static_cast<uint64_t>(static_cast<int32_t>(value)) : value;
  }

  Pairing operation_;
  bool is_signed_;
  uint64_t bytes_;
  uint64_t results_[2];
  uint64_t sources_[2];
};

}  // namespace
}  // namespace foothill::isa

namespace foothill::abi {

void ComputePair(const PairInstruction& pair) {
  Enter(pair.call, [&](Core& core) {
    core.RequireKind(CoreKind::kVector);
    if (pair.count == 0) return;
    isa::WithElementOf(core, BitsOf(pair.type) / 8,
                       [&]<class T>(T) { isa::Issue(core, isa::PairPlan<T>(pair)); });
  });
}

}  // namespace foothill::abi
