# Each operator's cases are compiled once, and run against libopapi and against a seed.
foreach(name dot zero dynamic_quant)
  add_library(${name}_cases OBJECT ${name}_test.cc)
  target_compile_options(${name}_cases PRIVATE -O0 -g1)
  target_link_libraries(${name}_cases PRIVATE foothill_test_support)
endforeach()

foothill_add_test(opapi_test SOURCES headers_in_c.c headers_in_cxx11.cc
  LIBRARIES dot_cases zero_cases dynamic_quant_cases opapi ENVIRONMENT FOOTHILL_CHECK=error)
set_source_files_properties(headers_in_c.c PROPERTIES COMPILE_OPTIONS "-std=c99;-pedantic-errors")
set_source_files_properties(headers_in_cxx11.cc PROPERTIES
  COMPILE_OPTIONS "-std=c++11;-pedantic-errors")

# The 950 with the fewest cores, which the operators are then tiled for.
add_test(NAME opapi_950_test COMMAND opapi_test --gtest_brief=1)
set_tests_properties(opapi_950_test PROPERTIES TIMEOUT 300
  ENVIRONMENT "FOOTHILL_CHECK=off;FOOTHILL_SOC=Ascend950PR_9579")

# add_seeded_test(NUMBER CASES OPERATOR FILE [foothill_add_operator's options...])
# Builds OPERATOR again, into the test, with that seed in place of its FILE.
function(add_seeded_test number cases operator file)
  set(name seed_${number}_test)
  file(GLOB seed CONFIGURE_DEPENDS ${FOOTHILL_SEEDS}/${number}_*.txt)
  if(NOT seed)
    foothill_add_seed_test(${name} SEED ${number})  # Reports that it was skipped.
    return()
  endif()
  foothill_add_test(${name} LIBRARIES ${cases} LABELS seeds ENVIRONMENT FOOTHILL_CHECK=error)
  foothill_add_operator(${name} DIRECTORY ${PROJECT_SOURCE_DIR}/kernels/${operator} ANY_CHIP
                        REPLACE ${file} ${seed} ${ARGN})
endfunction()

add_seeded_test(001 dot_cases dot op_host/arch35/dot_tiling_arch35.cpp KERNELS_OF opapi)
add_seeded_test(002 zero_cases zeros_like op_host/arch35/zeros_like_tiling_arch35.cpp
                KERNELS_OF opapi)
add_seeded_test(003 dynamic_quant_cases dynamic_quant op_kernel/dynamic_quant_apt.cpp)
if(TARGET seed_003_test)
  foothill_add_operator(seed_003_test DIRECTORY ${PROJECT_SOURCE_DIR}/kernels/dynamic_quant_v2
                        KERNELS_OF opapi)
endif()
