/* Tidewrack on this device: an options menu, a console, a thermal state and a hotfix. */
#include "game.h"
#include "window.h"

#include <cvarc/device.h>

#include <cstdlib>

int main(int argc, char **argv)
try {
    window screen;
    cvc_device device;
    cvc_gather_device(&device, gpu_name().c_str());
    for (size_t i = 0; i < device.fact_count; i++)
        SDL_Log("%s=%s", device.facts[i].name, device.facts[i].text);

    game tidewrack(argc > 1 ? argv[1] : "tidewrack-settings.ini", {device.facts, device.facts + device.fact_count});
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
