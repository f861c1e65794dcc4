// Names that the vendor does not document, but that published operators use.
#pragma once

#include "foothill/ascendc/cube/fixpipe.h"
#include "foothill/ascendc/cube/load_data.h"
#include "foothill/ascendc/data_copy.h"
#include "foothill/ascendc/data_copy_pad.h"
#include "foothill/ascendc/transpose.h"
#include "foothill/cce/types.h"

// Hints to the vendor's build and to its instruction cache.
#define PRELOAD(length) static_cast<void>(length)
#define ENABLE_DETERMINISTIC()

namespace foothill::ascendc {

template <class T>
AscendC::LocalTensor<T> UbTensorAt(T* pointer) {
  const auto offset = static_cast<uint32_t>(reinterpret_cast<uintptr_t>(pointer));
  return AscendC::LocalTensor<T>(
      {0, offset, nullptr, static_cast<uint8_t>(AscendC::TPosition::LCM)});
}

template <class T>
AscendC::GlobalTensor<T> GlobalTensorAt(T* pointer) {
  AscendC::GlobalTensor<T> tensor;
  tensor.SetGlobalBuffer(pointer);
  return tensor;
}

}  // namespace foothill::ascendc

namespace AscendC {

// Documented calls, on pointers in place of tensors.
template <class T>
void DataCopyUB2GMImpl(T* dst, T* src, const DataCopyParams& params) {
  DataCopy(foothill::ascendc::GlobalTensorAt(dst), foothill::ascendc::UbTensorAt(src), params);
}

template <class T>
void DataCopyPadGm2UBImpl(T* dst, T* src, const DataCopyExtParams& params,
                          const DataCopyPadExtParams<T>& padding) {
  DataCopyPad(foothill::ascendc::UbTensorAt(dst), foothill::ascendc::GlobalTensorAt(src), params,
              padding);
}

template <class T, class Params = DataCopyExtParams>
void DataCopyPadUB2GMImpl(T* dst, T* src, const Params& params) {
  DataCopyPad(foothill::ascendc::GlobalTensorAt(dst), foothill::ascendc::UbTensorAt(src), params);
}

template <class T>
void TransDataTo5HDImpl(T* const dst[], T* const src[], const TransDataTo5HDParams& params) {
  uint64_t to[NCHW_CONV_ADDR_LIST_SIZE], from[NCHW_CONV_ADDR_LIST_SIZE];
  for (int row = 0; row < NCHW_CONV_ADDR_LIST_SIZE; ++row) {
    to[row] = reinterpret_cast<uint64_t>(dst[row]);
    from[row] = reinterpret_cast<uint64_t>(src[row]);
  }
  TransDataTo5HD<T>(to, from, params);
}

// Documented calls under other names.
inline void Load3DSetFMatrixCal(uint16_t l1H, uint16_t l1W, const uint8_t padList[PAD_SIZE]) {
  SetFmatrix(l1H, l1W, padList, FmatrixMode::FMATRIX_LEFT);
}

inline void SetNdParaImpl(uint64_t fields) {
  SetFixpipeNz2ndFlag(static_cast<uint16_t>(fields), static_cast<uint16_t>(fields >> 16),
                      static_cast<uint16_t>(fields >> 32));
}

// The values of DropOut's third template argument.
inline constexpr uint32_t DROPOUT_MODE_BYTE_MISALIGN = 1;
inline constexpr uint32_t DROPOUT_MODE_BYTE_ALIGN = 2;
inline constexpr uint32_t DROPOUT_MODE_BIT_ALIGN = 3;
inline constexpr uint32_t DROPOUT_MODE_BIT_MISALIGN = 4;

// The cross-core flags that SyncAll takes.
inline constexpr uint16_t SYNC_AIC_FLAG = 11;
inline constexpr uint16_t SYNC_AIV_FLAG = 12;
inline constexpr uint16_t SYNC_AIC_AIV_FLAG = 13;
inline constexpr uint16_t SYNC_AIV_ONLY_ALL = 14;

// The second argument of ffts_cross_core_sync.
constexpr uint16_t GetffstMsg(uint16_t mode, uint16_t id) {
  return static_cast<uint16_t>((id & 15) << 8 | (mode & 3) << 4 | 1);
}

template <class T>
uint64_t GetScalarBitcodeValue(T value) {
  return foothill::cce::BitsOfScalar(value);
}

// The same bits as another type of that size.
template <class From, class To>
To GetScalarBitcodeValue(From value) {
  return __builtin_bit_cast(To, value);
}

// Keeps the compiler from moving memory accesses across it. It orders no pipes.
inline void Barrier() { __atomic_signal_fence(__ATOMIC_SEQ_CST); }

// Tells the vendor's bounds checker about a range. Foothill knows every allocation already.
template <class T>
void OOMCheckAddrRange(T* /*start*/, uint64_t /*bytes*/) {}

}  // namespace AscendC
