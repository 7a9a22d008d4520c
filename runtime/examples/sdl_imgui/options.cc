/* The options menu. The registry holds all of its state, so this file is only widgets. */
#include "game.h"
#include "window.h"

static CVC_VAR(float, resolution, "sg.ResolutionQuality", 100, "Size of the 3D image.");

static constexpr float LABEL_WIDTH = 170;

static void begin_row(const std::string &label, bool is_custom = false)
{
    ImGui::AlignTextToFramePadding();
    ImGui::Text("%s%s", label.c_str(), is_custom ? " *" : "");
    ImGui::SameLine(LABEL_WIDTH);
    ImGui::SetNextItemWidth(-1);
}

/* `State` is a group's or the preset's. Returns whether the player picked a level, which is then in `state`. */
template <typename State> static bool level_row(const std::string &name, State &state, bool is_custom)
{
    static const char *const levels[] = {"Low", "Medium", "High", "Epic"};
    const int32_t present = state.level;
    bool is_picked = false;
    begin_row(name.substr(0, name.rfind("Quality")), is_custom);
    for (int32_t level = 0; level < static_cast<int32_t>(std::size(levels)); level++) {
        const ImGuiCol colour = level == present ? ImGuiCol_ButtonActive : ImGuiCol_Button;
        ImGui::PushStyleColor(ImGuiCol_Button, ImGui::GetStyleColorVec4(colour));
        ImGui::BeginDisabled(state.is_locked || level < state.min_level || level > state.max_level);
        if (ImGui::Button((std::string(levels[level]) + "##" + name).c_str(), {74, 0})) {
            state.level = level;
            is_picked = true;
        }
        ImGui::EndDisabled();
        ImGui::PopStyleColor();
        ImGui::SameLine(0, 3);
    }
    ImGui::NewLine();
    return is_picked;
}

static void option_row(const char *label, cvc::var<float> &option, const char *format, float low, float high)
{
    float value = option.get();
    low = std::clamp(low, option.lowest(), option.highest());
    high = std::clamp(high, option.lowest(), option.highest());
    begin_row(label);
    ImGui::BeginDisabled(option.is_locked());
    if (ImGui::SliderFloat((std::string("##") + label).c_str(), &value, low, high, format))
        option.set(value, CVC_BY_GAME_SETTING);
    ImGui::EndDisabled();
}

static void option_row(const char *label, cvc::var<bool> &option)
{
    bool value = option.get();
    begin_row(label);
    ImGui::BeginDisabled(option.is_locked());
    if (ImGui::Checkbox((std::string("##") + label).c_str(), &value))
        option.set(value, CVC_BY_GAME_SETTING);
    ImGui::EndDisabled();
}

static bool draw_buttons(cvc_registry *registry)
{
    const ImVec2 size = {100, 0};
    if (ImGui::Button("Defaults", size))
        cvc_reset_settings(registry);
    ImGui::BeginDisabled(!cvc_has_changes(registry));
    ImGui::SameLine(LABEL_WIDTH + 97);
    const bool cancels = ImGui::Button("Cancel", size);
    ImGui::SameLine();
    const bool applies = ImGui::Button("Apply", size);
    ImGui::EndDisabled();
    if (applies || cancels) {
        (applies ? cvc_commit_changes : cvc_roll_back_changes)(registry);
        cvc_begin_changes(registry);
    }
    return applies;
}

bool draw_options(cvc_registry *registry)
{
    begin_panel("Options", {20, 20}, {490, 680});
    cvc_preset_state preset;
    if (cvc_get_preset(registry, &preset) == CVC_OK && level_row("Preset", preset, preset.level == CVC_PRESET_CUSTOM))
        cvc_choose_preset(registry, preset.level);
    ImGui::Separator();

    cvc_group_state group;
    for (uint32_t i = 0; cvc_get_group(registry, i, &group) == CVC_OK; i++)
        if (level_row(group.name, group, group.is_custom))
            cvc_choose_level(registry, group.name, group.level);
    ImGui::Separator();

    option_row("Resolution", resolution, "%.0f%%", 50, 100);
    option_row("Frame rate", max_fps, "%.0f fps", 15, 240);
    option_row("Motion blur", motion_blur);
    ImGui::TextDisabled("* Custom");
    ImGui::Separator();

    const bool applies = draw_buttons(registry);
    ImGui::End();
    return applies;
}
