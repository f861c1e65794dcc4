# The vendor splits the basic API over many headers, and programs include them by name. Each is
# generated here as a forwarder.

# forward_headers(TARGET PATH...): each PATH, with .h added, includes TARGET.
function(forward_headers target)
  foreach(path IN LISTS ARGN)
    foothill_toolkit_template(forwarder.h.in include/${path}.h)
  endforeach()
endfunction()

set(interfaces
  atomic block_sync cache common data_copy determine_compute_sync dump_tensor fixpipe limits
  list_tensor mm proposal scalar set_atomic swap_mem sys_var utils vec_bilinearinterpolation vec_binary
  vec_binary_scalar vec_brcb vec_cmpsel vec_createvecindex vec_duplicate vec_gather vec_gather_mask
  vec_mulcast vec_reduce vec_scatter vec_ternary_scalar vec_transpose vec_unary vec_vconv)
set(structs binary brcb data_copy fixpipe gather mm proposal transpose unary vdeq)
set(others
  base_types basic_intf common cube_intf event log macros operator_intf prof_trace_intf tensor tpipe
  type utils vec_intf)
list(TRANSFORM interfaces REPLACE "(.+)" "kernel_operator_\\1_intf")
list(TRANSFORM structs PREPEND kernel_struct_)
list(TRANSFORM others PREPEND kernel_)
set(basic ${interfaces} ${structs} ${others})
list(TRANSFORM basic PREPEND basic_api/ OUTPUT_VARIABLE nested)
forward_headers(kernel_operator.h ${basic} ${nested} kernel_pop_stack_buffer
  impl/dav_c220/kernel_operator_reg_others_impl)

include(library_headers.cmake)

set(type_codes include/foothill/ascendc/type_codes.h)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${type_codes})
file(STRINGS ${type_codes} codes REGEX "^#define ")
list(TRANSFORM codes REPLACE "#define ([^ ]+).*" "#undef \\1")
list(JOIN codes "\n" codes)
foothill_toolkit_template(drop_type_codes.h.in include/foothill/ascendc/drop_type_codes.h)

# The work of Matmul objects is compiled once, here.
foothill_add_component(matmul_engine matmul)
target_include_directories(foothill_matmul_engine PRIVATE include ../cce/include)

set(standard algorithm cmath tuple type_traits utility)
list(TRANSFORM standard PREPEND utils/std/)
forward_headers(foothill/ascendc/std.h ${standard})
forward_headers(foothill/cce/debug.h utils/debug/asc_dump utils/debug/asc_printf utils/debug/asc_time)
forward_headers(foothill/cce/assert.h utils/debug/asc_assert)
forward_headers(foothill/cce/dialect.h utils/base/sys_constants utils/base/sys_macros)
forward_headers(foothill/cce/types.h kernel_fp16 kernel_bf16)

# refuse_headers(PART PATH...): each PATH, with .h added, says that PART of dav-3510 is missing.
function(refuse_headers part)
  foreach(path IN LISTS ARGN)
    foothill_toolkit_template(refusal.h.in include/${path}.h)
  endforeach()
endfunction()

set(simt asc_simt asc_bf16 asc_fp16 asc_fp8 common_functions cooperative_groups
  device_atomic_functions device_functions device_sync_functions device_types device_warp_functions
  math_constants math_functions vector_functions)
list(TRANSFORM simt PREPEND simt_api/)
refuse_headers("SIMT API" ${simt})
refuse_headers("Tensor API" tensor_api/tensor)

set(register addrreg common copy datacopy gather_mask histograms maskreg membar pack struct vec_arange
  vec_binary vec_binary_scalar vec_cmpsel vec_duplicate vec_fused vec_reduce vec_ternary_scalar
  vec_unary vec_vconv)
list(TRANSFORM register APPEND _intf)
list(APPEND register intf utils)
foreach(prefix reg_compute/kernel_reg_compute_ basic_api/reg_compute/kernel_reg_compute_
    micro_api/kernel_micro_)
  list(TRANSFORM register PREPEND ${prefix} OUTPUT_VARIABLE paths)
  forward_headers(kernel_operator.h ${paths})
endforeach()
