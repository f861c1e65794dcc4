cmake_minimum_required(VERSION 3.21)
project(Foothill VERSION 0.1.0 LANGUAGES C CXX
        DESCRIPTION "Runs programs written for Ascend NPUs on x86 CPUs")

option(FOOTHILL_BUILD_TESTS "Build the tests" OFF)
option(FOOTHILL_BUILD_BENCH "Build the benchmarks" OFF)
option(FOOTHILL_WERROR "Treat warnings as errors" OFF)
set(FOOTHILL_SANITIZE "" CACHE STRING "Sanitizers for the library and tests, as for -fsanitize=")

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

include(cmake/Dependencies.cmake)
include(cmake/Options.cmake)
include(cmake/Toolkit.cmake)
include(cmake/Library.cmake)
include(cmake/Chips.cmake)

add_subdirectory(runtime)
add_subdirectory(acl_compat)
add_subdirectory(tiling)
if(PROJECT_IS_TOP_LEVEL)
  add_subdirectory(kernels)
else()
  # A project that fetches Foothill builds only the operators that it links.
  add_subdirectory(kernels EXCLUDE_FROM_ALL)
endif()
include(cmake/Package.cmake)
foothill_finish_toolkit()

if(FOOTHILL_BUILD_TESTS)
  enable_testing()
  add_subdirectory(tests)
  add_subdirectory(examples)
endif()
if(FOOTHILL_BUILD_BENCH)
  add_subdirectory(bench)
endif()
