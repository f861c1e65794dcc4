// Wakes streams at set times, from one thread that sleeps in between.
#pragma once

#include "runtime/stream/task.h"

namespace foothill::stream {

class Stream;

// A stream has one alarm, the earliest asked for; a task that is woken early asks again.
void SetAlarm(Stream& stream, Clock::time_point time);
void CancelAlarm(Stream& stream);

}  // namespace foothill::stream
