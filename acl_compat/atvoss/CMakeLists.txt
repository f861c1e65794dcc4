# forward_atvoss_headers(TARGET PATH...): operators spell each PATH with and without op_common/.
function(forward_atvoss_headers target)
  list(TRANSFORM ARGN PREPEND op_common/ OUTPUT_VARIABLE nested)
  set(target foothill/atvoss/${target})
  foreach(path IN LISTS ARGN nested)
    foothill_toolkit_template(${PROJECT_SOURCE_DIR}/acl_compat/ascendc/forwarder.h.in include/${path}.h)
  endforeach()
endfunction()

forward_atvoss_headers(dag.h
  atvoss/util/dag atvoss/util/dfx atvoss/util/elems atvoss/util/placeholder atvoss/util/vec)
forward_atvoss_headers(kernel_util.h op_kernel/math_util op_kernel/platform_util
  atvoss/util/broadcast_utils
  atvoss/util/kernel_basic_intf_apt atvoss/util/kernel_micro_intf_apt atvoss/util/kernel_vec_intf_apt)

forward_atvoss_headers(elementwise_data.h atvoss/elewise/elewise_base_struct)
forward_atvoss_headers(elementwise_schedule.h
  atvoss/elewise/elewise_sch atvoss/elewise/elewise_sch_16b atvoss/elewise/elewise_sch_with_scalar)

set(keys atvoss/reduce/reduce_tiling_key)
forward_atvoss_headers(reduce_keys.h
  ${keys}_decl ${keys}_decl_non_contiguous ${keys}_decl_batch_invariant)
forward_atvoss_headers(all_contiguous_reduce_keys.h ${keys}_sel)
forward_atvoss_headers(all_reduce_keys.h ${keys}_sel_non_contiguous ${keys}_sel_batch_invariant)
forward_atvoss_headers(reduce_names.h
  atvoss/reduce/reduce_operator atvoss/reduce/reduce_tiling_data atvoss/reduce/reduce_util)
forward_atvoss_headers(reduce_schedule.h atvoss/reduce/reduce_sch)

forward_atvoss_headers(broadcast_data.h atvoss/broadcast/broadcast_base_struct)
forward_atvoss_headers(broadcast_schedule.h atvoss/broadcast/broadcast_sch)
