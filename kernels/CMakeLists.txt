# libopapi: the aclnn operators. They are the 950's, and run whichever chip the process reports.
set(operators dot dynamic_quant dynamic_quant_v2 zeros_like)

foreach(operator IN LISTS operators)
  foothill_add_operator(opapi DIRECTORY ${operator} ANY_CHIP
                        KERNEL_OPTIONS --foothill-no-twin
                                       -Wall -Wextra $<$<BOOL:${FOOTHILL_WERROR}>:-Werror>)
  foreach(part host api)
    target_link_libraries(opapi_${operator}_${part} PRIVATE foothill_options)
  endforeach()
  file(GLOB headers CONFIGURE_DEPENDS ${operator}/op_api/aclnn_*.h)
  foreach(header IN LISTS headers)
    cmake_path(GET header FILENAME name)
    foothill_toolkit_file(${header} include/aclnnop/${name})
  endforeach()
endforeach()

add_library(Foothill::opapi ALIAS opapi)
target_link_libraries(opapi PRIVATE foothill_options)
set_target_properties(opapi PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${FOOTHILL_TOOLKIT}/lib64)
add_dependencies(foothill_toolkit opapi)
install(TARGETS opapi LIBRARY DESTINATION lib64)
# Newer toolkits divide the library.
foreach(part math nn)
  foothill_toolkit_link(lib64/libopapi.so lib64/libopapi_${part}.so)
endforeach()

# The other operators have libraries of their own.
file(GLOB libraries CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(library IN LISTS libraries)
  cmake_path(GET library PARENT_PATH directory)
  add_subdirectory(${directory})
endforeach()
