# Joins the runtime into cvarc.c and cvarc.h, and puts cvar.hpp beside them for C++:
#
#     cmake -DOUTPUT_DIR=third_party/cvarc -P cmake/TwoFiles.cmake
cmake_minimum_required(VERSION 3.21)

if(NOT OUTPUT_DIR)
    message(FATAL_ERROR "Say where to write, with -DOUTPUT_DIR=FOLDER before -P.")
endif()
get_filename_component(root "${CMAKE_CURRENT_LIST_DIR}" DIRECTORY)

# Appends a file to `joined`, after those of our headers that it includes and that are not in `seen` yet.
function(append_once name)
    if(name IN_LIST seen)
        return()
    endif()
    list(APPEND seen ${name})
    find_file(path ${name} PATHS "${root}/runtime/src" "${root}/runtime/include/cvarc" NO_DEFAULT_PATH NO_CACHE REQUIRED)
    file(READ "${path}" text)
    unset(path)
    string(REGEX MATCHALL "#include \"[^\"]+\"" includes "${text}")
    foreach(line IN LISTS includes)
        string(REGEX REPLACE "#include \"(cvarc/)?([^\"]+)\"" "\\2" included "${line}")
        append_once(${included})
        string(REPLACE "${line}\n" "" text "${text}")
    endforeach()
    string(REGEX REPLACE "\n\n\n+" "\n\n" text "${text}")
    set(joined "${joined}\n/* ======== ${name} ======== */\n\n${text}" PARENT_SCOPE)
    set(seen ${seen} PARENT_SCOPE)
endfunction()

file(READ "${root}/LICENSE" licence)
set(banner "/* The cvarc runtime, joined into two files by cmake/TwoFiles.cmake. Do not edit.\n\n${licence}*/\n")

set(joined "${banner}")
append_once(console.h)
file(WRITE "${OUTPUT_DIR}/cvarc.h" "${joined}")

set(joined "${banner}#define CVC_BUILDING\n#include \"cvarc.h\"\n")
file(GLOB sources RELATIVE "${root}/runtime/src" "${root}/runtime/src/*/*.c")
foreach(name IN LISTS sources)
    append_once(${name})
endforeach()
file(WRITE "${OUTPUT_DIR}/cvarc.c" "${joined}")

file(READ "${root}/runtime/include/cvarc/cvar.hpp" typed)
string(REPLACE "#include \"cvar.h\"" "#include \"cvarc.h\"" typed "${typed}")
file(WRITE "${OUTPUT_DIR}/cvar.hpp" "${banner}\n${typed}")
