# cvarc_bake(TARGET game SOURCE config PLATFORM Android [EMBED] [HEADER] ...) bakes as a step of building a target.
# docs/reference/building.md describes each argument.
include_guard(GLOBAL)
cmake_policy(PUSH)
cmake_policy(VERSION 3.21)

# Finds a cvarc that runs on this machine: when cross-compiling, cvarc::cvarc does not.
function(_cvarc_find_command out)
    if(NOT CVARC_EXECUTABLE AND TARGET cvarc::cvarc AND NOT CMAKE_CROSSCOMPILING)
        set(${out} "$<TARGET_FILE:cvarc::cvarc>" PARENT_SCOPE)
        return()
    endif()
    find_program(CVARC_EXECUTABLE cvarc NO_CMAKE_FIND_ROOT_PATH DOC "A cvarc command that runs on this machine")
    if(NOT CVARC_EXECUTABLE)
        message(FATAL_ERROR "cvarc_bake needs a cvarc command that runs on this machine. "
                            "Put one on PATH, or pass -DCVARC_EXECUTABLE=/path/to/cvarc.")
    endif()
    set(${out} "${CVARC_EXECUTABLE}" PARENT_SCOPE)
endfunction()

# Runs cvarc with the remaining arguments before `target` is built. The rule's own output is a stamp, because cvarc
# leaves an unchanged file untouched, and Make would find that out of date for ever.
function(_cvarc_add_step target step output)
    _cvarc_find_command(command)
    if(TARGET ${step})
        message(FATAL_ERROR "cvarc_bake was already called like this for ${target}. Give this call another NAME.")
    endif()
    set(stem "${CMAKE_CURRENT_BINARY_DIR}/cvarc_bake/${step}")
    # The Makefile generators add each depfile to those before it, and would go on waiting for an input that has gone.
    set(forget_old_inputs "")
    if(CMAKE_GENERATOR MATCHES "Makefiles")
        set(forget_old_inputs COMMAND "${CMAKE_COMMAND}" -E rm -f "CMakeFiles/${step}.dir/compiler_depend.internal")
    endif()
    get_filename_component(name "${output}" NAME)
    add_custom_command(
        OUTPUT "${stem}.stamp"
        BYPRODUCTS "${output}"
        COMMAND "${command}" ${ARGN} -o "${output}" --depfile "${stem}.d" --stamp "${stem}.stamp"
        ${forget_old_inputs}
        DEPENDS "${command}"
        DEPFILE "${stem}.d"
        COMMENT "Baking ${name}"
        VERBATIM)
    add_custom_target(${step} DEPENDS "${stem}.stamp")
    add_dependencies(${target} ${step})
endfunction()

function(_cvarc_embed target folder symbol)
    file(CONFIGURE OUTPUT "${folder}/${symbol}.h" @ONLY CONTENT [[
/* Written by cvarc_bake. Do not edit. */
#ifndef CVARC_GENERATED_@symbol@_H
#define CVARC_GENERATED_@symbol@_H

#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif
extern const unsigned char @symbol@[];
extern const size_t @symbol@_size;
#ifdef __cplusplus
}
#endif

#endif
]])
    set(array "${folder}/${symbol}.c")
    target_sources(${target} PRIVATE "${array}")
    set_property(SOURCE "${array}" TARGET_DIRECTORY ${target} PROPERTY GENERATED ON)
    if(NOT CMAKE_C_COMPILER_LOADED)
        set_property(SOURCE "${array}" TARGET_DIRECTORY ${target} PROPERTY LANGUAGE CXX)
    endif()
endfunction()

# cvarc warns of what Make and Ninja misread. These are the characters that CMake itself loses on the way to them.
function(_cvarc_check_path path)
    set(lost ":")
    if(CMAKE_GENERATOR MATCHES "Ninja")
        set(lost "[:#$]")
    elseif(CMAKE_GENERATOR MATCHES "Makefiles")
        set(lost ":|[)]$") # CMake drops a folder's final slash, and Make reads `a(b)` as a member of an archive.
    endif()
    string(REGEX REPLACE "^[A-Za-z]:" "" without_drive "${path}")
    if(without_drive MATCHES "${lost}")
        message(WARNING "cvarc_bake: CMake cannot follow '${path}', because of its '${CMAKE_MATCH_0}'. "
                        "The build may fail, or bake every time. Rename or move the folder.")
    endif()
endfunction()

# Appends `option` and a value to the list `out`, once for each value. PATHS start from the current source folder.
function(_cvarc_add_options out option)
    cmake_parse_arguments(PARSE_ARGV 2 arg "" "" "WORDS;PATHS")
    foreach(word IN LISTS arg_WORDS)
        list(APPEND ${out} ${option} "${word}")
    endforeach()
    foreach(path IN LISTS arg_PATHS)
        get_filename_component(path "${path}" ABSOLUTE)
        _cvarc_check_path("${path}")
        list(APPEND ${out} ${option} "${path}")
    endforeach()
    set(${out} "${${out}}" PARENT_SCOPE)
endfunction()

function(cvarc_bake)
    cmake_parse_arguments(PARSE_ARGV 0 arg
        "EMBED;HEADER" "TARGET;SOURCE;PLATFORM;NAME;OUTPUT;BUILD;ENGINE;DIALECT;OVERLAY;SET_BY" "PROFILES;SCHEMA;OPTIONS")
    if(arg_UNPARSED_ARGUMENTS)
        message(FATAL_ERROR "cvarc_bake does not know '${arg_UNPARSED_ARGUMENTS}'.")
    elseif(NOT arg_TARGET OR NOT arg_SOURCE OR NOT arg_PLATFORM)
        message(FATAL_ERROR "cvarc_bake needs TARGET, SOURCE and PLATFORM.")
    elseif(NOT TARGET ${arg_TARGET})
        message(FATAL_ERROR "cvarc_bake: there is no target '${arg_TARGET}'.")
    elseif(arg_EMBED AND arg_OUTPUT)
        message(FATAL_ERROR "cvarc_bake takes EMBED or OUTPUT, not both.")
    elseif(arg_OUTPUT AND NOT arg_OUTPUT MATCHES "\\.cvb$")
        message(FATAL_ERROR "cvarc_bake: OUTPUT must end in .cvb.")
    elseif(arg_SET_BY AND NOT arg_OVERLAY)
        message(FATAL_ERROR "cvarc_bake: SET_BY needs OVERLAY.")
    elseif(arg_OVERLAY AND (arg_HEADER OR arg_PROFILES))
        message(FATAL_ERROR "cvarc_bake: HEADER and PROFILES belong to the game's blob, not to an OVERLAY.")
    endif()
    if(arg_OVERLAY)
        get_filename_component(overlay "${arg_OVERLAY}" ABSOLUTE)
        get_filename_component(overlay "${overlay}" NAME)
        if(NOT arg_NAME)
            string(MAKE_C_IDENTIFIER "${arg_TARGET}_${overlay}" arg_NAME)
        endif()
        if(NOT arg_OUTPUT)
            set(arg_OUTPUT "${arg_PLATFORM}-${overlay}.cvb")
        endif()
    endif()
    if(NOT arg_NAME)
        string(MAKE_C_IDENTIFIER "${arg_TARGET}" arg_NAME)
    endif()
    if(NOT arg_OUTPUT)
        set(arg_OUTPUT "${arg_PLATFORM}.cvb")
    endif()

    get_filename_component(tree "${arg_SOURCE}" ABSOLUTE)
    _cvarc_check_path("${tree}")
    _cvarc_add_options(tree --engine PATHS ${arg_ENGINE})
    _cvarc_add_options(tree --schema PATHS ${arg_SCHEMA})
    _cvarc_add_options(tree --dialect WORDS ${arg_DIALECT})
    set(bake bake ${tree} --platform "${arg_PLATFORM}" ${arg_OPTIONS})
    _cvarc_add_options(bake --build WORDS ${arg_BUILD})
    _cvarc_add_options(bake --profile WORDS ${arg_PROFILES})
    _cvarc_add_options(bake --overlay PATHS ${arg_OVERLAY})
    _cvarc_add_options(bake --set-by WORDS ${arg_SET_BY})

    set(step ${arg_TARGET}_${arg_NAME})
    set(folder "${CMAKE_CURRENT_BINARY_DIR}/cvarc_bake/${arg_TARGET}")
    if(arg_EMBED)
        _cvarc_add_step(${arg_TARGET} ${step}_blob "${folder}/${arg_NAME}_blob.c" ${bake} --symbol ${arg_NAME}_blob)
        _cvarc_embed(${arg_TARGET} "${folder}" ${arg_NAME}_blob)
    else()
        get_filename_component(blob "${arg_OUTPUT}" ABSOLUTE BASE_DIR "${CMAKE_CURRENT_BINARY_DIR}")
        string(MAKE_C_IDENTIFIER "${arg_PLATFORM}" platform)
        _cvarc_add_step(${arg_TARGET} ${step}_${platform} "${blob}" ${bake})
    endif()
    if(arg_HEADER)
        _cvarc_add_step(${arg_TARGET} ${step}_cvars "${folder}/${arg_NAME}_cvars.h"
                        schema header ${tree} --prefix ${arg_NAME})
    endif()
    if(arg_EMBED OR arg_HEADER)
        target_include_directories(${arg_TARGET} PUBLIC "$<BUILD_INTERFACE:${folder}>")
    endif()
endfunction()

cmake_policy(POP)
