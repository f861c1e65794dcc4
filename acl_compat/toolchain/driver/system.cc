#include "acl_compat/toolchain/driver/system.h"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <filesystem>

#include "acl_compat/toolchain/driver/error.h"
#include "acl_compat/toolchain/driver/text.h"

namespace foothill::driver {
namespace {

namespace fs = std::filesystem;

bool show_commands = false;

[[noreturn]] void FailWith(int error, std::string_view action, std::string_view object) {
  throw Error(Concat({"cannot ", action, " ", object, ": ", std::strerror(error)}));
}

}  // namespace

std::string ReadFile(const std::string& path) {
  std::FILE* const file = std::fopen(path.c_str(), "rb");
  if (file == nullptr) FailWith(errno, "read", path);
  std::string contents;
  char buffer[1 << 16];
  while (const size_t bytes = std::fread(buffer, 1, sizeof(buffer), file))
    contents.append(buffer, bytes);
  const int error = std::ferror(file) != 0 ? errno : 0;
  std::fclose(file);
  if (error != 0) FailWith(error, "read", path);
  return contents;
}

void WriteFile(const std::string& path, std::string_view contents) {
  std::FILE* const file = path == "-" ? stdout : std::fopen(path.c_str(), "wb");
  if (file == nullptr) FailWith(errno, "write", path);
  const bool written = std::fwrite(contents.data(), 1, contents.size(), file) == contents.size();
  if ((file == stdout ? std::fflush(file) : std::fclose(file)) != 0 || !written)
    FailWith(errno, "write", path);
}

std::string FileName(const std::string& path) { return fs::path(path).filename(); }

std::string WithExtension(const std::string& path, std::string_view extension) {
  return fs::path(path).replace_extension(extension);
}

bool IsRunnable(const std::string& program) {
  if (program.find('/') != program.npos) return access(program.c_str(), X_OK) == 0;
  const char* const path = std::getenv("PATH");
  for (const std::string& directory : Split(path == nullptr ? "/usr/bin:/bin" : path, ':')) {
    if (access((fs::path(directory) / program).c_str(), X_OK) == 0) return true;
  }
  return false;
}

std::string ToolkitRoot() { return fs::read_symlink("/proc/self/exe").parent_path().parent_path(); }

Scratch::Scratch() {
  const char* const base = std::getenv("TMPDIR");
  directory_ = Concat({base != nullptr && *base != '\0' ? base : "/tmp", "/foothill-cc-XXXXXX"});
  if (mkdtemp(directory_.data()) == nullptr) FailWith(errno, "create", directory_);
}

Scratch::~Scratch() {
  std::error_code ignored;
  fs::remove_all(directory_, ignored);
}

std::string Scratch::NewPath(std::string_view extension) {
  return Concat({directory_, "/", std::to_string(paths_++), extension});
}

Process::Process(const Command& command, const std::string& errors) : program_(command.front()) {
  std::vector<char*> arguments;
  for (const std::string& argument : command) {
    arguments.push_back(const_cast<char*>(argument.c_str()));
    if (show_commands) std::fprintf(stderr, " \"%s\"", argument.c_str());
  }
  arguments.push_back(nullptr);
  if (show_commands) std::fputc('\n', stderr);
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  if (!errors.empty()) {
    posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, errors.c_str(), O_WRONLY | O_CREAT,
                                     0600);
  }
  const int error = posix_spawnp(&id_, arguments[0], &actions, nullptr, arguments.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  if (error != 0) FailWith(error, "run", program_);
}

bool Process::Wait() {
  if (id_ == 0) return succeeded_;
  int status = -1;
  while (waitpid(id_, &status, 0) < 0 && errno == EINTR) {
  }
  id_ = 0;
  if (WIFSIGNALED(status)) {
    std::fprintf(stderr, "foothill-cc: error: %s: %s\n", program_.c_str(),
                 strsignal(WTERMSIG(status)));
  }
  succeeded_ = status == 0;
  return succeeded_;
}

void Run(const Command& command) {
  if (!Process(command).Wait()) throw CommandFailed();
}

void ShowCommands() { show_commands = true; }

}  // namespace foothill::driver
