// A tiling context for tests that call the tilers directly.
#pragma once

#include <gmock/gmock.h>

#include <vector>

#include "foothill/gert/builders.h"
#include "foothill/gert/log.h"
#include "platform/platform_infos_def.h"
#include "tests/support/kernel_test.h"

namespace foothill::testing {

using Sizes = std::vector<int64_t>;

struct Chip {
  uint32_t cores = 64;
  uint64_t ub_bytes = 253952;
};

inline gert::Tensor TensorOf(const Sizes& sizes, ge::DataType type = ge::DT_FLOAT,
                             void* values = nullptr) {
  gert::StorageShape shape;
  for (const int64_t size : sizes) shape.MutableStorageShape().AppendDim(size);
  shape.MutableOriginShape() = shape.GetStorageShape();
  return {shape, {ge::FORMAT_ND, ge::FORMAT_ND, {}}, gert::kOnHost, type, values};
}

class Context {
 public:
  Context(Chip chip, const std::vector<gert::Tensor*>& inputs, const Sizes& output)
      : output_(TensorOf(output)) {
    platform_.SetVectorCoreNum(chip.cores);
    platform_.SetUbSize(chip.ub_bytes);
    holder_ = gert::OpTilingContextBuilder()
                  .OpType("Test")
                  .OpName("test")
                  .IONum(inputs.size(), 1)
                  .InputTensors(inputs)
                  .OutputTensors({&output_})
                  .CompileInfo(&chip_info_)
                  .PlatformInfo(&platform_)
                  .TilingDataSize(1024)
                  .Build();
  }

  gert::TilingContext* get() const { return holder_.GetContext(); }
  gert::TilingContext* operator->() const { return get(); }
  std::string errors() const { return errors_.text(); }

 private:
  fe::PlatFormInfos platform_{abi::Arch::kDav3510};
  int chip_info_ = 0;
  gert::Tensor output_;
  gert::ContextHolder<gert::TilingContext> holder_;
  tiling::ErrorCapture errors_;
};

template <class T>
uint8_t* AddressOf(const DeviceArray<T>& array) {
  return reinterpret_cast<uint8_t*>(array.data());
}

}  // namespace foothill::testing
