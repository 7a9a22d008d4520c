/* Tidewrack on a made-up phone: an options menu, a console, a thermal state and a hotfix. */
#include "game.h"
#include "window.h"

#include <cstdlib>

int main(int argc, char **argv)
try {
    window screen;
    game tidewrack(argc > 1 ? argv[1] : "tidewrack-settings.ini");
    while (window::begin_frame()) {
        tidewrack.update();
        screen.draw();
        screen.present(max_fps.get());
    }
    return EXIT_SUCCESS;
} catch (const std::exception &error) {
    SDL_Log("%s", error.what());
    return EXIT_FAILURE;
}
