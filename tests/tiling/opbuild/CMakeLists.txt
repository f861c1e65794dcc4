foothill_add_test(opbuild_test SOURCES keys_test.cc LIBRARIES foothill_opbuild_code)

foothill_add_python_test(operator_project_test project_test.py)
# It runs CMake's installer in the build directory.
set_tests_properties(operator_project_test PROPERTIES RESOURCE_LOCK build_directory)
