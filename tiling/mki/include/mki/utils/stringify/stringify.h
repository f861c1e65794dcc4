// Turns an operator's parameters into text, by the function registered for their type.
#pragma once

#include <functional>
#include <map>
#include <string>

#include "mki/utils/any/any.h"

namespace Mki {

using StringifyFunc = std::function<std::string(const Any&)>;

class Stringify {
 public:
  Stringify(size_t typeHashCode, StringifyFunc func) { ByType()[typeHashCode] = std::move(func); }

  // The name of its type, if that has no function.
  static std::string ToString(const Any& param) {
    const auto found = ByType().find(param.Type().hash_code());
    return found == ByType().end() ? param.Type().name() : found->second(param);
  }

 private:
  static std::map<size_t, StringifyFunc>& ByType() {
    static std::map<size_t, StringifyFunc> functions;
    return functions;
  }
};

}  // namespace Mki

#define REG_STRINGIFY(Param, function) \
  static const ::Mki::Stringify foothill_stringify_##function(typeid(Param).hash_code(), function)
