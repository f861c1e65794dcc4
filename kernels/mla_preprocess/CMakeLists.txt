# All of libatb but op_host/kernel_classes.cc, so that another file can register in its place.
add_library(mla_preprocess STATIC
  op_api/mla_preprocess.cc op_host/operation.cc op_host/tensor_rules.cc
  op_host/tiling/mla_preprocess_tiling.cc)
target_include_directories(mla_preprocess PUBLIC op_host op_kernel)
target_compile_definitions(mla_preprocess PUBLIC OperationPlaceHolder="MlaPreprocessOperation")
target_link_libraries(mla_preprocess PRIVATE foothill foothill_options)
# Nothing refers to the files that register themselves, or to the public functions.
target_link_options(mla_preprocess INTERFACE
  "LINKER:--whole-archive,$<TARGET_FILE:mla_preprocess>,--no-whole-archive")
# The kernel has no raw accesses for a checked twin to see.
foothill_target_kernels(mla_preprocess SOURCES op_kernel/mla_preprocess.asc
  OPTIONS -fPIC --foothill-no-twin)

add_library(atb SHARED op_host/kernel_classes.cc)
add_library(Foothill::atb ALIAS atb)
target_link_libraries(atb PUBLIC foothill PRIVATE mla_preprocess foothill_options)
set_target_properties(atb PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${FOOTHILL_TOOLKIT}/lib64)
set_target_properties(atb mla_preprocess PROPERTIES
  POSITION_INDEPENDENT_CODE ON CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)

foothill_toolkit_directory(op_api/include include)
add_dependencies(foothill_toolkit atb)
install(TARGETS atb LIBRARY DESTINATION lib64)
