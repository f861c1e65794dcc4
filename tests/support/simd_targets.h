// Runs a test on each of the library's SIMD targets. A test that uses it links hwy::hwy.
#pragma once

#include <gtest/gtest.h>

#include "hwy/targets.h"

namespace foothill::testing {

// Calls `body` once for each target that this CPU has, with the library held to that target.
template <class Body>
void ForEachSimdTarget(Body body) {
  const int64_t supported = hwy::SupportedTargets() | HWY_EMU128;
  for (const int64_t target : {HWY_AVX3, HWY_AVX2, HWY_EMU128}) {
    if ((supported & target) == 0) continue;
    SCOPED_TRACE(target == HWY_EMU128 ? "portable" : hwy::TargetName(target));
    hwy::SetSupportedTargetsForTest(target);
    hwy::GetChosenTarget().Update(target);
    body();
  }
  hwy::SetSupportedTargetsForTest(0);
}

}  // namespace foothill::testing
