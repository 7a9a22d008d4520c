# A package for another platform still serves its command, so only a search for libraries turns it down.
include("${CMAKE_CURRENT_LIST_DIR}/CvarcVersion.cmake")
if(_cvarc_needs_libraries)
    include("${CMAKE_CURRENT_LIST_DIR}/CvarcPlatform.cmake")
    set(PACKAGE_VERSION_UNSUITABLE ${_cvarc_is_foreign})
endif()
