# Host frameworks that name no operator. Each folder is a component of libfoothill.
file(GLOB frameworks CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(framework IN LISTS frameworks)
  cmake_path(GET framework PARENT_PATH directory)
  add_subdirectory(${directory})
endforeach()
