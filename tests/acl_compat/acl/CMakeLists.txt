foothill_add_test(acl_test LABELS sanitize
  SOURCES fixture.cc callback_test.cc copy_test.cc device_test.cc event_test.cc failure_test.cc
          init_test.cc memory_test.cc stream_test.cc survival_test.cc)

# With one thread, a stream that held on to it would starve all others.
add_test(NAME acl_test_one_thread
  COMMAND acl_test --gtest_brief=1 --gtest_filter=Stream*:Event*:Callback*:Survival*)
set_tests_properties(acl_test_one_thread PROPERTIES ENVIRONMENT FOOTHILL_THREADS=1 TIMEOUT 300)

find_package(OpenMP COMPONENTS CXX)
foothill_add_test(acl_host_threads_test SOURCES fixture.cc host_threads_test.cc LIBRARIES TBB::tbb
                  $<TARGET_NAME_IF_EXISTS:OpenMP::OpenMP_CXX>)
