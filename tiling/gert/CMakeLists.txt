# For the components that build on this one.
add_library(foothill_gert_headers INTERFACE)
target_include_directories(foothill_gert_headers INTERFACE include
  ${PROJECT_SOURCE_DIR}/acl_compat/ascendc/include ${PROJECT_SOURCE_DIR}/acl_compat/platform/include
  ${PROJECT_SOURCE_DIR}/acl_compat/securec/include)

foothill_add_component(gert . foothill_gert_headers ${CMAKE_DL_LIBS})
foothill_toolkit_directory(include include)
include(vendor_headers.cmake)
