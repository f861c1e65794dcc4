# The generator behind foothill_add_operator. It is a library with a main, since it learns an
# operator's definition by being linked with it. It reads source with the driver's tokenizer.
file(GLOB sources CONFIGURE_DEPENDS *.cc)
list(FILTER sources EXCLUDE REGEX "/main\\.cc$")
add_library(foothill_opbuild_code STATIC ${sources})
foothill_compile_in_batches(foothill_opbuild_code)
target_link_libraries(foothill_opbuild_code PUBLIC foothill_driver foothill_gert_headers)
set_target_properties(foothill_opbuild_code foothill_driver PROPERTIES POSITION_INDEPENDENT_CODE ON)

add_library(foothill_opbuild SHARED main.cc)
add_library(Foothill::opbuild ALIAS foothill_opbuild)
target_link_libraries(foothill_opbuild PRIVATE foothill_opbuild_code foothill)
set_target_properties(foothill_opbuild PROPERTIES
  LIBRARY_OUTPUT_DIRECTORY ${FOOTHILL_TOOLKIT}/lib64)
add_dependencies(foothill_toolkit foothill_opbuild)
install(TARGETS foothill_opbuild LIBRARY DESTINATION lib64)

foothill_toolkit_file(FoothillOperators.cmake lib/cmake/Foothill/FoothillOperators.cmake)
include(${FOOTHILL_TOOLKIT}/lib/cmake/Foothill/FoothillChips.cmake)
include(FoothillOperators.cmake)
