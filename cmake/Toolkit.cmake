# The build tree holds a toolkit with the layout of an install, so tests use what users get.
set(FOOTHILL_TOOLKIT ${PROJECT_BINARY_DIR}/toolkit CACHE INTERNAL "The toolkit in the build tree")

# Builds all that is installed.
add_custom_target(foothill_toolkit)
# Builds enough of that to compile and run a kernel file.
add_custom_target(foothill_compiler)
add_dependencies(foothill_compiler foothill foothill-cc)
# Builds what the linter needs: the driver, and the headers that are generated.
add_custom_target(foothill_lint_inputs)
add_dependencies(foothill_lint_inputs foothill-cc)

# Copies FILE to PATH in the toolkit, with its permissions, and installs it there.
function(foothill_toolkit_file file path)
  cmake_path(ABSOLUTE_PATH file)
  cmake_path(GET path PARENT_PATH directory)
  set_property(GLOBAL APPEND PROPERTY FOOTHILL_TOOLKIT_SOURCES ${file})
  set_property(GLOBAL APPEND PROPERTY FOOTHILL_TOOLKIT_PATHS ${path})
  install(DIRECTORY DESTINATION ./${directory})
  install(CODE "file(INSTALL \"${FOOTHILL_TOOLKIT}/${path}\"
                DESTINATION \"\${CMAKE_INSTALL_PREFIX}/${directory}\" USE_SOURCE_PERMISSIONS)")
endfunction()

# Does the same for every file under DIRECTORY.
function(foothill_toolkit_directory directory path)
  cmake_path(ABSOLUTE_PATH directory)
  file(GLOB_RECURSE files CONFIGURE_DEPENDS RELATIVE ${directory} ${directory}/*)
  foreach(file IN LISTS files)
    foothill_toolkit_file(${directory}/${file} ${path}/${file})
  endforeach()
endfunction()

# Writes TEMPLATE, with its @VARIABLES@ filled in, to PATH in the toolkit, and installs it there.
function(foothill_toolkit_template template path)
  cmake_path(GET path PARENT_PATH directory)
  configure_file(${template} ${FOOTHILL_TOOLKIT}/${path} @ONLY)
  install(FILES ${FOOTHILL_TOOLKIT}/${path} DESTINATION ./${directory})
endfunction()

# Makes PATH in the toolkit a relative link to TARGET, another path in the toolkit.
function(foothill_toolkit_link target path)
  cmake_path(GET path PARENT_PATH directory)
  file(RELATIVE_PATH relative ${FOOTHILL_TOOLKIT}/${directory} ${FOOTHILL_TOOLKIT}/${target})
  file(MAKE_DIRECTORY ${FOOTHILL_TOOLKIT}/${directory})
  file(CREATE_LINK ${relative} ${FOOTHILL_TOOLKIT}/${path} SYMBOLIC)
  install(FILES ${FOOTHILL_TOOLKIT}/${path} DESTINATION ./${directory})
endfunction()

# Creates the target foothill_toolkit_files. Call it once every file has been named.
function(foothill_finish_toolkit)
  get_property(sources GLOBAL PROPERTY FOOTHILL_TOOLKIT_SOURCES)
  get_property(paths GLOBAL PROPERTY FOOTHILL_TOOLKIT_PATHS)
  set(copies)
  foreach(source path IN ZIP_LISTS sources paths)
    add_custom_command(OUTPUT ${FOOTHILL_TOOLKIT}/${path}
      COMMAND ${CMAKE_COMMAND} -E copy ${source} ${FOOTHILL_TOOLKIT}/${path}
      DEPENDS ${source} COMMENT "Staging ${path}" VERBATIM)
    list(APPEND copies ${FOOTHILL_TOOLKIT}/${path})
  endforeach()
  add_custom_target(foothill_toolkit_files ALL DEPENDS ${copies})
endfunction()
