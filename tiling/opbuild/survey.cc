#include "tiling/opbuild/survey.h"

#include <algorithm>

#include "acl_compat/toolchain/driver/error.h"
#include "acl_compat/toolchain/driver/text.h"
#include "tiling/opbuild/parallel.h"

namespace foothill::opbuild {
namespace {

using driver::Command;
using driver::Concat;
using driver::operator+;
using driver::Declaration;
using driver::kNone;
using driver::Tokens;

// The preprocessor's `# LINE "FILE" FLAGS`, without the flags. Empty for any other line.
std::string_view MarkerIn(std::string_view line) {
  return line.starts_with("# ") ? line.substr(0, line.rfind('"') + 1) : "";
}

// The text of the tokens, with their lines and files kept by directives that source may hold.
std::string SourceOf(const Tokens& tokens, driver::Range range) {
  const std::string_view text = tokens.text();
  const size_t begin = tokens.OffsetOf(range.begin);
  const size_t marker = text.rfind("\n# ", begin) + 1;
  const size_t first_line = text.find('\n', marker);
  std::string source =
      Concat({"#line", MarkerIn(text.substr(marker, first_line - marker)).substr(1)});
  source.append(std::count(text.begin() + first_line, text.begin() + begin, '\n'), '\n');
  const size_t end = tokens.OffsetOf(range.end - 1) + tokens[range.end - 1].size();
  for (size_t at = begin, next = 0; at < end; at = next + 1) {
    next = std::min(text.find('\n', at), end);
    const std::string_view line = text.substr(at, next - at);
    source += MarkerIn(line).empty() ? Concat({line, "\n"})
                                     : Concat({"#line", MarkerIn(line).substr(1), "\n"});
  }
  return source;
}

// Conditions on the key are gone after preprocessing, so this reads the user's own files.
bool NeedsConstantKey(const Tokens& tokens) {
  for (size_t i = 0; i < tokens.size(); ++i) {
    if (tokens[i] == "constexpr" && tokens[i + 1] == "(") {
      for (size_t j = i + 2; j < tokens.Next(i + 1); ++j) {
        if (tokens[j].starts_with("TILING_KEY_")) return true;
      }
    }
  }
  for (const std::string& line : driver::Split(tokens.text(), '\n')) {
    if (!line.starts_with("# 1 \"") || !line.ends_with("\" 1") || line[5] == '<') continue;
    std::string file = line.substr(5, line.size() - 8);
    if (file.find('\\') != file.npos) return true;  // Escaped. A constant key is always right.
    if (driver::ReadFile(file).find("TILING_KEY_VAR") != std::string::npos) return true;
  }
  return false;
}

Declaration FindEntry(const KernelJob& job, const Tokens& tokens) {
  std::string others;
  for (const Declaration& declaration : driver::MakeOutline(tokens).device_functions) {
    if (!driver::IsKernel(tokens, declaration) || declaration.body == kNone) continue;
    if (tokens[declaration.name] == job.entry) return declaration;
    driver::AppendToList(others, tokens[declaration.name]);
  }
  throw driver::Error(Concat({"the operator ", job.type, " needs a __global__ function named ",
                              job.entry, others.empty() ? "" : "; this file has ", others}),
                      job.source);
}

// The outline takes an unexpanded macro before the entry for a part of it, so this looks back from
// the first qualifier only for what a kernel's head can hold.
driver::Range WholeDefinition(const Tokens& tokens, const Declaration& entry) {
  size_t begin = entry.tokens.begin;
  for (size_t i = begin - 1; i != kNone && !driver::IsOneOf(tokens[i], {";", "{", "}"});
       i = tokens.Previous(i)) {
    if (tokens[i] == "template") begin = i;
  }
  return {begin, tokens.Next(entry.body)};
}

Survey Read(const KernelJob& job, const TypeRow& row, const Tokens& tokens) {
  const Declaration entry = FindEntry(job, tokens);
  const driver::Range definition = WholeDefinition(tokens, entry);
  const size_t parameters = driver::ReadKernel(tokens, entry).parameters.size();
  const size_t expected = row.inputs.size() + row.outputs.size() + 2;
  if (parameters != expected) {
    tokens.Fail(entry.name, Concat({job.entry, " has ", std::to_string(parameters),
                                    " parameters, but the definition of ", job.type, " gives it ",
                                    std::to_string(expected),
                                    ": the inputs, the outputs, the workspace and the tiling"}));
  }
  Survey survey;
  survey.is_template = tokens[definition.begin] == "template";
  survey.needs_constant_key = NeedsConstantKey(tokens);
  if (!survey.is_template) {
    survey.keys = TestedKeys(tokens);
  } else if (UsesMacro(tokens, "ASCENDC_TPL_ARGS_DECL") && UsesMacro(tokens, "ASCENDC_TPL_SEL")) {
    survey.keys = TemplateKeys(tokens, row);
  } else {
    tokens.Fail(entry.name, "a kernel template needs ASCENDC_TPL_ARGS_DECL and ASCENDC_TPL_SEL");
  }
  survey.default_cores = DefaultCores(tokens);
  survey.default_is_for_older_chips =
      !survey.default_cores && UsesMacro(tokens, "KERNEL_TASK_TYPE_DEFAULT");
  survey.registers_tiling = UsesMacro(tokens, "REGISTER_TILING_DEFAULT");
  survey.entry = SourceOf(tokens, definition);
  // Not the text, whose line markers can hold the command line.
  std::string others;
  for (size_t i = 0; i < tokens.size(); ++i) {
    if (i < definition.begin || i >= definition.end) others.append(tokens[i]) += ' ';
  }
  survey.surroundings = std::hash<std::string>()(others);
  const auto is_vector = [&](const Keys::value_type& key) {
    return (key.second.cores ? key.second.cores : survey.default_cores) == driver::Cores{0, 1};
  };
  survey.entry_can_move = survey.keys.empty() ? survey.default_cores == driver::Cores{0, 1}
                                              : std::ranges::all_of(survey.keys, is_vector);
  return survey;
}

std::vector<Survey> SurveyFor(const KernelJob& job, const std::vector<size_t>& rows,
                              const std::string& prelude, const Command& options,
                              driver::Scratch& scratch) {
  const std::string source = scratch.NewPath(".asc");
  driver::WriteFile(source,
                    Concat({KeyMacrosUnexpanded(), prelude, "#include \"", job.source, "\"\n"}));
  std::vector<Command> commands;
  commands.reserve(rows.size());
  for (const size_t row : rows) {
    commands.push_back(job.driver + TypeDefinitions(job.rows[row]) + options +
                       Command{"-w", "-E", source, "-o", scratch.NewPath(".ii")});
  }
  RunInParallel(commands);
  std::vector<Survey> surveys;
  for (size_t i = 0; i < rows.size(); ++i) {
    surveys.push_back(Read(job, job.rows[rows[i]], Tokens(driver::ReadFile(commands[i].back()))));
  }
  return surveys;
}

}  // namespace

std::vector<Survey> SurveyRows(const KernelJob& job, const std::vector<size_t>& rows,
                               const std::string& prelude, driver::Scratch& scratch) {
  std::vector<Survey> surveys = SurveyFor(job, rows, prelude, {}, scratch);
  if (!job.has_cube || std::ranges::all_of(surveys, &Survey::entry_can_move)) return surveys;
  // The cube core's code may have keys and types of its own.
  std::vector<Survey> cube =
      SurveyFor(job, rows, prelude, {"--cce-aicore-arch=dav-c220-cube"}, scratch);
  for (size_t i = 0; i < rows.size(); ++i) {
    if (surveys[i].entry_can_move) continue;
    surveys[i].keys.merge(cube[i].keys);
    surveys[i].needs_constant_key |= cube[i].needs_constant_key;
    surveys[i].surroundings =
        std::hash<std::string>()(Concat({std::to_string(surveys[i].surroundings), " ",
                                         std::to_string(cube[i].surroundings), cube[i].entry}));
  }
  return surveys;
}

}  // namespace foothill::opbuild
