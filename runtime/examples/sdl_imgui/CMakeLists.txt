# In a project of your own, start with project() and find_package(cvarc), and point `config` at your config.
enable_language(CXX)
set(config "${PROJECT_SOURCE_DIR}/profiles/demo")

find_package(PkgConfig REQUIRED)
pkg_check_modules(system REQUIRED IMPORTED_TARGET sdl2 imgui)

# Debian ships Dear ImGui's backends as sources, among its documents. Later versions have a 2 in their names.
set(backends /usr/share/doc/libimgui-dev/examples/backends)
find_path(IMGUI_BACKEND_HEADERS NAMES imgui_impl_sdl2.h imgui_impl_sdl.h PATH_SUFFIXES imgui/backends REQUIRED)
find_file(IMGUI_SDL NAMES imgui_impl_sdl2.cpp imgui_impl_sdl.cpp PATHS ${backends} REQUIRED)
find_file(IMGUI_RENDERER NAMES imgui_impl_sdlrenderer2.cpp imgui_impl_sdlrenderer.cpp PATHS ${backends} REQUIRED)
add_library(imgui_backends STATIC "${IMGUI_SDL}" "${IMGUI_RENDERER}")
target_include_directories(imgui_backends SYSTEM PUBLIC "${IMGUI_BACKEND_HEADERS}")
target_link_libraries(imgui_backends PUBLIC PkgConfig::system)

# All but main(), so that a test can play the game. As objects, so that the linker keeps every file's variables.
add_library(tidewrack OBJECT console.cc game.cc options.cc scene.cc window.cc)
target_include_directories(tidewrack PUBLIC .)
target_compile_features(tidewrack PUBLIC cxx_std_17)
target_link_libraries(tidewrack PUBLIC cvarc::runtime cvarc::device imgui_backends)
cvarc_bake(TARGET tidewrack SOURCE "${config}" PLATFORM Android EMBED NAME game)
cvarc_bake(TARGET tidewrack SOURCE "${config}" PLATFORM Android EMBED NAME hotfix
           OVERLAY "${config}/Hotfix" SET_BY Hotfix)

find_path(DEJAVU_FONTS DejaVuSans.ttf PATHS /usr/share/fonts/truetype/dejavu)
if(DEJAVU_FONTS)
    target_compile_definitions(tidewrack PRIVATE "FONTS=\"${DEJAVU_FONTS}\"")
endif()

add_executable(example_sdl_imgui main.cc)
target_link_libraries(example_sdl_imgui PRIVATE tidewrack)

if(COMMAND cvarc_configure_target)
    cvarc_configure_target(tidewrack)
    cvarc_configure_target(example_sdl_imgui)
endif()
