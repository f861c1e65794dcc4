#include <gtest/gtest.h>

#include <algorithm>
#include <random>
#include <string>
#include <vector>

#include "acl_compat/toolchain/driver/error.h"
#include "acl_compat/toolchain/driver/rewriter/inference.h"
#include "acl_compat/toolchain/driver/rewriter/pruning.h"
#include "acl_compat/toolchain/driver/rewriter/restrictions.h"
#include "acl_compat/toolchain/driver/rewriter/source.h"
#include "acl_compat/toolchain/driver/text.h"

namespace foothill::driver {
namespace {

// All that the pipeline does to a preprocessed file.
std::string Rewrite(const std::string& text, const Variant& variant = {}) {
  Source source(text);
  UnitsInUse units;
  units.Survey(source.tokens(), source.outline());
  for (KernelDefinition& kernel : source.kernels()) {
    if (!kernel.cores) kernel.cores = units.CoresOf(source.tokens()[kernel.declaration.name]);
  }
  CheckLanguage(source.tokens());
  CheckDeviceCode(source.tokens(), source.outline());
  source.ExportsDeviceCode();
  return source.Rewrite(variant);
}

std::string WithoutBlanks(std::string text) {
  std::erase(text, ' ');
  return text;
}

// Empty if the text is accepted.
std::string ErrorFor(const std::string& text) {
  try {
    Rewrite(text);
  } catch (const Error& error) {
    return error.what();
  }
  return "";
}

std::string Repeat(std::string_view piece, size_t times) {
  std::string text;
  while (times-- > 0) text += piece;
  return text;
}

// Plain C++ that looks like the kernel language. Each piece stands alone in any order.
constexpr std::string_view kLookAlikes[] = {
    "template <class T> friend S& operator<<<T>(S&, const T&);",
    "A<B<C<int>>> (value);",
    "int shifted = a << b >> c > (d);",
    "const char* s = \"k<<<1>>>() __global__ [aicore] void \\\" __gm__\";",
    "auto raw = R\"x(\" k<<<1>>>()\n# 1 \"f\"\n)\" __ubuf__ )x\";",
    "int n = 1'000; char c = '\"'; const char* t = \"__gm__\";",
    "void f() { a[aicore] = 1; [aicore] { return 1; }(); b = m[i][aicore] and c; }",
    "void g() { asm(\"trap\"); int* p = new int; throw malloc(1); }",
    "\n#pragma message(\"k<<<1>>>() __global__\")\n",
    "/* __global__ k<<<1>>>() */ // __gm__ [aicore] x\n",
    "int __global__x, my__gm__, \xe4\xb8\xad\\U00006587;",
    "namespace { extern \"C\" { struct S : T<(1 > 2)> { S() : a{1}, b(2) {} } s; } }"};

TEST(Rewriter, LeavesPlainCxxUnchanged) {
  std::mt19937 random(1);
  for (int round = 0; round < 300; ++round) {
    std::string text;
    for (int i = 0; i < 6; ++i) text += kLookAlikes[random() % std::size(kLookAlikes)];
    ASSERT_EQ(Rewrite(text), text);
  }
}

TEST(Rewriter, FindsTheWholeCalleeAndConfiguration) {
  const std::string_view cases[][5] = {// Before, callee, configuration, arguments, after.
                                       {"", "k", "1, 0, s", "a, b", ";"},
                                       {"if (c) ", "(*pointer)", "1", "", ";"},
                                       {"else ", "::a::b<int>::template k<T>", "8>>3", "x", ";"},
                                       {"return ", "k<W<int>, N<4>", "V<W<int>>::n", "x", ";"},
                                       {"x = a < b, ", "k<int>", "f<A<B<int>>>(1), 0", "x", ";"},
                                       {"c ? ", "get(1).table[i]->entry", "n", "f(x)", " : g();"},
                                       {"(void)", "k", "n", "", ", f<A<B<int>>>(b), 1;"},
                                       {"", "variable<A<int>>", "n", "", ";"}};
  for (const auto& [before, callee, config, arguments, after] : cases) {
    const std::string text = Concat({"__global__ void k(); void f() { ", before, callee, "<<<",
                                     config, ">>>(", arguments, ")", after, " }"});
    EXPECT_EQ(
        WithoutBlanks(Rewrite(text)),
        WithoutBlanks(Concat({"void k(); void f() {", before, "(::foothill::cce::PendingLaunch(",
                              config, "),", callee, "(", arguments, "))", after, "}"})));
  }
}

TEST(Rewriter, GivesOnlyDeviceCodeTheToolkitsPrintf) {
  const std::string user =
      "[aicore] void f() { printf(a); std::printf(b); x.printf(c); } void g() { printf(d); }";
  const std::string toolkit =
      "# 1 \"/toolkit/foothill/cce/launch.h\"\ntemplate <class...> int printf(const char*);\n"
      "# 1 \"user.asc\"\n";
  EXPECT_TRUE(WithoutBlanks(Rewrite(toolkit + user))
                  .ends_with("{printf<>(a);std::printf(b);x.printf(c);}voidg(){printf(d);}"));
  EXPECT_EQ(Rewrite(user).find("<>"), std::string::npos);
}

TEST(Rewriter, GivesOnlyTheUsersBf16TheToolkitsType) {
  const std::string system = "# 1 \"/usr/include/intrinsics.h\" 1 3\ntypedef __bf16 theirs;\n";
  EXPECT_EQ(Rewrite(system + "# 1 \"user.asc\"\nsame<T, __bf16> ours;"),
            system + "# 1 \"user.asc\"\nsame<T, ::bfloat16_t> ours;");
}

TEST(Rewriter, TranslatesOnlyCastsToOnChipData) {
  for (const std::string cast : {"(__ubuf__ T*)p", "(const half __ubuf__* const)(p)",
                                 "(__cbuf__ A<B, C>*)&x", "reinterpret_cast<__ca__ void*>(0)"}) {
    EXPECT_NE(Rewrite("x = " + cast + ";").find("OnChip<"), std::string::npos) << cast;
  }
  for (const std::string other : {"(__gm__ T*)p", "(__ubuf__ T**)p", "(A<__ubuf__ T*>*)p",
                                  "sizeof(__ubuf__ T*) * n", "void f(__ubuf__ T*) override",
                                  "void (*f)(__ubuf__ T*) = g", "static_cast<__ubuf__ T*>(p)"}) {
    EXPECT_EQ(Rewrite(other + ";").find("OnChip"), std::string::npos) << other;
  }
}

TEST(Rewriter, RefusesWithTheUsersFileAndLine) {
  const std::string_view cases[][2] = {
      {"void f() { k<<<1>>>; }", "expected a launch of the form"},
      {"void f() { k<<<>>>(); }", "expected a launch of the form"},
      {"__global__ __mix__(2, 1) void k() {}", "__mix__ takes"},
      {"__global__ __cube__ __vector__ void k() {}", "two different types"},
      {"__global__ void k() { __task_type__(default, KERNEL_TYPE_MIX_VECTOR_CORE); }",
       "no kernel type KERNEL_TYPE_MIX_VECTOR_CORE"},
      {"__simd_vf__ inline void f() {}", "__simd_vf__ needs dav-3510"},
      {"void h() {} void f() { h<<<1>>>(); }", "h cannot be launched"},
      {"__global__ int k() { return 0; }", "must return void"},
      {"struct S { __global__ void k() {} };", "at namespace scope"},
      {"__global__ void k(__ca__ int* p) {}", "cannot point into __ca__"},
      {"__global__ void k() { __ubuf__ int a[2] = {1, 2}; }", "cannot be initialized"},
      {"__global__ void k() { extern __cbuf__ int a[]; }", "__ubuf__ array without a size"},
      {"struct S { static __BLOCK_LOCAL__ int n; };", "__BLOCK_LOCAL__ only on"},
      {"[aicore] void f() { auto* p = new int[4]; }", "cannot use the heap (new)"},
      {"[aicore] void f() { std::malloc(4); }", "host function malloc"},
      {"[aicore] void f() { std::vector<int> v; }", "cannot use std::vector"},
      {"struct S { [aicore] S() : a{1} { throw 1; } };", "cannot use exceptions"},
      {"int h() { return 1; } __global__ void k() { x = h(); }", "host function h,"}};
  for (const auto& [text, problem] : cases) {
    const std::string error = ErrorFor(Concat({"# 41 \"a \\344\\270\\255\\\"b.asc\"\n\n", text}));
    EXPECT_TRUE(error.starts_with("a \xe4\xb8\xad\"b.asc:42: error: ")) << text << error;
    EXPECT_NE(error.find(problem), error.npos) << text << error;
  }
}

TEST(Rewriter, AcceptsDeviceCodeThatOnlyResemblesHostCalls) {
  for (const std::string text :
       {"constexpr int h() { return 1; } [aicore] void f() { h(); }",
        "int h(int) { return 1; } [aicore] int h(); [aicore] void f() { h(); }",
        "[host, aicore] int h() { return 1; } [aicore] void f() { h(); }",
        "int h() { return 1; } [aicore] void f() { a.h(); B::h(); decltype(h()) x; }",
        "int h() { return 1; } [aicore] void f() { auto h = [] {}; h(); }",
        "void Run() {} struct S { [aicore] void Run(); [aicore] void f() { Run(); } };",
        "[aicore] void f() { new (p) T; struct L { L(L&) = delete; }; q.free(); }"}) {
    EXPECT_EQ(ErrorFor(text), "") << text;
  }
}

TEST(Inference, FollowsWhatTheKernelNames) {
  const std::string library =
      "template <class T = int> class Cube { TQue<TPosition::A1, 1> q; [aicore] void Run(); };"
      "template <class T> [aicore] void Cube<T>::Run() { Mmad(a, b, c); }"
      "using Alias = Cube<half>;"
      "struct Vector { TBuf<> b; [aicore] void LoadData(int); [aicore] void Run() { LoadData(1); } "
      "};"
      "[aicore] bool InL1(int p) { return p == TPosition::A1; }";
  const std::pair<std::string, Cores> cases[] = {{"", {0, 1}},
                                                 {"Vector v; v.Run();", {0, 1}},
                                                 {"Vector v; InL1(0);", {0, 1}},
                                                 {"Alias c; c.Run();", {1, 0}},
                                                 {"Cube<> c; Vector v;", {1, 2}},
                                                 {"RegisterForCubeKernel(p, mm);", {1, 0}},
                                                 {"RegisterForMixKernel(s, p, w, mm);", {1, 2}}};
  for (const auto& [body, cores] : cases) {
    const Source source(Concat({library, "__global__ void k() {", body, "}"}));
    UnitsInUse units;
    units.Survey(source.tokens(), source.outline());
    EXPECT_EQ(units.CoresOf("k"), cores) << body;
  }
}

TEST(Source, ExportsOnlyDeviceCodeThatAnotherFileCanLink) {
  EXPECT_TRUE(Source("namespace n { [aicore] int f() { return 1; } }").ExportsDeviceCode());
  EXPECT_FALSE(Source("[aicore] int f(); [aicore] inline void g() {} static [aicore] void h() {}"
                      "namespace { [aicore] void i() {} } struct S { [aicore] void j() {} };"
                      "template <class T> [aicore] void l() {} __global__ [aicore] void k() {}")
                   .ExportsDeviceCode());
}

TEST(Rewriter, RefusesDeepNesting) {
  EXPECT_EQ(ErrorFor(Repeat("(", kMaxNesting) + Repeat(")", kMaxNesting)), "");
  EXPECT_NE(ErrorFor(Repeat("{", 1000000)).find("nest more than 1024 deep"), std::string::npos);
}

// A search that restarted at every token would take many minutes over these, and meet CTest's time
// limit.
TEST(Rewriter, FinishesLongRunsOfAnyConstruct) {
  for (const std::string_view piece : {"a<",
                                       "a>(b)",
                                       "> (",
                                       "k<a><<<1>>>(x), ",
                                       "k<<<1>>>(x).",
                                       "[aicore] a ",
                                       "__global__ ",
                                       "__ubuf__ a ",
                                       "static __gm__ a b = c, ",
                                       "reinterpret_cast<__ubuf__ ",
                                       "namespace ",
                                       "namespace a;",
                                       "R\"x",
                                       "'",
                                       "template <",
                                       "a::",
                                       "__global__ void k(int a) { k(a); }",
                                       "__BLOCK_LOCAL__ int n;",
                                       "__task_type__(default, ",
                                       "asm(\"trap\");"}) {
    const std::string run = Repeat(piece, 20000);
    for (const std::string& text : {run, "__global__ void k() {" + run + "}"}) {
      const std::string error = ErrorFor(text);
      EXPECT_TRUE(error.empty() || error.starts_with("<source>:1: error: ")) << piece << error;
    }
  }
}

// Mutates a valid file with the tokens that the rewriter looks for, and with raw bytes.
TEST(Rewriter, SurvivesAnyInputAndKeepsItsLines) {
  const std::vector<std::string> seed = Split(
      "__gm__ int g [ ] = { 1 } ; __BLOCK_LOCAL__ int n = 1 ; \n extern __ubuf__ char d [ ] ; \n "
      "template < class T , int ... "
      "N > \n "
      "__global__ __mix__ ( 1 , 2 ) [ aicore ] void k ( __gm__ T * __kfc_workspace__ p , \n int = "
      "1 ) { \n "
      "__ubuf__ T a [ 4 ] , \n b [ 2 ] ; \n#pragma\tunroll\n n = * ( __ubuf__ T * ) d ; asm ( "
      "\"trap\" ) ; \n } \n "
      "__global__ __cube__ void c ( ) { \n reinterpret_cast < __ca__ T * > ( 0 ) ; \n } \n "
      "void f ( ) { k < int > \n <<< 1 , \n s >>> ( p ) ; } \n",
      ' ');
  std::mt19937 random(2);
  int accepted = 0;
  for (int round = 0; round < 10000; ++round) {
    std::vector<std::string> words = seed;
    for (unsigned edits = random() % 6; edits > 0; --edits) {
      std::string& word = words[random() % words.size()];
      const std::string choices[] = {"", seed[random() % seed.size()],
                                     word + " " + seed[random() % seed.size()],
                                     std::string(1, static_cast<char>(random())), "R\"(\n)\""};
      word = choices[random() % std::size(choices)];
    }
    words.resize(random() % 8 == 0 ? random() % words.size() : words.size());
    std::string text;
    for (const std::string& word : words) text += word + " ";
    try {
      const std::string result =
          Rewrite(text, {round % 2 == 0 ? CoreKind::kCube : CoreKind::kVector});
      ASSERT_EQ(std::count(result.begin(), result.end(), '\n'),
                std::count(text.begin(), text.end(), '\n'))
          << text;
      ++accepted;
    } catch (const Error& error) {
      ASSERT_TRUE(std::string_view(error.what()).starts_with("<source>:")) << text;
    }
  }
  EXPECT_GT(accepted, 5000);
}

TEST(Pruning, KeepsWhatKernelsReachAndWhatInstantiatesThem) {
  const Tokens tokens(Rewrite(R"(
    template <class T> struct Box { T Get(); };
    template <class T> T Box<T>::Get() { return Inner(); }
    int Inner() { return 1; }
    template <class T> Wide<T> (max)(T a, T b) { return Larger(a, b); }
    int Larger(int, int);
    struct Unused { void Run(); };
    void Unused::Run() { Inner(); }
    std::vector<int> unused_values = {1, 2};
    template <class T> __global__ void Kernel(T* out) { *out = max(Box<T>().Get(), 0); }
    template <class T> void Start(T* out) { Kernel<<<1>>>(out); }
    int main() { Start(new int); })"));
  Edits edits(tokens);
  PruneToDeviceCode(tokens, edits);
  const std::string pruned = edits.Apply();
  for (const char* kept : {"Box<T>::Get", "inline int Inner", "(max)", "int Larger", "void Start",
                           "inline int foothill_main"}) {
    EXPECT_NE(pruned.find(kept), pruned.npos) << kept << pruned;
  }
  for (const char* gone : {"Unused", "unused_values"}) EXPECT_EQ(pruned.find(gone), pruned.npos);
}

TEST(Pruning, LeavesOutTheHighLevelCallsThatNothingReaches) {
  const std::string rewritten = Rewrite(R"(# 1 "/kit/foothill/cce/launch.h"
# 1 "/kit/foothill/ascendc/table.h"
    template <class T> void Exp(T basic) {}
# 1 "/kit/foothill/ascendc/library/math.h"
    struct Series { float Sum(); };
    inline float Series::Sum() { return 1; }
    template <class T> void Exp(T unused, int terms) {}
    template <class T> void Sin(T x) { Series().Sum(); }
    template <class T> void Cos(T unused) { Sin(unused); }
# 1 "user.asc"
    __global__ void Kernel(float* x) { Sin(x); })");
  for (const char* kept : {"Exp(T basic)", "struct Series", "Series::Sum", "Sin(T x)"})
    EXPECT_NE(rewritten.find(kept), rewritten.npos) << kept << rewritten;
  EXPECT_EQ(rewritten.find("unused)"), rewritten.npos) << rewritten;
  EXPECT_EQ(rewritten.find("terms"), rewritten.npos) << rewritten;
}

}  // namespace
}  // namespace foothill::driver
