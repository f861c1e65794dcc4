foothill_add_component(securec .)
target_include_directories(foothill_securec PUBLIC include)
