# Read by CPack before each kind of package. The tarball unpacks to one folder, wherever it is.
if(CPACK_GENERATOR STREQUAL "DEB")
  set(CPACK_PACKAGING_INSTALL_PREFIX /opt/foothill)
endif()
