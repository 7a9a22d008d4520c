/* The console's window: its replies, and a line to type in, where Tab completes and Up recalls. */
#include "game.h"
#include "window.h"

#include <imgui_stdlib.h>

static void add_line(void *lines, const char *line) noexcept
{
    static_cast<std::vector<std::string> *>(lines)->emplace_back(line);
}

static const char *completion_of(const cvc_console *console, const char *typed)
{
    cvc_var *first = nullptr;
    if (cvc_console_complete(console, typed, CVC_SEARCH_PREFIX, &first, 1) == 0)
        return nullptr;
    cvc_var_info info;
    cvc_describe(first, &info);
    return info.name;
}

static const char *last_line_of(const cvc_console *console)
{
    const char *last = nullptr;
    for (size_t i = 0; cvc_console_history(console, i) != nullptr; i++)
        last = cvc_console_history(console, i);
    return last;
}

static int on_key(ImGuiInputTextCallbackData *edit)
{
    const auto *console = static_cast<const cvc_console *>(edit->UserData);
    const char *text = edit->EventKey == ImGuiKey_Tab ? completion_of(console, edit->Buf) : last_line_of(console);
    if (text != nullptr) {
        edit->DeleteChars(0, edit->BufTextLen);
        edit->InsertChars(0, text);
    }
    return 0;
}

void console_window::draw()
{
    begin_panel("Console", {530, 450}, {730, 250});
    ImGui::BeginChild("Replies", {0, -ImGui::GetFrameHeightWithSpacing()});
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, 3});
    ImGui::PushFont(ImGui::GetIO().Fonts->Fonts.back());
    for (const std::string &line : lines)
        ImGui::TextWrapped("%s", line.c_str());
    if (std::exchange(lines_shown, lines.size()) != lines.size())
        ImGui::SetScrollHereY(1);
    ImGui::PopFont();
    ImGui::PopStyleVar();
    ImGui::EndChild();

    const ImGuiInputTextFlags keys = ImGuiInputTextFlags_EnterReturnsTrue | ImGuiInputTextFlags_CallbackCompletion |
                                     ImGuiInputTextFlags_CallbackHistory;
    ImGui::SetNextItemWidth(-1);
    if (ImGui::InputTextWithHint("##Line", "Try: explain t.MaxFPS", &typed, keys, on_key, console.get())) {
        const cvc_output output = {add_line, &lines};
        lines.push_back("> " + typed);
        cvc_console_input(console.get(), std::exchange(typed, {}).c_str(), nullptr, &output);
        ImGui::SetKeyboardFocusHere(-1);
    }
    ImGui::End();
}
