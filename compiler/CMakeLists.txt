include(cmake/CodePages.cmake)
include(cmake/Dependencies.cmake)
include(cmake/Starter.cmake)

cvarc_write_starter_table("${CMAKE_CURRENT_BINARY_DIR}/generated/starter_files.inc")

file(GLOB cvarc_compiler_sources CONFIGURE_DEPENDS */*.c */*/*.c)
list(FILTER cvarc_compiler_sources EXCLUDE REGEX "/main\\.c$|/library/[^/]*$")
if(WIN32)
    list(FILTER cvarc_compiler_sources EXCLUDE REGEX "_posix\\.c$")
else()
    list(FILTER cvarc_compiler_sources EXCLUDE REGEX "_win32\\.c$")
endif()

# Everything but main and library/, so that the shared library, tests, fuzzers and the benchmark can link it.
add_library(cvarc_compiler STATIC ${cvarc_compiler_sources} "${code_pages_source}")
target_include_directories(cvarc_compiler PUBLIC . PRIVATE "${CMAKE_CURRENT_BINARY_DIR}/generated")
target_link_libraries(cvarc_compiler PUBLIC cvarc_runtime_private cvarc_inih cvarc_yaml cvarc_cjson ${Iconv_LIBRARIES})
cvarc_configure_target(cvarc_compiler)
include(cmake/Page.cmake)
if(WIN32)
    target_link_libraries(cvarc_compiler PUBLIC shell32)
endif()
if(TARGET cvarc_edit)
    target_link_libraries(cvarc_compiler PRIVATE
        $<$<NOT:$<STREQUAL:$<TARGET_PROPERTY:TYPE>,SHARED_LIBRARY>>:cvarc_edit>) # Only the command has a prompt.
    target_compile_definitions(cvarc_compiler PRIVATE CVARC_HAVE_LIBEDIT)
endif()

add_executable(cvarc cli/main.c)
add_executable(cvarc::cvarc ALIAS cvarc)
target_link_libraries(cvarc PRIVATE cvarc_compiler)
set_target_properties(cvarc PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")
cvarc_configure_target(cvarc)
