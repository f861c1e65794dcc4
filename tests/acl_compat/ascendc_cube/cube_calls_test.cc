// The arithmetic is tested with the instructions. These tests see that each call's parameters reach
// them, by sending one small product along every route.
#include <bit>
#include <numeric>

#include "kernel_operator.h"
#include "tests/support/kernel_test.h"

namespace foothill::testing {
namespace {

using namespace AscendC;

constexpr uint16_t kM = 32;
constexpr uint16_t kN = 64;
constexpr uint16_t kK = 64;

int LeftAt(int row, int k) { return (row * 3 + k * 5 + row * k) % 7 - 3; }
int RightAt(int k, int column) { return (column * 2 + k * 3 + column * k) % 5 - 2; }

int ProductAt(int row, int column) {
  int sum = 0;
  for (int k = 0; k < kK; ++k) sum += LeftAt(row, k) * RightAt(k, column);
  return sum;
}

template <class T>
DeviceArray<T> MatrixOf(int rows, int columns, const std::function<int(int, int)>& at) {
  DeviceArray<T> matrix(rows * columns);
  for (int i = 0; i < rows * columns; ++i) {
    const int value = at(i / columns, i % columns);
    if constexpr (std::is_same_v<T, int4b_t>) {
      auto& pair = reinterpret_cast<uint8_t*>(matrix.data())[i / 2];
      pair = i % 2 == 0 ? value & 15 : pair | value << 4;
    } else {
      matrix[i] = static_cast<T>(value);
    }
  }
  return matrix;
}

template <class T>
::testing::AssertionResult Holds(const DeviceArray<T>& matrix, int columns,
                                 const std::function<float(int, int)>& at = ProductAt) {
  for (int i = 0; i < static_cast<int>(matrix.size()); ++i) {
    const auto value = static_cast<float>(matrix[i]);
    if (value != at(i / columns, i % columns)) {
      return ::testing::AssertionFailure()
             << "element " << i << " is " << value << ", not " << at(i / columns, i % columns);
    }
  }
  return ::testing::AssertionSuccess();
}

template <class T>
GlobalTensor<T> Global(const DeviceArray<T>& array) {
  GlobalTensor<T> tensor;
  tensor.SetGlobalBuffer(array.data());
  return tensor;
}

template <class T>
LocalTensor<T> At(TPosition position, uint32_t offset = 0) {
  return {position, offset, 64};
}

void Drain() { PipeBarrier<PIPE_ALL>(); }

KernelResult RunOnCube(const std::function<void()>& body) {
  return RunKernel(body, 1, kCubeKernel);
}

// The steps of the product of row-major operands.
template <class T>
struct Product {
  using Sum = std::conditional_t<sizeof(T) == 1, int32_t, float>;
  static constexpr uint16_t kPerBlock = 256 / SizeOfBits<T>::value;
  static constexpr uint16_t kPerByte = std::is_same_v<T, int4b_t> ? 2 : 1;
  static constexpr uint32_t kFractal = 16 * kPerBlock;

  static LocalTensor<T> A1() { return At<T>(TPosition::A1); }
  static LocalTensor<T> B1() { return At<T>(TPosition::B1, 32 * 1024); }
  static LocalTensor<T> A2() { return At<T>(TPosition::A2); }
  static LocalTensor<T> B2() { return At<T>(TPosition::B2); }
  static LocalTensor<Sum> C() { return At<Sum>(TPosition::CO1); }

  void CopyIn() const {
    DataCopy(A1(), Global(left), Nd2NzParams(1, kM, kK / kPerByte, 0, kK / kPerByte, kM, 1, 0));
    DataCopy(B1(), Global(right), Nd2NzParams(1, kK, kN / kPerByte, 0, kN / kPerByte, kK, 1, 0));
    Drain();
  }

  static LoadData3DParamsV2<T> Whole(uint16_t rows, uint16_t columns) {
    const uint8_t pads[PAD_SIZE] = {};
    return {pads, 1, rows, columns, columns, rows, 0, 0, 1, 1, 1, 1, 1, 1, false, false, {}};
  }

  static void LoadLeft() {
    for (uint16_t i = 0; i < kM / 16; ++i) {
      LoadData(A2()[i * 16 * kK], A1(), {i, kK / kPerBlock, kM / 16, 0, 0, false, 0});
    }
  }

  static void LoadRight() {
    if constexpr (sizeof(T) == 4) {
      LoadData(B2(), B1(), Whole(kK, kN));
    } else {
      for (uint16_t i = 0; i < kK / kPerBlock; ++i) {
        LoadDataWithTranspose(B2()[i * kPerBlock * kN], B1(),
                              {i, kN / kPerBlock, kK / kPerBlock, kPerBlock / 16 - 1, 0});
      }
    }
  }

  void Load() const {
    CopyIn();
    LoadLeft();
    LoadRight();
    Drain();
  }

  static void Multiply() {
    Drain();
    Mmad(C(), A2(), B2(), {kM, kN, kK, 0, false, true});
    Drain();
  }

  static void Store(const DeviceArray<Sum>& out) {
    Drain();
    Fixpipe(Global(out), C(), FixpipeParamsV220(kN, kM, kM, kN, false));
  }

  // Runs `load` between the copies in and the product.
  DeviceArray<Sum> With(const std::function<void()>& load, BlockCores cores = kCubeKernel) const {
    DeviceArray<Sum> out(kM * kN);
    const auto body = [&] {
      CopyIn();
      load();
      Multiply();
      Store(out);
    };
    EXPECT_TRUE(IsClean(RunKernel(body, 1, cores)));
    return out;
  }

  // Runs `store` on the finished product.
  template <class Out>
  DeviceArray<Out> Through(const std::function<void(GlobalTensor<Out>)>& store) const {
    DeviceArray<Out> out(kM * kN);
    EXPECT_TRUE(IsClean(RunOnCube([&] {
      Load();
      Multiply();
      store(Global(out));
    })));
    return out;
  }

  DeviceArray<T> left = MatrixOf<T>(kM, kK, LeftAt);
  DeviceArray<T> right = MatrixOf<T>(kK, kN, RightAt);
};

using Halves = Product<half>;
using Integers = Product<int8_t>;

template <class... Ts>
void ExpectProductsOf() {
  static_assert((ascendc::SetOf(cce::TypeOf<Ts>()) | ...) == ascendc::call::Mmad::kTypes);
  const auto expect = [](auto product) {
    const auto load = [&] {
      product.LoadLeft();
      product.LoadRight();
    };
    EXPECT_TRUE(Holds(product.With(load, kMixKernel), kN));
  };
  (expect(Product<Ts>()), ...);
}

TEST(Mmad, TakesEveryTypeInTheTableAndVectorCoresSkipIt) {
  ExpectProductsOf<int4b_t, int8_t, half, bfloat16_t, float>();
}

TEST(Mmad, ATensorWithoutAPlaceIsAtTheStartOfL0C) {
  const Halves product;
  const LocalTensor<float> unplaced;
  EXPECT_TRUE(Holds(product.Through<float>([&](const GlobalTensor<float>& out) {
    Mmad(unplaced, Halves::A2(), Halves::B2(), {kM, kN, kK, 0, false, false});
    Drain();
    Fixpipe(out, unplaced, FixpipeParamsV220(kN, kM, kM, kN, false));
  }),
                    kN, [](int r, int c) { return 2 * ProductAt(r, c); }));
}

TEST(LoadData, APaddingValueOf64BitsIsAByte) {
  uint64_t padding = 0;
  EXPECT_TRUE(IsClean(RunOnCube([&] {
    SetLoadDataPaddingValue<uint64_t>(0x12);
    padding = abi::GetRegister("the test", abi::Register::kLoadPadding);
  })));
  EXPECT_EQ(padding & 0xFFFF, 0x1212u);
}

TEST(Mmad, StartsFromZeroTheBiasOrTheResult) {
  const auto bias = MatrixOf<half>(1, 2 * kN, [](int, int column) { return column; });
  const Halves product;
  const auto run = [&](const std::function<void(MmadParams)>& multiply) {
    return product.Through<float>([&](const GlobalTensor<float>& out) {
      DataCopy(At<half>(TPosition::C1), Global(bias), 2 * kN);
      Drain();
      DataCopy(At<float>(TPosition::C2), At<half>(TPosition::C1), {1, 4, 0, 0});
      Drain();
      multiply({kM, kN, kK, 0, false, false});
      Drain();
      Fixpipe(out, Halves::C(), FixpipeParamsV220(kN, kM, kM, kN, false));
    });
  };
  const auto plain = [](const MmadParams& p) { Mmad(Halves::C(), Halves::A2(), Halves::B2(), p); };
  const auto biased = [](const MmadParams& p) {
    Mmad(Halves::C(), Halves::A2(), Halves::B2(), At<float>(TPosition::C2, 4 * kN), p);
  };
  const auto twice = [](int r, int c) { return 2 * ProductAt(r, c); };
  EXPECT_TRUE(Holds(run(plain), kN, twice));
  EXPECT_TRUE(Holds(run([&](auto) {
                      plain({kM, kN, kK, true, 0, false, false, false});
                    }),
                    kN, twice));
  EXPECT_TRUE(Holds(run([&](auto) {
                      plain({kM, kN, kK, 0, true, false});
                    }),
                    kN, [](int r, int c) { return ProductAt(r, c) + c; }));
  EXPECT_TRUE(Holds(run(biased), kN, [](int r, int c) { return ProductAt(r, c) + kN + c; }));
  EXPECT_TRUE(Holds(run([&](auto) { biased({kM, kN, kK, 0, true, true}); }), kN));
}

TEST(Mmad, HF32AndFillReachTheUnit) {
  const auto square = [](const std::function<void()>& set_mode) {
    const DeviceArray<float> out(1);
    EXPECT_TRUE(IsClean(RunOnCube([&] {
      Fill(At<float>(TPosition::A2), {1, 1, 0, 1 + 0x1p-12F});
      InitConstValue(At<float>(TPosition::B2), {1, 1, 0, 1});
      SetMMRowMajor();
      set_mode();
      SetMMColumnMajor();
      Drain();
      Mmad(At<float>(TPosition::CO1), At<float>(TPosition::A2), At<float>(TPosition::B2),
           {1, 1, 1, 3, false, true});
      Fixpipe(Global(out), At<float>(TPosition::CO1), {1, 1, 16, 1, false, NoQuant, 0, 1, 0, 0, 3});
    })));
    return out[0];
  };
  EXPECT_EQ(square([] { SetHF32Mode(HF32Mode::DISABLE); }), 1 + 0x1p-12F);
  EXPECT_EQ(square([] { SetHF32Mode(HF32Mode::ENABLE); }), 1);
  const auto away = [] {
    SetHF32Mode(true);
    SetHF32TransMode(HF32TransMode::NEAREST_ZERO);
  };
  EXPECT_EQ(square(away), 1 + 0x1p-11F);
}

TEST(Mmad, SparseKeepsTheNamedTwoOfFour) {
  const Integers product;
  const auto out = product.Through<int32_t>([](const GlobalTensor<int32_t>& to) {
    Fill(At<uint16_t>(TPosition::B1), {1, kN, 0, 0x0201});
    Fill(At<uint16_t>(TPosition::B1, 4096), {1, kN / 4, 0, 0x9999});  // The second and fourth.
    Drain();
    LoadDataWithSparse(Integers::B2(), At<int8_t>(TPosition::B1), At<uint8_t>(TPosition::B1, 4096),
                       {0, kN / 16, 0, 0, 0, false, 0});
    Drain();
    MmadWithSparse(Integers::C(), Integers::A2(), Integers::B2(), {kM, kN, kK, 0, false, true});
    Drain();
    Fixpipe(to, Integers::C(), FixpipeParamsV220(kN, kM, kM, kN, false));
  });
  EXPECT_TRUE(Holds(out, kN, [](int row, int) {
    int sum = 0;
    for (int k = 0; k < kK; k += 4) sum += LeftAt(row, k + 1) + 2 * LeftAt(row, k + 3);
    return sum;
  }));
}

TEST(LoadData, EveryFormLoadsTheSameOperands) {
  const Halves product;
  const auto transposing = [] {
    Halves::LoadLeft();
    for (uint16_t i = 0; i < kN / 16; ++i) {
      LoadData(Halves::B2()[i * 256], Halves::B1()[i * 16 * kK],
               {0, kK / 16, 1, 0, kN / 16 - 1, true, 0});
    }
  };
  EXPECT_TRUE(Holds(product.With(transposing), kN));

  const auto through_registers = [] {
    static constexpr IsResetLoad3dConfig kKeep = {false, false};
    const uint8_t pads[PAD_SIZE] = {};
    SetFmatrix(kK, 1, pads, FmatrixMode::FMATRIX_LEFT);
    LoadData3DParamsV2<half> right = Halves::Whole(kK, kN);
    right.l1W = 1;
    LoadData<half, kKeep>(Halves::B2(), Halves::B1(), right);
    SetFmatrix(4, kM / 4, pads, FmatrixMode::FMATRIX_RIGHT);
    SetLoadDataRepeat({1, kM / 16, 0});
    LoadData(
        Halves::A2(), Halves::A1(),
        LoadData3DParamsV2Pro{kK, false, false, false, false, true, 16 << 16 | kK, 0x010101010101});
  };
  EXPECT_TRUE(Holds(product.With(through_registers), kN));
}

TEST(LoadData, TheWindowsFieldsAreNotMixedUp) {
  // With 16 channels, the left operand's first strip is an image of 4 by 8 pixels.
  const auto load = [] {
    const uint8_t pads[PAD_SIZE] = {1, 2, 3, 4};
    LoadData(
        Halves::A2(), Halves::A1(),
        LoadData3DParamsV2<half>(pads, 4, 8, 16, kK, kM, 16, 2, 1, 2, 3, 2, 2, 1, false, false, 9));
    Halves::LoadRight();
  };
  EXPECT_TRUE(Holds(Halves().With(load), kN, [](int row, int column) {
    int sum = 0;
    for (int k = 0; k < kK; ++k) {
      const int tap = 1 + k / 16;
      const int x = (row + 2) % 7 + tap % 3 * 2 - 1;
      const int y = (row + 2) / 7 * 2 + tap / 3 - 3;
      sum +=
          (x >= 0 && x < 8 && y >= 0 && y < 4 ? LeftAt(y * 8 + x, k % 16) : 9) * RightAt(k, column);
    }
    return sum;
  }));
}

TEST(LoadData, StepsBackwardsFromGlobalMemoryIntoL1) {
  const auto fractals = MatrixOf<int16_t>(3, 256, [](int fractal, int) { return fractal; });
  const DeviceArray<int16_t> out(3 * 256);
  ASSERT_TRUE(IsClean(RunOnCube([&] {
    LoadData(At<int16_t>(TPosition::A1), Global(fractals), {2, 3, 1, 0, 0, false, 1});
    Drain();
    DataCopy(Global(out), At<int16_t>(TPosition::A1), {1, 48, 0, 0}, DataCopyEnhancedParams());
  })));
  EXPECT_TRUE(Holds(out, 256, [](int fractal, int) { return 2 - fractal; }));
}

uint64_t ScaleOf(float multiplier) { return std::bit_cast<uint32_t>(multiplier); }

// The product, read as strips of `width` columns.
std::function<float(int, int)> InStrips(int width) {
  return [width](int line, int i) { return ProductAt(line % kM, line / kM * width + i); };
}

TEST(Fixpipe, TakesEachLayoutAndTheOldParameters) {
  const Halves product;
  const auto strips = product.Through<half>([](const GlobalTensor<half>& out) {
    const auto l1 = At<half>(TPosition::C1);
    Fixpipe<half, float, CFG_NZ>(l1, Halves::C(), {kN, kM, kM, kM, false, F322F16, 0, 1, 0, 0, 0});
    Drain();
    DataCopy(out, l1, kM * kN);
  });
  EXPECT_TRUE(Holds(strips, 16, InStrips(16)));

  const auto split = product.Through<float>([](const GlobalTensor<float>& out) {
    DataCopy(out, Halves::C(), DataCopyCO12DstParams(kN, kM, kM, kM, NoQuant, 0, true, false));
  });
  EXPECT_TRUE(Holds(split, 8, InStrips(8)));

  const auto two_halves = product.Through<bfloat16_t>([](const GlobalTensor<bfloat16_t>& out) {
    SetFixpipeNz2ndFlag(2, 1, 16 * kN);
    DataCopy(out, Halves::C(), DataCopyCO12DstParams(kN, 16, kN, kM, F322BF16, 1, false, true));
  });
  EXPECT_TRUE(Holds(two_halves, kN, [](int r, int c) { return std::max(ProductAt(r, c), 0); }));

  for (bool rows : {false, true}) {
    const auto out = product.Through<half>([rows](const GlobalTensor<half>& to) {
      FixpipeParams<float> params(kN / 16, 2 * kM, 0, rows ? kN : 0);
      params.quantParams = {F322F16};
      params.nz2ndParams = {rows, 1, 0, 0, kN};
      Fixpipe(to, Halves::C(), params);
    });
    EXPECT_TRUE(rows ? Holds(out, kN) : Holds(out, 16, InStrips(16)));
  }
}

TEST(Fixpipe, TakesScalesFromEachPlace) {
  const Integers product;
  const auto halved = [](int r, int c) { return 0.5F * ProductAt(r, c); };
  const auto by_parameter = [](const GlobalTensor<half>& out) {
    const auto scale = static_cast<int64_t>(ScaleOf(0.5));
    Fixpipe(out, Integers::C(), {kN, kM, kM, kN, false, DEQF16, scale, 1, 0, 0, 0});
  };
  EXPECT_TRUE(Holds(product.Through<half>(by_parameter), kN, halved));

  const DeviceArray<uint64_t> scales(std::vector<uint64_t>(kN, ScaleOf(0.5)));
  for (QuantMode_t mode : {DEQF16, VDEQF16}) {
    const auto by_register = [&](const GlobalTensor<half>& out) {
      const auto table = At<uint64_t>(TPosition::C2PIPE2GM, 256);
      DataCopy(At<uint64_t>(TPosition::C1), Global(scales), kN);
      Drain();
      DataCopy(table, At<uint64_t>(TPosition::C1), kN);
      Drain();
      mode == DEQF16 ? SetFixpipePreQuantFlag(ScaleOf(0.5)) : SetFixPipeConfig(table);
      SetFixpipeNz2ndFlag(1, 0, 0);
      DataCopy(out, Integers::C(), DataCopyCO12DstParams(kN, kM, kN, kM, mode, 0, false, true));
    };
    EXPECT_TRUE(Holds(product.Through<half>(by_register), kN, halved));
  }
}

TEST(Fixpipe, TakesMoreScalesThanItsBufferHolds) {
  constexpr uint16_t kWide = 576;
  DeviceArray<uint64_t> scales(kWide);
  for (int i = 0; i < kWide; ++i) scales[i] = ScaleOf(static_cast<float>(i % 251));
  const DeviceArray<uint8_t> rows(2 * kWide);
  const DeviceArray<uint8_t> strips(2 * kWide);
  ASSERT_TRUE(IsClean(RunOnCube([&] {
    const auto table = At<uint64_t>(TPosition::C1);
    DataCopy(table, Global(scales), kWide);
    Fill(At<half>(TPosition::A2), {1, 1, 0, 1});
    Fill(At<half>(TPosition::B2), {1, kWide / 16, 0, 1});
    Drain();
    Mmad(Halves::C(), Halves::A2(), Halves::B2(), {2, kWide, 1, 0, false, true});
    Drain();
    Fixpipe(Global(rows), Halves::C(), table,
            {kWide, 2, 16, kWide, false, VQF322B8_PRE, 0, 1, 0, 0, 0});
    Fixpipe<uint8_t, float, CFG_NZ>(Global(strips), Halves::C(), table,
                                    {kWide, 2, 16, 2, false, VQF322B8_PRE, 0, 1, 0, 0, 0});
  })));
  EXPECT_TRUE(Holds(rows, kWide, [](int, int column) { return column % 251; }));
  EXPECT_TRUE(Holds(strips, 64, [](int strip, int i) { return (strip * 32 + i % 32) % 251; }));
}

template <class T>
void ExpectRoundTripThroughUb() {
  constexpr uint16_t kBlocks = sizeof(T) / 2;  // In a row of a strip.
  const auto at = [](int row, int column) { return row * 32 + column; };
  const auto in = MatrixOf<T>(2 * 16, 32, at);
  const DeviceArray<T> strips(in.size());
  const DeviceArray<T> rows(in.size());
  const auto body = [&] {
    const auto ub = At<T>(TPosition::VECIN);
    DataCopy(ub, Global(in), Nd2NzParams(2, 16, 32, 512, 32, 16 * kBlocks, kBlocks, 512));
    Drain();
    DataCopy(Global(strips), ub, 1024);
    DataCopy(Global(rows), ub, Nz2NdParamsFull(2, 16, 32, 2, 16, 32, 512));
  };
  ASSERT_TRUE(IsClean(RunKernel(body)));
  EXPECT_TRUE(Holds(strips, 16, [&](int line, int i) {
    return at(line / 32 * 16 + line % 16, line / 16 % 2 * 16 + i);
  }));
  EXPECT_TRUE(Holds(rows, 32, at));
}

TEST(DataCopy, GoesToStripsInUbAndBack) {
  ExpectRoundTripThroughUb<half>();
  ExpectRoundTripThroughUb<float>();
}

TEST(LoadImageToLocal, TakesItsSettingsFromSetAippFunctions) {
  const auto pixels = MatrixOf<uint8_t>(4, 4 * 3, [](int y, int i) { return 12 * y + i; });
  const DeviceArray<half> out(2 * 4 * 4);
  ASSERT_TRUE(IsClean(RunOnCube([&] {
    AippParams<half> config;
    config.paddingParams = {0, 90, 91, 92, 93};
    config.swapParams.isSwapRB = true;
    config.dtcParams = {1, 2, 3, 4, 5, 6, 1, 2, 4};
    config.cPaddingParams = {1, 7};
    SetAippFunctions(Global(pixels), AippInputFormat::RGB888_U8, config);
    LoadImageToLocal(At<half>(TPosition::A1), {2, 2, 2, 1, 4, 0, 0, 2, 0});
    Drain();
    DataCopy(Global(out), At<half>(TPosition::A1), 32);
  })));
  EXPECT_TRUE(Holds(out, 4, [](int pixel, int channel) {
    if (pixel % 4 < 2) return 90 + channel;
    if (channel == 3) return 7;
    return (12 * (1 + pixel / 4) + 3 * (pixel % 4) + 2 - channel - 5 - 2 * channel) *
           (1 << channel);
  }));
}

TEST(CubeCalls, NameTheParameterThatIsWrong) {
  const DeviceArray<half> global(kM * kN);
  const auto out = Global(global);
  const auto bad = [](const std::function<void()>& body, std::initializer_list<std::string> parts) {
    return IsFault(RunOnCube(body), "bad-argument", parts);
  };
  EXPECT_TRUE(bad([&] { Fixpipe(out, Halves::C(), FixpipeParamsV220(kN, kM, kM, kN, false)); },
                  {"Fixpipe", "quantPre", "F322F16", "cube_calls_test.cc"}));
  EXPECT_TRUE(bad(
      [&] {
        Fixpipe(out, Halves::C(), At<uint64_t>(TPosition::C1),
                {kN, kM, kM, kN, false, F322F16, 0, 1, 0, 0, 0});
      },
      {"tensor of scales"}));
  EXPECT_TRUE(bad(
      [] {
        Mmad(Halves::C(), Halves::A2(), Halves::B2(), {kM, kN, kK, 1, false, true});
      },
      {"unitFlag is 1"}));
  EXPECT_TRUE(bad(
      [] {
        LoadData(Integers::A2(), Integers::A1(), {0, 1, 1, 0, 0, true, 0});
      },
      {"ifTranspose", "8-bit"}));
  EXPECT_TRUE(bad([] { Fill(Integers::A1(), {1, 1, 0, 0}); }, {"Fill", "int8"}));
  EXPECT_TRUE(bad([] { Fill(Halves::A1(), {40000, 1, 0, 0}); }, {"repeatTimes is 40000", "32767"}));
  EXPECT_TRUE(bad([&] { DataCopy(Halves::A1(), out, Nd2NzParams(1, 20000, 1, 0, 1, 1, 1, 0)); },
                  {"nValue is 20000", "16384"}));
  EXPECT_TRUE(bad(
      [] {
        DataCopy(At<int32_t>(TPosition::C2), Halves::A1(), {1, 1, 0, 0});
      },
      {"types"}));
  EXPECT_TRUE(bad([] { LoadImageToLocal(Halves::A1(), {}); }, {"no source image"}));
}

TEST(CubeCalls, RefuseTheFormsOfOtherChips) {
  const auto refused = [](const std::function<void()>& body) {
    return IsFault(RunKernel(body, 1, kCubeKernel), "unsupported");
  };
  const auto ub = [] { return At<half>(TPosition::VECOUT); };
  EXPECT_TRUE(refused([] { LoadData(Halves::A2(), Halves::A1(), LoadData3DParamsV1<half>()); }));
  EXPECT_TRUE(refused([] { LoadData(Halves::A2(), Halves::A1(), LoadData2DParamsV2()); }));
  EXPECT_TRUE(refused([] {
    Fixpipe<half, float, CFG_COLUMN_MAJOR>(Halves::A1(), Halves::C(), FixpipeParamsV220());
  }));
  EXPECT_TRUE(refused([&] {
    DataCopy(ub(), Halves::C(), {1, 1, 0, 0}, DataCopyEnhancedParams());
  }));
}

TEST(CubeCalls, CopyFromUbToL1OnlyThroughMatmul) {
  const auto ub = [] { return At<half>(TPosition::VECOUT); };
  const std::function<void()> copies[] = {
      [&] { DataCopy(Halves::A1(), ub(), Nd2NzParams()); },
      [&] { DataCopyPad(Halves::A1(), ub(), DataCopyParams(), Nd2NzParams()); }};
  for (const auto& copy : copies) {
    EXPECT_TRUE(IsFault(RunKernel(copy), "bad-argument", {"REGIST_MATMUL_OBJ"}));
  }
}

}  // namespace
}  // namespace foothill::testing
