// The file that FOOTHILL_TRACE names, in Chrome's trace format. It is written when the process
// exits. All of this is thread-safe.
#pragma once

#include <chrono>
#include <cstdint>
#include <string>

#include "runtime/report/finding.h"

namespace foothill::trace {

using Time = std::chrono::steady_clock::time_point;

inline Time Now() { return std::chrono::steady_clock::now(); }

// What the streams may add to the timeline, and what the cores may.
enum class Budget { kTasks, kInstructions };

// One row of a viewer, in a group of rows.
struct Track {
  int group;
  int row;
};

struct Point {
  Track track;
  Time time;
};

struct Slice {
  Point start;
  Time end;
  std::string name;
  std::string detail = {};
  std::string source = {};
};

// A group whose rows belong together, such as those of one stream.
int AddGroup(const std::string& name);
// Viewers sort a group's rows by number. Naming one again changes nothing.
void NameTrack(Track track, const std::string& name);

// Takes up to `count` slices from a budget, and says how many it had.
uint64_t Reserve(Budget budget, uint64_t count);
// Slices for which there was no room. The timeline says how many.
void NoteDropped(uint64_t count);

void AddSlice(const Slice& slice);
// Both ends are starts of slices.
void AddArrow(Point from, Point to);
// Where a finding that blames this call on this core is marked, unless an earlier call has that.
void AddAnchor(const CoreId& core, const CallSite& site, Point point);

}  // namespace foothill::trace
