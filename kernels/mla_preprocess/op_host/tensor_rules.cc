#include "tensor_rules.h"

#include <algorithm>
#include <sstream>
#include <vector>

#include "atb/types.h"
#include "mki/utils/platform/platform_info.h"

namespace AtbOps::mla {
namespace {

using Mki::Status;
using Mki::TensorDesc;
using Shape = Mki::SVector<int64_t>;

constexpr auto kNd = Mki::TENSOR_FORMAT_ND;
constexpr auto kNz = Mki::TENSOR_FORMAT_FRACTAL_NZ;
constexpr auto kInt8 = Mki::TENSOR_DTYPE_INT8;
constexpr auto kInt32 = Mki::TENSOR_DTYPE_INT32;

// Keeps the offsets of a token's columns within 32 bits, in bytes.
constexpr int64_t kMostHeads = 1 << 20;

template <class... Parts>
Status Refusal(atb::ErrorType code, const Parts&... parts) {
  std::ostringstream text;
  (text << ... << parts);
  return Status::FailStatus(code, text.str());
}

struct Rule {
  const char* name;
  const TensorDesc* given;
  Mki::TensorDType dtype;
  std::vector<Shape> shapes;  // Any of them will do.
  Mki::TensorFormat format = kNd;
};

int64_t StripOf(Mki::TensorDType dtype) { return 32 / Mki::GetTensorElementSize(dtype); }

// Frameworks describe an NZ matrix by its plain shape, by its strips, or by its fractals.
Rule Weights(const char* name, const TensorDesc& given, Mki::TensorDType dtype, int64_t matrices,
             int64_t rows, int64_t columns) {
  Rule rule{name, &given, dtype, {{matrices, rows, columns}}};
  if (given.format == kNz) {
    const int64_t strip = StripOf(dtype);
    rule.format = kNz;
    rule.shapes.insert(rule.shapes.begin(), {matrices, columns / strip, rows, strip});
    rule.shapes.push_back({matrices, columns / strip, rows / 16, 16, strip});
  }
  if (matrices == 1) {
    for (Shape shape : std::vector(rule.shapes)) {
      shape.erase(shape.begin());
      rule.shapes.push_back(shape);
    }
  }
  return rule;
}

int64_t DimOr(const TensorDesc& tensor, size_t index, int64_t otherwise) {
  return index < tensor.dims.size() ? tensor.dims[index] : otherwise;
}

TensorDesc CacheOf(const Call& call, Mki::TensorDType dtype, int64_t width) {
  const int64_t pages = DimOr(call[kCache], 0, 1);
  if (!call.nz_cache()) return {dtype, kNd, {pages, DimOr(call[kCache], 1, 1), 1, width}};
  return {dtype, kNz, {pages, width / StripOf(dtype), kNzPageRows, StripOf(dtype)}};
}

TensorDesc KvCacheOf(const Call& call) {
  return CacheOf(call, call.int8_cache() ? kInt8 : call.type(), call.width());
}

// Programs that size an NZ cache for several heads run on the device, which sees only more pages.
Rule Cache(const char* name, const TensorDesc& given, const TensorDesc& expected) {
  Rule rule{name, &given, expected.dtype, {expected.dims}, expected.format};
  int64_t& strips = rule.shapes.front()[1];
  if (const int64_t more = DimOr(given, 1, 0); expected.format == kNz && more % strips == 0) {
    strips = std::max(strips, more);
  }
  return rule;
}

Status CheckShape(const Rule& rule) {
  const Shape& dims = rule.given->dims;
  if (std::ranges::count(rule.shapes, dims) > 0) return Status::OkStatus();
  const auto same_rank = std::ranges::find(rule.shapes, dims.size(), &Shape::size);
  const bool rank_is_right = same_rank != rule.shapes.end();
  return Refusal(rank_is_right ? atb::ERROR_INVALID_TENSOR_DIM : atb::ERROR_INVALID_TENSOR_DIM_NUM,
                 rule.name, " has the shape ", dims, ", but must have ",
                 rank_is_right ? *same_rank : rule.shapes.front());
}

Status Check(const std::vector<Rule>& rules) {
  for (const Rule& rule : rules) {
    if (rule.given->dtype != rule.dtype) {
      return Refusal(atb::ERROR_INVALID_TENSOR_INI_MATCH, rule.name, " has the type ",
                     NameOf(rule.given->dtype), ", but must have ", NameOf(rule.dtype));
    }
    if (rule.given->format != rule.format) {
      return Refusal(atb::ERROR_INVALID_TENSOR_INI_MATCH, rule.name, " has the format ",
                     NameOf(rule.given->format), ", but must have ", NameOf(rule.format));
    }
    if (!rule.given->IsContiguous()) {
      return Refusal(atb::ERROR_INVALID_PARAM, rule.name, " is not contiguous");
    }
  }
  for (const Rule& rule : rules) {
    if (Status status = CheckShape(rule); !status.Ok()) return status;
  }
  return Status::OkStatus();
}

std::vector<Rule> InputRules(const Call& call) {
  const Mki::TensorDType type = call.type();
  const auto descale =
      call.fixpipe_dequantizes() ? Mki::TENSOR_DTYPE_INT64 : Mki::TENSOR_DTYPE_FLOAT;
  const int64_t tokens = call.tokens();
  const int64_t heads = call.heads();
  const int64_t columns = heads * kHead;
  std::vector<Rule> rules = {
      {"input", &call[kX], type, {{tokens, kHidden}}},
      {"gamma0", &call[kGamma0], type, {{kHidden}}},
      {"beta0", &call[kBeta0], type, {{kHidden}}},
      Weights("wdqkv", call[kWdqkv], kInt8, 1, kLatent, kHidden),
      {"deScale0", &call[kDescale0], descale, {{kLatent}}},
      {"gamma1", &call[kGamma1], type, {{kLatentQ}}},
      {"beta1", &call[kBeta1], type, {{kLatentQ}}},
      Weights("wuk", call[kWuk], type, heads, kPlain, kLatentKv),
      Weights("wuq", call[kWuq], kInt8, 1, columns, kLatentQ),
      {"deScale1", &call[kDescale1], descale, {{columns}}},
      {"gamma2", &call[kGamma2], type, {{kLatentKv}}},
      {"cos", &call[kKeyCos], type, {{tokens, kRope}}},
      {"sin", &call[kKeySin], type, {{tokens, kRope}}},
      {"cos", &call[kQueryCos], type, {{tokens, kRope}}},
      {"sin", &call[kQuerySin], type, {{tokens, kRope}}},
      Cache("kvCache", call[kCache], KvCacheOf(call)),
      {"slotmapping", &call[kSlots], kInt32, {{tokens}}},
  };
  if (!call.per_token()) {
    rules.insert(rules.end(), {{"quantScale0", &call[kScale0], type, {{1}}},
                               {"quantOffset0", &call[kOffset0], kInt8, {{1}}},
                               {"bias0", &call[kBias0], kInt32, {{kLatent}, {1, kLatent}}},
                               {"quantScale1", &call[kScale1], type, {{1}}},
                               {"quantOffset1", &call[kOffset1], kInt8, {{1}}},
                               {"bias1", &call[kBias1], kInt32, {{columns}, {1, columns}}}});
  }
  if (call.int8_cache()) {
    rules.push_back({"ctkvScale", &call[kKvScale], type, {{1}}});
    rules.push_back({"qNopeScale", &call[kQueryFactors], type, {{heads}, {1, heads, 1}}});
  }
  return rules;
}

// What the rules take for granted.
Status CheckBasis(const Call& call) {
  if (call.type() != Mki::TENSOR_DTYPE_FLOAT16 && call.type() != Mki::TENSOR_DTYPE_BF16) {
    return Refusal(atb::ERROR_INVALID_TENSOR_INI_MATCH, "input has the type ", NameOf(call.type()),
                   ", but must have float16 or bf16");
  }
  if (call[kWdqkv].dtype == call.type() && call[kWuq].dtype == call.type()) {
    return Refusal(atb::ERROR_INVALID_TENSOR_DTYPE,
                   "wdqkv and wuq must be int8: weights that are not quantised are not supported");
  }
  if (call.tokens() < 1 || call.tokens() > kMostTokens) {
    return Refusal(atb::ERROR_INVALID_TENSOR_DIM, "input must have from 1 to ", kMostTokens,
                   " tokens, and has the shape ", call[kX].dims);
  }
  if (call.heads() < 1 || call.heads() > kMostHeads) {
    return Refusal(atb::ERROR_INVALID_TENSOR_DIM, "wuk must have from 1 to ", kMostHeads,
                   " heads, and has the shape ", call[kWuk].dims);
  }
  return Status::OkStatus();
}

Status CheckPageRows(const Call& call) {
  const int64_t rows = call[kCache].dims[call.nz_cache() ? 2 : 1];
  if (rows <= 128 || rows == 256) return Status::OkStatus();
  return Refusal(atb::ERROR_INVALID_TENSOR_DIM, "kvCache has pages of ", rows,
                 " rows, but they must have at most 128, or 256");
}

}  // namespace

Status CheckModes(const OpParam::MlaPreprocess& param) {
  if (Mki::PlatformInfo::Instance().GetPlatformType() != Mki::PlatformType::ASCEND_910B) {
    return Refusal(atb::ERROR_INVALID_PARAM, "the operator needs an Ascend 910B, but the chip is ",
                   Mki::PlatformInfo::Instance().GetPlatformName());
  }
  if (param.cacheMode > static_cast<uint32_t>(CacheMode::kNz)) {
    return Refusal(atb::ERROR_INVALID_PARAM, "cacheMode is ", param.cacheMode,
                   ", but must be from 0 to 3");
  }
  if (const auto mode = static_cast<int32_t>(param.quantMode); mode != 0 && mode != 1) {
    return Refusal(atb::ERROR_INVALID_PARAM, "quantMode is ", mode,
                   ", but must be 0 (per tensor, asymmetric) or 1 (per token, symmetric)");
  }
  return Status::OkStatus();
}

Status CheckInputs(const Mki::LaunchParam& launch) {
  if (launch.GetParam().Type() != typeid(OpParam::MlaPreprocess)) {
    return Refusal(atb::ERROR_INVALID_PARAM, "the parameters are not an OpParam::MlaPreprocess");
  }
  if (launch.GetInTensorCount() != kInputs || launch.GetOutTensorCount() != kOutputs) {
    return Refusal(atb::ERROR_INVALID_IN_TENSOR_NUM, "the kernel takes ", kInputs, " inputs and ",
                   kOutputs, " outputs");
  }
  const Call call(launch);
  Status status = CheckModes(launch.GetParam<OpParam::MlaPreprocess>());
  if (status.Ok()) status = CheckBasis(call);
  if (status.Ok()) status = Check(InputRules(call));
  return status.Ok() ? CheckPageRows(call) : status;
}

Status CheckOutputs(const Call& call) {
  const auto rule = [&](const char* name, Output output) {
    const TensorDesc expected = InferOutput(call, output);
    return Rule{name, &call[output], expected.dtype, {expected.dims}, expected.format};
  };
  Status status = Check({rule("qOut0", kQ), rule("kvCacheOut0", kKvCache)});
  if (!status.Ok() || call.joined()) return status;
  status = Check({rule("qOut1", kQRope)});
  return status.Ok() ? CheckRopeCache(call, "kvCacheOut1", call[kRopeCache]) : status;
}

Status CheckRopeCache(const Call& call, const char* name, const TensorDesc& cache) {
  return Check({Cache(name, cache, InferOutput(call, kRopeCache))});
}

TensorDesc InferOutput(const Call& call, Output output) {
  if (output == kKvCache) return call[kCache];
  if (output == kQ) {
    return {call[kCache].dtype, kNd, {call.tokens(), call.heads(), call.width()}};
  }
  if (call.joined()) return {};
  if (output == kQRope) return {call.type(), kNd, {call.tokens(), call.heads(), kRope}};
  return CacheOf(call, call.type(), kRope);
}

}  // namespace AtbOps::mla
