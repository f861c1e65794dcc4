# The flags of Foothill's own code: the library, the driver, tests and benchmarks.
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

# For all code that runs on a core, users' included. Kernels must give the same bits on every CPU, so
# the compiler may not fuse a multiply and an add; findings walk the frame pointers.
set(FOOTHILL_KERNEL_FLAGS -ffp-contract=off -fno-omit-frame-pointer)

# The tarball keeps the dependencies in lib64/foothill, out of the LD_LIBRARY_PATH that users set.
# They find one another through this path too, which takes DT_RPATH rather than DT_RUNPATH.
set(CMAKE_INSTALL_RPATH $ORIGIN $ORIGIN/../lib64/foothill)
set(CMAKE_INSTALL_RPATH_USE_LINK_PATH ON)

# Most of a file's compile time goes on the headers that it shares with its neighbours. So names that
# are private to a file must still differ from the others of its target.
function(foothill_compile_in_batches target)
  set_target_properties(${target} PROPERTIES
    UNITY_BUILD ${FOOTHILL_UNITY_BUILD} UNITY_BUILD_BATCH_SIZE 14)
endfunction()

add_library(foothill_options INTERFACE)
target_compile_options(foothill_options INTERFACE
  -Wall -Wextra ${FOOTHILL_KERNEL_FLAGS} $<$<BOOL:${FOOTHILL_WERROR}>:-Werror>)
target_link_options(foothill_options INTERFACE LINKER:--disable-new-dtags)
if(FOOTHILL_SANITIZE)
  target_compile_options(foothill_options INTERFACE
    -fsanitize=${FOOTHILL_SANITIZE} -fno-sanitize-recover=all -g1)
  target_link_options(foothill_options INTERFACE -fsanitize=${FOOTHILL_SANITIZE})
endif()
