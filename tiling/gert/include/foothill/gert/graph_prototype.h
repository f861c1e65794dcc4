// An operator's prototype for the graph compiler. Host code includes it beside the definition,
// which is all that an aclnn entry needs, so it is accepted and declares no class: code that builds
// a graph from it fails to compile.
#pragma once

namespace foothill::tiling {

struct GraphPrototype {
  constexpr GraphPrototype Next() const { return {}; }
};

}  // namespace foothill::tiling

#define REG_OP(Type) \
  [[maybe_unused]] constexpr auto Type##_graph_prototype = ::foothill::tiling::GraphPrototype()
#define INPUT(...) Next()
#define OPTIONAL_INPUT(...) Next()
#define DYNAMIC_INPUT(...) Next()
#define OUTPUT(...) Next()
#define DYNAMIC_OUTPUT(...) Next()
#define ATTR(...) Next()
#define REQUIRED_ATTR(...) Next()
#define DATATYPE(...) Next()
#define GRAPH(...) Next()
#define DYNAMIC_GRAPH(...) Next()
#define OP_END_FACTORY_REG(Type) Next();
