/* What any SDL2 and Dear ImGui program has. Nothing here knows of cvarc. */
#ifndef EXAMPLE_WINDOW_H
#define EXAMPLE_WINDOW_H

#include <SDL.h>
#include <imgui.h>

#include <string>

struct window {
    SDL_Window *handle = nullptr;
    SDL_Renderer *renderer = nullptr;
    Uint32 last_present = 0;

    window();
    window(const window &) = delete;
    window &operator=(const window &) = delete;
    ~window();

    /* Takes the input. False once the player has closed the window. */
    static bool begin_frame();
    void draw() const;

    /* Waits as long as `max_fps` demands, unless that is 0. */
    void present(float max_fps);
};

/* As OpenGL gives it, or empty without OpenGL. Call it once there is a window. */
std::string gpu_name();

/* End it with ImGui::End. A height of 0 fits the contents. */
void begin_panel(const char *title, ImVec2 position, ImVec2 size);

#endif
