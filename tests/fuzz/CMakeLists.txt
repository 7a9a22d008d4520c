if(NOT CMAKE_C_COMPILER_ID MATCHES "Clang" OR NOT CVARC_BUILD_COMPILER)
    message(FATAL_ERROR "The fuzzers need clang, and CVARC_BUILD_COMPILER")
endif()

# Public, so that the compiler and all else that links the runtime are instrumented too.
target_compile_options(cvarc_runtime_private PUBLIC
    -fsanitize=fuzzer-no-link,address,undefined -fno-sanitize-recover=all)
target_link_options(cvarc_runtime_private PUBLIC -fsanitize=address,undefined)
if(TARGET cvarc_library)
    target_link_options(cvarc_library INTERFACE -fsanitize=address,undefined)
endif()

# One small tree gives the blob's seeds, and the blob that the runtime's targets boot from.
set(tree "${CMAKE_CURRENT_SOURCE_DIR}/tree")
file(GLOB_RECURSE tree_files CONFIGURE_DEPENDS "${tree}/*")
add_custom_command(
    OUTPUT sample_blob.c
    COMMAND cvarc bake "${tree}" -o sample_blob.c --symbol sample_blob
    COMMAND cvarc bake "${tree}" -o seeds/blob/native.cvb
    COMMAND cvarc bake "${tree}" -o seeds/blob/unreal.cvb --dialect ue4.27 --engine "${tree}/Engine" --build shipping
    COMMAND "${CMAKE_COMMAND}" -E touch sample_blob.c
    DEPENDS cvarc ${tree_files}
    VERBATIM)

# Another has limits and states, and two overlays.
set(life "${CMAKE_CURRENT_SOURCE_DIR}/life")
file(GLOB_RECURSE life_files CONFIGURE_DEPENDS "${life}/*")
add_custom_command(
    OUTPUT life_blob.c
    COMMAND cvarc bake "${life}/game" -o life_blob.c --symbol life_blob
    COMMAND cvarc bake "${life}/game" -o seeds/blob/life.cvb
    COMMAND cvarc bake "${life}/game" --overlay "${life}/hotfix" --set-by Hotfix -o seeds/overlay/hotfix.cvb
    COMMAND cvarc bake "${life}/game" --overlay "${life}/add_on" --build shipping -o seeds/overlay/add_on.cvb
    COMMAND "${CMAKE_COMMAND}" -E touch life_blob.c
    DEPENDS cvarc ${life_files}
    VERBATIM)

add_library(fuzz_support STATIC blob_use.c support.c
    "${CMAKE_CURRENT_BINARY_DIR}/life_blob.c" "${CMAKE_CURRENT_BINARY_DIR}/sample_blob.c")
target_link_libraries(fuzz_support PUBLIC cvarc_compiler)
target_compile_definitions(fuzz_support PRIVATE "SAMPLE_TREE=\"${tree}\"")
cvarc_configure_target(fuzz_support)

file(GLOB fuzz_sources CONFIGURE_DEPENDS fuzz_*.c)
foreach(path IN LISTS fuzz_sources)
    get_filename_component(name "${path}" NAME_WE)
    add_executable(${name} "${path}")
    target_link_libraries(${name} PRIVATE fuzz_support)
    target_link_options(${name} PRIVATE -fsanitize=fuzzer)
    cvarc_configure_target(${name})
endforeach()
