// What the driver turns `<<<>>>` and `__global__` into. It includes this first in every kernel
// file.
#pragma once

#include <typeinfo>

#include "foothill/cce/arguments.h"
#include "foothill/cce/at_load.h"
#include "foothill/cce/dialect.h"
#include "foothill/cce/on_chip.h"
#include "foothill/cce/registry.h"

namespace foothill::cce {

// What stands between `<<<` and `>>>`. The next kernel that this thread calls while the object
// lives is launched with it, in whichever library that kernel is.
class FOOTHILL_API PendingLaunch {
 public:
  explicit PendingLaunch(uint32_t blocks) : PendingLaunch(blocks, Settings{0, nullptr}) {}

  // A second and last argument that is a pointer is the stream.
  template <class Second>
  PendingLaunch(uint32_t blocks, const Second& second)
      : PendingLaunch(blocks, Settings{DynamicBytes(second), StreamIn(second)}) {}

  template <class Second>
  PendingLaunch(uint32_t blocks, const Second& second, void* stream)
      : PendingLaunch(blocks, Settings{DynamicBytes(second), stream}) {}

  template <class Grid, class Block, class Bytes, class Stream>
  PendingLaunch(const Grid&, const Block&, const Bytes&, const Stream&) {
    static_assert(sizeof(Grid) == 0,
                  "a launch with four arguments is SIMT, which is not supported yet");
  }

  PendingLaunch(const PendingLaunch&) = delete;
  PendingLaunch& operator=(const PendingLaunch&) = delete;
  ~PendingLaunch();

  // The launch's aclError, once the kernel has been called.
  int result() const { return result_; }

  // Submits the request as the innermost pending launch says. Called on a core, as when another
  // launch was given the kernel as a plain function, it runs the kernel's body there instead.
  static void Complete(abi::LaunchRequest& request);

 private:
  struct Settings {
    uint32_t dynamic_ub_bytes;
    void* stream;
  };

  PendingLaunch(uint32_t blocks, Settings settings);

  // Older programs pass an L2 control pointer in this place, which has no effect on the device.
  template <class Second>
  static uint32_t DynamicBytes([[maybe_unused]] const Second& second) {
    if constexpr (std::is_convertible_v<Second, const void*>) {
      return 0;
    } else {
      return static_cast<uint32_t>(second);
    }
  }

  template <class Second>
  static void* StreamIn([[maybe_unused]] const Second& second) {
    if constexpr (std::is_same_v<Second, void*>) {
      return second;
    } else {
      return nullptr;
    }
  }

  uint32_t blocks_;
  Settings settings_;
  PendingLaunch* outer_;
  int exceptions_;
  int result_ = 0;
  bool completed_ = false;
};

// What the driver knows of a kernel, as compiled for one kind of core.
struct KernelFacts {
  const char* name;
  uint64_t unit;  // Tells apart kernels of one name in different files.
  BlockCores cores;
  abi::CoreKind compiled_for;
  bool is_template;
  bool auto_sync;
};

// A kernel's entry in a variant of its file other than the primary one.
struct OfferedEntry {
  uint64_t unit;
  const char* key;
  abi::CoreKind kind;
  bool checked;  // It is in a checked twin.
  abi::KernelEntry entry;
  const OfferedEntry* next;
};

// Gives the kernel the entries that the other variants offer for it: a checked twin's while hazards
// are checked, and the plain ones that it lacks.
FOOTHILL_API void TakeOffers(const OfferedEntry* offers, uint64_t unit, const char* key,
                             abi::Kernel& kernel);

// Those of this executable or shared library. The driver knows the list by this name, and leaves it
// global when it hides the rest of a variant.
extern "C" {
__attribute__((visibility("hidden"))) inline const OfferedEntry* foothill_offered_entries = nullptr;
}

// `Kernel` is a class that the driver declares inside the kernel, and so one for each
// instantiation.
template <class Kernel, class Function>
class Stub;

template <class Kernel, class... Params>
class Stub<Kernel, void (*)(Params...)> {
 public:
  // The whole of the kernel's host function.
  static void Launch(Stored<Params>... values) {
    static_cast<void>(&registration_);
    const Packed arguments(values...);
    static const abi::Kernel kernel = Describe();
    abi::LaunchRequest request;
    request.kernel = kernel;
    request.arguments = arguments.data();
    request.argument_bytes = Packed::kLayout.bytes;
    PendingLaunch::Complete(request);
  }

  // Takes the place of Launch in the other variants. Nothing calls it; its instantiation is enough.
  template <bool kChecked>
  static void Offer(Stored<Params>...) {
    static_assert(kAtLoad<AddToOffered<kChecked>>);
  }

 private:
  using Packed = Arguments<Kernel, Params...>;
  static constexpr KernelFacts kFacts = Kernel::Facts();

  static const void* HostFunction() { return reinterpret_cast<const void*>(Kernel::Host()); }

  static void Enter(const void* arguments) { Packed::Call(Kernel::Body(), arguments); }

  static abi::Kernel Describe() {
    abi::Kernel kernel;
    // Only its symbol spells a template's arguments.
    kernel.name = kFacts.is_template ? nullptr : kFacts.name;
    kernel.function = HostFunction();
    kernel.arch = kTargetArch;
    kernel.cube_cores = kFacts.cores.cube;
    kernel.vector_cores = kFacts.cores.vector;
    kernel.auto_sync = kFacts.auto_sync;
    (kFacts.compiled_for == abi::CoreKind::kCube ? kernel.cube_entry : kernel.vector_entry) = Enter;
    TakeOffers(foothill_offered_entries, kFacts.unit, typeid(Kernel).name(), kernel);
    return kernel;
  }

  struct Registration {
    Registration() {
      RegisterKernel({kFacts.name, HostFunction(), Describe, Packed::kLayout.parameters,
                      Packed::kCount, Packed::kLayout.bytes});
    }
    ~Registration() { UnregisterKernel(HostFunction()); }
  };
  static inline const Registration registration_;

  template <bool kChecked>
  static void AddToOffered() {
    static const OfferedEntry offer{
        kFacts.unit, typeid(Kernel).name(),   kFacts.compiled_for, kChecked,
        Enter,       foothill_offered_entries};
    foothill_offered_entries = &offer;
  }
};

inline constexpr size_t kSystemWorkspaceBytes = size_t{16} << 20;

// For a kernel's parameter that is its workspace: gives the start to the system, and leaves the
// rest to the kernel. Doing so again changes nothing.
template <class Pointer>
void UseSystemWorkspace(Pointer& workspace) {
  void*& system = abi::CurrentCore().system_workspace;
  const auto address = reinterpret_cast<uintptr_t>(workspace);
  if (system != nullptr && address == reinterpret_cast<uintptr_t>(system) + kSystemWorkspaceBytes)
    return;
  system = reinterpret_cast<void*>(address);
  if constexpr (!std::is_const_v<Pointer>) {
    if (address != 0) workspace = reinterpret_cast<Pointer>(address + kSystemWorkspaceBytes);
  }
}

[[noreturn]] inline void TrapInstruction() {
  abi::Fail("asm", abi::Fault::kCrash, "the kernel executed a trap instruction");
}

inline void UnknownInstruction(const char* text) {
  abi::Fail("asm", abi::Fault::kUnsupported, "Foothill cannot run the instruction \"%s\"", text);
}

#if defined(__FOOTHILL_SOC__) && !defined(FOOTHILL_KEEP_REPORTED_CHIP)
// The chip that --npu-soc named.
inline const bool kChipPreferred = abi::PreferChip(__FOOTHILL_SOC__);
#endif

}  // namespace foothill::cce
