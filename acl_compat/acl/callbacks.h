// Host functions and callbacks in streams.
#pragma once

namespace foothill::stream {
class Stream;
}  // namespace foothill::stream

namespace foothill::acl {

struct Stream;

// Refuses if this thread is in a callback that holds up `queue`: a wait for it would never end.
void CheckNotHolding(const stream::Stream& queue);

// For a stream that is being destroyed.
void ForgetSubscriptions(const Stream& stream);

}  // namespace foothill::acl
