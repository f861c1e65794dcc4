#include "runtime/core/core.h"

#include <xmmintrin.h>

#include <csignal>
#include <cstring>

#include "absl/strings/str_cat.h"
#include "runtime/base/names.h"
#include "runtime/base/settings.h"
#include "runtime/report/hazard_log.h"

namespace foothill {
namespace {

// Round to nearest, subnormals kept, exceptions masked: not whatever the host thread has chosen.
constexpr unsigned kDefaultFloatingPointMode = 0x1F80;

abi::KernelEntry EntryOf(const abi::Kernel& kernel, abi::CoreKind kind) {
  return kind == abi::CoreKind::kCube ? kernel.cube_entry : kernel.vector_entry;
}

// An address in the kernel's own module. A plain compiler's entry is in the module that launches.
const void* CodeOf(const abi::Kernel& kernel, abi::CoreKind kind) {
  return kernel.function != nullptr ? kernel.function
                                    : reinterpret_cast<const void*>(EntryOf(kernel, kind));
}

std::string StackOverflowMessage() {
  return absl::StrCat("stack overflow: a core has ", Fiber::kKernelStackBytes >> 10,
                      " KiB here, and less on the device");
}

std::string DescribeCrash(const Crash& crash, const CoreMemory& memory, ByteRange stack) {
  if (crash.signal == SIGFPE) return "integer division by zero, or overflow in a division";
  if (crash.signal == SIGILL) return "trap or illegal instruction";
  if (stack.begin - crash.address <= GuardedMapping::kGuardBytes) return StackOverflowMessage();
  if (const abi::Address address = memory.AddressOf(crash.address);
      address.space != abi::Space::kGlobal) {
    return absl::StrFormat("a load or store through a pointer to %s address 0x%x, beyond its end",
                           NameOf(address.space), address.value);
  }
  return absl::StrFormat("a load or store through a wild pointer (0x%x)", crash.address);
}

}  // namespace

Core::Core(const abi::Chip& chip, abi::CoreKind kind, ObserverFactory observers)
    : memory_(chip, kind), observers_(observers()), hazards_(std::make_unique<HazardLog>()) {
  stack_limit_ = fiber_.stack().begin + Fiber::kReserveBytes;
}

Core::~Core() = default;

void Core::Assign(const abi::LaunchRequest& request, const abi::Chip& chip, const CoreId& id,
                  Peers& peers) {
  if (std::exchange(state_, State::kFinished) != State::kFinished) fiber_.Restart();
  request_ = &request;
  id_ = id;
  peers_ = &peers;
  acting_for_ = nullptr;
  vector_function_depth_ = 0;
  info_ = {.chip = &chip,
           .kind = id.kind,
           .block = id.block,
           .blocks = request.blocks,
           .sub_block = id.sub_block,
           .sub_blocks = id.sub_blocks,
           .cube_cores = request.kernel.cube_cores,
           .vector_cores = request.kernel.vector_cores,
           .dynamic_ub_bytes = request.dynamic_ub_bytes,
           .system_workspace = request.system_workspace,
           .tiling_key = request.tiling_key,
           .front_end = {},
           .checked = GetSettings().check != CheckMode::kOff};
  registers_.StartBlock(request.kernel.arch);
  memory_.StartBlock(request.host_memory_is_global);
  locals_.clear();
  console_.Flush();
  observers_.resize(lasting_observers_);
  observed_ = !observers_.empty();
  pipes_.StartBlock(observed_);
  Notify([&](Observer& observer) { observer.OnBlockStart(*this); });
}

Core::State Core::Run(scheduler::Worker& worker) {
  worker_ = &worker;
  worker.EnterKernel(CodeOf(kernel(), id_.kind));
  current_ = this;
  fiber_.Resume();
  current_ = nullptr;
  worker.LeaveKernel();
  if (state_ == State::kFinished || state_ == State::kFaulted) console_.Flush();
  return state_;
}

void Core::RunBlocks(void* self) {
  for (Core& core = *static_cast<Core*>(self);;) {
    core.RunBlock();
    core.Suspend(core.fault_ ? State::kFaulted : State::kFinished);
  }
}

void Core::RunBlock() {
  if (_mm_getcsr() != kDefaultFloatingPointMode) _mm_setcsr(kDefaultFloatingPointMode);
  const abi::KernelEntry entry = EntryOf(kernel(), id_.kind);
  try {
    in_kernel_code_ = true;
    entry(request_->arguments);
    in_kernel_code_ = false;
    pipes_.Drain();
    Notify([&](Observer& observer) { observer.OnBlockEnd(*this); });
  } catch (const KernelFault& fault) {
    RecordFault(fault);
  } catch (...) {
    in_kernel_code_ = false;
    CallSite site;
    site.AddInstruction(reinterpret_cast<uintptr_t>(kernel().function));
    SetFault(abi::Fault::kCrash, "the kernel threw an exception; the device has none", site);
  }
}

void Core::Suspend(State state) {
  state_ = state;
  fiber_.Suspend();
}

void Core::Abandon() {
  Suspend(State::kFaulted);
  __builtin_unreachable();
}

void Core::WaitForPeers(uint32_t id) {
  awaited_flag_ = id;
  Suspend(State::kWaiting);
}

void Core::BeginCallSlowly() {
  if (call_frame_ >= stack_limit_) return Yield();
  SetFault(abi::Fault::kCrash, StackOverflowMessage(), CaptureSite());
  Abandon();
}

void* Core::Local(const void* key, size_t bytes) {
  const auto known = std::ranges::find(locals_, key, &LocalStorage::key);
  if (known != locals_.end()) return known->storage.data();
  locals_.push_back({key, std::vector<std::max_align_t>(bytes / sizeof(std::max_align_t) + 1)});
  // Value-initialising leaves a long double's padding alone.
  return std::memset(locals_.back().storage.data(), 0, bytes);
}

bool Core::Owns(uintptr_t address) const {
  const auto is_in = [address](const void* begin, size_t bytes) {
    return address - reinterpret_cast<uintptr_t>(begin) < bytes;
  };
  return is_in(this, sizeof(*this)) || is_in(request_->arguments, request_->argument_bytes) ||
         std::ranges::any_of(locals_, [&](const LocalStorage& local) {
           return is_in(local.storage.data(), std::span(local.storage).size_bytes());
         });
}

void Core::RecordFault(const KernelFault& fault) {
  const CallSite site = acting_for_ != nullptr ? *acting_for_ : report::HostSite(call_);
  SetFault(fault.kind, absl::StrCat(site.call, ": ", fault.message), site);
  if (registers_[abi::Register::kMaskCounts] != 0 && counting_call_ == call_) {
    fault_->finding.places.push_back({"mask", mask_counts_since_, "left it counting elements"});
  }
}

void Core::SetFault(abi::Fault kind, std::string headline, const CallSite& site) {
  fault_ = {kind, Finding{.is_fault = true,
                          .kind = NameOf(kind),
                          .headline = std::move(headline),
                          .core = id_,
                          .places = {{"at", site}}}};
}

void Core::FailOnKind(abi::CoreKind required) const {
  Fail(abi::Fault::kBadArgument, "it needs a %s core, but runs on a %s core", NameOf(required),
       NameOf(id_.kind));
}

void Core::RecoverFromCrash(Core* core) {
  const Crash& crash = core->crash_;
  const auto entry = reinterpret_cast<uintptr_t>(CodeOf(core->kernel(), core->id_.kind));
  CallSite site;
  site.AddInstruction(crash.site.frames[0]);
  // The C library keeps no frames, and neither does a wild jump.
  if (report::ModuleOf(crash.site.frames[0]) != report::ModuleOf(entry)) {
    site.AddReturnAddress(crash.stack_top);
  }
  for (int i = 1; i < crash.site.depth; ++i) site.AddInstruction(crash.site.frames[i]);
  core->SetFault(abi::Fault::kCrash, DescribeCrash(crash, core->memory_, core->fiber_.stack()),
                 site);
  core->Abandon();
}

}  // namespace foothill
