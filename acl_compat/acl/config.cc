#include "acl_compat/acl/config.h"

#include <sys/stat.h>

#include <cerrno>
#include <cstdio>
#include <cstring>
#include <memory>
#include <nlohmann/json.hpp>

#include "absl/strings/numbers.h"
#include "acl_compat/acl/call.h"

namespace foothill::acl {
namespace {

using Json = nlohmann::json;

constexpr int64_t kMostFileBytes = 10 << 20;
constexpr int kMostDepth = 10;  // Of objects, and again of arrays.

std::string ReadFile(const char* path) {
  struct stat status {};
  if (stat(path, &status) != 0)
    Refuse(ACL_ERROR_INVALID_FILE, "%s: %s", path, std::strerror(errno));
  if (!S_ISREG(status.st_mode)) Refuse(ACL_ERROR_INVALID_FILE, "%s is not a regular file", path);
  if (status.st_size > kMostFileBytes) {
    Refuse(ACL_ERROR_INVALID_FILE, "%s has %d bytes; the limit is %d", path, status.st_size,
           kMostFileBytes);
  }
  const std::unique_ptr<FILE, int (*)(FILE*)> file(std::fopen(path, "rbe"), std::fclose);
  if (file == nullptr) Refuse(ACL_ERROR_INVALID_FILE, "%s: %s", path, std::strerror(errno));
  std::string text(status.st_size, '\0');
  text.resize(std::fread(text.data(), 1, text.size(), file.get()));
  return text;
}

// Stops at the first level too many, so that a file of nothing but brackets is refused at once.
struct DepthCheck : nlohmann::json_sax<Json> {
  bool start_object(size_t) override { return ++objects <= kMostDepth; }
  bool end_object() override { return --objects >= 0; }
  bool start_array(size_t) override { return ++arrays <= kMostDepth; }
  bool end_array() override { return --arrays >= 0; }

  bool null() override { return true; }
  bool boolean(bool) override { return true; }
  bool number_integer(number_integer_t) override { return true; }
  bool number_unsigned(number_unsigned_t) override { return true; }
  bool number_float(number_float_t, const string_t&) override { return true; }
  bool string(string_t&) override { return true; }
  bool binary(binary_t&) override { return true; }
  bool key(string_t&) override { return true; }
  bool parse_error(size_t, const std::string&, const Json::exception&) override { return false; }

  int objects = 0;
  int arrays = 0;
};

Json Parse(const char* path, const std::string& text) {
  DepthCheck depth;
  Json::sax_parse(text, &depth);
  if (depth.objects > kMostDepth || depth.arrays > kMostDepth) {
    Refuse(ACL_ERROR_PARSE_FILE, "%s nests objects or arrays more than %d deep", path, kMostDepth);
  }
  try {
    Json json = Json::parse(text);
    if (!json.is_object()) Refuse(ACL_ERROR_PARSE_FILE, "%s does not hold a JSON object", path);
    return json;
  } catch (const Json::exception& error) {
    Refuse(ACL_ERROR_PARSE_FILE, "%s: %.400s", path, error.what());
  }
}

// The vendor's files spell some numbers as strings.
std::optional<uint64_t> Number(const Json& json, const char* pointer, uint64_t most,
                               aclError code) {
  const Json::json_pointer where(pointer);
  if (!json.contains(where)) return std::nullopt;
  const Json& value = json[where];
  const std::string text = value.is_string() ? value.get<std::string>() : value.dump();
  uint64_t number = 0;
  if (!absl::SimpleAtoi(text, &number) || number > most) {
    Refuse(code, "%s is %.100s; it accepts a whole number up to %d", pointer + 1, text, most);
  }
  return number;
}

}  // namespace

Config ReadConfig(const char* path) {
  Config config;
  if (path != nullptr && *path != '\0') config.text = ReadFile(path);
  // An editor may give an empty file a byte-order mark or a line end.
  if (config.text.find_first_not_of("\xEF\xBB\xBF \t\r\n") == std::string::npos) return config;
  const Json json = Parse(path, config.text);
  if (!json.empty()) config.canonical = json.dump();
  config.shares_error_messages = Number(json, "/err_msg_mode", 1, ACL_ERROR_INVALID_PARAM) == 1;
  config.default_device =
      Number(json, "/defaultDevice/default_device", INT32_MAX, ACL_ERROR_FAILURE);
  config.stack_bytes = Number(json, "/StackSize/aicore_stack_size", UINT32_MAX, ACL_ERROR_FAILURE);
  config.printf_bytes =
      Number(json, "/simd_printf_fifo_size_per_core", UINT32_MAX, ACL_ERROR_FAILURE);
  for (const char* section : {"dump", "profiler"}) {
    if (json.contains(section) && !json[section].empty()) {
      std::fprintf(stderr, "foothill: note: %s: the \"%s\" section has no effect\n", path, section);
    }
  }
  return config;
}

}  // namespace foothill::acl
