#include "tiling/opbuild/keys.h"

#include <gmock/gmock.h>

#include "acl_compat/toolchain/driver/error.h"
#include "tiling/opbuild/description.h"

namespace foothill::opbuild {
namespace {

using driver::Tokens;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::ThrowsMessage;

// Each key, with its template arguments and any cores of its own.
std::vector<std::string> Spell(const Keys& keys) {
  std::vector<std::string> lines;
  for (const auto& [key, instance] : keys) {
    lines.push_back(std::to_string(key) + instance.template_arguments);
    if (const auto cores = instance.cores) {
      lines.back() += " " + std::to_string(cores->cube) + ":" + std::to_string(cores->vector);
    }
  }
  return lines;
}

// `$` stands for the prefix of the macros. The operator's input is half, in format 29.
std::vector<std::string> Select(const std::string& fields, const std::string& selections) {
  std::string text;
  const std::string abridged = "$ARGS_DECL(Op, " + fields + "); $SEL(" + selections + ");";
  for (const char c : abridged) {
    text += c == '$' ? "ASCENDC_TPL_" : std::string(1, c);
  }
  return Spell(TemplateKeys(Tokens(text), {{{"x", 1, 29}}, {}}));
}

TEST(TemplateKeys, PackIndicesOfNumbersAndValuesOfTheRest) {
  EXPECT_THAT(
      Select("$UINT_DECL(n, 3, 2, 2, 4, 5, 8, 9, 1), $BOOL_DECL(b, 0, 1), $DTYPE_DECL(t, 10, 20),",
             "$ARGS_SEL($BOOL_SEL(b, true), $UINT_SEL(n, 0, 1, 8, 9), $DTYPE_SEL(t, 10),),"
             "$ARGS_SEL($KERNEL_TYPE_SEL(7), $UINT_SEL(n, 1, 1), $BOOL_SEL(b, 0),"
             "          $DTYPE_SEL(t, 20), $TILING_STRUCT_SEL(a::B), $DETERMINISTIC_SEL(true))"),
      ElementsAre("170<8, 1, 10>", "171<9, 1, 10>", "324<1, 0, 20> 1:2"));
}

TEST(TemplateKeys, FollowAParameterOrChooseTheKernelType) {
  EXPECT_THAT(Select("$DATATYPE_DECL(T, (100000000 + (0))), $FORMAT_DECL(f, 100000000), "
                     "$KERNEL_TYPE_DECL(k, 0, 1)",
                     "$ARGS_SEL($DATATYPE_SEL(T, 0, 1), $FORMAT_SEL(f, 100000000), "
                     "$SHARED_KERNEL_TYPE_SEL(k, 0, 1))"),
              ElementsAre("7425<half, 29, 0> 0:1", "72961<half, 29, 1> 1:0"));
}

TEST(TemplateKeys, MayBeDeclaredTwiceOnlyAlike) {
  const auto twice = [](const std::string& second) {
    return Select("$BOOL_DECL(b, 0, 1)); $ARGS_DECL(Op, " + second, "$ARGS_SEL($BOOL_SEL(b, 1))");
  };
  EXPECT_THAT(twice("$BOOL_DECL(b, 0, 1)"), ElementsAre("1<1>"));
  EXPECT_THAT([&] { twice("$BOOL_DECL(b, 1)"); },
              ThrowsMessage<driver::Error>(HasSubstr("only one")));
}

TEST(TemplateKeys, RefuseListsThatMakeNoSense) {
  const char* const cases[][3] = {
      {"$BOOL_DECL(b, 0)", "$BOOL_SEL(b, 1)", "b is not declared with the value 1"},
      {"$BOOL_DECL(b, 0)", "", "no value for b"},
      {"$BOOL_DECL(b, 0)", "$BOOL_SEL(b, 0), $BOOL_SEL(c, 0)", "does not declare c"},
      {"$UINT_DECL(n, 1, 1, 5, 6, 7)", "$UINT_SEL(n, 1, 7)", "too few bits"},
      {"$UINT_DECL(n, 64, 1, 0), $BOOL_DECL(b, 0)", "", "only 64 bits"},
      {"$UINT_DECL(n, 8, 0, 1, 5, 4)", "", "reversed"},
      {"$UINT_DECL(n, 8, 0, 2, 1, 2)", "", "lacks an argument"},
      {"$DATATYPE_DECL(T, 900000000)", "", "no such input or output"},
      {"3", "", "expected one of the macros"}};
  for (const auto& each : cases) {
    EXPECT_THAT([&] { Select(each[0], "$ARGS_SEL(" + std::string(each[1]) + ")"); },
                ThrowsMessage<driver::Error>(HasSubstr(each[2])));
  }
}

TEST(TestedKeys, AreConstantExpressions) {
  const Tokens tokens(R"(
      namespace n { constexpr static uint64_t kBase = 1'000UL, kNext = kBase + 2 * (3 - 1); }
      enum class Mode : int { kA, kB = 0x10, kC };
      void f() {
        KERNEL_TASK_TYPE(0b11, KERNEL_TYPE_MIX_AIC_1_1);
        if (TILING_KEY_IS(n::kNext) || TILING_KEY_LIST(1 << 3 | 1, 18446744073709551615ULL)) {}
        if (TILING_KEY_IS(static_cast<int>(Mode::kC)) || TILING_KEY_IS(Mode::kA)) {}
      })");
  EXPECT_THAT(Spell(TestedKeys(tokens)),
              ElementsAre("0", "3 1:1", "9", "17", "1004", "18446744073709551615"));
  for (const std::string key : {"variable", "f()", "1 / 0", "twice", "1.5", "itself", "1 < 2"}) {
    const Tokens source(
        "int variable = 1; const int twice = 1; namespace n { const int twice = 2; }"
        "const int itself = itself; TILING_KEY_IS(" +
        key + ")");
    EXPECT_THAT([&] { TestedKeys(source); },
                ThrowsMessage<driver::Error>(HasSubstr("cannot work out")))
        << key;
  }
}

TEST(SnakeCase, KeepsAbbreviationsAndDigitsWhole) {
  EXPECT_EQ(SnakeCase("AddRMSNormV2"), "add_rms_norm_v2");
  EXPECT_EQ(SnakeCase("Conv3D_Grad"), "conv3_d_grad");
}

}  // namespace
}  // namespace foothill::opbuild
