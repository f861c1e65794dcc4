foothill_add_test(intrinsics_test SOURCES vector_test.cc cube_test.cc)
foothill_target_kernels(intrinsics_test SOURCES built_in.asc)
