// The C API's constants, and the words whose fields a kernel fills in.
#pragma once

#include <cstdint>

#include "foothill/cce/dialect.h"

#define ASC_IS_AIC ASCEND_IS_AIC
#define ASC_IS_AIV ASCEND_IS_AIV
#define ASC_IS_NOT_AIC ASCEND_IS_NOT_AIC
#define ASC_IS_NOT_AIV ASCEND_IS_NOT_AIV

constexpr uint16_t ASC_C_API_DATABLOCK_NUM = 8;
constexpr uint16_t ASC_C_API_ONE_DATABLOCK_SIZE = 32;
constexpr uint8_t ASC_C_API_MRGSORT_ELEMENT_LEN = 4;
constexpr uint8_t ASC_VDEQ_SIZE = 16;

union asc_fill_value_config {
  uint64_t config = 0;
  __extension__ struct {
    uint64_t repeat : 15, reserved1 : 1, blk_num : 15, reserved2 : 1, dst_gap : 15, reserved3 : 17;
  };
};

union asc_store_atomic_config {
  uint64_t config = 0;
  __extension__ struct {
    uint64_t atomic_type : 3, atomic_op : 2, reserved1 : 59;
  };
};

union asc_set_l0c_copy_params_config {
  uint64_t config = 0;
  __extension__ struct {
    uint64_t nd_num : 16, src_nd_stride : 16, dst_nd_stride : 16;
  };
};

union asc_load3d_v2_config {
  uint64_t config = uint64_t{1} << 16;  // One repeat.
  __extension__ struct {
    uint64_t rpt_stride : 16, rpt_time : 8, rpt_mode : 1, reserved2 : 39;
  };
};

union asc_l13d_fmatrix_config {
  uint64_t config = 0;
  __extension__ struct {
    uint16_t l1_height, l1_width;
    uint8_t padding_left_size, padding_right_size, padding_top_size, padding_bottom_size;
  };
};

constexpr asc_fill_value_config ASC_FILL_VALUE_DEFAULT_CFG{};
constexpr asc_store_atomic_config ASC_STORE_ATOMIC_DEFAULT_CFG{};
constexpr asc_set_l0c_copy_params_config ASC_DEFAULT_SET_L0C_COPY_PARAMS_CFG{};
constexpr asc_load3d_v2_config ASC_DEFAULT_LOAD3D_V2_CONFIG{};
constexpr asc_l13d_fmatrix_config ASC_DEFAULT_L13D_FMATRIX_CONFIG{};
