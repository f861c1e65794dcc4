find_package(GTest CONFIG REQUIRED)
include(GoogleTest)

set(FOOTHILL_SEEDS ${PROJECT_SOURCE_DIR}/../shared/seeds CACHE PATH "Folder of the seed files")

add_subdirectory(support)

# Builds the tests with the label `sanitize`, which CI also runs under the sanitizers.
add_custom_target(sanitize_tests)

# foothill_add_test(NAME SOURCES files... [LIBRARIES targets...] [LABELS labels...]
#                   [ENVIRONMENT NAME=value...])
# A GoogleTest program that sees the toolkit as a user does. It runs as one CTest test.
function(foothill_add_test name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;LIBRARIES;LABELS;ENVIRONMENT")
  add_executable(${name} ${arg_SOURCES})
  foothill_compile_in_batches(${name})
  # Tests are compiled far more often than they are hot. Findings need the line tables.
  target_compile_options(${name} PRIVATE -O0 -g1)
  target_link_libraries(${name} PRIVATE foothill foothill_test_support ${arg_LIBRARIES})
  add_test(NAME ${name} COMMAND ${name} --gtest_brief=1)
  set_tests_properties(${name} PROPERTIES
    LABELS "${arg_LABELS}" ENVIRONMENT "${arg_ENVIRONMENT}" TIMEOUT 300)
  if(sanitize IN_LIST arg_LABELS)
    add_dependencies(sanitize_tests ${name})
  endif()
endfunction()

# foothill_add_seed_test(NAME SEED number SOURCES files... [OPTIONS driver-options...])
# A test that builds one of the vendor's files, unmodified, from FOOTHILL_SEEDS. Those files may not be
# distributed, so where the folder lacks it the test is skipped.
function(foothill_add_seed_test name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "SEED" "SOURCES;OPTIONS")
  file(GLOB seed CONFIGURE_DEPENDS ${FOOTHILL_SEEDS}/${arg_SEED}_*.txt)
  if(seed)
    foothill_add_test(${name} SOURCES ${arg_SOURCES} LABELS seeds)
    foothill_target_kernels(${name} SOURCES ${seed} OPTIONS ${arg_OPTIONS})
  else()
    set(reason "Skipped: ${FOOTHILL_SEEDS} has no seed ${arg_SEED}")
    message(STATUS "${name}: ${reason}")
    add_test(NAME ${name} COMMAND ${CMAKE_COMMAND} -E echo ${reason})
    set_tests_properties(${name} PROPERTIES LABELS seeds SKIP_REGULAR_EXPRESSION Skipped)
  endif()
endfunction()

# The folders mirror the source tree.
file(GLOB suites CONFIGURE_DEPENDS */CMakeLists.txt */*/CMakeLists.txt)
list(FILTER suites EXCLUDE REGEX "/tests/support/CMakeLists.txt$")
foreach(suite IN LISTS suites)
  cmake_path(GET suite PARENT_PATH directory)
  add_subdirectory(${directory})
endforeach()
