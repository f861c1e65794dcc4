// MatmulImpl, which runs on a cube core, and MatmulClient, which a vector core has it run.
#pragma once

#include "foothill/ascendc/cube/common.h"
#include "foothill/ascendc/library/matmul/constant_tiling.h"
#include "foothill/ascendc/library/matmul/engine.h"
#include "foothill/ascendc/pipe.h"

namespace foothill::ascendc::matmul_engine {

template <class Matrix>
constexpr MatrixKind KindOf() {
  return {cce::TypeOf<typename Matrix::T>(),
          SpaceOf(Matrix::pos),
          Matrix::format,
          Matrix::layout,
          Matrix::isTrans,
          Matrix::ibShare};
}

template <class Matrix, class = void>
inline constexpr bool kIsSparse = false;
template <class Matrix>
inline constexpr bool kIsSparse<Matrix, std::void_t<decltype(Matrix::indexPosition)>> = true;

template <UserCopyOut kCopy>
inline constexpr auto kCopyOut =
    +[](const void* gm, const AscendC::TBuffAddr& sums, const void* params, uint64_t info,
        uint64_t data) { kCopy(gm, AscendC::LocalTensor<int8_t>(sums), params, info, data); };
template <>
inline constexpr auto kCopyOut<nullptr> = nullptr;

template <UserCopyIn kCopy>
inline constexpr auto kCopyIn =
    +[](const AscendC::TBuffAddr& panel, const void* gm, int row, int column, int rows, int columns,
        uint64_t info, uint64_t data) {
      kCopy(AscendC::LocalTensor<int8_t>(panel), gm, row, column, rows, columns, info, data);
    };
template <>
inline constexpr auto kCopyIn<nullptr> = nullptr;

template <class T>
Output OutputTo(const AscendC::GlobalTensor<T>& tensor, uint8_t atomic, bool sequential) {
  return {AddressOf(tensor), atomic, sequential};
}
template <class T>
Output OutputTo(const AscendC::LocalTensor<T>& tensor, uint8_t atomic, bool sequential) {
  const abi::Address address = AddressOf(tensor);
  return {address, atomic, sequential,
          address.space == abi::Space::kUb ? tensor.GetLength() : UINT64_MAX};
}

constexpr Waiting WaitingOf(bool now, bool later) {
  return now ? Waiting::kNow : later ? Waiting::kLater : Waiting::kNever;
}

inline void StartObject(Engine& engine, const TCubeTiling& tiling) {
  Room room;
  if (!engine.Init(tiling, room)) return;
  AscendC::TPipe* const pipe = GetTPipePtr();
  if (pipe == nullptr)
    abi::Fail("Matmul::Init", abi::Fault::kBadArgument, "the kernel has no TPipe");
  engine.Place(pipe->ShareAmongMatmuls(AscendC::TPosition::A1, room.l1),
               pipe->ShareAmongMatmuls(AscendC::TPosition::CO1, room.l0c));
}

// What the two classes have in common.
template <class A, class B, class C, class Bias, const auto& kTiling, class Hooks, Policy kPolicy>
class Object {
  static_assert((RequireCube<A>(), true));

  template <class T>
  using Global = AscendC::GlobalTensor<T>;
  template <class T>
  using Local = AscendC::LocalTensor<T>;

 protected:
  using SrcAT = typename A::T;
  using SrcBT = typename B::T;
  using DstT = typename C::T;
  using BiasT = typename Bias::T;

 public:
  using AType = A;
  using BType = B;
  using CType = C;
  using BiasType = Bias;
  using CallBack = Hooks;

  // The pipe is always the core's own.
  void Init(const TCubeTiling* tiling, AscendC::TPipe* = nullptr) {
    RequireCube<A>();
    if (tiling == nullptr && !IsWhollyConstant(kTiling)) {
      abi::Fail("Matmul::Init", abi::Fault::kBadArgument,
                "the tiling is null, and GetMatmulApiTiling has not made all of it constant");
    }
    TCubeTiling merged = tiling != nullptr ? *tiling : TCubeTiling();
    ApplyConstants(kTiling, merged);
    StartObject(engine_, merged);
  }

  void SetOrgShape(int orgM, int orgN, int orgK) { SetOrgShape(orgM, orgN, orgK, orgK); }
  void SetOrgShape(int orgM, int orgN, int orgKa, int orgKb, int orgKc = 0) {
    engine_.SetWholeShape(orgM, orgN, orgKa, orgKb, orgKc);
  }
  void SetSingleShape(int singleM, int singleN, int singleK) {
    engine_.SetShape("SetSingleShape", singleM, singleN, singleK);
  }
  void SetTail(int tailM = -1, int tailN = -1, int tailK = -1) {
    engine_.SetShape("SetTail", tailM, tailN, tailK);
  }

  void SetTensorA(const Global<SrcAT>& a, bool transposed = false) { Set(kA, a, transposed, 0); }
  void SetTensorB(const Global<SrcBT>& b, bool transposed = false) { Set(kB, b, transposed, 0); }
  void SetTensorA(const Local<SrcAT>& a, bool transposed = false) {
    Set(kA, a, transposed, a.GetLength());
  }
  void SetTensorB(const Local<SrcBT>& b, bool transposed = false) {
    Set(kB, b, transposed, b.GetLength());
  }
  void SetTensorA(SrcAT scalar) { SetScalar(kA, scalar); }
  void SetTensorB(SrcBT scalar) { SetScalar(kB, scalar); }
  void SetSparseIndex(const Global<uint8_t>& index) { engine_.SetPositions(AddressOf(index)); }

  void SetBias(const Global<BiasT>& bias) { engine_.SetBias(AddressOf(bias), 0); }
  void SetBias(const Local<BiasT>& bias) { engine_.SetBias(AddressOf(bias), bias.GetLength()); }
  void DisableBias() { engine_.DisableBias(); }
  void ClearBias() { DisableBias(); }

  void SetQuantScalar(uint64_t scale) {
    engine_.SetScales(Problem::Scaling::kWhole, {abi::Space::kGlobal, scale});
  }
  void SetQuantVector(const Global<uint64_t>& scales) {
    engine_.SetScales(Problem::Scaling::kPerColumn, AddressOf(scales));
  }
  void SetQuantVector(const Local<uint64_t>& scales) {
    engine_.SetScales(Problem::Scaling::kPerColumn, AddressOf(scales));
  }
  void SetAntiQuantScalar(SrcAT, SrcAT) { FailAsOtherChips("SetAntiQuantScalar", "this call"); }
  void SetAntiQuantVector(const Local<SrcAT>&, const Local<SrcAT>&) {
    FailAsOtherChips("SetAntiQuantVector", "this call");
  }

  void SetHF32(bool enable = false, int32_t transMode = 0) {
    engine_.SetPrecision(enable, transMode);
  }
  void SetUserDefInfo(uint64_t info) { engine_.SetUserInfo(info); }
  void SetSelfDefineData(uint64_t data) { engine_.SetUserData(data); }
  void SetSubBlockIdx(uint8_t index) { sub_block_ = index; }
  uint8_t GetSubBlockIdx() const { return sub_block_; }

  template <class T>
  void SetWorkspace(const Global<T>& workspace) {
    engine_.SetWorkspace(workspace.GetPhyAddr());
  }
  template <class T>
  void SetWorkspace(const T* workspace, int /*size*/) {
    engine_.SetWorkspace(workspace);
  }
  // Only chips whose cube unit works through UB use it.
  void SetLocalWorkspace(const Local<uint8_t>&) {}

  template <bool kSync = true>
  bool Iterate(bool enPartialSum = false) {
    return engine_.Iterate(kSync, enPartialSum, nullptr);
  }
  template <bool kSync = true, class T>
  bool Iterate(bool enPartialSum, const Local<T>& sums) {
    static_assert(std::is_same_v<T, typename AscendC::GetMmDstType<SrcAT>::Type>,
                  "a tensor in CO1 holds int32_t for integer operands, and else float");
    const abi::Address address = AddressOf(sums);
    return engine_.Iterate(kSync, enPartialSum, &address);
  }

  template <bool kSync = true>
  void GetTensorC(const Global<DstT>& c, uint8_t enAtomic = 0, bool enSequentialWrite = false) {
    engine_.FetchTile("GetTensorC", OutputTo(c, enAtomic, enSequentialWrite),
                      WaitingOf(kSync, false));
  }
  template <bool kSync = true, bool kPad = false>
  void GetTensorC(const Local<DstT>& c, uint8_t enAtomic = 0, bool enSequentialWrite = false,
                  uint32_t height = 0, uint32_t width = 0, uint32_t srcGap = 0,
                  uint32_t dstGap = 0) {
    const PaddedRows padded{height, width, srcGap, dstGap};
    engine_.FetchTile("GetTensorC", OutputTo(c, enAtomic, enSequentialWrite), Waiting::kNow,
                      kPad ? &padded : nullptr);
    WaitGetTensorC();
  }
  template <bool kSync = true>
  void GetTensorC(const Global<DstT>& c, const Local<DstT>& copy, uint8_t enAtomic = 0,
                  bool enSequentialWrite = false) {
    GetTensorC<kSync>(c, enAtomic, enSequentialWrite);
    engine_.CopyResult("GetTensorC", OutputTo(copy, 0, enSequentialWrite), AddressOf(c));
    WaitGetTensorC();
  }
  template <bool kSync = true>
  Global<DstT> GetTensorC(uint8_t /*enAtomic*/ = 0, bool /*enSequentialWrite*/ = false) {
    const TCubeTiling& tiling = engine_.problem().tiling;
    return ResultAt(engine_.AwaitTile("GetTensorC"), tiling.baseM * tiling.baseN);
  }
  void AsyncGetTensorC(const Local<DstT>& c) {
    engine_.FetchTile("AsyncGetTensorC", OutputTo(c, 0, true), Waiting::kNow);
  }
  void WaitGetTensorC() { AwaitCopies("GetTensorC"); }
  template <bool = true>
  MatrixOffset GetOffsetC() {
    abi::Fail("GetOffsetC", abi::Fault::kUnsupported, "the call is reserved: no chip has it");
  }

  template <bool kSync = true>
  void IterateAll(const Global<DstT>& c, uint8_t enAtomic = 0, bool enSequentialWrite = false,
                  bool waitIterateAll = false, bool fakeMsg = false) {
    engine_.IterateAll(OutputTo(c, enAtomic, enSequentialWrite), WaitingOf(kSync, waitIterateAll),
                       fakeMsg);
  }
  template <bool kSync = true>
  void IterateAll(const Local<DstT>& c, uint8_t enAtomic = 0) {
    engine_.IterateAll(OutputTo(c, enAtomic, false), WaitingOf(kSync, false), false);
    AwaitCopies("IterateAll");
  }
  void WaitIterateAll() { engine_.Wait("WaitIterateAll"); }

  void End() { engine_.End(); }

  // For the registration. Without a tiling, Init may come later.
  void Register(const TCubeTiling* tiling, Session* session) {
    if (session != nullptr) session->Add(engine_);
    sub_block_ = static_cast<uint8_t>(abi::CurrentCore().sub_block);
    if (tiling != nullptr || IsWhollyConstant(kTiling)) Init(tiling);
  }

 protected:
  explicit Object(bool served)
      : engine_({{KindOf<A>(), KindOf<B>()},
                 KindOf<C>(),
                 cce::TypeOf<BiasT>(),
                 AscendC::ToMatmulConfig(kTiling),
                 kPolicy,
                 kIsSparse<B>,
                 IsWhollyConstant(kTiling),
                 {kCopyOut<Hooks::DataCopyOutPtr>,
                  {kCopyIn<Hooks::CopyA1Ptr>, kCopyIn<Hooks::CopyB1Ptr>}}},
                served) {}

  static void AwaitCopies(const char* call) { OrderPipes(call, kPipeMTE2, kPipeV); }

  static Global<DstT> ResultAt(uint64_t address, uint64_t size) {
    Global<DstT> tensor;
    tensor.SetGlobalBuffer(reinterpret_cast<DstT*>(address), size);
    return tensor;
  }

  Engine engine_;

 private:
  template <class Tensor>
  void Set(Side side, const Tensor& tensor, bool transposed, uint32_t bytes) {
    engine_.SetOperand(side, {Operand::Form::kTensor, transposed, AddressOf(tensor)}, bytes);
  }
  template <class T>
  void SetScalar(Side side, T scalar) {
    engine_.SetOperand(
        side, {Operand::Form::kScalar, side == kB, {abi::Space::kGlobal, WordOfCopies(scalar)}}, 0);
  }

  uint8_t sub_block_ = 0;
};

// The arguments are objects, each of which its tiling may follow.
inline void RegisterEach(Session*) {}
template <class First, class... Rest>
void RegisterEach(Session* session, First& object, Rest&&... rest);

template <class First, class Next, class... Rest>
void RegisterBefore(Session* session, First& object, Next&& next, Rest&&... rest) {
  if constexpr (std::is_class_v<std::remove_reference_t<Next>>) {
    object.Register(nullptr, session);
    RegisterEach(session, next, rest...);
  } else {
    object.Register(static_cast<const TCubeTiling*>(static_cast<const void*>(next)), session);
    RegisterEach(session, rest...);
  }
}

template <class First, class... Rest>
void RegisterEach(Session* session, First& object, Rest&&... rest) {
  if constexpr (sizeof...(rest) == 0) {
    object.Register(nullptr, session);
  } else {
    RegisterBefore(session, object, rest...);
  }
}

// Both return whether this core goes on. The driver knows their names.
template <class... Arguments>
bool RegisterForCubeKernel(AscendC::TPipe*, Arguments&&... arguments) {
  if (OnCubeCore()) RegisterEach(nullptr, arguments...);
  return OnCubeCore();
}

template <class... Arguments>
bool RegisterForMixKernel(Session& session, AscendC::TPipe*, const volatile void* workspace,
                          Arguments&&... arguments) {
  RegisterEach(&session, arguments...);
  return session.Open(workspace);
}

}  // namespace foothill::ascendc::matmul_engine

namespace AscendC {

#define FOOTHILL_MATMUL_PARAMETERS                                           \
  class A, class B, class C, class Bias = C, const auto& kTiling = CFG_NORM, \
                                   class Hooks = MatmulCallBackFunc<>,       \
                                   MATMUL_POLICY_DEFAULT_OF(MatmulPolicy)
#define FOOTHILL_MATMUL_OBJECT                                            \
  foothill::ascendc::matmul_engine::Object<A, B, C, Bias, kTiling, Hooks, \
                                           MATMUL_POLICY<kTiling, void, A, B, C, Bias>::kPolicy>

template <FOOTHILL_MATMUL_PARAMETERS>
class MatmulImpl : public FOOTHILL_MATMUL_OBJECT {
 public:
  MatmulImpl() : MatmulImpl::Object(false) {}

  void SetBatchNum(int32_t batchA, int32_t batchB) {
    counts_[0] = batchA;
    counts_[1] = batchB;
  }

  // Tensor is GlobalTensor or LocalTensor.
  template <template <class> class Tensor>
  void IterateBatch(const Tensor<typename C::T>& c, bool enPartialSum, uint8_t enAtomic,
                    bool enSequentialWrite, uint32_t matrixStrideA = 0, uint32_t matrixStrideB = 0,
                    uint32_t /*matrixStrideC*/ = 0) {
    using namespace foothill::ascendc::matmul_engine;
    const auto count = [&](int side) -> uint32_t {
      return counts_[side] != -1 ? counts_[side] : this->engine_.problem().tiling.BatchNum;
    };
    this->engine_.IterateBatch(OutputTo(c, enAtomic, enSequentialWrite),
                               {{count(0), count(1)}, {matrixStrideA, matrixStrideB}}, enPartialSum,
                               Waiting::kNow);
  }

 private:
  int32_t counts_[2] = {-1, -1};
};

template <FOOTHILL_MATMUL_PARAMETERS>
class MatmulClient : public FOOTHILL_MATMUL_OBJECT {
  using DstT = typename C::T;

 public:
  MatmulClient() : MatmulClient::Object(true) {}

  template <bool kSync = true, bool kWait = false, template <class> class Tensor>
  void IterateBatch(const Tensor<DstT>& c, uint32_t batchA, uint32_t batchB, bool enSequentialWrite,
                    uint32_t matrixStrideA = 0, uint32_t matrixStrideB = 0,
                    uint32_t /*matrixStrideC*/ = 0, bool enPartialSum = false,
                    uint8_t enAtomic = 0) {
    using namespace foothill::ascendc::matmul_engine;
    this->engine_.IterateBatch(OutputTo(c, enAtomic, enSequentialWrite),
                               {{batchA, batchB}, {matrixStrideA, matrixStrideB}}, enPartialSum,
                               WaitingOf(kSync, kWait));
    if (std::is_same_v<Tensor<DstT>, LocalTensor<DstT>>) this->AwaitCopies("IterateBatch");
  }

  template <bool kSync = true, bool kWait = false>
  void IterateNBatch(uint32_t batchLoop, uint32_t batchA, uint32_t batchB, bool enSequentialWrite,
                     uint32_t matrixStrideA = 0, uint32_t matrixStrideB = 0,
                     uint32_t /*matrixStrideC*/ = 0, bool enPartialSum = false,
                     uint8_t enAtomic = 0) {
    using namespace foothill::ascendc::matmul_engine;
    this->engine_.IterateBatches({{}, enAtomic, enSequentialWrite},
                                 {{batchA, batchB}, {matrixStrideA, matrixStrideB}, batchLoop},
                                 enPartialSum, WaitingOf(kSync, kWait));
  }
  void WaitIterateBatch() { this->engine_.Wait("WaitIterateBatch"); }

  template <bool kSync = true>
  GlobalTensor<DstT> GetBatchTensorC(uint32_t batchA, uint32_t batchB, bool = false) {
    const TCubeTiling& tiling = this->engine_.problem().tiling;
    return this->ResultAt(
        this->engine_.AwaitBatch("GetBatchTensorC", {{batchA, batchB}}),
        uint64_t{Std::max(batchA, batchB)} * tiling.singleCoreM * tiling.singleCoreN);
  }
  template <bool kSync = true>
  void GetBatchTensorC(const LocalTensor<DstT>& c, uint32_t batchA, uint32_t batchB, bool = false) {
    this->engine_.FetchBatch(foothill::ascendc::matmul_engine::OutputTo(c, 0, false),
                             {{batchA, batchB}});
    this->AwaitCopies("GetBatchTensorC");
  }
  template <bool kSync = true, class... Arguments>
  auto GetBatchC(const Arguments&... arguments) {
    return GetBatchTensorC<kSync>(arguments...);
  }
};

template <FOOTHILL_MATMUL_PARAMETERS>
#ifdef ASCENDC_CUBE_ONLY
using Matmul = MatmulImpl<A, B, C, Bias, kTiling, Hooks, MATMUL_POLICY>;
#else
using Matmul = MatmulClient<A, B, C, Bias, kTiling, Hooks, MATMUL_POLICY>;
#endif

#undef FOOTHILL_MATMUL_OBJECT
#undef FOOTHILL_MATMUL_PARAMETERS

}  // namespace AscendC

// The kind of core that has no more to do returns from the function that holds this.
#ifdef ASCENDC_CUBE_ONLY
#define REGIST_CUBE_OBJ(tpipe, workspace, ...)                                          \
  if (!::foothill::ascendc::matmul_engine::RegisterForCubeKernel(tpipe, __VA_ARGS__)) { \
    return;                                                                             \
  }
#else
#define REGIST_CUBE_OBJ(tpipe, workspace, ...)                                                  \
  ::foothill::ascendc::matmul_engine::Session foothill_matmul_session;                          \
  if (!::foothill::ascendc::matmul_engine::RegisterForMixKernel(foothill_matmul_session, tpipe, \
                                                                workspace, __VA_ARGS__)) {      \
    return;                                                                                     \
  }
#endif
#define REGIST_MATMUL_OBJ REGIST_CUBE_OBJ
#define REGIST_MATMUL_OBJ_STATIC REGIST_CUBE_OBJ
