foothill_toolkit_directory(abi include/runtime/abi)

foothill_add_component(base base)


foothill_add_component(scheduler scheduler TBB::tbb Threads::Threads)

foothill_add_component(memory memory TBB::tbb)

foothill_add_component(report report foothill_libdw)

foothill_add_component(core core Boost::context TBB::tbb)

foothill_add_component(numeric numeric hwy::hwy)

foothill_add_component(isa isa hwy::hwy)

foothill_add_component(check check)

foothill_add_component(stream stream absl::fixed_array absl::flat_hash_set)
