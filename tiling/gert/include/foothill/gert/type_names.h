// Types, formats and shapes as text.
#pragma once

#include <string>
#include <vector>

#include "foothill/gert/shape.h"
#include "graph/ascend_string.h"
#include "graph/types.h"
#include "runtime/abi/machine.h"

namespace ge {

// Such as "ND". The sub-format is ignored.
FOOTHILL_API const char* GetFormatName(Format format);

class FOOTHILL_API TypeUtils {
 public:
  // Such as "DT_FLOAT16".
  static AscendString DataTypeToAscendString(DataType type);
  static AscendString FormatToAscendString(Format format);
  // DT_UNDEFINED, or FORMAT_RESERVED, for a name that is not known.
  static DataType AscendStringToDataType(const AscendString& name);
  static Format AscendStringToFormat(const AscendString& name);

  static std::string DataTypeToSerialString(DataType type) {
    return DataTypeToAscendString(type).GetString();
  }
  static std::string FormatToSerialString(Format format) {
    return FormatToAscendString(format).GetString();
  }
  static DataType SerialStringToDataType(const std::string& name) {
    return AscendStringToDataType(name.c_str());
  }
  static Format SerialStringToFormat(const std::string& name) {
    return AscendStringToFormat(name.c_str());
  }
  static Format DataFormatToFormat(const std::string& name) { return SerialStringToFormat(name); }

  // As GetSizeByDataType. False for a type without a size.
  static bool GetDataTypeLength(DataType type, uint32_t& length) {
    const int size = GetSizeByDataType(type);
    if (size > 0) length = static_cast<uint32_t>(size);
    return size > 0;
  }
};

}  // namespace ge

namespace Ops::Base {

inline std::string ToString(ge::DataType type) {
  return ge::TypeUtils::DataTypeToSerialString(type);
}

inline std::string ToString(ge::Format format) {
  return ge::TypeUtils::FormatToSerialString(format);
}

// Such as "[2, 3]".
inline std::string ToString(const gert::Shape& shape) {
  std::string text;
  for (const int64_t extent : shape) text += (text.empty() ? "" : ", ") + std::to_string(extent);
  return "[" + text + "]";
}

inline std::string ToString(const std::vector<const gert::Shape*>& shapes) {
  std::string text;
  for (const gert::Shape* shape : shapes) text += (text.empty() ? "" : ", ") + ToString(*shape);
  return "[" + text + "]";
}

}  // namespace Ops::Base
