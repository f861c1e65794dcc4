foothill_add_test(elementwise_test
  SOURCES arithmetic_test.cc conversion_test.cc lanes_test.cc narrow_reference.cc reference.cc
  LIBRARIES hwy::hwy)
# The reference runs some ten million times.
set_source_files_properties(narrow_reference.cc reference.cc PROPERTIES COMPILE_OPTIONS -O1)
