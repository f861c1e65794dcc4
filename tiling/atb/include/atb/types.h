// ATB's tensors and error codes. A call that fails logs its reason, and leaves it for
// aclGetRecentErrMsg.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "acl/acl.h"
#include "aclnn/acl_meta.h"
#include "atb/svector.h"
#include "runtime/abi/machine.h"

namespace atb {

using Status = int32_t;

enum ErrorType : int {
  NO_ERROR,
  ERROR_INVALID_PARAM,
  ERROR_INVALID_GRAPH,
  ERROR_INTERNAL_ERROR,
  ERROR_RT_FAIL,
  ERROR_INVALID_IN_TENSOR_NUM,
  ERROR_INVALID_TENSOR_DTYPE,
  ERROR_INVALID_TENSOR_FORMAT,
  ERROR_INVALID_TENSOR_DIM,
  ERROR_INVALID_TENSOR_SIZE,
  ERROR_OPERATION_NULL_RUNNER,
  ERROR_GRAPH_INFERSHAPE_FUNC_FAIL,
  ERROR_CANN_ERROR,
  ERROR_INVALID_TENSOR_INI_MATCH,  // The usual code for a wrong type or format.
  ERROR_INVALID_TENSOR_ADDR,
  ERROR_INVALID_TENSOR_NUM,
  ERROR_INVALID_TENSOR_DIM_NUM,
  ERROR_INVALID_SINGLE_OPERATION_PARAM,
  ERROR_GRAPH_NODE_RESHAPE_FUNC_FAIL,
  ERROR_INVALID_GRAPH_NODE_CHUNK,
  ERROR_INVALID_CONTEXT_ADDR,
  ERROR_INVALID_STREAM,
  ERROR_INVALID_WORKSPACE_SIZE,
  ERROR_INVALID_WORKSPACE_ADDR,
  ERROR_INVALID_OPERATION_ADDR,
  ERROR_HCCL_FAIL,
  ERROR_OUT_OF_DEVICE_MEMORY,
  ERROR_OUT_OF_HOST_MEMORY,
  ERROR_COMM_EMPTY,
  ERROR_COPY_HOST_MEMORY_FAIL,
};

enum class LogLevel : int { DEBUG, INFO, WARN, ERROR, NONE };

inline constexpr uint32_t MAX_DIM = 8;

struct Dims {
  int64_t dims[MAX_DIM] = {};
  uint64_t dimNum = 0;  // 0 for an optional tensor that is left out.
};

struct TensorDesc {
  aclDataType dtype = ACL_DT_UNDEFINED;
  aclFormat format = ACL_FORMAT_UNDEFINED;
  Dims shape = {};
};

struct Tensor {
  TensorDesc desc = {};
  void* deviceData = nullptr;
  void* hostData = nullptr;
  uint64_t dataSize = 0;  // In bytes.
};

struct VariantPack {
  SVector<Tensor> inTensors = {};
  SVector<Tensor> outTensors = {};
};

}  // namespace atb
