# The vendor's include paths. Each is generated as a forwarder.

# gert_headers(PATH... TO HEADER...): each PATH, with .h added, includes the HEADERs.
function(gert_headers)
  cmake_parse_arguments(PARSE_ARGV 0 arg "" "" TO)
  list(JOIN arg_TO ".h\"\n#include \"" target)
  string(APPEND target .h)
  foreach(path IN LISTS arg_UNPARSED_ARGUMENTS)
    foothill_toolkit_template(${PROJECT_SOURCE_DIR}/acl_compat/ascendc/forwarder.h.in include/${path}.h)
  endforeach()
endfunction()

# The same for a header that projects reach from each of the folders above it: a/b/c is also b/c.
# DEPTH is the number of leading folders that may be left out.
function(gert_nested_headers depth)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" TO)
  set(paths ${arg_UNPARSED_ARGUMENTS})
  foreach(level RANGE ${depth})
    gert_headers(${paths} TO ${arg_TO})
    list(TRANSFORM paths REPLACE "^[^/]+/(.*)$" "\\1")
  endforeach()
endfunction()

set(ours foothill/gert)
set(std ${ours}/standard_headers)
set(runtime exe_graph/runtime)
set(util op_common/op_host/util)

gert_nested_headers(1
  ${runtime}/shape ${runtime}/stride ${runtime}/range ${runtime}/storage_shape TO ${ours}/shape)
gert_nested_headers(1
  ${runtime}/tensor ${runtime}/runtime_tensor ${runtime}/tensor_data ${runtime}/storage_format
  ${runtime}/expand_dims_type TO ${ours}/tensor)
gert_nested_headers(1
  ${runtime}/continuous_vector ${runtime}/runtime_attrs ${runtime}/compute_node_info
  ${runtime}/kernel_context ${runtime}/kernel_run_context ${runtime}/extended_kernel_context
  ${runtime}/context_extend TO ${ours}/context)
gert_nested_headers(1
  ${runtime}/tiling_context ${runtime}/tiling_parse_context ${runtime}/tiling_data
  TO ${ours}/tiling_context ${std})
gert_nested_headers(1
  ${runtime}/infer_shape_context ${runtime}/infer_shape_range_context ${runtime}/infer_datatype_context
  TO ${ours}/infer_context ${std})

set(builders kernel_run tiling tiling_parse infer_shape infer_shape_range infer_datatype)
list(TRANSFORM builders REPLACE "(.+)" "base/context_builder/op_\\1_context_builder")
gert_nested_headers(2
  ${builders} base/context_builder/op_context_builder_base base/context_builder/context_holder
  TO ${ours}/builders)

gert_headers(tiling/context/context_builder utils/context/context_builder TO ${ours}/ascendc_builder)

gert_headers(register/op_impl_registry register/op_impl_kernel_registry
  base/registry/op_impl_space_registry_v2 base/registry/opp_package_utils TO ${ours}/registry ${std})
gert_headers(register/op_def register/op_def_registry register/op_def_factory
  register/op_config_registry TO ${ours}/op_def graph/tensor ${std})
gert_headers(graph/ge_error_codes ge_common/ge_api_error_codes TO graph/error_codes)
# Operators include these for the types alone. Graphs and their operators are not implemented.
gert_headers(graph/operator graph/graph TO graph/tensor ${ours}/type_names graph/error_codes ${std})
gert_headers(graph/operator_reg TO graph/operator ${ours}/graph_prototype)
gert_headers(register/register_types TO ${ours}/visibility)
gert_headers(graph/utils/type_utils TO ${ours}/type_names ${std})
gert_headers(platform/platform_ascendc utils/tiling/platform/platform_ascendc
  TO tiling/platform/platform_ascendc)
gert_headers(tiling/template_argument utils/tiling/template_argument
  TO ascendc/host_api/tiling/template_argument)

gert_nested_headers(1 op_common/log/log TO ${ours}/log ${std})
gert_nested_headers(1 op_common/log/error_code TO ${ours}/error_numbers)
gert_nested_headers(1 base/alog_pub base/dlog_pub base/log_types toolchain/slog TO ${ours}/dlog)
gert_headers(base/err_msg utils/log/asc_cpu_log TO ${ours}/log)
gert_nested_headers(2 ${util}/opbase_export TO ${ours}/shape_util)
gert_nested_headers(1 op_common/op_host/tiling_base_class TO ${ours}/tiling_base ${std})
gert_nested_headers(2 ${util}/math_util TO ${ours}/math_util)
gert_nested_headers(2 ${util}/fp16 ${util}/bfloat16 TO ${ours}/short_floats)
gert_nested_headers(2 ${util}/platform_util TO ${ours}/platform_util ${std})
gert_nested_headers(2 ${util}/shape_util ${util}/const_util
  op_common/op_host/infershape_elewise_util op_common/op_host/infershape_broadcast_util
  op_common/op_host/infershape_reduce_util TO ${ours}/shape_util)
gert_nested_headers(1 op_common/op_host/tiling_base_util
  TO ${ours}/shape_util ${ours}/platform_util register/op_impl_registry)
