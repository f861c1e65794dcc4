foothill_toolkit_directory(abi include/runtime/abi)

foothill_add_component(base base)

