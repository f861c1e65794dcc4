foothill_add_component(mki .)
target_include_directories(foothill_mki PUBLIC
  include $<TARGET_PROPERTY:foothill_acl,INTERFACE_INCLUDE_DIRECTORIES>
  ${PROJECT_SOURCE_DIR}/acl_compat/securec/include)
foothill_toolkit_directory(include include)
foothill_toolkit_link(lib64/libfoothill.so lib64/libmki.so)
