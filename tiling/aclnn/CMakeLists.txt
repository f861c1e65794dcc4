foothill_add_component(aclnn . foothill_gert_headers)
target_include_directories(foothill_aclnn PRIVATE
  include $<TARGET_PROPERTY:foothill_acl,INTERFACE_INCLUDE_DIRECTORIES>)
foothill_toolkit_directory(include include)
