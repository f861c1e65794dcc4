foothill_add_component(atvoss . foothill_gert_headers)
target_include_directories(foothill_atvoss PRIVATE include
  ${PROJECT_SOURCE_DIR}/acl_compat/atvoss/include ${PROJECT_SOURCE_DIR}/acl_compat/cce/include)
foothill_toolkit_directory(include include)

forward_atvoss_headers(elementwise_tiling.h atvoss/elewise/elewise_tiling)
forward_atvoss_headers(reduce_tiling.h atvoss/reduce/reduce_tiling)
forward_atvoss_headers(broadcast_tiling.h
  atvoss/broadcast/broadcast_tiling atvoss/broadcast/broadcast_tiling_base)
