#include "securec.h"

#include <algorithm>
#include <cstdint>

namespace {

errno_t CheckDestination(const void* dest, size_t capacity) {
  if (capacity == 0 || capacity > SECUREC_MEM_MAX_LEN) return ERANGE;
  return dest == nullptr ? EINVAL : EOK;
}

errno_t Reset(void* dest, size_t bytes, errno_t code) {
  memset(dest, 0, bytes);
  return code;
}

// A range does not count as overlapping itself.
bool Overlap(const void* first, const void* second, size_t bytes) {
  const auto a = reinterpret_cast<uintptr_t>(first);
  const auto b = reinterpret_cast<uintptr_t>(second);
  return a != b && std::max(a, b) - std::min(a, b) < bytes;
}

errno_t Move(void* dest, size_t capacity, const void* src, size_t count, bool may_overlap) {
  if (const errno_t code = CheckDestination(dest, capacity)) return code;
  if (src == nullptr) return Reset(dest, capacity, EINVAL_AND_RESET);
  if (count > capacity) return Reset(dest, capacity, ERANGE_AND_RESET);
  if (!may_overlap && Overlap(dest, src, count)) return Reset(dest, capacity, EOVERLAP_AND_RESET);
  memmove(dest, src, count);
  return EOK;
}

// Puts at most `count` characters of `src` at the start of `dest`, or after the text that it holds.
errno_t PutText(char* dest, size_t capacity, const char* src, size_t count, bool append) {
  if (const errno_t code = CheckDestination(dest, capacity)) return code;
  const size_t kept = append ? strnlen(dest, capacity) : 0;
  if (src == nullptr || kept == capacity) return Reset(dest, 1, EINVAL_AND_RESET);
  const size_t room = capacity - kept;
  const size_t length = strnlen(src, std::min(count, room));
  if (count > SECUREC_STRING_MAX_LEN || length == room) return Reset(dest, 1, ERANGE_AND_RESET);
  if (Overlap(dest + kept, src, length + 1)) return Reset(dest, 1, EOVERLAP_AND_RESET);
  memmove(dest + kept, src, length);
  dest[kept + length] = '\0';
  return EOK;
}

// The length of the whole text, of which at most `count` characters are stored, or -1.
int Format(char* dest, size_t capacity, size_t count, const char* format, va_list values) {
  if (CheckDestination(dest, capacity) != EOK) return -1;
  const size_t room = std::min(capacity - 1, count) + 1;
  const int length = format == nullptr ? -1 : vsnprintf(dest, room, format, values);
  return length < 0 ? Reset(dest, 1, -1) : length;
}

}  // namespace

errno_t memcpy_s(void* dest, size_t destMax, const void* src, size_t count) {
  return Move(dest, destMax, src, count, /*may_overlap=*/false);
}

errno_t memmove_s(void* dest, size_t destMax, const void* src, size_t count) {
  return Move(dest, destMax, src, count, /*may_overlap=*/true);
}

errno_t memset_s(void* dest, size_t destMax, int value, size_t count) {
  if (const errno_t code = CheckDestination(dest, destMax)) return code;
  memset(dest, value, std::min(count, destMax));
  return count > destMax ? ERANGE_AND_RESET : EOK;
}

errno_t strcpy_s(char* dest, size_t destMax, const char* src) {
  return strncpy_s(dest, destMax, src, SECUREC_STRING_MAX_LEN);
}

errno_t strncpy_s(char* dest, size_t destMax, const char* src, size_t count) {
  return PutText(dest, destMax, src, count, /*append=*/false);
}

errno_t strcat_s(char* dest, size_t destMax, const char* src) {
  return strncat_s(dest, destMax, src, SECUREC_STRING_MAX_LEN);
}

errno_t strncat_s(char* dest, size_t destMax, const char* src, size_t count) {
  return PutText(dest, destMax, src, count, /*append=*/true);
}

char* strtok_s(char* text, const char* delimiters, char** context) {
  if (delimiters == nullptr || context == nullptr) return nullptr;
  return text == nullptr && *context == nullptr ? nullptr : strtok_r(text, delimiters, context);
}

int vsprintf_s(char* dest, size_t destMax, const char* format, va_list values) {
  const int length = Format(dest, destMax, destMax, format, values);
  return length >= 0 && static_cast<size_t>(length) >= destMax ? Reset(dest, 1, -1) : length;
}

int vsnprintf_s(char* dest, size_t destMax, size_t count, const char* format, va_list values) {
  const int length = Format(dest, destMax, count, format, values);
  return static_cast<size_t>(length) > std::min(destMax - 1, count) ? -1 : length;
}

int vsnprintf_truncated_s(char* dest, size_t destMax, const char* format, va_list values) {
  const int length = Format(dest, destMax, destMax, format, values);
  return length < 0 ? length : std::min(length, static_cast<int>(destMax - 1));
}

#define FOOTHILL_RETURN_WITH_VALUES(call) \
  va_list values;                         \
  va_start(values, format);               \
  const int length = call;                \
  va_end(values);                         \
  return length

int sprintf_s(char* dest, size_t destMax, const char* format, ...) {
  FOOTHILL_RETURN_WITH_VALUES(vsprintf_s(dest, destMax, format, values));
}

int snprintf_s(char* dest, size_t destMax, size_t count, const char* format, ...) {
  FOOTHILL_RETURN_WITH_VALUES(vsnprintf_s(dest, destMax, count, format, values));
}

int snprintf_truncated_s(char* dest, size_t destMax, const char* format, ...) {
  FOOTHILL_RETURN_WITH_VALUES(vsnprintf_truncated_s(dest, destMax, format, values));
}
