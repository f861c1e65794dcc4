# Each folder is one front end. What it keeps under include/ is installed in the toolkit's include/.
file(GLOB front_ends CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(front_end IN LISTS front_ends)
  cmake_path(GET front_end PARENT_PATH directory)
  foothill_toolkit_directory(${directory}/include include)
  add_subdirectory(${directory})
endforeach()
