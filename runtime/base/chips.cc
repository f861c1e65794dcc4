#include "runtime/base/chips.h"

#include <algorithm>
#include <atomic>

#include "absl/strings/match.h"
#include "runtime/base/settings.h"

namespace foothill {
namespace {

constexpr uint32_t kKiB = 1024;

constexpr abi::Chip Dav2201(const char* name, uint32_t cube_cores, uint32_t l2, uint32_t global) {
  return {name,
          abi::Arch::kDav2201,
          cube_cores,
          2 * cube_cores,
          l2,
          global,
          {0, 192 * kKiB, 512 * kKiB, 64 * kKiB, 64 * kKiB, 128 * kKiB, 1 * kKiB, 2 * kKiB},
          {.left_like_right = false, .reduced_mantissa_bits = 11},
          {.vector_needs_barrier = true, .least_ordered_product_bytes = 10 * kKiB}};
}

constexpr abi::Chip Dav3510(const char* name, uint32_t cube_cores) {
  return {name,
          abi::Arch::kDav3510,
          cube_cores,
          2 * cube_cores,
          128,
          128,
          {0, 256 * kKiB, 512 * kKiB, 64 * kKiB, 64 * kKiB, 256 * kKiB, 4 * kKiB, 4 * kKiB},
          {.left_like_right = true, .reduced_mantissa_bits = 10},
          {.vector_needs_barrier = false, .least_ordered_product_bytes = 10 * kKiB}};
}

// The first chip of each architecture is its default.
constexpr abi::Chip kChips[] = {
    Dav2201("Ascend910B1", 24, 192, 64),  Dav2201("Ascend910B2", 24, 192, 64),
    Dav2201("Ascend910B2C", 24, 192, 64), Dav2201("Ascend910B3", 20, 192, 64),
    Dav2201("Ascend910B4", 20, 96, 32),   Dav2201("Ascend910B4-1", 20, 168, 32),
    Dav3510("Ascend950PR_9599", 36),      Dav3510("Ascend950PR_9589", 32),
    Dav3510("Ascend950PR_9579", 28),
};

std::atomic<const abi::Chip*> preferred_chip = &kChips[0];

}  // namespace

std::span<const abi::Chip> AllChips() { return kChips; }

const abi::Chip* FindChip(std::string_view name) {
  const auto* chip = std::ranges::find_if(kChips, [&](const abi::Chip& candidate) {
    return absl::EqualsIgnoreCase(candidate.name, {name.data(), name.size()});
  });
  return chip == std::end(kChips) ? nullptr : chip;
}

const abi::Chip& ChipFor(abi::Arch arch) {
  const abi::Chip& reported = abi::ReportedChip();
  return reported.arch == arch ? reported : *std::ranges::find(kChips, arch, &abi::Chip::arch);
}

const abi::Chip& abi::ReportedChip() {
  const Chip* chosen = GetSettings().chip;
  return chosen != nullptr ? *chosen : *preferred_chip.load(std::memory_order_relaxed);
}

bool abi::PreferChip(const char* name) {
  const Chip* chip = FindChip(name);
  if (chip != nullptr) preferred_chip.store(chip, std::memory_order_relaxed);
  return chip != nullptr;
}

void abi::PreferArch(Arch arch) {
  if (preferred_chip.load(std::memory_order_relaxed)->arch == arch) return;
  preferred_chip.store(std::ranges::find(kChips, arch, &Chip::arch), std::memory_order_relaxed);
}

}  // namespace foothill
