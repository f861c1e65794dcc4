// The toolkit's C interface for logging, beneath the OP_LOG macros. All modules share one level.
#pragma once

#include <cstdint>

#include "runtime/abi/machine.h"

#define DLOG_DEBUG 0
#define DLOG_INFO 1
#define DLOG_WARN 2
#define DLOG_ERROR 3
#define DLOG_NULL 4

enum { DLOG_TYPE_DEBUG, DLOG_TYPE_RUN, DLOG_TYPE_MAX };

// The modules that a user's code logs as.
enum { APP = 33, OP = 63 };
constexpr int32_t OP_MODULE_ID = OP;

extern "C" {

// 1 if the level is logged, else 0. Errors always are.
FOOTHILL_API int32_t CheckLogLevel(int32_t moduleId, int32_t logLevel);
FOOTHILL_API int32_t AlogCheckDebugLevel(uint32_t moduleId, int32_t level);

// The level starts as ASCEND_GLOBAL_LOG_LEVEL. Setting it gives 0, or -1 for one that is unknown.
FOOTHILL_API int32_t dlog_getlevel(int32_t moduleId, int32_t* enableEvent);
FOOTHILL_API int32_t dlog_setlevel(int32_t moduleId, int32_t level, int32_t enableEvent);

FOOTHILL_API __attribute__((format(printf, 3, 4))) void DlogRecord(int32_t moduleId, int32_t level,
                                                                   const char* format, ...);
FOOTHILL_API __attribute__((format(printf, 4, 5))) int32_t AlogRecord(uint32_t moduleId,
                                                                      uint32_t logType,
                                                                      int32_t level,
                                                                      const char* format, ...);
}

#define Dlog(module, level, ...) DlogRecord(module, level, __VA_ARGS__)
#define dlog_debug(module, ...) DlogRecord(module, DLOG_DEBUG, __VA_ARGS__)
#define dlog_info(module, ...) DlogRecord(module, DLOG_INFO, __VA_ARGS__)
#define dlog_warn(module, ...) DlogRecord(module, DLOG_WARN, __VA_ARGS__)
#define dlog_error(module, ...) DlogRecord(module, DLOG_ERROR, __VA_ARGS__)
