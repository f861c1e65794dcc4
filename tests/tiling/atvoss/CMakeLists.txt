# The tilers and the schedulers only make sense together.
foothill_add_test(atvoss_test SOURCES elementwise_test.cc reduce_test.cc)
target_compile_definitions(atvoss_test PRIVATE __NPU_ARCH__=3510)
# Each of its files needs the host's headers before the kernel's.
set_target_properties(atvoss_test PROPERTIES UNITY_BUILD OFF)
