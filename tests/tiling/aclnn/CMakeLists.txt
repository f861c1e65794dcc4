foothill_add_operator(test_operators DIRECTORY operators KERNEL_OPTIONS -O0 -Wall -Werror)

foothill_add_test(aclnn_test SOURCES objects_test.cc executor_test.cc LIBRARIES test_operators
                  ENVIRONMENT FOOTHILL_CHECK=error)
