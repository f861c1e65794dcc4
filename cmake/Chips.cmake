# Reads the runtime's table of chips, so that the CMake packages accept exactly those that it models.
# FOOTHILL_CHIPS has their names, and FOOTHILL_CHIP_ARCHS the matching 2201 or 3510.
set(chip_table ${PROJECT_SOURCE_DIR}/runtime/base/chips.cc)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${chip_table})
file(READ ${chip_table} chip_source)
set(chip_row "Dav([0-9]+)\\(\"([^\"]+)\"")
string(REGEX MATCHALL ${chip_row} chip_rows "${chip_source}")
if(NOT chip_rows)
  message(FATAL_ERROR "${chip_table} has no row that matches ${chip_row}")
endif()
list(TRANSFORM chip_rows REPLACE ${chip_row} "\\1" OUTPUT_VARIABLE FOOTHILL_CHIP_ARCHS)
list(TRANSFORM chip_rows REPLACE ${chip_row} "\\2" OUTPUT_VARIABLE FOOTHILL_CHIPS)

foothill_toolkit_template(cmake/package/FoothillChips.cmake.in lib/cmake/Foothill/FoothillChips.cmake)
