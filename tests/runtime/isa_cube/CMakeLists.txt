foothill_add_test(isa_cube_test
  SOURCES cube_rig.cc layout_test.cc load_test.cc multiply_test.cc store_test.cc
  LIBRARIES hwy::hwy)
