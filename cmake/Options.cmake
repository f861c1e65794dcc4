# The flags of Foothill's own code: the library, the driver, tests and benchmarks.
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

add_library(foothill_options INTERFACE)
# Kernels must give the same bits on every CPU, so the compiler may not fuse a multiply and an add.
target_compile_options(foothill_options INTERFACE
  -Wall -Wextra -ffp-contract=off -fno-omit-frame-pointer $<$<BOOL:${FOOTHILL_WERROR}>:-Werror>)
if(FOOTHILL_SANITIZE)
  target_compile_options(foothill_options INTERFACE
    -fsanitize=${FOOTHILL_SANITIZE} -fno-sanitize-recover=all -g1)
  target_link_options(foothill_options INTERFACE -fsanitize=${FOOTHILL_SANITIZE})
endif()
