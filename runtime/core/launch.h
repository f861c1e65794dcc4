// One run of a kernel over its blocks.
#pragma once

#include <memory>

#include "runtime/abi/launch.h"
#include "runtime/core/observer.h"
#include "runtime/core/outcome.h"
#include "runtime/report/finding.h"
#include "runtime/scheduler/worker.h"

namespace foothill {

class Launch {
 public:
  // Told once, on whichever thread finishes last. It must outlive that call.
  class Listener {
   public:
    virtual void OnLaunchEnded(Outcome outcome) = 0;
    // As each core starts, on any thread: one more observer for it, or null.
    virtual std::unique_ptr<Observer> ObserverFor(const CoreId& core) = 0;

   protected:
    ~Listener() = default;
  };

  // `request` must be valid (1 to kMaxBlocks blocks, an entry for each kind of core that it uses).
  // Its arguments are not copied: they must stay until the launch has ended, and so must `shared`,
  // which may be null.
  static std::shared_ptr<Launch> Create(const abi::LaunchRequest& request,
                                        ObserverFactory observers, LaunchObserver* shared,
                                        Listener& listener);

  // Runs cores on this worker and invites others to join. The launch may end before this returns,
  // or later on another thread.
  virtual void Start(scheduler::Worker& worker) = 0;

  // Ends the launch soon, wherever its cores are. Thread-safe, and harmless at any time.
  virtual void Abort() = 0;

 protected:
  ~Launch() = default;
};

}  // namespace foothill
