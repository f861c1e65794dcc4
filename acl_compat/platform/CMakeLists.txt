foothill_add_component(platform .)
target_include_directories(foothill_platform PRIVATE include ../ascendc/include)
