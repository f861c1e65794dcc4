// Files and child processes. Everything here throws Error when the system refuses.
#pragma once

#include <sys/types.h>

#include <string>
#include <string_view>
#include <vector>

namespace foothill::driver {

// A program and its arguments. No shell ever sees it.
using Command = std::vector<std::string>;

inline Command operator+(Command command, const Command& more) {
  command.insert(command.end(), more.begin(), more.end());
  return command;
}

std::string ReadFile(const std::string& path);
// The path "-" is the standard output.
void WriteFile(const std::string& path, std::string_view contents);

std::string FileName(const std::string& path);
// `extension` includes its dot, or is empty.
std::string WithExtension(const std::string& path, std::string_view extension);

// Whether `program`, a path or a name to look for on PATH, can be run.
bool IsRunnable(const std::string& program);

// The folder above the one that holds this program.
std::string ToolkitRoot();

// A private folder for intermediate files, removed with all that it holds.
class Scratch {
 public:
  Scratch();
  Scratch(const Scratch&) = delete;
  Scratch& operator=(const Scratch&) = delete;
  ~Scratch();

  // A path that it has not given out before.
  std::string NewPath(std::string_view extension);

 private:
  std::string directory_;
  int paths_ = 0;
};

// A running command, which is waited for at the latest on destruction.
class Process {
 public:
  // Its standard error goes to the file `errors`, if that is not empty.
  explicit Process(const Command& command, const std::string& errors = "");
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;
  ~Process() { Wait(); }

  // Whether it succeeded.
  bool Wait();

 private:
  std::string program_;
  pid_t id_ = 0;
  bool succeeded_ = false;
};

// Thrown when a command has failed, and has already said why.
struct CommandFailed {};

void Run(const Command& command);

// Makes each later command be printed before it runs.
void ShowCommands();

}  // namespace foothill::driver
