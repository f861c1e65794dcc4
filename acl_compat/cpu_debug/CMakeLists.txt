# The vendor's route for testing kernels on a CPU: find_package(tikicpulib) and ICPU_RUN_KF.
foothill_add_component(cpu_debug .)
target_include_directories(foothill_cpu_debug PRIVATE include ../cce/include)

list(JOIN FOOTHILL_CHIPS " " chip_words)
foothill_toolkit_template(tikicpulib-config.cmake.in
                          tools/tikicpulib/lib/cmake/tikicpulib-config.cmake)
foothill_toolkit_link(include tools/tikicpulib/lib/include)
foreach(chip IN LISTS FOOTHILL_CHIPS)
  foothill_toolkit_link(lib64 tools/tikicpulib/lib/${chip})
endforeach()
