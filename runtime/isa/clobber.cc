#include "runtime/abi/scratch.h"
#include "runtime/isa/issue.h"
#include "runtime/isa/ub.h"
#include "runtime/memory/regions.h"

namespace foothill::isa {
namespace {

struct ClobberPlan {
  static constexpr abi::Pipe pipe = abi::Pipe::kVector;
  static constexpr Flow flow = Flow::kUndefined;

  void Describe(Accesses& accesses) const { accesses.Write("scratch", UbBytes(offset, bytes)); }
  void Execute(Core& core) const { std::memset(UbOf(core) + offset, memory::kPoisonByte, bytes); }

  uint64_t offset;
  uint32_t bytes;
};

}  // namespace
}  // namespace foothill::isa

namespace foothill::abi {

void Clobber(const char* call, Address address, uint32_t bytes) {
  Enter(call, [&](Core& core) {
    if (bytes != 0) isa::Issue(core, isa::ClobberPlan{isa::UbOffset("scratch", address), bytes});
  });
}

}  // namespace foothill::abi
