// What one core prints.
#pragma once

#include <string>
#include <string_view>

namespace foothill {

// Passes text to stdout in whole lines, so that cores never write into each other's.
class Console {
 public:
  void Write(std::string_view text);

  // Ends the block's output, with whatever follows its last newline.
  void Flush() {
    if (!pending_.empty()) Emit(pending_.size());
  }

 private:
  void Emit(size_t bytes);

  std::string pending_;
};

}  // namespace foothill
