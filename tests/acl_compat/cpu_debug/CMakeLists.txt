foothill_add_test(cpu_debug_test SOURCES cpu_debug_test.cc platform_test.cc)
target_compile_definitions(cpu_debug_test PRIVATE ASCENDC_CPU_DEBUG=1)

# A user's project, which finds the package as the vendor's samples do.
function(add_project_test name chip)
  add_test(NAME ${name} COMMAND ${CMAKE_CTEST_COMMAND} --build-and-test
    ${CMAKE_CURRENT_SOURCE_DIR}/project ${CMAKE_CURRENT_BINARY_DIR}/${name}
    --build-generator ${CMAKE_GENERATOR}
    --build-options -DSOC_VERSION=${chip} -DCMAKE_CXX_COMPILER=${CMAKE_CXX_COMPILER}
                    -DCMAKE_PREFIX_PATH=${FOOTHILL_TOOLKIT}/tools/tikicpulib/lib/cmake
    --test-command count_cores)
  set_tests_properties(${name} PROPERTIES PASS_REGULAR_EXPRESSION "${ARGN}")
endfunction()
add_project_test(tikicpulib_project Ascend910B3 "20 cube and 40 vector cores met")
add_project_test(tikicpulib_unmodelled_chip Ascend310P3 "does not model the chip Ascend310P3")
