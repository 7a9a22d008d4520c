# What `cmake --install` puts in place. No file names the prefix, so the whole tree can be moved.
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

set(staging "${PROJECT_BINARY_DIR}/staging")

install(TARGETS cvarc_runtime cvarc_device EXPORT cvarcTargets INCLUDES DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}")
install(DIRECTORY runtime/include/cvarc TYPE INCLUDE)
install(FILES LICENSE TYPE DOC)
install(DIRECTORY docs/ TYPE DOC)

set(package_folder "${CMAKE_INSTALL_LIBDIR}/cmake/cvarc")
write_basic_package_version_file("${staging}/CvarcVersion.cmake" COMPATIBILITY SameMajorVersion ARCH_INDEPENDENT)
configure_file(cmake/CvarcPlatform.cmake.in "${staging}/CvarcPlatform.cmake" @ONLY)
install(EXPORT cvarcTargets NAMESPACE cvarc:: DESTINATION "${package_folder}")
install(FILES cmake/cvarcConfig.cmake cmake/cvarcConfigVersion.cmake cmake/CvarcBake.cmake
              "${staging}/CvarcPlatform.cmake" "${staging}/CvarcVersion.cmake"
        DESTINATION "${package_folder}")

file(RELATIVE_PATH pc_to_includedir "${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig" "${CMAKE_INSTALL_FULL_INCLUDEDIR}")
set(pc_defines "")
if(BUILD_SHARED_LIBS)
    set(pc_defines " -DCVC_SHARED")
endif()
configure_file(cmake/cvarc.pc.in "${staging}/cvarc.pc" @ONLY)
install(FILES "${staging}/cvarc.pc" DESTINATION "${CMAKE_INSTALL_LIBDIR}/pkgconfig")

file(GLOB runtime_files CONFIGURE_DEPENDS runtime/src/*/* runtime/include/cvarc/*)
set(joined_files "${staging}/cvarc.c" "${staging}/cvarc.h" "${staging}/cvar.hpp")
add_custom_command(
    OUTPUT ${joined_files}
    COMMAND "${CMAKE_COMMAND}" "-DOUTPUT_DIR=${staging}" -P "${PROJECT_SOURCE_DIR}/cmake/TwoFiles.cmake"
    DEPENDS ${runtime_files} cmake/TwoFiles.cmake LICENSE
    VERBATIM)
add_custom_target(cvarc_two_files ALL DEPENDS ${joined_files})
install(FILES ${joined_files} DESTINATION "${CMAKE_INSTALL_DATADIR}/cvarc")

if(NOT TARGET cvarc)
    return()
endif()
install(TARGETS cvarc EXPORT cvarcCommand) # Apart from the libraries, because a cross build can use it too.
install(EXPORT cvarcCommand NAMESPACE cvarc:: DESTINATION "${package_folder}")
if(TARGET cvarc_library)
    install(TARGETS cvarc_library EXPORT cvarcTargets INCLUDES DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}")
    install(DIRECTORY compiler/include/cvarc TYPE INCLUDE)
endif()

if(NOT CMAKE_CROSSCOMPILING OR CMAKE_CROSSCOMPILING_EMULATOR)
    set(runnable cvarc)
elseif(CVARC_EXECUTABLE)
    set(runnable "${CVARC_EXECUTABLE}")
else()
    message(STATUS "cvarc: without -DCVARC_EXECUTABLE, a cross build has no manual page or shell completion")
    return()
endif()

# Installs what cvarc prints for the remaining arguments as `name` in `folder`.
function(cvarc_install_printed name folder)
    set(path "${staging}/printed/${name}")
    add_custom_command(OUTPUT "${path}" COMMAND "${runnable}" ${ARGN} > "${path}" DEPENDS "${runnable}" VERBATIM)
    install(FILES "${path}" DESTINATION "${folder}")
    set(printed ${printed} "${path}" PARENT_SCOPE)
endfunction()

set(printed "")
file(MAKE_DIRECTORY "${staging}/printed")
cvarc_install_printed(cvarc.1 "${CMAKE_INSTALL_MANDIR}/man1" man)
cvarc_install_printed(cvarc.bash "${CMAKE_INSTALL_DATADIR}/bash-completion/completions" completion bash)
cvarc_install_printed(_cvarc "${CMAKE_INSTALL_DATADIR}/zsh/site-functions" completion zsh)
cvarc_install_printed(cvarc.fish "${CMAKE_INSTALL_DATADIR}/fish/vendor_completions.d" completion fish)
add_custom_target(cvarc_manual ALL DEPENDS ${printed})
