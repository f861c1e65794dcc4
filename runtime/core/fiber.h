// A stack and a context that can be suspended on one thread and resumed on another.
#pragma once

#include <boost/context/detail/fcontext.hpp>

#include "runtime/core/mapping.h"
#include "runtime/memory/footprint.h"

namespace foothill {

// Built on Boost's bare context switch: its fiber class unwinds a stack that is given up, and a
// kernel that has crashed cannot be unwound.
class Fiber {
 public:
  // What kernel code may use. The device gives 32 KiB, but x86 frames are larger.
  static constexpr size_t kKernelStackBytes = 256 << 10;
  // Below that, for the runtime's own calls, so that they never overflow while holding a lock.
  static constexpr size_t kReserveBytes = 128 << 10;

  using Body = void (*)(void* argument);

  // The first Resume runs `body`, which must not return.
  Fiber(Body body, void* argument);
  ~Fiber();

  // From a thread: runs the fiber until it suspends.
  void Resume();
  // From the fiber.
  void Suspend();
  // From a thread: forgets the suspended frames, so that the next Resume runs `body` afresh.
  void Restart();
  // Tells AddressSanitizer that the frames on the stack are dead.
  void ForgetFrames() const;

  ByteRange stack() const { return stack_; }

  // ThreadSanitizer runs signal handlers late and on its own terms, so none may switch fibers.
  static bool CanSuspendInSignalHandler();

 private:
  static void Start(boost::context::detail::transfer_t from);
  void Arrive(boost::context::detail::transfer_t from);

  GuardedMapping mapping_;
  ByteRange stack_;
  Body body_;
  void* argument_;
  boost::context::detail::fcontext_t context_ = nullptr;
  boost::context::detail::fcontext_t thread_context_ = nullptr;

  // For the sanitizers, when the program has one.
  void* fake_stack_ = nullptr;
  const void* thread_stack_ = nullptr;
  size_t thread_stack_bytes_ = 0;
  void* tsan_fiber_ = nullptr;
  void* tsan_thread_ = nullptr;
};

}  // namespace foothill
