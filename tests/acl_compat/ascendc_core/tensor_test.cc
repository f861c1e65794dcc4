#include <unistd.h>

#include <fstream>
#include <iterator>
#include <random>

#include "basic_api/kernel_operator_list_tensor_intf.h"
#include "kernel_operator.h"
#include "tests/acl_compat/ascendc_core/tensors.h"

namespace foothill::testing {
namespace {

using namespace AscendC;

TEST(LocalTensor, ViewsShareTheirBytes) {
  EXPECT_TRUE(IsClean(RunKernel([] {
    const LocalTensor<uint32_t> words(TPosition::VECIN, 64, 32);
    words.SetValue(9, 0x04030201);
    const LocalTensor<uint8_t> bytes = words[8].ReinterpretCast<uint8_t>();
    EXPECT_EQ(bytes.GetSize(), 96U);
    EXPECT_EQ(bytes.GetPosition(), static_cast<int32_t>(TPosition::VECIN));
    EXPECT_EQ(bytes.GetValue(6), 3);
    bytes(4) += 7;
    EXPECT_EQ(words(9), 0x04030208U);

    LocalTensor<uint8_t> moved;
    moved.SetAddrWithOffset(words, 9);
    EXPECT_EQ(moved.GetValue(1), 2);
    moved.SetBufferLen(64);
    EXPECT_EQ(moved.ReinterpretCast<half>().GetSize(), 32U);
    moved.SetSize(5);
    EXPECT_EQ(moved.GetLength(), 5U);
  })));
}

TEST(LocalTensor, PhysicalAddressIsAPointerAndAnOffset) {
  EXPECT_TRUE(IsClean(RunKernel([] {
    const LocalTensor<float> tensor(TPosition::VECCALC, 256, 16);
    reinterpret_cast<__ubuf__ float*>(tensor.GetPhyAddr())[3] = 1.5F;
    EXPECT_EQ(tensor.GetValue(3), 1.5F);
    EXPECT_EQ(*(__ubuf__ float*)(tensor.GetPhyAddr() + 12), 1.5F);
    EXPECT_EQ(static_cast<uint32_t>(reinterpret_cast<uint64_t>(tensor.GetPhyAddr(8))), 288U);
    EXPECT_EQ(static_cast<uint32_t>(LocalTensor<half>(TPosition::A1, 512, 16).GetPhyAddr()), 512U);
  })));
}

TEST(Tensors, PackTwoInt4ToAByte) {
  DeviceArray<uint8_t> memory(std::vector<uint8_t>(2, 0));
  EXPECT_TRUE(IsClean(RunKernel([&] {
    GlobalTensor<int4b_t> global;
    global.SetGlobalBuffer(reinterpret_cast<int4b_t*>(memory.data()));
    const LocalTensor<int4b_t> local(TPosition::VECIN, 0, 64);
    EXPECT_EQ(local.GetLength(), 32U);
    for (int i = 0; i < 4; ++i) local.SetValue(i, i - 2);
    for (int i = 0; i < 4; ++i) global.SetValue(i, local.GetValue(i));
    EXPECT_EQ(static_cast<int>(global[2].GetValue(1)), 1);
    EXPECT_EQ(static_cast<int>(global.GetValue(0)), -2);
  })));
  EXPECT_EQ(memory.ToVector(), (std::vector<uint8_t>{0xFE, 0x10}));
}

TEST(GlobalTensor, IsBoundedByItsAllocationAndNotItsSize) {
  DeviceArray<int32_t> memory(std::vector<int32_t>(128, 5));
  GlobalTensor<int32_t> tensor;
  tensor.SetGlobalBuffer(memory.data(), 4);
  tensor.SetL2CacheHint(CacheMode::CACHE_MODE_DISABLE);
  EXPECT_EQ(tensor.GetSize(), 4U);
  EXPECT_EQ(tensor[3].GetPhyAddr(2), memory.data() + 5);
  EXPECT_TRUE(IsClean(RunKernel([&] { tensor[100].SetValue(27, tensor(0) + 1); })));
  EXPECT_EQ(memory[127], 6);
  EXPECT_TRUE(IsFault(RunKernel([&] { tensor.GetValue(1 << 20); }), "out-of-bounds",
                      {"GetValue", "tensor_test.cc"}));
}

TEST(LocalTensor, MustFitItsBuffer) {
  const auto place = [](TPosition position, uint32_t address) {
    return RunKernel([=] { static_cast<void>(LocalTensor<float>(position, address, 16)); });
  };
  EXPECT_TRUE(IsClean(place(TPosition::A2, 65536 - 64)));
  EXPECT_TRUE(IsFault(place(TPosition::A2, 65536 - 32), "out-of-bounds", {"L0A", "65536"}));
  EXPECT_TRUE(IsFault(place(TPosition::VECIN, 16), "misaligned", {"16", "32"}));
  EXPECT_TRUE(IsFault(place(TPosition::GM, 0), "out-of-bounds", {"GM"}));
}

TEST(LocalTensor, TheCubeCoreSkipsUb) {
  EXPECT_TRUE(IsClean(RunKernel(
      [] {
        const LocalTensor<int32_t> tensor(TPosition::VECIN, 0, 8);
        tensor.SetValue(0, 7);
        EXPECT_EQ(tensor.GetValue(0), g_coreType == AIC ? 0 : 7);
      },
      1, kMixKernel)));
}

TEST(LocalTensor, OperatorsAreVectorCalls) {
  EXPECT_TRUE(IsClean(RunKernel([] {
    LocalMemAllocator<> ub;
    const LocalTensor<float> a = ub.Alloc<float, 64>();
    const LocalTensor<float> b = ub.Alloc<float>(64);
    LocalTensor<float> c = ub.Alloc<TPosition::VECOUT, float, 64>();
    LocalTensor<uint8_t> bits = ub.Alloc<TPosition::VECOUT, uint8_t>(32);
    EXPECT_EQ(ub.GetCurAddr(), 3 * 256U + 32);
    for (int i = 0; i < 64; ++i) a.SetValue(i, i);
    Duplicate(b, 2.0F, 64);
    c = a + b;
    c = c * a;
    c = c - b;
    c = c / b;
    EXPECT_EQ(c.GetValue(63), (65 * 63 - 2) / 2.0F);
    bits = a < b;
    EXPECT_EQ(bits.GetValue(0), 0b011);
    bits = a >= b;
    EXPECT_EQ(bits.GetValue(0), 0xFC);
  })));
}

TEST(LocalTensor, UndocumentedCallsTakeItsPointer) {
  std::vector<int16_t> values(256);
  for (int16_t i = 0; i < 256; ++i) values[i] = i;
  const DeviceArray<int16_t> memory(values);
  EXPECT_TRUE(IsClean(RunKernel([&] {
    auto* ub =
        reinterpret_cast<int16_t*>(LocalTensor<int16_t>(TPosition::VECIN, 64, 512).GetPhyAddr());
    int16_t *from[16], *to[16];
    for (int row = 0; row < 16; ++row) {
      from[row] = ub + row * 16;
      to[row] = ub + 256 + row * 16;
    }
    DataCopyPadGm2UBImpl(ub, memory.data(), {1, 512, 0, 0, 0}, {});
    PipeBarrier<PIPE_ALL>();
    TransDataTo5HDImpl(to, from, {false, false, 1, 0, 0});
    PipeBarrier<PIPE_ALL>();
    DataCopyUB2GMImpl(memory.data(), ub + 256, {1, 16, 0, 0});
  })));
  for (int i = 0; i < 256; ++i) ASSERT_EQ(memory[i], i % 16 * 16 + i / 16);
}

TEST(LocalTensor, IsSavedToAFile) {
  const std::string path = ::testing::TempDir() + "local_tensor_" + std::to_string(getpid());
  EXPECT_TRUE(IsClean(RunKernel([&] {
    const LocalTensor<uint8_t> tensor(TPosition::VECIN, 0, 3);
    for (int i = 0; i < 3; ++i) tensor.SetValue(i, 'a' + i);
    EXPECT_EQ(tensor.ToFile(path), 0);
    EXPECT_NE(tensor.ToFile(path + "/not_a_folder"), 0);
  })));
  std::ifstream file(path);
  EXPECT_EQ(std::string(std::istreambuf_iterator<char>(file), {}), "abc");
  std::remove(path.c_str());
}

TEST(ShapeInfo, TravelsWithItsTensor) {
  EXPECT_TRUE(IsClean(RunKernel([] {
    LocalTensor<half> tensor(TPosition::VECIN, 0, 64);
    tensor.SetShapeInfo(ShapeInfo(ASCENDC_SHAPE(2, 4, 16), ASCENDC_SHAPE(1, 60), DataFormat::NZ));
    const ShapeInfo info = tensor[16].GetShapeInfo();
    EXPECT_EQ(GetShapeSize(info), 64U);
    EXPECT_EQ(info.originalShape[0], 60U);
    EXPECT_EQ(info.dataFormat, DataFormat::NZ);
  })));
  const uint32_t extents[9] = {};
  EXPECT_TRUE(IsFault(RunKernel([&] { static_cast<void>(ShapeInfo(9, extents)); }), "bad-argument",
                      {"9", "8"}));
}

TEST(Layout, MapsCoordinatesAndPlainNumbers) {
  std::mt19937 random(1);
  const auto small = [&] { return static_cast<int>(random() % 5 + 1); };
  for (int round = 0; round < 50; ++round) {
    const int extent[] = {small(), small(), small()};
    const int step[] = {small(), small() * 7, small() * 50};
    const auto layout = MakeLayout(MakeShape(MakeShape(extent[0], extent[1]), extent[2]),
                                   MakeStride(MakeStride(step[0], step[1]), step[2]));
    for (int n = 0; n < extent[0] * extent[1] * extent[2]; ++n) {
      const int i = n % extent[0], j = n / extent[0] % extent[1], k = n / extent[0] / extent[1];
      const int offset = i * step[0] + j * step[1] + k * step[2];
      ASSERT_EQ(layout(MakeCoord(MakeCoord(i, j), k)), offset);
      ASSERT_EQ(Crd2Idx(MakeCoord(i + j * extent[0], k), layout), offset);
      ASSERT_EQ(Crd2Idx(n, layout.GetShape(), layout.GetStride()), offset);
    }
  }
}

TEST(TensorTrait, GivesPositionAndSize) {
  using Rows = Layout<Shape<Std::Int<4>, Std::Int<6>>, Stride<Std::Int<8>, Std::Int<1>>>;
  using Static = TensorTrait<float, TPosition::VECOUT, Rows>;
  static_assert(Rows::size == 32 && is_tensorTrait_v<Static> && !is_layout_v<Static>);
  static_assert(std::is_same_v<PrimT<Static>, float>);
  EXPECT_TRUE(IsClean(RunKernel([] {
    const auto layout = MakeLayout(MakeShape(2, 16), MakeStride(16, 1));
    using Dynamic = decltype(MakeTensorTrait<half, TPosition::VECIN>(layout));
    LocalMemAllocator<Hardware::UB> ub;
    const LocalTensor<Static> first = ub.Alloc<Static>();
    const LocalTensor<Dynamic> second = ub.Alloc<Dynamic>(layout);
    EXPECT_EQ(first.GetPosition(), static_cast<int32_t>(TPosition::VECOUT));
    EXPECT_EQ(OffsetOf(second), 128U);
    EXPECT_EQ(second.GetSize(), 32U);
    EXPECT_EQ(Std::get<1>(second.GetShape()), 16);
    first.SetValue(31, 2.5);
    EXPECT_EQ(LocalTensor<Static>(0).GetValue(31), 2.5F);
  })));
}

TEST(ListTensorDesc, ReadsBothWaysOfCounting) {
  DeviceArray<float> a(6), b(20);
  const auto address = [](const auto& array) { return reinterpret_cast<uint64_t>(array.data()); };
  for (const bool counted : {true, false}) {
    const uint64_t first = counted ? uint64_t{2} << 32 : 0;
    DeviceArray<uint64_t> words(
        {56, first | 2, 2, 3, uint64_t{1} << 32 | 2, 4, 5, address(a), address(b)});
    EXPECT_TRUE(IsClean(RunKernel([&] {
      const ListTensorDesc list(words.data(), 72, 2);
      EXPECT_EQ(list.GetSize(), 2U);
      EXPECT_EQ(list.GetDataPtr<float>(0), a.data());
      uint64_t extents[2];
      TensorDesc<float> tensor;
      tensor.SetShapeAddr(extents);
      list.GetDesc(tensor, 1);
      EXPECT_EQ(tensor.GetDim(), 2U);
      EXPECT_EQ(tensor.GetIndex(), 1U);
      EXPECT_EQ(tensor.GetShape(1), 5U);
      EXPECT_EQ(tensor.GetDataObj().GetPhyAddr(), b.data());
    })));
    EXPECT_TRUE(IsFault(RunKernel([&] { ListTensorDesc().Init(words.data(), 72, 3); }),
                        "bad-argument", {"2 tensors"}));
  }
}

TEST(CheckLocalMemoryIA, FaultsOnTheChosenAccessesUntilDisabled) {
  const auto run = [](bool enable, const std::function<void(LocalTensor<float>)>& access) {
    return RunKernel([&] {
      const LocalTensor<float> tensor(TPosition::VECIN, 1024, 64);
      CheckLocalMemoryIAParam params;
      params.startAddr = tensor.GetPhyAddr() / 32;
      params.endAddr = params.startAddr + 1;
      params.isVectorWrite = params.isEnable = true;
      CheckLocalMemoryIA(params);
      params.isEnable = enable;
      CheckLocalMemoryIA(params);
      access(tensor);
    });
  };
  const auto fill_two_blocks = [](LocalTensor<float> tensor) { Duplicate(tensor, 0.0F, 16); };
  EXPECT_TRUE(IsFault(run(true, fill_two_blocks), "out-of-bounds", {"Duplicate", "watches"}));
  EXPECT_TRUE(IsClean(run(false, fill_two_blocks)));
  EXPECT_TRUE(IsClean(run(true, [](LocalTensor<float> tensor) {
    tensor.SetValue(8, 1);
    Duplicate(tensor, 0.0F, 8);
    Duplicate(tensor[16], 0.0F, 8);
  })));
  EXPECT_TRUE(IsClean(RunKernel([&] { fill_two_blocks({TPosition::VECIN, 1024, 64}); })));
}

}  // namespace
}  // namespace foothill::testing
