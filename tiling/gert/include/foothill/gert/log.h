// Logging and checks for an operator's host code. The first argument of each macro says who speaks:
// a string, or a pointer to a context.
#pragma once

#include <cinttypes>
#include <sstream>
#include <string>
#include <type_traits>

#include "foothill/gert/dlog.h"
#include "foothill/gert/type_names.h"
#include "graph/error_codes.h"

namespace foothill::tiling {

// Errors always are. ASCEND_GLOBAL_LOG_LEVEL, a DLOG_ level, turns the others on.
FOOTHILL_API bool IsLogged(int level);

// Writes a line to stderr, unless it is an error and is captured.
FOOTHILL_API __attribute__((format(printf, 5, 6))) void Log(int level, const char* file, int line,
                                                            const char* who, const char* format,
                                                            ...);

// Collects the errors that its thread logs while it lives. The newest one gets them.
class FOOTHILL_API ErrorCapture {
 public:
  ErrorCapture();
  ErrorCapture(const ErrorCapture&) = delete;
  ErrorCapture& operator=(const ErrorCapture&) = delete;
  ~ErrorCapture();

  // A line for each, without a newline after the last.
  const char* text() const { return text_.GetString(); }
  void Add(const char* line);

 private:
  ErrorCapture* outer_;
  ge::AscendString text_;
};

template <class T>
std::string Streamed(const T& value) {
  if constexpr (std::is_pointer_v<T>) {
    if (value == nullptr) return "nil";
  }
  std::ostringstream text;
  text << value;
  return text.str();
}

}  // namespace foothill::tiling

namespace Ops::Base {

inline std::string GetOpInfo(const std::string& name) { return name; }
inline std::string GetOpInfo(const char* name) { return name != nullptr ? name : "nil"; }

template <class Context>
auto GetOpInfo(const Context* context) -> decltype(context->GetNodeName(), std::string()) {
  return GetOpInfo(context != nullptr ? context->GetNodeName() : nullptr);
}

inline const char* GetSafeStr(const char* text) { return text != nullptr ? text : "nil"; }
inline const char* GetSafeStr(const std::string& text) { return text.c_str(); }

}  // namespace Ops::Base

#ifndef unlikely
#define unlikely(condition) __builtin_expect(static_cast<bool>(condition), 0)
#endif
#ifndef likely
#define likely(condition) __builtin_expect(static_cast<bool>(condition), 1)
#endif

// The format is a literal, and may be left out. Arguments are evaluated only if the level is
// logged.
#define FOOTHILL_OP_LOG(level, who, ...)                                                      \
  do {                                                                                        \
    if (::foothill::tiling::IsLogged(level)) {                                                \
      ::foothill::tiling::Log(level, __FILE__, __LINE__, ::Ops::Base::GetOpInfo(who).c_str(), \
                              " " __VA_ARGS__);                                               \
    }                                                                                         \
  } while (false)

#define OP_LOGD(who, ...) FOOTHILL_OP_LOG(DLOG_DEBUG, who, __VA_ARGS__)
#define OP_LOGI(who, ...) FOOTHILL_OP_LOG(DLOG_INFO, who, __VA_ARGS__)
#define OP_LOGW(who, ...) FOOTHILL_OP_LOG(DLOG_WARN, who, __VA_ARGS__)
#define OP_LOGE(who, ...) FOOTHILL_OP_LOG(DLOG_ERROR, who, __VA_ARGS__)
#define OP_LOGE_WITHOUT_REPORT OP_LOGE
#define OP_LOGE_LIBOPAPI_REPORT OP_LOGE
#define REPORT_INNER_ERR_MSG OP_LOGE
#define D_OP_LOGD OP_LOGD
#define D_OP_LOGI OP_LOGI
#define D_OP_LOGW OP_LOGW
#define D_OP_LOGE OP_LOGE
#define OpLogSub(module, level, who, ...) FOOTHILL_OP_LOG(level, who, __VA_ARGS__)
#define OpLogErrSub OpLogSub

#define ASC_CPU_LOG_DEBUG(...) OP_LOGD(__func__, __VA_ARGS__)
#define ASC_CPU_LOG_INFO(...) OP_LOGI(__func__, __VA_ARGS__)
#define ASC_CPU_LOG_WARNING(...) OP_LOGW(__func__, __VA_ARGS__)
#define ASC_CPU_LOG_ERROR(...) OP_LOGE(__func__, __VA_ARGS__)

// Logs and acts if the condition is true.
#define OP_CHECK_IF(condition, log, action) \
  do {                                      \
    if (condition) {                        \
      log;                                  \
      action;                               \
    }                                       \
  } while (false)

#define OP_CHECK_NULL_WITH_CONTEXT(context, pointer)                          \
  OP_CHECK_IF((pointer) == nullptr, OP_LOGE(context, "%s is null", #pointer), \
              return ge::GRAPH_FAILED)

// The errors that have a fixed form. Their arguments are anything that can be streamed.
#define FOOTHILL_OP_TEXT(value) ::foothill::tiling::Streamed(value).c_str()
#define FOOTHILL_OP_EXPECTED(what, who, name, actual, expected)                    \
  OP_LOGE(who, "the " what " of %s is %s, but must be %s", FOOTHILL_OP_TEXT(name), \
          FOOTHILL_OP_TEXT(actual), FOOTHILL_OP_TEXT(expected))
#define FOOTHILL_OP_BECAUSE(what, who, name, actual, reason)                                      \
  OP_LOGE(who, "invalid " what " %s of %s: %s", FOOTHILL_OP_TEXT(actual), FOOTHILL_OP_TEXT(name), \
          FOOTHILL_OP_TEXT(reason))

#define OP_LOGE_FOR_INVALID_SHAPE(...) FOOTHILL_OP_EXPECTED("shape", __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_SHAPEDIM(...) FOOTHILL_OP_EXPECTED("rank", __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_SHAPESIZE(...) FOOTHILL_OP_EXPECTED("size", __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_FORMAT(...) FOOTHILL_OP_EXPECTED("format", __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_DTYPE(...) FOOTHILL_OP_EXPECTED("type", __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_TENSORNUM(...) FOOTHILL_OP_EXPECTED("tensor count", __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_VALUE(...) FOOTHILL_OP_EXPECTED("value", __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_LISTSIZE(...) FOOTHILL_OP_EXPECTED("length", __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_STRIDE(...) FOOTHILL_OP_EXPECTED("stride", __VA_ARGS__)
#define OP_LOGE_WITH_INVALID_INPUT_SHAPE(...) FOOTHILL_OP_EXPECTED("shape", __VA_ARGS__)
#define OP_LOGE_WITH_INVALID_INPUT_SHAPESIZE(...) FOOTHILL_OP_EXPECTED("size", __VA_ARGS__)
#define OP_LOGE_WITH_INVALID_INPUT_FORMAT(...) FOOTHILL_OP_EXPECTED("format", __VA_ARGS__)
#define OP_LOGE_WITH_INVALID_INPUT_DTYPE(...) FOOTHILL_OP_EXPECTED("type", __VA_ARGS__)
#define OP_LOGE_WITH_INVALID_ATTR(...) FOOTHILL_OP_EXPECTED("value", __VA_ARGS__)
#define OP_LOGE_WITH_INVALID_ATTR_SIZE(...) FOOTHILL_OP_EXPECTED("length", __VA_ARGS__)

#define OP_LOGE_FOR_INVALID_SHAPE_WITH_REASON(...) FOOTHILL_OP_BECAUSE("shape", __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_SHAPES_WITH_REASON(...) FOOTHILL_OP_BECAUSE("shapes", __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_SHAPEDIM_WITH_REASON(...) FOOTHILL_OP_BECAUSE("rank", __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_SHAPEDIMS_WITH_REASON(...) FOOTHILL_OP_BECAUSE("ranks", __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_SHAPESIZE_WITH_REASON(...) FOOTHILL_OP_BECAUSE("size", __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_SHAPESIZES_WITH_REASON(...) FOOTHILL_OP_BECAUSE("sizes", __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_FORMAT_WITH_REASON(...) FOOTHILL_OP_BECAUSE("format", __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_FORMATS_WITH_REASON(...) FOOTHILL_OP_BECAUSE("formats", __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_DTYPE_WITH_REASON(...) FOOTHILL_OP_BECAUSE("type", __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_DTYPES_WITH_REASON(...) FOOTHILL_OP_BECAUSE("types", __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_TENSORNUMS_WITH_REASON(...) \
  FOOTHILL_OP_BECAUSE("tensor counts", __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_VALUE_WITH_REASON(...) FOOTHILL_OP_BECAUSE("value", __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_VALUES_WITH_REASON(...) FOOTHILL_OP_BECAUSE("values", __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_LISTSIZE_WITH_REASON(...) FOOTHILL_OP_BECAUSE("length", __VA_ARGS__)

#define OP_LOGE_WITH_INVALID_INPUT(who, name) OP_LOGE(who, "%s is missing", FOOTHILL_OP_TEXT(name))
#define OP_LOGE_FOR_INVALID_CONFIG_WITH_REASON(who, file, item, value, reason) \
  OP_LOGE(who, "invalid value %s of %s in %s: %s", FOOTHILL_OP_TEXT(value),    \
          FOOTHILL_OP_TEXT(item), FOOTHILL_OP_TEXT(file), FOOTHILL_OP_TEXT(reason))
#define OP_LOGE_FOR_INVALID_CONFIGS_WITH_REASON OP_LOGE_FOR_INVALID_CONFIG_WITH_REASON
#define OP_LOGE_FOR_INVALID_ARGUMENT_WITH_REASON(who, name, reason) \
  OP_LOGE(who, "invalid %s: %s", FOOTHILL_OP_TEXT(name), FOOTHILL_OP_TEXT(reason))
