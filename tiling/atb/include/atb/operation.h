// An operator with its parameters. Setup tiles it for some shapes, and Execute launches it.
#pragma once

#include "atb/context.h"
#include "atb/types.h"

namespace atb {

class FOOTHILL_API Operation {
 public:
  virtual ~Operation() = default;

  virtual uint32_t GetInputNum() const = 0;
  virtual uint32_t GetOutputNum() const = 0;
  virtual Status InferShape(const SVector<TensorDesc>& inTensorDescs,
                            SVector<TensorDesc>& outTensorDescs) const = 0;

  // Checks the tensors, which need no addresses yet, and gives the bytes of device memory that
  // Execute needs.
  virtual Status Setup(const VariantPack& variantPack, uint64_t& workspaceSize,
                       Context* context) = 0;

  // Queues the work on the context's stream, and may be repeated. The tensors are as in Setup but
  // for their addresses. An empty pack means those that were given last.
  virtual Status Execute(const VariantPack& variantPack, uint8_t* workspace, uint64_t workspaceSize,
                         Context* context) = 0;

  // The library's objects can return only the string of its own ABI. So under the old one GetName
  // is not virtual, and takes the name from GetNameText.
  virtual const char* GetNameText() const { return "Operation"; }
#if _GLIBCXX_USE_CXX11_ABI
  virtual std::string GetName() const { return GetNameText(); }
#else
  virtual void InPlaceOfGetName() const {}
  std::string GetName() const { return GetNameText(); }
#endif
};

// Each type in atb/infer_op_params.h has a specialisation.
template <class OpParam>
Status CreateOperation(const OpParam&, Operation**) {
  static_assert(sizeof(OpParam) == 0, "Foothill has no operation with these parameters");
  return ERROR_INVALID_PARAM;
}

// Null is allowed. Launches that are still queued are not affected.
FOOTHILL_API Status DestroyOperation(Operation* operation);

// An index into Context::GetExecuteStreams, at first 0.
FOOTHILL_API Status SetExecuteStreamId(Operation* operation, uint32_t streamId);
FOOTHILL_API uint32_t GetExecuteStreamId(Operation* operation);

}  // namespace atb
