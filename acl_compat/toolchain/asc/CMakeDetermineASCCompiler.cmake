get_filename_component(CMAKE_ASC_TOOLKIT "${CMAKE_CURRENT_LIST_DIR}/../../.." ABSOLUTE)
if(NOT CMAKE_ASC_COMPILER)
  set(CMAKE_ASC_COMPILER "${CMAKE_ASC_TOOLKIT}/bin/bisheng" CACHE FILEPATH "ASC compiler")
elseif(NOT IS_ABSOLUTE "${CMAKE_ASC_COMPILER}")
  find_program(_ASC_COMPILER_PATH "${CMAKE_ASC_COMPILER}" HINTS "${CMAKE_ASC_TOOLKIT}/bin")
  if(_ASC_COMPILER_PATH)
    set(CMAKE_ASC_COMPILER "${_ASC_COMPILER_PATH}")
  endif()
  unset(_ASC_COMPILER_PATH CACHE)
endif()

if(NOT CMAKE_ASC_SOURCE_FILE_EXTENSIONS)
  set(CMAKE_ASC_SOURCE_FILE_EXTENSIONS asc)
endif()
# A project may have no other language to find these.
find_program(CMAKE_AR ar)
find_program(CMAKE_RANLIB ranlib)
mark_as_advanced(CMAKE_ASC_COMPILER CMAKE_AR CMAKE_RANLIB)

set(CMAKE_ASC_COMPILER_ENV_VAR ASC)
configure_file("${CMAKE_CURRENT_LIST_DIR}/CMakeASCCompiler.cmake.in"
               "${CMAKE_PLATFORM_INFO_DIR}/CMakeASCCompiler.cmake" @ONLY)
