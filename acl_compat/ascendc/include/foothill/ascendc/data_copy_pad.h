// DataCopyPad: copies between GM and UB whose bursts need not be whole blocks.
#pragma once

#include "foothill/ascendc/data_copy.h"
#include "runtime/abi/registers.h"

namespace foothill::ascendc {

inline constexpr uint32_t kMaxBurstBytes = (1 << 21) - 1;

inline AscendC::DataCopyExtParams Extended(const AscendC::DataCopyParams& params) {
  return {params.blockCount, params.blockLen, params.srcStride, params.dstStride, 0};
}

template <AscendC::PaddingMode kMode>
constexpr AscendC::PaddingMode Offered() {
  static_assert(kMode == AscendC::PaddingMode::Normal || __NPU_ARCH__ == 3510,
                "only dav-3510 has compact copies");
  return kMode;
}

// `element_bytes` is the size of the tensors' elements, in which `padding` counts.
inline void CopyBytes(abi::Address dst, abi::Address src, uint32_t element_bytes,
                      const AscendC::DataCopyExtParams& params,
                      const AscendC::DataCopyPadParams& padding,
                      AscendC::PaddingMode mode = AscendC::PaddingMode::Normal) {
  constexpr const char* kCall = call::DataCopyPad::kName;
  const bool inward = src.space == abi::Space::kGlobal;
  const bool compact = mode == AscendC::PaddingMode::Compact;
  const bool in_ub = (inward ? dst : src).space == abi::Space::kUb;
  if (!in_ub) RequireCubeBuffers();
  if (OnCubeCore()) return;
  if (!in_ub) {
    abi::Fail(kCall, abi::Fault::kBadArgument, "the local tensor must be in UB on this chip");
  }
  RequireAtMost(kCall, "blockCount", params.blockCount, kMaxBursts);
  RequireAtMost(kCall, "blockLen", params.blockLen, kMaxBurstBytes);
  const uint32_t left = compact ? 0 : padding.leftPadding * element_bytes;
  const uint32_t right = compact ? 0 : padding.rightPadding * element_bytes;
  RequireAtMost(kCall, "leftPadding, in bytes,", left, abi::kBlockBytes);
  RequireAtMost(kCall, "rightPadding, in bytes,", right, abi::kBlockBytes);
  // The device moves 64-bit elements as pairs of 32-bit ones.
  const uint32_t unit = element_bytes == 8 ? 4 : element_bytes;
  if (inward && params.blockLen % unit != 0) {
    abi::Fail(kCall, abi::Fault::kBadArgument,
              "blockLen is %u bytes, which is not a multiple of the element's %u", params.blockLen,
              element_bytes);
  }
  if (padding.isPad) {
    if (element_bytes == 8 && padding.paddingValue != 0) {
      abi::Fail(kCall, abi::Fault::kBadArgument, "paddingValue must be 0 for 64-bit elements");
    }
    abi::SetRegister(kCall, abi::Register::kCopyPadding, padding.paddingValue);
  }

  abi::MoveInstruction move(kCall, dst, src, params.blockLen);
  move.element_bytes = static_cast<uint8_t>(unit);
  move.left_padding_bytes = static_cast<uint8_t>(left);
  move.right_padding_bytes = static_cast<uint8_t>(right);
  move.always_pads = padding.isPad && OnDav3510();
  const int64_t local_gap = compact ? 0 : inward ? params.dstStride : params.srcStride;
  const int64_t global_gap = inward ? params.srcStride : params.dstStride;
  // A gap of minus the length reads one burst again and again.
  if (params.blockCount > 1 &&
      (local_gap < 0 || global_gap < (inward ? -int64_t{params.blockLen} : 0))) {
    abi::Fail(kCall, abi::Fault::kBadArgument,
              "srcStride is %lld and dstStride %lld; only srcStride in GM may be negative, down to "
              "-blockLen",
              static_cast<long long>(params.srcStride), static_cast<long long>(params.dstStride));
  }
  const uint64_t blocks =
      (left + params.blockLen + right + abi::kBlockBytes - 1) / abi::kBlockBytes;
  const uint64_t local = compact ? params.blockLen : (blocks + local_gap) * abi::kBlockBytes;
  const uint64_t global = params.blockLen + global_gap;
  move.Repeat(params.blockCount, inward ? local : global, inward ? global : local);
  abi::Move(move);
}

}  // namespace foothill::ascendc

namespace AscendC {

template <class T, PaddingMode kMode = PaddingMode::Normal>
void DataCopyPad(const LocalTensor<T>& dst, const GlobalTensor<T>& src,
                 const DataCopyParams& params, const DataCopyPadParams& padding) {
  using namespace foothill::ascendc;
  CopyBytes(AddressOf(dst), AddressOf(src), sizeof(PrimT<T>), Extended(params), padding,
            Offered<kMode>());
}

template <class T, PaddingMode kMode = PaddingMode::Normal>
void DataCopyPad(const LocalTensor<T>& dst, const GlobalTensor<T>& src,
                 const DataCopyExtParams& params, const DataCopyPadExtParams<PrimT<T>>& padding) {
  using namespace foothill::ascendc;
  CopyBytes(AddressOf(dst), AddressOf(src), sizeof(PrimT<T>), params,
            {padding.isPad, padding.leftPadding, padding.rightPadding,
             foothill::cce::BitsOfScalar(padding.paddingValue)},
            Offered<kMode>());
}

template <class T, PaddingMode kMode = PaddingMode::Normal>
void DataCopyPad(const GlobalTensor<T>& dst, const LocalTensor<T>& src,
                 const DataCopyExtParams& params) {
  using namespace foothill::ascendc;
  CopyBytes(AddressOf(dst), AddressOf(src), sizeof(PrimT<T>), params, {}, Offered<kMode>());
}

template <class T, PaddingMode kMode = PaddingMode::Normal>
void DataCopyPad(const GlobalTensor<T>& dst, const LocalTensor<T>& src,
                 const DataCopyParams& params) {
  DataCopyPad<T, kMode>(dst, src, foothill::ascendc::Extended(params));
}

template <class T, TPosition kPosition = TPosition::MAX>
void SetPadValue(T value) {
  static_assert(kPosition == TPosition::MAX || kPosition == TPosition::VECIN ||
                    kPosition == TPosition::VECOUT,
                "SetPadValue: the position must be VECIN, VECOUT or MAX");
  foothill::abi::SetRegister(foothill::ascendc::call::SetPadValue::kName,
                             foothill::abi::Register::kCopyPadding,
                             foothill::cce::BitsOfScalar(value));
}

}  // namespace AscendC
