cmake_minimum_required(VERSION 3.21)
project(ClassicLauncher CXX)

# Needs SOC_VERSION and ASCEND_CANN_PACKAGE_PATH, which run.sh passes.
include(${ASCEND_CANN_PACKAGE_PATH}/compiler/tikcpp/ascendc_kernel_cmake/ascendc.cmake)

# Also generates aclrtlaunch_affine.h, for the targets that link the library.
ascendc_library(affine_kernel STATIC affine.cpp)
ascendc_compile_definitions(affine_kernel PRIVATE TILE_LENGTH=1024)

add_executable(affine main.cpp)
target_link_libraries(affine PRIVATE host_intf_pub affine_kernel)
