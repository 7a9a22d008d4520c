# cvarc::compiler. It is always shared: on every system, that keeps the compiler's own names, its copy of the runtime
# and the libraries that it uses out of the caller's program. It is linked from the objects that the command is.
set_target_properties(cvarc_compiler cvarc_runtime_private PROPERTIES
    POSITION_INDEPENDENT_CODE ON
    C_VISIBILITY_PRESET hidden)

file(GLOB cvarc_library_sources CONFIGURE_DEPENDS *.c)
add_library(cvarc_library SHARED ${cvarc_library_sources})
add_library(cvarc::compiler ALIAS cvarc_library)
target_include_directories(cvarc_library PUBLIC
    "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/compiler/include>"
    "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/runtime/include>")
target_link_libraries(cvarc_library PRIVATE cvarc_compiler INTERFACE cvarc_runtime)
cvarc_configure_target(cvarc_library)
set_target_properties(cvarc_library PROPERTIES
    OUTPUT_NAME cvarc-compiler
    EXPORT_NAME compiler
    VERSION ${PROJECT_VERSION}
    SOVERSION ${PROJECT_VERSION_MAJOR}
    C_VISIBILITY_PRESET hidden
    DEFINE_SYMBOL CVC_BUILDING_COMPILER)

# A game that only bakes with the command does not pay for it.
if(NOT CVARC_INSTALL)
    set_target_properties(cvarc_library PROPERTIES EXCLUDE_FROM_ALL ON)
endif()

# Where a dependency is a static library, its names must not be exported either.
include(CheckLinkerFlag)
check_linker_flag(C LINKER:--exclude-libs,ALL CVARC_LINKER_EXCLUDES_LIBS)
if(CVARC_LINKER_EXCLUDES_LIBS)
    target_link_options(cvarc_library PRIVATE LINKER:--exclude-libs,ALL)
endif()
