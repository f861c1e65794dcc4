# foothill_target_kernels(TARGET SOURCES files... [OPTIONS driver-options...] [COMPILER program])
#
# Compiles files in the kernel language into TARGET, with its include directories, definitions and
# compile options, and links it with the runtime. Call it in the directory that created TARGET.
# COMPILER takes the place of FOOTHILL_CXX.
# Unlike the language ASC, it works in a build that has yet to build the driver.
function(foothill_target_kernels target)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "COMPILER" "SOURCES;OPTIONS")
  if(arg_UNPARSED_ARGUMENTS OR NOT arg_SOURCES)
    message(FATAL_ERROR "foothill_target_kernels takes a target, SOURCES, OPTIONS and COMPILER")
  endif()
  set(includes "$<TARGET_PROPERTY:${target},INCLUDE_DIRECTORIES>")
  set(definitions "$<TARGET_PROPERTY:${target},COMPILE_DEFINITIONS>")
  set(driver $<TARGET_FILE:Foothill::cc>)
  if(arg_COMPILER)
    list(PREPEND driver "${CMAKE_COMMAND}" -E env "FOOTHILL_CXX=${arg_COMPILER}")
  endif()
  foreach(source IN LISTS arg_SOURCES)
    get_filename_component(source "${source}" ABSOLUTE)
    get_filename_component(name "${source}" NAME)
    # Sources in different folders may share a name.
    file(RELATIVE_PATH relative "${CMAKE_CURRENT_SOURCE_DIR}" "${source}")
    string(MD5 hash "${relative}")
    string(SUBSTRING ${hash} 0 8 hash)
    set(object "${CMAKE_CURRENT_BINARY_DIR}/${target}.kernels/${name}.${hash}.o")
    file(MAKE_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}/${target}.kernels")
    add_custom_command(OUTPUT "${object}"
      COMMAND ${driver}
              "$<$<BOOL:${includes}>:-I$<JOIN:${includes},;-I>>"
              "$<$<BOOL:${definitions}>:-D$<JOIN:${definitions},;-D>>"
              "$<$<CONFIG:Debug,RelWithDebInfo>:-g>"
              "$<TARGET_PROPERTY:${target},COMPILE_OPTIONS>" ${arg_OPTIONS}
              -MD -MF "${object}.d" -o "${object}" -c -x asc "${source}"
      DEPENDS "${source}" Foothill::cc
      DEPFILE "${object}.d"
      COMMENT "Building kernels ${relative}"
      COMMAND_EXPAND_LISTS VERBATIM)
    target_sources(${target} PRIVATE "${object}")
  endforeach()
  # As a property, this suits both signatures of target_link_libraries.
  set_property(TARGET ${target} APPEND PROPERTY LINK_LIBRARIES Foothill::foothill)
  get_target_property(type ${target} TYPE)
  if(type STREQUAL "STATIC_LIBRARY")
    set_property(TARGET ${target} APPEND PROPERTY
      INTERFACE_LINK_LIBRARIES "$<LINK_ONLY:Foothill::foothill>")
  endif()
  set_property(TARGET ${target} PROPERTY LINKER_LANGUAGE CXX)
endfunction()
