// Every form of every call in the table, for every type that it takes.
#include <cmath>
#include <map>

#include "tests/acl_compat/ascendc_arithmetic/tensors.h"

namespace foothill::testing {
namespace {

using namespace AscendC;
using ascendc::kElementType;

// With 3 in dst, 4 in the first source, and 2 in the second or as the scalar.
float ExpectedOf(const std::string& call) {
  static const std::map<std::string, float> kResults = {
      {"Abs", 4},         {"Exp", 54.598F},    {"Ln", 1.3863F},
      {"Not", -5},        {"Relu", 4},         {"Reciprocal", 0.25F},
      {"Rsqrt", 0.5F},    {"Sqrt", 2},         {"Add", 6},
      {"Sub", 2},         {"Mul", 8},          {"Div", 2},
      {"Max", 4},         {"Min", 2},          {"AddRelu", 6},
      {"SubRelu", 2},     {"FusedMulAdd", 14}, {"FusedMulAddRelu", 14},
      {"MulAddRelu", 14}, {"And", 0},          {"Or", 6},
      {"Adds", 6},        {"Muls", 8},         {"Maxs", 4},
      {"Mins", 2},        {"LeakyRelu", 4},    {"ShiftLeft", 16},
      {"ShiftRight", 1},  {"MulAddDst", 11},   {"MulCast", 8},
      {"AddReluCast", 6}, {"SubReluCast", 2},  {"AddDeqRelu", 15},
      {"Axpy", 11},       {"Duplicate", 2},    {"Cast", 4},
      {"CastDeq", 10},    {"CastDequant", 10}};
  return kResults.at(call);
}

// Expects the call's result in the elements listed, and no other to have changed.
void ExpectResults(const char* call, const std::vector<float>& values,
                   const std::vector<int>& indices, bool is_unsigned) {
  float result = ExpectedOf(call);
  if (is_unsigned && result < 0) result += 65536;
  std::vector<float> expected(values.size(), 3);
  for (const int index : indices) expected[index] = result;
  for (size_t i = 0; i < values.size(); ++i) {
    ASSERT_NEAR(values[i], expected[i], expected[i] * (expected[i] < 0 ? 0 : 1e-3))
        << call << ", element " << i;
  }
}

// The sources' repeats lie side by side, and dst's 9 blocks apart.
constexpr UnaryRepeatParams kUnary(1, 1, 9, 8);
constexpr BinaryRepeatParams kBinary(1, 1, 1, 9, 8, 8);

// `by_count` and `by_mask` take dst, two sources and the scalar; the second then takes a mask, and
// whether to set it as a std::bool_constant.
template <class To, class From, class ByCount, class ByMask>
void CheckForms(const char* call, ByCount by_count, ByMask by_mask) {
  EXPECT_TRUE(IsClean(RunKernel([&] {
    SetDeqScale(static_cast<half>(2.5F));
    const LocalTensor<From> a = Filled<From>(1, 4);
    const LocalTensor<From> b = Filled<From>(2, 2);
    const auto scalar = static_cast<From>(2);
    const auto expect = [&](const std::vector<int>& indices) {
      ExpectResults(call, ValuesIn<To>(0), indices, std::is_unsigned_v<To>);
    };
    constexpr int kNext = 9 * 32 / sizeof(To);

    by_count(Filled<To>(0, 3), a, b, scalar, 150);
    std::vector<int> leading(150);
    for (int i = 0; i < 150; ++i) leading[i] = i;
    expect(leading);

    by_mask(Filled<To>(0, 3), a, b, scalar, 2, std::true_type());
    expect({0, 1, kNext, kNext + 1});

    uint64_t bits[] = {0x10004, 0};
    by_mask(Filled<To>(0, 3), a, b, scalar, bits, std::true_type());
    expect({2, 16, kNext + 2, kNext + 16});

    SetVectorMask<From>(0, 8);
    by_mask(Filled<To>(0, 3), a, b, scalar, MASK_PLACEHOLDER, std::false_type());
    expect({3, kNext + 3});
  }))) << call;
}

template <class Call, class T, class Check>
void CheckIfTaken(Check check) {
  if constexpr ((Call::kTypes & ascendc::SetOf(kElementType<T>)) != 0) check(T());
}

template <class Call, class Check>
void ForEachType(Check check) {
  [&]<class... T>(T...) { (CheckIfTaken<Call, T>(check), ...); }(
      half(), bfloat16_t(), float(), int16_t(), uint16_t(), int32_t(), uint32_t());
}

#define UNPARENTHESISE(...) __VA_ARGS__
#define CHECK_FORMS(name, To, From, types, strides, ...)                                           \
  CheckForms<To, From>(                                                                            \
      #name,                                                                                       \
      [](auto dst, [[maybe_unused]] auto a, [[maybe_unused]] auto b, [[maybe_unused]] auto scalar, \
         int count) { name(dst, __VA_ARGS__, count); },                                            \
      [](auto dst, [[maybe_unused]] auto a, [[maybe_unused]] auto b, [[maybe_unused]] auto scalar, \
         auto mask, auto set) {                                                                    \
        name<UNPARENTHESISE types, decltype(set)::value>(dst, __VA_ARGS__, mask, 2, strides);      \
      })
#define CHECK_TYPES(name, strides, ...) \
  ForEachType<ascendc::call::name>(     \
      []<class T>(T) { CHECK_FORMS(name, T, T, (T), strides, __VA_ARGS__); })
#define CHECK_MIXED(name, To, From, strides, ...) \
  CHECK_FORMS(name, To, From, (To, From), strides, __VA_ARGS__)

TEST(Calls, TheRegularFormsReachTheRightLanesWithTheRightOperation) {
#define CHECK_Unary(operation) CHECK_UNARY
#define CHECK_Binary(operation) CHECK_BINARY
#define CHECK_Bitwise(operation) CHECK_BINARY
#define CHECK_Scalar(operation) CHECK_SCALAR
#define CHECK_Mixed(operation) CHECK_ELSEWHERE
#define CHECK_Custom CHECK_ELSEWHERE
#define CHECK_Class CHECK_ELSEWHERE
#define CHECK_UNARY(name) CHECK_TYPES(name, kUnary, a);
#define CHECK_BINARY(name) CHECK_TYPES(name, kBinary, a, b);
#define CHECK_SCALAR(name) CHECK_TYPES(name, kUnary, a, scalar);
#define CHECK_ELSEWHERE(name)
#define FOOTHILL_CALL(name, form, types) CHECK_##form(name)
#include "foothill/ascendc/table/arithmetic.def"
#undef FOOTHILL_CALL
}

TEST(Calls, SoDoThoseWithTwoTypes) {
  CHECK_MIXED(MulAddDst, half, half, kBinary, a, b);
  CHECK_MIXED(MulAddDst, float, float, kBinary, a, b);
  CHECK_MIXED(MulAddDst, float, half, kBinary, a, b);
  CHECK_MIXED(Axpy, half, half, kUnary, a, scalar);
  CHECK_MIXED(Axpy, float, float, kUnary, a, scalar);
  CHECK_MIXED(Axpy, float, half, kUnary, a, scalar);
  CHECK_MIXED(MulCast, int8_t, half, kBinary, a, b);
  CHECK_MIXED(MulCast, uint8_t, half, kBinary, a, b);
  CHECK_MIXED(AddReluCast, half, float, kBinary, a, b);
  CHECK_MIXED(AddReluCast, int8_t, half, kBinary, a, b);
  CHECK_MIXED(AddReluCast, int8_t, int16_t, kBinary, a, b);
  CHECK_MIXED(SubReluCast, half, float, kBinary, a, b);
  CHECK_MIXED(SubReluCast, int8_t, half, kBinary, a, b);
  CHECK_MIXED(SubReluCast, int8_t, int16_t, kBinary, a, b);
  CHECK_MIXED(AddDeqRelu, half, int32_t, kBinary, a, b);
  CHECK_MIXED(CastDeq, half, int32_t, kUnary, a);
  CHECK_MIXED(CastDequant, half, int32_t, kUnary, a);
  CHECK_MIXED(Cast, float, half, kUnary, a, RoundMode::CAST_NONE);
  CHECK_MIXED(Cast, bfloat16_t, float, kUnary, a, RoundMode::CAST_RINT);
  CHECK_MIXED(Cast, half, uint8_t, kUnary, a, RoundMode::CAST_NONE);
  CHECK_MIXED(Cast, int64_t, float, kUnary, a, RoundMode::CAST_TRUNC);
  CHECK_MIXED(Cast, int32_t, int64_t, kUnary, a, RoundMode::CAST_NONE);
}

TEST(Calls, SoDoesDuplicate) {
#define DUPLICATE_STRIDES 1, 9
  ForEachType<ascendc::call::Duplicate>(
      []<class T>(T) { CHECK_FORMS(Duplicate, T, T, (T), DUPLICATE_STRIDES, scalar); });
}

}  // namespace
}  // namespace foothill::testing
