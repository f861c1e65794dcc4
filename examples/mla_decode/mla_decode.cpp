// One decode step of DeepSeek's multi-head latent attention, up to the attention itself: each
// sequence's new token becomes a query, and a row of the paged cache.
//
// It uses half, scales for each token, and one cache with the rope part last. The check is the same
// layer in plain floats, without quantisation, so the two agree to about a hundredth.
#include <algorithm>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <random>
#include <vector>

#include "atb/atb_acl.h"

using Floats = std::vector<float>;
using Shape = std::vector<int64_t>;

constexpr int64_t kSequences = 4;
constexpr int64_t kHeads = 8;
constexpr int64_t kPages = 4;
constexpr int64_t kPageRows = 16;

constexpr int64_t kHidden = 7168;
constexpr int64_t kKv = 512;
constexpr int64_t kRope = 64;
constexpr int64_t kLatentQ = 1536;
constexpr int64_t kPlain = 128;
constexpr int64_t kRow = kKv + kRope;

static void Check(int error) {
  if (error == 0) return;
  const char* message = aclGetRecentErrMsg();
  std::fprintf(stderr, "error %d: %s\n", error, message != nullptr ? message : "");
  std::exit(EXIT_FAILURE);
}

static std::minstd_rand generator;

// Values that half holds exactly.
static Floats Random(int64_t count, float low, float high) {
  Floats values(count);
  std::uniform_real_distribution<float> uniform(low, high);
  for (float& value : values) value = aclFloat16ToFloat(aclFloatToFloat16(uniform(generator)));
  return values;
}

// A norm, then a product with int8 weights that have a scale for each column of the result.
struct Layer {
  Layer(int64_t inputs, int64_t outputs)
      : depth(inputs),
        columns(outputs),
        gamma(Random(depth, 0.5f, 1.5f)),
        beta(Random(depth, -0.1f, 0.1f)),
        descale(Random(columns, 1e-4f, 3e-4f)),
        weights(columns * depth) {
    for (int8_t& weight : weights) weight = static_cast<int8_t>(generator() >> 8);
  }

  // In the NZ format the depth is cut into strips of 32, and each strip holds all the columns.
  int8_t WeightAt(int64_t column, int64_t k) const {
    return weights[(k / 32 * columns + column) * 32 + k % 32];
  }

  int64_t depth, columns;
  Floats gamma, beta, descale;
  std::vector<int8_t> weights;
};

// Owns the tensors that it makes.
class Device {
 public:
  Device() = default;
  Device(const Device&) = delete;
  Device& operator=(const Device&) = delete;
  ~Device() {
    for (aclTensor* tensor : tensors_) aclDestroyTensor(tensor);
    for (void* memory : memory_) aclrtFree(memory);
  }

  void* Allocate(size_t bytes) {
    Check(aclrtMalloc(&memory_.emplace_back(), bytes, ACL_MEM_MALLOC_HUGE_FIRST));
    return memory_.back();
  }

  template <class T>
  aclTensor* Put(const std::vector<T>& values, aclDataType type, const Shape& shape,
                 aclFormat format = ACL_FORMAT_ND) {
    const size_t bytes = values.size() * sizeof(T);
    void* data = Allocate(bytes);
    Check(aclrtMemcpy(data, bytes, values.data(), bytes, ACL_MEMCPY_HOST_TO_DEVICE));
    return tensors_.emplace_back(aclCreateTensor(shape.data(), shape.size(), type, nullptr, 0,
                                                 format, shape.data(), shape.size(), data));
  }

  aclTensor* PutHalves(const Floats& values, const Shape& shape) {
    std::vector<aclFloat16> halves(values.size());
    std::transform(values.begin(), values.end(), halves.begin(), aclFloatToFloat16);
    return Put(halves, ACL_FLOAT16, shape);
  }

  aclTensor* PutWeights(const Layer& layer) {
    return Put(layer.weights, ACL_INT8, {1, layer.depth / 32, layer.columns, 32},
               ACL_FORMAT_FRACTAL_NZ);
  }

  static void GetHalves(const aclTensor* tensor, Floats& values) {
    std::vector<aclFloat16> halves(values.size());
    const size_t bytes = halves.size() * sizeof(aclFloat16);
    void* data = nullptr;
    Check(aclGetRawTensorAddr(tensor, &data));
    Check(aclrtMemcpy(halves.data(), bytes, data, bytes, ACL_MEMCPY_DEVICE_TO_HOST));
    std::transform(halves.begin(), halves.end(), values.begin(), aclFloat16ToFloat);
  }

 private:
  std::vector<void*> memory_;
  std::vector<aclTensor*> tensors_;
};

struct Step {
  Step() {
    for (const int32_t position : {5, 15, 0, 9}) {
      // Each sequence has one page.
      slots.push_back(static_cast<int32_t>(slots.size() * kPageRows) + position);
      for (int64_t i = 0; i < kRope; ++i) {
        const float angle = position * std::pow(10000.0f, -(i % 32) / 32.0f);
        cos.push_back(std::cos(angle));
        sin.push_back(std::sin(angle));
      }
    }
  }

  Layer down{kHidden, kRow + kLatentQ};
  Layer up{kLatentQ, kHeads*(kPlain + kRope)};
  Floats kv_gamma = Random(kKv, 0.5f, 1.5f);
  Floats wuk = Random(kHeads * kPlain * kKv, -0.1f, 0.1f);
  Floats x = Random(kSequences * kHidden, -1, 1);
  Floats cos, sin;
  std::vector<int32_t> slots;
};

static void RunOnDevice(const Step& step, Floats& q, Floats& cache) {
  aclrtStream stream = nullptr;
  atb::Context* context = nullptr;
  Check(aclrtCreateStream(&stream));
  Check(atb::CreateContext(&context));
  Check(context->SetExecuteStream(stream));

  Device device;
  const Layer &down = step.down, &up = step.up;
  aclTensor* q_out = device.PutHalves(q, {kSequences, kHeads, kRow});
  aclTensor* kv_cache = device.PutHalves(cache, {kPages, kPageRows, 1, kRow});
  aclTensor* unused = nullptr;
  using Param = atb::infer::MlaPreprocessParam;
  atb::Operation* operation = nullptr;
  uint64_t bytes = 0;
  // clang-format off
  Check(AtbMLAPreprocessGetWorkspaceSize(
      device.PutHalves(step.x, {kSequences, kHidden}),
      device.PutHalves(down.gamma, {kHidden}), device.PutHalves(down.beta, {kHidden}),
      unused, unused,
      device.PutWeights(down), device.Put(down.descale, ACL_FLOAT, {down.columns}), unused,
      device.PutHalves(up.gamma, {kLatentQ}), device.PutHalves(up.beta, {kLatentQ}),
      unused, unused,
      device.PutWeights(up), device.Put(up.descale, ACL_FLOAT, {up.columns}), unused,
      device.PutHalves(step.kv_gamma, {kKv}),
      device.PutHalves(step.cos, {kSequences, kRope}),
      device.PutHalves(step.sin, {kSequences, kRope}),
      device.PutHalves(step.wuk, {kHeads, kPlain, kKv}),
      kv_cache, unused, device.Put(step.slots, ACL_INT32, {kSequences}), unused, unused,
      kLatentQ, kRope, kRope, 1e-6f, 2, 2, true, true, true,
      Param::KVCACHE, Param::PER_TOKEN_QUANT_SYMM,
      q_out, kv_cache, unused, unused, &bytes, &operation, context));
  // clang-format on
  Check(AtbMLAPreprocess(device.Allocate(bytes), bytes, operation, context));
  Check(aclrtSynchronizeStream(stream));
  Device::GetHalves(q_out, q);
  Device::GetHalves(kv_cache, cache);

  Check(atb::DestroyOperation(operation));
  Check(atb::DestroyContext(context));
  Check(aclrtDestroyStream(stream));
}

static Floats Normalize(const float* values, const Floats& gamma) {
  float squares = 0;
  for (size_t i = 0; i < gamma.size(); ++i) squares += values[i] * values[i];
  Floats result = gamma;
  const float rms = std::sqrt(squares / gamma.size() + 1e-6f);
  for (size_t i = 0; i < gamma.size(); ++i) result[i] *= values[i] / rms;
  return result;
}

static Floats Apply(const Layer& layer, const float* values) {
  const Floats normal = Normalize(values, layer.gamma);
  Floats result(layer.columns);
  for (int64_t column = 0; column < layer.columns; ++column) {
    float sum = 0;
    for (int64_t k = 0; k < layer.depth; ++k) {
      sum += (normal[k] + layer.beta[k]) * layer.WeightAt(column, k);
    }
    result[column] = sum * layer.descale[column];
  }
  return result;
}

static void RunOnHost(const Step& step, Floats& q, Floats& cache) {
  for (int64_t token = 0; token < kSequences; ++token) {
    const auto rotate = [&](const float* v, float* to) {
      for (int64_t i = 0; i < kRope; ++i) {
        const float partner = i < kRope / 2 ? -v[i + kRope / 2] : v[i - kRope / 2];
        to[i] = v[i] * step.cos[token * kRope + i] + partner * step.sin[token * kRope + i];
      }
    };
    const Floats latent = Apply(step.down, &step.x[token * kHidden]);
    const Floats kv = Normalize(latent.data(), step.kv_gamma);
    rotate(&latent[kKv], std::copy(kv.begin(), kv.end(), &cache[step.slots[token] * kRow]));

    const Floats queries = Apply(step.up, &latent[kRow]);
    for (int64_t head = 0; head < kHeads; ++head) {
      const float* query = &queries[head * (kPlain + kRope)];
      float* to = &q[(token * kHeads + head) * kRow];
      for (int64_t i = 0; i < kPlain * kKv; ++i) {
        to[i % kKv] += query[i / kKv] * step.wuk[head * kPlain * kKv + i];
      }
      rotate(query + kPlain, to + kKv);
    }
  }
}

// Compares row by row. A row that should be all zeros must be exactly so.
static bool Agree(const char* name, const Floats& actual, const Floats& expected) {
  for (size_t row = 0; row < actual.size() / kRow; ++row) {
    float errors = 0, squares = 0;
    for (size_t i = row * kRow; i < (row + 1) * kRow; ++i) {
      errors += (actual[i] - expected[i]) * (actual[i] - expected[i]);
      squares += expected[i] * expected[i];
    }
    if (!(std::sqrt(errors) <= 0.02f * std::sqrt(squares))) {
      std::fprintf(stderr, "mla_decode: row %zu of %s is wrong\n", row, name);
      return false;
    }
  }
  return true;
}

int main() {
  const Step step;
  Floats q(kSequences * kHeads * kRow), cache(kPages * kPageRows * kRow);
  Floats expected_q = q, expected_cache = cache;

  Check(aclInit(nullptr));
  Check(aclrtSetDevice(0));
  RunOnDevice(step, q, cache);
  Check(aclrtResetDevice(0));
  Check(aclFinalize());

  RunOnHost(step, expected_q, expected_cache);
  if (!Agree("q", q, expected_q) || !Agree("the cache", cache, expected_cache)) return EXIT_FAILURE;
  std::puts("mla_decode: the queries and the cache are right");
}
