#pragma once

#include "foothill/pto/vocabulary.h"
