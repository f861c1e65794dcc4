cmake_minimum_required(VERSION 3.16)
project(CountCores CXX)
find_package(tikicpulib REQUIRED)

add_library(kernels SHARED kernel.cpp)
target_link_libraries(kernels PUBLIC tikicpulib::${SOC_VERSION})

# The program and its kernels need not agree on the string ABI.
add_executable(count_cores main.cpp)
target_compile_definitions(count_cores PRIVATE _GLIBCXX_USE_CXX11_ABI=0)
target_compile_options(count_cores PRIVATE -Wall -Werror)
target_link_libraries(count_cores PRIVATE kernels ascendcl platform)
