# The entry of classic kernel-launch projects. They enable only C and C++, and keep kernels in .cpp
# files, so the driver runs from custom commands. As with the vendor's, a kernel file sees only the
# settings of the ascendc_* functions, not those of its directory or target.
if(CMAKE_VERSION VERSION_LESS 3.21)
  message(FATAL_ERROR "Foothill needs CMake 3.21 or later; this is ${CMAKE_VERSION}.")
endif()
cmake_policy(VERSION 3.21)

file(REAL_PATH ${CMAKE_CURRENT_LIST_DIR} _ascendc_root)
cmake_path(SET _ascendc_root NORMALIZE ${_ascendc_root}/../../..)
include(${_ascendc_root}/lib/cmake/Foothill/FoothillChips.cmake)
include(${_ascendc_root}/lib/cmake/Foothill/FoothillTargets.cmake)
include(${_ascendc_root}/lib/cmake/ASC/AscendcSettings.cmake)

foothill_require_chip("${SOC_VERSION}" _ascendc_chip _ascendc_arch)
if(NOT RUN_MODE)
  set(RUN_MODE npu)
elseif(NOT RUN_MODE MATCHES "^(npu|sim|cpu)$")
  message(FATAL_ERROR "RUN_MODE must be npu, sim or cpu, not '${RUN_MODE}'.")
endif()
if(NOT ASCEND_CANN_PACKAGE_PATH)
  set(ASCEND_CANN_PACKAGE_PATH ${_ascendc_root})
endif()
if(NOT CMAKE_CXX_COMPILER_LOADED)
  enable_language(CXX)
endif()

if(NOT TARGET host_intf_pub)
  add_library(host_intf_pub INTERFACE)
  target_compile_features(host_intf_pub INTERFACE cxx_std_17)
  target_compile_options(host_intf_pub INTERFACE -fPIC)
  target_compile_definitions(host_intf_pub INTERFACE _GLIBCXX_USE_CXX11_ABI=0)
  target_link_libraries(host_intf_pub INTERFACE Foothill::ascendcl)
endif()

# Compiles SOURCES with the settings of NAME, and names the objects in OBJECTS_VARIABLE. Their
# launchers are declared in <build>/include/NAME.
function(_ascendc_compile name sources objects_variable)
  if(NOT sources)
    message(FATAL_ERROR "No kernel source was given for ${name}.")
  endif()
  foothill_require_chip("${SOC_VERSION}" chip arch)
  add_library(${name}_interface INTERFACE)
  foreach(setting DEFINITIONS INCLUDES OPTIONS)
    set(${setting} $<GENEX_EVAL:$<TARGET_PROPERTY:${name}_interface,${setting}>>)
  endforeach()
  # Definitions come with or without -D, and any expression may turn out empty.
  set(bare_definitions "$<FILTER:${DEFINITIONS},EXCLUDE,^(-D|$)>")
  set(flags
    --npu-arch=${arch} --npu-soc=${chip} $<$<CONFIG:Debug,RelWithDebInfo>:-g>
    "$<$<STREQUAL:${RUN_MODE},cpu>:--run-mode=cpu$<SEMICOLON>-DFOOTHILL_SYNCHRONOUS_LAUNCHERS>"
    "$<FILTER:${DEFINITIONS},INCLUDE,^-D>"
    "$<FILTER:-D$<JOIN:${bare_definitions},$<SEMICOLON>-D>,EXCLUDE,^-D$>"
    "$<FILTER:-I$<JOIN:${INCLUDES},$<SEMICOLON>-I>,EXCLUDE,^-I$>"
    "$<FILTER:${OPTIONS},INCLUDE,.>")

  set(headers ${CMAKE_BINARY_DIR}/include/${name})
  set(directory ${CMAKE_CURRENT_BINARY_DIR}/CMakeFiles/${name}.kernels)
  file(MAKE_DIRECTORY ${headers} ${directory})
  set(objects)
  list(TRANSFORM sources PREPEND ${CMAKE_CURRENT_SOURCE_DIR}/ REGEX "^[^/]")
  list(REMOVE_DUPLICATES sources)
  foreach(source IN LISTS sources)
    # Projects list their headers too.
    if(source MATCHES "\\.(h|hh|hpp|inc)$")
      continue()
    endif()
    cmake_path(GET source STEM LAST_ONLY stem)
    # Files in different folders may share a name.
    while(${directory}/${stem}.o IN_LIST objects)
      string(APPEND stem _)
    endwhile()
    set(object ${directory}/${stem}.o)
    add_custom_command(OUTPUT ${object} BYPRODUCTS ${headers}/${stem}.launchers
      COMMAND Foothill::cc ${flags} --launchers=${headers}/${stem}.launchers
              -MD -MF ${object}.d -c -x asc ${source} -o ${object}
      DEPENDS ${source} Foothill::cc DEPFILE ${object}.d
      COMMENT "Building kernels of ${source}" COMMAND_EXPAND_LISTS VERBATIM)
    list(APPEND objects ${object})
  endforeach()
  set(${objects_variable} ${objects} PARENT_SCOPE)
endfunction()

# Scripts load these from the install prefix, with or without running `cmake --install` first.
function(_ascendc_add_loadable name objects directory file)
  add_library(${name} MODULE ${objects})
  _ascendc_make_loadable(${name} ${file})
  set_target_properties(${name} PROPERTIES LINKER_LANGUAGE CXX SKIP_BUILD_RPATH ON)
  add_custom_command(TARGET ${name} POST_BUILD
    COMMAND ${CMAKE_COMMAND} -E copy $<TARGET_FILE:${name}>
            ${CMAKE_INSTALL_PREFIX}/${directory}/${file}.o VERBATIM)
  install(TARGETS ${name} LIBRARY DESTINATION ${directory})
endfunction()

function(ascendc_library name type)
  string(TOUPPER ${type} type)
  if(NOT type MATCHES "^(SHARED|STATIC|OBJECT)$")
    message(FATAL_ERROR
      "ascendc_library: the type of ${name} must be SHARED, STATIC or OBJECT, not '${ARGV1}'.")
  endif()
  _ascendc_compile(${name} "${ARGN}" objects)
  if(type STREQUAL "OBJECT")
    foreach(object IN LISTS objects)
      cmake_path(GET object STEM LAST_ONLY stem)
      string(MAKE_C_IDENTIFIER ${name}_${stem} target)
      _ascendc_add_loadable(${target} ${object} single_objects/${name} ${stem})
    endforeach()
    return()
  endif()
  add_library(${name} ${type} ${objects})
  set_target_properties(${name} PROPERTIES LINKER_LANGUAGE CXX
    ARCHIVE_OUTPUT_DIRECTORY ${CMAKE_BINARY_DIR}/lib LIBRARY_OUTPUT_DIRECTORY ${CMAKE_BINARY_DIR}/lib)
  target_include_directories(${name} INTERFACE ${CMAKE_BINARY_DIR}/include/${name})
  _ascendc_publish_library(${name})
  install(DIRECTORY ${CMAKE_BINARY_DIR}/include/${name} DESTINATION include PATTERN *.launchers EXCLUDE)
endfunction()

function(ascendc_fatbin_library name)
  _ascendc_compile(${name} "${ARGN}" objects)
  _ascendc_add_loadable(${name} "${objects}" fatbin/${name} ${name})
endfunction()
