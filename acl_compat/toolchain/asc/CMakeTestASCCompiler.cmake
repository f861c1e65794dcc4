# The driver answers only if it has found a host compiler that it can work with.
execute_process(COMMAND "${CMAKE_ASC_COMPILER}" --version
  RESULT_VARIABLE _asc_status OUTPUT_VARIABLE _asc_version ERROR_VARIABLE _asc_version)
if(NOT _asc_status EQUAL 0)
  file(REMOVE "${CMAKE_PLATFORM_INFO_DIR}/CMakeASCCompiler.cmake")
  message(FATAL_ERROR
    "The ASC compiler ${CMAKE_ASC_COMPILER} does not work (${_asc_status}):\n${_asc_version}")
endif()
string(REGEX REPLACE ",.*Host compiler:([^\n]*).*" ", over\\1" _asc_version "${_asc_version}")
message(STATUS "The ASC compiler is ${_asc_version}")

set(CMAKE_ASC_COMPILER_WORKS TRUE)
configure_file("${CMAKE_CURRENT_LIST_DIR}/CMakeASCCompiler.cmake.in"
               "${CMAKE_PLATFORM_INFO_DIR}/CMakeASCCompiler.cmake" @ONLY)
unset(_asc_status)
unset(_asc_version)
