// What the graph engine's calls and an operator's host functions return.
#pragma once

#include <cstddef>
#include <cstdint>

namespace ge {

using graphStatus = uint32_t;

inline constexpr graphStatus GRAPH_SUCCESS = 0;
inline constexpr graphStatus GRAPH_FAILED = 0xFFFFFFFF;
inline constexpr graphStatus GRAPH_NOT_CHANGED = 1343242304;
inline constexpr graphStatus GRAPH_PARAM_INVALID = 50331649;
inline constexpr graphStatus GRAPH_NODE_WITHOUT_CONST_INPUT = 50331648;
inline constexpr graphStatus GRAPH_PARAM_OUT_OF_RANGE = 50331644;
inline constexpr graphStatus GRAPH_NULL_PTR = 50331538;
inline constexpr graphStatus GRAPH_ADD_OVERFLOW = 50331428;
inline constexpr graphStatus GRAPH_MUL_OVERFLOW = 50331427;

using Status = uint32_t;

inline constexpr Status SUCCESS = 0;
inline constexpr Status FAILED = 0xFFFFFFFF;
inline constexpr Status PARAM_INVALID = 1343225857;

}  // namespace ge
