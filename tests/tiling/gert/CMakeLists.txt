foothill_add_test(gert_test SOURCES ascendc_builder_test.cc context_test.cc operator_test.cc
                  LABELS sanitize)

# Host code is often built as C++17 with the old string ABI.
add_library(gert_old_abi_operator MODULE old_abi_operator.cc)
set_target_properties(gert_old_abi_operator PROPERTIES CXX_STANDARD 17)
target_compile_definitions(gert_old_abi_operator PRIVATE _GLIBCXX_USE_CXX11_ABI=0)
target_compile_options(gert_old_abi_operator PRIVATE -O0)
target_link_libraries(gert_old_abi_operator PRIVATE foothill foothill_options)
add_dependencies(gert_test gert_old_abi_operator)
target_compile_definitions(gert_test PRIVATE
  OLD_ABI_OPERATOR="$<TARGET_FILE:gert_old_abi_operator>")
target_link_libraries(gert_test PRIVATE ${CMAKE_DL_LIBS})
