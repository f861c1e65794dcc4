# How CMake compiles and links the language ASC.
include(CMakeCommonLanguageInclude)

set(CMAKE_ASC_FLAGS_INIT "$ENV{ASCFLAGS} ${CMAKE_ASC_FLAGS_INIT}")
string(APPEND CMAKE_ASC_FLAGS_DEBUG_INIT " -O0 -g")
string(APPEND CMAKE_ASC_FLAGS_RELEASE_INIT " -O3 -DNDEBUG")
string(APPEND CMAKE_ASC_FLAGS_RELWITHDEBINFO_INIT " -O2 -g -DNDEBUG")
string(APPEND CMAKE_ASC_FLAGS_MINSIZEREL_INIT " -Os -DNDEBUG")
cmake_initialize_per_config_variable(CMAKE_ASC_FLAGS "Flags used by the ASC compiler")

set(_asc_target "")
if(CMAKE_ASC_ARCHITECTURES)
  list(APPEND _asc_target "--npu-arch=${CMAKE_ASC_ARCHITECTURES}")
endif()
if(CMAKE_ASC_RUN_MODE)
  list(APPEND _asc_target "--run-mode=${CMAKE_ASC_RUN_MODE}")
endif()
if(CMAKE_ASC_ENABLE_SIMT)
  list(APPEND _asc_target --enable-simt)
endif()
# The driver knows which targets there are. Asking now refuses one before anything is built.
execute_process(COMMAND "${CMAKE_ASC_COMPILER}" ${_asc_target} --help
  RESULT_VARIABLE _asc_status OUTPUT_QUIET ERROR_VARIABLE _asc_problem)
if(NOT _asc_status EQUAL 0)
  message(FATAL_ERROR "${_asc_problem}"
    "These come from CMAKE_ASC_ARCHITECTURES, CMAKE_ASC_RUN_MODE and CMAKE_ASC_ENABLE_SIMT.")
endif()
if(CMAKE_ASC_STANDARD)
  list(APPEND _asc_target "-std=c++${CMAKE_ASC_STANDARD}")
endif()
string(JOIN " " _asc_target ${_asc_target})

set(CMAKE_INCLUDE_FLAG_ASC -I)
set(CMAKE_INCLUDE_SYSTEM_FLAG_ASC "-isystem ")
set(CMAKE_ASC_COMPILE_OPTIONS_PIC -fPIC)
set(CMAKE_ASC_COMPILE_OPTIONS_VISIBILITY -fvisibility=)
set(CMAKE_ASC_COMPILE_OPTIONS_WARNING_AS_ERROR -Werror)
set(CMAKE_DEPFILE_FLAGS_ASC "-MD -MT <DEP_TARGET> -MF <DEP_FILE>")
set(CMAKE_ASC_DEPFILE_FORMAT gcc)
# Without this, Make rebuilds nothing when a header changes.
set(CMAKE_ASC_DEPENDS_USE_COMPILER TRUE)

set(CMAKE_ASC_LINKER_WRAPPER_FLAG -Wl,)
set(CMAKE_ASC_LINKER_WRAPPER_FLAG_SEP ,)
set(CMAKE_SHARED_LIBRARY_SONAME_ASC_FLAG -Wl,-soname,)
set(CMAKE_EXE_EXPORTS_ASC_FLAG -rdynamic)
foreach(_asc_kind EXECUTABLE SHARED_LIBRARY)
  set(CMAKE_${_asc_kind}_RUNTIME_ASC_FLAG -Wl,-rpath,)
  set(CMAKE_${_asc_kind}_RUNTIME_ASC_FLAG_SEP :)
  set(CMAKE_${_asc_kind}_RPATH_LINK_ASC_FLAG -Wl,-rpath-link,)
endforeach()

set(_asc_linker <CMAKE_ASC_COMPILER>)
if(CMAKE_ASC_COMPILER_LINKER)
  set(_asc_linker "${CMAKE_ASC_COMPILER_LINKER}")
endif()
set(_asc_archiver <CMAKE_AR>)
if(CMAKE_ASC_COMPILER_AR)
  set(_asc_archiver "${CMAKE_ASC_COMPILER_AR}")
endif()

string(JOIN " " CMAKE_ASC_COMPILE_OBJECT ${CMAKE_ASC_COMPILER_LAUNCHER} <CMAKE_ASC_COMPILER>
  ${_asc_target} "<DEFINES> <INCLUDES> <FLAGS> -o <OBJECT> -c -x asc <SOURCE>")
string(JOIN " " CMAKE_ASC_LINK_EXECUTABLE ${CMAKE_ASC_LINKER_LAUNCHER} ${_asc_linker}
  "<FLAGS> <CMAKE_ASC_LINK_FLAGS> <LINK_FLAGS> <OBJECTS> -o <TARGET> <LINK_LIBRARIES>")
string(JOIN " " CMAKE_ASC_CREATE_SHARED_LIBRARY ${CMAKE_ASC_LINKER_LAUNCHER} ${_asc_linker}
  "-shared <LANGUAGE_COMPILE_FLAGS> <LINK_FLAGS> <SONAME_FLAG><TARGET_SONAME> -o <TARGET>"
  "<OBJECTS> <LINK_LIBRARIES>")
set(CMAKE_ASC_ARCHIVE_CREATE "${_asc_archiver} qc <TARGET> <LINK_FLAGS> <OBJECTS>")
set(CMAKE_ASC_ARCHIVE_APPEND "${_asc_archiver} q <TARGET> <LINK_FLAGS> <OBJECTS>")
set(CMAKE_ASC_ARCHIVE_FINISH "<CMAKE_RANLIB> <TARGET>")

# A module is a kernel binary for aclrtBinaryLoadFromFile, which the vendor names NAME.o.
set(CMAKE_ASC_CREATE_SHARED_MODULE "${CMAKE_ASC_CREATE_SHARED_LIBRARY}")
set(CMAKE_SHARED_MODULE_PREFIX_ASC "")
set(CMAKE_SHARED_MODULE_SUFFIX_ASC .o)

foreach(_asc_name target status problem linker archiver)
  unset(_asc_${_asc_name})
endforeach()
set(CMAKE_ASC_INFORMATION_LOADED 1)
