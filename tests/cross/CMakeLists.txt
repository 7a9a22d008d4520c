# These need nothing but the runtime, so that test_platforms.py can build them for other platforms.
add_executable(replay replay.c)
target_link_libraries(replay PRIVATE cvarc::runtime)
cvarc_configure_target(replay)

set(base "${PROJECT_SOURCE_DIR}/compiler/base")
add_executable(os_test os_test.c "${base}/arena.c" "${base}/guard.c" "${base}/str.c"
    "${base}/os/system_$<IF:$<PLATFORM_ID:Windows>,win32,posix>.c")
target_include_directories(os_test PRIVATE "${PROJECT_SOURCE_DIR}/compiler")
target_link_libraries(os_test PRIVATE cvarc_runtime_private ${CMOCKA_LIBRARIES} $<$<PLATFORM_ID:Darwin>:iconv>)
cvarc_configure_target(os_test)
add_test(NAME system_calls COMMAND os_test "naïve 影")
