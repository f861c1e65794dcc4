// What every ACL header starts with: the standard types, and exported C linkage.
#ifndef FOOTHILL_ACL_FAMILY_LINKAGE_H_
#define FOOTHILL_ACL_FAMILY_LINKAGE_H_

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
#define FOOTHILL_ACL_BEGIN _Pragma("GCC visibility push(default)") extern "C" {
#define FOOTHILL_ACL_END \
  }                      \
  _Pragma("GCC visibility pop")
#else
#define FOOTHILL_ACL_BEGIN _Pragma("GCC visibility push(default)")
#define FOOTHILL_ACL_END _Pragma("GCC visibility pop")
#endif

// For the headers of libraries that are built on ACL.
#define ACL_FUNC_VISIBILITY __attribute__((visibility("default")))
#define ACL_DEPRECATED __attribute__((deprecated))
#define ACL_DEPRECATED_MESSAGE(message) __attribute__((deprecated(message)))

#endif  // FOOTHILL_ACL_FAMILY_LINKAGE_H_
