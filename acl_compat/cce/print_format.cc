#include "acl_compat/cce/print_format.h"

#include <algorithm>
#include <bit>
#include <optional>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"

namespace foothill::cce {
namespace {

using Kind = PrintArgument::Kind;

// The device keeps a real as a float, and hands a conversion its slot whatever the slot holds.
uint64_t SlotOf(const PrintArgument& argument) {
  if (argument.kind != Kind::kReal) return argument.bits;
  return std::bit_cast<uint32_t>(static_cast<float>(std::bit_cast<double>(argument.bits)));
}

double RealOf(const PrintArgument& argument) {
  if (argument.kind == Kind::kReal) return std::bit_cast<double>(argument.bits);
  return std::bit_cast<float>(static_cast<uint32_t>(argument.bits));
}

template <class T>
std::optional<std::string> Apply(const std::string& specification, const T& value) {
  std::string text;
  if (!absl::FormatUntyped(&text, absl::UntypedFormatSpec(specification),
                           {absl::FormatArg(value)})) {
    return std::nullopt;
  }
  return text;
}

// `specification` runs from the percent sign to the conversion's letter.
std::optional<std::string> Convert(const std::string& specification,
                                   const PrintArgument& argument) {
  const char letter = specification.back();
  if (std::string_view("fFeEgGaA").find(letter) != std::string_view::npos) {
    return Apply(specification, RealOf(argument));
  }
  if (letter == 'p') return Apply(specification, reinterpret_cast<const void*>(argument.bits));
  if (letter != 's') return Apply(specification, static_cast<int64_t>(SlotOf(argument)));
  if (argument.kind != Kind::kString) return std::nullopt;
  return Apply(specification,
               argument.bits == 0 ? "(null)" : reinterpret_cast<const char*>(argument.bits));
}

std::string FlatList(std::span<const std::string> elements) {
  constexpr size_t kPerLine = 30;
  std::string text = "[";
  for (size_t i = 0; i < elements.size(); ++i) {
    text += elements[i];
    if (i + 1 != elements.size()) text += i != 0 && i % kPerLine == 0 ? ", \n" : ", ";
  }
  return text + "]";
}

// Consumes the elements that it prints.
void AppendNested(std::string& text, std::span<const std::string>& elements,
                  std::span<const uint32_t> extents) {
  text += '[';
  for (uint32_t i = 0; i < extents.front(); ++i) {
    if (i != 0) text += extents.size() > 1 ? ",\n" : ",";
    if (extents.size() > 1) {
      AppendNested(text, elements, extents.subspan(1));
    } else if (elements.empty()) {
      text += '-';
    } else {
      text += elements.front();
      elements = elements.subspan(1);
    }
  }
  text += ']';
}

}  // namespace

std::string FormatPrint(std::string_view format, std::span<const PrintArgument> arguments) {
  std::string text;
  while (true) {
    const size_t percent = format.find('%');
    if (percent == std::string_view::npos) break;
    const size_t letter = format.find_first_not_of("-+ #.0123456789hljzt", percent + 1);
    if (letter == std::string_view::npos) break;
    text += format.substr(0, percent);
    const std::string specification(format.substr(percent, letter + 1 - percent));
    format.remove_prefix(letter + 1);
    if (specification == "%%") {
      text += '%';
    } else if (arguments.empty()) {
      text += specification;
    } else {
      text += Convert(specification, arguments.front()).value_or(specification);
      arguments = arguments.subspan(1);
    }
  }
  return text.append(format);
}

std::string FormatElements(std::span<const std::string> elements,
                           std::span<const uint32_t> extents) {
  if (extents.empty()) return FlatList(elements) + "\n";
  uint64_t volume = 1;
  for (const uint32_t extent : extents) volume *= extent;
  std::string text;
  if (volume != elements.size()) {
    text =
        absl::StrCat("shape is [", absl::StrJoin(extents, ", "), "], dumpSize is ", elements.size(),
                     volume < elements.size() ? ", dumpSize is greater than shapeSize.\n"
                                              : ", data is not enough.\n");
  }
  AppendNested(text, elements, extents);
  return text + "\n";
}

}  // namespace foothill::cce
