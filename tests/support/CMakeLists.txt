add_library(foothill_test_support INTERFACE)
target_link_libraries(foothill_test_support INTERFACE foothill_options GTest::gmock GTest::gtest_main)
# After the toolkit's headers, so that installed ones are found where a user would find them.
target_compile_options(foothill_test_support INTERFACE -idirafter${PROJECT_SOURCE_DIR})
