// Host functions and callbacks in streams.
#pragma once

namespace foothill::acl {

struct Stream;

// For a stream that is being destroyed.
void ForgetSubscriptions(const Stream& stream);

}  // namespace foothill::acl
