# libfoothill.so: the one library that holds all machine state.
add_library(foothill SHARED)
add_library(Foothill::foothill ALIAS foothill)
set_target_properties(foothill PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${FOOTHILL_TOOLKIT}/lib64)
target_include_directories(foothill INTERFACE $<BUILD_INTERFACE:${FOOTHILL_TOOLKIT}/include>)
target_compile_features(foothill INTERFACE cxx_std_17)
# -g1 would lower the level of a build that already has debugging information.
target_compile_options(foothill INTERFACE
  $<$<NOT:$<CONFIG:Debug,RelWithDebInfo>>:-g1> ${FOOTHILL_KERNEL_FLAGS})
target_link_libraries(foothill PRIVATE foothill_options)
# Never unloaded: its threads and signal handlers outlive any dlclose.
target_link_options(foothill PRIVATE LINKER:-z,nodelete LINKER:-Bsymbolic-functions)
add_dependencies(foothill foothill_toolkit_files)
add_dependencies(foothill_toolkit foothill)
install(TARGETS foothill LIBRARY DESTINATION lib64)

# foothill_add_component(NAME DIRECTORY [libraries...])
# Adds the sources under DIRECTORY to libfoothill, as the object library foothill_NAME.
function(foothill_add_component name directory)
  cmake_path(ABSOLUTE_PATH directory)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${directory}/*.cc)
  add_library(foothill_${name} OBJECT ${sources})
  set_target_properties(foothill_${name} PROPERTIES
    POSITION_INDEPENDENT_CODE ON CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)
  foothill_compile_in_batches(foothill_${name})
  foreach(source IN LISTS sources)
    # A file with SIMD loops includes itself for each kind of CPU.
    file(STRINGS ${source} has_simd REGEX "hwy/foreach_target.h" LIMIT_COUNT 1)
    if(has_simd)
      set_source_files_properties(${source} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
    endif()
  endforeach()
  target_include_directories(foothill_${name} PUBLIC ${PROJECT_SOURCE_DIR})
  # Optimised in every build type: a project that fetches Foothill into a Debug build still wants speed.
  target_compile_options(foothill_${name} PRIVATE -O2)
  target_link_libraries(foothill_${name} PUBLIC foothill_options ${ARGN}
    absl::any_invocable absl::cleanup absl::flat_hash_map absl::btree absl::function_ref absl::inlined_vector
    absl::span absl::str_format absl::strings)
  target_link_libraries(foothill PRIVATE foothill_${name})
endfunction()
