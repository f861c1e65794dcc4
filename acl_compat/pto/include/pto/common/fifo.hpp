#pragma once

#include "foothill/pto/event.h"
