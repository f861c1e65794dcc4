foothill_add_component(atb .)
target_include_directories(foothill_atb PRIVATE
  include ../aclnn/include $<TARGET_PROPERTY:foothill_mki,INTERFACE_INCLUDE_DIRECTORIES>)
foothill_toolkit_directory(include include)

# ATB_HOME_PATH. The vendor installs it apart from the toolkit.
foothill_toolkit_link(include nnal/atb/include)
foothill_toolkit_link(lib64 nnal/atb/lib)
