foothill_add_test(races_test SOURCES kernel_races_test.cc stream_races_test.cc)
foothill_target_kernels(races_test SOURCES pointer_races.asc)
# What is found must not depend on the order in which cores run.
add_test(NAME races_on_one_thread_test COMMAND races_test --gtest_brief=1)
set_tests_properties(races_on_one_thread_test PROPERTIES ENVIRONMENT FOOTHILL_THREADS=1 TIMEOUT 300)
