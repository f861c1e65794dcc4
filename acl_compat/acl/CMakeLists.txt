foothill_add_component(acl .)
target_include_directories(foothill_acl PUBLIC include ../cce/include)
