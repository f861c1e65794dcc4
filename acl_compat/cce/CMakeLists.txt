foothill_add_component(cce . Boost::context TBB::tbb)
target_include_directories(foothill_cce PRIVATE include)
