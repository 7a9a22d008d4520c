# What boot, look-ups and sets spend their time in.
set(cvarc_runtime_hot_sources
    src/blob_match.c
    src/blob_open.c
    src/checksum.c
    src/pattern.c
    src/profile.c
    src/publish.c
    src/registry.c
    src/set.c
    src/transaction.c
    src/value.c
    src/variable.c)

set(cvarc_runtime_cold_sources
    src/blob_detect.c
    src/blob_read.c
    src/builtins.c
    src/commands.c
    src/console.c
    src/dump.c
    src/launch.c
    src/levels.c
    src/menu.c
    src/names.c
    src/register.c
    src/render.c
    src/settings.c
    src/sha1.c
    src/subscribers.c
    src/text.c)

set(cvarc_runtime_sources ${cvarc_runtime_hot_sources} ${cvarc_runtime_cold_sources})

# -O3 throughout makes the runtime a third larger, and no faster.
set(cvarc_tunes_size $<AND:$<CONFIG:Release,RelWithDebInfo>,$<C_COMPILER_ID:GNU,Clang,AppleClang>>)
# GCC's padding before functions and jump targets adds 2 KB. Loops stay aligned.
set(cvarc_hot_options -O2 "$<$<C_COMPILER_ID:GNU>:-falign-functions=1;-falign-jumps=1>")
if(NOT MSVC)
    set_source_files_properties(${cvarc_runtime_hot_sources} PROPERTIES
        COMPILE_OPTIONS "$<${cvarc_tunes_size}:${cvarc_hot_options}>")
    set_source_files_properties(${cvarc_runtime_cold_sources} PROPERTIES COMPILE_OPTIONS $<${cvarc_tunes_size}:-Os>)
endif()
