# inih and libyaml install no CMake package on most systems, so all three are found by header and library.
function(cvarc_find_library target header package)
    find_path(CVARC_${target}_INCLUDE_DIR ${header} PATH_SUFFIXES cjson)
    find_library(CVARC_${target}_LIBRARY ${target})
    mark_as_advanced(CVARC_${target}_INCLUDE_DIR CVARC_${target}_LIBRARY)
    if(NOT CVARC_${target}_INCLUDE_DIR OR NOT CVARC_${target}_LIBRARY)
        message(FATAL_ERROR "The cvarc command needs ${target} (${package} on Debian and Ubuntu). "
                            "With -DCVARC_BUILD_COMPILER=OFF, the runtime builds without it.")
    endif()
    add_library(cvarc_${target} UNKNOWN IMPORTED GLOBAL)
    set_target_properties(cvarc_${target} PROPERTIES
        IMPORTED_LOCATION "${CVARC_${target}_LIBRARY}"
        INTERFACE_INCLUDE_DIRECTORIES "${CVARC_${target}_INCLUDE_DIR}")
endfunction()

cvarc_find_library(inih ini.h libinih-dev)
cvarc_find_library(yaml yaml.h libyaml-dev)
cvarc_find_library(cjson cJSON.h libcjson-dev)
