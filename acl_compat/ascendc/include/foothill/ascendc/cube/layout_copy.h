// The forms of DataCopy that change the layout (ND is plain rows, NZ strips of columns) or the
// type.
#pragma once

#include "foothill/ascendc/cube/common.h"
#include "foothill/ascendc/data_copy_pad.h"
#include "foothill/cce/cube_types.h"

namespace AscendC {

struct Nd2NzParams {
  Nd2NzParams() = default;
  Nd2NzParams(uint16_t matrices, uint16_t rows, uint16_t columns, uint16_t src_matrix_stride,
              uint16_t src_row_stride, uint16_t dst_strip_stride, uint16_t dst_row_stride,
              uint16_t dst_matrix_stride)
      : ndNum(matrices),
        nValue(rows),
        dValue(columns),
        srcNdMatrixStride(src_matrix_stride),
        srcDValue(src_row_stride),
        dstNzC0Stride(dst_strip_stride),
        dstNzNStride(dst_row_stride),
        dstNzMatrixStride(dst_matrix_stride) {}

  uint16_t ndNum = 0;
  uint16_t nValue = 0;
  uint16_t dValue = 0;
  uint16_t srcNdMatrixStride = 0;
  uint16_t srcDValue = 0;
  uint16_t dstNzC0Stride = 0;  // This and the next are in blocks, the other strides in elements.
  uint16_t dstNzNStride = 0;
  uint16_t dstNzMatrixStride = 0;
};

struct Nz2NdParamsFull {
  Nz2NdParamsFull() = default;
  Nz2NdParamsFull(uint16_t matrices, uint16_t rows, uint16_t columns, uint16_t src_matrix_stride,
                  uint16_t src_strip_stride, uint16_t dst_row_stride, uint16_t dst_matrix_stride)
      : ndNum(matrices),
        nValue(rows),
        dValue(columns),
        srcNdMatrixStride(src_matrix_stride),
        srcNStride(src_strip_stride),
        dstDStride(dst_row_stride),
        dstNdMatrixStride(dst_matrix_stride) {}

  uint16_t ndNum = 1;
  uint16_t nValue = 0;
  uint16_t dValue = 0;
  uint16_t srcNdMatrixStride = 1;  // In units of 256 elements.
  uint16_t srcNStride = 0;         // In units of 16.
  uint16_t dstDStride = 0;
  uint16_t dstNdMatrixStride = 1;
};

enum class BlockMode : uint8_t {
  BLOCK_MODE_NORMAL = 0,
  BLOCK_MODE_MATRIX,
  BLOCK_MODE_VECTOR,
  BLOCK_MODE_SMALL_CHANNEL,
  BLOCK_MODE_DEPTHWISE,
};

enum class DeqScale : uint8_t { DEQ_NONE = 0, DEQ, VDEQ, DEQ8, VDEQ8, DEQ16, VDEQ16 };

// For chips that copy between L0C and UB. On every other path the device ignores it.
struct DataCopyEnhancedParams {
  DataCopyEnhancedParams() = default;
  DataCopyEnhancedParams(BlockMode mode, DeqScale scale, uint64_t scale_value, uint8_t store_mode,
                         bool relu, pad_t pad_mode, uint64_t pad_value)
      : blockMode(mode),
        deqScale(scale),
        deqValue(scale_value),
        sidStoreMode(store_mode),
        isRelu(relu),
        padMode(pad_mode),
        padValue(pad_value) {}

  BlockMode blockMode = BlockMode::BLOCK_MODE_NORMAL;
  DeqScale deqScale = DeqScale::DEQ_NONE;
  uint64_t deqValue = 0;
  uint8_t sidStoreMode = 0;
  bool isRelu = false;
  pad_t padMode = PAD_NONE;
  uint64_t padValue = 0;
  uint64_t deqTensorAddr = 0;
};

}  // namespace AscendC

namespace foothill::ascendc {

inline void CopyRowsToStrips(abi::Address dst, abi::Address src, abi::Type type,
                             const AscendC::Nd2NzParams& params) {
  constexpr const char* kCall = call::DataCopy::kName;
  constexpr uint32_t kLimit = 16384;
  const bool delegated = DelegatesCopy(dst.space, src.space);
  if (!delegated && SkipsCopy(dst.space, src.space)) return;
  if (abi::BitsOf(type) > 32) abi::FailOnType(kCall, type, kI4 | kB8 | kB16 | kB32);
  // The vendor's dav-2201 library makes strips of 16 floats in UB, where every other strip is a
  // block.
  const uint32_t strip_blocks =
      dst.space == abi::Space::kUb && type == abi::Type::kF32 && !OnDav3510() ? 2 : 1;
  CheckField(kCall, "ndNum", params.ndNum, 0, kMaxBursts);
  CheckField(kCall, "nValue", params.nValue, 0, kLimit);
  CheckField(kCall, "dstNzC0Stride", params.dstNzC0Stride, 0, kLimit);
  CheckField(kCall, "dstNzNStride", params.dstNzNStride, params.nValue > 1 ? strip_blocks : 0,
             kLimit);
  const uint32_t size = (abi::BitsOf(type) + 7) / 8;  // 4-bit elements are counted in pairs.
  const uint32_t strip_bytes = strip_blocks * abi::kBlockBytes;
  const abi::StripMoveInstruction move{
      kCall,
      dst,
      src,
      params.ndNum,
      params.nValue,
      params.dValue * size,
      strip_bytes,
      {params.dstNzMatrixStride * size, params.dstNzNStride * abi::kBlockBytes,
       params.dstNzC0Stride * abi::kBlockBytes},
      {params.srcNdMatrixStride * size, params.srcDValue * size, strip_bytes}};
  delegated ? matmul_engine::MoveOnCube(move) : abi::MoveStrips(move);
}

inline void CopyStripsToRows(abi::Address dst, abi::Address src, abi::Type type,
                             const AscendC::Nz2NdParamsFull& params) {
  constexpr const char* kCall = call::DataCopy::kName;
  constexpr uint32_t kLimit = 8192;
  if (SkipsCopy(dst.space, src.space)) return;
  if ((SetOf(type) & (kB16 | kB32)) == 0) abi::FailOnType(kCall, type, kB16 | kB32);
  CheckField(kCall, "ndNum", params.ndNum, 0, kMaxBursts);
  CheckField(kCall, "nValue", params.nValue, 1, kLimit);
  CheckField(kCall, "dValue", params.dValue, 1, kLimit);
  CheckField(kCall, "srcNdMatrixStride", params.srcNdMatrixStride, params.ndNum > 1 ? 1 : 0, 512);
  CheckField(kCall, "srcNStride", params.srcNStride, 0, 4096);
  const uint32_t size = abi::BitsOf(type) / 8;
  const uint32_t strip_bytes = 16 * size;
  abi::MoveStrips({kCall,
                   dst,
                   src,
                   params.ndNum,
                   params.nValue,
                   params.dValue * size,
                   strip_bytes,
                   {params.dstNdMatrixStride * size, params.dstDStride * size, strip_bytes},
                   {params.srcNdMatrixStride * 16 * strip_bytes, strip_bytes,
                    params.srcNStride * strip_bytes}});
}

}  // namespace foothill::ascendc

namespace AscendC {

template <class T>
void DataCopy(const LocalTensor<T>& dst, const GlobalTensor<T>& src, const Nd2NzParams& params) {
  using namespace foothill::ascendc;
  CopyRowsToStrips(AddressOf(dst), AddressOf(src), foothill::cce::TypeOf<PrimT<T>>(), params);
}

template <class T>
void DataCopy(const GlobalTensor<T>& dst, const LocalTensor<T>& src,
              const Nz2NdParamsFull& params) {
  using namespace foothill::ascendc;
  CopyStripsToRows(AddressOf(dst), AddressOf(src), foothill::cce::TypeOf<PrimT<T>>(), params);
}

template <class T>
void DataCopy(const LocalTensor<T>& dst, const LocalTensor<T>& src, const Nd2NzParams& params) {
  using namespace foothill::ascendc;
  CopyRowsToStrips(AddressOf(dst), AddressOf(src), foothill::cce::TypeOf<PrimT<T>>(), params);
}

// From UB to L1: `params` lays the rows out in global memory, from where `layout` takes them.
template <class T>
void DataCopyPad(const LocalTensor<T>& dst, const LocalTensor<T>& src,
                 const DataCopyExtParams& params, const Nd2NzParams& layout) {
  using namespace foothill::ascendc;
  if (OnCubeCore()) return;
  RequireCubeBuffers();
  const foothill::abi::Address rows = matmul_engine::ReserveRelay(
      call::DataCopyPad::kName, uint64_t{params.blockCount} * (params.blockLen + params.dstStride));
  CopyBytes(rows, AddressOf(src), sizeof(PrimT<T>), params, {});
  CopyRowsToStrips(AddressOf(dst), rows, foothill::cce::TypeOf<PrimT<T>>(), layout);
}

template <class T>
void DataCopyPad(const LocalTensor<T>& dst, const LocalTensor<T>& src, const DataCopyParams& params,
                 const Nd2NzParams& layout) {
  DataCopyPad(dst, src, foothill::ascendc::Extended(params), layout);
}

// Into the bias table, which widens half to float.
template <class T, class U>
void DataCopy(const LocalTensor<T>& dst, const LocalTensor<U>& src, const DataCopyParams& params) {
  using namespace foothill::ascendc;
  constexpr bool kWidens = std::is_same_v<PrimT<T>, float> && std::is_same_v<PrimT<U>, half>;
  if (!kWidens && !std::is_same_v<PrimT<T>, PrimT<U>>) {
    foothill::abi::Fail(call::DataCopy::kName, foothill::abi::Fault::kBadArgument,
                        "the types may differ only from half in L1 to float in the bias table");
  }
  if (SkipsCopy(AddressOf(dst).space, AddressOf(src).space)) return;
  CopyToTable(AddressOf(dst), AddressOf(src), params, kWidens);
}

template <class T, class U = T, template <class> class Dst, template <class> class Src>
void DataCopy(const Dst<T>& dst, const Src<U>& src, const DataCopyParams& params,
              const DataCopyEnhancedParams&) {
  using namespace foothill::ascendc;
  using foothill::abi::Space;
  if (AddressOf(dst).space == Space::kL0C) {
    foothill::abi::Fail(call::DataCopy::kName, foothill::abi::Fault::kUnsupported,
                        "Foothill cannot copy into L0C; give Mmad a bias instead");
  }
  if (AddressOf(src).space == Space::kL0C || !std::is_same_v<T, U>) {
    FailAsOtherChips(call::DataCopy::kName, "the enhanced copy out of L0C; use Fixpipe");
  }
  CopyBlocks(AddressOf(dst), AddressOf(src), params);
}

}  // namespace AscendC
