#include "foothill/gert/type_names.h"

#include <algorithm>
#include <utility>

namespace ge {
namespace {

constexpr std::pair<DataType, const char*> kTypeNames[] = {
#define FOOTHILL_DATA_TYPE(name, bits) {DT_##name, "DT_" #name},
#include "graph/data_types.def"
};

constexpr std::pair<Format, const char*> kFormatNames[] = {
#define FOOTHILL_FORMAT(name) {FORMAT_##name, #name},
#include "graph/formats.def"
};

template <class Code, size_t kCount>
const char* NameOf(const std::pair<Code, const char*> (&table)[kCount], Code code,
                   const char* other) {
  const auto* entry = std::ranges::find(table, code, &std::pair<Code, const char*>::first);
  return entry != std::end(table) ? entry->second : other;
}

template <class Code, size_t kCount>
Code CodeOf(const std::pair<Code, const char*> (&table)[kCount], std::string_view name,
            Code other) {
  const auto* entry = std::ranges::find(table, name, &std::pair<Code, const char*>::second);
  return entry != std::end(table) ? entry->first : other;
}

}  // namespace

const char* GetFormatName(Format format) {
  return NameOf(kFormatNames, static_cast<Format>(GetPrimaryFormat(format)), "UNKNOWN");
}

AscendString TypeUtils::DataTypeToAscendString(DataType type) {
  return type == DT_BF16 ? "DT_BFLOAT16" : NameOf(kTypeNames, type, "UNDEFINED");
}

DataType TypeUtils::AscendStringToDataType(const AscendString& name) {
  return name == "DT_BFLOAT16" ? DT_BF16 : CodeOf(kTypeNames, name.view(), DT_UNDEFINED);
}

// A sub-format follows the name, after a colon.
AscendString TypeUtils::FormatToAscendString(Format format) {
  std::string name = GetFormatName(format);
  if (HasSubFormat(format)) name += ":" + std::to_string(GetSubFormat(format));
  return name.c_str();
}

Format TypeUtils::AscendStringToFormat(const AscendString& name) {
  const size_t colon = name.view().find(':');
  const Format primary = CodeOf(kFormatNames, name.view().substr(0, colon), FORMAT_RESERVED);
  if (colon == std::string_view::npos || primary == FORMAT_RESERVED) return primary;
  return static_cast<Format>(GetFormatFromSub(primary, std::atoi(name.GetString() + colon + 1)));
}

}  // namespace ge
