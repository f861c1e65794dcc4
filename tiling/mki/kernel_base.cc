#include "mki/base/kernel_base.h"

#include <algorithm>
#include <cstring>
#include <optional>

#include "acl_compat/acl/kernels/calls.h"
#include "mki/utils/checktensor/check_tensor.h"

namespace Mki {
namespace {

namespace acl = foothill::acl;

// The block of arguments is a slot for each pointer, and then the tiling if it travels with them.
size_t SlotCount(const KernelInfo& info, size_t tensors) {
  constexpr size_t kTilingAndOverflow = 2;
  return (info.GetHwsyncIdx() >= 0 ? 1 : 0) + info.GetConstTensorCount() + tensors +
         info.GetScratchSizes().size() + kTilingAndOverflow;
}

size_t TilingOffset(size_t slots) { return Utils::GetTensorAlignedSize(slots * sizeof(void*)); }

// The arguments that point into the tiling buffer.
struct TilingPointer {
  uint64_t slot;
  uint64_t offset;
};

std::vector<TilingPointer> TilingPointers(const KernelInfo& info, size_t slots) {
  std::vector<TilingPointer> pointers;
  if (info.GetTilingSize() > 0) pointers.push_back({slots - 2, 0});
  uint64_t offset = info.GetConstTensorOffset();
  for (const auto& [slot, bytes] : info.GetConstTensorInfos()) {
    pointers.push_back({slot, offset});
    offset += bytes;
  }
  return pointers;
}

// Empty unless the tiling named an argument that it may not.
std::string ProblemWithSlots(const KernelInfo& info, size_t slots) {
  std::vector<uint64_t> reserved;
  if (info.GetHwsyncIdx() >= 0) reserved.push_back(info.GetHwsyncIdx());
  for (const auto& constant : info.GetConstTensorInfos()) reserved.push_back(constant.argIdx);
  for (const uint64_t slot : reserved) {
    if (slot >= slots - 2 || std::ranges::count(reserved, slot) > 1) {
      return absl::StrFormat(
          "argument %d cannot be the sync address or a constant tensor: it is taken, or is not "
          "among the %d before the tiling",
          slot, slots - 2);
    }
  }
  for (const auto& clear : info.GetMemsetInfo()) {
    if (clear.argIdx >= slots) return absl::StrFormat("there is no argument %d", clear.argIdx);
  }
  return "";
}

std::vector<void*> FillSlots(const KernelInfo& info, const LaunchParam& param, const RunInfo& run,
                             void* sync, void* overflow) {
  std::vector<void*> unreserved;
  for (const Tensor& tensor : param.GetInTensors()) unreserved.push_back(tensor.data);
  for (const Tensor& tensor : param.GetOutTensors()) unreserved.push_back(tensor.data);
  const size_t count = SlotCount(info, unreserved.size());
  uint8_t* scratch = run.GetScratchDeviceAddr();
  for (const uint64_t bytes : info.GetScratchSizes()) {
    unreserved.push_back(scratch);
    scratch += bytes;
  }

  std::vector<std::optional<void*>> reserved(count);
  if (info.GetHwsyncIdx() >= 0) reserved[info.GetHwsyncIdx()] = sync;
  reserved[count - 2] = nullptr;
  reserved[count - 1] = overflow;
  // With a tiling that travels, the launch fills these in.
  for (const auto [slot, offset] : TilingPointers(info, count)) {
    reserved[slot] = info.GetLaunchWithTiling() ? nullptr : run.GetTilingDeviceAddr() + offset;
  }

  std::vector<void*> slots(count);
  auto next = unreserved.begin();
  for (size_t i = 0; i < count; ++i) slots[i] = reserved[i] ? *reserved[i] : *next++;
  return slots;
}

void Launch(const KernelInfo& info, const void* function, size_t slots, const void* arguments,
            bool on_device, aclrtStream stream) {
  aclrtLaunchKernelAttr attributes[] = {
      {ACL_RT_LAUNCH_KERNEL_ATTR_DYN_UBUF_SIZE, {.dynUBufSize = info.GetLocalMemorySize()}},
      {ACL_RT_LAUNCH_KERNEL_ATTR_SCHEM_MODE,
       {.schemMode = static_cast<uint8_t>(info.GetScheduleMode())}}};
  const aclrtLaunchKernelCfg config{attributes, std::size(attributes)};
  acl::KernelCall call = acl::MakeCall(function, info.GetBlockDim(), &config);
  call.tiling_key = info.GetTilingId();
  if (const size_t declared = call.function->code->parameters.size(); declared > slots) {
    acl::Refuse(ACL_ERROR_RT_PARAM_INVALID, "entry %s takes %d arguments, and the launch has %d",
                call.function->code->name, declared, slots);
  }
  if (on_device) {
    return acl::SubmitCall(
        stream, std::make_shared<acl::IndirectCallTask>(call, arguments, info.GetArgsSize()));
  }
  std::vector<aclrtPlaceHolderInfo> placeholders;
  if (info.GetLaunchWithTiling()) {
    for (const auto [slot, offset] : TilingPointers(info, slots)) {
      placeholders.push_back({static_cast<uint32_t>(slot * sizeof(void*)),
                              static_cast<uint32_t>(TilingOffset(slots) + offset)});
    }
  }
  acl::SubmitCall(stream, acl::MakeCallTask(call, arguments, info.GetArgsSize(), placeholders));
}

// The newest of this thread's errors, which it takes from aclGetRecentErrMsg.
std::string_view AclProblem() {
  const char* messages = aclGetRecentErrMsg();
  const std::string_view all = messages != nullptr ? messages : "";
  return all.substr(0, all.find('\n'));
}

}  // namespace

Kernel* KernelBase::Clone() const {
  if (create_ == nullptr) {
    Fail(ERROR_KERNEL_NOT_EXIST, "only a kernel that came from the registry can be cloned");
    return nullptr;
  }
  KernelBase* clone = create_();
  clone->Copy(*this);
  return clone;
}

Status KernelBase::Copy(const Kernel& other) {
  const auto* source = dynamic_cast<const KernelBase*>(&other);
  if (source == nullptr) return Fail(ERROR_KERNEL_NOT_EXIST, "can copy only from a KernelBase");
  launchBufferSize_ = source->launchBufferSize_;
  kernelInfo_ = source->kernelInfo_;
  name_ = source->name_;
  handle_ = source->handle_;
  create_ = source->create_;
  tensors_ = source->tensors_;
  return Status::OkStatus();
}

KernelType KernelBase::GetType() const {
  if (handle_ == nullptr) return KERNEL_TYPE_INVALID;
  const bool cube = handle_->GetCubeRatio() > 0;
  if (handle_->GetVectorRatio() > 0) return cube ? KERNEL_TYPE_MIX_AIC : KERNEL_TYPE_AIV;
  return cube ? KERNEL_TYPE_AI_CORE : KERNEL_TYPE_INVALID;
}

bool KernelBase::CanSupport(const LaunchParam&) const {
  return Fail(ERROR_INVALID_VALUE, "the class must override CanSupport").Ok();
}

Status KernelBase::InitImpl(const LaunchParam&) {
  return Status::FailStatus(ERROR_INVALID_VALUE, "the class must override InitImpl");
}

// A kernel whose Init failed has no arguments, so it cannot run with an earlier tiling.
Status KernelBase::Init(const LaunchParam& launchParam) {
  kernelInfo_.Reset();
  if (!CheckInTensors(launchParam)) return Fail(ERROR_INVALID_VALUE, "an input is malformed");
  if (!CanSupport(launchParam)) return Fail(ERROR_INVALID_VALUE, "CanSupport refused the call");
  if (const Status status = Tile(launchParam); !status.Ok()) {
    return Fail(ERROR_INVALID_VALUE, "tiling failed: " + status.Message());
  }
  tensors_ = launchParam.GetInTensorCount() + launchParam.GetOutTensorCount();
  const size_t slots = SlotCount(kernelInfo_, tensors_);
  if (const std::string problem = ProblemWithSlots(kernelInfo_, slots); !problem.empty()) {
    return Fail(ERROR_INVALID_VALUE, problem);
  }
  return kernelInfo_.InitArgs(kernelInfo_.GetLaunchWithTiling()
                                  ? TilingOffset(slots) + kernelInfo_.GetTilingSize()
                                  : slots * sizeof(void*));
}

Status KernelBase::Tile(const LaunchParam& launchParam) {
  const uint64_t bytes = GetTilingSize(launchParam);
  if (kernelInfo_.GetLaunchWithTiling()) {
    if (Status status = kernelInfo_.AllocTilingHost(bytes); !status.Ok()) return status;
  } else if (kernelInfo_.GetTilingSize() < bytes) {
    return Status::FailStatus(ERROR_INVALID_VALUE,
                              absl::StrFormat("it needs %d bytes, and SetTilingHostAddr gave %d",
                                              bytes, kernelInfo_.GetTilingSize()));
  }
  Status status = InitImpl(launchParam);
  if (!status.Ok() || kernelInfo_.IsValid()) return status;
  return Status::FailStatus(ERROR_INVALID_VALUE, "KernelInfo was given a bad value");
}

Status KernelBase::Run(const LaunchParam& launchParam, RunInfo& runInfo) {
  Status status = BuildArgs(launchParam, runInfo, nullptr);
  if (!status.Ok()) return status;
  return RunWithArgs(kernelInfo_.GetArgs(), runInfo.GetStream(), false);
}

Status KernelBase::BuildArgs(const LaunchParam& launchParam, RunInfo& runInfo, void* hostBuffer) {
  const KernelInfo& info = kernelInfo_;
  if (info.GetArgsSize() == 0) return Fail(ERROR_INVALID_VALUE, "Init has not succeeded");
  if (launchParam.GetInTensorCount() + launchParam.GetOutTensorCount() != tensors_) {
    return Fail(ERROR_INVALID_VALUE, "the number of tensors has changed since Init");
  }
  if (info.GetTotalScratchSize() > 0 && runInfo.GetScratchDeviceAddr() == nullptr) {
    return Fail(ERROR_INVALID_VALUE, "it needs scratch memory; call SetScratchDeviceAddr");
  }
  const bool tiling_travels = info.GetLaunchWithTiling();
  if (!tiling_travels && info.GetTilingSize() > 0 && runInfo.GetTilingDeviceAddr() == nullptr) {
    return Fail(ERROR_INVALID_VALUE, "it needs the tiling on the device; call SetTilingDeviceAddr");
  }
  void* sync = nullptr;
  void* overflow = nullptr;
  if (aclrtGetHardwareSyncAddr(&sync) != ACL_SUCCESS ||
      aclrtCtxGetFloatOverflowAddr(&overflow) != ACL_SUCCESS) {
    return Fail(ERROR_RUN_TIME_ERROR, AclProblem());
  }

  const std::vector<void*> slots = FillSlots(info, launchParam, runInfo, sync, overflow);
  uint8_t* block = hostBuffer != nullptr ? static_cast<uint8_t*>(hostBuffer) : info.GetArgs();
  std::memcpy(block, slots.data(), slots.size() * sizeof(void*));
  if (tiling_travels) {
    std::copy_n(info.GetTilingHostAddr(), info.GetTilingSize(), block + TilingOffset(slots.size()));
  }
  for (const auto [slot, bytes] : info.GetMemsetInfo()) {
    if (bytes > 0 && aclrtMemsetAsync(slots[slot], bytes, 0, bytes, runInfo.GetStream()) != 0) {
      return Fail(ERROR_RUN_TIME_ERROR, AclProblem());
    }
  }
  return Status::OkStatus();
}

Status KernelBase::RunWithArgs(void* args, void* stream, bool isDeviceAddr) {
  if (kernelInfo_.GetArgsSize() == 0) return Fail(ERROR_INVALID_VALUE, "Init has not succeeded");
  if (handle_ == nullptr) return Fail(ERROR_INVALID_VALUE, "it has no BinHandle");
  if (args == nullptr) return Fail(ERROR_INVALID_VALUE, "args is null");
  if (isDeviceAddr && kernelInfo_.GetLaunchWithTiling()) {
    return Fail(ERROR_INVALID_VALUE, "arguments on the device need SetLaunchWithTiling(false)");
  }
  const void* function = handle_->FunctionFor(kernelInfo_.GetTilingId());
  const auto launch = [&] {
    Launch(kernelInfo_, function, SlotCount(kernelInfo_, tensors_), args, isDeviceAddr, stream);
  };
  if (function == nullptr || acl::Call("the launch", launch) != ACL_SUCCESS) {
    return Fail(ERROR_LAUNCH_KERNEL_ERROR, AclProblem());
  }
  return Status::OkStatus();
}

// Calls no virtual function that returns a string: the derived class may have another string ABI.
Status KernelBase::Fail(ErrorType code, std::string_view problem) const {
  const std::string message = KernelBase::GetName().append(": ").append(problem);
  MKI_LOG(ERROR) << message;
  return Status::FailStatus(code, message);
}

}  // namespace Mki
