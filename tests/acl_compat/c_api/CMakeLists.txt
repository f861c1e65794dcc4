foothill_add_test(c_api_test SOURCES c_api_test.cc)
foothill_target_kernels(c_api_test SOURCES beside_ascendc.asc)
