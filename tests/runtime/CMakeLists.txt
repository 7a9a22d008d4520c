add_library(runtime_test_support STATIC builder.c life_support.c support.c)
target_link_libraries(runtime_test_support PUBLIC cvarc_runtime_private ${CMOCKA_LIBRARIES})
cvarc_configure_target(runtime_test_support)

foreach(name blob callbacks console guide life life_guide life_model memory menu model overlay profiles registration
             threads updates value variables)
    add_executable(runtime_${name}_test ${name}_test.c)
    target_link_libraries(runtime_${name}_test PRIVATE runtime_test_support)
    cvarc_configure_target(runtime_${name}_test)
    add_test(NAME runtime_${name} COMMAND runtime_${name}_test)
endforeach()

find_package(Threads REQUIRED)
target_link_libraries(runtime_threads_test PRIVATE Threads::Threads)

# Appends the C and C++ code blocks of a Markdown page to the variable that `out` names.
function(cvarc_extract_code page out)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${page}")
    file(READ "${page}" rest)
    while(rest MATCHES "```cp?p?\n([^`]*)```(.*)")
        string(APPEND ${out} "${CMAKE_MATCH_1}\n")
        set(rest "${CMAKE_MATCH_2}")
    endwhile()
    set(${out} "${${out}}" PARENT_SCOPE)
endfunction()

cvarc_extract_code("${PROJECT_SOURCE_DIR}/docs/reference/runtime.md" guide_code)
file(CONFIGURE OUTPUT guide_code.cc CONTENT "@guide_code@" @ONLY)
cvarc_extract_code("${PROJECT_SOURCE_DIR}/docs/reference/console.md" guide_code)
file(CONFIGURE OUTPUT guide_code.h CONTENT "@guide_code@" @ONLY)
target_include_directories(runtime_guide_test PRIVATE "${CMAKE_CURRENT_BINARY_DIR}")
cvarc_extract_code("${PROJECT_SOURCE_DIR}/docs/reference/shipped-game.md" life_code)
file(CONFIGURE OUTPUT life_code.h CONTENT "@life_code@" @ONLY)
target_include_directories(runtime_life_guide_test PRIVATE "${CMAKE_CURRENT_BINARY_DIR}")

# Each header alone, and all the sources as one file, have to be both C11 and C++17.
if(NOT MSVC)
    foreach(header blob cvar console)
        file(CONFIGURE OUTPUT only_${header}.c CONTENT "#include <cvarc/${header}.h>\n")
    endforeach()
    get_target_property(all_sources cvarc_runtime_private SOURCES)
    list(TRANSFORM all_sources REPLACE "(.+)" "#include \"${PROJECT_SOURCE_DIR}/runtime/\\1\"\n")
    list(JOIN all_sources "" all_sources)
    file(CONFIGURE OUTPUT all_sources.c CONTENT "@all_sources@" @ONLY)

    set(check -fsyntax-only -Wall -Wextra -Wpedantic -Werror "-I${PROJECT_SOURCE_DIR}/runtime/include"
        "-I${PROJECT_SOURCE_DIR}/runtime/src" only_blob.c only_cvar.c only_console.c all_sources.c)
    add_test(NAME runtime_as_c11 COMMAND "${CMAKE_C_COMPILER}" -std=c11 ${check})
    add_test(NAME runtime_as_cxx17 COMMAND "${CMAKE_C_COMPILER}" -x c++ -std=c++17 ${check})
    add_test(NAME runtime_guide_as_cxx20
             COMMAND "${CMAKE_C_COMPILER}" -std=c++20 -fsyntax-only -Wpedantic -Werror
                     "-I${PROJECT_SOURCE_DIR}/runtime/include" guide_code.cc)
endif()
