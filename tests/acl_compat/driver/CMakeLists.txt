foothill_add_test(driver_test SOURCES rewriter_test.cc options_test.cc LIBRARIES foothill_driver
                  LABELS sanitize)

# The same kernels and checks, once for each host compiler that is installed.
add_library(dialect_checks OBJECT dialect_test.cc)
target_compile_options(dialect_checks PRIVATE -O0)
target_link_libraries(dialect_checks PUBLIC foothill_test_support)
find_program(FOOTHILL_TEST_CLANG NAMES clang++-16 clang++-17 clang++-18 clang++-19)
find_program(FOOTHILL_TEST_GCC NAMES g++-12 g++-13 g++-14)
set(compilers)
foreach(family CLANG GCC)
  # A sanitizer's runtime serves only its own compiler's code.
  if(NOT FOOTHILL_TEST_${family} OR FOOTHILL_SANITIZE)
    continue()
  endif()
  list(APPEND compilers ${FOOTHILL_TEST_${family}})
  string(TOLOWER dialect_${family}_test test)
  foothill_add_test(${test} SOURCES $<TARGET_OBJECTS:dialect_checks>)
  foothill_target_kernels(${test} COMPILER ${FOOTHILL_TEST_${family}} OPTIONS -O2 -Wpedantic
    SOURCES kernels/launches.asc kernels/types.asc kernels/memory.asc kernels/library.asc
            kernels/pointers.asc)
  # Unoptimised, so that its inline functions exist as symbols.
  foothill_target_kernels(${test} COMPILER ${FOOTHILL_TEST_${family}} SOURCES kernels/namesakes.asc)
  foothill_target_kernels(${test} COMPILER ${FOOTHILL_TEST_${family}} OPTIONS --foothill-no-twin
    SOURCES kernels/no_twin.asc)
endforeach()

if(compilers)
  string(JOIN : compilers ${compilers})
  foreach(suite CommandLine CMakeLanguage UsersTools)
    foothill_add_python_test(toolchain_${suite} toolchain_test.py CASES ${suite})
    set_property(TEST toolchain_${suite} APPEND PROPERTY
      ENVIRONMENT FOOTHILL_TEST_COMPILERS=${compilers})
  endforeach()
endif()
