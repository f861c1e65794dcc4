// Unwritten data in global memory: what kernels store there, and what copies take away.
#pragma once

#include <vector>

#include "absl/functional/function_ref.h"
#include "runtime/check/uninitialized/provenance.h"

namespace foothill::check {

// Calls `visit(part, stain)` for the parts of the range that hold unwritten data, in order. `stain`
// is null where nothing at all has been stored. Such bytes must still be poison: if any is not,
// the program writes here in a way that is not seen, and from then on they all count as written.
void ForEachUnwritten(
    ByteRange range, absl::FunctionRef<void(ByteRange, const std::shared_ptr<const Stain>&)> visit);

// A null stain leaves the bytes as if nothing had been stored.
void NoteStain(ByteRange range, const std::shared_ptr<const Stain>& stain);

// Tells of a kernel that runs, and whether its plain stores are seen.
void NoteKernel(bool checked);

// Call these before the host or a stream copies or fills. A copy that takes unwritten data from a
// device to the host is reported, at `site()`.
void NoteCopy(const void* to, const void* from, uint64_t bytes, absl::FunctionRef<CallSite()> site);
void NoteFill(const void* to, uint64_t bytes);

// For a copy from a device to the host, the parts of the source to which it is certain that nothing
// has been stored but their own poison. Empty for other copies, and once a kernel has faulted or
// has run without a twin, since an unseen store of -1 looks like none.
std::vector<ByteRange> GapsIn(const void* to, const void* from, uint64_t bytes);

}  // namespace foothill::check
