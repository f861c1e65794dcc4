// The ways out of L0C: Fixpipe, which sets the registers that it needs, and DataCopy, which leaves
// them to the kernel.
#pragma once

#include "foothill/ascendc/cube/common.h"
#include "foothill/ascendc/cube/fixpipe_params.h"
#include "runtime/abi/layout_move.h"
#include "runtime/abi/sync.h"

namespace foothill::ascendc {

// A tensor at either end of the fixpipe.
struct TypedAddress {
  template <template <class> class Tensor, class T>
  TypedAddress(const Tensor<T>& tensor)
      : address(AddressOf(tensor)), type(cce::TypeOf<AscendC::PrimT<T>>()) {}

  abi::Address address;
  abi::Type type;
};

using cce::IsPerColumn;

inline abi::cube::StoreInstruction DescribeStore(const char* call, TypedAddress dst,
                                                 TypedAddress src,
                                                 const AscendC::DataCopyCO12DstParams& params) {
  cce::CheckQuantMode(call, params.quantPre, src.type, dst.type);
  CheckField(call, "reluPre", params.reluPre, 0, 1);
  if (params.clipReluPre != 0) FailAsOtherChips(call, "clipReluPre");
  if (params.eltWiseOp != 0) FailAsOtherChips(call, "eltWiseOp");
  return {call,
          dst.address,
          AsResult(src.address),
          dst.type,
          src.type,
          cce::ResultLayoutOf(call, dst.address.space, params.nz2ndEn, params.channelSplit),
          UnitFlagOf(call, params.unitFlag),
          IsPerColumn(params.quantPre),
          params.reluPre != 0,
          params.mSize,
          params.nSize,
          params.srcStride,
          params.dstStride};
}

inline void SetResultLayout(const char* call, uint16_t matrices, uint16_t src_stride,
                            uint16_t dst_stride) {
  if (matrices > 1) CheckField(call, "srcNdStride", src_stride, 0, 512);
  SetCubeRegister(call, abi::Register::kFixpipeLayout,
                  abi::cube::FixpipeLayoutRegister{matrices, src_stride, dst_stride, 0});
}

inline void SetFixpipeTables(const char* call, uint64_t slopes, uint64_t scales, bool reset_flags) {
  SetCubeRegister(call, abi::Register::kFixpipeConfig,
                  abi::cube::FixpipeConfigRegister{
                      static_cast<uint8_t>(slopes / 64), static_cast<uint8_t>(scales / 128), {}});
  if (reset_flags && OnCubeCore()) abi::cube::ResetUnitFlags(call);
}

// Passes the scales through the start of the fixpipe buffer, as many at a time as it holds.
inline void StoreWithScales(abi::cube::StoreInstruction store, abi::Address scales) {
  constexpr uint32_t kScaleBytes = sizeof(uint64_t);
  constexpr uint32_t kUnit = abi::TableBlockBytes(abi::Space::kFixpipe);
  const uint32_t most = abi::CurrentCore().chip->BytesOf(abi::Space::kFixpipe) / kScaleBytes;
  const uint32_t element_bytes = abi::BitsOf(store.dst_type) / 8;
  const uint64_t dst_step = store.layout == abi::cube::ResultLayout::kRows
                                ? most * element_bytes
                                : uint64_t{most} * element_bytes * store.dst_stride;
  SetFixpipeTables(store.call, 0, 0, false);
  for (uint32_t left = store.columns; left > 0; left -= store.columns) {
    store.columns = left < most ? left : most;
    abi::MoveToTable({store.call,
                      {abi::Space::kFixpipe, 0},
                      scales,
                      false,
                      1,
                      (store.columns * kScaleBytes + kUnit - 1) / kUnit,
                      0,
                      0});
    abi::PipeBarrier(store.call, abi::Pipe::kFix);
    abi::cube::Store(store);
    scales.value += most * kScaleBytes;
    store.src.value += uint64_t{most} * sizeof(uint32_t) * store.src_stride;
    store.dst.value += dst_step;
  }
}

// `scales` is null unless the call has a tensor of them.
inline void RunFixpipe(TypedAddress dst, TypedAddress src, const abi::Address* scales,
                       AscendC::CO2Layout format, const AscendC::FixpipeParamsV220& params) {
  if (!OnCubeCore()) return;
  const char* name = call::Fixpipe::kName;
  if (format == AscendC::CO2Layout::COLUMN_MAJOR) FailAsOtherChips(name, "CFG_COLUMN_MAJOR");
  AscendC::DataCopyCO12DstParams copy(params.nSize, params.mSize, params.dstStride,
                                      params.srcStride, params.quantPre, params.reluEn,
                                      params.isChannelSplit, format != AscendC::CO2Layout::NZ);
  copy.unitFlag = params.unitFlag;
  const abi::cube::StoreInstruction store = DescribeStore(name, dst, src, copy);
  if (store.layout == abi::cube::ResultLayout::kRows) {
    SetResultLayout(name, params.ndNum, params.srcNdStride, params.dstNdStride);
  }
  if (scales != nullptr) {
    if (!store.scale_per_column) {
      abi::Fail(name, abi::Fault::kBadArgument,
                "quantPre is %d, but a tensor of scales needs VDEQF16, VQF322B8_PRE or VREQ8",
                static_cast<int>(params.quantPre));
    }
    return StoreWithScales(store, *scales);
  }
  if (params.quantPre == DEQF16 || params.quantPre == REQ8 || params.quantPre == QF322B8_PRE) {
    abi::SetRegister(name, abi::Register::kFixpipeScale, params.deqScalar);
  }
  if (dst.address.space == abi::Space::kGlobal) abi::PipeBarrier(name, abi::Pipe::kFix);
  abi::cube::Store(store);
}

// A burst is a strip, whose rows take two blocks each in L0C.
template <class T>
void RunFixpipe(TypedAddress dst, TypedAddress src, const abi::Address* scales,
                const AscendC::FixpipeParams<T>& old) {
  constexpr uint32_t kRows = abi::cube::kFractalRows;
  const AscendC::Nz2NdParams& rows = old.nz2ndParams;
  AscendC::FixpipeParamsV220 params;
  params.mSize = old.burstLen / 2;
  params.nSize = rows.nz2ndEn ? rows.originalNSize : old.cburstNum * kRows;
  params.srcStride = (old.srcStride + (params.mSize + kRows - 1) / kRows) * kRows;
  params.dstStride = old.dstStride + (rows.nz2ndEn ? 0 : old.burstLen * abi::BitsOf(dst.type) / 32);
  params.quantPre = old.quantParams.quantPre;
  params.deqScalar = old.quantParams.deqScalar;
  params.ndNum = rows.ndNum;
  params.srcNdStride = rows.srcNdStride;
  params.dstNdStride = rows.dstNdStride;
  params.reluEn = old.reluEn;
  params.unitFlag = old.unitFlag;
  if (rows.nz2ndEn) CheckField(call::Fixpipe::kName, "originalNSize", params.nSize, 1, 4095);
  RunFixpipe(dst, src, IsPerColumn(params.quantPre) ? scales : nullptr,
             rows.nz2ndEn ? AscendC::CO2Layout::ROW_MAJOR : AscendC::CO2Layout::NZ, params);
}

}  // namespace foothill::ascendc

namespace AscendC {

// In each of these, Tensor is GlobalTensor, or LocalTensor for L1.
template <class T, class U, const FixpipeConfig& kConfig = CFG_ROW_MAJOR,
          template <class> class Tensor>
void Fixpipe(const Tensor<T>& dst, const LocalTensor<U>& src, const FixpipeParamsV220& params) {
  foothill::ascendc::RequireCube<T>();
  foothill::ascendc::RunFixpipe(dst, src, nullptr, kConfig.format, params);
}

template <class T, class U, const FixpipeConfig& kConfig = CFG_ROW_MAJOR, class S = uint64_t,
          std::enable_if_t<std::is_same_v<PrimT<S>, uint64_t>, bool> = true,
          template <class> class Tensor>
void Fixpipe(const Tensor<T>& dst, const LocalTensor<U>& src, const LocalTensor<S>& scales,
             const FixpipeParamsV220& params) {
  foothill::ascendc::RequireCube<T>();
  const foothill::abi::Address table = foothill::ascendc::AddressOf(scales);
  foothill::ascendc::RunFixpipe(dst, src, &table, kConfig.format, params);
}

template <class T, class U, class S = PrimT<U>, template <class> class Tensor>
void Fixpipe(const Tensor<T>& dst, const LocalTensor<U>& src, const FixpipeParams<S>& params) {
  foothill::ascendc::RequireCube<T>();
  foothill::ascendc::RunFixpipe(dst, src, nullptr, params);
}

template <class T, class U, class S, class V = PrimT<U>, template <class> class Tensor>
void Fixpipe(const Tensor<T>& dst, const LocalTensor<U>& src, const LocalTensor<S>& scales,
             const FixpipeParams<V>& params) {
  foothill::ascendc::RequireCube<T>();
  const foothill::abi::Address table = foothill::ascendc::AddressOf(scales);
  foothill::ascendc::RunFixpipe(dst, src, &table, params);
}

template <class T, class U, template <class> class Tensor>
void DataCopy(const Tensor<T>& dst, const LocalTensor<U>& src,
              const DataCopyCO12DstParams& params) {
  foothill::ascendc::RequireCube<T>();
  using namespace foothill::ascendc;
  if (OnCubeCore()) foothill::abi::cube::Store(DescribeStore("DataCopy", dst, src, params));
}

template <class T>
void SetFixPipeConfig(const LocalTensor<T>& reluPre, const LocalTensor<T>& quantPre,
                      bool isUnitFlag = false) {
  using namespace foothill::ascendc;
  SetFixpipeTables(call::SetFixPipeConfig::kName, AddressOf(reluPre).value,
                   AddressOf(quantPre).value, isUnitFlag);
}

template <class T, bool kSetRelu = false>
void SetFixPipeConfig(const LocalTensor<T>& table, bool isUnitFlag = false) {
  using namespace foothill::ascendc;
  const uint64_t offset = AddressOf(table).value;
  SetFixpipeTables(call::SetFixPipeConfig::kName, kSetRelu ? offset : 0, kSetRelu ? 0 : offset,
                   isUnitFlag);
}

inline void SetFixpipeNz2ndFlag(uint16_t ndNum, uint16_t srcNdStride, uint16_t dstNdStride) {
  using namespace foothill::ascendc;
  SetResultLayout(call::SetFixpipeNz2ndFlag::kName, ndNum, srcNdStride, dstNdStride);
}

inline void SetFixpipePreQuantFlag(uint64_t scale) {
  using namespace foothill::ascendc;
  SetCubeRegister(call::SetFixpipePreQuantFlag::kName, foothill::abi::Register::kFixpipeScale,
                  scale);
}

}  // namespace AscendC
