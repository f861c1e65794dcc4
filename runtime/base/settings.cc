#include "runtime/base/settings.h"

#include <sched.h>
#include <unistd.h>

#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <filesystem>
#include <fstream>
#include <string>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "runtime/base/chips.h"

namespace foothill {
namespace {

constexpr int kMaxThreads = 1024;
constexpr int kMaxDevices = 64;

// Empty when unset. The ends are trimmed, as values from files with CRLF line ends need.
std::string Read(const char* name) {
  const char* value = std::getenv(name);
  return value == nullptr ? "" : std::string(absl::StripAsciiWhitespace(value));
}

[[noreturn]] void Die(const char* name, const std::string& problem) {
  absl::FPrintF(stderr, "foothill: error: %s is \"%s\"; %s\n", name, Read(name), problem);
  // Not exit(): a static destructor that called ACL would wait for these very settings.
  std::fflush(nullptr);
  _exit(EXIT_FAILURE);
}

[[noreturn]] void Refuse(const char* name, const std::string& accepted) {
  Die(name, "it accepts " + accepted);
}

int ReadCount(const char* name, int fallback, int most) {
  const std::string text = Read(name);
  int count = fallback;
  if (!text.empty() && (!absl::SimpleAtoi(text, &count) || count < 1 || count > most)) {
    Refuse(name, absl::StrFormat("a whole number from 1 to %d", most));
  }
  return count;
}

int AvailableCpus() {
  cpu_set_t cpus;
  return sched_getaffinity(getpid(), sizeof(cpus), &cpus) == 0 ? CPU_COUNT(&cpus) : kMaxThreads;
}

CheckMode ReadCheckMode() {
  const std::string text = absl::AsciiStrToLower(Read("FOOTHILL_CHECK"));
  if (text.empty() || text == "warn") return CheckMode::kWarn;
  if (text == "off") return CheckMode::kOff;
  if (text == "error") return CheckMode::kError;
  Refuse("FOOTHILL_CHECK", "off, warn or error");
}

FillMode ReadFillMode() {
  const std::string text = absl::AsciiStrToLower(Read("FOOTHILL_FILL"));
  if (text.empty() || text == "auto") return FillMode::kAuto;
  if (text == "poison") return FillMode::kPoison;
  if (text == "zero") return FillMode::kZero;
  Refuse("FOOTHILL_FILL", "auto, poison or zero");
}

const abi::Chip* ReadChip() {
  const std::string name = Read("FOOTHILL_SOC");
  const abi::Chip* chip = FindChip(name);
  if (chip == nullptr && !name.empty()) {
    Refuse("FOOTHILL_SOC", absl::StrJoin(AllChips(), ", ", [](std::string* out, const auto& known) {
             out->append(known.name);
           }));
  }
  return chip;
}

std::vector<Suppression> ReadSuppressions() {
  constexpr const char* kName = "FOOTHILL_SUPPRESS";
  constexpr size_t kMaxBytes = 1 << 20;
  const std::string path = Read(kName);
  if (path.empty()) return {};
  std::string text(kMaxBytes + 1, '\0');
  std::ifstream file(path, std::ios::binary);
  text.resize(file.read(text.data(), std::ssize(text)).gcount());
  if (text.size() > kMaxBytes) Refuse(kName, "a file of at most 1 MiB");
  if (!file.eof()) Refuse(kName, absl::StrFormat("a file that can be read (%s)", strerror(errno)));
  std::string problem;
  std::vector<Suppression> suppressions = ParseSuppressions(text, problem);
  if (!problem.empty()) Die(kName, problem);
  return suppressions;
}

// Tried now, so that a long run does not end without its timeline.
std::string ReadTracePath() {
  std::string path = Read("FOOTHILL_TRACE");
  if (path.empty()) return path;
  if (!std::ofstream(path, std::ios::app)) {
    Refuse("FOOTHILL_TRACE", absl::StrFormat("a file that can be written (%s)", strerror(errno)));
  }
  return std::filesystem::absolute(path);
}

}  // namespace

const Settings& GetSettings() {
  // Never destroyed: exit handlers and running kernels still read them.
  static const Settings& settings = *new Settings{
      .threads = ReadCount("FOOTHILL_THREADS", AvailableCpus(), kMaxThreads),
      .devices = ReadCount("FOOTHILL_DEVICES", 2, kMaxDevices),
      .check = ReadCheckMode(),
      .fill = ReadFillMode(),
      .chip = ReadChip(),
      .suppressions = ReadSuppressions(),
      .trace = ReadTracePath(),
  };
  return settings;
}

}  // namespace foothill
