// Reduce graphs, tiled and run, against loops over the elements.
#include <cmath>
#include <numeric>
#include <random>
#include <set>

#include "atvoss/reduce/reduce_tiling.h"
#include "tests/tiling/atvoss/support.h"

// After the host's headers, whose enumerators it would define as macros.
#include "atvoss/reduce/reduce_sch.h"

namespace foothill::testing {
namespace {

using namespace Ops::Base;
using atvoss::ReducePattern;
using ::testing::HasSubstr;

template <class T, class Source>
using ReduceGraph = DAGSch<Elems<Bind<Vec::CopyOut<T>, Placeholder::Out0<T>, Source>>>;
template <class T>
using Input = Bind<Vec::CopyIn<T>, Placeholder::In0<T>>;
template <template <class> class Reduce, class T>
using Plain = ReduceGraph<T, Bind<Reduce<T>, Input<T>>>;

// Lines of halves have padding, and adding one makes it count if it is not left out.
using WideInput = Bind<Vec::Cast<float, half, 0>, Input<half>>;
using One = MAKE_CONST(float, 1);
using SumOfSuccessors =
    ReduceGraph<float, Bind<Vec::ReduceSumOp<float>, Bind<Vec::Adds<float>, WideInput, One>>>;

struct Problem {
  Sizes shape;
  Sizes axes;
  Sizes strides = {};
  Chip chip = {};
  bool invariant = false;

  bool Reduces(size_t axis) const {
    return std::count(axes.begin(), axes.end(), axis) +
               std::count(axes.begin(), axes.end(), axis - shape.size()) !=
           0;
  }

  // Calls `visit(result, offset)` for each element, in order.
  template <class Visit>
  void ForEachElement(Visit visit) const {
    const int64_t elements =
        std::accumulate(shape.begin(), shape.end(), int64_t{1}, std::multiplies());
    for (int64_t element = 0; element < elements; ++element) {
      int64_t result = 0, results = 1, offset = 0, rest = element;
      for (size_t axis = shape.size(); axis-- > 0; rest /= shape[axis]) {
        if (!strides.empty()) offset += rest % shape[axis] * strides[axis];
        if (Reduces(axis)) continue;
        result += rest % shape[axis] * results;
        results *= shape[axis];
      }
      visit(result, strides.empty() ? element : offset);
    }
  }

  friend std::ostream& operator<<(std::ostream& out, const Problem& problem) {
    return out << VectorToString(problem.shape) << " over " << VectorToString(problem.axes)
               << " with strides " << VectorToString(problem.strides) << " on "
               << problem.chip.cores << " cores of " << problem.chip.ub_bytes;
  }
};

struct Tiled {
  ge::graphStatus status;
  std::string errors;
  ReduceOpTilingData data;
  ReduceTilingKey key;
  uint32_t blocks;
  size_t workspace;

  ReducePattern pattern() const {
    return ReducePattern::OfKey(key.patternID, key.loopARCount, key.loopInnerARCount);
  }
};

template <class Dag>
Tiled Tile(const Problem& problem) {
  gert::Tensor x = TensorOf(problem.shape);
  const Context context(problem.chip, {&x}, {});
  ReduceOpInputParam input;
  input.shape = problem.shape;
  input.axes = problem.axes;
  input.dimStrides = problem.strides;
  Tiled tiled{};
  tiled.key.batchInvariant = problem.invariant;
  tiled.status = Tiling4ReduceOp<Dag>(context.get(), input, tiled.key, &tiled.data);
  tiled.errors = context.errors();
  tiled.blocks = context->GetBlockDim();
  tiled.workspace = context->GetWorkspaceSizes(1)[0];
  return tiled;
}

template <class Dag, class Prepare, class... Arrays>
KernelResult LaunchReduce(const Tiled& tiled, Prepare prepare, const Arrays&... arrays) {
  const DeviceArray<uint8_t> workspace(tiled.workspace - WORKSPACE_SIZE);
  return RunKernel(
      [&] {
        TPipe pipe;
        atvoss::ReduceSchedule<Dag> schedule(tiled.data, tiled.pattern());
        schedule.Init(&pipe, AddressOf(arrays)..., workspace.data());
        prepare(schedule);
      },
      tiled.blocks);
}

template <class Dag, class Out, class In>
std::vector<Out> Reduce(const Problem& problem, const std::vector<In>& values) {
  const Tiled tiled = Tile<Dag>(problem);
  EXPECT_EQ(tiled.errors, "");
  const DeviceArray<Out> y(tiled.data.outSize);
  EXPECT_TRUE(IsClean(LaunchReduce<Dag>(
      tiled, [](auto& s) { s.Process(); }, DeviceArray<In>(values), y)));
  return y.ToVector();
}

// The elements are small integers, so every order of a sum gives the same.
template <class Dag, class Out, class In, class Combine>
void Check(const Problem& problem, Out start, Combine combine) {
  int64_t stored = 0, results = 0;
  problem.ForEachElement([&](int64_t result, int64_t offset) {
    stored = std::max(stored, offset + 1);
    results = std::max(results, result + 1);
  });
  std::minstd_rand random(stored);
  std::vector<In> x(stored);
  for (In& value : x) value = static_cast<In>(static_cast<int>(random() % 201) - 100);
  std::vector<Out> expected(results, start);
  problem.ForEachElement([&](int64_t result, int64_t offset) {
    expected[result] = combine(expected[result], static_cast<Out>(x[offset]));
  });
  EXPECT_EQ((Reduce<Dag, Out>(problem, x)), expected) << problem;
}

void CheckSum(const Problem& problem) {
  Check<SumOfSuccessors, float, half>(problem, 0, [](float sum, float x) { return sum + x + 1; });
}

void CheckMax(const Problem& problem) {
  Check<Plain<Vec::ReduceMaxOp, int32_t>, int32_t, int32_t>(
      problem, INT32_MIN, [](int32_t a, int32_t b) { return std::max(a, b); });
}

// A small UB and few cores give small tensors every kind of cut.
Problem RandomProblem(std::minstd_rand& random) {
  Problem problem;
  problem.chip = {static_cast<uint32_t>(1 + random() % 9), 22000 + random() % 8 * 2048};
  int64_t room = 6000;
  for (size_t rank = 1 + random() % 8; rank > 0; --rank) {
    const int64_t limit = std::min<int64_t>(room, random() % rank == 0 ? 6000 : 5);
    problem.shape.push_back(1 + random() % limit);
    room /= problem.shape.back();
  }
  std::shuffle(problem.shape.begin(), problem.shape.end(), random);
  const bool alternates = random() % 2 == 0;
  for (size_t axis = 0, phase = random(); axis < problem.shape.size(); ++axis) {
    if ((alternates ? axis + phase : random()) % 2 == 0) problem.axes.push_back(axis);
  }
  return problem;
}

TEST(Reduce, ServesAnyShapeAndAxes) {
  std::minstd_rand random(1);
  std::set<std::pair<uint32_t, bool>> kinds;
  std::vector<Problem> problems = {{{2, 3, 2, 5, 2, 90}, {1, 3, 5}, {}, {40, 24000}}};
  std::generate_n(std::back_inserter(problems), 100, [&] { return RandomProblem(random); });
  for (const Problem& problem : problems) {
    CheckSum(problem);
    CheckMax(problem);
    const Tiled tiled = Tile<SumOfSuccessors>(problem);
    kinds.emplace(tiled.key.patternID, tiled.pattern().shared);
    EXPECT_LE(tiled.blocks, problem.chip.cores) << problem;
  }
  // The five patterns that reduce, shared and not, and the one that does not.
  EXPECT_THAT(kinds, ::testing::SizeIs(11));
}

TEST(Reduce, ServesLongAxesOnTheWholeChip) {
  for (const Problem& problem : {Problem{{70001}, {0}}, Problem{{9000, 3}, {-1}},
                                 Problem{{9000, 3}, {0}}, Problem{{3, 9001}, {0}}}) {
    CheckSum(problem);
    CheckMax(problem);
  }
}

TEST(Reduce, ReadsViews) {
  const Problem views[] = {{{6, 40}, {1}, {50, 1}}, {{6, 40}, {0, 1}, {50, 1}},
                           {{40, 6}, {0}, {1, 40}}, {{4, 5, 6}, {2}, {100, 14, 2}},
                           {{7, 20}, {0}, {0, 1}},  {{9, 20}, {1}, {3, 1}}};
  for (const Problem& view : views) {
    CheckSum(view);
    EXPECT_FALSE(Tile<SumOfSuccessors>(view).key.isContiguous) << view;
  }
  EXPECT_TRUE(Tile<SumOfSuccessors>({{6, 1, 40}, {0}, {40, 7, 1}}).key.isContiguous);
}

TEST(Reduce, MultipliesAndFindsMinima) {
  const std::vector<float> x = {2, -3, 0.5, 4, NAN, 1};
  using Product = Plain<Vec::ReduceProdOp, float>;
  using Minimum = Plain<Vec::ReduceMinOp, float>;
  using ::testing::ElementsAre;
  using ::testing::IsNan;
  EXPECT_THAT((Reduce<Product, float>({{2, 3}, {1}}, x)), ElementsAre(-3, IsNan()));
  EXPECT_THAT((Reduce<Minimum, float>({{2, 3}, {1}}, x)), ElementsAre(-3, IsNan()));
  EXPECT_THAT((Reduce<Minimum, float>({{2, 3}, {0}}, x)), ElementsAre(2, IsNan(), 0.5));
}

// One after another, these tiles' sums would drift by hundreds of units in the last place.
TEST(Reduce, SumsAsATree) {
  const std::vector<float> sum = Reduce<Plain<Vec::ReduceSumOp, float>, float>(
      {{1 << 19}, {0}, {}, {1, 20000}}, std::vector<float>(1 << 19, 0.1F));
  EXPECT_FLOAT_EQ(sum[0], 0.1F * (1 << 19));
}

TEST(Reduce, GivesARowTheSameBitsInAnyBatchWhenAsked) {
  std::minstd_rand random(2);
  std::vector<float> x(12 * 5000);
  for (float& value : x) value = std::uniform_real_distribution<float>(-1, 1)(random);
  const auto first_row = [&](int64_t rows) {
    return Reduce<Plain<Vec::ReduceSumOp, float>, float>({{rows, 5000}, {1}, {}, {8, 24000}, true},
                                                         x)[0];
  };
  EXPECT_EQ(first_row(1), first_row(12));
}

// Two outputs: the mean less another input, and the sum.
using Sum = Bind<Vec::ReduceSumOp<float>, Input<float>>;
using Mean = Bind<Vec::Muls<float>, Sum, Placeholder::Var<float, 0>>;
using Centred = Bind<Vec::Sub<float>, Mean, Bind<Vec::CopyIn<float>, Placeholder::In1<float>>>;
using MeanAndSum = DAGSch<Elems<Bind<Vec::CopyOut<float>, Placeholder::Out0<float>, Centred>,
                                Bind<Vec::CopyOut<float>, Placeholder::Out1<float>, Sum>>>;

TEST(Reduce, ComputesOnTheResultsWithMoreInputs) {
  const Tiled tiled = Tile<MeanAndSum>({{2, 2, 3}, {1}});
  const DeviceArray<float> x({1, 2, 3, 3, 4, 5, 0, 0, 0, 8, 6, 4});
  const DeviceArray<float> centre({1, 1, 1, 2, 2, 2});
  const DeviceArray<float> mean(6), sum(6);
  const auto run = [&](auto& schedule) {
    schedule.template SetVar<float, 0>(tiled.data.meanVar);
    schedule.Process();
  };
  ASSERT_TRUE(IsClean(LaunchReduce<MeanAndSum>(tiled, run, x, centre, mean, sum)));
  EXPECT_THAT(mean.ToVector(), ::testing::ElementsAre(1, 2, 3, 2, 1, 0));
  EXPECT_THAT(sum.ToVector(), ::testing::ElementsAre(4, 6, 8, 8, 6, 4));
}

TEST(Reduce, FillsTheOutputsOfAnEmptyInput) {
  for (const int64_t results : {0, 30001}) {
    const Tiled tiled = Tile<MeanAndSum>({{results, 0}, {1}, {}, {3, 40000}});
    EXPECT_EQ(tiled.key.patternID + tiled.key.loopARCount + tiled.key.loopInnerARCount, 0);
    const DeviceArray<float> none(0), mean(results), sum(results);
    ASSERT_TRUE(IsClean(LaunchReduce<MeanAndSum>(
        tiled, [](auto& s) { s.Process(7.0F); }, none, none, mean, sum)));
    EXPECT_EQ(mean.ToVector(), std::vector<float>(results, 7));
    EXPECT_EQ(sum.ToVector(), mean.ToVector());
  }
}

TEST(Reduce, RefusesWhatItCannotTile) {
  const std::pair<Problem, const char*> cases[] = {
      {{{4, 5}, {2}}, "the shape [4, 5] has no axis 2"},
      {{{4, 5}, {-3}}, "has no axis -3"},
      {{{4, -1}, {0}}, "negative size"},
      {{{1LL << 40, 1LL << 40}, {0}}, "too large"},
      {{{4, 5}, {0}, {1}}, "the strides [1] do not suit"},
      {{Sizes(10, 2), {1, 3, 5, 7, 9}}, "needs 10 axes"},
      {{{4, 5}, {0}, {}, {8, 16500}}, "no tile fits in 16500 bytes"}};
  for (const auto& [problem, message] : cases) {
    const Tiled tiled = Tile<SumOfSuccessors>(problem);
    EXPECT_EQ(tiled.status, ge::GRAPH_FAILED) << problem;
    EXPECT_THAT(tiled.errors, HasSubstr(message));
  }
}

TEST(Reduce, ReadsAxesFromAnInput) {
  int32_t axes[] = {-1, 0};
  gert::Tensor x = TensorOf({2, 3, 4}, ge::DataType(DT_BF16));
  gert::Tensor known = TensorOf({2}, ge::DataType(DT_INT32), axes);
  gert::Tensor unknown = TensorOf({3}, ge::DataType(DT_INT64));
  ReduceOpInputParam input;
  ASSERT_EQ(GetInputParam(Context({}, {&x, &known}, {3}).get(), input, 0, 1, 0), ge::GRAPH_SUCCESS);
  EXPECT_EQ(input.inputDtype, ge::DataType(DT_BF16));
  EXPECT_EQ(input.shape, (Sizes{2, 3, 4}));
  EXPECT_EQ(input.axes, (Sizes{-1, 0}));
  ASSERT_EQ(GetInputParam(Context({}, {&x, &unknown}, {}).get(), input, 0, 1, 0),
            ge::GRAPH_SUCCESS);
  EXPECT_EQ(input.axes, (Sizes{0, 1, 2}));
  EXPECT_EQ(GetInputParam(Context({}, {&x, &x}, {}).get(), input, 0, 1, 0), ge::GRAPH_SUCCESS);
  const Context ambiguous({}, {&x, &unknown}, {3});
  EXPECT_EQ(GetInputParam(ambiguous.get(), input, 0, 1, 0), ge::GRAPH_FAILED);
  EXPECT_THAT(ambiguous.errors(), HasSubstr("are not known"));
}

}  // namespace
}  // namespace foothill::testing
