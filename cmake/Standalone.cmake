# The target `standalone`: an archive of the statically linked command, with the licences of all that is in it.
set(CVARC_C_LIBRARY_LICENCE "" CACHE FILEPATH "The licence of the C library that a standalone command links")
if(NOT EXISTS "${CVARC_C_LIBRARY_LICENCE}")
    message(FATAL_ERROR "A standalone command holds a C library. Name its licence with CVARC_C_LIBRARY_LICENCE.")
endif()

if(WIN32)
    set(name "cvarc-${PROJECT_VERSION}-windows-${CMAKE_SYSTEM_PROCESSOR}")
    set(archive cf "${name}.zip" --format=zip)
else()
    set(name "cvarc-${PROJECT_VERSION}-linux-${CMAKE_SYSTEM_PROCESSOR}-static")
    set(archive czf "${name}.tar.gz")
endif()

set(folder "${PROJECT_BINARY_DIR}/${name}")
configure_file(LICENSE "${folder}/licences/cvarc.txt" COPYONLY)
configure_file("${CVARC_DEPENDENCY_SOURCES}/inih/LICENSE.txt" "${folder}/licences/inih.txt" COPYONLY)
configure_file("${CVARC_DEPENDENCY_SOURCES}/libyaml/License" "${folder}/licences/libyaml.txt" COPYONLY)
configure_file("${CVARC_DEPENDENCY_SOURCES}/cjson/LICENSE" "${folder}/licences/cjson.txt" COPYONLY)
configure_file("${CVARC_C_LIBRARY_LICENCE}" "${folder}/licences/c-library.txt" COPYONLY)

add_custom_target(standalone
    COMMAND "${CMAKE_COMMAND}" -E copy "$<TARGET_FILE:cvarc>" "${folder}"
    COMMAND "${CMAKE_COMMAND}" -E tar ${archive} "${name}"
    WORKING_DIRECTORY "${PROJECT_BINARY_DIR}"
    DEPENDS cvarc
    VERBATIM)
