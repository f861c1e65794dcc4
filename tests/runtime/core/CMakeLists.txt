foothill_add_test(core_test
  SOURCES blocks_test.cc cross_core_test.cc fault_test.cc pipes_test.cc preemption_test.cc
  LABELS sanitize ENVIRONMENT FOOTHILL_THREADS=3)
target_compile_options(core_test PRIVATE -fstack-clash-protection)

# All the cores of a launch must be alive together even on one thread.
add_test(NAME core_test_one_thread COMMAND core_test --gtest_brief=1)
set_tests_properties(core_test_one_thread PROPERTIES
  LABELS sanitize ENVIRONMENT FOOTHILL_THREADS=1 TIMEOUT 300)
