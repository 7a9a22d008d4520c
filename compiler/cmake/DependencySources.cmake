# Builds inih, libyaml and cJSON from the folders inih/, libyaml/ and cjson/ in CVARC_DEPENDENCY_SOURCES, for a command
# that needs no library at run time. Their own build files would each need another tool or an install step.
function(cvarc_build_library name include_dir)
    add_library(cvarc_${name} STATIC ${ARGN})
    target_include_directories(cvarc_${name} SYSTEM PUBLIC "${include_dir}")
    set_target_properties(cvarc_${name} PROPERTIES POSITION_INDEPENDENT_CODE ON C_VISIBILITY_PRESET hidden)
endfunction()

set(inih "${CVARC_DEPENDENCY_SOURCES}/inih")
cvarc_build_library(inih "${inih}" "${inih}/ini.c")

set(cjson "${CVARC_DEPENDENCY_SOURCES}/cjson")
cvarc_build_library(cjson "${cjson}" "${cjson}/cJSON.c")
target_compile_definitions(cvarc_cjson PUBLIC CJSON_HIDE_SYMBOLS)

set(libyaml "${CVARC_DEPENDENCY_SOURCES}/libyaml")
file(GLOB libyaml_sources "${libyaml}/src/*.c")
cvarc_build_library(yaml "${libyaml}/include" ${libyaml_sources})
# Its configure script would supply the version, which only yaml_get_version reads.
target_compile_definitions(cvarc_yaml PUBLIC YAML_DECLARE_STATIC
                           PRIVATE YAML_VERSION_MAJOR=0 YAML_VERSION_MINOR=0 YAML_VERSION_PATCH=0 YAML_VERSION_STRING="")
