#include "foothill/ascendc/operator_description.h"

namespace foothill::ascendc {
namespace {

// Only static initializers write these, and the loader runs those one at a time.
template <class Entry>
std::vector<Entry>& Described() {
  static std::vector<Entry> entries;
  return entries;
}

}  // namespace

const std::vector<TilingStruct>& TilingStructs() { return Described<TilingStruct>(); }
const std::vector<TilingStructUse>& TilingStructUses() { return Described<TilingStructUse>(); }

bool DescribeStruct(const char* name) {
  Described<TilingStruct>().push_back({name, {}});
  return true;
}

bool DescribeField(const TilingField& field) {
  Described<TilingStruct>().back().fields.push_back(field);
  return true;
}

bool DescribeUse(const TilingStructUse& use) {
  Described<TilingStructUse>().push_back(use);
  return true;
}

}  // namespace foothill::ascendc
