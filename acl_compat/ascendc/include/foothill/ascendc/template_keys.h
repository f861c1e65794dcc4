// Packs a kernel's template arguments into a tiling key.
#pragma once

#include <algorithm>
#include <cinttypes>
#include <cstdio>
#include <initializer_list>
#include <vector>

namespace foothill::ascendc {

inline constexpr uint64_t kInvalidTilingKey = ~uint64_t{0};

// Any integer, bool or enumerator.
struct KeyValue {
  template <class T>
  constexpr KeyValue(T value) : value(static_cast<uint64_t>(value)) {}

  uint64_t value;
};

// A template argument.
struct KeyField {
  // `written` starts with an ASCENDC_TPL_UI_ constant, which says how to read the rest.
  static KeyField OfValues(const char* name, unsigned bits,
                           std::initializer_list<KeyValue> written) {
    constexpr uint64_t kList = 1;
    KeyField field{name, bits, true};
    const KeyValue* next = written.begin();
    const KeyValue* const end = written.end();
    if (next != end && (next++)->value != kList && next != end) {
      for (uint64_t ranges = (next++)->value; ranges > 0 && end - next >= 2; --ranges, next += 2) {
        for (uint64_t value = next[0].value; value <= next[1].value; ++value) {
          field.values.push_back(value);
        }
      }
    }
    for (; next != end; ++next) field.values.push_back(next->value);
    return field;
  }

  const char* name;
  unsigned bits;
  bool is_listed = false;  // The key holds the value's place among `values`, not the value.
  std::vector<uint64_t> values = {};
};

// The fields of a key, from bit 0 upward.
class KeyLayout {
 public:
  KeyLayout(const char* name, std::initializer_list<KeyField> fields)
      : name_(name), fields_(fields) {}

  // Fields beyond the arguments are 0. kInvalidTilingKey, with a message, if an argument has no
  // code or the key would need more than 64 bits.
  uint64_t Pack(std::initializer_list<KeyValue> arguments) const {
    uint64_t key = 0;
    unsigned shift = 0;
    for (size_t i = 0; i < fields_.size() && i < arguments.size(); ++i) {
      const KeyField& field = fields_[i];
      const uint64_t value = arguments.begin()[i].value;
      uint64_t code = value;
      if (field.is_listed) {
        code = std::find(field.values.begin(), field.values.end(), value) - field.values.begin();
        if (code == field.values.size()) return Refuse(field, value, "is not declared");
      }
      if (shift + field.bits > 64) return Refuse(field, value, "lies beyond bit 63 of the key");
      if (field.bits < 64 && code >> field.bits != 0) {
        return Refuse(field, value, "needs more bits than are declared");
      }
      if (code != 0) key |= code << shift;
      shift += field.bits;
    }
    return key;
  }

 private:
  uint64_t Refuse(const KeyField& field, uint64_t value, const char* why) const {
    std::fprintf(stderr, "foothill: error: tiling key of %s: %s = %" PRIu64 " %s\n", name_,
                 field.name, value, why);
    return kInvalidTilingKey;
  }

  const char* name_;
  std::vector<KeyField> fields_;
};

}  // namespace foothill::ascendc
