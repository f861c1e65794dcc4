foothill_add_python_test(layers_test layers_test.py)
foothill_add_python_test(dev_test dev_test.py)
foothill_add_python_test(findings_page_test findings_page_test.py)
foothill_add_python_test(install_test install_test.py CASES InstalledTreeTest PackageTest)
foothill_add_python_test(fetch_content_test install_test.py CASES FetchContentTest LABELS rebuilds)
set_tests_properties(fetch_content_test PROPERTIES TIMEOUT 1800)
# These two run the build tool or CMake's installer in the build directory.
set_tests_properties(dev_test install_test PROPERTIES RESOURCE_LOCK build_directory)
add_test(NAME support_page_test
  COMMAND python3 ${PROJECT_SOURCE_DIR}/scripts/support_page.py --check)
