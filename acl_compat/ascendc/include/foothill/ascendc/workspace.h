// Helpers that move data between UB and a workspace in global memory.
#pragma once

#include "foothill/ascendc/arithmetic.h"
#include "foothill/ascendc/data_copy.h"
#include "foothill/ascendc/pipe.h"
#include "foothill/ascendc/table.h"

namespace foothill::ascendc {

// As on the device it goes through the stack buffer, at most `staging_bytes` of it, and the copies
// may still be under way on return.
template <class Call, class T>
void FillGlobal(const AscendC::GlobalTensor<T>& tensor, uint64_t count, T value,
                uint32_t staging_bytes) {
  if (OnCubeCore()) return;
  CheckedType<Call, T>();
  abi::CheckRange(Call::kName, AddressOf(tensor), count * sizeof(T), 1);
  AscendC::LocalTensor<T> staging;
  AscendC::PopStackBuffer<T, AscendC::TPosition::LCM>(staging);
  const uint32_t chunk = AscendC::Std::min(staging.GetLength(), staging_bytes) / sizeof(T);
  // Kernels clear several tensors in a row, which the device survives since the value is the same.
  OrderPipes(Call::kName, kPipeMTE3, kPipeV);
  AscendC::Duplicate(staging, value, static_cast<int32_t>(AscendC::Std::min(count, chunk)));
  OrderPipes(Call::kName, kPipeV, kPipeMTE3);
  for (uint64_t done = 0; done < count; done += chunk) {
    abi::Move({Call::kName, AddressOf(tensor[done]), AddressOf(staging),
               AscendC::Std::min(count - done, chunk) * sizeof(T)});
  }
}

// The parameters for spilling `size` elements, or with 0 as many as the tensor's shape has.
template <class T>
AscendC::DataCopyParams SpillParams(const AscendC::LocalTensor<T>& tensor, int32_t size) {
  const uint64_t count = size != 0 ? size : AscendC::GetShapeSize(tensor.GetShapeInfo());
  return {1, static_cast<uint16_t>(count * sizeof(T) / abi::kBlockBytes), 0, 0};
}

}  // namespace foothill::ascendc

namespace AscendC {

template <class T>
void InitOutput(GlobalTensor<T> tensor, uint32_t size, T value = 0) {
  foothill::ascendc::FillGlobal<foothill::ascendc::call::InitOutput>(
      tensor, size, value, MAX_REPEAT_TIMES * ONE_BLK_SIZE);
}

template <class T>
void Fill(GlobalTensor<T>& tensor, uint64_t size, const T value) {
  foothill::ascendc::FillGlobal<foothill::ascendc::call::InitGlobalMemory>(
      tensor, size, value, MAX_REPEAT_TIMES * ONE_REPEAT_BYTE_SIZE);
  PipeBarrier<PIPE_MTE3>();
}

template <class T>
void InitGlobalMemory(GlobalTensor<T>& tensor, uint64_t size, const T value) {
  Fill(tensor, size, value);
}

template <class T>
GlobalTensor<T> TPipe::SpillArea(const char* call, int32_t offset) const {
  if (spill_ == nullptr) {
    foothill::abi::Fail(call, foothill::abi::Fault::kBadArgument, "call InitSpmBuffer first");
  }
  GlobalTensor<T> area;
  area.SetGlobalBuffer(static_cast<T*>(spill_) + offset);
  return area;
}

// A spill orders itself against the other pipes, before and after.
template <class T>
void TPipe::WriteSpmBuffer(const LocalTensor<T>& tensor, const DataCopyParams& params,
                           int32_t offset) {
  using namespace foothill::ascendc;
  constexpr const char* kCall = "WriteSpmBuffer";
  OrderPipes(kCall, kPipeV, kPipeMTE3);
  OrderPipes(kCall, kPipeMTE2, kPipeMTE3);
  DataCopy(SpillArea<T>(kCall, offset), tensor, params);
  OrderPipes(kCall, kPipeMTE3, kPipeMTE2);
  OrderPipes(kCall, kPipeMTE3, kPipeV);
}

template <class T>
void TPipe::ReadSpmBuffer(const LocalTensor<T>& tensor, const DataCopyParams& params,
                          int32_t offset) {
  using namespace foothill::ascendc;
  constexpr const char* kCall = "ReadSpmBuffer";
  OrderPipes(kCall, kPipeV, kPipeMTE2);
  DataCopy(tensor, SpillArea<T>(kCall, offset), params);
  OrderPipes(kCall, kPipeMTE2, kPipeV);
  OrderPipes(kCall, kPipeMTE2, kPipeMTE3);
}

template <class T>
void TPipe::WriteSpmBuffer(const LocalTensor<T>& tensor, int32_t size, int32_t offset) {
  WriteSpmBuffer(tensor, foothill::ascendc::SpillParams(tensor, size), offset);
}

template <class T>
void TPipe::ReadSpmBuffer(const LocalTensor<T>& tensor, int32_t size, int32_t offset) {
  ReadSpmBuffer(tensor, foothill::ascendc::SpillParams(tensor, size), offset);
}

}  // namespace AscendC
