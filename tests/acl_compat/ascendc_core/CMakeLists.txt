foothill_add_test(ascendc_core_test
  SOURCES debug_test.cc internals_test.cc library_test.cc pipe_test.cc queue_test.cc scalar_test.cc
          sync_test.cc tensor_test.cc)
foothill_add_test(ascendc_switches_test SOURCES switches_test.cc)
foothill_add_python_test(ascendc_table table_test.py)
