cmake_minimum_required(VERSION 3.21)
project(CustomOperator CXX)

if(NOT TARGET Foothill::foothill)
  find_package(Foothill REQUIRED)
endif()

# Makes libcust_opapi.so, and aclnn_weighted_sum.h for the targets that link it.
foothill_add_operator(cust_opapi DIRECTORY weighted_sum)

add_executable(test_tiling test_tiling.cpp)
target_link_libraries(test_tiling PRIVATE cust_opapi_weighted_sum_host)

add_executable(call call.cpp)
target_link_libraries(call PRIVATE cust_opapi)
