file(GLOB cvarc_runtime_sources CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" src/*/*.c)

# Always static: the compiler and the tests also use what the public library hides.
add_library(cvarc_runtime_private STATIC EXCLUDE_FROM_ALL ${cvarc_runtime_sources})
target_include_directories(cvarc_runtime_private PUBLIC include src)
cvarc_configure_target(cvarc_runtime_private)

add_library(cvarc_runtime ${cvarc_runtime_sources})
add_library(cvarc::runtime ALIAS cvarc_runtime)
target_include_directories(cvarc_runtime PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include> PRIVATE src)
cvarc_configure_target(cvarc_runtime)
set_target_properties(cvarc_runtime PROPERTIES
    OUTPUT_NAME cvarc
    EXPORT_NAME runtime
    VERSION ${PROJECT_VERSION}
    SOVERSION ${PROJECT_VERSION_MAJOR}
    C_VISIBILITY_PRESET hidden
    DEFINE_SYMBOL CVC_BUILDING
    POSITION_INDEPENDENT_CODE ON) # On Android, the game itself is a shared library.
if(BUILD_SHARED_LIBS)
    target_compile_definitions(cvarc_runtime PUBLIC CVC_SHARED)
endif()

# Apart from the runtime, which calls no operating system. It is one small object, so it is always static.
add_library(cvarc_device STATIC device/device.c)
add_library(cvarc::device ALIAS cvarc_device)
target_include_directories(cvarc_device PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
cvarc_configure_target(cvarc_device)
set_target_properties(cvarc_device PROPERTIES OUTPUT_NAME cvarc-device EXPORT_NAME device POSITION_INDEPENDENT_CODE ON)
if(WIN32)
    target_link_libraries(cvarc_device PRIVATE advapi32)
endif()

# Without unwind tables, a crash report from a callback ends at the runtime. Windows and Apple systems require them.
if(NOT WIN32 AND NOT APPLE AND CMAKE_C_COMPILER_ID MATCHES "GNU|Clang")
    if(CVARC_UNWIND_TABLES)
        target_compile_options(cvarc_runtime PRIVATE -funwind-tables) # 32-bit ARM has none for C unless asked.
    else()
        target_compile_options(cvarc_runtime PRIVATE
            "$<$<CONFIG:Release,MinSizeRel>:-fno-asynchronous-unwind-tables;-fno-unwind-tables>")
    endif()
endif()
