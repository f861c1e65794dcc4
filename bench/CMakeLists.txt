find_package(benchmark REQUIRED)
find_package(OpenBLAS CONFIG REQUIRED)
find_package(Python3 3.11 REQUIRED COMPONENTS Interpreter)

# Kernels get the flags that the driver would give them; baselines get the best that this CPU has.
file(GLOB sources CONFIGURE_DEPENDS *.cc)
file(GLOB baselines CONFIGURE_DEPENDS *_baseline.cc)
add_executable(foothill_bench ${sources})
target_compile_options(foothill_bench PRIVATE -O2 -idirafter${PROJECT_SOURCE_DIR})
set_source_files_properties(${baselines} PROPERTIES COMPILE_OPTIONS "-O3;-march=native")
target_include_directories(foothill_bench SYSTEM PRIVATE ${OpenBLAS_INCLUDE_DIRS})
target_link_libraries(foothill_bench PRIVATE
  foothill atb opapi foothill_options benchmark::benchmark_main TBB::tbb ${OpenBLAS_LIBRARIES})
foothill_target_kernels(foothill_bench SOURCES twin.asc)

add_custom_target(bench
  COMMAND Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/report.py
          $<TARGET_FILE:foothill_bench> ${FOOTHILL_TOOLKIT}
  DEPENDS foothill_bench foothill_toolkit USES_TERMINAL VERBATIM)
