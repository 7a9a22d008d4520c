enable_language(CXX)

find_package(PkgConfig REQUIRED)
pkg_check_modules(stb REQUIRED IMPORTED_TARGET stb)
add_executable(example_play play_test.cc)
target_link_libraries(example_play PRIVATE tidewrack PkgConfig::stb ${CMOCKA_LIBRARIES})
cvarc_configure_target(example_play)
add_test(NAME example_play COMMAND example_play)
set_tests_properties(example_play PROPERTIES ENVIRONMENT "SDL_VIDEODRIVER=dummy;SDL_RENDER_DRIVER=software")
