// Checks that act when their condition is false.
#pragma once

#include "mki/utils/log/log.h"

// `message` is a chain of operands joined by <<.
#define MKI_CHECK(condition, message, action) \
  MKI_CHECK_NO_LOG(condition, MKI_LOG(ERROR) << message; action)

#define MKI_CHECK_NO_LOG(condition, ...) \
  do {                                   \
    if (!(condition)) {                  \
      __VA_ARGS__;                       \
    }                                    \
  } while (false)

#define UNUSED_VALUE(value) static_cast<void>(value)
