find_package(Threads REQUIRED)
find_package(TBB REQUIRED)
find_package(absl REQUIRED)
find_package(hwy REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(Boost CONFIG REQUIRED COMPONENTS context)

# elfutils ships no CMake package.
find_path(FOOTHILL_LIBDW_INCLUDE_DIR elfutils/libdwfl.h REQUIRED)
find_library(FOOTHILL_LIBDW dw REQUIRED)
add_library(foothill_libdw INTERFACE)
target_include_directories(foothill_libdw SYSTEM INTERFACE ${FOOTHILL_LIBDW_INCLUDE_DIR})
target_link_libraries(foothill_libdw INTERFACE ${FOOTHILL_LIBDW})
