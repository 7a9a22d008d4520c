cmake_minimum_required(VERSION 3.21)

file(STRINGS runtime/include/cvarc/blob.h cvarc_version_line REGEX "define CVC_VERSION ")
string(REGEX MATCH "[0-9]+\\.[0-9]+\\.[0-9]+" cvarc_version "${cvarc_version_line}")
project(cvarc VERSION ${cvarc_version} LANGUAGES C
        DESCRIPTION "Bakes scalability and device-profile ini files, and applies them to console variables")

# A game that is cross-compiled wants the runtime for its platform, and the command from the host.
set(cvarc_wants_compiler ON)
if(CMAKE_CROSSCOMPILING OR CVARC_EXECUTABLE)
    set(cvarc_wants_compiler OFF)
endif()

option(CVARC_BUILD_COMPILER "Build the cvarc command, which needs inih, libyaml and cJSON" ${cvarc_wants_compiler})
option(CVARC_BUILD_TESTS "Build the tests" OFF)
option(CVARC_BUILD_EXAMPLES "Build the examples, as the tests also do" OFF)
option(CVARC_BUILD_BENCH "Build the benchmark, which needs Abseil and gflags" OFF)
option(CVARC_BUILD_FUZZERS "Build the libFuzzer targets, which need clang" OFF)
option(CVARC_INSTALL "Add the rules for installing and packaging" ${PROJECT_IS_TOP_LEVEL})
option(CVARC_STRICT "Turn on strict warnings, as errors" OFF)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "The kind of build" FORCE)
endif()

include(cmake/Warnings.cmake)
include(cmake/CvarcBake.cmake)


add_subdirectory(runtime)
if(CVARC_BUILD_COMPILER)
    add_subdirectory(compiler)
endif()
if(CVARC_BUILD_EXAMPLES OR CVARC_BUILD_TESTS)
    add_subdirectory(runtime/examples)
endif()
if(CVARC_BUILD_TESTS)

    enable_testing()
    add_subdirectory(tests)
endif()
if(CVARC_BUILD_BENCH)
    add_subdirectory(tests/bench)
endif()
if(CVARC_BUILD_FUZZERS)
    add_subdirectory(tests/fuzz)
endif()
if(CVARC_INSTALL)
    include(cmake/Install.cmake)
endif()
if(CVARC_INSTALL AND PROJECT_IS_TOP_LEVEL)
    include(cmake/Packages.cmake)
endif()
