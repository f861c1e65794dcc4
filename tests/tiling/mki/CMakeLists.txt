add_library(mki_test_image MODULE)
foothill_target_kernels(mki_test_image SOURCES image.asc OPTIONS -fPIC --foothill-no-twin)

add_library(mki_test_entries STATIC)
foothill_target_kernels(mki_test_entries SOURCES entries.asc OPTIONS --foothill-no-twin)

foothill_add_test(mki_test SOURCES mki_test.cc atb_test.cc LIBRARIES mki_test_entries)
target_compile_definitions(mki_test PRIVATE TEST_IMAGE="$<TARGET_FILE:mki_test_image>")
add_dependencies(mki_test mki_test_image)
# Its files use namespaces whose names clash.
set_target_properties(mki_test PROPERTIES UNITY_BUILD OFF)

# It cannot use GoogleTest, which has the new ABI.
add_executable(mki_old_abi_test old_abi.cc)
target_compile_definitions(mki_old_abi_test PRIVATE _GLIBCXX_USE_CXX11_ABI=0)
target_compile_options(mki_old_abi_test PRIVATE -O0)
set_target_properties(mki_old_abi_test PROPERTIES CXX_STANDARD 17)
target_link_libraries(mki_old_abi_test PRIVATE atb foothill_options)
add_test(NAME mki_old_abi_test COMMAND mki_old_abi_test)
