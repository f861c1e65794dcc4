# The names and paths of the vendor's toolkit that projects hard-code. Each is a link.

set(libraries
  acl_op_compiler acl_rt acl_rt_impl ascend_dump ascend_hal ascendalog ascendc_runtime ascendcl
  c_sec error_manager ge_common_base graph graph_base mmpa msprofiler nnopbase npu_drv
  npu_drv_camodel platform profapi register runtime runtime_camodel tiling_api unified_dlog)
foreach(library IN LISTS libraries)
  foothill_toolkit_link(lib64/libfoothill.so lib64/lib${library}.so)
endforeach()

# Links each of the further paths to TARGET.
function(foothill_vendor_paths target)
  foreach(path IN LISTS ARGN)
    foothill_toolkit_link(${target} ${path})
  endforeach()
endfunction()

# The linker goes by a file's contents, not by its name.
foothill_vendor_paths(lib64/libfoothill.so lib64/libascendc_runtime.a lib64/libtiling_api.a)
foothill_vendor_paths(bin/foothill-cc bin/bisheng bin/ccec)
foothill_vendor_paths(bin
  x86_64-linux/bin ccec_compiler/bin x86_64-linux/ccec_compiler/bin compiler/ccec_compiler/bin
  tools/ccec_compiler/bin compiler/bin)
foothill_vendor_paths(include
  x86_64-linux/include acllib/include runtime/include compiler/include asc/include pkg_inc
  compiler/tikcpp/tikcfw tools/tikcpp/tikcfw x86_64-linux/tikcpp/tikcfw)
foothill_vendor_paths(lib64
  x86_64-linux/lib64 acllib/lib64 runtime/lib64 compiler/lib64 tools/simulator/dav_2201/lib
  tools/simulator/dav_3510/lib)
foreach(chip IN LISTS FOOTHILL_CHIPS)
  foothill_vendor_paths(lib64 tools/simulator/${chip}/lib)
endforeach()
foothill_vendor_paths(tools/simulator simulator)
foothill_vendor_paths(tools toolkit/tools)
