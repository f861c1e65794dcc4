// Loads and stores of registers: their bytes, their faults, and what the checkers make of them.
#include <atomic>

#include "foothill/cce/on_chip.h"
#include "kernel_operator.h"
#include "tests/acl_compat/ascendc_registers/rig.h"

// In dialect.asc.
void LaunchScaledRows(float* x, float* y, bool synchronized);

namespace foothill::testing {
namespace {

using namespace AscendC::Reg;
using AscendC::HardEvent;
using Bytes = std::vector<uint8_t>;

constexpr auto kUpdate = PostLiteral::POST_MODE_UPDATE;
constexpr auto kByBlocks = DataCopyMode::DATA_BLOCK_COPY;
constexpr size_t kArea = 2048;

template <class T = uint8_t>
T* Ub(uint32_t offset = 0) {
  return static_cast<T*>(abi::OnChipPointer(abi::Space::kUb, offset));
}

// Fills the start of UB, and returns a copy.
Bytes Scramble(Dice& dice) {
  Bytes bytes(kArea);
  for (uint8_t& byte : bytes) byte = dice.Below(256);
  abi::StoreRegisterBytes("Scramble", Ub(), bytes.data(), kArea, 1);
  return bytes;
}

Bytes Area() { return {Ub(), Ub() + kArea}; }

// `source(i)` says which element of UB, counted from byte 64, lane i holds: -1 for zero.
template <class R>
void CheckLoad(Dice& dice, const char* text, Call call,
               const std::function<int(int, const Operands&)>& source) {
  const Bytes ub = Scramble(dice);
  Operands x = dice.Fill(kForm<R>);
  call(x);
  Elements expected(kForm<R>.lanes());
  for (size_t i = 0; i < expected.size(); ++i) {
    const int at = source(static_cast<int>(i), x);
    if (at >= 0) expected[i] = LoadElement(&ub[64], kForm<R>.bits(), at);
  }
  EXPECT_EQ(kForm<R>.Read(x.dst), expected) << text;
}

#define FOOTHILL_LOADS(R, call, source)                                                    \
  CheckLoad<R>(dice, #call,                                                                \
               FOOTHILL_CALL_ON(R, using T = typename R::ActualT; T* p = Ub<T>(64); call), \
               []([[maybe_unused]] int i, [[maybe_unused]] const Operands& x) { return source; })

using B8 = RegTensor<uint8_t>;
using B16 = RegTensor<half>;
using B32 = RegTensor<int32_t>;
using B64 = RegTensor<int64_t>;
using Two = Pair<uint64_t>;

TEST(RegisterLoads, EveryDistribution) {
  using D = LoadDist;
  OnEachTarget([](Dice& dice) {
    FOOTHILL_LOADS(B16, LoadAlign(d, p), i);
    FOOTHILL_LOADS(Two, LoadAlign(d, p), i);
    FOOTHILL_LOADS(B8, (LoadAlign<T, D::DIST_BRC_B8>(d, p + 3)), 3);
    FOOTHILL_LOADS(B16, (LoadAlign<T, D::DIST_BRC_B16>(d, p + 3)), 3);
    FOOTHILL_LOADS(B32, (DataCopy<T, D::DIST_BRC_B32>(d, p + 3)), 3);
    FOOTHILL_LOADS(B8, (LoadAlign<T, D::DIST_US_B8>(d, p)), i / 2);
    FOOTHILL_LOADS(B16, (LoadAlign<T, D::DIST_US_B16>(d, p)), i / 2);
    FOOTHILL_LOADS(B8, (LoadAlign<T, D::DIST_DS_B8>(d, p)), 2 * i);
    FOOTHILL_LOADS(B16, (LoadAlign<T, D::DIST_DS_B16>(d, p)), 2 * i);
    FOOTHILL_LOADS(B8, (LoadAlign<T, D::DIST_UNPACK_B8>(d, p)), i % 2 ? -1 : i / 2);
    FOOTHILL_LOADS(B16, (LoadAlign<T, D::DIST_UNPACK_B16>(d, p)), i % 2 ? -1 : i / 2);
    FOOTHILL_LOADS(B32, (LoadAlign<T, D::DIST_UNPACK_B32>(d, p)), i % 2 ? -1 : i / 2);
    FOOTHILL_LOADS(B8, (LoadAlign<T, D::DIST_UNPACK4_B8>(d, p)), i % 4 ? -1 : i / 4);
    FOOTHILL_LOADS(B32, (LoadAlign<T, D::DIST_BLK>(d, p)), i % 8);
    FOOTHILL_LOADS(B16, (LoadAlign<T, D::DIST_E2B_B16>(d, p + 8)), 8 + i / 16);
    FOOTHILL_LOADS(B32, (LoadAlign<T, D::DIST_E2B_B32>(d, p)), i / 8);
    FOOTHILL_LOADS(B8, (LoadAlign<T, D::DIST_DINTLV_B8>(d, d1, p)), 2 * i);
    FOOTHILL_LOADS(B16, (LoadAlign<T, kUpdate, D::DIST_DINTLV_B16>(d1, d, p, 32)), 2 * i + 1);
    FOOTHILL_LOADS(B32, (LoadAlign<T, D::DIST_DINTLV_B32>(d1, d, p, CreateAddrReg<T>(2, 8))),
                   2 * i + 17);
  });
}

TEST(RegisterLoads, StepsStridesAndUnalignedAddresses) {
  OnEachTarget([](Dice& dice) {
    FOOTHILL_LOADS(
        B32, (LoadAlign<T, kUpdate>(d, p, 24), LoadAlign<T, kUpdate>(d, p, -8), LoadAlign(d, p)),
        16 + i);
    FOOTHILL_LOADS(B64, LoadAlign(d, p, CreateAddrReg<T>(1, 4, 2, 8, 3, 12, 1, 16)), 72 + i);
    FOOTHILL_LOADS(B16, (LoadAlign<T, kByBlocks>(d, p, 3, m)),
                   LoadElement(reinterpret_cast<const uint8_t*>(&x.mask), 32, i / 16)
                       ? i / 16 * 48 + i % 16
                       : -1);
    FOOTHILL_LOADS(B32,
                   (m = CreateMask<T>(), LoadAlign<T, kByBlocks, kUpdate>(d, p, 0, 2, m),
                    LoadAlign<T, kByBlocks, PostLiteral::POST_MODE_NORMAL>(d, p, 0, 1, m)),
                   24 + i % 8);
    FOOTHILL_LOADS(B16, Load(d, p + 5), 5 + i);
    FOOTHILL_LOADS(Two, UnalignReg u; ++p; LoadUnAlignPre(u, p); LoadUnAlign(d, u, p, 9);
                   LoadUnAlign(d, u, p, 0), 10 + i);
    FOOTHILL_LOADS(B8, UnalignReg u; AddrReg r = CreateAddrReg<T>(3, 7);
                   DataCopyUnAlignPre(u, p, r); DataCopyUnAlign(d, u, p, r, 0), 21 + i);
  });
}

// `target(i)` says which element of UB, counted from byte 64 in `element_bits`, lane i goes to: -1
// for none. The lanes of b follow those of a.
template <class R>
void CheckStore(Dice& dice, const char* text, uint32_t element_bits, Call call,
                const std::function<int(int, bool)>& target) {
  for (int round = 0; round < 4; ++round) {
    Bytes expected = Scramble(dice);
    Operands x = dice.Fill(kForm<R>);
    Elements lanes = kForm<R>.Read(x.a);
    for (const uint64_t lane : kForm<R>.Read(x.b)) lanes.push_back(lane);
    for (size_t i = 0; i < lanes.size(); ++i) {
      const size_t bit = i * kForm<R>.mask_step();
      const int at = target(static_cast<int>(i), bit < 256 && Bit(x.mask, bit));
      if (at >= 0) StoreElement(&expected[64], element_bits, at, lanes[i]);
    }
    call(x);
    EXPECT_EQ(Area(), expected) << text;
  }
}

#define FOOTHILL_STORES(R, bits, call, target)                                              \
  CheckStore<R>(dice, #call, bits,                                                          \
                FOOTHILL_CALL_ON(R, using T = typename R::ActualT; T* p = Ub<T>(64); call), \
                []([[maybe_unused]] int i, [[maybe_unused]] bool on) { return target; })

TEST(RegisterStores, EveryDistribution) {
  using D = StoreDist;
  OnEachTarget([](Dice& dice) {
    FOOTHILL_STORES(B8, 8, StoreAlign(p, a, m), on ? i : -1);
    FOOTHILL_STORES(B16, 16, (StoreAlign<T, D::DIST_NORM_B16>(p, a, m)), on ? i : -1);
    FOOTHILL_STORES(B32, 32, DataCopy(p, a, CreateAddrReg<T>(1, 8), m), on ? 8 + i : -1);
    FOOTHILL_STORES(B64, 64, (StoreAlign<T, kUpdate>(p, a, 4, MaskReg{}), StoreAlign(p, a, m)),
                    on ? 4 + i : -1);
    FOOTHILL_STORES(Two, 64, StoreAlign(p, a, m), on ? i : -1);
    FOOTHILL_STORES(B8, 8, (StoreAlign<T, D::DIST_FIRST_ELEMENT_B8>(p + 3, a, m)), i == 0 ? 3 : -1);
    FOOTHILL_STORES(B16, 16, (StoreAlign<T, D::DIST_FIRST_ELEMENT_B16>(p + 3, a, m)),
                    i == 0 ? 3 : -1);
    FOOTHILL_STORES(B32, 32, (StoreAlign<T, D::DIST_FIRST_ELEMENT_B32>(p + 3, a, m)),
                    i == 0 ? 3 : -1);
    FOOTHILL_STORES(B16, 8, (StoreAlign<T, D::DIST_PACK_B16>(p, a, m)), on ? i : -1);
    FOOTHILL_STORES(B32, 16, (StoreAlign<T, D::DIST_PACK_B32>(p, a, m)), on ? i : -1);
    FOOTHILL_STORES(B64, 32, (StoreAlign<T, D::DIST_PACK_B64>(p, a, m)), on ? i : -1);
    FOOTHILL_STORES(B32, 8, (StoreAlign<T, D::DIST_PACK4_B32>(p, a, m)), on ? i : -1);
    FOOTHILL_STORES(B8, 8, (StoreAlign<T, D::DIST_INTLV_B8>(p, a, b, m)), i % 256 * 2 + i / 256);
    FOOTHILL_STORES(B16, 16, (StoreAlign<T, D::DIST_INTLV_B16>(p, a, b, m)), i % 128 * 2 + i / 128);
    FOOTHILL_STORES(B32, 32, (StoreAlign<T, D::DIST_INTLV_B32>(p, a, b, CreateAddrReg<T>(1, 8), m)),
                    8 + i % 64 * 2 + i / 64);
    FOOTHILL_STORES(B32, 32, (StoreAlign<T, kByBlocks, kUpdate>(p, a, 3, 1, m)),
                    on ? i / 8 * 24 + i % 8 : -1);
    FOOTHILL_STORES(B16, 16, Store(p + 3, a), i < 128 ? 3 + i : -1);
    FOOTHILL_STORES(Two, 64, Store(p + 1, a, 40), i < 40 ? 1 + i : -1);
  });
}

TEST(RegisterStores, UnalignedOnesHoldTheirRemainderUntilPost) {
  OnEachTarget([](Dice& dice) {
    FOOTHILL_STORES(B32, 32, UnalignReg u; ++p; StoreUnAlign(p, a, u, 20), i < 15 ? 1 + i : -1);
    FOOTHILL_STORES(B32, 32, UnalignReg u; ++p; StoreUnAlign(p, a, u, 2); StoreUnAlign(p, b, u, 3);
                    StoreUnAlignPost(p, u, 0), i < 2               ? 1 + i
                                               : i >= 64 && i < 67 ? i - 61
                                                                   : -1);
    FOOTHILL_STORES(Two, 64, UnalignReg u; ++p; DataCopyUnAlign(p, a, u, 64);
                    DataCopyUnAlign(p, b, u, 64); DataCopyUnAlignPost(p, u, 0), 1 + i);
    FOOTHILL_STORES(B16, 16, UnalignReg u; AddrReg r = CreateAddrReg<T>(1, 21);
                    StoreUnAlign(p, a, u, r); StoreUnAlignPost(p, u, r), i < 21 ? 21 + i : -1);

    Bytes expected = Scramble(dice);
    size_t end = 3;
    UnalignReg held;
    ClearSpr<AscendC::SpecialPurposeReg::AR>();
    for (int round = 0; round < 5; ++round) {
      Operands x = dice.Fill(kForm<B8>);
      for (size_t i = 0; i < 256; ++i) {
        if (Bit(x.mask, i)) expected[end++] = x.a.bytes[i];
      }
      Squeeze<uint8_t, GatherMaskMode::STORE_REG>(x.dst.As<B8>(), x.a.As<B8>(), x.mask);
      StoreUnAlign(Ub(3), x.dst.As<B8>(), held);
    }
    StoreUnAlignPost(Ub(3), held);
    EXPECT_EQ(Area(), expected);
    EXPECT_EQ(AscendC::GetSpr<AscendC::SpecialPurposeReg::AR>(), static_cast<int64_t>(end - 3));
  });
}

TEST(RegisterMasks, LoadsAndStores) {
  OnEachTarget([](Dice& dice) {
    const Bytes ub = Scramble(dice);
    const auto bit_at = [](const Bytes& bytes, size_t i) {
      return (bytes[i / 8] >> i % 8 & 1) != 0;
    };
    MaskReg whole;
    MaskReg twice;
    MaskReg even;
    float* p = Ub<float>();
    LoadAlign<float, kUpdate>(whole, p, 48);
    LoadAlign<float, MaskDist::DIST_US>(twice, p);
    DataCopy<float, MaskDist::DIST_DS>(even, p, CreateAddrReg<float>(1, 4));
    p = Ub<float>(256);
    StoreAlign<float, kUpdate>(p, whole, 32);
    StoreAlign<float, kUpdate, MaskDist::DIST_PACK>(p, whole, 16);
    UnalignReg held;
    StoreUnAlign(p, whole, held);
    StoreUnAlign(reinterpret_cast<half*&>(p), whole, held);
    StoreUnAlignPost(p, held, 0);
    const Bytes stored(Ub(256), Ub(256 + 72));
    for (size_t i = 0; i < 256; ++i) {
      EXPECT_EQ(Bit(whole, i), bit_at(ub, i));
      EXPECT_EQ(Bit(twice, i), bit_at(ub, 8 * 48 + i / 2));
      EXPECT_EQ(Bit(even, i), bit_at(ub, 8 * 64 + 2 * i));
      EXPECT_EQ(bit_at(stored, i), bit_at(ub, i));
      EXPECT_EQ(bit_at(stored, 256 + i / 2), bit_at(ub, i / 2 * 2));
      EXPECT_EQ(bit_at(stored, 384 + i / 4), bit_at(ub, i / 4 * 4));
      EXPECT_EQ(bit_at(stored, 448 + i / 2), bit_at(ub, i / 2 * 2));
    }
  });
}

// Lane i names element 5 i + 2, counted round 131.
template <class Indices>
Indices Scattered() {
  Elements elements(kForm<Indices>.lanes());
  for (size_t i = 0; i < elements.size(); ++i) elements[i] = (5 * i + 2) % 131;
  Raw raw;
  kForm<Indices>.Write(raw, elements);
  return raw.As<Indices>();
}

TEST(RegisterMoves, ByIndex) {
  using U16 = RegTensor<uint16_t>;
  using U32 = RegTensor<uint32_t>;
  OnEachTarget([](Dice& dice) {
    FOOTHILL_LOADS(B16, Gather(d, p + 1, Scattered<U16>(), m),
                   Bit(x.mask, 2 * i) ? 1 + (5 * i + 2) % 131 : -1);
    FOOTHILL_LOADS(B32, DataCopyGather(d, p, Scattered<U32>(), m),
                   Bit(x.mask, 4 * i) ? (5 * i + 2) % 131 : -1);
    FOOTHILL_LOADS(B64, Gather(d, p, Scattered<U32>(), m),
                   Bit(x.mask, 8 * i) ? (5 * i + 2) % 131 : -1);
    FOOTHILL_LOADS(Two, Gather(d, p, Scattered<Two>(), m),
                   Bit(x.mask, 4 * i) ? (5 * i + 2) % 131 : -1);
    FOOTHILL_LOADS(B8, Gather(reinterpret_cast<U16&>(d), p, Scattered<U16>(), m),
                   i % 2 == 0 && Bit(x.mask, i) ? (5 * i / 2 + 2) % 131 : -1);
    FOOTHILL_LOADS(
        B32, U32 offsets = Scattered<U32>(); ShiftLefts(offsets, offsets, 5, CreateMask<T>());
        GatherB(d, p, offsets, m), Bit(x.mask, i / 8 * 4) ? (i / 8 * 5 + 2) * 8 + i % 8 : -1);
    FOOTHILL_STORES(B8, 8, Scatter(p, a, Scattered<U16>(), m),
                    on && i % 2 == 0 ? (5 * i / 2 + 2) % 131 : -1);
    FOOTHILL_STORES(B32, 32, DataCopyScatter(p, a, Scattered<U32>(), m),
                    on ? (5 * i + 2) % 131 : -1);
    FOOTHILL_STORES(Two, 64, Scatter(p, a, Scattered<U32>(), m), on ? (5 * i + 2) % 131 : -1);
  });
}

TEST(RegisterMoves, AGatherSeesAScatterOnlyOnceSomethingOrdersThem) {
  const auto count_to_four = [](bool barrier, bool one_register) {
    float counted = 0;
    EXPECT_TRUE(IsClean(RunKernel([&] {
      *Ub<float>() = 0;
      __VEC_SCOPE__ {
        RegTensor<uint32_t> index;
        RegTensor<float> values[2];
        const MaskReg all = CreateMask<float>();
        Duplicate(index, 0);
        for (int i = 0; i < 4; ++i) {
          Gather(values[0], Ub<float>(), index, all);
          Adds(values[!one_register], values[0], 1, all);
          Scatter(Ub<float>(), values[!one_register], index, all);
          if (barrier) LocalMemBar<MemType::VEC_STORE, MemType::VEC_LOAD>();
        }
      }
      counted = *Ub<float>();
    })));
    return counted;
  };
  EXPECT_EQ(count_to_four(true, false), 4);
  EXPECT_EQ(count_to_four(false, true), 4);
  EXPECT_EQ(count_to_four(false, false), 1);
}

KernelResult RunVectorFunction(const std::function<void(RegTensor<float>&, MaskReg&)>& body) {
  return RunKernel([&] {
    __VEC_SCOPE__ {
      RegTensor<float> zeros;
      Duplicate(zeros, 0);
      MaskReg all = CreateMask<float>();
      body(zeros, all);
    }
  });
}

#define FOOTHILL_RUN(...) \
  RunVectorFunction(      \
      []([[maybe_unused]] RegTensor<float>& r, [[maybe_unused]] MaskReg& all) { __VA_ARGS__; })

uint32_t UbBytes() { return abi::CurrentCore().chip->BytesOf(abi::Space::kUb); }

TEST(RegisterFaults, NameTheCallAndTheCause) {
  EXPECT_TRUE(IsFault(FOOTHILL_RUN(LoadAlign(r, Ub<float>(16))), "misaligned",
                      {"LoadAlign", "src", "multiple of 32", "memory_test.cc"}));
  EXPECT_TRUE(
      IsFault(FOOTHILL_RUN(DataCopy(Ub<float>(4), r, CreateMask<float, MaskPattern::VL3>())),
              "misaligned", {"DataCopy", "dst"}));
  EXPECT_TRUE(IsFault(FOOTHILL_RUN(LoadAlign<float, LoadDist::DIST_BRC_B32>(r, Ub<float>(2))),
                      "misaligned", {"multiple of 4"}));
  EXPECT_TRUE(IsFault(FOOTHILL_RUN(StoreAlign(Ub<float>(UbBytes() - 32), r, all)), "out-of-bounds",
                      {"StoreAlign", "UB has only"}));
  EXPECT_TRUE(
      IsFault(FOOTHILL_RUN(LoadAlign(r, Ub<float>(UbBytes()))), "out-of-bounds", {"UB has only"}));
  EXPECT_TRUE(IsFault(FOOTHILL_RUN(LoadAlign(r, Ub<float>() - 8)), "out-of-bounds",
                      {"32 bytes before UB"}));
  EXPECT_TRUE(IsFault(FOOTHILL_RUN(float local[64]; StoreAlign(local, r, all)), "out-of-bounds",
                      {"does not point into UB"}));
  EXPECT_TRUE(IsFault(FOOTHILL_RUN(RegTensor<uint32_t> far; Duplicate(far, 70000);
                                   Gather(r, Ub<float>(), far, all)),
                      "out-of-bounds", {"Gather"}));
  EXPECT_TRUE(IsFault(
      FOOTHILL_RUN(RegTensor<uint32_t> far; Duplicate(far, -1); Scatter(Ub<float>(), r, far, all)),
      "out-of-bounds", {"Scatter"}));
  EXPECT_TRUE(IsFault(FOOTHILL_RUN(UnalignReg u; LoadUnAlign(r, u, Ub<float>(4))), "bad-argument",
                      {"LoadUnAlignPre"}));
  EXPECT_TRUE(IsFault(FOOTHILL_RUN(Store(Ub<float>(), r, 65)), "bad-argument", {"count is 65"}));
  EXPECT_TRUE(IsFault(RunKernel([] {
                        AscendC::WaitFlag<HardEvent::MTE2_V>(0);
                        __VEC_SCOPE__ {}
                      }),
                      "unsupported", {"waiting for a flag"}));
}

TEST(RegisterFaults, LanesThatTakeNoPartMayLiePastTheEnd) {
  EXPECT_TRUE(IsClean(FOOTHILL_RUN(
      StoreAlign(Ub<float>(UbBytes() - 32), r, CreateMask<float, MaskPattern::VL8>()))));
  EXPECT_TRUE(IsClean(FOOTHILL_RUN(
      LoadAlign<float, kByBlocks>(r, Ub<float>(), 60000, CreateMask<float, MaskPattern::VL1>()))));
}

// Copies 32 floats into UB at `offset`, with no flag after it.
void CopyIn(const DeviceArray<float>& from, uint32_t offset) {
  AscendC::GlobalTensor<float> global;
  global.SetGlobalBuffer(from.data());
  AscendC::DataCopy(AscendC::LocalTensor<float>(AscendC::TPosition::VECIN, offset, 32), global, 32);
}

TEST(RegisterHazards, ARunOfLoadsOrStoresRacesWithACopy) {
  const DeviceArray<float> data(std::vector<float>(32, 1));
  const auto run = [&](uint32_t copied_to,
                       const std::function<void(RegTensor<float>&, float*)>& move) {
    return RunKernel([&] {
      CopyIn(data, copied_to);
      __VEC_SCOPE__ {
        RegTensor<float> r;
        Duplicate(r, 0);
        for (uint32_t i = 0; i < 8; ++i) move(r, Ub<float>(256 * i));
      }
    });
  };
  const auto load = [](auto& r, float* p) { FOOTHILL_BLAMED(LoadAlign(r, p)); };
  const auto store = [](auto& r, float* p) {
    FOOTHILL_BLAMED(StoreAlign(p, r, CreateMask<float>()));
  };
  EXPECT_TRUE(
      IsHazard(run(1152, load), "race", {"V reads UB [0x480, 0x500)", "MTE2_V", "LoadAlign"}));
  EXPECT_TRUE(IsHazard(run(1920, store), "race", {"V writes UB [0x780, 0x800)"}));
  // The last load reads on into the copy's bytes, and these stores stop short of them.
  EXPECT_TRUE(IsClean(run(1920, [](auto& r, float* p) { LoadAlign(r, p); })));
  EXPECT_TRUE(IsClean(
      run(1152, [](auto& r, float* p) { StoreAlign(p, r, CreateMask<float, MaskPattern::H>()); })));
}

TEST(RegisterHazards, AMoveOutsideAnyVectorFunctionIsSeenAtOnce) {
  const DeviceArray<float> data(std::vector<float>(32, 1));
  const KernelResult result = RunKernel([&] {
    CopyIn(data, 0);
    RegTensor<float> r;
    FOOTHILL_BLAMED(LoadAlign(r, Ub<float>()));
  });
  EXPECT_TRUE(IsHazard(result, "race"));
}

TEST(RegisterHazards, LoadsPastTheEndOfALoopsDataDoNotCount) {
  const DeviceArray<float> data(std::vector<float>(32, 1));
  EXPECT_TRUE(IsClean(RunKernel([&] {
    CopyIn(data, 512);
    __VEC_SCOPE__ {
      RegTensor<float> r;
      uint32_t left = 128;
      for (uint32_t i = 0; i < 3; ++i) {
        const MaskReg mask = UpdateMask<float>(left);
        LoadAlign(r, Ub<float>(256 * i));
        StoreAlign(Ub<float>(256 * i), r, mask);
      }
    }
  })));
}

TEST(RegisterHazards, AHelperMayMoveNeighbouringTensorsButALoopMayNotLeaveOne) {
  const auto run = [](uint32_t steps) {
    return RunKernel([steps] {
      AscendC::LocalMemAllocator<AscendC::Hardware::UB> memory;
      auto* first = reinterpret_cast<float*>(memory.Alloc<float>(64).GetPhyAddr());
      auto* second = reinterpret_cast<float*>(memory.Alloc<float>(64).GetPhyAddr());
      RegTensor<float> r;
      Duplicate(r, 0);
      const auto store = [&](float* to) {
        FOOTHILL_BLAMED(StoreAlign(to, r, CreateMask<float>()));
      };
      __VEC_SCOPE__ {
        for (uint32_t i = 0; i < steps; ++i) store(first + 64 * i);
        store(second);
      }
    });
  };
  EXPECT_TRUE(IsClean(run(1)));
  EXPECT_TRUE(IsHazard(run(2), "buffer-misuse", {"V writes UB [0x0, 0x200)"}));
}

TEST(RegisterFaults, ALoadMayReadOnPastTheHighestVariable) {
  EXPECT_TRUE(
      IsClean(FOOTHILL_RUN(LoadAlign(r, cce::OnChipVariable<abi::Space::kUb, float[8]>("few")))));
}

TEST(VectorFunctions, PrintRegisters) {
  ::testing::internal::CaptureStdout();
  EXPECT_TRUE(IsClean(FOOTHILL_RUN(Arange(r, 2.5F); asc_dump<float>(r, 7, 2))));
  const std::string printed = ::testing::internal::GetCapturedStdout();
  EXPECT_NE(printed.find("position=REG, dump_size=2\n[2.500000, 3.500000]"), printed.npos)
      << printed;
  EXPECT_TRUE(
      IsFault(FOOTHILL_RUN(asc_dump_reg<float>(r, 7, 65)), "bad-argument", {"has 64 elements"}));
}

TEST(VectorFunctions, ACubeCoreSkipsThem) {
  std::atomic<int> runs = 0;
  EXPECT_TRUE(IsClean(RunKernel(
      [&] {
        __VEC_SCOPE__ { ++runs; }
      },
      1, {1, 2})));
  EXPECT_EQ(runs, 2);
}

TEST(VectorFunctions, EverySpellingGoesThroughTheDriver) {
  std::vector<float> values(200);
  for (size_t i = 0; i < values.size(); ++i) values[i] = static_cast<float>(i) + 2;
  const DeviceArray<float> x(values);
  const DeviceArray<float> y(values.size());
  ::testing::internal::CaptureStderr();
  LaunchScaledRows(x.data(), y.data(), true);
  EXPECT_EQ(::testing::internal::GetCapturedStderr(), "");
  for (size_t i = 0; i < values.size(); ++i) EXPECT_EQ(y[i], values[i] * 2 + 15) << i;

  ::testing::internal::CaptureStderr();
  LaunchScaledRows(x.data(), y.data(), false);
  const std::string printed = ::testing::internal::GetCapturedStderr();
  EXPECT_NE(printed.find("race: V reads UB"), printed.npos) << printed;
  EXPECT_NE(printed.find("dialect.asc:"), printed.npos) << printed;
}

}  // namespace
}  // namespace foothill::testing
