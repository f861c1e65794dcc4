// The other template arguments of a Matmul object: its matrices, callbacks and policy.
#pragma once

#include "foothill/ascendc/library/matmul/config.h"
#include "foothill/ascendc/tensor.h"

namespace AscendC {

template <TPosition kPosition, CubeFormat kFormat, class Element, bool kMayTranspose = false,
          LayoutMode kLayout = LayoutMode::NONE, bool kShared = false,
          TPosition kSource = TPosition::GM>
struct MatmulType {
  using T = Element;
  static constexpr TPosition pos = kPosition;
  static constexpr CubeFormat format = kFormat;
  static constexpr bool isTrans = kMayTranspose;
  static constexpr LayoutMode layout = kLayout;
  static constexpr bool ibShare = kShared;
  static constexpr TPosition srcPos = kSource;
};

template <TPosition kPosition, TPosition kIndexPosition, CubeFormat kFormat, class Element,
          bool kMayTranspose = false, LayoutMode kLayout = LayoutMode::NONE, bool kShared = false>
struct SparseMatmulType : MatmulType<kPosition, kFormat, Element, kMayTranspose, kLayout, kShared> {
  static constexpr TPosition indexPosition = kIndexPosition;
};

// The type of the sums of products of T.
template <class T>
struct GetMmDstType {
  using Type = std::conditional_t<SupportType<T, int8_t, int4b_t>(), int32_t, float>;
};

// What a callback that copies a tile out is told about it.
struct DataCopyOutParams {
  DataCopyOutParams() = default;
  DataCopyOutParams(uint16_t strips, uint16_t strip_blocks, uint16_t src_gap, uint32_t dst_stride,
                    uint16_t columns, bool unit_flag, int row = 0, int column = 0)
      : cBurstNum(strips),
        burstLen(strip_blocks),
        srcStride(src_gap),
        dstStride(dst_stride),
        oriNSize(columns),
        enUnitFlag(unit_flag),
        curM(row),
        curN(column) {}

  uint8_t quantMode = 0;
  uint16_t cBurstNum = 0;
  uint16_t burstLen = 0;
  uint16_t srcStride = 0;
  uint32_t dstStride = 0;
  uint16_t oriNSize = 0;
  bool enUnitFlag = false;
  uint64_t quantScalar = 0;
  int curM = 0;
  int curN = 0;
  uint64_t cbufWorkspaceAddr = 0;
};

}  // namespace AscendC

namespace foothill::ascendc::matmul_engine {

using UserCopyOut = void (*)(const void*, const AscendC::LocalTensor<int8_t>&, const void*,
                             uint64_t, uint64_t);
using UserCopyIn = void (*)(const AscendC::LocalTensor<int8_t>&, const void*, int, int, int, int,
                            uint64_t, uint64_t);

enum class Policy : uint8_t { kDefault, kUpperTriangle, kLowerTriangle, kThreeByThree };

template <Policy kWhich>
struct PolicyOf {
  static constexpr Policy kPolicy = kWhich;
};

}  // namespace foothill::ascendc::matmul_engine

namespace AscendC {

template <foothill::ascendc::matmul_engine::UserCopyOut kOut = nullptr,
          foothill::ascendc::matmul_engine::UserCopyIn kA = nullptr,
          foothill::ascendc::matmul_engine::UserCopyIn kB = nullptr>
struct MatmulCallBackFunc {
  static constexpr auto DataCopyOutPtr = kOut;
  static constexpr auto CopyA1Ptr = kA;
  static constexpr auto CopyB1Ptr = kB;
};

namespace Impl {

inline constexpr int32_t QUEUE_DEPTH = 1;
inline constexpr int32_t L1_SIZE = 512 * 1024;
inline constexpr int32_t DB_OFF = 1;
inline constexpr int32_t DB_ON = 2;

namespace Detail {

#define FOOTHILL_POLICY(name, which)                                                  \
  template <const auto& kConfig, class Object, class A, class B, class C, class Bias> \
  struct name : foothill::ascendc::matmul_engine::PolicyOf<                           \
                    foothill::ascendc::matmul_engine::Policy::which> {}
FOOTHILL_POLICY(MatmulPolicy, kDefault);
FOOTHILL_POLICY(TrianUpperMatmulPolicy, kUpperTriangle);
FOOTHILL_POLICY(TrianLowerMatmulPolicy, kLowerTriangle);
FOOTHILL_POLICY(NBuffer33MatmulPolicy, kThreeByThree);
#undef FOOTHILL_POLICY

}  // namespace Detail
}  // namespace Impl
}  // namespace AscendC

// These end a list of template parameters.
#define MATMUL_POLICY_TEMPLATE_OF(NAME)                     \
  template <const auto&, class, class, class, class, class> \
  class NAME
#define MATMUL_POLICY_DEFAULT_OF(DEFAULT) \
  MATMUL_POLICY_TEMPLATE_OF(MATMUL_POLICY) = AscendC::Impl::Detail::DEFAULT
