// Where unwritten data came from. These records may outlive the library that held the kernel.
#pragma once

#include <memory>
#include <string>

#include "runtime/report/finding.h"

namespace foothill::check {

// What a byte of unwritten memory differs by from its poison when an instruction is rehearsed. The
// bytes 0x7B make a large positive number of every type, where the poison is a NaN or -1.
inline constexpr std::byte kOtherContents{0xFF ^ 0x7B};

// The same, with a name that lasts as long as the process.
const char* Lasting(const char* name);
CallSite Lasting(CallSite site);

// The first read of unwritten memory.
struct Origin {
  CallSite read;
  abi::Address address;
};

// A store to global memory of something that depends on such a read.
struct Stain {
  std::shared_ptr<const Origin> origin;
  CallSite store;
  CoreId core;
  abi::Kernel kernel;
  // The bytes went back unchanged to the allocation that they were loaded from.
  bool put_back = false;
};

// The hazard, for a headline that goes on "... data from unwritten UB".
Finding DescribeStain(const Stain& stain, const std::string& subject);

}  // namespace foothill::check
