# find_package(ASC): makes the language ASC available to project() and enable_language().
get_filename_component(_asc_modules "${CMAKE_CURRENT_LIST_DIR}" REALPATH)
list(APPEND CMAKE_MODULE_PATH "${_asc_modules}")
if(NOT DEFINED ASCEND_CANN_PACKAGE_PATH)
  get_filename_component(ASCEND_CANN_PACKAGE_PATH "${_asc_modules}/../../.." ABSOLUTE)
endif()
# Projects build their include paths from it, with or without set_env.sh.
if(NOT DEFINED ENV{ASCEND_HOME_PATH})
  get_filename_component(_asc_root "${_asc_modules}/../../.." ABSOLUTE)
  set(ENV{ASCEND_HOME_PATH} "${_asc_root}")
  unset(_asc_root)
endif()
unset(_asc_modules)

include("${CMAKE_CURRENT_LIST_DIR}/AscendcFunctions.cmake" OPTIONAL)
