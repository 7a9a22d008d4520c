# inih and libyaml install no CMake package on most systems, so every library is found by its header and its name.
# Defines the target cvarc_<name> if both are there.
function(cvarc_find_library name header)
    find_path(CVARC_${name}_INCLUDE_DIR ${header} PATH_SUFFIXES cjson)
    find_library(CVARC_${name}_LIBRARY ${name})
    mark_as_advanced(CVARC_${name}_INCLUDE_DIR CVARC_${name}_LIBRARY)
    if(CVARC_${name}_INCLUDE_DIR AND CVARC_${name}_LIBRARY)
        add_library(cvarc_${name} UNKNOWN IMPORTED GLOBAL)
        set_target_properties(cvarc_${name} PROPERTIES
            IMPORTED_LOCATION "${CVARC_${name}_LIBRARY}"
            INTERFACE_INCLUDE_DIRECTORIES "${CVARC_${name}_INCLUDE_DIR}")
    endif()
endfunction()

function(cvarc_require_library name header package)
    cvarc_find_library(${name} ${header})
    if(NOT TARGET cvarc_${name})
        message(FATAL_ERROR "The cvarc command needs ${name} (${package} on Debian and Ubuntu). "
                            "With -DCVARC_BUILD_COMPILER=OFF, the runtime builds without it.")
    endif()
endfunction()

if(CVARC_DEPENDENCY_SOURCES)
    include("${CMAKE_CURRENT_LIST_DIR}/DependencySources.cmake")
else()
    cvarc_require_library(inih ini.h libinih-dev)
    cvarc_require_library(yaml yaml.h libyaml-dev)
    cvarc_require_library(cjson cJSON.h libcjson-dev)
    # On Windows, libyaml's header takes the library for a DLL unless it is told otherwise.
    if(CVARC_STATIC_DEPENDENCIES OR VCPKG_TARGET_TRIPLET MATCHES "-static")
        set_property(TARGET cvarc_yaml PROPERTY INTERFACE_COMPILE_DEFINITIONS YAML_DECLARE_STATIC)
    endif()
    # Without it, `cvarc console` has no line editing.
    cvarc_find_library(edit histedit.h)
endif()

# Part of glibc and musl, and a library of its own on macOS.
if(NOT WIN32)
    find_package(Iconv REQUIRED)
endif()
