#include "tiling/opbuild/units.h"

#include <algorithm>
#include <numeric>
#include <optional>

#include "acl_compat/toolchain/driver/error.h"
#include "acl_compat/toolchain/driver/text.h"
#include "tiling/opbuild/survey.h"

namespace foothill::opbuild {
namespace {

using driver::Concat;

// Kernels can share a translation unit if all of this is the same for them.
struct Setting {
  size_t surroundings;
  // Empty where the entry is copied for each row that needs another.
  std::string entry;
  std::optional<driver::Cores> cores;
  std::optional<uint64_t> constant_key;

  bool operator==(const Setting&) const = default;
};

std::string KeyDefinition(uint64_t key) {
  return Concat({"#define TILING_KEY_VAR ", std::to_string(key), "UL\n"});
}

class UnitWriter {
 public:
  UnitWriter(const KernelJob& job, Setting setting, size_t row, const Survey& survey)
      : job_(job),
        setting_(std::move(setting)),
        first_row_(row),
        registers_tiling_(survey.registers_tiling),
        drops_default_type_(setting_.cores || survey.default_is_for_older_chips),
        entries_{survey.entry} {}

  const Setting& setting() const { return setting_; }

  void Add(size_t row, const Survey& survey, uint64_t key, const Key& instance) {
    const size_t copy = std::ranges::find(entries_, survey.entry) - entries_.begin();
    if (copy == entries_.size()) entries_.push_back(survey.entry);
    instances_ += Concat({"{", std::to_string(row), ", ", std::to_string(key),
                          "U, reinterpret_cast<const void*>(&", Namespace(copy), "::", job_.entry,
                          instance.template_arguments, ")},\n"});
  }

  // `next` is the symbol of the following unit's table, or empty.
  Unit Finish(const std::string& symbol, const std::string& next) const {
    std::string text = Prelude() + Concat({"#include \"", job_.source, "\"\n"});
    for (size_t copy = 1; copy < entries_.size(); ++copy) {
      text += Concat({"namespace ", Namespace(copy), " {\n", entries_[copy], "}\n"});
    }
    constexpr std::string_view kTable =
        "extern \"C\" __attribute__((visibility(\"hidden\"))) const "
        "::foothill::aclnn::KernelTable ";
    text += Concat({"#line 1 \"the kernels of ", job_.type, "\"\n"});
    text += "#include \"foothill/aclnn/kernel_table.h\"\n";
    if (!next.empty()) text += Concat({kTable, next, ";\n"});
    text += Concat(
        {"static const ::foothill::aclnn::KernelInstance foothill_instances[] = {\n", instances_,
         "};\n", kTable, symbol,
         " = {foothill_instances, sizeof(foothill_instances) / sizeof(*foothill_instances), ",
         next.empty() ? "nullptr" : "&" + next, "};\n"});
    return {text, TypeDefinitions(job_.rows[first_row_]), symbol};
  }

 private:
  static std::string Namespace(size_t copy) {
    return copy == 0 ? "" : "types" + std::to_string(copy);
  }

  std::string Prelude() const {
    std::string text = setting_.constant_key ? KeyDefinition(*setting_.constant_key) : "";
    if (setting_.cores) {
      text += Concat({"#undef __global__\n#define __global__ __global__ __mix__(",
                      std::to_string(setting_.cores->cube), ", ",
                      std::to_string(setting_.cores->vector), ")\n"});
    }
    if (drops_default_type_) {
      text += "#undef KERNEL_TASK_TYPE_DEFAULT\n#define KERNEL_TASK_TYPE_DEFAULT(type)\n";
    }
    text += "#undef KERNEL_TASK_TYPE\n#define KERNEL_TASK_TYPE(key, type)\n";
    return registers_tiling_ ? text : text + TilingDefinitions(job_, setting_.constant_key);
  }

  const KernelJob& job_;
  const Setting setting_;
  const size_t first_row_;
  const bool registers_tiling_;
  const bool drops_default_type_;
  // The first is the source's own, as compiled for the first row.
  std::vector<std::string> entries_;
  std::string instances_;
};

class Planner {
 public:
  Planner(const KernelJob& job, driver::Scratch& scratch) : job_(job), scratch_(scratch) {}

  std::vector<Unit> Plan() {
    std::vector<size_t> rows(job_.rows.size());
    std::iota(rows.begin(), rows.end(), 0);
    std::vector<Survey> surveys = SurveyRows(job_, rows, "", scratch_);
    for (const size_t row : rows) AddRow(row, surveys[row]);
    if (writers_.empty()) throw driver::Error("ASCENDC_TPL_SEL selects no kernel", job_.source);
    const auto symbol = [&](size_t unit) -> std::string {
      if (unit == writers_.size()) return "";
      return TableSymbol(job_.type) + (unit == 0 ? "" : "_part" + std::to_string(unit));
    };
    std::vector<Unit> units;
    for (size_t i = 0; i < writers_.size(); ++i) {
      units.push_back(writers_[i].Finish(symbol(i), symbol(i + 1)));
    }
    return units;
  }

 private:
  void AddRow(size_t row, Survey& survey) {
    if (survey.keys.empty() && !survey.is_template) survey.keys = {{0, {}}};
    for (const auto& [key, instance] : survey.keys) {
      // Code for one kind of core must not be compiled into a key that runs on the other.
      if (survey.needs_constant_key || (!survey.is_template && instance.cores) ||
          job_.struct_by_key.contains(key)) {
        Add(row, SurveyRows(job_, {row}, KeyDefinition(key), scratch_)[0], key, instance, true);
      } else {
        Add(row, survey, key, instance, false);
      }
    }
  }

  void Add(size_t row, const Survey& survey, uint64_t key, const Key& instance, bool constant) {
    const Setting setting{survey.surroundings, survey.entry_can_move ? "" : survey.entry,
                          instance.cores, constant ? std::optional(key) : std::nullopt};
    const size_t unit =
        std::ranges::find(writers_, setting, &UnitWriter::setting) - writers_.begin();
    if (unit == writers_.size()) writers_.emplace_back(job_, setting, row, survey);
    writers_[unit].Add(row, survey, key, instance);
  }

  const KernelJob& job_;
  driver::Scratch& scratch_;
  std::vector<UnitWriter> writers_;
};

}  // namespace

std::string TilingDefinitions(const KernelJob& job, std::optional<uint64_t> key) {
  if (job.tiling_structs.empty()) return "";
  const auto own = key ? job.struct_by_key.find(*key) : job.struct_by_key.end();
  const std::string& name = own != job.struct_by_key.end() ? own->second : job.default_struct;
  std::string text = Concat({"#include \"kernel_tiling/kernel_tiling.h\"\n", job.tiling_structs});
  if (name.empty()) return text;
  return Concat({text, "#define GET_TILING_DATA(name, data) GET_TILING_DATA_WITH_STRUCT(::", name,
                 ", name, data)\n"});
}

std::vector<Unit> PlanUnits(const KernelJob& job, driver::Scratch& scratch) {
  return Planner(job, scratch).Plan();
}

}  // namespace foothill::opbuild
