#include "reference.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstring>
#include <random>
#include <span>

namespace mla_test {
namespace {

float Round(float value, Type type) { return ValueOf(BitsOf(value, type), type); }

// The standard distributions differ between libraries.
class Random {
 public:
  Random(uint64_t seed, Type type) : bits_(seed), type_(type) {}

  float Between(float low, float high) { return low + (high - low) * (bits_() >> 40) * 0x1p-24f; }

  Floats Rounded(size_t count, float low, float high) {
    Floats values(count);
    for (float& value : values) value = Round(Between(low, high), type_);
    return values;
  }

  std::vector<int8_t> Bytes(size_t count) {
    std::vector<int8_t> bytes(count);
    for (size_t i = 0; i < count; i += sizeof(uint64_t)) {
      const uint64_t word = bits_();
      std::memcpy(&bytes[i], &word, sizeof(word));
    }
    return bytes;
  }

 private:
  std::mt19937_64 bits_;
  Type type_;
};

// Some codes saturate. Results are near 0.25, where one step of bfloat16 is within the tolerance.
Layer RandomLayer(Random& random, const Model& model, int depth, int columns, int8_t offset) {
  Layer layer{random.Rounded(depth, 0.5f, 1.5f),
              random.Rounded(depth, -0.2f, 0.2f),
              random.Rounded(1, 0.018f, 0.022f)[0],
              offset,
              {},
              {}};
  const float typical_sum = 3800 * std::sqrt(static_cast<float>(depth));
  for (int i = 0; i < columns; ++i) {
    layer.bias.push_back(static_cast<int32_t>(random.Between(-typical_sum, typical_sum) / 2));
    layer.descale.push_back(random.Between(0.1f, 0.3f) / typical_sum * (model.per_token ? 50 : 1));
  }
  return layer;
}

Floats Normalize(std::span<const float> values, const Floats& gamma) {
  double squares = 0;
  for (const float value : values) squares += double{value} * value;
  const float rms = std::sqrt(static_cast<float>(squares / values.size()) + 1e-6f);
  Floats result(values.size());
  for (size_t i = 0; i < values.size(); ++i) result[i] = values[i] / rms * gamma[i];
  return result;
}

Floats Project(std::span<const float> values, const Model& model, const Layer& layer,
               const std::vector<int8_t>& weights) {
  const size_t depth = values.size();
  Floats u = Normalize(values, layer.gamma);
  float largest = 0;
  for (size_t i = 0; i < depth; ++i) {
    u[i] += layer.beta[i];
    largest = std::max(largest, std::fabs(u[i]));
  }
  const float scale = model.per_token ? largest / 127 : layer.scale;
  std::vector<int16_t> codes(depth);
  for (size_t i = 0; i < depth; ++i) {
    codes[i] = ToInt8(u[i] * (1 / scale) + (model.per_token ? 0 : layer.offset));
  }

  Floats result(layer.descale.size());
  for (size_t column = 0; column < result.size(); ++column) {
    int32_t sum = 0;
    for (size_t i = 0; i < depth; ++i) sum += codes[i] * weights[column * depth + i];
    float descale = layer.descale[column];
    if (model.type == Type::kHalf && !model.per_token) {
      // The fixpipe keeps ten bits of a scale's mantissa.
      descale = std::bit_cast<float>(std::bit_cast<uint32_t>(descale) & 0xFFFFE000);
    }
    result[column] = Round(
        model.per_token ? sum * descale * scale : (sum + layer.bias[column]) * descale, model.type);
  }
  return result;
}

void AppendRotated(Floats& to, const float* v, const Token& token, Type type) {
  for (int i = 0; i < 64; ++i) {
    const float partner = i < 32 ? -v[i + 32] : v[i - 32];
    to.push_back(Round(v[i] * token.cos[i] + partner * token.sin[i], type));
  }
}

}  // namespace

uint16_t BitsOf(float value, Type type) {
  if (type == Type::kHalf) return std::bit_cast<uint16_t>(static_cast<_Float16>(value));
  const auto word = std::bit_cast<uint32_t>(value);
  return (word + 0x7FFF + (word >> 16 & 1)) >> 16;
}

float ValueOf(uint16_t bits, Type type) {
  if (type == Type::kHalf) return std::bit_cast<_Float16>(bits);
  return std::bit_cast<float>(uint32_t{bits} << 16);
}

float ToInt8(float value) {
  return std::nearbyint(std::clamp(Round(value, Type::kHalf), -128.0f, 127.0f));
}

Weights::Weights(int heads) : heads(heads) {
  Random random(1, Type::kHalf);
  wdqkv = random.Bytes(2112 * 7168);
  wuq = random.Bytes(size_t{192} * heads * 1536);
}

Model::Model(const Weights& weights, Type type, bool per_token)
    : weights(weights), type(type), per_token(per_token) {
  Random random(2, type);
  down = RandomLayer(random, *this, 7168, 2112, 3);
  up = RandomLayer(random, *this, 1536, 192 * weights.heads, -5);
  gamma2 = random.Rounded(512, 0.1f, 0.3f);
  wuk = random.Rounded(size_t{128} * 512 * weights.heads, -0.125f, 0.125f);
  kv_scale = random.Rounded(1, 0.003f, 0.004f)[0];
  q_factors = random.Rounded(weights.heads, 100, 250);
}

Token::Token(const Model& model, int index) {
  Random random(100 + index, model.type);
  // The smallest are near enough to epsilon for it to matter.
  const float size = index == 5 ? 0 : std::ldexp(3.0f, -(index % 12));
  x = random.Rounded(7168, -size, size);
  cos = random.Rounded(64, -1, 1);
  sin = random.Rounded(64, -1, 1);

  const Floats latent = Project(x, model, model.down, model.weights.wdqkv);
  kv = Normalize({&latent[0], 512}, model.gamma2);
  AppendRotated(key, &latent[512], *this, model.type);

  const Floats queries = Project({&latent[576], 1536}, model, model.up, model.weights.wuq);
  for (size_t head = 0; head < model.q_factors.size(); ++head) {
    Floats sums(512);
    for (size_t k = 0; k < 128; ++k) {
      for (size_t i = 0; i < 512; ++i) {
        sums[i] += queries[head * 192 + k] * model.wuk[(head * 128 + k) * 512 + i];
      }
    }
    for (const float sum : sums) q.push_back(Round(sum, model.type));
    AppendRotated(q_rope, &queries[head * 192 + 128], *this, model.type);
  }
}

}  // namespace mla_test
