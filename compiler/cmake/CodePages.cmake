# Embeds the manual's page for each diagnostic, for `cvarc help CODE`. Included, it names the file to compile in
# `code_pages_source` and adds the step that makes it; run as a script, it is that step.
set(pages_folder "${CMAKE_CURRENT_LIST_DIR}/../../docs/diagnostics")

if(NOT CMAKE_SCRIPT_MODE_FILE)
    file(GLOB pages CONFIGURE_DEPENDS "${pages_folder}/*.md")
    set(code_pages_source "${CMAKE_CURRENT_BINARY_DIR}/code_pages.c")
    add_custom_command(
        OUTPUT "${code_pages_source}"
        COMMAND "${CMAKE_COMMAND}" "-Dcode_pages_source=${code_pages_source}" -P "${CMAKE_CURRENT_LIST_FILE}"
        DEPENDS "${CMAKE_CURRENT_LIST_FILE}" ${pages}
        COMMENT "Embedding the diagnostics' pages"
        VERBATIM)
    return()
endif()

cmake_policy(VERSION 3.21)
file(GLOB pages "${pages_folder}/*.md")
set(rows "")
foreach(path IN LISTS pages)
    get_filename_component(name "${path}" NAME_WE)
    string(TOUPPER "CODE_${name}" code)
    string(REPLACE "-" "_" code "${code}")
    file(READ "${path}" digits HEX)
    string(REGEX REPLACE "(..)" "\\\\x\\1" text "${digits}")
    string(APPEND rows "[${code}] = \"${text}\",\n")
endforeach()
file(WRITE "${code_pages_source}"
     "#include \"output/code_page.h\"\n\nconst char *const CODE_PAGES[CODE_COUNT] = {\n${rows}};\n")
