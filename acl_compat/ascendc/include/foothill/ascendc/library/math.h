// Mathematical functions.
#pragma once

#include "foothill/ascendc/library/math/composed.h"
