# find_package(cvarc) gives cvarc::runtime, cvarc::device, cvarc_bake() and, if they were built, cvarc::cvarc and
# cvarc::compiler.
# A project that builds for another platform gets no library from here, only the command and cvarc_bake().
cmake_policy(PUSH)
cmake_policy(VERSION 3.21)

# Stops if a target in `folder` or below it links a library of ours that nobody has provided.
function(_cvarc_refuse_missing_libraries folder)
    get_directory_property(targets DIRECTORY "${folder}" BUILDSYSTEM_TARGETS)
    foreach(target IN LISTS targets)
        get_target_property(own ${target} LINK_LIBRARIES)
        get_target_property(passed_on ${target} INTERFACE_LINK_LIBRARIES)
        foreach(library cvarc::runtime cvarc::device cvarc::compiler)
            if(NOT TARGET ${library} AND (library IN_LIST own OR library IN_LIST passed_on))
                get_property(package GLOBAL PROPERTY _cvarc_foreign_package)
                message(FATAL_ERROR
                    "${target} links ${library}, but ${package}, and this build is for another platform.\n"
                    "Build the runtime with this toolchain: add cvarc's sources with add_subdirectory() or "
                    "FetchContent, or install a build of them for that platform and name it in -Dcvarc_DIR.")
            endif()
        endforeach()
    endforeach()
    get_directory_property(subfolders DIRECTORY "${folder}" SUBDIRECTORIES)
    foreach(subfolder IN LISTS subfolders)
        _cvarc_refuse_missing_libraries("${subfolder}")
    endforeach()
endfunction()

# Looks further along the search path. While this variable is set, a foreign package's version file turns it down.
function(_cvarc_find_libraries_elsewhere)
    set(_cvarc_needs_libraries TRUE)
    find_package(cvarc_for_target ${cvarc_FIND_VERSION} CONFIG QUIET NAMES cvarc)
endfunction()

include("${CMAKE_CURRENT_LIST_DIR}/CvarcPlatform.cmake")
if(NOT _cvarc_is_foreign)
    include("${CMAKE_CURRENT_LIST_DIR}/cvarcTargets.cmake")
elseif(NOT TARGET cvarc::runtime)
    _cvarc_find_libraries_elsewhere()
endif()
if(_cvarc_is_foreign AND NOT TARGET cvarc::runtime)
    set_property(GLOBAL PROPERTY _cvarc_foreign_package
                 "the package in ${CMAKE_CURRENT_LIST_DIR} was built for ${_cvarc_built_for}")
    # At the very end, because the project may yet add the runtime's sources.
    cmake_language(DEFER DIRECTORY "${CMAKE_SOURCE_DIR}" CALL _cvarc_refuse_missing_libraries "${CMAKE_SOURCE_DIR}")
endif()

if(NOT TARGET cvarc::cvarc AND EXISTS "${CMAKE_CURRENT_LIST_DIR}/cvarcCommand.cmake")
    include("${CMAKE_CURRENT_LIST_DIR}/cvarcCommand.cmake")
    if(CMAKE_CROSSCOMPILING AND _cvarc_built_for STREQUAL "${CMAKE_HOST_SYSTEM_NAME} on ${CMAKE_HOST_SYSTEM_PROCESSOR}")
        get_target_property(_cvarc_command cvarc::cvarc LOCATION)
        set(CVARC_EXECUTABLE "${_cvarc_command}" CACHE FILEPATH "A cvarc command that runs on this machine")
    endif()
endif()
include("${CMAKE_CURRENT_LIST_DIR}/CvarcBake.cmake")

cmake_policy(POP)
