cmake_minimum_required(VERSION 3.21)

file(STRINGS runtime/include/cvarc/blob.h cvarc_version_line REGEX "define CVC_VERSION ")
string(REGEX MATCH "[0-9]+\\.[0-9]+\\.[0-9]+" cvarc_version "${cvarc_version_line}")
project(cvarc VERSION ${cvarc_version} LANGUAGES C
        DESCRIPTION "Bakes scalability and device-profile ini files, and applies them to console variables")

option(CVARC_BUILD_COMPILER "Build the cvarc command, which needs inih, libyaml and cJSON" ON)
option(CVARC_BUILD_TESTS "Build the tests and the examples" OFF)
option(CVARC_STRICT "Turn on strict warnings, as errors" OFF)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "The kind of build" FORCE)
endif()

include(cmake/Warnings.cmake)

add_subdirectory(runtime)
if(CVARC_BUILD_COMPILER)
    add_subdirectory(compiler)
endif()
if(CVARC_BUILD_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()
