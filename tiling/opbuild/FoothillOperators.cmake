# foothill_add_operator(TARGET DIRECTORY folder [SOC chip] [ANY_CHIP]
#                       [INCLUDE_DIRECTORIES folders...] [DEFINITIONS definitions...]
#                       [KERNEL_OPTIONS driver-options...]
#                       [REPLACE file replacement...] [KERNELS_OF target])
#
# Builds the operators of a folder that has op_host, op_kernel and perhaps op_api into TARGET, a
# shared library that it creates unless it exists. Whatever links TARGET can include their aclnn
# headers. The host code is also the object library TARGET_<folder>_host, for tests of a tiling.
# docs/operators.md describes the options.
function(foothill_add_operator target)
  cmake_parse_arguments(PARSE_ARGV 1 arg "ANY_CHIP" "DIRECTORY;SOC;KERNELS_OF"
                        "INCLUDE_DIRECTORIES;DEFINITIONS;KERNEL_OPTIONS;REPLACE")
  if(arg_UNPARSED_ARGUMENTS OR arg_KEYWORDS_MISSING_VALUES OR NOT arg_DIRECTORY)
    message(FATAL_ERROR "foothill_add_operator takes a target and DIRECTORY, and optionally SOC, "
      "ANY_CHIP, INCLUDE_DIRECTORIES, DEFINITIONS, KERNEL_OPTIONS, REPLACE and KERNELS_OF")
  endif()
  get_filename_component(folder "${arg_DIRECTORY}" ABSOLUTE)
  foreach(part op_host op_kernel)
    if(NOT IS_DIRECTORY "${folder}/${part}")
      message(FATAL_ERROR "foothill_add_operator: ${folder} has no folder ${part}")
    endif()
  endforeach()
  get_filename_component(name "${folder}" NAME)
  string(MAKE_C_IDENTIFIER "${name}" name)
  set(stem ${target}_${name})
  set(output "${CMAKE_CURRENT_BINARY_DIR}/${target}.operators/${name}")
  file(MAKE_DIRECTORY "${output}/include")

  set(includes "${folder}/op_host" "${folder}/op_kernel" "${folder}")
  if(IS_DIRECTORY "${folder}/include")
    list(APPEND includes "${folder}/include")
  endif()
  foreach(directory IN LISTS arg_INCLUDE_DIRECTORIES)
    get_filename_component(directory "${directory}" ABSOLUTE)
    list(APPEND includes "${directory}")
  endforeach()

  _foothill_operator_sources(host_sources "${folder}/op_host")
  if(arg_SOC)
    foothill_require_chip("${arg_SOC}" chip arch)
    # The two architectures' tilings may define the same names.
    set(other_architecture arch35)
    if(arch EQUAL 3510)
      set(other_architecture arch22)
    endif()
    _foothill_operator_sources(other_sources "${folder}/op_host/${other_architecture}")
    list(REMOVE_ITEM host_sources ${other_sources})
  endif()
  _foothill_operator_sources(api_sources "${folder}/op_api")
  if(NOT host_sources)
    message(FATAL_ERROR "foothill_add_operator: ${folder}/op_host has no .cpp or .cc file")
  endif()
  set(options)
  _foothill_operator_replace(host_sources options ${arg_REPLACE})
  if(api_sources)
    list(APPEND options --inner)
  endif()

  # A header that both sides have under one name is each side's own.
  set(kernel_includes "${folder}/op_kernel" ${includes})
  list(TRANSFORM kernel_includes PREPEND -I)
  list(TRANSFORM arg_DEFINITIONS PREPEND -D OUTPUT_VARIABLE definitions)
  set(driver $<TARGET_FILE:Foothill::cc> ${kernel_includes} ${definitions}
      "$<$<CONFIG:Debug,RelWithDebInfo>:-g>" ${arg_KERNEL_OPTIONS})
  if(arg_SOC)
    list(APPEND options --arch=${arch})
  endif()
  if(arg_ANY_CHIP)
    list(APPEND driver -DFOOTHILL_KEEP_REPORTED_CHIP)
  elseif(arg_SOC)
    list(APPEND driver --npu-soc=${chip})
  endif()

  add_library(${stem}_host OBJECT ${host_sources})
  target_include_directories(${stem}_host PUBLIC ${includes})
  target_compile_definitions(${stem}_host PUBLIC ${arg_DEFINITIONS}
                                          PRIVATE FOOTHILL_DESCRIBE_OPERATOR)
  target_link_libraries(${stem}_host PUBLIC Foothill::foothill)
  # Libraries may each have their own version of an operator.
  set_target_properties(${stem}_host PROPERTIES POSITION_INDEPENDENT_CODE ON
    CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)

  add_executable(${stem}_generator)
  target_link_libraries(${stem}_generator PRIVATE Foothill::opbuild ${stem}_host)
  set_target_properties(${stem}_generator PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${output}")
  set(arguments "${output}" "${folder}/op_kernel" ${options} -- ${driver})

  add_custom_command(OUTPUT "${output}/entries.cpp" "${output}/kernels.txt"
    COMMAND ${stem}_generator describe ${arguments}
    DEPENDS ${stem}_generator
    COMMENT "Generating the aclnn entries of ${name}"
    COMMAND_EXPAND_LISTS VERBATIM)
  add_custom_target(${stem}_entries DEPENDS "${output}/entries.cpp")
  if(TARGET foothill_lint_inputs)
    add_dependencies(foothill_lint_inputs ${stem}_entries)
  endif()

  if(NOT TARGET ${target})
    add_library(${target} SHARED)
  endif()
  get_target_property(type ${target} TYPE)
  if(NOT type MATCHES "^(SHARED_LIBRARY|MODULE_LIBRARY|EXECUTABLE)$")
    message(FATAL_ERROR "foothill_add_operator: ${target} must be a shared library or a program. "
      "From an archive, the linker would leave out the files that register an operator.")
  endif()
  if(arg_KERNELS_OF)
    if(NOT TARGET ${arg_KERNELS_OF}_${name}_kernels)
      message(FATAL_ERROR "foothill_add_operator: ${arg_KERNELS_OF} has no kernels of ${name}")
    endif()
    set(kernels ${arg_KERNELS_OF}_${name}_kernels)
  else()
    set(kernels ${stem}_kernels)
    # Not on the generator itself, which is linked again after every edit to host code.
    set(generator_code "$<TARGET_FILE:Foothill::opbuild>")
    if(TARGET foothill_opbuild_code)
      set(generator_code foothill_opbuild_code)
    endif()
    add_custom_command(OUTPUT "${output}/kernels.o"
      COMMAND ${stem}_generator compile ${arguments}
      DEPENDS "${output}/kernels.txt" Foothill::cc ${generator_code}
      DEPFILE "${output}/kernels.o.d"
      COMMENT "Building the kernels of ${name}"
      COMMAND_EXPAND_LISTS VERBATIM)
    add_custom_target(${kernels} DEPENDS "${output}/kernels.o")
    add_dependencies(${kernels} ${stem}_entries)
    set_property(TARGET ${kernels} PROPERTY FOOTHILL_OBJECT "${output}/kernels.o")
  endif()
  get_target_property(object ${kernels} FOOTHILL_OBJECT)

  add_library(${stem}_api OBJECT "${output}/entries.cpp" ${api_sources})
  target_include_directories(${stem}_api PRIVATE "${output}/include" ${includes})
  target_link_libraries(${stem}_api PRIVATE ${stem}_host)
  set_target_properties(${stem}_api PROPERTIES POSITION_INDEPENDENT_CODE ON)
  add_dependencies(${stem}_api ${stem}_entries)

  set_source_files_properties("${object}" TARGET_DIRECTORY ${target}
    PROPERTIES GENERATED ON EXTERNAL_OBJECT ON)
  target_sources(${target} PRIVATE
    $<TARGET_OBJECTS:${stem}_host> $<TARGET_OBJECTS:${stem}_api> "${object}")
  add_dependencies(${target} ${kernels} ${stem}_entries)
  if(api_sources)
    target_include_directories(${target} PUBLIC "$<BUILD_INTERFACE:${folder}/op_api>")
  else()
    target_include_directories(${target} PUBLIC "$<BUILD_INTERFACE:${output}/include>")
  endif()
  # As properties, these suit both signatures of target_link_libraries.
  foreach(property LINK_LIBRARIES INTERFACE_LINK_LIBRARIES)
    set_property(TARGET ${target} APPEND PROPERTY ${property} Foothill::foothill)
  endforeach()
  set_property(TARGET ${target} PROPERTY LINKER_LANGUAGE CXX)
endfunction()

function(_foothill_operator_sources variable folder)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS "${folder}/*.cpp" "${folder}/*.cc")
  set(${variable} "${sources}" PARENT_SCOPE)
endfunction()

# Swaps host sources in the list SOURCES_VARIABLE, and leaves the other pairs of files to the
# generator, in OPTIONS_VARIABLE. A replacement finds the headers that the original would.
function(_foothill_operator_replace sources_variable options_variable)
  set(pairs ${ARGN})
  while(pairs)
    list(POP_FRONT pairs original replacement)
    get_filename_component(original "${original}" ABSOLUTE BASE_DIR "${folder}")
    get_filename_component(replacement "${replacement}" ABSOLUTE)
    foreach(file "${original}" "${replacement}")
      if(NOT EXISTS "${file}" OR IS_DIRECTORY "${file}")
        message(FATAL_ERROR "foothill_add_operator: REPLACE takes pairs of files; ${file} is not one")
      endif()
    endforeach()
    if(original IN_LIST ${sources_variable})
      list(REMOVE_ITEM ${sources_variable} "${original}")
      list(APPEND ${sources_variable} "${replacement}")
      get_filename_component(beside "${original}" DIRECTORY)
      set_source_files_properties("${replacement}" PROPERTIES
        LANGUAGE CXX COMPILE_OPTIONS "-iquote;${beside};-x;c++")
    else()
      list(APPEND ${options_variable} --replace "${original}" "${replacement}")
    endif()
  endwhile()
  set(${sources_variable} "${${sources_variable}}" PARENT_SCOPE)
  set(${options_variable} "${${options_variable}}" PARENT_SCOPE)
endfunction()
