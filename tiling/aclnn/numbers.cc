#include "tiling/aclnn/numbers.h"

#include <cmath>
#include <cstring>
#include <type_traits>

#include "foothill/cce/types.h"

namespace foothill::aclnn {
namespace {

// Calls `body` with a zero of the type.
template <class Body>
auto WithType(aclDataType type, const char* name, Body body) {
  switch (type) {
    case ACL_BOOL:
      return body(bool{});
    case ACL_INT8:
      return body(int8_t{});
    case ACL_INT16:
      return body(int16_t{});
    case ACL_INT32:
      return body(int32_t{});
    case ACL_INT64:
      return body(int64_t{});
    case ACL_UINT8:
      return body(uint8_t{});
    case ACL_UINT16:
      return body(uint16_t{});
    case ACL_UINT32:
      return body(uint32_t{});
    case ACL_UINT64:
      return body(uint64_t{});
    case ACL_FLOAT16:
      return body(half{});
    case ACL_BF16:
      return body(bfloat16_t(0));
    case ACL_FLOAT:
      return body(float{});
    case ACL_DOUBLE:
      return body(double{});
    default:
      Refuse(ACLNN_ERR_PARAM_INVALID, "%s cannot be converted to or from the dtype %s", name,
             NameOf(type));
  }
}

template <class T>
constexpr bool kIsShortFloat = std::is_same_v<T, half> || std::is_same_v<T, bfloat16_t>;

}  // namespace

Number ValueOf(const Scalar& scalar, const char* name) {
  return WithType(scalar.type, name, [&]<class T>(T value) -> Number {
    std::memcpy(static_cast<void*>(&value), scalar.bytes.data(), sizeof(T));
    return static_cast<std::conditional_t<kIsShortFloat<T>, float, T>>(value);
  });
}

void AppendElement(Bytes& bytes, Number value, aclDataType type, const char* name) {
  WithType(type, name, [&]<class T>(T element) {
    if constexpr (std::is_integral_v<T> && !std::is_same_v<T, bool>) {
      if (!(std::fabs(value) < 0x1p64L)) {
        Refuse(ACLNN_ERR_PARAM_INVALID, "%s is %g, which no %s can hold", name, value,
               NameOf(type));
      }
      element = static_cast<T>(static_cast<__int128_t>(value));
    } else {
      element = static_cast<T>(static_cast<double>(value));
    }
    const auto* const first = reinterpret_cast<const std::byte*>(&element);
    bytes.insert(bytes.end(), first, first + sizeof(T));
  });
}

}  // namespace foothill::aclnn
