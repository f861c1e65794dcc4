#include <algorithm>
#include <cstring>
#include <map>
#include <random>

#include "aclnnop/aclnn_dynamic_quant.h"
#include "tests/kernels/opapi/floats.h"
#include "tests/support/aclnn_test.h"

namespace foothill::testing {
namespace {

using Bytes = std::vector<uint8_t>;
using Halves = std::vector<uint16_t>;
using Floats = std::vector<float>;

// A prefix says how many bits the exponent has; it is a sign and a magnitude with a hidden 1.
float HiFloat8Value(int code) {
  if (code < 8) return code == 0 ? 0 : std::ldexp(1.0F, code - 23);
  const int exponent_bits = code >= 32 ? 1 + code / 32 : code / 16;
  const int fraction_bits = std::min(3, 5 - exponent_bits);
  int exponent = 0;
  if (exponent_bits > 0) {
    const int top = 1 << (exponent_bits - 1);
    const int field = code >> fraction_bits;
    exponent = (top + field % top) * ((field & top) != 0 ? -1 : 1);
  }
  return std::ldexp(1.0F + std::ldexp(code % (1 << fraction_bits), -fraction_bits), exponent);
}

// An output type, by its values.
class Levels {
 public:
  explicit Levels(aclDataType type) : type_(type) {
    const int fraction_bits = type == ACL_FLOAT8_E4M3FN ? 3 : 2;
    const int bias = type == ACL_FLOAT8_E4M3FN ? 7 : 15;
    for (int code = 0; code < 128 && !is_integer(); ++code) {
      const int exponent = code >> fraction_bits;
      const int significand = code % (1 << fraction_bits) + (exponent > 0 ? 1 << fraction_bits : 0);
      const float value =
          type == ACL_HIFLOAT8
              ? HiFloat8Value(code)
              : std::ldexp(significand, std::max(exponent, 1) - bias - fraction_bits);
      if (value <= highest()) codes_[value] = code;
    }
  }

  bool is_packed() const { return type_ == ACL_INT4 || type_ == ACL_INT32; }
  bool is_integer() const { return type_ == ACL_INT8 || is_packed(); }
  float lowest() const { return is_integer() ? -highest() - 1 : -highest(); }
  float highest() const {
    if (is_integer()) return is_packed() ? 7 : 127;
    return type_ == ACL_FLOAT8_E4M3FN ? 448 : type_ == ACL_FLOAT8_E5M2 ? 57344 : 32768;
  }

  uint8_t Encode(float value) const {
    if (std::isnan(value)) return 0;
    value = std::clamp(value, lowest(), highest());
    if (is_integer()) return std::lrint(value) & (is_packed() ? 0xF : 0xFF);
    const float magnitude = std::fabs(value);
    auto chosen = codes_.lower_bound(magnitude);
    if (chosen->first != magnitude) {
      const float middle = (chosen->first + std::prev(chosen)->first) / 2;
      const bool tie_goes_up = type_ == ACL_HIFLOAT8 || chosen->second % 2 == 0;
      if (magnitude < middle || (magnitude == middle && !tie_goes_up)) --chosen;
    }
    const bool is_signed = std::signbit(value) && (type_ != ACL_HIFLOAT8 || chosen->second != 0);
    return chosen->second | (is_signed ? 0x80 : 0);
  }

 private:
  aclDataType type_;
  std::map<float, int> codes_;
};

struct Problem {
  aclDataType x_type;
  aclDataType y_type;
  Dims shape;
  Halves x;
  Halves smooth = {};
  std::vector<int32_t> group_ends = {};
  bool asymmetric = false;

  int64_t length() const { return shape.back(); }
  Dims rows() const { return {shape.begin(), shape.end() - 1}; }
};

struct Answer {
  Bytes y;
  Floats scale;
  Floats offset;
};

Answer Reference(const Problem& problem) {
  const Levels levels(problem.y_type);
  Answer answer{Bytes(problem.x.size() / (levels.is_packed() ? 2 : 1)), {}, {}};
  const int64_t length = problem.length();
  for (int64_t row = 0; row < ElementsOf(problem.rows()); ++row) {
    const int64_t group =
        std::ranges::upper_bound(problem.group_ends, row) - problem.group_ends.begin();
    Floats values(length);
    float high = -INFINITY;
    float low = INFINITY;
    for (int64_t i = 0; i < length; ++i) {
      values[i] = Widen(problem.x_type, problem.x[row * length + i]);
      if (!problem.smooth.empty())
        values[i] *= Widen(problem.x_type, problem.smooth[group * length + i]);
      high = std::isnan(values[i]) ? NAN : std::max(high, values[i]);
      low = std::min(low, values[i]);
    }
    const float scale = problem.asymmetric
                            ? (high - low) * (1 / (levels.highest() - levels.lowest()))
                            : std::max(high, -low) * (1 / levels.highest());
    answer.scale.push_back(scale);
    if (problem.asymmetric) answer.offset.push_back(levels.highest() - high / scale);
    for (int64_t i = 0, at = row * length; i < length; ++i, ++at) {
      const float quotient = values[i] / scale;
      const uint8_t code =
          levels.Encode(problem.asymmetric ? quotient + answer.offset.back() : quotient);
      answer.y[levels.is_packed() ? at / 2 : at] |= levels.is_packed() ? code << at % 2 * 4 : code;
    }
  }
  return answer;
}

void ExpectRight(const Problem& problem) {
  SCOPED_TRACE(::testing::Message()
               << "types " << problem.x_type << " to " << problem.y_type << ", shape "
               << ::testing::PrintToString(problem.shape) << ", " << problem.smooth.size()
               << " smooth scales, " << problem.group_ends.size() << " groups, asymmetric "
               << problem.asymmetric);
  Answer expected = Reference(problem);
  const int64_t groups = std::ssize(problem.group_ends);
  Dims y_shape = problem.shape;
  if (problem.y_type == ACL_INT32) y_shape.back() /= 8;
  const Tensor x(problem.x_type, problem.shape, problem.x);
  const Tensor smooth(problem.x_type,
                      groups > 0 ? Dims{groups, problem.length()} : Dims{problem.length()},
                      problem.smooth);
  const Tensor ends(ACL_INT32, {groups}, problem.group_ends);
  expected.y.resize(expected.y.size() + 32, 0x55);
  const Tensor y(problem.y_type, y_shape, Bytes(expected.y.size(), 0x55));
  const Tensor scale(ACL_FLOAT, problem.rows(), Floats(expected.scale.size(), -1));
  const Tensor offset(ACL_FLOAT, problem.rows(), Floats(expected.offset.size(), -1));
  const auto optional = [](bool present, const aclTensor* tensor) {
    return present ? tensor : nullptr;
  };
  const aclTensor* const smooth_scales = optional(!problem.smooth.empty(), smooth);
  if (groups == 0 && !problem.asymmetric) {
    ASSERT_TRUE(Prepared(aclnnDynamicQuantGetWorkspaceSize, x, smooth_scales, y, scale)
                    .Run(aclnnDynamicQuant));
  } else {
    ASSERT_TRUE(Prepared(aclnnDynamicQuantV2GetWorkspaceSize, x, smooth_scales,
                         optional(groups > 0, ends), problem.y_type, y, scale,
                         optional(problem.asymmetric, offset))
                    .Run(aclnnDynamicQuantV2));
  }
  const auto same = [](float a, float b) { return a == b || (std::isnan(a) && std::isnan(b)); };
  EXPECT_TRUE(std::ranges::equal(scale.storage(), expected.scale, same));
  EXPECT_TRUE(std::ranges::equal(offset.storage(), expected.offset, same));
  const auto [wanted, got] = std::mismatch(expected.y.begin(), expected.y.end(), y.data());
  EXPECT_TRUE(wanted == expected.y.end())
      << "byte " << got - y.data() << " is " << +*got << ", not " << +*wanted;
}

constexpr aclDataType kOutputs[] = {ACL_INT8,          ACL_INT4,        ACL_INT32,
                                    ACL_FLOAT8_E4M3FN, ACL_FLOAT8_E5M2, ACL_HIFLOAT8};

Halves RandomHalves(aclDataType type, int64_t count, std::mt19937& random) {
  Halves values(count);
  for (uint16_t& value : values) {
    const uint32_t bits = random();
    value =
        Narrow(type, std::ldexp(static_cast<int16_t>(bits), -12 - static_cast<int>(bits >> 29)));
  }
  return values;
}

// The shapes have rows that fit twice in UB, once, and not at all, and more rows than a core takes
// at once.
TEST(DynamicQuant, MatchesTheFormulaForEveryTypeAndTiling) {
  std::mt19937 random(3);
  int turn = 0;
  for (const Dims& base :
       {Dims{1, 1}, {2, 3, 37}, {150, 200}, {19000, 1}, {2, 12001}, {3, 23003}}) {
    for (const aclDataType y_type : kOutputs) {
      for (const int groups : {-1, 0, 3}) {
        Dims shape = base;
        const int64_t multiple = y_type == ACL_INT32 ? 8 : y_type == ACL_INT4 ? 2 : 1;
        shape.back() += (multiple - shape.back() % multiple) % multiple;
        if (ElementsOf(base) > 10000 && y_type != ACL_INT8 && random() % 3 != 0) continue;
        const aclDataType x_type = ++turn % 2 == 0 ? ACL_FLOAT16 : ACL_BF16;
        Problem problem{x_type, y_type, shape, RandomHalves(x_type, ElementsOf(shape), random)};
        if (groups >= 0)
          problem.smooth = RandomHalves(x_type, std::max(groups, 1) * shape.back(), random);
        const auto rows = static_cast<int32_t>(ElementsOf(problem.rows()));
        if (groups > 0) problem.group_ends = {rows / 2, rows / 2, rows};
        ExpectRight(problem);
        problem.asymmetric = true;
        if (random() % 3 == 0) ExpectRight(problem);
      }
    }
  }
}

TEST(DynamicQuant, HandlesRowsOfZerosNansInfinitiesAndTies) {
  for (const aclDataType x_type : {ACL_FLOAT16, ACL_BF16}) {
    for (const aclDataType y_type : kOutputs) {
      const float top = Levels(y_type).highest();
      const Floats values = {0,    0,   0,   0,         0,    0,      0,     0,  //
                             1,    2,   NAN, 3,         4,    5,      6,     7,  //
                             1,    2,   3,   -INFINITY, 4,    5,      6,     7,  //
                             -top, 0.5, 1.5, 2.5,       -3.5, 1.0625, 1.125, 1.1875};
      Halves x;
      for (const float value : values) x.push_back(Narrow(x_type, value));
      ExpectRight({x_type, y_type, {4, 8}, x});
    }
  }
}

TEST(DynamicQuant, SaturatesWhenTheScaleOrOffsetHasLostItsBits) {
  std::mt19937 random(5);
  for (const aclDataType y_type : kOutputs) {
    // Products down to the least subnormal, whose scale is coarse or zero.
    Problem tiny{ACL_BF16, y_type, {12, 8}, {}, Halves(8, Narrow(ACL_BF16, 0x1p-80F))};
    // Products that differ only in their last bits, so that the offset is huge.
    Problem close{ACL_FLOAT16, y_type, {12, 8}, {}, {}, {}, true};
    for (int i = 0; i < 96; ++i) {
      const float value = static_cast<float>(random() % 255) - 127;
      tiny.x.push_back(Narrow(ACL_BF16, std::ldexp(value, i / 8 - 76)));
      close.x.push_back(0x3C20 + i / 8 + i % 8);
      if (i < 8) close.smooth.push_back(0x3C20 - i);
    }
    ExpectRight(tiny);
    ExpectRight(close);
  }
}

TEST(DynamicQuant, CarriesExtremesFromOnePieceOfALongRowToTheNext) {
  constexpr int64_t kLength = 70000;
  Problem problem{ACL_FLOAT16, ACL_INT8, {4, kLength}, Halves(4 * kLength, Narrow(ACL_FLOAT16, 1))};
  const std::pair<int64_t, float> extremes[] = {
      {0, -9}, {2 * kLength - 1, 9}, {2 * kLength, NAN}, {4 * kLength - 1, NAN}};
  for (const auto& [at, value] : extremes) problem.x[at] = Narrow(ACL_FLOAT16, value);
  ExpectRight(problem);
  problem.asymmetric = true;
  ExpectRight(problem);
}

TEST(DynamicQuant, TakesViewsInAndOut) {
  std::mt19937 random(4);
  const Halves storage = RandomHalves(ACL_FLOAT16, 100, random);
  Problem problem{ACL_FLOAT16, ACL_INT32, {3, 16}, {}};
  for (const int64_t at : PositionsOf({3, 16}, {1, 5}, 2)) problem.x.push_back(storage[at]);
  const Answer answer = Reference(problem);
  const Tensor x(ACL_FLOAT16, {3, 16}, storage, {1, 5}, 2);
  const Tensor y(ACL_INT32, {3, 2}, std::vector<int32_t>(7, -1), {1, 4});
  const Tensor scale(ACL_FLOAT, {3}, Floats(5, -1), {2});
  ASSERT_TRUE(
      Prepared(aclnnDynamicQuantGetWorkspaceSize, x, nullptr, y, scale).Run(aclnnDynamicQuant));
  int32_t words[6];
  std::memcpy(words, answer.y.data(), sizeof(words));
  EXPECT_THAT(y.storage(), ::testing::ElementsAre(words[0], words[2], words[4], -1, words[1],
                                                  words[3], words[5]));
  EXPECT_EQ(scale.storage(), (Floats{answer.scale[0], -1, answer.scale[1], -1, answer.scale[2]}));
}

Tensor<uint8_t> Any(aclDataType type, const Dims& shape) {
  return {type, shape, Bytes(8 * ElementsOf(shape) + 1, 1)};
}

TEST(DynamicQuant, WritesNothingForAnEmptyInput) {
  for (const Dims& shape : {Dims{2, 0}, {0, 4}}) {
    const Tensor scale(ACL_FLOAT, {shape[0]}, Floats{7, 7});
    ASSERT_TRUE(Prepared(aclnnDynamicQuantGetWorkspaceSize, Any(ACL_BF16, shape), nullptr,
                         Any(ACL_INT8, shape), scale)
                    .Run(aclnnDynamicQuant));
    EXPECT_EQ(scale.storage(), (Floats{7, 7}));
  }
}

TEST(DynamicQuant, RefusesWithTheCause) {
  enum { kX, kSmooth, kGroups, kY, kScale, kOffset };
  const std::vector good = {Any(ACL_FLOAT16, {3, 7}), Any(ACL_FLOAT16, {2, 7}),
                            Any(ACL_INT32, {2}),      Any(ACL_INT8, {3, 7}),
                            Any(ACL_FLOAT, {3}),      Any(ACL_FLOAT, {3})};
  const auto with = [&](int index, const aclTensor* tensor, int64_t type = ACL_INT8) {
    std::vector<const aclTensor*> t(good.begin(), good.end());
    t[index] = tensor;
    return Prepared(aclnnDynamicQuantV2GetWorkspaceSize, t[kX], t[kSmooth], t[kGroups], type, t[kY],
                    t[kScale], t[kOffset])
        .status;
  };
  for (const int required : {kX, kY, kScale})
    EXPECT_TRUE(IsRefused(with(required, nullptr), 161001, "is null"));
  const std::tuple<int, aclDataType, Dims, const char*> cases[] = {
      {kX, ACL_FLOAT, {3, 7}, "dtype of x is DT_FLOAT,"},
      {kX, ACL_FLOAT16, {7}, "rank 1"},
      {kX, ACL_FLOAT16, Dims(9, 1), "rank 9"},
      {kSmooth, ACL_BF16, {2, 7}, "dtype of smoothScalesOptional"},
      {kSmooth, ACL_FLOAT16, {7}, "smoothScalesOptional is [7], but must be [2, 7]"},
      {kGroups, ACL_BF16, {2}, "dtype of groupIndexOptional"},
      {kGroups, ACL_INT32, {1025}, "1 to 1024 groups"},
      {kY, ACL_FLOAT, {3, 7}, "dtype of yOut"},
      {kY, ACL_INT8, {7, 3}, "shape of yOut"},
      {kY, ACL_INT4, {3, 7}, "multiple of 2"},
      {kY, ACL_INT32, {3, 1}, "multiple of 8"},
      {kY, ACL_HIFLOAT8, {3, 7}, "dstType is 2"},
      {kScale, ACL_FLOAT16, {3}, "dtype of scaleOut"},
      {kScale, ACL_FLOAT, {3, 1}, "shape of scaleOut"},
      {kOffset, ACL_FLOAT, {2}, "shape of offsetOut"}};
  for (const auto& [index, type, shape, part] : cases) {
    EXPECT_TRUE(IsRefused(with(index, Any(type, shape)), 161002, part)) << part;
  }
  EXPECT_TRUE(IsRefused(with(kSmooth, nullptr), 161002, "needs smoothScalesOptional"));
  EXPECT_TRUE(IsRefused(with(kGroups, nullptr), 161002, "[2, 7], but must be [7]"));
}

}  // namespace
}  // namespace foothill::testing
