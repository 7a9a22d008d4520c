/* Sets up SDL2 and Dear ImGui, and runs their part of a frame. */
#include "window.h"

#if __has_include(<imgui_impl_sdl2.h>)
#include <imgui_impl_sdl2.h>
#include <imgui_impl_sdlrenderer2.h>
#define RENDERER(call) ImGui_ImplSDLRenderer2_##call
#else
#include <imgui_impl_sdl.h>
#include <imgui_impl_sdlrenderer.h>
#define RENDERER(call) ImGui_ImplSDLRenderer_##call
#endif

#include <SDL_opengl.h>

#include <stdexcept>

static void set_style(ImGuiStyle &style)
{
    style.WindowPadding = {14, 12};
    style.FramePadding = {10, 6};
    style.ItemSpacing = {8, 12};
    style.WindowRounding = 8;
    style.FrameRounding = style.GrabRounding = 4;
    style.WindowBorderSize = 0;
    style.DisabledAlpha = 0.3F;
    style.Colors[ImGuiCol_WindowBg] = ImColor(14, 18, 34, 236);
    style.Colors[ImGuiCol_TextDisabled] = ImColor(150, 162, 190);
    for (const ImGuiCol part :
         {ImGuiCol_TitleBg, ImGuiCol_TitleBgActive, ImGuiCol_Button, ImGuiCol_FrameBg, ImGuiCol_Separator})
        style.Colors[part] = ImColor(38, 48, 78);
    for (const ImGuiCol part : {ImGuiCol_ButtonHovered, ImGuiCol_FrameBgHovered, ImGuiCol_FrameBgActive})
        style.Colors[part] = ImColor(62, 76, 118);
    for (const ImGuiCol part :
         {ImGuiCol_ButtonActive, ImGuiCol_CheckMark, ImGuiCol_SliderGrab, ImGuiCol_SliderGrabActive})
        style.Colors[part] = ImColor(214, 92, 66);
}

window::window()
{
    if (SDL_Init(SDL_INIT_VIDEO) != 0 || SDL_CreateWindowAndRenderer(1280, 720, 0, &handle, &renderer) != 0)
        throw std::runtime_error(SDL_GetError());
    SDL_SetWindowTitle(handle, "Tidewrack");
    ImGui::CreateContext();
    ImGui::GetIO().IniFilename = nullptr;
#ifdef FONTS
    ImGui::GetIO().Fonts->AddFontFromFileTTF(FONTS "/DejaVuSans.ttf", 16);
    ImGui::GetIO().Fonts->AddFontFromFileTTF(FONTS "/DejaVuSansMono.ttf", 15); /* For the console. */
#endif
    set_style(ImGui::GetStyle());
#if IMGUI_VERSION_NUM < 18700
    ImGui_ImplSDL2_InitForSDLRenderer(handle);
#else
    ImGui_ImplSDL2_InitForSDLRenderer(handle, renderer);
#endif
    RENDERER(Init)(renderer);
}

window::~window()
{
    RENDERER(Shutdown)();
    ImGui_ImplSDL2_Shutdown();
    ImGui::DestroyContext();
    SDL_DestroyRenderer(renderer);
    SDL_DestroyWindow(handle);
    SDL_Quit();
}

bool window::begin_frame()
{
    for (SDL_Event event; SDL_PollEvent(&event) != 0;) {
        if (event.type == SDL_QUIT)
            return false;
        ImGui_ImplSDL2_ProcessEvent(&event);
    }
    RENDERER(NewFrame)();
    ImGui_ImplSDL2_NewFrame();
    ImGui::NewFrame();
    return true;
}

void window::draw() const
{
    ImGui::Render();
    SDL_RenderClear(renderer);
#if IMGUI_VERSION_NUM < 19070
    RENDERER(RenderDrawData)(ImGui::GetDrawData());
#else
    RENDERER(RenderDrawData)(ImGui::GetDrawData(), renderer);
#endif
}

void window::present(float max_fps)
{
    const Uint32 shortest = max_fps >= 1 ? static_cast<Uint32>(1000 / max_fps) : 0;
    const Uint32 spent = SDL_GetTicks() - last_present;
    if (spent < shortest)
        SDL_Delay(shortest - spent);
    SDL_RenderPresent(renderer);
    last_present = SDL_GetTicks();
}

/* SDL's renderer may use another API, so this asks through a context of its own. */
std::string gpu_name()
{
    using get_string = const GLubyte *(APIENTRY *)(GLenum);
    std::string name;
    SDL_Window *hidden = SDL_CreateWindow("", 0, 0, 1, 1, SDL_WINDOW_OPENGL | SDL_WINDOW_HIDDEN);
    if (SDL_GLContext context = hidden != nullptr ? SDL_GL_CreateContext(hidden) : nullptr) {
        const auto ask = reinterpret_cast<get_string>(SDL_GL_GetProcAddress("glGetString"));
        if (const GLubyte *renderer = ask != nullptr ? ask(GL_RENDERER) : nullptr)
            name = reinterpret_cast<const char *>(renderer);
        SDL_GL_DeleteContext(context);
    }
    if (hidden != nullptr)
        SDL_DestroyWindow(hidden);
    return name;
}

void begin_panel(const char *title, ImVec2 position, ImVec2 size)
{
    ImGui::SetNextWindowPos(position, ImGuiCond_Once);
    ImGui::SetNextWindowSize(size, ImGuiCond_Once);
    ImGui::Begin(title, nullptr, ImGuiWindowFlags_NoResize | ImGuiWindowFlags_NoCollapse);
}
