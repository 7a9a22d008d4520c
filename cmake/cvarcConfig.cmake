# find_package(cvarc) gives cvarc::runtime, cvarc_bake() and, if they were built, cvarc::cvarc and cvarc::compiler.
include("${CMAKE_CURRENT_LIST_DIR}/cvarcTargets.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/CvarcBake.cmake")
