#include "foothill/library_tiling/matmul.h"

#include <algorithm>
#include <cstdio>
#include <initializer_list>

#include "runtime/base/chips.h"
#include "tiling/library/matmul_plan.h"

namespace matmul_tiling {
namespace {

using foothill::tiling::MatmulRequest;
using platform_ascendc::CoreMemType;
using platform_ascendc::PlatformAscendC;
using platform_ascendc::SocVersion;
using Values = std::initializer_list<int32_t>;

int32_t Reject(const char* call, const char* reason) {
  std::fprintf(stderr, "foothill: error: MatmulApi Tiling: %s: %s\n", call, reason);
  return -1;
}

int32_t CheckPositive(const char* call, Values values) {
  return std::min(values) > 0 ? 0 : Reject(call, "every argument must be positive");
}

int32_t CheckLengths(const char* call, Values values) {
  const auto valid = [](int32_t value) { return value > 0 || value == MatmulRequest::kUnset; };
  return std::ranges::all_of(values, valid) ? 0 : Reject(call, "a length must be positive, or -1");
}

int32_t CheckNotNegative(const char* call, Values values) {
  return std::min(values) >= MatmulRequest::kUnset ? 0
                                                   : Reject(call, "no argument may be below -1");
}

int32_t CheckTiled(const char* call, const AscendC::tiling::TCubeTiling& result) {
  return result.usedCoreNum > 0 ? 0 : Reject(call, "GetTiling must succeed first");
}

MatmulRequest::Buffers BuffersOf(const PlatformAscendC& platform) {
  const auto bytes = [&](CoreMemType type) {
    uint64_t size = 0;
    platform.GetCoreMemSize(type, size);
    return static_cast<int64_t>(size);
  };
  return {bytes(CoreMemType::L1),   bytes(CoreMemType::L0_A), bytes(CoreMemType::L0_B),
          bytes(CoreMemType::L0_C), bytes(CoreMemType::UB),   bytes(CoreMemType::BT)};
}

// A request for the largest chip of a family.
MatmulRequest RequestFor(SocVersion version) {
  MatmulRequest request;
  request.is_dav3510 = version == SocVersion::ASCEND950;
  fe::PlatFormInfos infos(
      *foothill::FindChip(request.is_dav3510 ? "Ascend950PR_9599" : "Ascend910B1"));
  const PlatformAscendC platform(&infos);
  request.chip_cores = static_cast<int32_t>(platform.GetCoreNumAiv());
  request.allowed = request.chip = BuffersOf(platform);
  return request;
}

}  // namespace

const std::map<DataType, uint32_t> DTYPE_BIT_TAB = [] {
  using enum DataType;
  std::map<DataType, uint32_t> table;
  const auto add = [&](uint32_t bits, std::initializer_list<DataType> types) {
    for (const DataType type : types) table[type] = bits;
  };
  add(4, {DT_INT4, DT_FLOAT4_E2M1, DT_FLOAT4_E1M2});
  add(8, {DT_INT8, DT_UINT8, DT_HIFLOAT8, DT_FLOAT8_E4M3FN, DT_FLOAT8_E5M2, DT_FLOAT8_E8M0});
  add(16, {DT_FLOAT16, DT_BF16, DT_BFLOAT16, DT_INT16, DT_UINT16});
  add(32, {DT_FLOAT, DT_INT32, DT_UINT32});
  add(64, {DT_INT64, DT_UINT64});
  return table;
}();

const std::map<DataType, uint32_t> DTYPE_BYTE_TAB = [] {
  std::map<DataType, uint32_t> table = DTYPE_BIT_TAB;
  for (auto& [type, size] : table) size = (size + BITS_PER_BYTE - 1) / BITS_PER_BYTE;
  return table;
}();

MatmulApiTilingBase::MatmulApiTilingBase() : request_(RequestFor(SocVersion::ASCEND910B)) {}

// The platform of a unit test may leave out its cores and its bias table.
MatmulApiTilingBase::MatmulApiTilingBase(const PlatformAscendC& ascendcPlatform)
    : request_(RequestFor(ascendcPlatform.GetSocVersion())) {
  const uint32_t cores = std::max(ascendcPlatform.GetCoreNumAiv(), ascendcPlatform.GetCoreNum());
  if (cores > 0) request_.chip_cores = static_cast<int32_t>(cores);
  MatmulRequest::Buffers buffers = BuffersOf(ascendcPlatform);
  if (buffers.bias_table == 0) buffers.bias_table = request_.chip.bias_table;
  request_.allowed = request_.chip = buffers;
}

MatmulApiTilingBase::MatmulApiTilingBase(const PlatformInfo& platform)
    : request_(RequestFor(platform.socVersion)) {
  request_.chip.l1 = static_cast<int64_t>(platform.l1Size);
  request_.chip.l0a = static_cast<int64_t>(platform.l0ASize);
  request_.chip.l0b = static_cast<int64_t>(platform.l0BSize);
  request_.chip.l0c = static_cast<int64_t>(platform.l0CSize);
  request_.chip.ub = static_cast<int64_t>(platform.ubSize);
  request_.allowed = request_.chip;
}

MatmulApiTilingBase::~MatmulApiTilingBase() = default;

int32_t MatmulApiTilingBase::SetAType(TPosition pos, CubeFormat type, DataType dataType,
                                      bool isTrans) {
  request_.a = {pos, dataType, isTrans != (type == CubeFormat::COLUMN_MAJOR)};
  return 0;
}

int32_t MatmulApiTilingBase::SetBType(TPosition pos, CubeFormat type, DataType dataType,
                                      bool isTrans) {
  request_.b = {pos, dataType, isTrans != (type == CubeFormat::COLUMN_MAJOR)};
  return 0;
}

int32_t MatmulApiTilingBase::SetCType(TPosition pos, CubeFormat, DataType dataType) {
  request_.c = {pos, dataType};
  return 0;
}

int32_t MatmulApiTilingBase::SetBiasType(TPosition pos, CubeFormat, DataType dataType) {
  request_.bias = {pos, dataType};
  return 0;
}

int32_t MatmulApiTilingBase::EnableBias(bool isBiasIn) {
  request_.has_bias = isBiasIn;
  return 0;
}

int32_t MatmulApiTilingBase::SetDequantType(DequantType dequantType) {
  request_.dequant = dequantType;
  return 0;
}

int32_t MatmulApiTilingBase::SetMadType(MatrixMadType madType) {
  request_.mad = madType;
  return 0;
}

int32_t MatmulApiTilingBase::SetSparse(bool isSparseIn) {
  request_.sparse = isSparseIn;
  return 0;
}

// A bad shape is kept, so that GetTiling fails too.
int32_t MatmulApiTilingBase::SetShape(int32_t m, int32_t n, int32_t k) {
  request_.m.computed = m;
  request_.n.computed = n;
  request_.k.computed = k;
  return CheckLengths("SetShape", {m, n, k});
}

int32_t MatmulApiTilingBase::SetOrgShape(int32_t orgMIn, int32_t orgNIn, int32_t orgKIn) {
  return SetOrgShape(orgMIn, orgNIn, orgKIn, orgKIn);
}

int32_t MatmulApiTilingBase::SetOrgShape(int32_t orgMIn, int32_t orgNIn, int32_t orgKaIn,
                                         int32_t orgKbIn) {
  request_.m.stored = orgMIn;
  request_.n.stored = orgNIn;
  request_.k.stored = orgKaIn;
  request_.stored_k_of_b = orgKbIn;
  return CheckPositive("SetOrgShape", {orgMIn, orgNIn, orgKaIn, orgKbIn});
}

int32_t MatmulApiTilingBase::SetALayout(int32_t b, int32_t s, int32_t n, int32_t g, int32_t d) {
  if (CheckPositive("SetALayout", {b, s, n, g, d}) != 0) return -1;
  request_.a_layout = {b, s, n, g, d};
  return 0;
}

int32_t MatmulApiTilingBase::SetBLayout(int32_t b, int32_t s, int32_t n, int32_t g, int32_t d) {
  if (CheckPositive("SetBLayout", {b, s, n, g, d}) != 0) return -1;
  request_.b_layout = {b, s, n, g, d};
  return 0;
}

int32_t MatmulApiTilingBase::SetCLayout(int32_t b, int32_t s, int32_t n, int32_t g, int32_t d) {
  if (CheckPositive("SetCLayout", {b, s, n, g, d}) != 0) return -1;
  request_.c_layout = {b, s, n, g, d};
  return 0;
}

int32_t MatmulApiTilingBase::SetBatchInfoForNormal(int32_t batchA, int32_t batchB, int32_t m,
                                                   int32_t n, int32_t k) {
  if (CheckPositive("SetBatchInfoForNormal", {batchA, batchB, m, n, k}) != 0) return -1;
  request_.a_layout = {batchA, m, 1, 1, k};
  request_.b_layout = {batchB, n, 1, 1, k};
  request_.c_layout = {std::max(batchA, batchB), m, 1, 1, n};
  return 0;
}

int32_t MatmulApiTilingBase::SetBatchNum(int32_t batch) {
  if (CheckPositive("SetBatchNum", {batch}) != 0) return -1;
  request_.batches = batch;
  return 0;
}

int32_t MatmulApiTilingBase::SetFixSplit(int32_t baseMIn, int32_t baseNIn, int32_t baseKIn) {
  if (CheckLengths("SetFixSplit", {baseMIn, baseNIn, baseKIn}) != 0) return -1;
  request_.m.tile.fixed = baseMIn;
  request_.n.tile.fixed = baseNIn;
  request_.k.tile.fixed = baseKIn;
  return 0;
}

int32_t MatmulApiTilingBase::SetSplitRange(int32_t maxBaseM, int32_t maxBaseN, int32_t maxBaseK,
                                           int32_t minBaseM, int32_t minBaseN, int32_t minBaseK) {
  if (CheckLengths("SetSplitRange", {maxBaseM, maxBaseN, maxBaseK, minBaseM, minBaseN, minBaseK})) {
    return -1;
  }
  request_.m.tile = {request_.m.tile.fixed, minBaseM, maxBaseM};
  request_.n.tile = {request_.n.tile.fixed, minBaseN, maxBaseN};
  request_.k.tile = {request_.k.tile.fixed, minBaseK, maxBaseK};
  return 0;
}

int32_t MatmulApiTilingBase::SetBufferSpace(int32_t l1Size, int32_t l0CSize, int32_t ubSize,
                                            int32_t btSize) {
  if (CheckNotNegative("SetBufferSpace", {l1Size, l0CSize, ubSize, btSize}) != 0) return -1;
  const auto limit = [](int64_t asked, int64_t size) {
    return asked == MatmulRequest::kUnset ? size : std::min(asked, size);
  };
  request_.allowed.l1 = limit(l1Size, request_.chip.l1);
  request_.allowed.l0c = limit(l0CSize, request_.chip.l0c);
  request_.allowed.bias_table = limit(btSize, request_.chip.bias_table);
  return 0;  // On these chips Matmul takes none of UB.
}

int32_t MatmulApiTilingBase::SetTraverse(MatrixTraverse traverse) {
  request_.config.traverse = traverse;
  return 0;
}

void MatmulApiTilingBase::SetMatmulConfigParams(const MatmulConfigParams& configParams) {
  const MatrixTraverse earlier = request_.config.traverse;
  request_.config = configParams;
  if (configParams.traverse == MatrixTraverse::NOSET) request_.config.traverse = earlier;
}

int64_t MatmulApiTilingBase::GetTiling(AscendC::tiling::TCubeTiling& tiling) {
  const foothill::tiling::MatmulPlan plan = foothill::tiling::PlanMatmul(request_);
  if (const auto* reason = std::get_if<std::string>(&plan)) {
    result_ = {};
    return Reject("GetTiling", reason->c_str());
  }
  tiling = result_ = std::get<AscendC::tiling::TCubeTiling>(plan);
  return 0;
}

int64_t MatmulApiTilingBase::GetTiling(optiling::TCubeTiling& tiling) {
  return GetTiling(static_cast<AscendC::tiling::TCubeTiling&>(tiling));
}

// The optimisation puts the two copies of each matrix in different halves of L1.
bool MatmulApiTilingBase::EnableL1BankConflictOptimise() const {
  const bool doubled = result_.depthA1 == 2 * result_.stepM * result_.stepKa;
  return CheckTiled("EnableL1BankConflictOptimise", result_) == 0 && request_.is_dav3510 &&
         request_.config.mmConfigType == 1 && request_.a.position == TPosition::GM &&
         request_.b.position == TPosition::GM && doubled;
}

int32_t MatmulApiTilingBase::ReportCores(int32_t& dim, int32_t& mDim, int32_t& nDim) const {
  if (CheckTiled("GetCoreNum", result_) != 0) return -1;
  const auto cuts = [](const MatmulRequest::Axis& axis, int32_t slice) {
    return ((axis.computed > 0 ? axis.computed : axis.stored) - 1) / slice + 1;
  };
  dim = result_.usedCoreNum;
  mDim = cuts(request_.m, result_.singleCoreM);
  nDim = cuts(request_.n, result_.singleCoreN);
  return 0;
}

int32_t MultiCoreMatmulTiling::SetDim(int32_t dim) {
  request_.cores = dim;
  return CheckPositive("SetDim", {dim});
}

int32_t MultiCoreMatmulTiling::SetSingleShape(int32_t singleMIn, int32_t singleNIn,
                                              int32_t singleKIn) {
  if (CheckLengths("SetSingleShape", {singleMIn, singleNIn, singleKIn}) != 0) return -1;
  request_.m.slice.fixed = singleMIn;
  request_.n.slice.fixed = singleNIn;
  request_.k.slice.fixed = singleKIn;
  return 0;
}

int32_t MultiCoreMatmulTiling::SetSingleRange(int32_t maxM, int32_t maxN, int32_t maxK,
                                              int32_t minM, int32_t minN, int32_t minK) {
  if (CheckNotNegative("SetSingleRange", {maxM, maxN, maxK, minM, minN, minK}) != 0) return -1;
  request_.m.slice = {request_.m.slice.fixed, minM, maxM};
  request_.n.slice = {request_.n.slice.fixed, minN, maxN};
  request_.k.slice = {request_.k.slice.fixed, minK, maxK};
  return 0;
}

int32_t MultiCoreMatmulTiling::SetAlignSplit(int32_t alignM, int32_t alignN, int32_t alignK) {
  if (CheckNotNegative("SetAlignSplit", {alignM, alignN, alignK}) != 0) return -1;
  request_.m.slice_multiple = alignM;
  request_.n.slice_multiple = alignN;
  request_.k.slice_multiple = alignK;
  return 0;
}

int32_t MultiCoreMatmulTiling::GetSingleShape(int32_t& shapeM, int32_t& shapeN,
                                              int32_t& shapeK) const {
  if (CheckTiled("GetSingleShape", result_) != 0) return -1;
  shapeM = result_.singleCoreM;
  shapeN = result_.singleCoreN;
  shapeK = result_.singleCoreK;
  return 0;
}

}  // namespace matmul_tiling
