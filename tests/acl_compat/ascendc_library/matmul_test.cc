#include <random>

#include "lib/matmul_intf.h"
#include "tests/support/kernel_test.h"

namespace foothill::testing {
namespace {

using namespace AscendC;
using enum CubeFormat;
using enum TPosition;

template <class T, CubeFormat kFormat = ND, LayoutMode kLayout = LayoutMode::NONE>
using InGm = MatmulType<GM, kFormat, T, true, kLayout>;
using Halves = InGm<half>;
using Floats = InGm<float>;

// Small integers, whose products and sums every type holds exactly.
struct Grid {
  Grid(int height, int width, uint32_t seed = 0)
      : rows(height), columns(width), values(rows * columns) {
    std::mt19937 random(seed);
    for (double& value : values) value = seed == 0 ? 0 : static_cast<int>(random() % 7) - 3;
  }
  double& operator()(int row, int column) { return values[row * columns + column]; }
  double operator()(int row, int column) const { return values[row * columns + column]; }
  bool operator==(const Grid&) const = default;

  template <class Function>
  static Grid Of(int rows, int columns, Function element) {
    Grid grid(rows, columns);
    for (int i = 0; i < rows * columns; ++i) grid.values[i] = element(i / columns, i % columns);
    return grid;
  }
  Grid Turned() const {
    return Of(columns, rows, [&](int i, int j) { return (*this)(j, i); });
  }
  Grid Part(int row, int column, int height, int width) const {
    return Of(height, width, [&](int i, int j) { return (*this)(row + i, column + j); });
  }
  // Strips of `width` columns, one below the other, each padded to a multiple of 16 rows.
  Grid InStrips(int width) const {
    const int height = (rows + 15) / 16 * 16;
    return Of((columns + width - 1) / width * height, width, [&](int i, int j) {
      const int column = i / height * width + j;
      return i % height < rows && column < columns ? (*this)(i % height, column) : 0;
    });
  }

  int rows;
  int columns;
  std::vector<double> values;
};

Grid PlainProduct(const Grid& a, const Grid& b, const Grid* bias = nullptr) {
  return Grid::Of(a.rows, b.columns, [&](int i, int j) {
    double sum = bias != nullptr ? (*bias)(0, j) : 0;
    for (int k = 0; k < a.columns; ++k) sum += a(i, k) * b(k, j);
    return sum;
  });
}

// A grid in global memory.
template <class T>
class Stored {
 public:
  explicit Stored(const Grid& grid) : bytes_(Encode(grid)) {}
  Stored(int rows, int columns) : bytes_(sizeof(T) * rows * columns) {}

  GlobalTensor<T> operator[](int offset) const {
    GlobalTensor<T> tensor;
    tensor.SetGlobalBuffer(reinterpret_cast<T*>(bytes_.data()) + offset);
    return tensor;
  }
  Grid Read(int rows, int columns, int offset = 0) const {
    const T* values = reinterpret_cast<T*>(bytes_.data()) + offset;
    return Grid::Of(rows, columns,
                    [&](int i, int j) { return static_cast<float>(values[i * columns + j]); });
  }

 private:
  static std::vector<uint8_t> Encode(const Grid& grid) {
    constexpr bool kPacked = std::is_same_v<T, int4b_t>;
    std::vector<uint8_t> bytes(grid.values.size() * sizeof(T) / (kPacked ? 2 : 1));
    for (size_t i = 0; i < grid.values.size(); ++i) {
      if constexpr (kPacked) {
        bytes[i / 2] |= (static_cast<int>(grid.values[i]) & 15) << i % 2 * 4;
      } else {
        reinterpret_cast<T*>(bytes.data())[i] = static_cast<T>(static_cast<float>(grid.values[i]));
      }
    }
    return bytes;
  }

  DeviceArray<uint8_t> bytes_;
};

TCubeTiling CubeTilingFor(int m, int n, int k, int base_m = 32, int base_n = 64) {
  TCubeTiling t = {};
  t.M = t.singleCoreM = m;
  t.N = t.singleCoreN = n;
  t.Ka = t.Kb = t.singleCoreK = k;
  t.baseM = base_m;
  t.baseN = base_n;
  t.baseK = 64;
  t.depthA1 = t.depthB1 = t.dbL0A = t.dbL0B = 2;
  t.stepM = t.stepN = t.stepKa = t.stepKb = t.dbL0C = t.isBias = t.usedCoreNum = 1;
  return t;
}

// Runs `body` with an object: on a cube core, or on both vector cores of a block.
template <class A, class B, class C, class Bias = Floats, const auto& kConfig = CFG_NORM,
          class Hooks = MatmulCallBackFunc<>, MATMUL_POLICY_DEFAULT_OF(MatmulPolicy)>
struct With {
  static KernelResult OnCube(const TCubeTiling& tiling, auto body) {
    return RunKernel(
        [&] {
          TPipe pipe;
          MatmulImpl<A, B, C, Bias, kConfig, Hooks, MATMUL_POLICY> mm;
          mm.Init(&tiling, &pipe);
          body(mm);
          mm.End();
        },
        1, kCubeKernel);
  }

  static KernelResult OnVectors(const TCubeTiling& tiling, auto body) {
    const DeviceArray<uint8_t> workspace(1 << 20);
    return RunKernel(
        [&] {
          TPipe pipe;
          Matmul<A, B, C, Bias, kConfig, Hooks, MATMUL_POLICY> mm;
          REGIST_MATMUL_OBJ(&pipe, workspace.data(), mm, &tiling);
          body(mm, pipe, static_cast<int>(GetSubBlockIdx()));
          mm.End();
        },
        1, kMixKernel);
  }
};
using Usual = With<Halves, Halves, Floats>;

// A product of 80 by 144 by 200, which has tails along each axis.
class MatmulOfHalves : public ::testing::Test {
 protected:
  static constexpr int kM = 80, kN = 144, kK = 200;

  void SetOperands(auto& mm) const {
    mm.SetTensorA(a_[0]);
    mm.SetTensorB(b_[0]);
  }
  // Gives each vector core half of the rows.
  void SetHalf(auto& mm, int core) const {
    mm.SetTensorA(a_[core * kM / 2 * kK]);
    mm.SetTensorB(b_[0]);
    mm.SetTail(kM / 2);
  }

  const Grid left_{kM, kK, 1}, right_{kK, kN, 2}, product_ = PlainProduct(left_, right_);
  const Stored<half> a_{left_}, b_{right_};
  const Stored<float> c_{kM, kN};
  TCubeTiling tiling_ = CubeTilingFor(kM, kN, kK);
};

template <class T, class Result, class Bias, CubeFormat kFormat>
void CheckMatmulTypes() {
  constexpr int kPerBlock = 256 / abi::BitsOf(cce::TypeOf<T>());
  constexpr bool kPacked = kPerBlock == 64;
  for (const auto [m, n, k] : {std::array{1, 2, 2}, {37, 70, 330}, {64, 128, 64}}) {
    for (int form = 0; form < 4; ++form) {
      const bool turn_a = form & 1, turn_b = form & 2, biased = form % 3 == 0;
      if (turn_a && kPacked) continue;
      SCOPED_TRACE(::testing::Message() << kPerBlock << " a block, m " << m << ", form " << form);
      const Grid left(m, k, 1), right(k, n, 2), addend(1, n, 3);
      const auto lay = [](Grid grid, bool turned) {
        if (turned) grid = grid.Turned();
        return Stored<T>(kFormat == NZ ? grid.InStrips(kPerBlock) : grid);
      };
      const Stored<T> a = lay(left, turn_a), b = lay(right, turn_b);
      const Stored<Bias> bias(addend);
      const Stored<Result> c(m, n);
      using Operand = InGm<T, kFormat>;
      ASSERT_TRUE(IsClean(With<Operand, Operand, InGm<Result>, InGm<Bias>>::OnCube(
          CubeTilingFor(m, n, k), [&](auto& mm) {
            mm.SetTensorA(a[0], turn_a);
            mm.SetTensorB(b[0], turn_b);
            if (biased) mm.SetBias(bias[0]);
            mm.IterateAll(c[0]);
          })));
      const Stored<Result> rounded(PlainProduct(left, right, biased ? &addend : nullptr));
      EXPECT_TRUE(c.Read(m, n) == rounded.Read(m, n));
    }
  }
}

TEST(Matmul, TakesEachTypeFormatAndTranspose) {
  CheckMatmulTypes<half, half, half, ND>();
  CheckMatmulTypes<bfloat16_t, bfloat16_t, float, NZ>();
  CheckMatmulTypes<float, float, float, ND>();
  CheckMatmulTypes<float, float, half, NZ>();
  CheckMatmulTypes<int8_t, int32_t, int32_t, ND>();
  CheckMatmulTypes<int8_t, int32_t, int32_t, NZ>();
  CheckMatmulTypes<int4b_t, int32_t, int32_t, ND>();
}

TEST_F(MatmulOfHalves, IteratesInBandsOfTheStep) {
  tiling_.stepM = tiling_.stepN = 2;
  const char* const orders[] = {"00 01 10 11 20 21 02 12 22", "00 10 01 11 02 12 20 21 22"};
  for (const int order : {0, 1}) {
    tiling_.iterateOrder = order;
    const Stored<float> tiles(9, 32 * 64);
    int count = 0;
    ASSERT_TRUE(IsClean(Usual::OnCube(tiling_, [&](auto& mm) {
      SetOperands(mm);
      while (mm.Iterate()) mm.GetTensorC(tiles[count++ * 32 * 64], 0, true);
    })));
    ASSERT_EQ(count, 9);
    for (int i = 0; i < count; ++i) {
      const int row = (orders[order][3 * i] - '0') * 32;
      const int column = (orders[order][3 * i + 1] - '0') * 64;
      const int height = std::min(32, kM - row), width = std::min(64, kN - column);
      EXPECT_TRUE(tiles.Read(height, width, i * 32 * 64) ==
                  product_.Part(row, column, height, width))
          << order << ", tile " << i;
    }
  }
}

TEST_F(MatmulOfHalves, AddsPartsOfKAtomically) {
  ASSERT_TRUE(IsClean(Usual::OnCube(tiling_, [&](auto& mm) {
    for (const int k : {0, 120}) {
      mm.SetTensorA(a_[k]);
      mm.SetTensorB(b_[k * kN]);
      mm.SetSingleShape(kM, kN, k == 0 ? 120 : kK - 120);
      mm.IterateAll(c_[0], k != 0);
      PipeBarrier<PIPE_FIX>();
    }
  })));
  EXPECT_TRUE(c_.Read(kM, kN) == product_);
}

TEST_F(MatmulOfHalves, KeepsPartialSumsInL0c) {
  ASSERT_TRUE(IsClean(Usual::OnCube(CubeTilingFor(kM, kN, kK, kM, kN), [&](auto& mm) {
    for (const int k : {0, kK / 2}) {
      mm.SetSingleShape(kM, kN, kK / 2);
      mm.SetTensorA(a_[k]);
      mm.SetTensorB(b_[k * kN]);
      mm.Iterate(k != 0);
    }
    mm.GetTensorC(c_[0]);
  })));
  EXPECT_TRUE(c_.Read(kM, kN) == product_);
}

TEST_F(MatmulOfHalves, WritesStripsAndAlignedRows) {
  const auto multiply = [&](auto& mm) {
    SetOperands(mm);
    mm.IterateAll(c_[0]);
  };
  ASSERT_TRUE(IsClean(With<Halves, Halves, InGm<float, NZ>>::OnCube(tiling_, multiply)));
  EXPECT_TRUE(c_.Read(kM * kN / 16, 16) == product_.InStrips(16));

  static constexpr MatmulConfig kSplit =
      GetMMConfig<MatmulConfigMode::CONFIG_NORM>(MatmulFuncParams{.isEnableChannelSplit = true});
  ASSERT_TRUE(
      IsClean(With<Halves, Halves, InGm<float, NZ>, Floats, kSplit>::OnCube(tiling_, multiply)));
  EXPECT_TRUE(c_.Read(kM * kN / 8, 8) == product_.InStrips(8));

  ASSERT_TRUE(IsClean(With<Halves, Halves, InGm<float, ND_ALIGN>>::OnCube(tiling_, [&](auto& mm) {
    mm.SetOrgShape(kM, kN, kK, kK, 67);
    mm.SetTail(-1, 67);
    multiply(mm);
  })));
  EXPECT_TRUE(c_.Read(kM, 72).Part(0, 0, kM, 67) == product_.Part(0, 0, kM, 67));
}

TEST_F(MatmulOfHalves, MultipliesAVectorWithAConstantTiling) {
  using Row = InGm<half, VECTOR>;
  static constexpr auto kConstant = GetMatmulApiTiling<Row, Halves, Floats, Floats>(
      GetMMConfig<MatmulConfigMode::CONFIG_MDL>(MatmulShapeParams{1, kN, kK, 16, 64, 64}));
  ASSERT_TRUE(IsClean(With<Row, Halves, Floats, Floats, kConstant>::OnCube({}, [&](auto& mm) {
    SetOperands(mm);
    mm.IterateAll(c_[0]);
  })));
  EXPECT_TRUE(c_.Read(1, kN) == product_.Part(0, 0, 1, kN));
}

TEST(Matmul, ReadsAConstantTilingFromBytes) {
  static constexpr uint8_t kBytes[sizeof(TCubeTiling)] = {2, 0, 0, 0, 1, 1};
  constexpr auto kTiling = convert_from_bytes<TCubeTiling>(kBytes);
  EXPECT_EQ(kTiling.usedCoreNum, 2);
  EXPECT_EQ(kTiling.M, 257);
}

TEST_F(MatmulOfHalves, SkipsTheTilesBelowTheDiagonal) {
  const Stored<float> c(Grid(kM, kN));
  using Upper = With<Halves, Halves, Floats, Floats, CFG_NORM, MatmulCallBackFunc<>,
                     Impl::Detail::TrianUpperMatmulPolicy>;
  ASSERT_TRUE(IsClean(Upper::OnCube(tiling_, [&](auto& mm) {
    SetOperands(mm);
    mm.IterateAll(c[0]);
  })));
  EXPECT_TRUE(c.Read(kM, kN) == Grid::Of(kM, kN, [&](int i, int j) {
                return i / 32 <= j / 64 ? product_(i, j) : 0;
              }));
}

// Its user data is the length of A's rows.
void CopyLeftBlock(const LocalTensor<int8_t>& l1, const void* gm, int row, int column, int rows,
                   int columns, uint64_t, uint64_t k) {
  GlobalTensor<half> a;
  a.SetGlobalBuffer(static_cast<half*>(const_cast<void*>(gm)));
  DataCopy(l1.ReinterpretCast<half>(), a[row * 32 * k + column * 64],
           Nd2NzParams(1, rows, columns, 0, k, AlignUp(rows, 16), 1, 0));
}

void StoreRectified(const void* gm, const LocalTensor<int8_t>& sums, const void* description,
                    uint64_t, uint64_t) {
  const auto& tile = *static_cast<const DataCopyOutParams*>(description);
  GlobalTensor<float> c;
  c.SetGlobalBuffer(static_cast<float*>(const_cast<void*>(gm)));
  FixpipeParamsV220 params(tile.oriNSize, tile.burstLen / 2, tile.burstLen / 2, tile.dstStride,
                           true);
  params.unitFlag = tile.enUnitFlag ? 3 : 0;
  Fixpipe(c, sums.ReinterpretCast<float>(), params);
}

TEST_F(MatmulOfHalves, CallsBackForCopies) {
  using Hooks = MatmulCallBackFunc<StoreRectified, CopyLeftBlock>;
  using Hooked = With<Halves, Halves, Floats, Floats, CFG_NORM, Hooks>;
  ASSERT_TRUE(IsClean(Hooked::OnCube(tiling_, [&](auto& mm) {
    mm.SetSelfDefineData(kK);
    SetOperands(mm);
    mm.IterateAll(c_[0]);
  })));
  EXPECT_TRUE(c_.Read(kM, kN) ==
              Grid::Of(kM, kN, [&](int i, int j) { return std::max(product_(i, j), 0.0); }));
}

TEST(Matmul, ScalesIntegersToHalves) {
  constexpr int kM = 20, kN = 100, kK = 70;
  const Grid left(kM, kK, 1), right(kK, kN, 2), product = PlainProduct(left, right);
  const auto scale = [](int column) { return 0.25F * (1 << column % 3); };
  std::vector<uint64_t> bits(kN);
  for (int j = 0; j < kN; ++j) bits[j] = std::bit_cast<uint32_t>(scale(j));
  const DeviceArray<uint64_t> scales(bits);
  const Stored<int8_t> a(left), b(right);
  const Stored<half> c(kM, kN);
  for (const int per_column : {0, 1}) {
    ASSERT_TRUE(IsClean(With<InGm<int8_t>, InGm<int8_t>, Halves, InGm<int32_t>>::OnCube(
        CubeTilingFor(kM, kN, kK), [&](auto& mm) {
          GlobalTensor<uint64_t> tensor;
          tensor.SetGlobalBuffer(scales.data());
          per_column ? mm.SetQuantVector(tensor) : mm.SetQuantScalar(bits[0]);
          mm.SetTensorA(a[0]);
          mm.SetTensorB(b[0]);
          mm.IterateAll(c[0]);
        })));
    EXPECT_TRUE(c.Read(kM, kN) == Grid::Of(kM, kN, [&](int i, int j) {
                  return product(i, j) * scale(j * per_column);
                }));
  }
}

TEST(Matmul, OnlyShortFloatsTransposeWithoutIstrans) {
  constexpr int kM = 20, kN = 100, kK = 70;
  const Grid left(kM, kK, 1), right(kK, kN, 2);
  const Stored<float> c(kM, kN);
  const auto multiply = [&]<class T>(T) {
    const Stored<T> a(left), b(right.Turned());
    return With<InGm<T>, MatmulType<GM, ND, T>, Floats, Floats>::OnCube(CubeTilingFor(kM, kN, kK),
                                                                        [&](auto& mm) {
                                                                          mm.SetTensorA(a[0]);
                                                                          mm.SetTensorB(b[0], true);
                                                                          mm.IterateAll(c[0]);
                                                                        });
  };
  ASSERT_TRUE(IsClean(multiply(half{})));
  EXPECT_TRUE(c.Read(kM, kN) == PlainProduct(left, right));
  EXPECT_TRUE(IsFault(multiply(float{}), "bad-argument", {"does not have ISTRANS"}));
}

// Of each four along k, B keeps the elements at `first` and at 1 + `second`.
TEST(Matmul, ExpandsASparseB) {
  constexpr int kM = 20, kN = 80, kK = 192;
  const Grid left(kM, kK, 1), kept(kN, kK / 2, 2);
  Grid right(kK, kN), positions(kN, kK / 8);
  for (int i = 0; i < kN * kK / 4; ++i) {
    const int column = i / (kK / 4), group = i % (kK / 4);
    const int first = i % 5 % 3, second = std::max(first, i % 7 % 3);
    right(4 * group + first, column) = kept(column, 2 * group);
    right(4 * group + 1 + second, column) = kept(column, 2 * group + 1);
    positions(column, group / 2) += (first | second << 2) << group % 2 * 4;
  }
  const Stored<int8_t> a(left), b(kept);
  const Stored<uint8_t> index(positions.InStrips(8));
  const Stored<int32_t> c(kM, kN);
  using Sparse = SparseMatmulType<GM, GM, ND, int8_t, true>;
  ASSERT_TRUE(IsClean(With<InGm<int8_t>, Sparse, InGm<int32_t>, InGm<int32_t>, CFG_MDL>::OnCube(
      CubeTilingFor(kM, kN, kK), [&](auto& mm) {
        mm.SetTensorA(a[0]);
        mm.SetTensorB(b[0], true);
        mm.SetSparseIndex(index[0]);
        mm.IterateAll(c[0]);
      })));
  EXPECT_TRUE(c.Read(kM, kN) == PlainProduct(left, right));
}

TEST(Matmul, BroadcastsWithinABatch) {
  constexpr int kM = 40, kN = 24, kK = 50;
  const Grid lefts(4 * kM, kK, 1), rights(2 * kK, kN, 2), addends(4, kN, 3);
  const Stored<half> a(lefts), b(rights);
  const Stored<float> bias(addends), c(4 * kM, kN);
  using Operand = InGm<half, ND, LayoutMode::NORMAL>;
  ASSERT_TRUE(IsClean(With<Operand, Operand, InGm<float, ND, LayoutMode::NORMAL>>::OnCube(
      CubeTilingFor(kM, kN, kK), [&](auto& mm) {
        mm.SetTensorA(a[0]);
        mm.SetTensorB(b[0]);
        mm.SetBias(bias[0]);
        mm.SetBatchNum(4, 2);
        mm.IterateBatch(c[0], false, 0, false);
      })));
  for (int i = 0; i < 4; ++i) {
    const Grid addend = addends.Part(i, 0, 1, kN);
    EXPECT_TRUE(c.Read(kM, kN, i * kM * kN) == PlainProduct(lefts.Part(i * kM, 0, kM, kK),
                                                            rights.Part(i / 2 * kK, 0, kK, kN),
                                                            &addend));
  }
}

TEST(Matmul, ServesBatchesWhoseHeadsShareRows) {
  constexpr int kM = 40, kN = 24, kK = 48, kHeads = 3;
  const Grid lefts(2 * kM, kHeads * kK, 1), rights(2 * kN, kHeads * kK, 2);
  const Stored<half> a(lefts), b(rights);
  const Stored<float> c(2 * kM, kHeads * kN);
  TCubeTiling t = CubeTilingFor(kM, kN, kK);
  t.ALayoutInfoB = t.BLayoutInfoB = t.CLayoutInfoB = 2;
  t.ALayoutInfoN = t.BLayoutInfoN = t.CLayoutInfoN = 1;
  t.ALayoutInfoG = t.BLayoutInfoG = t.CLayoutInfoG = t.BatchNum = kHeads;
  t.ALayoutInfoS = t.CLayoutInfoS1 = kM;
  t.BLayoutInfoS = t.CLayoutInfoS2 = kN;
  t.ALayoutInfoD = t.BLayoutInfoD = kK;
  using Operand = InGm<half, ND, LayoutMode::BSNGD>;
  ASSERT_TRUE(IsClean(With<Operand, Operand, InGm<float, ND, LayoutMode::BSNGD>>::OnVectors(
      t, [&](auto& mm, TPipe&, int core) {
        mm.SetTensorA(a[core * kM * kHeads * kK]);
        mm.SetTensorB(b[core * kN * kHeads * kK], true);
        mm.IterateBatch(c[core * kM * kHeads * kN], kHeads, kHeads, false);
      })));
  for (int i = 0; i < 2 * kHeads; ++i) {
    const int batch = i / kHeads, head = i % kHeads;
    EXPECT_TRUE(c.Read(2 * kM, kHeads * kN).Part(batch * kM, head * kN, kM, kN) ==
                PlainProduct(lefts.Part(batch * kM, head * kK, kM, kK),
                             rights.Part(batch * kN, head * kK, kN, kK).Turned()));
  }
}

TEST_F(MatmulOfHalves, GivesVectorCoresTheirTilesInUb) {
  constexpr int kTile = 48 * 48, kTiles = kN / 48;
  tiling_ = CubeTilingFor(kM, kN, kK, 48, 48);
  for (const bool waits : {true, false}) {
    const Stored<float> spare(2 * kTiles, kTile), c(kM, kN);
    ASSERT_TRUE(IsClean(With<Halves, Halves, MatmulType<VECIN, ND, float>>::OnVectors(
        tiling_, [&](auto& mm, TPipe& pipe, int core) {
          TQue<VECOUT, 1> queue;
          pipe.InitBuffer(queue, 1, kTile * sizeof(float));
          SetHalf(mm, core);
          mm.SetWorkspace(spare[core * kTiles * kTile]);
          if (!waits) mm.template Iterate<false>();
          for (int i = 0; i < kTiles; ++i) {
            LocalTensor<float> tile = queue.AllocTensor<float>();
            if (waits) mm.Iterate();
            waits ? mm.GetTensorC(tile, 0, true) : mm.template GetTensorC<false>(tile, 0, true);
            Adds(tile, tile, 1.0F, kM / 2 * 48);
            queue.EnQue(tile);
            tile = queue.DeQue<float>();
            DataCopy(c[core * kM / 2 * kN + i * 48], tile, {kM / 2, 6, 0, (kN - 48) / 8});
            queue.FreeTensor(tile);
            PipeBarrier<PIPE_ALL>();
          }
        })));
    EXPECT_TRUE(c.Read(kM, kN) ==
                Grid::Of(kM, kN, [&](int i, int j) { return product_(i, j) + 1; }));
  }
}

// So many products that the system workspace is reused.
TEST_F(MatmulOfHalves, TakesAnOperandFromUb) {
  ASSERT_TRUE(IsClean(With<MatmulType<VECOUT, ND, half>, Halves, Floats>::OnVectors(
      tiling_, [&](auto& mm, TPipe& pipe, int core) {
        TQueBind<VECIN, VECOUT, 1> queue;
        pipe.InitBuffer(queue, 1, kM * kK * sizeof(half));
        for (int row = core * 2; row < kM; row += 4) {
          LocalTensor<half> rows = queue.AllocTensor<half>();
          DataCopy(rows, a_[row * kK], 2 * kK);
          queue.EnQue(rows);
          rows = queue.DeQue<half>();
          mm.SetTensorA(rows);
          mm.SetTensorB(b_[0]);
          mm.SetTail(2);
          mm.IterateAll(c_[row * kN]);
          queue.FreeTensor(rows);
        }
      })));
  EXPECT_TRUE(c_.Read(kM, kN) == product_);
}

TEST_F(MatmulOfHalves, TakesAnOperandThatWentFromUbToTscm) {
  const Stored<half> strips[] = {Stored<half>(left_.Part(0, 0, kM / 2, kK).InStrips(16)),
                                 Stored<half>(left_.Part(kM / 2, 0, kM / 2, kK).InStrips(16))};
  constexpr int kCount = 48 * 208;
  ASSERT_TRUE(IsClean(With<MatmulType<TPosition::TSCM, NZ, half>, Halves, Floats>::OnVectors(
      tiling_, [&](auto& mm, TPipe& pipe, int core) {
        TQue<VECIN, 1> in;
        AscendC::TSCM<VECIN, 1> l1;
        pipe.InitBuffer(in, 1, kCount * sizeof(half));
        pipe.InitBuffer(l1, 1, kCount * sizeof(half));
        LocalTensor<half> ub = in.AllocTensor<half>();
        DataCopy(ub, strips[core][0], kCount);
        in.EnQue(ub);
        LocalTensor<half> operand = l1.AllocTensor<half>();
        ub = in.DeQue<half>();
        DataCopy(operand, ub, kCount);
        in.FreeTensor(ub);
        l1.EnQue(operand);
        operand = l1.DeQue<half>();
        mm.SetTensorA(operand);
        mm.SetTensorB(b_[0]);
        mm.SetTail(kM / 2);
        mm.IterateAll(c_[core * kM / 2 * kN]);
        l1.FreeTensor(operand);
      })));
  EXPECT_TRUE(c_.Read(kM, kN) == product_);
}

TEST_F(MatmulOfHalves, FindsAMissingWaitIterateAll) {
  const auto run = [&](bool waits) {
    return Usual::OnVectors(tiling_, [&](auto& mm, TPipe&, int core) {
      SetHalf(mm, core);
      mm.template IterateAll<false>(c_[core * kM / 2 * kN], 0, false, waits);
      if (waits) mm.WaitIterateAll();
      FOOTHILL_BLAMED(DataCopy(LocalTensor<float>(VECIN, 0, 8), c_[core * kM / 2 * kN], 8));
    });
  };
  EXPECT_TRUE(IsClean(run(true)));
  EXPECT_TRUE(c_.Read(kM, kN) == product_);
  EXPECT_TRUE(IsHazard(run(false), "race"));
}

TEST_F(MatmulOfHalves, ReportsTheUseOfItsCrossCoreFlags) {
  const auto run = [&](uint16_t id) {
    return Usual::OnVectors(tiling_, [&](auto&, TPipe&, int) {
      FOOTHILL_BLAMED(CrossCoreSetFlag<1, PIPE_MTE3>(id));
      CrossCoreWaitFlag(id);
    });
  };
  EXPECT_TRUE(IsHazard(run(1), "unpaired-flag", {"Matmul"}));
  EXPECT_TRUE(IsClean(run(2)));
}

TEST_F(MatmulOfHalves, FindsWaitsThatNothingEnds) {
  EXPECT_TRUE(IsFault(Usual::OnVectors(tiling_, [](auto& mm, TPipe&, int) { mm.WaitIterateAll(); }),
                      "deadlock"));
  using Shared = With<Halves, MatmulType<GM, ND, half, false, LayoutMode::NONE, true>, Floats>;
  const auto run = [&](bool pretends) {
    return Shared::OnVectors(tiling_, [&](auto& mm, TPipe&, int core) {
      SetOperands(mm);
      if (core == 1 || pretends) mm.IterateAll(c_[0], 0, false, false, core == 0);
    });
  };
  EXPECT_TRUE(IsFault(run(false), "deadlock", {"fakeMsg"}));
  EXPECT_TRUE(IsClean(run(true)));
  EXPECT_TRUE(c_.Read(kM, kN) == product_);
}

TEST_F(MatmulOfHalves, SaysWhyATilingIsInvalid) {
  const std::tuple<int32_t TCubeTiling::*, int32_t, const char*> cases[] = {
      {&TCubeTiling::baseM, 0, "baseM is 0"},
      {&TCubeTiling::baseN, 40, "multiples of 16"},
      {&TCubeTiling::baseK, 1024, "L0A"},
      {&TCubeTiling::baseN, 512, "L0B"},
      {&TCubeTiling::iterateOrder, 2, "iterateOrder is 2"},
      {&TCubeTiling::depthA1, 3, "depthA1 is 3"},
      {&TCubeTiling::stepN, 2, "stepN is 2"},
      {&TCubeTiling::singleCoreM, -1, "singleCoreM is -1"}};
  const auto run = [&](const TCubeTiling& tiling) {
    return With<Halves, Halves, Floats, Floats, CFG_MDL>::OnCube(tiling, [&](auto& mm) {
      SetOperands(mm);
      mm.IterateAll(c_[0]);
    });
  };
  for (const auto& [field, value, reason] : cases) {
    TCubeTiling tiling = tiling_;
    tiling.*field = value;
    EXPECT_TRUE(IsFault(run(tiling), "bad-argument", {reason}));
  }
  EXPECT_TRUE(IsFault(Usual::OnCube(tiling_, [](auto& mm) { mm.Iterate(); }), "bad-argument",
                      {"SetTensorA"}));
  EXPECT_TRUE(IsFault(Usual::OnCube(tiling_, [&](auto& mm) { mm.GetTensorC(c_[0]); }),
                      "bad-argument", {"no Iterate"}));
}

}  // namespace
}  // namespace foothill::testing
