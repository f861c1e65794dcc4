// What every file of kernel classes needs.
#pragma once

#include "mki/base/kernel_base.h"
#include "mki_loader/op_register.h"
