# Where the vendor keeps the ASC package. The folder may have been reached through a link.
get_filename_component(_asc_here "${CMAKE_CURRENT_LIST_DIR}" REALPATH)
include("${_asc_here}/../../lib/cmake/ASC/ASCConfig.cmake")
unset(_asc_here)
