#pragma once

#include "foothill/c_api/c_api.h"
