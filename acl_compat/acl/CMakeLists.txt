foothill_add_component(acl . nlohmann_json::nlohmann_json foothill_libdw ${CMAKE_DL_LIBS})
target_include_directories(foothill_acl PUBLIC include ../cce/include)
# Abseil's containers name ::abi, which is ambiguous once an earlier file has used namespace foothill.
set_target_properties(foothill_acl PROPERTIES
  UNITY_BUILD_CODE_BEFORE_INCLUDE "#include \"absl/container/internal/layout.h\"")
