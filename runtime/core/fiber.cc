#include "runtime/core/fiber.h"

#include "runtime/base/thread_sanitizer.h"

// Weak, so that an ordinary build of the library serves a program that is built with a sanitizer.
#pragma GCC visibility push(default)
extern "C" {
[[gnu::weak]] void __sanitizer_start_switch_fiber(void** fake_stack, const void* stack,
                                                  size_t bytes);
[[gnu::weak]] void __sanitizer_finish_switch_fiber(void* fake_stack, const void** old_stack,
                                                   size_t* old_bytes);
[[gnu::weak]] void __asan_unpoison_memory_region(const volatile void* address, size_t bytes);
[[gnu::weak]] void* __tsan_get_current_fiber();
[[gnu::weak]] void* __tsan_create_fiber(unsigned flags);
[[gnu::weak]] void __tsan_destroy_fiber(void* fiber);
[[gnu::weak]] void __tsan_switch_to_fiber(void* fiber, unsigned flags);
}
#pragma GCC visibility pop

namespace foothill {
namespace {

namespace context = boost::context::detail;

bool UnderAsan() { return __sanitizer_start_switch_fiber != nullptr; }

}  // namespace

Fiber::Fiber(Body body, void* argument)
    : mapping_(kKernelStackBytes + kReserveBytes, 4096),
      stack_{reinterpret_cast<uintptr_t>(mapping_.data()),
             reinterpret_cast<uintptr_t>(mapping_.data() + mapping_.size())},
      body_(body),
      argument_(argument) {
  Restart();
}

Fiber::~Fiber() {
  ForgetFrames();
  if (tsan::IsPresent()) __tsan_destroy_fiber(tsan_fiber_);
}

void Fiber::Restart() {
  ForgetFrames();
  if (tsan::IsPresent()) {
    if (tsan_fiber_ != nullptr) __tsan_destroy_fiber(tsan_fiber_);
    tsan_fiber_ = __tsan_create_fiber(0);
  }
  context_ = context::make_fcontext(mapping_.data() + mapping_.size(), mapping_.size(), &Start);
}

void Fiber::ForgetFrames() const {
  if (UnderAsan()) __asan_unpoison_memory_region(mapping_.data(), mapping_.size());
}

void Fiber::Resume() {
  void* thread_fake_stack = nullptr;
  const context::fcontext_t target = context_;
  if (UnderAsan()) {
    __sanitizer_start_switch_fiber(&thread_fake_stack, mapping_.data(), mapping_.size());
  }
  if (tsan::IsPresent()) {
    tsan_thread_ = __tsan_get_current_fiber();
    __tsan_switch_to_fiber(tsan_fiber_, 0);
  }
  context_ = context::jump_fcontext(target, this).fctx;
  if (UnderAsan()) __sanitizer_finish_switch_fiber(thread_fake_stack, nullptr, nullptr);
}

void Fiber::Suspend() {
  const context::fcontext_t target = thread_context_;
  if (UnderAsan()) __sanitizer_start_switch_fiber(&fake_stack_, thread_stack_, thread_stack_bytes_);
  if (tsan::IsPresent()) __tsan_switch_to_fiber(tsan_thread_, 0);
  Arrive(context::jump_fcontext(target, nullptr));
}

void Fiber::Start(context::transfer_t from) {
  auto* fiber = static_cast<Fiber*>(from.data);
  fiber->Arrive(from);
  fiber->body_(fiber->argument_);
}

void Fiber::Arrive(context::transfer_t from) {
  thread_context_ = from.fctx;
  if (UnderAsan()) {
    __sanitizer_finish_switch_fiber(fake_stack_, &thread_stack_, &thread_stack_bytes_);
  }
}

bool Fiber::CanSuspendInSignalHandler() { return !tsan::IsPresent(); }

}  // namespace foothill
