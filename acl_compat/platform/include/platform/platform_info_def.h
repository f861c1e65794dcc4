// A chip's description as plain structs. Only the fields that Foothill can fill in are here.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

namespace fe {

struct StrInfo {
  std::string short_soc_version;
};

struct SoCInfo {
  uint32_t ai_core_cnt = 0;
  uint32_t vector_core_cnt = 0;
  uint64_t memory_size = 0;
  uint64_t l2_size = 0;
};

struct AiCoreSpec {
  double cube_freq = 0;
  uint64_t l0_a_size = 0;
  uint64_t l0_b_size = 0;
  uint64_t l0_c_size = 0;
  uint64_t l1_size = 0;
  uint64_t ub_size = 0;
  uint64_t ubblock_size = 0;
};

struct PlatformInfo {
  StrInfo str_info;
  SoCInfo soc_info;
  AiCoreSpec ai_core_spec;
  std::map<std::string, std::vector<std::string>> ai_core_intrinsic_dtype_map;
};

struct OptionalInfo {
  std::string soc_version;
};

}  // namespace fe
