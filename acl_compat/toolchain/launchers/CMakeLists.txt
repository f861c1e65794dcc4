set(modules compiler/tikcpp/ascendc_kernel_cmake)
foothill_toolkit_file(ascendc.cmake ${modules}/ascendc.cmake)
foreach(parent tools/tikcpp x86_64-linux/tikcpp tikcpp)
  foothill_toolkit_link(${modules} ${parent}/ascendc_kernel_cmake)
endforeach()

foothill_toolkit_file(AscendcFunctions.cmake lib/cmake/ASC/AscendcFunctions.cmake)
foothill_toolkit_file(AscendcSettings.cmake lib/cmake/ASC/AscendcSettings.cmake)
foothill_toolkit_file(msprof bin/msprof)
