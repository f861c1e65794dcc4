add_subdirectory(driver)
add_subdirectory(launchers)

include(vendor_names.cmake)

foothill_toolkit_file(set_env.sh set_env.sh)
foothill_toolkit_link(set_env.sh bin/setenv.bash)

# lib/cmake is where CMake looks before project() has run, and lib64/cmake where the vendor has it.
foothill_toolkit_directory(asc lib/cmake/ASC)
foothill_toolkit_file(asc-config.cmake lib64/cmake/asc-config.cmake)

foothill_toolkit_file(FoothillKernels.cmake lib/cmake/Foothill/FoothillKernels.cmake)
include(FoothillKernels.cmake)
