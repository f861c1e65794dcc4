# A binary for aclrtBinaryLoadFromFile.
add_library(acl_test_binary MODULE)
foothill_target_kernels(acl_test_binary SOURCES binary.asc OPTIONS -fPIC)

foothill_add_test(acl_extended_test LABELS sanitize LIBRARIES ${CMAKE_DL_LIBS}
  SOURCES ../acl/fixture.cc binary_test.cc interface_test.cc memory_test.cc model_test.cc task_test.cc)
target_compile_definitions(acl_extended_test PRIVATE
  TEST_BINARY="$<TARGET_FILE:acl_test_binary>" ACL_HEADERS="${FOOTHILL_TOOLKIT}/include/acl")
add_dependencies(acl_extended_test acl_test_binary)

# With one thread, a model that held on to it would starve its own lanes.
add_test(NAME acl_extended_test_one_thread
  COMMAND acl_extended_test --gtest_brief=1 --gtest_filter=Capture*:BuiltModel*)
set_tests_properties(acl_extended_test_one_thread PROPERTIES ENVIRONMENT FOOTHILL_THREADS=1 TIMEOUT 300)

# The headers are strict C99, and strict C++11.
foreach(check IN ITEMS "c;c99" "c++;c++11")
  list(GET check 0 language)
  list(GET check 1 standard)
  add_test(NAME acl_headers_${standard}
    COMMAND ${CMAKE_C_COMPILER} -x ${language} -std=${standard} -pedantic -Wall -Wextra -Werror
            -fsyntax-only -I${FOOTHILL_TOOLKIT}/include ${CMAKE_CURRENT_SOURCE_DIR}/all_headers.h)
endforeach()
