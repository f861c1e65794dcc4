// Names that the vendor does not document, against the documented calls that they stand for.
#include "kernel_operator.h"
#include "lib/matrix/matmul/tiling.h"
#include "tests/acl_compat/ascendc_core/tensors.h"

namespace foothill::testing {
namespace {

using namespace AscendC;

TEST(Internals, PaddedCopiesTakePointers) {
  DeviceArray<int32_t> in(std::vector<int32_t>{1, 2, 3, 4});
  DeviceArray<int32_t> out(std::vector<int32_t>(4, 9));
  EXPECT_TRUE(IsClean(RunKernel([&] {
    TPipe pipe;
    TBuf<TPosition::VECCALC> buffer;
    pipe.InitBuffer(buffer, 32);
    auto* const local = reinterpret_cast<int32_t*>(buffer.Get<int32_t>().GetPhyAddr());
    const DataCopyExtParams three{1, 12, 0, 0, 0};
    DataCopyPadGm2UBImpl(local, in.data(), three, {});
    PipeBarrier<PIPE_ALL>();
    DataCopyPadUB2GMImpl(out.data(), local, three);
  })));
  EXPECT_EQ(std::vector(out.data(), out.data() + 4), (std::vector{1, 2, 3, 9}));
}

TEST(Internals, SettersReachTheRegistersOfTheDocumentedOnes) {
  const auto registers = [] {
    return std::pair(abi::GetRegister("test", abi::Register::kFeatureMap),
                     abi::GetRegister("test", abi::Register::kFixpipeLayout));
  };
  const uint8_t padding[] = {1, 2, 3, 4};
  EXPECT_TRUE(IsClean(RunKernel(
      [&] {
        const auto at_first = registers();
        Load3DSetFMatrixCal(5, 6, padding);
        SetNdParaImpl(uint64_t{48} << 32 | 2 << 16 | 3);
        const auto set = registers();
        EXPECT_TRUE(set.first != at_first.first && set.second != at_first.second);
        SetFmatrix(5, 6, padding, FmatrixMode::FMATRIX_LEFT);
        SetFixpipeNz2ndFlag(3, 2, 48);
        EXPECT_EQ(registers(), set);
      },
      1, kCubeKernel)));
}

TEST(Internals, ATBufGivesTheAddressOfItsHandle) {
  EXPECT_TRUE(IsClean(RunKernel([] {
    TPipe pipe;
    TBuf<TPosition::VECCALC> first, second;
    pipe.InitBuffer(first, 64);
    pipe.InitBuffer(second, 96);
    const TBuffAddr address = second.GetBufferAddr(second.Get<float>().GetBufferHandle());
    EXPECT_EQ(address.bufferAddr, 64U);
    EXPECT_EQ(address.dataLen, 96U);
  })));
}

static_assert(Align(33, 16) == 48 && Align(32, 16) == 32 && Align(5, 0) == 0);

}  // namespace
}  // namespace foothill::testing
