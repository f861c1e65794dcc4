# The ascendc_* functions that change how a target's kernels compile. A library from ascendc.cmake
# keeps its settings on NAME_interface; any other target compiles its kernels in the ASC language.
include_guard(GLOBAL)
cmake_policy(VERSION 3.21)

function(_ascendc_check_arguments caller name scope)
  if(NOT TARGET ${name} AND NOT TARGET ${name}_interface)
    message(FATAL_ERROR "${caller}: there is no target ${name} yet. Create it before this call.")
  elseif(NOT scope MATCHES "^(PRIVATE|PUBLIC|INTERFACE)$")
    message(FATAL_ERROR "${caller}: PRIVATE must follow the target's name, not '${scope}'.")
  endif()
endfunction()

function(ascendc_compile_definitions name scope)
  _ascendc_check_arguments(${CMAKE_CURRENT_FUNCTION} ${name} ${scope})
  if(TARGET ${name}_interface)
    set_property(TARGET ${name}_interface APPEND PROPERTY DEFINITIONS ${ARGN})
  else()
    target_compile_definitions(${name} ${scope} ${ARGN})
  endif()
endfunction()

function(ascendc_include_directories name scope)
  _ascendc_check_arguments(${CMAKE_CURRENT_FUNCTION} ${name} ${scope})
  if(NOT TARGET ${name}_interface)
    target_include_directories(${name} ${scope} ${ARGN})
    return()
  endif()
  foreach(directory IN LISTS ARGN)
    if(NOT directory MATCHES "^\\$<")
      cmake_path(ABSOLUTE_PATH directory)
    endif()
    set_property(TARGET ${name}_interface APPEND PROPERTY INCLUDES ${directory})
  endforeach()
endfunction()

# One compilation makes both the device code and the host code of a kernel file, so it takes the
# options on both sides of the separator. Those after it also reach the users of host_intf_pub.
function(ascendc_compile_options name scope)
  _ascendc_check_arguments(${CMAKE_CURRENT_FUNCTION} ${name} ${scope})
  set(separator -forward-options-to-host-compiler)
  set(options ${ARGN})
  list(FIND options ${separator} position)
  if(TARGET host_intf_pub AND position GREATER -1)
    list(SUBLIST options ${position} -1 host_options)
    list(REMOVE_ITEM host_options ${separator})
    target_compile_options(host_intf_pub INTERFACE ${host_options})
  endif()
  list(REMOVE_ITEM options ${separator})
  if(NOT TARGET ${name}_interface)
    target_compile_options(${name} ${scope} "$<$<COMPILE_LANGUAGE:ASC>:${options}>")
    return()
  endif()
  foreach(option IN LISTS options)
    if(option MATCHES "^SHELL:(.*)")
      separate_arguments(option UNIX_COMMAND "${CMAKE_MATCH_1}")
    endif()
    set_property(TARGET ${name}_interface APPEND PROPERTY OPTIONS ${option})
  endforeach()
endfunction()

# What both kinds of ascendc_library do once the target exists.
function(_ascendc_publish_library name)
  include(GNUInstallDirs)
  target_link_libraries(${name} PUBLIC Foothill::ascendcl INTERFACE ${CMAKE_DL_LIBS})
  set_target_properties(${name} PROPERTIES
    POSITION_INDEPENDENT_CODE ON INSTALL_RPATH_USE_LINK_PATH ON)
  install(TARGETS ${name} LIBRARY DESTINATION ${CMAKE_INSTALL_LIBDIR}
                          ARCHIVE DESTINATION ${CMAKE_INSTALL_LIBDIR})
endfunction()

# Makes the MODULE library NAME a FILE.o that aclrtBinaryLoadFromFile takes.
function(_ascendc_make_loadable name file)
  target_link_libraries(${name} PRIVATE Foothill::ascendcl)
  # The host may have a function with a kernel's name.
  target_link_options(${name} PRIVATE LINKER:-Bsymbolic)
  set_target_properties(${name} PROPERTIES PREFIX "" OUTPUT_NAME ${file} SUFFIX .o)
endfunction()
