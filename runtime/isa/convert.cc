// Conversions between element types: which of them each chip has, and in which rounding modes.
#include <initializer_list>
#include <string>

#include "absl/strings/str_cat.h"
#include "runtime/abi/elementwise.h"
#include "runtime/base/names.h"
#include "runtime/isa/loop_issue.h"
#include "runtime/numeric/saturation.h"

namespace foothill::isa {
namespace {

using abi::Arch;
using abi::Fault;
using abi::Rounding;
using abi::Type;

// A bit for each Rounding.
using Modes = uint8_t;

constexpr Modes SetOf(Rounding rounding) { return 1U << static_cast<int>(rounding); }

constexpr Modes kPlain = SetOf(Rounding::kDefault);
constexpr Modes kEven = SetOf(Rounding::kNearestEven);
constexpr Modes kAway = SetOf(Rounding::kNearestAway);
constexpr Modes kTruncating = SetOf(Rounding::kTowardZero);
constexpr Modes kNamed =
    kEven | SetOf(Rounding::kDown) | SetOf(Rounding::kUp) | kAway | kTruncating;
constexpr Modes kOdd = SetOf(Rounding::kOdd);
constexpr Modes kHybrid = SetOf(Rounding::kHybrid);

class ConversionTable {
 public:
  constexpr explicit ConversionTable(Arch arch) {
    using enum Type;
    for (const Type src : {kI4, kI8, kU8}) Allow(src, {kF16}, kPlain);
    for (const Type src : {kI16, kF16, kBF16}) Allow(src, {kF32}, kPlain);
    Allow(kI16, {kF16}, kPlain | kNamed);
    Allow(kI32, {kI16, kI64}, kPlain);
    Allow(kI32, {kF32, kF16}, kPlain | kNamed);
    Allow(kI64, {kI32}, kPlain);
    Allow(kI64, {kF32}, kNamed);
    Allow(kF16, {kI4, kI8, kU8}, kPlain | kNamed);
    Allow(kF16, {kI16, kI32}, kNamed);
    Allow(kBF16, {kI32}, kNamed);
    Allow(kF32, {kI16, kI32, kI64, kBF16, kF32}, kNamed);
    Allow(kF32, {kF16}, kPlain | kNamed | kOdd);
    if (arch == Arch::kDav2201) return;

    Allow(kI4, {kI16, kBF16}, kPlain);
    Allow(kI8, {kI16, kI32}, kPlain);
    Allow(kU8, {kU16, kU32}, kPlain);
    Allow(kI16, {kI4, kU8, kI32, kU32}, kPlain);
    Allow(kU16, {kU8, kU32}, kPlain);
    Allow(kI32, {kU8, kU16}, kPlain);
    Allow(kU32, {kU8, kI16, kU16}, kPlain);
    Allow(kI64, {kF64}, kNamed);
    for (const Type src : {kF4E2M1, kF4E1M2}) Allow(src, {kBF16}, kPlain);
    for (const Type src : {kF8E4M3, kF8E5M2, kHiF8}) Allow(src, {kF32}, kPlain);
    Allow(kHiF8, {kF16}, kPlain);
    for (const Type src : {kF16, kF32}) Allow(src, {kHiF8}, kAway | kHybrid);
    Allow(kF16, {kBF16}, kNamed);
    Allow(kBF16, {kF16, kF4E2M1, kF4E1M2}, kNamed);
    Allow(kF32, {kF8E4M3, kF8E5M2}, kEven);
    Allow(kF64, {kBF16, kF32}, kNamed);
    Allow(kF64, {kI32, kI64}, kTruncating);
    Allow(kC32, {kC64}, kPlain);
    Allow(kC64, {kC32}, kPlain | kNamed | kOdd);
    Allow(kC64, {kC64}, kNamed);
  }

  Modes ModesOf(Type dst, Type src) const {
    return modes_[static_cast<int>(src)][static_cast<int>(dst)];
  }

 private:
  static constexpr size_t kTypes = std::size(abi::kTypeBits);

  constexpr void Allow(Type src, std::initializer_list<Type> results, Modes modes) {
    for (const Type dst : results) modes_[static_cast<int>(src)][static_cast<int>(dst)] = modes;
  }

  Modes modes_[kTypes][kTypes] = {};
};

constexpr ConversionTable kDav2201Conversions(Arch::kDav2201);
constexpr ConversionTable kDav3510Conversions(Arch::kDav3510);

[[noreturn, gnu::noinline]] void Refuse(const abi::ConvertInstruction& convert, Modes accepted) {
  if (accepted == 0) {
    Fail(Fault::kBadArgument, "this chip has no conversion from %s to %s", NameOf(convert.src_type),
         NameOf(convert.dst_type));
  }
  static constexpr const char* kNames[] = {"none",  "rint",  "floor", "ceil",
                                           "round", "trunc", "odd",   "hybrid"};
  std::string names;
  for (size_t i = 0; i < std::size(kNames); ++i) {
    if ((accepted >> i & 1) != 0) absl::StrAppend(&names, names.empty() ? "" : ", ", kNames[i]);
  }
  const auto given = static_cast<size_t>(convert.rounding);
  Fail(Fault::kBadArgument, "the rounding mode is %s; from %s to %s this chip has only: %s",
       given < std::size(kNames) ? kNames[given] : absl::StrCat(given), NameOf(convert.src_type),
       NameOf(convert.dst_type), names);
}

[[gnu::always_inline]] inline void IssueConversion(Core& core,
                                                   const abi::ConvertInstruction& convert) {
  core.RequireKind(abi::CoreKind::kVector);
  const Arch arch = core.chip().arch;
  const bool dequantizes = convert.src_type == Type::kI32 && convert.dst_type == Type::kF16;
  const Rounding rounding = dequantizes ? Rounding::kDefault : convert.rounding;
  const Modes accepted = (arch == Arch::kDav2201 ? kDav2201Conversions : kDav3510Conversions)
                             .ModesOf(convert.dst_type, convert.src_type);
  if (rounding > Rounding::kHybrid || (accepted & SetOf(rounding)) == 0) [[unlikely]] {
    Refuse(convert, accepted);
  }

  PackedLoopPlan plan;
  plan.options = numeric::ConversionOptions(core.registers()[abi::Register::kControl],
                                            convert.dst_type, rounding, true, arch);
  plan.loop = numeric::FindConversion(convert.dst_type, convert.src_type, plan.options.saturate);
  if (dequantizes) plan.options.scale = DequantScale(core);
  plan.dst_bits = abi::BitsOf(convert.dst_type);
  plan.src_bits = abi::BitsOf(convert.src_type);
  plan.in_ub[0] = true;
  // The vendor's PTO headers go further than Cast may, through the mask registers.
  if (convert.lanes.form == abi::Lanes::Form::kRegisters) plan.repeats_read_ahead = 8;
  IssueLoop(core, plan, convert.lanes, convert.dst, convert.src, convert.src);
}

}  // namespace
}  // namespace foothill::isa

namespace foothill::abi {

void Convert(const ConvertInstruction& instruction) {
  Enter(
      instruction.call, [&](Core & core) __attribute__((always_inline)) {
        isa::IssueConversion(core, instruction);
      });
}

}  // namespace foothill::abi
