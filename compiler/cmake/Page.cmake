# Embeds the report's page in cvarc_compiler. Included, it adds the build step; run as a script, it is that step.
set(page_folder "${CMAKE_CURRENT_LIST_DIR}/../report/page")
set(page_scripts
    data.js dom.js place.js search.js address.js links.js subjects.js explanation.js grid.js values.js levels.js
    textures.js limits.js profile.js cvar.js findings.js tree.js list.js main.js)
list(TRANSFORM page_scripts PREPEND "${page_folder}/")

if(NOT CMAKE_SCRIPT_MODE_FILE)
    set(page_source "${CMAKE_CURRENT_BINARY_DIR}/page_template.c")
    add_custom_command(
        OUTPUT "${page_source}"
        COMMAND "${CMAKE_COMMAND}" "-Dpage_source=${page_source}" -P "${CMAKE_CURRENT_LIST_FILE}"
        DEPENDS "${CMAKE_CURRENT_LIST_FILE}" "${page_folder}/index.html" "${page_folder}/style.css" ${page_scripts}
        COMMENT "Embedding the report's page"
        VERBATIM)
    target_sources(cvarc_compiler PRIVATE "${page_source}")
    return()
endif()

cmake_policy(VERSION 3.21)
file(READ "${page_folder}/index.html" html)
file(READ "${page_folder}/style.css" style)
set(script "")
foreach(path IN LISTS page_scripts)
    file(READ "${path}" text)
    string(APPEND script "${text}")
endforeach()
string(REPLACE "@STYLE@" "${style}" html "${html}")
string(REPLACE "@SCRIPT@" "${script}" html "${html}")
string(REPLACE "\r" "" html "${html}")

# Bytes, because MSVC limits the length of a string literal.
string(HEX "${html}" digits)
string(REGEX REPLACE "(................................)" "\\1\n" digits "${digits}")
string(REGEX REPLACE "([0-9a-f][0-9a-f])" "0x\\1," bytes "${digits}")
file(WRITE "${page_source}" "#include \"report/report.h\"\n\nconst unsigned char PAGE_TEMPLATE[] = {\n${bytes}0};\n")
