/* The game's parts, and the variables that more than one of them uses. */
#ifndef EXAMPLE_GAME_H
#define EXAMPLE_GAME_H

#include <cvarc/console.h>
#include <cvarc/cvar.hpp>

#include <vector>

extern cvc::var<float> max_fps;
extern cvc::var<int> shadow_size;
extern cvc::var<bool> motion_blur;

struct console_window {
    std::unique_ptr<cvc_console, decltype(&cvc_console_destroy)> console{nullptr, cvc_console_destroy};
    std::vector<std::string> lines;
    size_t lines_shown = 0;
    std::string typed;

    void draw();
};

/* Returns whether the player pressed Apply. */
bool draw_options(cvc_registry *registry);

void draw_scene();

class game
{
  public:
    /* The facts' texts must outlast the game. */
    game(std::string settings_file, std::vector<cvc_fact> device);
    void update();

    cvc::registry_ptr registry;
    console_window console; /* After the registry, so that it is destroyed first. */

  private:
    std::string settings_path;
    std::vector<cvc_fact> facts;
    cvc::listener shadow_listener;

    void draw_device() const;
    void save_settings();
};

#endif
