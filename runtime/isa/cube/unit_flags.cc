#include "runtime/isa/cube/unit_flags.h"

#include <bitset>

#include "runtime/core/enter.h"
#include "runtime/isa/cube/fractal.h"

namespace foothill::isa {
namespace {

using abi::Pipe;
using Fractals = std::bitset<256>;  // Enough for the largest L0C.

struct UnitFlags {
  Fractals raised;
  bool newly_lowered;  // Since the matrix pipe was last ordered after the fixpipe.
};

UnitFlags& FlagsOf(Core& core) {
  static constexpr char kKey = 0;
  return *static_cast<UnitFlags*>(core.Local(&kKey, sizeof(UnitFlags)));
}

[[noreturn]] void FailOnFlags(Pipe pipe, const Fractals& blocking) {
  size_t first = 0;
  while (!blocking[first]) ++first;
  Fail(abi::Fault::kDeadlock, "%s waits for the unit flag of the fractal at L0C 0x%x, which %s",
       NameOf(pipe), first * kResultFractalBytes,
       pipe == Pipe::kFix ? "no product has raised" : "no store has lowered");
}

}  // namespace

void AwaitUnitFlags(Core& core, Pipe pipe, abi::cube::UnitFlag mode, const Footprint& result) {
  if (mode == abi::cube::UnitFlag::kIgnore) return;
  core.memory().Check("the result", result, 1);
  Fractals touched;
  result.ForEachRun([&](ByteRange run) {
    const uint64_t end = DivideUp(run.end, kResultFractalBytes);
    for (uint64_t i = run.begin / kResultFractalBytes; i < end; ++i) touched.set(i);
  });

  UnitFlags& flags = FlagsOf(core);
  const Fractals blocking = touched & (pipe == Pipe::kFix ? ~flags.raised : flags.raised);
  if (blocking.any()) FailOnFlags(pipe, blocking);
  if (mode == abi::cube::UnitFlag::kFlip) flags.raised ^= touched;
  if (pipe == Pipe::kFix) {
    core.pipes().Order(Pipe::kMatrix, Pipe::kFix);
    flags.newly_lowered = true;
  } else if (std::exchange(flags.newly_lowered, false)) {
    core.pipes().Order(Pipe::kFix, Pipe::kMatrix);
  }
}

}  // namespace foothill::isa

void foothill::abi::cube::ResetUnitFlags(const char* call) {
  Enter(call, [](Core& core) {
    core.RequireKind(CoreKind::kCube);
    isa::FlagsOf(core) = {.raised = {}, .newly_lowered = true};
  });
}
