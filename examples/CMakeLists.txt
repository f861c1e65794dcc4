# Each example is a test, built and run as a user would: a single NAME.asc, or a project in NAME/
# with a run.sh. It checks its own result, and any finding fails it.
file(GLOB programs CONFIGURE_DEPENDS *.asc)
file(GLOB projects CONFIGURE_DEPENDS */run.sh)

# Never built from here: the linter needs its flags and its generated header.
add_subdirectory(custom_operator EXCLUDE_FROM_ALL)

function(add_example_test name script file)
  set(directory ${CMAKE_CURRENT_BINARY_DIR}/${name})
  file(MAKE_DIRECTORY ${directory})
  add_test(NAME example_${name} WORKING_DIRECTORY ${directory}
    COMMAND bash -ec "source \"$0/set_env.sh\"\n${script}" ${FOOTHILL_TOOLKIT} ${file})
  set_tests_properties(example_${name} PROPERTIES LABELS examples TIMEOUT 300
    ENVIRONMENT FOOTHILL_CHECK=error FAIL_REGULAR_EXPRESSION "foothill: ")
endfunction()

foreach(program IN LISTS programs)
  cmake_path(GET program STEM name)
  add_example_test(${name} "bisheng -Wall -Wextra -Werror \"$1\" -o example && ./example" ${program})
endforeach()

foreach(project IN LISTS projects)
  cmake_path(GET project PARENT_PATH folder)
  cmake_path(GET folder FILENAME name)
  add_example_test(${name} "bash \"$1\"" ${project})
endforeach()
