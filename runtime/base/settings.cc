#include "runtime/base/settings.h"

#include <sched.h>
#include <unistd.h>

#include <cstdio>
#include <cstdlib>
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

[[noreturn]] void Refuse(const char* name, const std::string& accepted) {
  absl::FPrintF(stderr, "foothill: error: %s is \"%s\"; it accepts %s\n", name, Read(name),
                accepted);
  // Not exit(): a static destructor that called ACL would wait for these very settings.
  std::fflush(nullptr);
  _exit(EXIT_FAILURE);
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

bool ReadZeroFill() {
  const std::string text = absl::AsciiStrToLower(Read("FOOTHILL_FILL"));
  if (!text.empty() && text != "poison" && text != "zero")
    Refuse("FOOTHILL_FILL", "poison or zero");
  return text == "zero";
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

}  // namespace

const Settings& GetSettings() {
  static const Settings settings{
      .threads = ReadCount("FOOTHILL_THREADS", AvailableCpus(), kMaxThreads),
      .devices = ReadCount("FOOTHILL_DEVICES", 2, kMaxDevices),
      .check = ReadCheckMode(),
      .zero_fill = ReadZeroFill(),
      .chip = ReadChip(),
  };
  return settings;
}

}  // namespace foothill
