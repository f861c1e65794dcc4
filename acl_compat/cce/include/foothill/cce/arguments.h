// How a kernel's arguments travel from the launch to each core.
#pragma once

#include <cstddef>
#include <type_traits>
#include <utility>

#include "foothill/cce/registry.h"

namespace foothill::cce {

template <class T>
using Stored = std::remove_cv_t<std::remove_reference_t<T>>;

// A parameter of type T that takes no part in deduction, so that arguments convert as in a call.
template <class T>
using Given = const typename std::enable_if<true, Stored<T>>::type&;

// The arguments of a function of `Params`, copied bit for bit and laid out as the members of a C
// struct would be, which is how hosts pack them for a loaded binary. `Owner` keeps apart the
// instances of kernels whose files give one name to different structs, which the device allows.
template <class Owner, class... Params>
class Arguments {
 public:
  static constexpr uint32_t kCount = sizeof...(Params);

  struct Layout {
    Parameter parameters[kCount + 1];
    uint32_t bytes;
  };

  static constexpr Layout kLayout = [] {
    // NOLINTNEXTLINE(bugprone-sizeof-expression): pointers are parameters like any other.
    Layout layout{{{0, sizeof(Stored<Params>), alignof(Stored<Params>)}..., {0, 0, 1}}, 0};
    for (Parameter& parameter : layout.parameters) {
      parameter.offset = (layout.bytes + parameter.alignment - 1) & ~(parameter.alignment - 1);
      layout.bytes = parameter.offset + parameter.bytes;
    }
    return layout;
  }();

  explicit Arguments(Given<Params>... values) {
    const void* const sources[] = {__builtin_addressof(values)..., nullptr};
    for (size_t i = 0; i != kCount; ++i) {
      __builtin_memcpy(bytes_ + kLayout.parameters[i].offset, sources[i],
                       kLayout.parameters[i].bytes);
    }
  }

  const unsigned char* data() const { return bytes_; }

  // Calls `function` with a private copy of each of the packed arguments.
  static void Call(void (*function)(Params...), const void* packed) {
    Call(function, static_cast<const unsigned char*>(packed), std::index_sequence_for<Params...>());
  }

 private:
  template <class T>
  struct Copy {
    explicit Copy(const unsigned char* source) { __builtin_memcpy(bytes, source, sizeof(bytes)); }
    T& value() { return *reinterpret_cast<T*>(bytes); }

    alignas(T) unsigned char bytes[sizeof(T)];  // NOLINT(bugprone-sizeof-expression)
  };

  template <size_t... kIndex>
  static void Call(void (*function)(Params...), [[maybe_unused]] const unsigned char* packed,
                   std::index_sequence<kIndex...>) {
    function(static_cast<Params&&>(
        Copy<Stored<Params>>(packed + kLayout.parameters[kIndex].offset).value())...);
  }

  unsigned char bytes_[kLayout.bytes + 1] = {};
};

}  // namespace foothill::cce
