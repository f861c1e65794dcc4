// Tensor descriptions, in which hosts keep the shapes of their operators' arguments.
#include <string>
#include <vector>

#include "acl_compat/acl/handles.h"

namespace foothill::acl {
namespace {

struct TensorDescription {
  aclDataType type;
  aclFormat format;
  std::vector<int64_t> dims;
  std::string name = {};

  // The product of the dimensions and `factor`, or 0 if that is unknown or too large.
  size_t Count(size_t factor) const {
    for (const int64_t dim : dims) {
      if (dim < 0 || __builtin_mul_overflow(factor, dim, &factor)) return 0;
    }
    return factor;
  }
};

constexpr HandleTable<TensorDescription> kDescriptions("tensor description",
                                                       ACL_ERROR_INVALID_PARAM);

// What `read` makes of the description, or else `result`.
template <class T, class Reader>
T Read(const char* function, const aclTensorDesc* handle, T result, Reader read) {
  Call(function, [&] { result = read(*kDescriptions.Get(handle)); });
  return result;
}

int64_t DimOf(const TensorDescription& description, size_t index) {
  CheckRange("index", index, 0, std::ssize(description.dims) - 1, ACL_ERROR_INVALID_PARAM);
  return description.dims[index];
}

}  // namespace
}  // namespace foothill::acl

using namespace foothill::acl;

aclTensorDesc* aclCreateTensorDesc(aclDataType dataType, int numDims, const int64_t* dims,
                                   aclFormat format) {
  void* handle = nullptr;
  Call(__func__, [&] {
    CheckRange("numDims", numDims, 0, INT32_MAX, ACL_ERROR_INVALID_PARAM);
    if (numDims > 0) NonNull(dims, "dims");
    handle = kDescriptions.Add(std::make_shared<TensorDescription>(
        TensorDescription{dataType, format, {dims, dims + numDims}}));
  });
  return static_cast<aclTensorDesc*>(handle);
}

void aclDestroyTensorDesc(const aclTensorDesc* desc) {
  if (desc != nullptr) Call(__func__, [&] { kDescriptions.Remove(desc); });
}

int64_t aclGetTensorDescDim(const aclTensorDesc* desc, size_t index) {
  return Read(__func__, desc, int64_t{-1}, [&](const auto& it) { return DimOf(it, index); });
}

aclError aclGetTensorDescDimV2(const aclTensorDesc* desc, size_t index, int64_t* dimSize) {
  return Call(__func__,
              [&] { *NonNull(dimSize, "dimSize") = DimOf(*kDescriptions.Get(desc), index); });
}

aclFormat aclGetTensorDescFormat(const aclTensorDesc* desc) {
  return Read(__func__, desc, ACL_FORMAT_UNDEFINED, [](const auto& it) { return it.format; });
}

aclDataType aclGetTensorDescType(const aclTensorDesc* desc) {
  return Read(__func__, desc, ACL_DT_UNDEFINED, [](const auto& it) { return it.type; });
}

size_t aclGetTensorDescNumDims(const aclTensorDesc* desc) {
  return Read(__func__, desc, size_t{0}, [](const auto& it) {
    return it.dims == std::vector<int64_t>{-2} ? ACL_UNKNOWN_RANK : it.dims.size();
  });
}

size_t aclGetTensorDescElementCount(const aclTensorDesc* desc) {
  return Read(__func__, desc, size_t{0}, [](const auto& it) { return it.Count(1); });
}

size_t aclGetTensorDescSize(const aclTensorDesc* desc) {
  return Read(__func__, desc, size_t{0},
              [](const auto& it) { return it.Count(aclDataTypeSize(it.type)); });
}

const char* aclGetTensorDescName(aclTensorDesc* desc) {
  return Read(__func__, desc, "", [](const auto& it) { return it.name.c_str(); });
}

void aclSetTensorDescName(aclTensorDesc* desc, const char* name) {
  Call(__func__, [&] { kDescriptions.Get(desc)->name = NonNull(name, "name"); });
}
