#include "step.h"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <numeric>
#include <random>

#include "tests/support/kernel_test.h"

namespace mla_test {
namespace {

using ::testing::AssertionFailure;
using ::testing::AssertionResult;
using ::testing::AssertionSuccess;

// Outputs start as this byte, which makes no value that the operator gives in T.
constexpr char kUnwritten = 0x7B;

// A longer step repeats these, so that the reference need not work more out.
constexpr int kDistinctTokens = 129;

constexpr const char* kInputNames[] = {
    "input",    "gamma0",   "beta0",       "quantScale0", "quantOffset0", "wdqkv",
    "deScale0", "bias0",    "gamma1",      "beta1",       "quantScale1",  "quantOffset1",
    "wuq",      "deScale1", "bias1",       "gamma2",      "cos",          "sin",
    "wuk",      "kvCache",  "kvCacheRope", "slotmapping", "ctkvScale",    "qNopeScale"};

const Model& ModelOf(const Case& c) {
  static std::map<int, Weights> weights;
  static std::map<std::tuple<int, Type, bool>, Model> models;
  const Weights& of_heads = weights.try_emplace(c.heads, c.heads).first->second;
  return models.try_emplace({c.heads, c.type, c.per_token}, of_heads, c.type, c.per_token)
      .first->second;
}

const Token& TokenOf(const Model& model, int index) {
  static std::map<std::pair<const Model*, int>, Token> tokens;
  index %= kDistinctTokens;
  return tokens.try_emplace({&model, index}, model, index).first->second;
}

// Matrices of `rows` rows, one after the other, each cut into strips of 32 bytes.
template <class Element>
std::vector<Element> ToNz(const std::vector<Element>& plain, size_t rows, size_t columns,
                          size_t strip) {
  std::vector<Element> nz(plain.size());
  for (size_t at = 0; at < plain.size(); at += strip) {
    const size_t matrix = at / (rows * columns), row = at / columns % rows, column = at % columns;
    std::copy_n(&plain[at], strip, &nz[matrix * rows * columns + column * rows + row * strip]);
  }
  return nz;
}

// The elements that one output should have. The others must keep their bytes.
class Expectation {
 public:
  Expectation(const atb::Tensor& tensor, Type type)
      : tensor_(tensor), type_(type), values_(atb::Utils::GetTensorNumel(tensor), NAN) {}

  // Puts values into a row of the tensor, taken as a matrix that is `width` wide.
  void Put(size_t row, size_t width, size_t column, const float* values, size_t count) {
    const size_t strip = IsInt8() ? 32 : 16;
    for (size_t i = column; i < column + count; ++i) {
      const size_t at =
          tensor_.desc.format == ACL_FORMAT_ND
              ? row * width + i
              : (row / 128 * width + i / strip * strip) * 128 + row % 128 * strip + i % strip;
      values_[at] = IsInt8() ? ToInt8(*values++) : ValueOf(BitsOf(*values++, type_), type_);
    }
  }

  // The vendor's tolerances. They are loose for small values, so most must also be exact.
  AssertionResult Judge() const {
    size_t written = 0, inexact = 0, far = 0;
    for (size_t i = 0; i < values_.size(); ++i) {
      const float expected = values_[i];
      const int bits = IsInt8() ? static_cast<const uint8_t*>(tensor_.deviceData)[i]
                                : static_cast<const uint16_t*>(tensor_.deviceData)[i];
      if (std::isnan(expected)) {
        if (bits == kUnwritten * (IsInt8() ? 1 : 0x101)) continue;
        return AssertionFailure() << "element " << i << " is in no slot, but was written";
      }
      const float actual = IsInt8() ? static_cast<int8_t>(bits) : ValueOf(bits, type_);
      const float error = std::fabs(actual - expected);
      if (!(error <= (IsInt8() ? 1 : 0.03f))) {
        return AssertionFailure() << "element " << i << " is " << actual << ", not " << expected;
      }
      ++written;
      inexact += error > 0;
      far += !IsInt8() && error > 0.003f * std::max(1.0f, std::fabs(expected));
    }
    return (far * 1000 <= written && inexact * 10 <= written ? AssertionSuccess()
                                                             : AssertionFailure())
           << "of " << written << " elements, " << inexact << " are inexact and " << far
           << " beyond the tolerance";
  }

 private:
  bool IsInt8() const { return tensor_.desc.dtype == ACL_INT8; }

  const atb::Tensor& tensor_;
  Type type_;
  Floats values_;
};

std::string_view BytesOf(const atb::Tensor& tensor) {
  return {static_cast<const char*>(tensor.deviceData), tensor.dataSize};
}

}  // namespace

std::ostream& operator<<(std::ostream& out, const Case& c) {
  return out << (c.type == Type::kHalf ? "half" : "bfloat16")
             << (c.per_token ? " per token" : " per tensor") << ", cache mode " << c.cache_mode
             << ", " << c.tokens << " tokens, " << c.heads << " heads, wuk "
             << (c.wuk_nz ? "NZ" : "ND");
}

aclrtStream Stream() {
  static aclrtStream stream = nullptr;
  if (stream == nullptr && aclrtSetDevice(0) == ACL_SUCCESS) aclrtCreateStream(&stream);
  return stream;
}

atb::Context* Context() {
  static atb::Context* context = nullptr;
  if (context == nullptr && atb::CreateContext(&context) == 0) context->SetExecuteStream(Stream());
  return context;
}

AssertionResult RunsCleanly(const std::function<int()>& queue) {
  ::testing::internal::CaptureStderr();
  int error = queue();
  if (error == 0) error = aclrtSynchronizeStream(Stream());
  const std::string printed = ::testing::internal::GetCapturedStderr();
  if (error == 0 && printed.empty()) return AssertionSuccess();
  return AssertionFailure() << "error " << error << "\n" << printed;
}

Step::Step(const Case& c) : case_(c), pages_(c.tokens / c.page_rows + 2) {
  Stream();
  const Model& model = ModelOf(c);
  const int64_t tokens = c.tokens, heads = c.heads;
  for (const auto& [name, member] : {std::pair("input", &Token::x), std::pair("cos", &Token::cos),
                                     std::pair("sin", &Token::sin)}) {
    Floats rows;
    for (int i = 0; i < tokens; ++i) {
      const Floats& row = TokenOf(model, i).*member;
      rows.insert(rows.end(), row.begin(), row.end());
    }
    AddFloats(name, {tokens, std::ssize(rows) / tokens}, rows);
  }
  AddLayer("0", model.down);
  AddLayer("1", model.up);
  AddFloats("gamma2", {512}, model.gamma2);
  const auto add_weights = [&](const char* name, const std::vector<int8_t>& plain, int64_t depth) {
    const int64_t rows = std::ssize(plain) / depth;
    if (!c.weights_nz) return Add(name, ACL_INT8, {rows, depth}, plain);
    Add(name, ACL_INT8, {1, depth / 32, rows, 32}, ToNz(plain, rows, depth, 32),
        ACL_FORMAT_FRACTAL_NZ);
  };
  add_weights("wdqkv", model.weights.wdqkv, 7168);
  add_weights("wuq", model.weights.wuq, 1536);
  if (c.wuk_nz) {
    AddFloats("wuk", {heads, 32, 128, 16}, ToNz(model.wuk, 128, 512, 16), ACL_FORMAT_FRACTAL_NZ);
  } else {
    AddFloats("wuk", {heads, 128, 512}, model.wuk);
  }

  // The first token has the last row.
  std::vector<int32_t> slots(cache_rows());
  std::iota(slots.rbegin(), slots.rend(), 0);
  std::shuffle(slots.begin() + 1, slots.end(), std::mt19937());
  slots[1] = -1;
  slots.resize(tokens);
  Add("slotmapping", ACL_INT32, {tokens}, slots);

  const aclDataType type = tensors_["input"].desc.dtype;
  const aclDataType stored = c.cache_mode == 2 ? ACL_INT8 : type;
  const int64_t width = c.cache_mode == 0 ? 576 : 512;
  AddOutput("qOut0", stored, {tokens, heads, width});
  AddCache("kvCacheOut0", stored, width);
  if (c.cache_mode != 0) {
    AddOutput("qOut1", type, {tokens, heads, 64});
    AddCache("kvCacheOut1", type, 64);
  }
  tensors_["kvCache"] = tensors_["kvCacheOut0"];
  tensors_["kvCacheRope"] = tensors_["kvCacheOut1"];
  if (c.cache_mode == 2) {
    AddFloats("ctkvScale", {1}, {model.kv_scale});
    AddFloats("qNopeScale", {heads}, model.q_factors);
  }
}

template <class Element>
void Step::Add(const std::string& name, aclDataType type, const Shape& shape,
               const std::vector<Element>& values, aclFormat format) {
  const size_t bytes = values.size() * sizeof(Element);
  tensors_[name] = {{type, format}, Allocate(bytes), nullptr, bytes};
  Reshape(name, shape);
  aclrtMemcpy(tensors_[name].deviceData, bytes, values.data(), bytes, ACL_MEMCPY_HOST_TO_DEVICE);
}

void Step::AddFloats(const std::string& name, const Shape& shape, const Floats& values,
                     aclFormat format) {
  std::vector<uint16_t> bits(values.size());
  std::ranges::transform(values, bits.begin(), [&](float v) { return BitsOf(v, case_.type); });
  Add(name, case_.type == Type::kHalf ? ACL_FLOAT16 : ACL_BF16, shape, bits, format);
}

void Step::AddLayer(const char* suffix, const Layer& layer) {
  const auto named = [&](std::string name) { return name.append(suffix); };
  const Shape columns = {std::ssize(layer.descale)};
  AddFloats(named("gamma"), {std::ssize(layer.gamma)}, layer.gamma);
  AddFloats(named("beta"), {std::ssize(layer.beta)}, layer.beta);
  if (case_.type == Type::kHalf && !case_.per_token) {
    std::vector<uint64_t> words(layer.descale.size());
    atb::Utils::QuantParamConvert(layer.descale.data(), words.data(), words.size());
    Add(named("deScale"), ACL_INT64, columns, words);
  } else {
    Add(named("deScale"), ACL_FLOAT, columns, layer.descale);
  }
  if (case_.per_token) return;
  AddFloats(named("quantScale"), {1}, {layer.scale});
  Add(named("quantOffset"), ACL_INT8, {1}, std::vector{layer.offset});
  Add(named("bias"), ACL_INT32, columns, layer.bias);
}

void Step::AddOutput(const std::string& name, aclDataType type, const Shape& shape,
                     aclFormat format) {
  const int64_t elements = std::reduce(shape.begin(), shape.end(), int64_t{1}, std::multiplies());
  Add(name, type, shape, std::vector<char>(elements * aclDataTypeSize(type), kUnwritten), format);
}

void Step::AddCache(const std::string& name, aclDataType type, int64_t width) {
  if (case_.cache_mode < 2) return AddOutput(name, type, {pages_, case_.page_rows, 1, width});
  const int64_t strip = type == ACL_INT8 ? 32 : 16;
  AddOutput(name, type, {pages_, width / strip, 128, strip}, ACL_FORMAT_FRACTAL_NZ);
}

void Step::Reshape(const std::string& name, const Shape& shape) {
  atb::Dims& dims = tensors_[name].desc.shape;
  dims.dimNum = shape.size();
  std::ranges::copy(shape, dims.dims);
}

uint8_t* Step::Allocate(size_t bytes) {
  return static_cast<uint8_t*>(
      memory_.emplace_back(foothill::testing::AllocateOnDevice(bytes)).get());
}

std::vector<std::string> Step::OutputNames() const {
  if (case_.cache_mode == 0) return {"qOut0", "kvCacheOut0"};
  return {"qOut0", "kvCacheOut0", "qOut1", "kvCacheOut1"};
}

atb::infer::MlaPreprocessParam Step::Param() const {
  using Param = atb::infer::MlaPreprocessParam;
  return {.cacheMode = static_cast<Param::CacheMode>(case_.cache_mode),
          .quantMode = static_cast<Param::QuantMode>(case_.per_token)};
}

atb::VariantPack Step::Pack() {
  atb::VariantPack pack;
  for (const char* name : kInputNames) pack.inTensors.push_back(tensors_[name]);
  for (const std::string& name : OutputNames()) pack.outTensors.push_back(tensors_[name]);
  return pack;
}

Mki::LaunchParam Step::KernelTensors() {
  const auto convert = [&](const char* name) {
    const atb::Tensor& tensor = tensors_[name];
    Mki::Tensor converted{{static_cast<Mki::TensorDType>(tensor.desc.dtype),
                           static_cast<Mki::TensorFormat>(tensor.desc.format)},
                          tensor.deviceData,
                          tensor.dataSize};
    converted.desc.dims.assign(tensor.desc.shape.dims,
                               tensor.desc.shape.dims + tensor.desc.shape.dimNum);
    return converted;
  };
  Mki::LaunchParam launch;
  for (const char* name :
       {"input",    "gamma0",   "beta0",       "quantScale0",  "quantOffset0", "wdqkv", "bias0",
        "gamma1",   "beta1",    "quantScale1", "quantOffset1", "gamma2",       "sin",   "cos",
        "sin",      "cos",      "kvCache",     "slotmapping",  "wuq",          "bias1", "wuk",
        "deScale0", "deScale1", "ctkvScale",   "qNopeScale"}) {
    launch.AddInTensor(convert(name));
  }
  for (const char* name : {"qOut0", "kvCacheOut0", "qOut1", "kvCacheOut1"}) {
    launch.AddOutTensor(convert(name));
  }
  return launch;
}

atb::Status Step::Plan(atb::Operation** operation, uint64_t* bytes,
                       const std::map<std::string, aclTensor*>& replaced) {
  std::vector<std::shared_ptr<aclTensor>> owned;
  const auto handle = [&](const char* name) -> aclTensor* {
    if (replaced.contains(name)) return replaced.at(name);
    const auto& [type, format, shape] = tensors_[name].desc;
    if (shape.dimNum == 0) return nullptr;
    aclTensor* made = aclCreateTensor(shape.dims, shape.dimNum, type, nullptr, 0, format,
                                      shape.dims, shape.dimNum, tensors_[name].deviceData);
    return owned.emplace_back(made, aclDestroyTensor).get();
  };
  const auto plan = [&]<size_t... kIndex>(std::index_sequence<kIndex...>) {
    return AtbMLAPreprocessGetWorkspaceSize(handle(kInputNames[kIndex])..., 1536, 64, 64, 1e-5f, 2,
                                            2, true, true, true, case_.cache_mode, case_.per_token,
                                            handle("qOut0"), handle("kvCacheOut0"), handle("qOut1"),
                                            handle("kvCacheOut1"), bytes, operation, Context());
  };
  return plan(std::make_index_sequence<std::size(kInputNames)>());
}

atb::Status Step::Queue() {
  atb::Operation* operation = nullptr;
  uint64_t bytes = 0;
  atb::Status status = Plan(&operation, &bytes);
  if (status == 0) status = AtbMLAPreprocess(Allocate(bytes), bytes, operation, Context());
  atb::DestroyOperation(operation);
  return status;
}

AssertionResult Step::MatchesReference() {
  const Model& model = ModelOf(case_);
  const std::vector<std::string> names = OutputNames();
  std::vector<Expectation> outputs;
  outputs.reserve(names.size());
  for (const std::string& name : names) outputs.emplace_back(tensors_[name], case_.type);
  // A row of q or of the cache, and its rope part, which in mode 0 is in the same tensor.
  const auto put = [&](size_t output, size_t row, Floats values, float factor, const float* rope) {
    if (case_.cache_mode == 2) {
      for (float& value : values) value *= factor;
    }
    outputs[output].Put(row, case_.cache_mode == 0 ? 576 : 512, 0, values.data(), 512);
    if (case_.cache_mode == 0) return outputs[output].Put(row, 576, 512, rope, 64);
    outputs[output + 2].Put(row, 64, 0, rope, 64);
  };
  for (int i = 0; i < case_.tokens; ++i) {
    const Token& token = TokenOf(model, i);
    for (int head = 0; head < case_.heads; ++head) {
      const float* q = &token.q[head * 512];
      put(0, i * case_.heads + head, {q, q + 512}, model.q_factors[head], &token.q_rope[head * 64]);
    }
    if (slots()[i] != -1) put(1, slots()[i], token.kv, 1 / model.kv_scale, token.key.data());
  }
  AssertionResult summary = AssertionSuccess();
  for (size_t i = 0; i < names.size(); ++i) {
    AssertionResult verdict = outputs[i].Judge();
    if (!verdict) return verdict << ", in " << names[i];
    summary << names[i] << ": " << verdict.message() << "\n";
  }
  return summary;
}

AssertionResult Step::IsUntouched() {
  for (const std::string& name : OutputNames()) {
    if (BytesOf(tensors_[name]).find_first_not_of(kUnwritten) != std::string_view::npos) {
      return AssertionFailure() << name << " was written";
    }
  }
  return AssertionSuccess();
}

size_t Step::Digest() {
  size_t digest = 0;
  for (const std::string& name : OutputNames()) {
    digest = digest * 31 + std::hash<std::string_view>()(BytesOf(tensors_[name]));
  }
  return digest;
}

}  // namespace mla_test
