/* Booting, saving, and a panel that stands in for the phone's thermometer and for a download. */
#include "game.h"
#include "game_blob.h"
#include "hotfix_blob.h"
#include "window.h"

#include <fstream>
#include <sstream>
#include <stdexcept>

CVC_VAR(float, max_fps, "t.MaxFPS", 0, "Frame rate limit; 0 for none.", CVC_FLAG_PLAYER, 0, 480);

static void require(cvc_status status)
{
    if (status < 0)
        throw std::runtime_error(cvc_status_text(status));
}

game::game(std::string settings_file, std::vector<cvc_fact> device)
    : registry(cvc::create()), settings_path(std::move(settings_file)), facts(std::move(device))
{
    require(registry ? cvc::register_all(registry.get()) : CVC_ERR_NO_MEMORY);
    require(cvc_boot(registry.get(), game_blob, game_blob_size, facts.data(), facts.size()));

    std::ostringstream saved;
    saved << std::ifstream(settings_path).rdbuf();
    cvc_load_player_settings(registry.get(), saved.str().data(), saved.str().size());
    require(cvc_begin_changes(registry.get()));

    cvc_console *made = nullptr;
    require(cvc_console_create(registry.get(), nullptr, &made));
    console.console.reset(made);

    shadow_listener = shadow_size.on_change(
        [this](int size) { console.lines.push_back("Rebuilt the shadow maps at " + std::to_string(size) + "."); });
}

void game::save_settings()
{
    std::string text;
    require(cvc::save_settings(registry.get(), text));
    if (!(std::ofstream(settings_path) << text << std::flush))
        console.lines.push_back("Could not write " + settings_path + ".");
}

void game::draw_device() const
{
    cvc_active_profile profile;
    cvc_get_profile(registry.get(), &profile);
    begin_panel("Device", {1010, 20}, {250, 0});
    ImGui::TextUnformatted(profile.name);
    ImGui::TextDisabled("%.0f fps, shadows at %d", static_cast<double>(max_fps.get()), shadow_size.get());
    ImGui::Separator();

    cvc_state_info state;
    for (uint32_t i = 0; cvc_get_state(registry.get(), i, &state) == CVC_OK; i++)
        if (ImGui::Checkbox(state.name, &state.is_active))
            require((state.is_active ? cvc_enter_state : cvc_leave_state)(registry.get(), state.name));

    /* A real game downloads these bytes, and makes sure of who sent them. */
    const cvc_overlay hotfix = {"hotfix", hotfix_blob, hotfix_blob_size, facts.data(), facts.size(), {}};
    cvc_overlay added;
    bool has_hotfix = cvc_get_overlay(registry.get(), 0, &added) == CVC_OK;
    if (ImGui::Checkbox("Hotfix", &has_hotfix))
        require(has_hotfix ? cvc_add_overlay(registry.get(), &hotfix) : cvc_remove_overlay(registry.get(), "hotfix"));
    ImGui::End();
}

void game::update()
{
    draw_scene();
    if (draw_options(registry.get()))
        save_settings();
    draw_device();
    console.draw();
    cvc_flush(registry.get());
}
