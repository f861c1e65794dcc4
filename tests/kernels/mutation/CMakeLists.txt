if(FOOTHILL_SANITIZE)
  return()  # A sanitizer's runtime must be the first library loaded.
endif()
add_library(flag_remover MODULE flag_remover.cc)
target_compile_options(flag_remover PRIVATE -O1 -fno-optimize-sibling-calls)
target_link_libraries(flag_remover PRIVATE foothill foothill_options ${CMAKE_DL_LIBS})

foothill_add_python_test(mutation_test mutation_test.py)
set_property(TEST mutation_test APPEND PROPERTY ENVIRONMENT
  FLAG_REMOVER=$<TARGET_FILE:flag_remover> OPAPI_TEST=$<TARGET_FILE:opapi_test>)
