// The matrix product and its modes.
#pragma once

#include "foothill/ascendc/cube/common.h"

namespace AscendC {

struct MmadParams {
  MmadParams() = default;
  MmadParams(uint16_t rows, uint16_t columns, uint16_t depth, bool accumulate, int32_t offset,
             bool sparse, bool winograd_a, bool winograd_b)
      : m(rows),
        n(columns),
        k(depth),
        isBias(accumulate),
        fmOffset(offset),
        enSsparse(sparse),
        enWinogradA(winograd_a),
        enWinogradB(winograd_b) {}
  MmadParams(uint16_t rows, uint16_t columns, uint16_t depth, uint8_t unit_flag, bool from_bias,
             bool from_zero)
      : m(rows),
        n(columns),
        k(depth),
        unitFlag(unit_flag),
        cmatrixSource(from_bias),
        cmatrixInitVal(from_zero) {}

  uint16_t m = 0;
  uint16_t n = 0;
  uint16_t k = 0;
  bool isBias = false;   // The superseded way to clear cmatrixInitVal.
  int32_t fmOffset = 0;  // The chip ignores this and the next three.
  bool enSsparse = false;
  bool enWinogradA = false;
  bool enWinogradB = false;
  uint8_t unitFlag = 0;
  bool kDirectionAlign = false;
  bool cmatrixSource = false;
  bool cmatrixInitVal = true;
};

enum class HF32Mode { ENABLE, DISABLE };
enum class HF32TransMode { NEAREST_ZERO, NEAREST_EVEN };

}  // namespace AscendC

namespace foothill::ascendc {

// What a product starts from, unless from zero: a row of the bias table, or else the result.
struct MmadStart {
  bool zero;
  abi::Address from;
};

// Without a bias tensor, cmatrixSource means the start of the table.
inline MmadStart StartOf(bool zero, const AscendC::MmadParams& params) {
  return {zero, {params.cmatrixSource ? abi::Space::kBias : abi::Space::kL0C, 0}};
}

template <class Call, class T, class U, class S>
void Multiply(const AscendC::LocalTensor<T>& dst, const AscendC::LocalTensor<U>& left,
              const AscendC::LocalTensor<S>& right, MmadStart start,
              const AscendC::MmadParams& params) {
  using abi::cube::Addend;
  if (!OnCubeCore()) return;
  const Addend given = start.from.space == abi::Space::kL0C ? Addend::kResult : Addend::kBias;
  abi::cube::Multiply({Call::kName, AsResult(AddressOf(dst)), AddressOf(left), AddressOf(right),
                       start.from, cce::TypeOf<AscendC::PrimT<T>>(),
                       CheckedType<Call, AscendC::PrimT<U>>(), cce::TypeOf<AscendC::PrimT<S>>(),
                       start.zero ? Addend::kZero : given, UnitFlagOf(Call::kName, params.unitFlag),
                       params.kDirectionAlign, std::is_same_v<Call, call::MmadWithSparse>, params.m,
                       params.n, params.k});
}

inline void SetCubeMode(const char* call, uint64_t bit, bool on) {
  const uint64_t control = abi::GetRegister(call, abi::Register::kControl);
  abi::SetRegister(call, abi::Register::kControl, on ? control | bit : control & ~bit);
}

}  // namespace foothill::ascendc

namespace AscendC {

template <class T, class U, class S>
void Mmad(const LocalTensor<T>& dst, const LocalTensor<U>& fm, const LocalTensor<S>& filter,
          const MmadParams& params) {
  foothill::ascendc::RequireCube<T>();
  using namespace foothill::ascendc;
  Multiply<call::Mmad>(dst, fm, filter, StartOf(params.cmatrixInitVal && !params.isBias, params),
                       params);
}

// As on the device, the bias counts only once cmatrixInitVal is cleared.
template <class T, class U, class S, class V>
void Mmad(const LocalTensor<T>& dst, const LocalTensor<U>& fm, const LocalTensor<S>& filter,
          const LocalTensor<V>& bias, const MmadParams& params) {
  foothill::ascendc::RequireCube<T>();
  using namespace foothill::ascendc;
  Multiply<call::Mmad>(dst, fm, filter, {params.cmatrixInitVal, AddressOf(bias)}, params);
}

template <class T = int32_t, class U = int8_t,
          std::enable_if_t<std::is_same_v<PrimT<T>, int32_t>, bool> = true,
          std::enable_if_t<std::is_same_v<PrimT<U>, int8_t>, bool> = true>
void MmadWithSparse(const LocalTensor<T>& dst, const LocalTensor<U>& fm,
                    const LocalTensor<U>& filter, const MmadParams& params) {
  foothill::ascendc::RequireCube<T>();
  using namespace foothill::ascendc;
  Multiply<call::MmadWithSparse>(dst, fm, filter, StartOf(params.cmatrixInitVal, params), params);
}

inline void SetHF32Mode(bool enable) {
  foothill::ascendc::SetCubeMode("SetHF32Mode", foothill::abi::cube::kReducedPrecision, enable);
}
inline void SetHF32Mode(HF32Mode mode) { SetHF32Mode(mode == HF32Mode::ENABLE); }

inline void SetHF32TransMode(bool away) {
  foothill::ascendc::SetCubeMode("SetHF32TransMode", foothill::abi::cube::kReducedTiesAway, away);
}
inline void SetHF32TransMode(HF32TransMode mode) {
  SetHF32TransMode(mode == HF32TransMode::NEAREST_ZERO);
}

inline void SetMMLayoutTransform(bool rows_first) {
  foothill::ascendc::SetCubeMode("SetMMLayoutTransform", foothill::abi::cube::kRowsFirst,
                                 rows_first);
}
inline void SetMMRowMajor() { SetMMLayoutTransform(true); }
inline void SetMMColumnMajor() { SetMMLayoutTransform(false); }

}  // namespace AscendC
