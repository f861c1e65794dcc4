foothill_toolkit_directory(abi include/runtime/abi)

foothill_add_component(base base)


foothill_add_component(scheduler scheduler TBB::tbb Threads::Threads)
set_source_files_properties(scheduler/arena.cc PROPERTIES COMPILE_OPTIONS -fno-sanitize=thread)

foothill_add_component(memory memory TBB::tbb)

foothill_add_component(report report foothill_libdw)

foothill_add_component(core core Boost::context TBB::tbb)

foothill_add_component(numeric numeric hwy::hwy)

foothill_add_component(isa isa hwy::hwy)

# These compile every loop for each element type and CPU, which takes minutes with a sanitizer.
if(FOOTHILL_SANITIZE)
  file(GLOB loops CONFIGURE_DEPENDS numeric/*.cc isa/registers/*_routines.cc)
  set_source_files_properties(${loops} PROPERTIES COMPILE_OPTIONS -fno-sanitize=all)
endif()

foothill_add_component(check check)

foothill_add_component(trace trace nlohmann_json::nlohmann_json)

foothill_add_component(stream stream absl::fixed_array absl::flat_hash_set)
