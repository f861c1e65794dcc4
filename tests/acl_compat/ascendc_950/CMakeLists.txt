foothill_add_test(ascendc_950_test SOURCES copies_test.cc core_test.cc math_test.cc vector_test.cc)
target_compile_definitions(ascendc_950_test PRIVATE __NPU_ARCH__=3510)
