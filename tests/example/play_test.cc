/* Plays the SDL2 and Dear ImGui example through SDL's queue of events, and leaves the manual's screenshot behind. */
#include "game.h"
#include "window.h"

#include <imgui_internal.h>
#include <stb_image_write.h>

#include <csetjmp>
#include <cstdarg>
#include <cstdio>

extern "C" {
#include <cmocka.h>
}

static const char SETTINGS[] = "settings.ini";

/* SDL's driver without a display gives no window the focus, and ImGui then ignores the mouse. */
static SDL_Window *focused_window;

SDL_Window *SDL_GetMouseFocus()
{
    return focused_window;
}

struct player {
    window screen;
    game played{SETTINGS, {{"GpuFamily", "Zeta 650"}, {"AndroidVersion", "13"}, {"TotalPhysicalGB", "6"}}};

    player()
    {
        focused_window = screen.handle;
    }

    void wait(int frames = 2)
    {
        for (int i = 0; i < frames; i++) {
            assert_true(window::begin_frame());
            played.update();
            ImGui::EndFrame();
        }
    }

    void send(SDL_Event event)
    {
        assert_int_equal(SDL_PushEvent(&event), 1);
        wait();
    }

    /* Moves the mouse over the panel until it is on the widget, so that the test knows nothing of the layout. */
    void point_at(const char *panel, const char *label)
    {
        wait();
        ImGuiWindow *area = ImGui::FindWindowByName(panel);
        const ImGuiID wanted = ImHashStr(label, 0, area->ID);
        for (int y = 0; y < static_cast<int>(area->Size.y); y += 18) {
            for (int x = 20; x < static_cast<int>(area->Size.x); x += 26) {
                SDL_WarpMouseInWindow(screen.handle, static_cast<int>(area->Pos.x) + x,
                                      static_cast<int>(area->Pos.y) + y);
                wait(1);
                if (ImGui::GetCurrentContext()->HoveredId == wanted)
                    return;
            }
        }
        fail_msg("the mouse found no %s in %s", label, panel);
    }

    void click(const char *panel, const char *label)
    {
        point_at(panel, label);
        for (const Uint32 type : {SDL_MOUSEBUTTONDOWN, SDL_MOUSEBUTTONUP}) {
            SDL_Event event{};
            event.button.type = type;
            event.button.button = SDL_BUTTON_LEFT;
            send(event);
        }
    }

    void press(SDL_Keycode key)
    {
        for (const Uint32 type : {SDL_KEYDOWN, SDL_KEYUP}) {
            SDL_Event event{};
            event.key.type = type;
            event.key.keysym.sym = key;
            event.key.keysym.scancode = SDL_GetScancodeFromKey(key);
            send(event);
        }
    }

    void type(const char *text)
    {
        SDL_Event event{};
        event.text.type = SDL_TEXTINPUT;
        SDL_strlcpy(event.text.text, text, sizeof event.text.text);
        send(event);
    }

    [[nodiscard]] bool has_read(const char *text) const
    {
        const auto has_text = [&](const std::string &line) { return line.find(text) != std::string::npos; };
        return std::any_of(played.console.lines.begin(), played.console.lines.end(), has_text);
    }

    /* Three bytes a pixel. */
    std::vector<unsigned char> look(int width, int height)
    {
        std::vector<unsigned char> pixels(static_cast<size_t>(3 * width * height));
        SDL_WarpMouseInWindow(screen.handle, width - 1, 0);
        wait();
        window::begin_frame();
        played.update();
        screen.draw();
        assert_int_equal(
            SDL_RenderReadPixels(screen.renderer, nullptr, SDL_PIXELFORMAT_RGB24, pixels.data(), 3 * width), 0);
        return pixels;
    }
};

static int forget_settings(void ** /*state*/)
{
    std::remove(SETTINGS);
    return 0;
}

static void only_applied_choices_last(void ** /*state*/)
{
    {
        player first;
        assert_true(shadow_size.get() == 1024 && max_fps.get() == 30);
        first.click("Options", "Low##Preset");
        assert_true(shadow_size.get() == 512 && first.has_read("shadow maps at 512"));
        first.click("Options", "Cancel");
        assert_int_equal(shadow_size.get(), 1024);
        first.click("Options", "Epic##ShadowQuality");
        first.click("Options", "##Motion blur");
        first.click("Options", "##Frame rate");
        first.click("Options", "Apply");
        first.click("Options", "Low##ShadowQuality");
    }
    player second;
    assert_true(shadow_size.get() == 2048 && motion_blur.get());
    assert_true(max_fps.get() >= 20 && max_fps.get() < 30);
    second.click("Options", "Defaults");
    assert_true(shadow_size.get() == 1024 && !motion_blur.get() && max_fps.get() == 30);
}

static void heat_and_a_hotfix_limit_the_player_until_they_go(void ** /*state*/)
{
    player user;
    user.click("Options", "High##ShadowQuality");
    user.click("Device", "Hot");
    assert_true(shadow_size.get() == 1024 && max_fps.get() == 24);
    user.click("Options", "Epic##ShadowQuality");
    user.click("Device", "Hotfix");
    assert_int_equal(shadow_size.get(), 512);
    user.click("Device", "Hot");
    assert_true(shadow_size.get() == 512 && max_fps.get() == 30);
    user.click("Device", "Hotfix");
    assert_int_equal(shadow_size.get(), 2048);
    assert_int_equal(cvc_get_int(cvc_find(user.played.registry.get(), "sg.ShadowQuality")), 2);
}

static void the_console_completes_sets_and_recalls(void ** /*state*/)
{
    player user;
    user.click("Console", "##Line");
    user.type("t.max");
    user.press(SDLK_TAB);
    user.type(" 144");
    user.press(SDLK_RETURN);
    assert_true(max_fps.get() == 144 && user.has_read("> t.MaxFPS 144"));
    user.press(SDLK_UP);
    user.press(SDLK_BACKSPACE);
    user.press(SDLK_RETURN);
    assert_true(max_fps.get() == 14);
}

static void a_hot_phone_is_explained_and_drawn(void ** /*state*/)
{
    enum { WIDTH = 1280, HEIGHT = 720 };
    player user;
    user.click("Options", "High##Preset");
    user.click("Options", "Epic##EffectsQuality");
    user.click("Device", "Hot");
    user.click("Console", "##Line");
    user.type("explain t.MaxFPS");
    user.press(SDLK_RETURN);
    assert_true(user.has_read("Hot"));
    const std::vector<unsigned char> pixels = user.look(WIDTH, HEIGHT);
    const unsigned char *sun = &pixels[3 * (230 * WIDTH + 690)];
    assert_true(sun[0] > 240 && sun[1] > 220);
    assert_true(stbi_write_png("example.png", WIDTH, HEIGHT, 3, pixels.data(), 3 * WIDTH));
}

int main()
{
    const CMUnitTest tests[] = {
        cmocka_unit_test_setup(only_applied_choices_last, forget_settings),
        cmocka_unit_test_setup(heat_and_a_hotfix_limit_the_player_until_they_go, forget_settings),
        cmocka_unit_test_setup(the_console_completes_sets_and_recalls, forget_settings),
        cmocka_unit_test_setup(a_hot_phone_is_explained_and_drawn, forget_settings),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
