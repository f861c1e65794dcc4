// Elementwise graphs, tiled and run, against scalar arithmetic.
#include <cmath>
#include <random>

#include "atvoss/broadcast/broadcast_tiling.h"
#include "atvoss/elewise/elewise_tiling.h"
#include "tests/tiling/atvoss/support.h"

// After the host's headers, whose enumerators it would define as macros.
#include "atvoss/broadcast/broadcast_sch.h"
#include "atvoss/elewise/elewise_sch.h"

namespace foothill::testing {
namespace {

using namespace Ops::Base;
using namespace Placeholder;
using ::testing::ElementsAre;
using ::testing::HasSubstr;

template <class Holder, class Source>
using Output = Bind<Vec::CopyOut<typename Source::DType>, Holder, Source>;
template <class Source>
using Graph = DAGSch<Elems<Output<Out0<typename Source::DType>, Source>>>;
using X = Bind<Vec::CopyIn<float>, In0<float>>;
using Y = Bind<Vec::CopyIn<float>, In1<float>>;
using Two = MAKE_CONST(float, 2);

// Small, so that short tensors take several blocks of several tiles.
constexpr Chip kSmallChip{3, 32768};

template <class Dag, class Prepare, class... Arrays>
KernelResult Launch(int64_t elements, Prepare prepare, const Arrays&... arrays) {
  gert::Tensor x = TensorOf({elements});
  const Context context(kSmallChip, {&x}, {elements});
  EleBaseTilingData tiling{};
  EXPECT_EQ(ElewiseBaseTiling(context.get()).DoTiling<Dag>(tiling), ge::GRAPH_SUCCESS);
  return RunKernel(
      [&] {
        TPipe pipe;
        ElementwiseSch<1, Dag> schedule(&tiling, &pipe);
        schedule.Init(AddressOf(arrays)...);
        prepare(schedule);
        schedule.Process();
      },
      tiling.blockNum);
}

constexpr auto kNoVariables = [](auto& /*schedule*/) {};

std::vector<float> Positives(size_t count, int seed) {
  std::minstd_rand random(seed);
  std::vector<float> values(count);
  for (float& value : values) value = std::uniform_real_distribution<float>(0.25, 3)(random);
  return values;
}

// Ten operations to a graph, each with an output of its own.
template <class... Node, size_t... kIndex>
void CheckOperations(std::array<double, sizeof...(Node)> (*reference)(double, double),
                     std::index_sequence<kIndex...> /*outputs*/) {
  using Holders = Elems<Out0<float>, Out1<float>, Out2<float>, Out3<float>, Out4<float>,
                        Out5<float>, Out6<float>, Out7<float>, Out8<float>, Out9<float>>;
  using Dag = DAGSch<Elems<Output<Holders::At<kIndex>, Node>...>>;
  constexpr size_t kCount = 1100;
  const DeviceArray<float> x(Positives(kCount, 1)), y(Positives(kCount, 2));
  const DeviceArray<float> results[] = {DeviceArray<float>(kCount + 0 * kIndex)...};
  ASSERT_TRUE(IsClean(Launch<Dag>(kCount, kNoVariables, x, y, results[kIndex]...)));
  for (size_t i = 0; i < kCount; ++i) {
    const auto expected = reference(x[i], y[i]);
    for (size_t k = 0; k < expected.size(); ++k) {
      ASSERT_NEAR(results[k][i], expected[k], 4e-7 * (1 + std::abs(expected[k]))) << "output " << k;
    }
  }
}

template <class... Node>
void CheckOperations(std::array<double, sizeof...(Node)> (*reference)(double, double)) {
  CheckOperations<Node...>(reference, std::index_sequence_for<Node...>{});
}

template <template <class> class Operation, class... Operands>
using Of = Bind<Operation<float>, Operands...>;

TEST(Elementwise, ComputesEachOperation) {
  using Difference = Of<Vec::Sub, X, Y>;
  CheckOperations<Difference, Of<Vec::Add, X, Y>, Of<Vec::Mul, X, Y>, Of<Vec::Div, X, Y>,
                  Of<Vec::Max, X, Y>, Of<Vec::Min, X, Y>, Of<Vec::Abs, Difference>,
                  Of<Vec::Relu, Difference>, Of<Vec::LeakyRelu, Difference, Two>,
                  Of<Vec::FusedMulAdd, X, Y, Y>>([](double x, double y) {
    return std::array{x - y,
                      x + y,
                      x * y,
                      x / y,
                      std::max(x, y),
                      std::min(x, y),
                      std::abs(x - y),
                      std::max(x - y, 0.0),
                      x > y ? x - y : 2 * (x - y),
                      x + y * y};
  });
  CheckOperations<Of<Vec::Subs, X, Two>, Of<Vec::Subs, Two, Y>, Of<Vec::Divs, X, Two>,
                  Of<Vec::Divs, Two, X>, Of<Vec::Maxs, Two, X>, Of<Vec::Mins, X, Two>,
                  Of<Vec::Axpy, X, Y, Two>, Of<Vec::Exp, X>, Of<Vec::Log, X>, Of<Vec::Sqrt, X>>(
      [](double x, double y) {
        return std::array{
            x - 2,     2 - y,       x / 2,       2 / x,       std::max(x, 2.0), std::min(x, 2.0),
            x + 2 * y, std::exp(x), std::log(x), std::sqrt(x)};
      });
  using Less = Bind<Vec::Compare<uint8_t, float, static_cast<int>(CMPMODE::LT)>, X, Y>;
  CheckOperations<Of<Vec::Sin, X>, Of<Vec::Cos, X>, Of<Vec::Erf, X>, Of<Vec::Erfc, X>,
                  Of<Vec::AtanPolyApprox, X>, Of<Vec::Fmod, X, Y>, Of<Vec::Power, Two, X>,
                  Bind<Vec::Truncate<float, 3>, X>,
                  Bind<Vec::Select<uint8_t, float, 1>, Less, X, Two>,
                  Bind<Vec::Select<uint8_t, float, 1>, Less, Two, Y>>([](double x, double y) {
    return std::array{std::sin(x),     std::cos(x),  std::erf(x),  std::erfc(x),  std::atan(x),
                      std::fmod(x, y), std::exp2(x), std::ceil(x), x < y ? x : 2, x < y ? 2 : y};
  });
}

TEST(Elementwise, RaisesIntegersToPowers) {
  EXPECT_EQ(atvoss::Power(-3, 3), -27);
  EXPECT_EQ(atvoss::Power(0, 0), 1);
  EXPECT_EQ(atvoss::Power(2, 32), 0);
  EXPECT_EQ(atvoss::Power(2, -1), 0);
  EXPECT_EQ(atvoss::Power(-1, -3), -1);
}

// An operation as a user writes it.
template <class T>
struct Cube : Vec::ElemwiseUnaryOP<T, T> {
  Cube(LocalTensor<T>& dst, LocalTensor<T>& src, uint32_t count) {
    AscendC::Mul(dst, src, src, count);
    PipeBarrier<PIPE_V>();
    AscendC::Mul(dst, dst, src, count);
  }
};

// x^3 * (scale + shift) + x, where scale is an input of one element and shift a variable.
using Narrow = Bind<Vec::CopyIn<half>, In0<half>>;
using Wide = Bind<Vec::Cast<float, half, 0>, Narrow>;
using Scale = Bind<Vec::Cast<float, half, 0>, Bind<Vec::CopyIn<half>, In1<half, ScalarAttr<true>>>>;
using Scaled = Of<Vec::Muls, Of<Cube, Wide>, Of<Vec::Adds, Scale, Var<float, 1>>>;
using Same = Bind<Vec::Cast<float, float, 0>, Wide>;
using Polynomial = Graph<Bind<Vec::Cast<half, float, 1>, Of<Vec::Add, Scaled, Same>>>;

static_assert(Polynomial::InputSize == 2 && Polynomial::OutputSize == 1);
static_assert(Polynomial::MinDtypeBytes == 2 && Polynomial::MaxDtypeBytes == 4);
// Two for the load, two for the result, and three values between them at once.
static_assert(Polynomial::BufferNum == 7);

TEST(Elementwise, CoversEveryLengthInPlaceAndNoMore) {
  for (const int64_t count : {1, 127, 256, 257, 2049, 6144, 7001}) {
    const DeviceArray<half> x(count + 1);
    for (int64_t i = 0; i <= count; ++i) x[i] = static_cast<half>(i % 13 - 6);
    const DeviceArray<half> scale(std::vector<half>{3});
    const auto shift = [](auto& schedule) { schedule.template SetVar<int, 1>(-1); };
    ASSERT_TRUE(IsClean(Launch<Polynomial>(count, shift, x, scale, x)));
    for (int64_t i = 0; i <= count; ++i) {
      const int64_t was = i % 13 - 6;
      ASSERT_EQ(static_cast<int64_t>(x[i]), i < count ? 2 * was * was * was + was : was) << count;
    }
  }
}

TEST(Elementwise, FillsFromScalarsAlone) {
  using Filled = Graph<Of<Vec::Sqrt, Of<Vec::Duplicate, In0<float, ScalarAttr<true>>>>>;
  const DeviceArray<float> value(std::vector{9.0F}), y(20001);
  ASSERT_TRUE(IsClean(Launch<Filled>(20001, kNoVariables, value, y)));
  EXPECT_EQ(y.ToVector(), std::vector<float>(20001, 3));
}

TEST(Elementwise, FaultsOnAVariableThatWasNotSet) {
  const DeviceArray<half> x(std::vector<half>{1});
  EXPECT_TRUE(IsFault(Launch<Polynomial>(1, kNoVariables, x, x, x), "bad-argument", {"Var 1"}));
}

TEST(Elementwise, StoresAndLoadsMasksOfBits) {
  constexpr size_t kCount = 9000;
  using Above = Bind<Vec::Compare<uint8_t, float, static_cast<int>(CMPMODE::GT)>, X, Two>;
  using Bits = Bind<Vec::CopyIn<uint8_t>, In1<uint1_t>>;
  using Clamp = Graph<Bind<Vec::Select<uint8_t, float, 1>, Bits, X, Two>>;
  const DeviceArray<float> x(Positives(kCount, 3)), y(kCount);
  const DeviceArray<uint8_t> bits(kCount / 8);
  ASSERT_TRUE(
      IsClean(Launch<DAGSch<Elems<Output<Out0<uint1_t>, Above>>>>(kCount, kNoVariables, x, bits)));
  ASSERT_TRUE(IsClean(Launch<Clamp>(kCount, kNoVariables, x, bits, y)));
  for (size_t i = 0; i < kCount; ++i) {
    ASSERT_EQ(bits[i / 8] >> i % 8 & 1, x[i] > 2) << i;
    ASSERT_EQ(y[i], std::max(x[i], 2.0F)) << i;
  }
}

using Line = Graph<Of<Vec::Adds, Of<Vec::Muls, X, Var<float, 1>>, Var<half, 0>>>;

TEST(Elementwise, CarriesVariablesInShortTilingData) {
  constexpr int64_t kCount = 5000;
  gert::Tensor input = TensorOf({kCount});
  const Context context(kSmallChip, {&input}, {kCount});
  ElewiseBaseTiling tiler(context.get());
  tiler.SetScalar<half>(5);
  ASSERT_EQ(tiler.DoTiling24B<Line>(), ge::GRAPH_SUCCESS);
  tiler.SetScalar(0.5F);
  ASSERT_EQ(context->GetRawTilingData()->GetDataSize(), sizeof(EleBaseTilingData24B));

  const DeviceArray<float> x(Positives(kCount, 4)), y(kCount);
  const auto kernel = [&] {
    using Tiling = EleBaseTilingData24B;
    ElementwiseSchWithScalar<Tiling, 1, Line> schedule(context->GetTilingData<Tiling>());
    schedule.Init(AddressOf(x), AddressOf(y));
    schedule.Process();
  };
  ASSERT_TRUE(IsClean(RunKernel(kernel, tiler.GetBlockDim())));
  for (int64_t i = 0; i < kCount; ++i) ASSERT_EQ(y[i], x[i] / 2 + 5) << i;

  tiler.SetScalar(1.0F);
  EXPECT_THAT(context.errors(), HasSubstr("the scalars take 10 bytes, and scalarData has 8"));
}

TEST(ElementwiseTiler, CutsAmongCoresAndIntoTiles) {
  gert::Tensor x = TensorOf({1000, 1000});
  const Context context({8, 100000}, {&x}, {1000, 1000});
  EleBaseTilingData t{};
  // 5 buffers and 1 spare of 4 bytes an element leave room for 4000, or 3968 in whole registers.
  ASSERT_EQ(ElewiseBaseTiling(context.get()).DoTiling<Line>(t, 4000, 1), ge::GRAPH_SUCCESS);
  EXPECT_THAT((Sizes{t.dim0, t.coreNum, t.ubFormer, t.blockFormer, t.blockNum, t.elemNum}),
              ElementsAre(1000000, 8, 3968, 125440, 8, 3968));
  EXPECT_THAT((Sizes{t.ubLoopOfFormerBlock, t.ubTailOfFormerBlock, t.ubLoopOfTailBlock,
                     t.ubTailOfTailBlock}),
              ElementsAre(32, 125440 - 31 * 3968, 31, 1000000 - 7 * 125440 - 30 * 3968));

  ElewiseTilingData by_hand{};
  ASSERT_EQ(ElewiseTiling({8, {1000, 1000}, 100000, {{0, {32, 32, {4000}, {6 * 32}}}}}, by_hand),
            ge::GRAPH_SUCCESS);
  EXPECT_THAT((Sizes{by_hand.ubFormer, by_hand.blockFormer}), ElementsAre(3968, 125440));
}

TEST(ElementwiseTiler, RefusesWhatItCannotTile) {
  const auto errors = [](const Sizes& input, const Sizes& output, int64_t spare_bytes = 0) {
    gert::Tensor x = TensorOf(input);
    const Context context(kSmallChip, {&x}, output);
    EleBaseTilingData16B tiling{};
    const ge::graphStatus status =
        ElewiseBaseTiling(context.get()).DoTiling<Line>(tiling, spare_bytes);
    EXPECT_EQ(status == ge::GRAPH_SUCCESS, context.errors().empty());
    return context.errors();
  };
  EXPECT_EQ(errors({}, {2, 3}), "");
  EXPECT_THAT(errors({3, 2}, {2, 3}), HasSubstr("input 0 has the shape [3, 2]"));
  EXPECT_THAT(errors({0}, {0}), HasSubstr("empty"));
  EXPECT_THAT(errors({4}, {4}, 32000), HasSubstr("no tile fits"));
}

using Bytewise = Bind<Vec::Cast<half, int8_t, 0>, Bind<Vec::CopyInBrc<int8_t>, In1<int8_t>>>;
using Weighted = Graph<Of<Vec::Axpy, Bind<Vec::CopyInBrc<float>, In0<float>>,
                          Bind<Vec::Cast<float, half, 0>, Bytewise>, Var<float, 0>>>;

int64_t ElementsOf(const Sizes& shape) { return TensorOf(shape).GetShapeSize(); }

// Which element of an input goes to one of the output.
int64_t Source(int64_t element, const Sizes& input, const Sizes& output) {
  int64_t source = 0, stride = 1;
  for (auto in = input.rbegin(), out = output.rbegin(); in != input.rend(); ++in, ++out) {
    source += element % *out % *in * stride;
    stride *= *in;
    element /= *out;
  }
  return source;
}

TEST(Broadcast, RepeatsInputsAlongAnyAxes) {
  const std::array<Sizes, 3> cases[] = {
      {{{}, {}, {}}},
      {{{5001}, {1}, {5001}}},
      {{{3, 1}, {3, 2100}, {3, 2100}}},
      {{{300, 7}, {7}, {300, 7}}},
      {{{4, 5, 1, 1}, {1, 1, 6, 7}, {4, 5, 6, 7}}},
      {{{2, 1, 3, 1, 2, 1, 3, 1}, {3, 1, 2, 1, 3, 1, 2}, {2, 3, 3, 2, 2, 3, 3, 2}}}};
  for (const auto& [x_shape, y_shape, shape] : cases) {
    gert::Tensor inputs[] = {TensorOf(x_shape), TensorOf(y_shape)};
    const Context context(kSmallChip, {inputs, inputs + 1}, shape);
    BroadcastBaseTiling<Weighted> tiler(context.get());
    ASSERT_EQ(tiler.DoTiling(), ge::GRAPH_SUCCESS) << context.errors();
    tiler.SetScalar(4.0F);
    EXPECT_EQ(tiler.GetSchMode(), shape.size() <= 1 ? 202 : 1);

    const DeviceArray tiling(std::vector{*context->GetTilingData<atvoss::BroadcastData>()});
    const DeviceArray<float> x(Positives(ElementsOf(x_shape), 5)), z(ElementsOf(shape));
    const DeviceArray<int8_t> y(ElementsOf(y_shape));
    for (size_t i = 0; i < y.size(); ++i) y[i] = static_cast<int8_t>(i * 37);
    const auto kernel = [&] {
      BroadcastSch<1, Weighted>(AddressOf(tiling))
          .Process(AddressOf(x), AddressOf(y), AddressOf(z));
    };
    ASSERT_TRUE(IsClean(RunKernel(kernel, context->GetBlockDim())));
    for (int64_t i = 0; i < ElementsOf(shape); ++i) {
      ASSERT_EQ(z[i], x[Source(i, x_shape, shape)] + 4.0F * y[Source(i, y_shape, shape)]) << i;
    }
  }
}

TEST(Broadcast, RefusesShapesThatDoNotAgree) {
  gert::Tensor x = TensorOf({2, 3}), y = TensorOf({2});
  const Context context(kSmallChip, {&x, &y}, {2, 3});
  BroadcastBaseTiling<Weighted> tiler(context.get());
  EXPECT_EQ(tiler.DoTiling(), ge::GRAPH_FAILED);
  EXPECT_THAT(context.errors(), HasSubstr("input 1 has the shape [2], which does not broadcast"));
  tiler.SetOpInputStorageShapes({{2, 3}, {2, 1}});
  EXPECT_EQ(tiler.DoTiling(), ge::GRAPH_SUCCESS);
}

}  // namespace
}  // namespace foothill::testing
