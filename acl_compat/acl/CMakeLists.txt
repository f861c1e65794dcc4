foothill_add_component(acl . nlohmann_json::nlohmann_json)
target_include_directories(foothill_acl PUBLIC include ../cce/include)
