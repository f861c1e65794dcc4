#include "runtime/numeric/stream_copy.h"

#include "runtime/numeric/targets.h"
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "runtime/numeric/stream_copy.cc"
#include "hwy/cache_control.h"
#include "hwy/foreach_target.h"
#include "hwy/highway.h"

HWY_BEFORE_NAMESPACE();
namespace foothill::numeric::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

template <bool kOutward>
HWY_INLINE void CopyLines(std::byte* to, const std::byte* from, size_t bytes) {
  const hn::CappedTag<uint32_t, kCacheLineBytes / sizeof(uint32_t)> d;
  for (size_t line = 0; line < bytes; line += kCacheLineBytes) {
    if (!kOutward) __builtin_prefetch(from + line + bytes, /*write=*/0, /*locality=*/2);
    for (size_t at = line; at < line + kCacheLineBytes; at += hn::Lanes(d) * sizeof(uint32_t)) {
      const auto words = hn::LoadU(d, reinterpret_cast<const uint32_t*>(from + at));
      auto* target = reinterpret_cast<uint32_t*>(to + at);
      kOutward ? hn::Stream(words, d, target) : hn::StoreU(words, d, target);
    }
  }
  if (kOutward) hwy::FlushStream();
}

void CopyIn(std::byte* to, const std::byte* from, size_t bytes) {
  CopyLines<false>(to, from, bytes);
}
void CopyOut(std::byte* to, const std::byte* from, size_t bytes) {
  CopyLines<true>(to, from, bytes);
}

}  // namespace foothill::numeric::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace foothill::numeric {

HWY_EXPORT(CopyIn);
HWY_EXPORT(CopyOut);

void StreamIn(std::byte* to, const std::byte* from, size_t bytes) {
  HWY_DYNAMIC_DISPATCH(CopyIn)(to, from, bytes);
}

void StreamOut(std::byte* to, const std::byte* from, size_t bytes) {
  HWY_DYNAMIC_DISPATCH(CopyOut)(to, from, bytes);
}

}  // namespace foothill::numeric
#endif
