foothill_add_test(pto_cube_test SOURCES cube_test.cc)
foothill_add_test(pto_test SOURCES arithmetic_test.cc instructions_test.cc movement_test.cc transfer_test.cc)

# The seed has no marker of its kernel's type, and assigns to a parameter that it never reads again.
foothill_add_seed_test(seed_004_test SEED 004 SOURCES seed_004_test.cc
  OPTIONS --cce-aicore-arch=dav-c220-vec -O2 -Wno-unused-but-set-parameter)

# Each case breaks one rule, and must be refused in words.
function(add_refusal_test case message)
  add_test(NAME pto_refuses_${case}
    COMMAND ${CMAKE_CXX_COMPILER} -std=c++17 -fsyntax-only -I${FOOTHILL_TOOLKIT}/include -DBREAK_${case}
            ${CMAKE_CURRENT_SOURCE_DIR}/refusals.cc)
  set_tests_properties(pto_refuses_${case} PROPERTIES PASS_REGULAR_EXPRESSION "${message}")
endfunction()
add_refusal_test(ROW_BYTES "multiple of 32 bytes")
add_refusal_test(TYPE "does not take the tiles' element type")
add_refusal_test(MIXED_TYPES "must have the same element type")
add_refusal_test(ADDRESS "ends beyond its buffer")
add_library(pto_refusals_unbroken OBJECT refusals.cc)
target_link_libraries(pto_refusals_unbroken PRIVATE foothill foothill_options)
