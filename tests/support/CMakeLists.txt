add_library(foothill_test_support STATIC kernel_test.cc)
target_compile_options(foothill_test_support PRIVATE -O1)
target_link_libraries(foothill_test_support
  PUBLIC foothill foothill_options GTest::gmock GTest::gtest_main)
# After the toolkit's headers, so that installed ones are found where a user would find them.
target_compile_options(foothill_test_support PUBLIC -idirafter${PROJECT_SOURCE_DIR})
