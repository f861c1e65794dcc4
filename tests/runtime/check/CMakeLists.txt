foothill_add_test(check_test SOURCES footprint_test.cc pipe_races_test.cc LABELS sanitize)
# Footprints are not exported, and depend on nothing else.
target_sources(check_test PRIVATE ${PROJECT_SOURCE_DIR}/runtime/memory/footprint.cc)
target_link_libraries(check_test PRIVATE absl::function_ref)

foothill_add_test(race_model_test SOURCES race_model_test.cc ENVIRONMENT FOOTHILL_CHECK=error)
