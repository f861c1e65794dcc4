// One call of a registered operator, described by shapes, types and attributes: all that it takes
// to run the operator's host functions, in an executor or in a test.
#pragma once

#include <cstring>
#include <optional>
#include <vector>

#include "foothill/gert/registry.h"
#include "foothill/platform/platform_infos.h"

namespace foothill::tiling {

struct TensorSpec {
  gert::Shape shape;
  ge::DataType type = ge::DT_FLOAT;
  ge::Format format = ge::FORMAT_ND;
  const void* host_data = nullptr;  // For a function that reads the values.
  // Where the tensor is stored otherwise than the model has it, as in FORMAT_FRACTAL_NZ.
  std::optional<gert::Shape> origin_shape = std::nullopt;
  std::optional<ge::Format> origin_format = std::nullopt;
};

struct Outcome {
  bool ok() const { return status == ge::GRAPH_SUCCESS; }

  ge::graphStatus status = ge::GRAPH_SUCCESS;
  ge::AscendString error;  // After a failure: what was logged, a line each.
};

struct TilingResult : Outcome {
  // The tiling data as a T. What the data lacks keeps its default.
  template <class T>
  T As() const {
    T copy{};
    const size_t bytes = data.size() < sizeof(T) ? data.size() : sizeof(T);
    if (bytes != 0) std::memcpy(static_cast<void*>(&copy), data.data(), bytes);
    return copy;
  }

  uint64_t key = 0;
  uint32_t blocks = 0;
  uint32_t schedule_mode = 0;
  uint32_t dynamic_ub_bytes = 0;
  std::vector<uint8_t> data;
  std::vector<size_t> workspaces;  // In bytes.
};

struct InferResult : Outcome {
  std::vector<TensorSpec> outputs;
};

// Give the inputs, the outputs and the attributes, each in the order of the definition. Optional
// ones at the end may be left out.
class FOOTHILL_API Operation {
 public:
  explicit Operation(const char* type, Module module = ThisModule())
      : type_(type), module_(module) {}

  Operation& InputList(const std::vector<TensorSpec>& tensors) { return Add(inputs_, tensors); }
  Operation& Input(const TensorSpec& tensor) { return InputList({tensor}); }
  Operation& NoInput() { return InputList({}); }
  Operation& OutputList(const std::vector<TensorSpec>& tensors) { return Add(outputs_, tensors); }
  Operation& Output(const TensorSpec& tensor) { return OutputList({tensor}); }
  Operation& NoOutput() { return OutputList({}); }
  Operation& Attr(const Attribute& value) {
    attrs_.push_back(value);
    return *this;
  }

  // Runs the TilingParse function, if there is one, and then the tiling function.
  TilingResult Tile(const fe::PlatFormInfos& platform = fe::PlatFormInfos()) const;

  // Runs the functions that infer shapes and types, or else goes by the definition's Follow. If no
  // output was given, each of the definition's has one tensor.
  InferResult Infer() const;

 private:
  struct Tensors {
    std::vector<uint32_t> counts;
    std::vector<TensorSpec> specs;
  };
  class Call;

  Operation& Add(Tensors& to, const std::vector<TensorSpec>& tensors) {
    to.counts.push_back(static_cast<uint32_t>(tensors.size()));
    to.specs.insert(to.specs.end(), tensors.begin(), tensors.end());
    return *this;
  }

  ge::AscendString type_;
  Module module_;
  Tensors inputs_;
  Tensors outputs_;
  std::vector<Attribute> attrs_;
};

}  // namespace foothill::tiling
