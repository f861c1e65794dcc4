add_library(dot_and_zeros_like_tiling_cases OBJECT tiling_test.cc)
target_compile_options(dot_and_zeros_like_tiling_cases PRIVATE -O0 -g1)
target_link_libraries(dot_and_zeros_like_tiling_cases PRIVATE foothill_test_support)

foothill_add_test(dot_and_zeros_like_tiling_test
  LIBRARIES dot_and_zeros_like_tiling_cases opapi_dot_host opapi_zeros_like_host)

# The same cases on the vendor's tiling functions, which ../opapi builds where the seeds are at hand.
file(GLOB seeds CONFIGURE_DEPENDS ${FOOTHILL_SEEDS}/00[12]_*.txt)
list(LENGTH seeds count)
if(count EQUAL 2)
  foothill_add_test(seeded_tiling_test LABELS seeds
    LIBRARIES dot_and_zeros_like_tiling_cases seed_001_test_dot_host seed_002_test_zeros_like_host)
endif()
