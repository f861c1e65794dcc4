// Registers an operator's host functions, and finds them by the operator's type.
#pragma once

#include <initializer_list>
#include <memory>
#include <string>
#include <vector>

#include "foothill/gert/infer_context.h"
#include "foothill/gert/tiling_context.h"

namespace ops {
class OpAICoreConfig;
class OpDef;
}  // namespace ops

using UINT32 = uint32_t;

namespace foothill::tiling {

// Stands for one library or program.
using Module = const void*;

// That of the caller.
__attribute__((visibility("hidden"))) inline Module ThisModule() {
  static const char marker = 0;
  return &marker;
}

// Null or 0 where nothing is registered. Sets of inputs and outputs have a bit for each IR index.
struct OpImpl {
  static constexpr size_t kDefaultTilingBytes = 2048;

  bool IsInputDataDependency(size_t input) const { return Has(inputs_dependency, input); }
  bool IsTilingInputDataDependency(size_t input) const { return Has(tiling_dependency, input); }
  bool IsHostInput(size_t input) const { return Has(host_inputs, input); }
  bool IsNullableOutput(size_t output) const { return Has(nullable_outputs, output); }
  bool IsOutputShapeDependOnCompute(size_t output) const {
    return Has(output_shape_depend_compute, output);
  }

  UINT32 (*infer_shape)(gert::InferShapeContext*) = nullptr;
  UINT32 (*infer_shape_range)(gert::InferShapeRangeContext*) = nullptr;
  UINT32 (*infer_datatype)(gert::InferDataTypeContext*) = nullptr;
  UINT32 (*tiling)(gert::TilingContext*) = nullptr;
  UINT32 (*tiling_parse)(gert::KernelContext*) = nullptr;
  UINT32 (*gen_simplifiedkey)(gert::TilingContext*, char*) = nullptr;
  void* (*compile_info_creator)() = nullptr;
  void (*compile_info_deleter)(void*) = nullptr;
  size_t max_tiling_data_size = 0;
  uint64_t inputs_dependency = 0;
  uint64_t tiling_dependency = 0;
  uint64_t host_inputs = 0;
  uint64_t nullable_outputs = 0;
  uint64_t output_shape_depend_compute = 0;
  std::vector<Attribute> private_attrs;  // They follow those of the definition.

 private:
  static bool Has(uint64_t set, size_t index) { return index < 64 && (set >> index & 1) != 0; }
};

// Keeps a part of an operator in the registry while it lives.
class FOOTHILL_API Registration {
 public:
  Registration() = default;
  Registration(const char* type, const OpImpl& impl, Module module);
  Registration(const ops::OpDef& def, Module module);
  Registration(const char* type, const char* soc, const ops::OpAICoreConfig& config, Module module);
  Registration(const Registration&) = delete;
  Registration& operator=(const Registration&) = delete;
  ~Registration();
};

// An operator may be registered in parts. If several modules have parts of one type, only those of
// `module` count, or if it has none, each function comes from the last that registered one.
FOOTHILL_API OpImpl FindOpImpl(const char* type, Module module = ThisModule());
FOOTHILL_API const ops::OpDef* FindOpDef(const char* type, Module module = ThisModule());
FOOTHILL_API std::vector<const ops::OpDef*> RegisteredOpDefs();

}  // namespace foothill::tiling

namespace gert {

enum TilingPlacement { TILING_ON_HOST, TILING_ON_AICPU };

// Collects functions by chained calls. A copy of it registers them, for as long as it lives.
class OpImplRegisterV2 {
 public:
  using InferShapeKernelFunc = UINT32 (*)(InferShapeContext*);
  using InferShapeRangeKernelFunc = UINT32 (*)(InferShapeRangeContext*);
  using InferDataTypeKernelFunc = UINT32 (*)(InferDataTypeContext*);
  using TilingKernelFunc = UINT32 (*)(TilingContext*);
  using TilingParseFunc = UINT32 (*)(TilingParseContext*);
  using KernelFunc = UINT32 (*)(KernelContext*);
  using GenSimplifiedKeyKernelFunc = UINT32 (*)(TilingContext*, char*);
  using Self = OpImplRegisterV2;
  using Indices = std::initializer_list<int32_t>;

  explicit OpImplRegisterV2(const char* type,
                            foothill::tiling::Module module = foothill::tiling::ThisModule())
      : type_(type), module_(module) {}
  OpImplRegisterV2(const OpImplRegisterV2& other)
      : type_(other.type_),
        module_(other.module_),
        impl_(other.impl_),
        registration_(type_.GetString(), impl_, module_) {}

  Self& InferShape(InferShapeKernelFunc function) { return Set(impl_.infer_shape, function); }
  Self& InferShapeRange(InferShapeRangeKernelFunc function) {
    return Set(impl_.infer_shape_range, function);
  }
  Self& InferDataType(InferDataTypeKernelFunc function) {
    return Set(impl_.infer_datatype, function);
  }
  Self& InferOutDataTypeSameWithFirstInput() {
    return InferDataType([](InferDataTypeContext* context) {
      for (size_t output = 0; output < context->GetComputeNodeOutputNum(); ++output) {
        context->SetOutputDataType(output, context->GetInputDataType(0));
      }
      return ge::GRAPH_SUCCESS;
    });
  }

  Self& Tiling(TilingKernelFunc function,
               size_t max_tiling_bytes = foothill::tiling::OpImpl::kDefaultTilingBytes) {
    impl_.max_tiling_data_size = max_tiling_bytes;
    return Set(impl_.tiling, function);
  }
  Self& GenSimplifiedKey(GenSimplifiedKeyKernelFunc function) {
    return Set(impl_.gen_simplifiedkey, function);
  }

  template <class CompileInfo>
  Self& TilingParse(KernelFunc function) {
    impl_.compile_info_creator = []() -> void* { return new CompileInfo(); };
    impl_.compile_info_deleter = [](void* info) { delete static_cast<CompileInfo*>(info); };
    return Set(impl_.tiling_parse, function);
  }
  template <class CompileInfo>
  Self& TilingParse(TilingParseFunc function) {
    return TilingParse<CompileInfo>(
        reinterpret_cast<KernelFunc>(reinterpret_cast<void (*)()>(function)));
  }

  // Inputs whose values, not only their shapes, these functions read.
  Self& InputsDataDependency(Indices inputs) { return Add(impl_.inputs_dependency, inputs); }
  Self& TilingInputsDataDependency(Indices inputs, std::initializer_list<TilingPlacement> = {}) {
    return Add(impl_.tiling_dependency, inputs);
  }
  Self& HostInputs(Indices inputs) { return Add(impl_.host_inputs, inputs); }
  Self& NullableOutputs(Indices outputs) { return Add(impl_.nullable_outputs, outputs); }
  Self& OutputShapeDependOnCompute(Indices outputs) {
    return Add(impl_.output_shape_depend_compute, outputs);
  }

  Self& PrivateAttr(const char* /*name*/, const foothill::tiling::Attribute& value = {}) {
    impl_.private_attrs.push_back(value);
    return *this;
  }

 private:
  template <class Function>
  Self& Set(Function& place, Function function) {
    place = function;
    return *this;
  }

  Self& Add(uint64_t& set, Indices indices) {
    for (const int32_t index : indices) {
      if (index >= 0 && index < 64) set |= uint64_t{1} << index;
    }
    return *this;
  }

  ge::AscendString type_;
  foothill::tiling::Module module_;
  foothill::tiling::OpImpl impl_;
  foothill::tiling::Registration registration_;
};

struct OpImplKernelRegistry {
  using OpImplFunctions = foothill::tiling::OpImpl;
  using OpImplFunctionsV2 = foothill::tiling::OpImpl;
  using InferShapeKernelFunc = OpImplRegisterV2::InferShapeKernelFunc;
  using TilingKernelFunc = OpImplRegisterV2::TilingKernelFunc;
};

// Libraries of operators' host code.
class OppSoDesc {
 public:
  OppSoDesc(const std::vector<ge::AscendString>& paths, const ge::AscendString& package)
      : paths_(paths), package_(package) {}

  std::vector<ge::AscendString> GetSoPaths() const { return paths_; }
  ge::AscendString GetPackageName() const { return package_; }

 private:
  std::vector<ge::AscendString> paths_;
  ge::AscendString package_;
};

// The vendor's ways to look an operator up. All of them see the one registry.
class FOOTHILL_API OpImplSpaceRegistryV2 {
 public:
  // Loads the libraries for good, which registers their operators.
  ge::graphStatus AddSoToRegistry(const OppSoDesc& libraries);

  // Null if nothing is registered for the type.
  const foothill::tiling::OpImpl* GetOpImpl(
      const char* type, foothill::tiling::Module module = foothill::tiling::ThisModule()) const;
};

enum class OppImplVersionTag { kOpp, kOppKernel };

class DefaultOpImplSpaceRegistryV2 {
 public:
  static DefaultOpImplSpaceRegistryV2& GetInstance() {
    static DefaultOpImplSpaceRegistryV2 instance;
    return instance;
  }

  std::shared_ptr<OpImplSpaceRegistryV2> GetSpaceRegistry(
      OppImplVersionTag = OppImplVersionTag::kOpp) const {
    return registry_;
  }

  ge::graphStatus SetSpaceRegistry(const std::shared_ptr<OpImplSpaceRegistryV2>& registry,
                                   OppImplVersionTag = OppImplVersionTag::kOpp) {
    registry_ = registry;
    return ge::GRAPH_SUCCESS;
  }

 private:
  std::shared_ptr<OpImplSpaceRegistryV2> registry_ = std::make_shared<OpImplSpaceRegistryV2>();
};

}  // namespace gert

#define FOOTHILL_PASTE_EXPANDED(a, b) a##b
#define FOOTHILL_PASTE_NUMBER(a, b) FOOTHILL_PASTE_EXPANDED(a, b)

#define IMPL_OP(type)                                                           \
  [[maybe_unused]] static const ::gert::OpImplRegisterV2 FOOTHILL_PASTE_NUMBER( \
      op_impl_register_, __COUNTER__) = ::gert::OpImplRegisterV2(#type)
#define IMPL_OP_INFERSHAPE IMPL_OP
#define IMPL_OP_OPTILING IMPL_OP
