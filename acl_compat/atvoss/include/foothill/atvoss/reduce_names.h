// Types and constants that reduce operators use beside their graphs.
#pragma once

#include "foothill/atvoss/reduce_data.h"
#include "foothill/atvoss/vec.h"

namespace Ops::Base::ReduceOpTmpl {

inline constexpr int32_t CONST0 = 0, CONST1 = 1, CONST2 = 2, CONST3 = 3, CONST4 = 4, CONST5 = 5,
                         CONST6 = 6, CONST7 = 7, CONST8 = 8, CONST9 = 9, CONST10 = 10;
inline constexpr int32_t DIM0 = 0, DIM1 = 1, DIM2 = 2, DIM3 = 3, DIM4 = 4, DIM5 = 5, DIM6 = 6,
                         DIM7 = 7, DIM8 = 8, DIM9 = 9;

namespace __reduceType {

// The type in which to reduce elements of type Element.
template <class Element>
struct GetPromoteType {
  using T = std::conditional_t<sizeof(Element) == 1, half,
                               std::conditional_t<sizeof(Element) == 2, float, Element>>;
};

}  // namespace __reduceType
}  // namespace Ops::Base::ReduceOpTmpl

#ifdef __CCE_AICORE__
#include "foothill/atvoss/kernel_util.h"

namespace Ops::Base::Vec {

using namespace ReduceOpTmpl;

inline constexpr uint16_t VL_LEN = GetVRegSize();
inline constexpr uint16_t BLOCK_SIZE = GetUbBlockSize();

}  // namespace Ops::Base::Vec
#endif
