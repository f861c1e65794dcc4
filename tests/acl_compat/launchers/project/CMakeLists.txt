# As old a version as the vendor's samples ask for, so that ascendc.cmake meets their policies.
cmake_minimum_required(VERSION 3.16)
project(Launchers)
include(${ASCEND_CANN_PACKAGE_PATH}/tools/tikcpp/ascendc_kernel_cmake/ascendc.cmake)

# Kernel files must not see this.
add_compile_definitions(HOST_ONLY)

ascendc_library(signatures SHARED signatures.cpp include/shapes.h)
ascendc_include_directories(signatures PRIVATE include)
ascendc_compile_definitions(signatures PRIVATE
  BARE=1 -DDASHED=20 $<$<BOOL:ON>:-DCHOSEN=300> $<$<BOOL:OFF>:NOT_CHOSEN> "TEXT=\"a b\"")
ascendc_compile_options(signatures PRIVATE
  "SHELL:-D DEVICE_OPTION=4000" -forward-options-to-host-compiler -DHOST_OPTION=50000)

ascendc_library(workspaces static workspace.cpp nested/workspace.cpp)
ascendc_compile_definitions(workspaces PRIVATE HAVE_WORKSPACE HAVE_TILING)

ascendc_fatbin_library(loadable loadable.cpp)
ascendc_compile_definitions(loadable PRIVATE -DHAVE_WORKSPACE)

add_executable(main main.cpp)
target_include_directories(main PRIVATE include)
target_compile_options(main PRIVATE -Wall -Wextra -Werror)
target_link_libraries(main PRIVATE host_intf_pub signatures workspaces ascendalog tiling_api)
install(TARGETS main DESTINATION ${CMAKE_INSTALL_BINDIR})
