// The bounds-checked memory and string functions of libc_sec.
//
// `destMax` is the size of the destination in bytes. A code that ends in _AND_RESET means that the
// destination was cleared: all of it by the memory functions, its first byte by the others.
#ifndef FOOTHILL_SECUREC_H_
#define FOOTHILL_SECUREC_H_

#include <errno.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#ifndef EOK
#define EOK 0
#endif
#define EINVAL_AND_RESET 150
#define ERANGE_AND_RESET 162
#define EOVERLAP_AND_RESET 182

#define SECUREC_MEM_MAX_LEN 0x7fffffffUL
#define SECUREC_STRING_MAX_LEN 0x7fffffffUL

#ifndef errno_t
typedef int errno_t;
#endif

#ifdef __cplusplus
extern "C" {
#endif
#pragma GCC visibility push(default)

errno_t memcpy_s(void* dest, size_t destMax, const void* src, size_t count);
errno_t memmove_s(void* dest, size_t destMax, const void* src, size_t count);
// Fills all of the destination when `count` is too large.
errno_t memset_s(void* dest, size_t destMax, int value, size_t count);

errno_t strcpy_s(char* dest, size_t destMax, const char* src);
errno_t strncpy_s(char* dest, size_t destMax, const char* src, size_t count);
errno_t strcat_s(char* dest, size_t destMax, const char* src);
errno_t strncat_s(char* dest, size_t destMax, const char* src, size_t count);
char* strtok_s(char* text, const char* delimiters, char** context);

// These return the length of the text, or -1. Text that does not fit leaves nothing,
int sprintf_s(char* dest, size_t destMax, const char* format, ...);
int vsprintf_s(char* dest, size_t destMax, const char* format, va_list values);
// or its first `count` characters,
int snprintf_s(char* dest, size_t destMax, size_t count, const char* format, ...);
int vsnprintf_s(char* dest, size_t destMax, size_t count, const char* format, va_list values);
// or as much as fits, which is then no failure.
int snprintf_truncated_s(char* dest, size_t destMax, const char* format, ...);
int vsnprintf_truncated_s(char* dest, size_t destMax, const char* format, va_list values);

#pragma GCC visibility pop
#ifdef __cplusplus
}
#endif

#endif  // FOOTHILL_SECUREC_H_
