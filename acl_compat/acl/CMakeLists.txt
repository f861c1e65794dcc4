foothill_add_component(acl . nlohmann_json::nlohmann_json foothill_libdw ${CMAKE_DL_LIBS})
target_include_directories(foothill_acl PUBLIC include ../cce/include)
