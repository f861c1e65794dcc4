// The register API of dav-3510: AscendC::Reg, also called MicroAPI.
#pragma once

#include "foothill/ascendc/reg/aligned.h"
#include "foothill/ascendc/reg/arithmetic.h"
#include "foothill/ascendc/reg/cast.h"
#include "foothill/ascendc/reg/dump.h"
#include "foothill/ascendc/reg/indexed.h"
#include "foothill/ascendc/reg/masks.h"
#include "foothill/ascendc/reg/rearrange.h"
#include "foothill/ascendc/reg/reduce.h"
#include "foothill/ascendc/reg/scope.h"
#include "foothill/ascendc/reg/unaligned.h"
