# The driver shares no code with the runtime, so an edit there recompiles no kernel.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cc)
list(FILTER sources EXCLUDE REGEX "/main\\.cc$")
add_library(foothill_driver STATIC ${sources})
foothill_compile_in_batches(foothill_driver)
target_include_directories(foothill_driver PUBLIC ${PROJECT_SOURCE_DIR})
target_link_libraries(foothill_driver PUBLIC foothill_options)
# Its own share of a compilation is a few percent, and more optimisation only slows its build.
target_compile_options(foothill_driver PUBLIC -O1)

set(chips_2201)
set(chips_3510)
foreach(chip arch IN ZIP_LISTS FOOTHILL_CHIPS FOOTHILL_CHIP_ARCHS)
  string(APPEND chips_${arch} "${chip},")
endforeach()
set_property(SOURCE options.cc PROPERTY COMPILE_DEFINITIONS
  FOOTHILL_DAV_2201_CHIPS="${chips_2201}" FOOTHILL_DAV_3510_CHIPS="${chips_3510}")

add_executable(foothill-cc main.cc)
add_executable(Foothill::cc ALIAS foothill-cc)
target_compile_definitions(foothill-cc PRIVATE FOOTHILL_VERSION="${PROJECT_VERSION}")
target_link_libraries(foothill-cc PRIVATE foothill_driver)
set_target_properties(foothill-cc PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${FOOTHILL_TOOLKIT}/bin)
add_dependencies(foothill-cc foothill_toolkit_files)
add_dependencies(foothill_toolkit foothill-cc)
install(TARGETS foothill-cc RUNTIME DESTINATION bin)
