// What the handles of acl_meta.h stand for.
#pragma once

#include <array>
#include <atomic>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "absl/container/inlined_vector.h"
#include "absl/types/span.h"
#include "acl_compat/acl/handles.h"
#include "aclnn/acl_meta.h"
#include "aclnn/opdev/op_errno.h"

namespace foothill::aclnn {

using acl::Refuse;
using Dims = absl::InlinedVector<int64_t, 8>;

// All of a tensor but its address.
struct Layout {
  Dims shape;
  Dims strides;
  int64_t offset = 0;
  Dims storage_shape;
  aclDataType type = ACL_DT_UNDEFINED;
  aclFormat format = ACL_FORMAT_ND;
};

struct Tensor {
  Layout layout;
  std::atomic<void*> storage = nullptr;
  // Set in an Alias, whose own layout has only a type and a shape.
  std::shared_ptr<Tensor> original;
};

struct Scalar {
  aclDataType type;
  alignas(8) std::array<std::byte, 16> bytes;
};

template <class T>
T* Required(T* pointer, const char* name, aclnnStatus code = ACLNN_ERR_PARAM_NULLPTR) {
  if (pointer == nullptr) Refuse(code, "%s is null", name);
  return pointer;
}

// The live objects behind one type of handle, with aclnn's error codes.
template <class Handle, class Object>
class Objects {
 public:
  explicit constexpr Objects(const char* type) : type_(type), table_(type) {}

  Handle* Add(std::shared_ptr<Object> object) const {
    return static_cast<Handle*>(table_.Add(std::move(object)));
  }

  // `name` is the parameter's, for messages.
  std::shared_ptr<Object> Get(const Handle* handle, const char* name) const {
    std::shared_ptr<Object> object = table_.Find(Required(handle, name));
    if (object == nullptr) {
      Refuse(ACLNN_ERR_PARAM_INVALID, "%s is not a live %s: it was destroyed, or never created",
             name, type_);
    }
    return object;
  }

  std::shared_ptr<Object> Remove(const Handle* handle, const char* name) const {
    Get(handle, name);
    return table_.Remove(handle);
  }

  // Does nothing unless the handle is live.
  void Discard(const Handle* handle) const {
    if (table_.Find(handle) != nullptr) table_.Remove(handle);
  }

 private:
  const char* type_;
  acl::HandleTable<Object> table_;
};

inline constexpr Objects<aclTensor, Tensor> kTensors("aclTensor");
inline constexpr Objects<aclScalar, Scalar> kScalars("aclScalar");
inline constexpr Objects<aclIntArray, std::vector<int64_t>> kIntArrays("aclIntArray");
inline constexpr Objects<aclFloatArray, std::vector<float>> kFloatArrays("aclFloatArray");
inline constexpr Objects<aclBoolArray, std::vector<bool>> kBoolArrays("aclBoolArray");
inline constexpr Objects<aclTensorList, std::vector<const aclTensor*>> kTensorLists(
    "aclTensorList");
inline constexpr Objects<aclScalarList, std::vector<const aclScalar*>> kScalarLists(
    "aclScalarList");

// The width of an element, or 0 if the type has none.
int BitsOf(aclDataType type);

Dims RowMajorStrides(const Dims& shape);
int64_t ElementsOf(const Dims& shape);

// For messages.
std::string NameOf(aclDataType type);
std::string ShapeText(absl::Span<const int64_t> shape);

}  // namespace foothill::aclnn
