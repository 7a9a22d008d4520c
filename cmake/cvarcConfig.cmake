# find_package(cvarc) gives cvarc::runtime, cvarc_bake() and, if the command was installed too, cvarc::cvarc.
include("${CMAKE_CURRENT_LIST_DIR}/cvarcTargets.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/CvarcBake.cmake")
