# The ways to use an installed toolkit from another build, and the packages that carry one.
include(CMakePackageConfigHelpers)

# In a user's optimised kernel, a last call would otherwise leave no frame for a finding to name.
set(keep_last_frame -fno-optimize-sibling-calls)
get_target_property(user_options foothill INTERFACE_COMPILE_OPTIONS)
list(APPEND user_options ${keep_last_frame})
string(JOIN " " kernel_flags ${FOOTHILL_KERNEL_FLAGS} ${keep_last_frame})
foreach(name FoothillConfig FoothillTargets)
  foothill_toolkit_template(cmake/package/${name}.cmake.in lib/cmake/Foothill/${name}.cmake)
endforeach()
foothill_toolkit_template(cmake/package/foothill.pc.in lib/pkgconfig/foothill.pc)

set(version_file ${FOOTHILL_TOOLKIT}/lib/cmake/Foothill/FoothillConfigVersion.cmake)
write_basic_package_version_file(${version_file} COMPATIBILITY SameMinorVersion)
install(FILES ${version_file} DESTINATION lib/cmake/Foothill)

if(NOT PROJECT_IS_TOP_LEVEL)
  target_compile_options(foothill INTERFACE ${keep_last_frame})
  return()
endif()

set(CPACK_GENERATOR TGZ)
find_program(FOOTHILL_DPKG_SHLIBDEPS dpkg-shlibdeps NO_CACHE)
if(FOOTHILL_DPKG_SHLIBDEPS)
  list(APPEND CPACK_GENERATOR DEB)
endif()
set(CPACK_PACKAGE_NAME foothill)
set(CPACK_PACKAGE_CONTACT "The Foothill authors")
set(CPACK_PACKAGE_FILE_NAME foothill-${PROJECT_VERSION}-linux-${CMAKE_SYSTEM_PROCESSOR})
set(CPACK_PROJECT_CONFIG_FILE ${PROJECT_SOURCE_DIR}/cmake/package/PerGenerator.cmake)
set(CPACK_PRE_BUILD_SCRIPTS ${PROJECT_SOURCE_DIR}/cmake/package/BundleLibraries.cmake)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION
    "A toolkit in /opt/foothill. To use it, source /opt/foothill/set_env.sh.")
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_DEPENDS "g++ (>= 4:12), binutils")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "cmake (>= 3.21), make")
include(CPack)
