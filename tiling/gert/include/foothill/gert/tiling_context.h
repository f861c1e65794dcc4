// What a tiling function is given, and where it leaves its results.
#pragma once

#include <cstring>
#include <memory>
#include <type_traits>

#include "foothill/gert/context.h"

namespace gert {

// The bytes that the kernel gets as its last argument.
class TilingData {
 public:
  // One allocation that starts with an empty TilingData. Its bytes are zero.
  static std::unique_ptr<uint8_t[]> CreateCap(size_t capacity) {
    size_t total_bytes = 0;
    if (CalcTotalSize(capacity, total_bytes) != ge::GRAPH_SUCCESS) return nullptr;
    std::unique_ptr<uint8_t[]> memory(new (std::nothrow) uint8_t[total_bytes]());
    if (memory == nullptr) return nullptr;
    (new (memory.get()) TilingData)->Init(capacity, memory.get() + sizeof(TilingData));
    return memory;
  }

  static ge::graphStatus CalcTotalSize(size_t capacity, size_t& total_bytes) {
    return __builtin_add_overflow(sizeof(TilingData), capacity, &total_bytes) ? ge::GRAPH_FAILED
                                                                              : ge::GRAPH_SUCCESS;
  }

  void Init(size_t capacity, void* data) {
    capacity_ = capacity;
    size_ = 0;
    data_ = data;
  }

  size_t GetCapacity() const { return capacity_; }
  size_t GetDataSize() const { return size_; }
  void SetDataSize(size_t bytes) { size_ = bytes; }
  void* GetData() { return data_; }
  const void* GetData() const { return data_; }

  // Adds `bytes` at the end, without padding, and returns their start. Null if they do not fit.
  void* Expand(size_t bytes) {
    if (size_ > capacity_ || bytes > capacity_ - size_) return nullptr;
    return static_cast<char*>(data_) + std::exchange(size_, size_ + bytes);
  }

  template <class T>
  ge::graphStatus Append(const T* values, size_t count) {
    static_assert(std::is_standard_layout_v<T>, "tiling data is copied byte by byte");
    void* place = count <= capacity_ / sizeof(T) ? Expand(count * sizeof(T)) : nullptr;
    if (place == nullptr) return ge::GRAPH_FAILED;
    if (count != 0) std::memcpy(place, values, count * sizeof(T));
    return ge::GRAPH_SUCCESS;
  }
  template <class T>
  ge::graphStatus Append(const T& value) {
    return Append(&value, 1);
  }
  template <class T>
  TilingData& operator<<(const T& value) {
    Append(value);
    return *this;
  }

  TilingData(const TilingData&) = delete;
  TilingData& operator=(const TilingData&) = delete;

 private:
  TilingData() = default;

  alignas(16) size_t capacity_;
  size_t size_;
  void* data_;
};

class TilingContext : public ExtendedKernelContext {
 public:
  const StorageShape* GetInputShape(size_t index) const {
    return GetInputPointer<StorageShape>(index);
  }
  FOOTHILL_INPUTS_BY_IR_INDEX(Shape)

  const Tensor* GetInputTensor(size_t index) const { return GetInputPointer<Tensor>(index); }
  FOOTHILL_INPUTS_BY_IR_INDEX(Tensor)

  const StorageShape* GetOutputShape(size_t index) const {
    return GetOutputPointer<StorageShape>(index);
  }

  // Only a TensorV2 has strides. For another tensor the offset is -1.
  const Stride* GetInputStride(size_t index) const { return StrideOf(GetInputTensor(index)); }
  FOOTHILL_INPUTS_BY_IR_INDEX(Stride)
  int64_t GetInputOffset(size_t index) const { return OffsetOf(GetInputTensor(index)); }
  FOOTHILL_INPUTS_BY_IR_INDEX(Offset)
  const Stride* GetOutputStride(size_t index) const {
    return StrideOf(GetOutputPointer<Tensor>(index));
  }
  int64_t GetOutputOffset(size_t index) const { return OffsetOf(GetOutputPointer<Tensor>(index)); }

  bool InputIsView(size_t index) const { return HasAxes(GetInputStride(index)); }
  bool OutputIsView(size_t index) const { return HasAxes(GetOutputStride(index)); }
  bool DynamicInputIsView(size_t ir_index, size_t instance) const {
    return HasAxes(GetDynamicInputStride(ir_index, instance));
  }
  bool OptionalInputIsView(size_t ir_index) const { return DynamicInputIsView(ir_index, 0); }
  bool RequiredInputIsView(size_t ir_index) const { return DynamicInputIsView(ir_index, 0); }

  // What the operator's TilingParse function filled in.
  const void* GetCompileInfo() const { return state().compile_info; }
  template <class T>
  const T* GetCompileInfo() const {
    return static_cast<const T*>(GetCompileInfo());
  }
  fe::PlatFormInfos* GetPlatformInfo() const { return state().platform; }
  int32_t GetDeterministic() const { return state().deterministic; }
  int32_t GetDeterministicLevel() const { return state().deterministic_level; }

  TilingData* GetRawTilingData() { return state().data; }

  // Makes the tiling data one T. Null if that does not fit.
  template <class T>
  T* GetTilingData() {
    TilingData* data = GetRawTilingData();
    if (data == nullptr || data->GetCapacity() < sizeof(T)) return nullptr;
    data->SetDataSize(sizeof(T));
    return static_cast<T*>(data->GetData());
  }

  // Asks for `count` workspaces, and returns where to put their sizes in bytes.
  size_t* GetWorkspaceSizes(size_t count) {
    ContinuousVector* sizes = state().workspaces;
    if (sizes == nullptr || sizes->SetSize(count) != ge::GRAPH_SUCCESS) return nullptr;
    return static_cast<size_t*>(sizes->MutableData());
  }
  size_t GetWorkspaceNum() const {
    return state().workspaces != nullptr ? state().workspaces->GetSize() : 0;
  }

#define FOOTHILL_TILING_RESULT(Type, Name, member) \
  ge::graphStatus Set##Name(Type value) {          \
    state().member = value;                        \
    return ge::GRAPH_SUCCESS;                      \
  }                                                \
  Type Get##Name() const { return state().member; }

  FOOTHILL_TILING_RESULT(uint64_t, TilingKey, key)
  FOOTHILL_TILING_RESULT(uint32_t, BlockDim, blocks)
  FOOTHILL_TILING_RESULT(uint32_t, SimdNumBlocks, blocks)
  FOOTHILL_TILING_RESULT(uint32_t, AicpuBlockDim, ai_cpu_blocks)
  FOOTHILL_TILING_RESULT(uint32_t, AicpuNumBlocks, ai_cpu_blocks)
  FOOTHILL_TILING_RESULT(uint32_t, ScheduleMode, schedule_mode)
  FOOTHILL_TILING_RESULT(uint32_t, LocalMemorySize, dynamic_ub_bytes)
  FOOTHILL_TILING_RESULT(uint32_t, DynUBufSize, dynamic_ub_bytes)
  FOOTHILL_TILING_RESULT(int32_t, TilingCond, condition)
#undef FOOTHILL_TILING_RESULT

  bool NeedAtomic() const { return state().needs_atomic; }
  ge::graphStatus SetNeedAtomic(bool needed) {
    state().needs_atomic = needed;
    return ge::GRAPH_SUCCESS;
  }

  const Dim3* GetSimtBlockDim() const { return &state().simt_block; }
  const Dim3* GetSimtGridDim() const { return &state().simt_grid; }
  ge::graphStatus SetSimtBlockDim(const Dim3& threads) {
    state().simt_block = threads;
    return ge::GRAPH_SUCCESS;
  }
  ge::graphStatus SetSimtGridDim(const Dim3& blocks) {
    state().simt_grid = blocks;
    return ge::GRAPH_SUCCESS;
  }

 private:
  foothill::tiling::TilingState& state() { return node().tiling; }
  const foothill::tiling::TilingState& state() const { return node().tiling; }

  static const TensorV2* AsView(const Tensor* tensor) {
    const bool is_v2 = tensor != nullptr && tensor->GetVersion() == kTensorV2;
    return is_v2 ? static_cast<const TensorV2*>(tensor) : nullptr;
  }
  static const Stride* StrideOf(const Tensor* tensor) {
    const TensorV2* view = AsView(tensor);
    return view != nullptr ? &view->GetStride() : nullptr;
  }
  static int64_t OffsetOf(const Tensor* tensor) {
    const TensorV2* view = AsView(tensor);
    return view != nullptr ? view->GetOffset() : -1;
  }
  static bool HasAxes(const Stride* stride) {
    return stride != nullptr && stride->GetDimNum() != 0;
  }
};

// For the function that fills in an operator's compile info, before any shape is known.
class TilingParseContext : public ExtendedKernelContext {
 public:
  const char* GetCompiledJson() const { return GetInputPointer<char>(0); }
  fe::PlatFormInfos* GetPlatformInfo() const { return MutableInputPointer<fe::PlatFormInfos>(1); }
  template <class T>
  T* GetCompiledInfo() {
    return GetOutputPointer<T>(0);
  }
};

}  // namespace gert
