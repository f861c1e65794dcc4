#include <bit>

#include "runtime/abi/image.h"
#include "tests/runtime/isa_cube/cube_rig.h"

namespace foothill::testing {
namespace {

using abi::Register;
using abi::cube::LoadInstruction;
using abi::cube::WindowLoadInstruction;

constexpr size_t kCompared = 32 * 1024;
constexpr Type kWidths[] = {Type::kI4, Type::kI8, Type::kF16, Type::kF32};

TEST(Fill, WritesItsRunsAndLeavesTheGaps) {
  for (Space space : {Space::kL1, Space::kL0A, Space::kL0B}) {
    const uint32_t unit = space == Space::kL1 ? 32 : 512;
    Bytes expected(16 * unit, kPoison);
    for (uint32_t block : {1, 2, 6, 7, 11, 12}) {
      for (uint32_t i = 0; i < unit / 4; ++i)
        SetBits(expected, 32, block * unit / 4 + i, 0x12345678);
    }
    const auto body = [&] { abi::cube::Fill({kCall, {space, unit}, 0x12345678, 3, 2, 3}); };
    EXPECT_TRUE(SameBytes(CubeRig().Run(body, space, expected.size()), expected));
  }
}

TEST(Load, MovesAndTransposesSquaresOfEveryWidth) {
  Random random;
  const Bytes source = random.Data(kCompared);
  CubeRig rig;
  rig.Preload(Space::kL1, source);
  for (int round = 0; round < 24; ++round) {
    LoadInstruction load = {kCall, {}, {Space::kL1, 32}, kWidths[round % 4], round >= 8, 0, 0, 0,
                            0,     0};
    load.dst = {load.type == Type::kI4 || random.Flip() ? Space::kL0B : Space::kL0A, 512};
    load.count = random.Between(1, 3);
    load.first = random.Between(4, 6);
    load.src_stride = static_cast<int32_t>(random.Between(0, 4)) - 2;
    const bool interleaved = random.Flip();
    load.dst_stride = interleaved ? 1 : random.Between(4, 5);
    load.dst_sub_stride = interleaved ? random.Between(3, 4) : 1;

    const uint32_t bits = abi::BitsOf(load.type);
    const uint32_t width = 256 / bits;
    const uint32_t rows = load.transpose ? std::max(width, 16U) : 16;
    const uint32_t columns = load.transpose ? rows : width;
    const auto index = [&](uint32_t row, uint32_t column, uint32_t first, uint32_t stride) {
      return ((first + (row / 16 + column / width) * stride) * 16 + row % 16) * width +
             column % width;
    };
    Bytes expected(kCompared, kPoison);
    for (int32_t repeat = 0; repeat < static_cast<int32_t>(load.count); ++repeat) {
      const uint32_t first =
          (load.first + repeat * load.src_stride) * (rows * columns * bits / 4096);
      for (uint32_t i = 0; i < rows * columns; ++i) {
        const uint32_t row = i / columns, column = i % columns;
        const uint32_t from =
            load.transpose ? index(column, row, first, 1) : index(row, column, first, 1);
        SetBits(expected, bits,
                index(row, column, 1 + repeat * load.dst_stride, load.dst_sub_stride),
                GetBits(source, bits, width + from));
      }
    }
    ForEachSimdTarget([&] {
      EXPECT_TRUE(
          SameBytes(rig.Run([&] { abi::cube::Load(load); }, load.dst.space, kCompared), expected))
          << "round " << round;
    });
  }
}

TEST(Load, RefusesWhatTheDeviceWould) {
  const auto run = [](abi::Address dst, abi::Address src, Type type, bool transpose,
                      uint32_t first) {
    return RunOnCube([&] {
      abi::cube::Load({kCall, dst, src, type, transpose, first, 2, 1, 1, 1});
    });
  };
  const DeviceArray<uint8_t> global(1024);
  const abi::Address l1 = {Space::kL1, 0};
  const abi::Address l0a = {Space::kL0A, 0};
  EXPECT_TRUE(IsFault(run({Space::kL0A, 32}, l1, Type::kF16, false, 0), "misaligned", {"512"}));
  EXPECT_TRUE(IsFault(run(l0a, {Space::kL1, 2}, Type::kF16, false, 0), "misaligned", {"32"}));
  EXPECT_TRUE(IsFault(run({Space::kL0A, 65024}, l1, Type::kF16, false, 0), "out-of-bounds"));
  EXPECT_TRUE(IsFault(run(l0a, l1, Type::kI8, true, 511), "out-of-bounds", {"L1"}));
  EXPECT_TRUE(IsFault(run(l1, AddressOf(global), Type::kF16, false, 2), "out-of-bounds"));
  EXPECT_TRUE(IsFault(run(l0a, l1, Type::kI4, true, 0), "bad-argument", {"4-bit", "L0B"}));
  EXPECT_TRUE(IsFault(run(l0a, AddressOf(global), Type::kI4, false, 0), "bad-argument", {"4-bit"}));
  EXPECT_TRUE(IsFault(run(l1, l1, Type::kF16, false, 0), "bad-argument", {"L0A or L0B"}));
}

struct WindowCase {
  WindowLoadInstruction load = {kCall, {Space::kL0A, 0}, {Space::kL1, 0}, Type::kF16, false, false,
                                16,    {1, 1, 1},        {1, 1, 1},       0,          16,    0,
                                16};
  abi::cube::FeatureMapRegister map = {4, 4, 0, 0, 0, 0};
  abi::cube::LoadRepeatRegister repeat = {0, 1, 0, 0};
  uint32_t boundary = 0;

  static constexpr uint32_t kPadding = 0x55555555;

  void Issue() const {
    abi::SetRegister(kCall,
                     load.second_feature_map ? Register::kFeatureMapB : Register::kFeatureMap,
                     std::bit_cast<uint64_t>(map));
    abi::SetRegister(kCall, Register::kLoadRepeat, std::bit_cast<uint64_t>(repeat));
    abi::SetRegister(kCall, Register::kLoadPadding, kPadding);
    abi::SetRegister(kCall, Register::kLoadBoundary, boundary);
    abi::cube::LoadWindows(load);
  }

  // One element of the img2col matrix, from its definition.
  uint32_t Element(const Bytes& l1, uint32_t row, uint32_t column) const {
    const uint32_t bits = abi::BitsOf(load.type);
    const uint32_t c0 = 256 / bits;
    const uint32_t taps = load.across.size * load.down.size;
    if (column >= load.channels * taps) return kPadding;
    const uint32_t plane = column / (c0 * taps);
    const uint32_t depth = std::min(c0, load.channels - plane * c0);
    const uint32_t tap = column % (c0 * taps) / depth;
    const uint32_t reach = (load.across.size - 1) * load.across.dilation + 1;
    const uint32_t per_line =
        (map.width + map.pad_left + map.pad_right - reach) / load.across.stride + 1;
    const uint32_t x = row % per_line * load.across.stride +
                       tap % load.across.size * load.across.dilation - map.pad_left;
    const uint32_t y = row / per_line * load.down.stride +
                       tap / load.across.size * load.down.dilation - map.pad_top;
    if (x >= map.width || y >= map.height) return kPadding;
    const uint32_t index = load.src.value * 8 / bits + plane * map.width * map.height * c0 +
                           (y * map.width + x) * depth + column % depth;
    return GetBits(l1, bits, boundary == 0 ? index : index % (boundary * 8 / bits));
  }

  Bytes Expected(const Bytes& l1) const {
    const uint32_t bits = abi::BitsOf(load.type);
    const uint32_t c0 = 256 / bits;
    const bool wide = repeat.along_columns != 0;
    const uint32_t rows = load.rows * (wide ? 1 : repeat.count);
    const uint32_t columns = load.columns * (wide ? repeat.count : 1);
    const bool to_right = load.dst.space == Space::kL0B;
    const bool turned = to_right || load.transpose;
    Bytes expected(kCompared, kPoison);
    for (uint32_t i = 0; i < rows * columns; ++i) {
      const uint32_t r = i / columns, c = i % columns;
      const uint32_t line = turned ? c : r, k = turned ? r : c;
      const uint32_t fractal = to_right ? k / c0 * Ceil(columns, 16) + line / 16
                                        : line / 16 * ((turned ? rows : columns) / c0) + k / c0;
      SetBits(
          expected, bits, (fractal * 16 + line % 16) * c0 + k % c0,
          Element(l1, load.first_row + r / load.rows * repeat.stride * 16 + r % load.rows,
                  load.first_column + c / load.columns * repeat.stride * c0 + c % load.columns));
    }
    return expected;
  }
};

WindowCase RandomWindows(Random& random, Type type, bool plain_matrix) {
  const auto axis = [&] {
    if (plain_matrix) return abi::cube::WindowAxis{1, 1, 1};
    return abi::cube::WindowAxis{random.Between(1, 3), random.Between(1, 2), random.Between(1, 2)};
  };
  const auto pad = [&] { return static_cast<uint8_t>(plain_matrix ? 0 : random.Between(0, 2)); };
  const uint32_t bits = abi::BitsOf(type);
  const uint32_t c0 = 256 / bits;
  WindowCase test;
  WindowLoadInstruction& load = test.load;
  load.type = type;
  load.src.value = 32 * random.Between(0, 3);
  if (bits >= 16) {
    load.dst.space = random.Flip() ? Space::kL0A : Space::kL0B;
    load.transpose = random.Flip();
  }
  load.second_feature_map = random.Flip();
  const uint32_t narrow = std::min((bits == 4 ? 8U : 4U) << random.Between(0, 2), c0 / 2);
  load.channels = random.Flip() ? c0 * random.Between(1, 3) : c0 * random.Between(0, 1) + narrow;
  load.across = axis();
  load.down = axis();
  load.first_row = random.Between(0, 20);
  load.rows = 16 * random.Between(1, 3);
  load.first_column = c0 * random.Between(0, 1);
  load.columns = c0 * random.Between(1, 5);
  test.map.width = random.Between(5, 20);
  test.map.height = random.Between(5, 9);
  for (uint8_t* side :
       {&test.map.pad_left, &test.map.pad_right, &test.map.pad_top, &test.map.pad_bottom}) {
    *side = pad();
  }
  test.repeat.stride = random.Between(0, 3);
  test.repeat.count = random.Between(1, 2);
  test.repeat.along_columns = random.Flip();
  test.boundary = random.Between(0, 3) == 0 ? 1024 : 0;
  return test;
}

TEST(LoadWindows, MatchesTheDefinitionOfImg2col) {
  Random random;
  const Bytes image = random.Data(kCompared);
  CubeRig rig;
  rig.Preload(Space::kL1, image);
  for (int round = 0; round < 120; ++round) {
    const WindowCase test = RandomWindows(random, kWidths[round % 4], round % 5 == 0);
    EXPECT_TRUE(SameBytes(rig.Run([&] { test.Issue(); }, test.load.dst.space, kCompared),
                          test.Expected(image)))
        << "round " << round;
  }
}

TEST(LoadWindows, WordsFillOnlyAsMuchOfL0bAsKNeeds) {
  const Bytes image = Random().Data(1024);
  CubeRig rig;
  rig.Preload(Space::kL1, image);
  WindowCase test;
  test.load.type = Type::kF32;
  test.load.dst.space = Space::kL0B;
  test.load.rows = 8;
  EXPECT_TRUE(
      SameBytes(rig.Run([&] { test.Issue(); }, Space::kL0B, kCompared), test.Expected(image)));
}

TEST(LoadWindows, RefusesWhatTheDeviceWould) {
  const auto run = [](const std::function<void(WindowCase&)>& spoil) {
    WindowCase test;
    spoil(test);
    return RunOnCube([&] { test.Issue(); });
  };
  using W = WindowCase;
  EXPECT_TRUE(IsFault(run([](W& w) { w.load.channels = 3; }), "bad-argument", {"3 channels"}));
  EXPECT_TRUE(IsFault(run([](W& w) { w.load.first_column = 8; }), "bad-argument", {"8", "16"}));
  EXPECT_TRUE(IsFault(run([](W& w) { w.load.down.size = 5; }), "bad-argument", {"height is 5"}));
  EXPECT_TRUE(IsFault(run([](W& w) { w.boundary = 512; }), "bad-argument", {"512", "1024"}));
  EXPECT_TRUE(IsFault(run([](W& w) { w.load.src.value = 8; }), "misaligned"));
  EXPECT_TRUE(
      IsFault(run([](W& w) { w.load.src.value = 512 * 1024 - 32; }), "out-of-bounds", {"L1"}));
  EXPECT_TRUE(
      IsFault(run([](W& w) { w.load.rows = w.load.columns = 65535; }), "out-of-bounds", {"L0A"}));
  const auto bytes_to_l0b = [](W& w) {
    w.load.type = Type::kI8;
    w.load.dst.space = Space::kL0B;
  };
  EXPECT_TRUE(IsFault(run(bytes_to_l0b), "bad-argument", {"L0B"}));
  const auto no_repeats = [](W& w) {
    w.repeat.count = 0;
    w.load.rows = 65535;
  };
  EXPECT_TRUE(IsClean(run(no_repeats)));
}

class Image : public ::testing::Test {
 protected:
  // Byte i of the pixels is i.
  Image() {
    for (size_t i = 0; i < pixels_.size(); ++i) pixels_[i] = i;
    source_.pixels = AddressOf(pixels_).value;
    source_.output_type = Type::kI8;
    source_.four_channels = true;
    source_.spare_channel = 99;
  }

  void Issue(abi::cube::ImageSpan across, abi::cube::ImageSpan down) const {
    abi::cube::SetImageSource(kCall, source_);
    abi::cube::LoadImage({kCall, {Space::kL1, 0}, source_.output_type, 8, across, down});
  }

  Bytes Load(abi::cube::ImageSpan across, abi::cube::ImageSpan down, size_t bytes) const {
    Bytes l1 = CubeRig().Run([&] { Issue(across, down); }, Space::kL1, 512);
    l1.resize(bytes);
    return l1;
  }

  DeviceArray<uint8_t> pixels_{256};
  abi::cube::ImageSource source_ = {};
};

TEST_F(Image, CropsAndOrdersChannels) {
  source_.format = abi::cube::PixelFormat::kRgb;
  source_.swap_red_blue = true;
  source_.mean[1] = 40;
  EXPECT_EQ(Load({2, 2, 0, 0}, {1, 2, 0, 0}, 16),
            (Bytes{32, 247, 30, 99, 35, 250, 33, 99, 56, 15, 54, 99, 59, 18, 57, 99}));
  source_.format = abi::cube::PixelFormat::kXrgb;
  source_.first_byte_unused = source_.single_line = true;
  EXPECT_EQ(Load({0, 2, 0, 0}, {4, 9, 0, 0}, 9),
            (Bytes{127, 90, 127, 99, 127, 94, 127, 99, kPoison}));
}

TEST_F(Image, PadsInEveryMode) {
  source_.format = abi::cube::PixelFormat::kLuma;
  source_.border_pixel[0] = 77;
  const Bytes expected[] = {{77, 77, 2, 3, 4, 77, 77},
                            {2, 2, 2, 3, 4, 4, 4},
                            {2, 3, 2, 3, 4, 3, 4},
                            {3, 2, 2, 3, 4, 4, 3}};
  for (int mode = 0; mode < 4; ++mode) {
    source_.border = static_cast<abi::cube::ImageBorder>(mode);
    const Bytes line = Load({2, 3, 2, 2}, {0, 2, 0, 0}, 28);
    for (size_t i = 0; i < 7; ++i) EXPECT_EQ(line[4 * i], expected[mode][i]) << mode << " " << i;
  }
  source_.border = abi::cube::ImageBorder::kConstant;
  EXPECT_TRUE(IsFault(RunOnCube([&] {
                        Issue({0, 2, 0, 0}, {0, 2, 1, 0});
                      }),
                      "bad-argument", {"padding"}));
  EXPECT_TRUE(IsFault(RunOnCube([&] { Issue({0, 8, 0, 0}, {0, 400, 0, 0}); }), "out-of-bounds"));
}

TEST_F(Image, ConvertsColoursAndNormalizesToHalf) {
  source_.format = abi::cube::PixelFormat::kYuv420;
  source_.chroma = source_.pixels + 130;
  source_.output_type = Type::kF16;
  source_.four_channels = false;
  source_.convert_colours = true;
  const int16_t matrix[3][3] = {{256, 0, 384}, {256, -512, 0}, {0, 0, 256}};
  std::memcpy(source_.matrix, matrix, sizeof(matrix));
  for (int i = 0; i < 3; ++i) {
    source_.input_bias[i] = i == 0 ? 0 : 128;
    source_.output_bias[i] = i == 2 ? 10 : 0;
    source_.minimum[i] = 1;
    source_.scale[i] = 0.5;
  }
  // The second pixel has Y = 1, U = 130 and V = 131, which convert to 5, 0 (clamped) and 13.
  const Bytes l1 = Load({0, 2, 0, 0}, {0, 2, 0, 0}, 128);
  const auto at = [&](size_t i) {
    return static_cast<float>(std::bit_cast<_Float16>(static_cast<uint16_t>(GetBits(l1, 16, i))));
  };
  EXPECT_EQ(at(16), 2);
  EXPECT_EQ(at(17), -0.5);
  EXPECT_EQ(at(18), 6);
  EXPECT_EQ(GetBits(l1, 16, 31), 99);
}

}  // namespace
}  // namespace foothill::testing
