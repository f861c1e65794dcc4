// Keeps a table of routines for each SIMD target.
#include "runtime/numeric/targets.h"

#include "runtime/isa/registers/routines.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "runtime/isa/registers/routines.cc"
#include "hwy/foreach_target.h"
#include "hwy/highway.h"

HWY_BEFORE_NAMESPACE();
namespace foothill::isa::HWY_NAMESPACE {
namespace {

[[gnu::noinline]] abi::RegisterRoutines MakeTable() {
  abi::RegisterRoutines routines{};
  AddFloatRoutines(routines);
  AddIntegerRoutines(routines);
  AddCastRoutines(routines);
  AddMoveRoutines(routines);
  return routines;
}

const abi::RegisterRoutines* Table() {
  static const abi::RegisterRoutines routines = MakeTable();
  return &routines;
}

}  // namespace
}  // namespace foothill::isa::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace foothill {
namespace isa {
HWY_EXPORT(Table);

const abi::RegisterRoutines& ChosenTable() { return *HWY_DYNAMIC_DISPATCH(Table)(); }
}  // namespace isa

const abi::RegisterRoutines& abi::FindRegisterRoutines() noexcept { return isa::ChosenTable(); }

}  // namespace foothill
#endif
