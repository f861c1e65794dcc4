add_library(foothill_test_support STATIC kernel_test.cc)
target_compile_options(foothill_test_support PRIVATE -O1)
target_link_libraries(foothill_test_support
  PUBLIC foothill foothill_options GTest::gmock GTest::gtest_main)
# After the toolkit's headers, so that installed ones are found where a user would find them.
target_compile_options(foothill_test_support PUBLIC -idirafter${PROJECT_SOURCE_DIR})

# foothill_add_python_test(NAME FILE [CASES class...] [LABELS labels...])
# A unittest script. It finds the build in FOOTHILL_BUILD_DIR and the toolkit in FOOTHILL_TOOLKIT.
function(foothill_add_python_test name file)
  cmake_parse_arguments(PARSE_ARGV 2 arg "" "" "CASES;LABELS")
  cmake_path(ABSOLUTE_PATH file)
  add_test(NAME ${name} COMMAND python3 -B ${file} ${arg_CASES})
  set(environment PYTHONPATH=${PROJECT_SOURCE_DIR} FOOTHILL_BUILD_DIR=${PROJECT_BINARY_DIR}
                  FOOTHILL_TOOLKIT=${FOOTHILL_TOOLKIT})
  set_tests_properties(${name} PROPERTIES
    LABELS "${arg_LABELS}" ENVIRONMENT "${environment}" TIMEOUT 600)
endfunction()
