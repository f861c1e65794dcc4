#include "tiling/opbuild/parallel.h"

#include <sched.h>

#include <deque>

namespace foothill::opbuild {

void RunInParallel(const std::vector<driver::Command>& commands) {
  cpu_set_t cpus;
  const size_t width = sched_getaffinity(0, sizeof(cpus), &cpus) == 0 ? CPU_COUNT(&cpus) : 1;
  std::deque<driver::Process> running;
  for (auto next = commands.begin(); next != commands.end() || !running.empty();) {
    while (next != commands.end() && running.size() < width) running.emplace_back(*next++);
    if (!running.front().Wait()) throw driver::CommandFailed();
    running.pop_front();
  }
}

}  // namespace foothill::opbuild
