// DataCopy of whole blocks, with the layout unchanged.
#pragma once

#include "foothill/ascendc/copy_params.h"
#include "foothill/ascendc/cube/common.h"
#include "foothill/ascendc/cube/table_copy.h"
#include "foothill/ascendc/relay.h"
#include "foothill/ascendc/table.h"
#include "foothill/ascendc/tensor.h"
#include "runtime/abi/move.h"

namespace foothill::ascendc {

inline void RequireAtMost(const char* call, const char* name, uint64_t value, uint64_t limit) {
  if (value > limit) {
    abi::Fail(call, abi::Fault::kBadArgument, "%s is %llu, but may be at most %llu", name,
              static_cast<unsigned long long>(value), static_cast<unsigned long long>(limit));
  }
}

inline constexpr uint32_t kMaxBursts = 4095;

// Where a tensor lies is known only when the kernel runs.
inline void RequireCubeBuffers() {
  if (OnDav3510()) abi::Fail("DataCopy", abi::Fault::kUnsupported, FOOTHILL_NO_CUBE_MESSAGE);
}

// Both kinds of core run the body of a mix kernel, and each skips the other's copies.
inline bool SkipsCopy(abi::Space dst, abi::Space src) {
  const abi::CoreInfo& core = abi::CurrentCore();
  const bool uses_ub = dst == abi::Space::kUb || src == abi::Space::kUb;
  if (dst > abi::Space::kUb || src > abi::Space::kUb) RequireCubeBuffers();
  if (core.kind == abi::CoreKind::kCube) return uses_ub;
  return !uses_ub && core.cube_cores > 0;
}

// Whether this is a vector core that has the cube core make the copy.
inline bool DelegatesCopy(abi::Space dst, abi::Space src) {
  if (dst != abi::Space::kL1 || OnCubeCore()) return false;
  RequireCubeBuffers();
  return src == abi::Space::kUb || State().matmul_session != nullptr;
}

inline void CopyBlocks(abi::Address dst, abi::Address src, const AscendC::DataCopyParams& params) {
  constexpr const char* kCall = call::DataCopy::kName;
  const bool delegated = DelegatesCopy(dst.space, src.space);
  if (!delegated && SkipsCopy(dst.space, src.space)) return;
  if (IsTable(dst.space)) return CopyToTable(dst, src, params, false);
  RequireAtMost(kCall, "blockCount", params.blockCount, kMaxBursts);
  const uint64_t burst = uint64_t{params.blockLen} * abi::kBlockBytes;
  abi::MoveInstruction move(kCall, dst, src, burst);
  move.Repeat(params.blockCount, burst + params.dstStride * abi::kBlockBytes,
              burst + params.srcStride * abi::kBlockBytes);
  delegated ? matmul_engine::MoveOnCube(move) : abi::Move(move);
}

// As on the device, what does not fill a block is left out.
template <class T>
AscendC::DataCopyParams WholeBlocksOf(uint32_t count, uint32_t block_bytes = abi::kBlockBytes) {
  const uint64_t blocks = BytesOfElements<AscendC::PrimT<T>>(count) / block_bytes;
  RequireAtMost(call::DataCopy::kName, "the number of blocks in count", blocks, UINT16_MAX);
  return {1, static_cast<uint16_t>(blocks), 0, 0};
}

}  // namespace foothill::ascendc

namespace AscendC {

template <class T>
void DataCopy(const LocalTensor<T>& dst, const GlobalTensor<T>& src, const DataCopyParams& params) {
  using namespace foothill::ascendc;
  CopyBlocks(AddressOf(dst), AddressOf(src), params);
}

template <class T>
void DataCopy(const GlobalTensor<T>& dst, const LocalTensor<T>& src, const DataCopyParams& params) {
  using namespace foothill::ascendc;
  CopyBlocks(AddressOf(dst), AddressOf(src), params);
}

template <class T>
void DataCopy(const LocalTensor<T>& dst, const LocalTensor<T>& src, const DataCopyParams& params) {
  using namespace foothill::ascendc;
  CopyBlocks(AddressOf(dst), AddressOf(src), params);
}

template <class T>
void DataCopy(const LocalTensor<T>& dst, const GlobalTensor<T>& src, uint32_t count) {
  DataCopy(dst, src, foothill::ascendc::WholeBlocksOf<T>(count));
}

template <class T>
void DataCopy(const GlobalTensor<T>& dst, const LocalTensor<T>& src, uint32_t count) {
  DataCopy(dst, src, foothill::ascendc::WholeBlocksOf<T>(count));
}

template <class T>
void DataCopy(const LocalTensor<T>& dst, const LocalTensor<T>& src, uint32_t count) {
  using namespace foothill::ascendc;
  DataCopy(dst, src, WholeBlocksOf<T>(count, BlockBytesOf(AddressOf(dst).space)));
}

}  // namespace AscendC
