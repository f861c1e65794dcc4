// Transpose and TransDataTo5HD.
#pragma once

#include "foothill/ascendc/vector_call.h"
#include "runtime/abi/transpose.h"

namespace AscendC {

enum class TransposeType : uint8_t {
  TRANSPOSE_TYPE_NONE,
  TRANSPOSE_NZ2ND_0213,
  TRANSPOSE_NZ2NZ_0213,
  TRANSPOSE_NZ2NZ_012_WITH_N,
  TRANSPOSE_NZ2ND_012_WITH_N,
  TRANSPOSE_NZ2ND_012_WITHOUT_N,
  TRANSPOSE_NZ2NZ_012_WITHOUT_N,
  TRANSPOSE_ND2ND_ONLY,
  TRANSPOSE_ND_UB_GM,
  TRANSPOSE_GRAD_ND_UB_GM,
  TRANSPOSE_ND2ND_B16,
  TRANSPOSE_NCHW2NHWC,
  TRANSPOSE_NHWC2NCHW,
  TRANSPOSE_ND2ND_021,
  TRANSPOSE_ND2ND_102,
  TRANSPOSE_ND2ND_210,
  TRANSPOSE_ND2NZ_WITH_INTLV,
};

struct TransposeParamsExt {
  constexpr TransposeParamsExt() = default;
  constexpr TransposeParamsExt(uint16_t n, uint16_t c, uint16_t h, uint16_t w, TransposeType type)
      : nSize(n), cSize(c), hSize(h), wSize(w), transposeType(type) {}

  uint16_t nSize = 0;
  uint16_t cSize = 0;
  uint16_t hSize = 0;
  uint16_t wSize = 0;
  TransposeType transposeType = TransposeType::TRANSPOSE_ND2ND_B16;
};

struct TransDataTo5HDParams {
  constexpr TransDataTo5HDParams() = default;
  constexpr TransDataTo5HDParams(bool dst_high, bool src_high, uint8_t repeats, uint16_t dst_repeat,
                                 uint16_t src_repeat)
      : dstHighHalf(dst_high),
        srcHighHalf(src_high),
        repeatTimes(repeats),
        dstRepStride(dst_repeat),
        srcRepStride(src_repeat) {}

  bool dstHighHalf = false;
  bool srcHighHalf = false;
  uint8_t repeatTimes = 1;
  uint16_t dstRepStride = 0;
  uint16_t srcRepStride = 0;
};

}  // namespace AscendC

namespace foothill::ascendc {

// `dst` and `src` give the address of each row.
template <class Call, class T, class Dst, class Src>
void TransposeRows(Dst dst, Src src, const AscendC::TransDataTo5HDParams& params) {
  abi::BlockTransposeInstruction transpose{
      Call::kName,         ElementBytes<Call, T>(), params.repeatTimes, {}, {}, params.dstRepStride,
      params.srcRepStride, params.dstHighHalf,      params.srcHighHalf};
  for (uint32_t row = 0; row < abi::kTransposeRows; ++row) {
    transpose.dst[row] = dst(row);
    transpose.src[row] = src(row);
  }
  abi::TransposeBlocks(transpose);
}

// From what GetPhyAddr gave.
constexpr abi::Address UbAddress(uint64_t physical) {
  return {abi::Space::kUb, static_cast<uint32_t>(physical)};
}

// Between NCHW and NHWC.
inline void TransposeChannels(uint32_t element_bytes, abi::Address dst, abi::Address src,
                              uint32_t work_bytes, const AscendC::TransposeParamsExt& params) {
  const char* name = "Transpose";
  const bool to_last = params.transposeType == AscendC::TransposeType::TRANSPOSE_NCHW2NHWC;
  if (!to_last && params.transposeType != AscendC::TransposeType::TRANSPOSE_NHWC2NCHW) {
    abi::Fail(name, abi::Fault::kBadArgument,
              "transposeType is %d; it must be TRANSPOSE_ND2ND_B16, TRANSPOSE_NCHW2NHWC or "
              "TRANSPOSE_NHWC2NCHW",
              static_cast<int>(params.transposeType));
  }
  const uint32_t channels = InRange(name, "cSize", params.cSize, 0, 4095);
  const uint32_t plane =
      InRange(name, "hSize * wSize", int64_t{params.hSize} * params.wSize, 0, 4095);
  if (plane * element_bytes % abi::kBlockBytes != 0) {
    abi::Fail(name, abi::Fault::kBadArgument,
              "hSize * wSize is %u, which makes %u bytes; that must be a multiple of 32", plane,
              plane * element_bytes);
  }
  const uint32_t tiles = to_last ? channels + 2 : 2 * channels + 1;
  const uint32_t needed = tiles * (element_bytes == 1 ? 32 : 16) * abi::kBlockBytes;
  if (channels > 1 && work_bytes < needed) {
    abi::Fail(name, abi::Fault::kBadArgument, "sharedTmpBuffer has %u bytes; it needs %u",
              work_bytes, needed);
  }
  abi::TransposeMatrices({name, element_bytes, params.nSize, to_last ? channels : plane,
                          to_last ? plane : channels, dst, src});
}

}  // namespace foothill::ascendc

namespace AscendC {

// Of a 16 by 16 matrix.
template <class T>
void Transpose(const LocalTensor<T>& dst, const LocalTensor<T>& src) {
  using namespace foothill::ascendc;
  if (SkipsVectorCalls()) return;
  RequireType("Transpose", ElementType<call::Transpose, T>(), kI16 | kU16 | kF16);
  TransposeRows<call::Transpose, T>(
      [&](uint32_t row) { return Advanced(AddressOf(dst), uint64_t{row} * ONE_BLK_SIZE); },
      [&](uint32_t row) { return Advanced(AddressOf(src), uint64_t{row} * ONE_BLK_SIZE); }, {});
}

template <class T>
void Transpose(const LocalTensor<T>& dst, const LocalTensor<T>& src,
               const LocalTensor<uint8_t>& work, const TransposeParamsExt& params) {
  using namespace foothill::ascendc;
  if (SkipsVectorCalls() || params.transposeType == TransposeType::TRANSPOSE_TYPE_NONE) return;
  if (params.transposeType != TransposeType::TRANSPOSE_ND2ND_B16) {
    return TransposeChannels(ElementBytes<call::Transpose, T>(), AddressOf(dst), AddressOf(src),
                             work.GetSize(), params);
  }
  if (params.hSize != 16 || params.wSize != 16) {
    foothill::abi::Fail("Transpose", foothill::abi::Fault::kBadArgument,
                        "hSize is %u and wSize %u; for TRANSPOSE_ND2ND_B16 both must be 16",
                        params.hSize, params.wSize);
  }
  Transpose(dst, src);
}

template <class T>
void TransDataTo5HD(const LocalTensor<T> (&dst)[NCHW_CONV_ADDR_LIST_SIZE],
                    const LocalTensor<T> (&src)[NCHW_CONV_ADDR_LIST_SIZE],
                    const TransDataTo5HDParams& params) {
  using namespace foothill::ascendc;
  if (SkipsVectorCalls()) return;
  TransposeRows<call::TransDataTo5HD, T>([&](uint32_t row) { return AddressOf(dst[row]); },
                                         [&](uint32_t row) { return AddressOf(src[row]); }, params);
}

template <class T>
void TransDataTo5HD(const uint64_t dst[NCHW_CONV_ADDR_LIST_SIZE],
                    const uint64_t src[NCHW_CONV_ADDR_LIST_SIZE],
                    const TransDataTo5HDParams& params) {
  using namespace foothill::ascendc;
  if (SkipsVectorCalls()) return;
  TransposeRows<call::TransDataTo5HD, T>([&](uint32_t row) { return UbAddress(dst[row]); },
                                         [&](uint32_t row) { return UbAddress(src[row]); }, params);
}

template <class T>
void TransDataTo5HD(const LocalTensor<uint64_t>& dst, const LocalTensor<uint64_t>& src,
                    const TransDataTo5HDParams& params) {
  using namespace foothill::ascendc;
  if (SkipsVectorCalls()) return;
  const auto listed_in = [](const LocalTensor<uint64_t>& list) {
    return [addresses = AddressOf(list)](uint32_t row) {
      return UbAddress(LoadElement<uint64_t>("TransDataTo5HD", addresses, row));
    };
  };
  OrderPipes("TransDataTo5HD", foothill::abi::Pipe::kScalar, foothill::abi::Pipe::kVector);
  TransposeRows<call::TransDataTo5HD, T>(listed_in(dst), listed_in(src), params);
}

}  // namespace AscendC
