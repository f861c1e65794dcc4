// Device variables. Each is the host's variable of that name, so all devices share it.
#pragma once

#include "acl_compat/acl/kernels/module.h"

namespace foothill::acl {

// Makes the variable known as memory of the current device. False if it was known already.
bool ExposeVariable(const Symbol& variable);

}  // namespace foothill::acl
