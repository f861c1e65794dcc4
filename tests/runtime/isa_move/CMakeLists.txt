foothill_add_test(move_test SOURCES move_test.cc copy_calls_test.cc LIBRARIES hwy::hwy)
