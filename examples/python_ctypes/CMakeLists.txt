cmake_minimum_required(VERSION 3.21)
project(PythonCtypes CXX)

set(SOC_VERSION Ascend910B1 CACHE STRING "The chip to build for")
include($ENV{ASCEND_HOME_PATH}/compiler/tikcpp/ascendc_kernel_cmake/ascendc.cmake)

# lib/libclamp.so exports the C function aclrtlaunch_clamp.
ascendc_library(clamp SHARED clamp.cpp)
