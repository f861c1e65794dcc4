foothill_add_test(ascendc_selection_test
  SOURCES compare_test.cc gather_test.cc reduce_test.cc rearrange_test.cc
  LIBRARIES hwy::hwy)
