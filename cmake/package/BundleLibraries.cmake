# Run by CPack on the staged tree. A tarball has no package manager behind it, so it carries the
# libraries that the toolkit needs, apart from those that come with any C++ compiler.
if(NOT CPACK_GENERATOR STREQUAL "TGZ")
  return()
endif()
cmake_policy(VERSION 3.21)

set(root ${CPACK_TEMPORARY_INSTALL_DIRECTORY})
file(GET_RUNTIME_DEPENDENCIES
  EXECUTABLES ${root}/bin/foothill-cc LIBRARIES ${root}/lib64/libfoothill.so
  PRE_EXCLUDE_REGEXES "^(ld-linux.*|lib(c|m|dl|rt|pthread|gcc_s|stdc\\+\\+))\\.so"
  RESOLVED_DEPENDENCIES_VAR libraries)

file(MAKE_DIRECTORY ${root}/lib64/foothill)
foreach(library IN LISTS libraries)
  cmake_path(GET library FILENAME soname)
  file(REAL_PATH ${library} file)
  file(COPY_FILE ${file} ${root}/lib64/foothill/${soname})

  # Their licences travel with them. The pattern leaves out /usr, which Debian may or may not list.
  string(REGEX REPLACE "^/usr" "" listed ${file})
  execute_process(COMMAND dpkg-query --search *${listed} OUTPUT_VARIABLE owner ERROR_QUIET)
  if(owner MATCHES "^([^:]+):")
    configure_file(/usr/share/doc/${CMAKE_MATCH_1}/copyright
                   ${root}/share/licenses/${CMAKE_MATCH_1} COPYONLY)
  endif()
endforeach()
