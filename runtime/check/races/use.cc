#include "runtime/check/races/use.h"

#include "absl/strings/str_format.h"
#include "runtime/base/names.h"
#include "runtime/memory/regions.h"

namespace foothill::check {

std::string DescribeBytes(abi::Space space, ByteRange bytes) {
  const auto region = space == abi::Space::kGlobal ? memory::FindRegion(bytes.begin) : std::nullopt;
  if (!region) return absl::StrFormat("%s [0x%x, 0x%x)", NameOf(space), bytes.begin, bytes.end);
  return absl::StrFormat("bytes [%d, %d) of the GM allocation at 0x%x", bytes.begin - region->begin,
                         bytes.end - region->begin, region->begin);
}

std::string RaceHeadline(const std::string& who, Use use, const std::string& bytes,
                         const std::string& other, Use other_use) {
  return absl::StrFormat("%s %s %s that %s may still be %s", who, Writes(use) ? "writes" : "reads",
                         bytes, other, Writes(other_use) ? "writing" : "reading");
}

}  // namespace foothill::check
