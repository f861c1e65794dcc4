set(reference ../../runtime/isa_elementwise/narrow_reference.cc ../../runtime/isa_elementwise/reference.cc)
foothill_add_test(ascendc_registers_test
  SOURCES arithmetic_test.cc cast_test.cc lanes_test.cc memory_test.cc rig.cc ${reference}
  LIBRARIES hwy::hwy)
target_compile_definitions(ascendc_registers_test PRIVATE __NPU_ARCH__=3510)
set_source_files_properties(${reference} PROPERTIES COMPILE_OPTIONS -O1)
foothill_target_kernels(ascendc_registers_test SOURCES dialect.asc OPTIONS --npu-arch=dav-3510)
