# Optimised, for the reference's billions of products.
add_library(mla_test_support STATIC reference.cc step.cc)
target_compile_options(mla_test_support PRIVATE -O1)
set_source_files_properties(reference.cc PROPERTIES COMPILE_OPTIONS -O3)
target_link_libraries(mla_test_support PUBLIC foothill_test_support)

foothill_add_test(mla_preprocess_test SOURCES results_test.cc interface_test.cc
  LIBRARIES mla_test_support atb ENVIRONMENT FOOTHILL_THREADS=2 FOOTHILL_CHECK=warn)

foothill_add_seed_test(mla_preprocess_seed_test SEED 000 SOURCES seed_test.cc
  OPTIONS -O0 -DOpSpace=AtbOps)
if(TARGET mla_preprocess_seed_test)
  target_link_libraries(mla_preprocess_seed_test PRIVATE mla_test_support mla_preprocess)
endif()
