cmake_minimum_required(VERSION 3.21)
project(Consumer CXX)

if(REPOSITORY)
  include(FetchContent)
  FetchContent_Declare(Foothill GIT_REPOSITORY ${REPOSITORY} GIT_TAG main)
  FetchContent_MakeAvailable(Foothill)
else()
  find_package(Foothill 0.1 REQUIRED)
endif()

add_executable(plain plain.cc)
target_link_libraries(plain PRIVATE Foothill::foothill)

add_executable(dialect)
foothill_target_kernels(dialect SOURCES add.asc)
