// How a kernel's arguments travel from the launch to each core.
#pragma once

#include <array>
#include <cstddef>
#include <type_traits>
#include <utility>

namespace foothill::cce {

// Where a parameter lies among the packed arguments.
struct Parameter {
  size_t offset;
  size_t bytes;
};

template <class T>
using Stored = std::remove_cv_t<std::remove_reference_t<T>>;

// A parameter of type T that takes no part in deduction, so that arguments convert as in a call.
template <class T>
using Given = const typename std::enable_if<true, Stored<T>>::type&;

// The arguments of a function of `Params`, copied bit for bit and laid out as the members of a C
// struct would be, which is how hosts pack them for a loaded binary.
template <class... Params>
class Arguments {
  static constexpr size_t kCount = sizeof...(Params);

  static constexpr std::array<Parameter, kCount> LayOut() {
    // NOLINTNEXTLINE(bugprone-sizeof-expression): pointers are parameters like any other.
    const size_t sizes[] = {sizeof(Stored<Params>)..., 0};
    const size_t alignments[] = {alignof(Stored<Params>)..., 1};
    std::array<Parameter, kCount> layout{};
    size_t end = 0;
    for (size_t i = 0; i != kCount; ++i) {
      layout[i] = {(end + alignments[i] - 1) / alignments[i] * alignments[i], sizes[i]};
      end = layout[i].offset + sizes[i];
    }
    return layout;
  }

 public:
  static constexpr std::array<Parameter, kCount> kLayout = LayOut();
  static constexpr size_t kBytes = kCount == 0 ? 0 : kLayout.back().offset + kLayout.back().bytes;

  explicit Arguments(Given<Params>... values) {
    const void* const sources[] = {__builtin_addressof(values)..., nullptr};
    for (size_t i = 0; i != kCount; ++i) {
      __builtin_memcpy(bytes_ + kLayout[i].offset, sources[i], kLayout[i].bytes);
    }
  }

  unsigned char* data() { return bytes_; }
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
    function(
        static_cast<Params&&>(Copy<Stored<Params>>(packed + kLayout[kIndex].offset).value())...);
  }

  unsigned char bytes_[kBytes + 1] = {};
};

}  // namespace foothill::cce
