// The one path of the elementwise high-level calls: from tensors and scalars to an instruction.
#pragma once

#include "foothill/ascendc/library/math/sizes.h"
#include "foothill/ascendc/library/scratch.h"
#include "foothill/ascendc/vector_call.h"
#include "runtime/abi/function.h"

namespace foothill::ascendc {

// What dav-2201 does when dst is a source. Some calls keep a step of their work in dst, and then
// read the source again: for every type, for floats, or for floats in the first source.
enum class InPlace : uint8_t { kWorks, kBreaks, kBreaksFloats, kBreaksFirstFloats };

struct FunctionRecipe {
  abi::Function function;
  FunctionScratch scratch = kNoFunctionScratch;
  InPlace in_place = InPlace::kWorks;
  bool reuse_source = false;
  float parameter = 0;
};

template <class T>
abi::FunctionSource FunctionSourceOf(const AscendC::LocalTensor<T>& tensor) {
  return {cce::TypeOf<T>(), false, true, 0, AddressOf(tensor)};
}

template <class T>
abi::FunctionSource FunctionSourceOf(const T& scalar) {
  return {cce::TypeOf<T>(), true, true, cce::BitsOfScalar(scalar), {}};
}

// Claims what dav-2201 would use of `given`, or of the stack buffer if that is null.
inline void ClaimFunctionScratch(abi::FunctionInstruction& instruction,
                                 const FunctionRecipe& recipe, const Scratch* given) {
  const uint32_t element_bytes = abi::BitsOf(instruction.sources[0].type) / 8;
  const ScratchNeed need = recipe.scratch.For(element_bytes, recipe.reuse_source);
  if (need.temporaries == 0) return;
  const Scratch scratch = given != nullptr ? *given : StackScratch();
  // Less than a repeat of elements gets by with less than the least that the host reports.
  const uint64_t blocks =
      (uint64_t{instruction.count} * need.element_bytes + abi::kBlockBytes - 1) / abi::kBlockBytes;
  const uint64_t whole = need.temporaries * blocks * abi::kBlockBytes + recipe.scratch.extra_bytes;
  const auto up_to = [whole](uint32_t bytes) {
    return whole < bytes ? static_cast<uint32_t>(whole) : bytes;
  };
  const bool is_idle = element_bytes == 4 && recipe.scratch.idle_for_floats;
  instruction.scratch = AddressOf(scratch);
  instruction.scratch_bytes = is_idle ? 0 : up_to(scratch.GetLength());
  ClaimScratch(instruction.call, scratch, up_to(need.Least() + recipe.scratch.extra_bytes),
               instruction.scratch_bytes);
}

inline void RunFunction(abi::FunctionInstruction& instruction, const FunctionRecipe& recipe,
                        const Scratch* scratch) {
  Then();
  // That chip keeps its temporaries in registers.
  if (OnDav3510()) {
    abi::ApplyFunction(instruction);
    return Then();
  }
  const abi::FunctionSource& first = instruction.sources[0];
  const bool of_floats = first.type == abi::Type::kF32;
  if (recipe.in_place == InPlace::kBreaks || (of_floats && recipe.in_place != InPlace::kWorks)) {
    instruction.sources[0].may_be_dst = false;
    instruction.sources[1].may_be_dst = recipe.in_place == InPlace::kBreaksFirstFloats;
  }
  ClaimFunctionScratch(instruction, recipe, scratch);
  abi::ApplyFunction(instruction);
  if (of_floats && recipe.reuse_source &&
      recipe.scratch.reusing_source < recipe.scratch.for_floats &&
      first.address.value != instruction.dst.value) {
    Then();
    abi::Clobber(instruction.call, first.address, instruction.count * sizeof(float));
  }
  FinishCall();
}

// Each source is a tensor or a scalar. The call's row of the table lists the types of the first.
template <class Call, class T, class First, class... Rest>
void EvaluateFunction(const FunctionRecipe& recipe, const AscendC::LocalTensor<T>& dst,
                      const Scratch* scratch, uint32_t count, const First& first,
                      const Rest&... rest) {
  if (SkipsVectorCalls()) return;
  abi::FunctionInstruction instruction{Call::kName,
                                       recipe.function,
                                       recipe.parameter,
                                       count,
                                       cce::TypeOf<T>(),
                                       AddressOf(dst),
                                       1 + sizeof...(rest),
                                       {FunctionSourceOf(first), FunctionSourceOf(rest)...},
                                       {},
                                       0};
  const TypeSet accepted = Call::kTypes | (OnDav3510() ? Call::kRow >> 32 : 0);
  RequireType(Call::kName, instruction.sources[0].type, accepted);
  RunFunction(instruction, recipe, scratch);
}

}  // namespace foothill::ascendc
