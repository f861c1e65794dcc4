# The ascendc_* functions of find_package(ASC). Their libraries are ordinary targets whose sources
# are in the ASC language, whatever their suffix. No launcher is generated.
include_guard(GLOBAL)
cmake_policy(VERSION 3.21)

include(${CMAKE_CURRENT_LIST_DIR}/../Foothill/FoothillTargets.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/AscendcSettings.cmake)

function(ascendc_library name type)
  if(NOT type MATCHES "^(SHARED|STATIC)$")
    message(FATAL_ERROR "ascendc_library: the type of ${name} must be SHARED or STATIC, not '${type}'.")
  elseif(ENABLE_ACLRT_LAUNCH)
    message(FATAL_ERROR "ascendc_library: Foothill does not support ENABLE_ACLRT_LAUNCH. "
                        "Include ascendc.cmake for libraries with aclrtlaunch_* functions.")
  endif()
  set_source_files_properties(${ARGN} PROPERTIES LANGUAGE ASC)
  add_library(${name} ${type} ${ARGN})
  _ascendc_publish_library(${name})
endfunction()

function(ascendc_fatbin_library name)
  set_source_files_properties(${ARGN} PROPERTIES LANGUAGE ASC)
  add_library(${name} MODULE ${ARGN})
  _ascendc_make_loadable(${name} ${name})
  install(TARGETS ${name} LIBRARY DESTINATION fatbin/${name})
endfunction()
