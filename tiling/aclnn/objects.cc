#include "tiling/aclnn/objects.h"

#include <algorithm>
#include <cstring>
#include <numeric>
#include <string>
#include <utility>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "foothill/gert/type_names.h"

namespace foothill::aclnn {
namespace {

// The most that a tiling function's shapes can hold.
constexpr uint64_t kMostDims = 25;
// Far above any device's memory, and low enough that sizes in bits cannot overflow.
constexpr int64_t kMostElements = int64_t{1} << 55;

Dims ReadShape(const int64_t* dims, uint64_t count, const char* name) {
  if (count > kMostDims) {
    Refuse(ACLNN_ERR_PARAM_INVALID, "%s has %d dimensions, more than %d", name, count, kMostDims);
  }
  if (count > 0) Required(dims, name);
  Dims shape(dims, dims + count);
  int64_t elements = 1;
  for (const int64_t dim : shape) {
    if (dim < 0 || __builtin_mul_overflow(elements, std::max<int64_t>(dim, 1), &elements) ||
        elements > kMostElements) {
      Refuse(ACLNN_ERR_PARAM_INVALID, "%s is %s, which is %s", name, ShapeText(shape),
             dim < 0 ? "negative" : "too large");
    }
  }
  return shape;
}

Layout ReadLayout(const int64_t* view_dims, uint64_t rank, aclDataType type, const int64_t* strides,
                  int64_t offset, aclFormat format, const int64_t* storage_dims,
                  uint64_t storage_rank) {
  Dims shape = ReadShape(view_dims, rank, "viewDims");
  Dims steps = strides != nullptr ? Dims(strides, strides + rank) : RowMajorStrides(shape);
  return {std::move(shape),
          std::move(steps),
          offset,
          ReadShape(storage_dims, storage_rank, "storageDims"),
          type,
          format};
}

template <class Handle, class Object, class Make>
Handle* Create(const char* function, const Objects<Handle, Object>& objects, Make make) {
  Handle* handle = nullptr;
  acl::Call(function, [&] { handle = objects.Add(make()); });
  return handle;
}

template <class Handle, class T>
Handle* CreateArray(const char* function, const Objects<Handle, std::vector<T>>& objects,
                    const T* values, uint64_t size) {
  return Create(function, objects, [&] {
    if (size > 0) Required(values, "value");
    if (size > kMostElements) Refuse(ACLNN_ERR_PARAM_INVALID, "size is %d, too large", size);
    return std::make_shared<std::vector<T>>(values, values + size);
  });
}

template <class Handle, class Object>
aclnnStatus Destroy(const char* function, const Objects<Handle, Object>& objects,
                    const Handle* handle) {
  if (handle == nullptr) return OK;
  return acl::Call(function, [&] { objects.Remove(handle, "the argument"); });
}

template <class Handle, class List, class Members>
aclnnStatus DestroyList(const char* function, const Objects<Handle, List>& lists,
                        const Members& members, const Handle* handle) {
  if (handle == nullptr) return OK;
  return acl::Call(function, [&] {
    const std::shared_ptr<List> list = lists.Remove(handle, "array");
    for (const auto* member : *list) members.Discard(member);
  });
}

template <class Handle, class Object>
aclnnStatus GetSize(const char* function, const Objects<Handle, Object>& objects,
                    const Handle* handle, uint64_t* size) {
  return acl::Call(function,
                   [&] { *Required(size, "size") = objects.Get(handle, "the array")->size(); });
}

template <class T>
aclnnStatus GetField(const char* function, const aclTensor* tensor, T Layout::*field, T* result) {
  return acl::Call(function, [&] {
    *Required(result, "the pointer to the result") = kTensors.Get(tensor, "tensor")->layout.*field;
  });
}

aclnnStatus GetDims(const char* function, const aclTensor* tensor, Dims Layout::*field,
                    int64_t** values, uint64_t* count) {
  return acl::Call(function, [&] {
    const Dims dims = kTensors.Get(tensor, "tensor")->layout.*field;
    Required(values, "the pointer to the array");
    *Required(count, "the pointer to the count") = dims.size();
    *values = new int64_t[dims.size()];
    std::copy(dims.begin(), dims.end(), *values);
  });
}

}  // namespace

int BitsOf(aclDataType type) {
  switch (type) {
    case ACL_UINT1:
      return 1;
    case ACL_INT4:
    case ACL_FLOAT4_E2M1:
    case ACL_FLOAT4_E1M2:
      return 4;
    case ACL_FLOAT6_E3M2:
    case ACL_FLOAT6_E2M3:
      return 6;
    case ACL_INT64:
    case ACL_UINT64:
    case ACL_DOUBLE:
    case ACL_COMPLEX64:
      return 64;
    default:
      // aclDataTypeSize also answers 8 for a code that it does not know.
      return aclDataTypeSize(type) == 8 ? 0 : 8 * aclDataTypeSize(type);
  }
}

Dims RowMajorStrides(const Dims& shape) {
  Dims strides(shape.size(), 1);
  for (size_t axis = shape.size(); axis-- > 1;) strides[axis - 1] = strides[axis] * shape[axis];
  return strides;
}

int64_t ElementsOf(const Dims& shape) {
  return std::reduce(shape.begin(), shape.end(), int64_t{1}, std::multiplies());
}

std::string NameOf(aclDataType type) {
  if (BitsOf(type) == 0) return absl::StrCat("dtype ", type);
  return ge::TypeUtils::DataTypeToAscendString(static_cast<ge::DataType>(type)).GetString();
}

std::string ShapeText(absl::Span<const int64_t> shape) {
  return absl::StrCat("[", absl::StrJoin(shape, ", "), "]");
}

}  // namespace foothill::aclnn

using namespace foothill;
using namespace foothill::aclnn;

aclTensor* aclCreateTensor(const int64_t* viewDims, uint64_t viewDimsNum, aclDataType dataType,
                           const int64_t* stride, int64_t offset, aclFormat format,
                           const int64_t* storageDims, uint64_t storageDimsNum, void* tensorData) {
  return Create(__func__, kTensors, [&] {
    auto tensor = std::make_shared<Tensor>();
    tensor->layout = ReadLayout(viewDims, viewDimsNum, dataType, stride, offset, format,
                                storageDims, storageDimsNum);
    tensor->storage = tensorData;
    return tensor;
  });
}

aclnnStatus aclInitTensor(aclTensor* tensor, const int64_t* viewDims, uint64_t viewDimsNum,
                          aclDataType dataType, const int64_t* stride, int64_t offset,
                          aclFormat format, const int64_t* storageDims, uint64_t storageDimsNum,
                          void* tensorDataAddr) {
  return acl::Call(__func__, [&] {
    const std::shared_ptr<Tensor> target = kTensors.Get(tensor, "tensor");
    target->layout = ReadLayout(viewDims, viewDimsNum, dataType, stride, offset, format,
                                storageDims, storageDimsNum);
    target->storage = tensorDataAddr;
  });
}

aclScalar* aclCreateScalar(void* value, aclDataType dataType) {
  return Create(__func__, kScalars, [&] {
    const int bits = BitsOf(dataType);
    if (bits == 0) Refuse(ACLNN_ERR_PARAM_INVALID, "a scalar cannot have dataType %d", dataType);
    auto scalar = std::make_shared<Scalar>(Scalar{dataType, {}});
    std::memcpy(scalar->bytes.data(), Required(value, "value"), (bits + 7) / 8);
    return scalar;
  });
}

aclIntArray* aclCreateIntArray(const int64_t* value, uint64_t size) {
  return CreateArray(__func__, kIntArrays, value, size);
}

aclFloatArray* aclCreateFloatArray(const float* value, uint64_t size) {
  return CreateArray(__func__, kFloatArrays, value, size);
}

aclBoolArray* aclCreateBoolArray(const bool* value, uint64_t size) {
  return CreateArray(__func__, kBoolArrays, value, size);
}

aclTensorList* aclCreateTensorList(const aclTensor* const* value, uint64_t size) {
  return CreateArray(__func__, kTensorLists, value, size);
}

aclScalarList* aclCreateScalarList(const aclScalar* const* value, uint64_t size) {
  return CreateArray(__func__, kScalarLists, value, size);
}

aclnnStatus aclDestroyTensor(const aclTensor* tensor) {
  return Destroy(__func__, kTensors, tensor);
}

aclnnStatus aclDestroyScalar(const aclScalar* scalar) {
  return Destroy(__func__, kScalars, scalar);
}

aclnnStatus aclDestroyIntArray(const aclIntArray* array) {
  return Destroy(__func__, kIntArrays, array);
}

aclnnStatus aclDestroyFloatArray(const aclFloatArray* array) {
  return Destroy(__func__, kFloatArrays, array);
}

aclnnStatus aclDestroyBoolArray(const aclBoolArray* array) {
  return Destroy(__func__, kBoolArrays, array);
}

aclnnStatus aclDestroyTensorList(const aclTensorList* array) {
  return DestroyList(__func__, kTensorLists, kTensors, array);
}

aclnnStatus aclDestroyScalarList(const aclScalarList* array) {
  return DestroyList(__func__, kScalarLists, kScalars, array);
}

aclnnStatus aclGetViewShape(const aclTensor* tensor, int64_t** viewDims, uint64_t* viewDimsNum) {
  return GetDims(__func__, tensor, &Layout::shape, viewDims, viewDimsNum);
}

aclnnStatus aclGetStorageShape(const aclTensor* tensor, int64_t** storageDims,
                               uint64_t* storageDimsNum) {
  return GetDims(__func__, tensor, &Layout::storage_shape, storageDims, storageDimsNum);
}

aclnnStatus aclGetViewStrides(const aclTensor* tensor, int64_t** stridesValue,
                              uint64_t* stridesNum) {
  return GetDims(__func__, tensor, &Layout::strides, stridesValue, stridesNum);
}

aclnnStatus aclGetViewOffset(const aclTensor* tensor, int64_t* offset) {
  return GetField(__func__, tensor, &Layout::offset, offset);
}

aclnnStatus aclGetFormat(const aclTensor* tensor, aclFormat* format) {
  return GetField(__func__, tensor, &Layout::format, format);
}

aclnnStatus aclGetDataType(const aclTensor* tensor, aclDataType* dataType) {
  return GetField(__func__, tensor, &Layout::type, dataType);
}

aclnnStatus aclGetIntArraySize(const aclIntArray* array, uint64_t* size) {
  return GetSize(__func__, kIntArrays, array, size);
}

aclnnStatus aclGetFloatArraySize(const aclFloatArray* array, uint64_t* size) {
  return GetSize(__func__, kFloatArrays, array, size);
}

aclnnStatus aclGetBoolArraySize(const aclBoolArray* array, uint64_t* size) {
  return GetSize(__func__, kBoolArrays, array, size);
}

aclnnStatus aclGetTensorListSize(const aclTensorList* tensorList, uint64_t* size) {
  return GetSize(__func__, kTensorLists, tensorList, size);
}

aclnnStatus aclGetScalarListSize(const aclScalarList* scalarList, uint64_t* size) {
  return GetSize(__func__, kScalarLists, scalarList, size);
}

aclnnStatus aclGetRawTensorAddr(const aclTensor* tensor, void** addr) {
  return acl::Call(__func__,
                   [&] { *Required(addr, "addr") = kTensors.Get(tensor, "tensor")->storage; });
}

aclnnStatus aclSetRawTensorAddr(aclTensor* tensor, void* addr) {
  return acl::Call(__func__, [&] { kTensors.Get(tensor, "tensor")->storage = addr; });
}
