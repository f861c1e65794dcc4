// MLA preprocessing in plain scalar loops, and seeded data for it. It shares no code with Foothill.
#pragma once

#include <cstdint>
#include <vector>

namespace mla_test {

using Floats = std::vector<float>;

enum class Type { kHalf, kBFloat16 };

// Both round to nearest, ties to even.
uint16_t BitsOf(float value, Type type);
float ValueOf(uint16_t bits, Type type);

// Through half, and saturating.
float ToInt8(float value);

// Row-major, as [column of the result][depth].
struct Weights {
  explicit Weights(int heads);

  int heads;
  std::vector<int8_t> wdqkv;
  std::vector<int8_t> wuq;
};

// A norm, a quantisation and a projection.
struct Layer {
  Floats gamma;
  Floats beta;
  float scale;
  int8_t offset;
  std::vector<int32_t> bias;
  Floats descale;
};

// Floats that the operator takes as half or bfloat16 have been rounded to it.
struct Model {
  Model(const Weights& weights, Type type, bool per_token);

  const Weights& weights;
  Type type;
  bool per_token;
  Layer down;
  Layer up;
  Floats gamma2;
  Floats wuk;  // [head][128][512]
  float kv_scale;
  Floats q_factors;
};

struct Token {
  // Token 5 is all zeros.
  Token(const Model& model, int index);

  Floats x;
  Floats cos;
  Floats sin;

  // The results. Only kv has yet to be rounded, since an int8 cache takes it as it is.
  Floats q;       // [head][512]
  Floats q_rope;  // [head][64]
  Floats kv;
  Floats key;
};

}  // namespace mla_test
