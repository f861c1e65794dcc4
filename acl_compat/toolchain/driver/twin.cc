#include "acl_compat/toolchain/driver/twin.h"

#include <cstdio>

#include "acl_compat/toolchain/driver/error.h"
#include "acl_compat/toolchain/driver/hooks.h"
#include "acl_compat/toolchain/driver/rewriter/pruning.h"
#include "acl_compat/toolchain/driver/text.h"

namespace foothill::driver {
namespace {

Variant TwinOf(Variant variant) {
  variant.primary = false;
  variant.checked = true;
  return variant;
}

// GCC expands short copies and fills after its sanitizer has run, so it must not recognise them.
void HideCopies(const Tokens& tokens, Edits& edits) {
  bool declared = false;
  for (size_t i = 0; i < tokens.size(); ++i) {
    if (!declared && tokens.OriginOf(i) == Origin::kToolkit && tokens[i] == "namespace") {
      declared = true;
      edits.InsertBefore(
          i,
          "extern \"C\" { void* foothill_opaque_memcpy(void*, const void*, unsigned long) noexcept;"
          " void* foothill_opaque_memmove(void*, const void*, unsigned long) noexcept;"
          " void* foothill_opaque_memset(void*, int, unsigned long) noexcept; } ");
    }
    if (declared && tokens.OriginOf(i) != Origin::kToolkit &&
        IsOneOf(tokens[i], {"__builtin_memcpy", "__builtin_memmove", "__builtin_memset"})) {
      edits.Replace(i, Concat({"foothill_opaque", tokens[i].substr(tokens[i].rfind('_'))}));
    }
  }
}

}  // namespace

Twin::Twin(const Toolchain& toolchain, const Source& source, Variant plain)
    : toolchain_(toolchain),
      text_(source.Rewrite(TwinOf(plain))),
      assembly_(toolchain.scratch.NewPath(".s")),
      log_(toolchain.scratch.NewPath(".txt")) {
  StartCompiler(true);
}

std::string Twin::Finish(const std::string& file) {
  // Pruning goes by names, and may have taken too much.
  if (!compiler_->Wait()) StartCompiler(false);
  try {
    if (!compiler_->Wait()) throw Error(ReadFile(log_), "the host compiler");
    return Assemble();
  } catch (const Error& error) {
    std::fprintf(stderr,
                 "foothill-cc: warning: plain loads and stores in %s will not be checked; "
                 "--foothill-no-twin silences this. Its checked twin cannot be built:\n%s\n",
                 file.c_str(), error.what());
    return "";
  }
}

void Twin::StartCompiler(bool prune) {
  const HostCompiler& compiler = toolchain_.compiler;
  const Tokens tokens(text_);
  Edits edits(tokens);
  if (!compiler.is_clang) HideCopies(tokens, edits);
  if (prune) PruneToDeviceCode(tokens, edits);
  const std::string path = toolchain_.scratch.NewPath(".ii");
  WriteFile(path, edits.Apply());
  compiler_.emplace(KernelCommand(compiler, toolchain_.options) +
                        TwinFlags(compiler, toolchain_.options) + Command{path, "-o", assembly_},
                    log_);
}

std::string Twin::Assemble() {
  WriteFile(assembly_, ConnectHooks(ReadFile(assembly_), toolchain_.options.allow_host_calls));
  std::string object = toolchain_.scratch.NewPath(".o");
  if (!Process(toolchain_.compiler.command + Command{"-c", assembly_, "-o", object}, log_).Wait())
    throw Error(ReadFile(log_), "the assembler");
  return object;
}

}  // namespace foothill::driver
