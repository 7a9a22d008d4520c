/* A boat at dusk, drawn as the variables say. Each is declared here, where it is used. */
#include "game.h"

#include <imgui.h>

#include <cmath>

CVC_VAR(int, shadow_size, "r.Shadow.MaxResolution", 2048, "Side of a shadow map.", CVC_FLAG_SCALABILITY, 128, 8192);
CVC_VAR(bool, motion_blur, "r.MotionBlur", true, "Blurs fast movement.", CVC_FLAG_SCALABILITY | CVC_FLAG_PLAYER);
static CVC_VAR(int, bloom_passes, "r.Bloom.Passes", 4, "Blur passes of bloom.", CVC_FLAG_SCALABILITY, 0, 6);
static CVC_VAR(int, ocean_grid, "fx.Ocean.GridSize", 256, "Side of the waves' grid.", CVC_FLAG_SCALABILITY, 32, 1024);
static CVC_VAR(float, view_distance, "r.ViewDistanceScale", 1, "How far one sees.", CVC_FLAG_SCALABILITY, 0.1, 10);

static constexpr float HORIZON = 290;

static void draw_sky(ImDrawList &canvas, float width)
{
    const ImU32 night = IM_COL32(38, 44, 96, 255);
    const ImU32 dusk = IM_COL32(250, 160, 112, 255);
    const ImVec2 sun = {690, HORIZON - 62};
    canvas.AddRectFilledMultiColor({0, 0}, {width, HORIZON}, night, night, dusk, dusk);
    for (int pass = 1; pass <= bloom_passes.get(); pass++)
        canvas.AddCircleFilled(sun, static_cast<float>(40 + 16 * pass), IM_COL32(255, 220, 160, 30), 64);
    canvas.AddCircleFilled(sun, 40, IM_COL32(255, 238, 196, 255), 64);

    const struct {
        float distance, middle, height;
    } islands[] = {{1, 830, 30}, {0.8F, 560, 36}, {0.6F, 1090, 44}, {0.4F, 1210, 66}};
    for (const auto &island : islands)
        if (island.distance <= view_distance.get())
            canvas.AddTriangleFilled({island.middle - 2 * island.height, HORIZON},
                                     {island.middle, HORIZON - island.height},
                                     {island.middle + 3 * island.height, HORIZON}, IM_COL32(92, 66, 108, 255));
}

static void draw_sea(ImDrawList &canvas, ImVec2 size, float time)
{
    const ImU32 distant = IM_COL32(62, 86, 134, 255);
    const ImU32 deep = IM_COL32(10, 26, 54, 255);
    canvas.AddRectFilledMultiColor({0, HORIZON}, size, distant, distant, deep, deep);
    for (int wave = 0; wave < 2 * ocean_grid.get(); wave++) {
        const auto seed = static_cast<float>(wave);
        const float nearness = std::fmod(seed * 0.7548F, 1.0F);
        const float x = std::fmod(seed * 0.5698F, 1.0F) * size.x + 8 * std::sin(time + seed);
        const float y = HORIZON + 3 + nearness * nearness * (size.y - HORIZON);
        const bool is_in_sunlight = std::abs(x - 680) < 40 + 110 * nearness;
        const ImU32 colour = is_in_sunlight ? IM_COL32(255, 214, 160, 170) : IM_COL32(170, 200, 240, 44);
        canvas.AddRectFilled({x, y}, {x + 18 + 50 * nearness, y + 2}, colour);
    }
}

static void draw_boat(ImDrawList &canvas, float x, float y, unsigned opacity)
{
    canvas.AddTriangleFilled({x - 88, y - 30}, {x, y - 220}, {x, y - 30}, IM_COL32(255, 240, 220, opacity));
    canvas.AddTriangleFilled({x + 8, y - 30}, {x + 8, y - 196}, {x + 84, y - 30}, IM_COL32(226, 96, 76, opacity));
    canvas.AddRectFilled({x + 1, y - 228}, {x + 5, y - 20}, IM_COL32(40, 28, 44, opacity));
    canvas.AddQuadFilled({x - 96, y - 20}, {x + 108, y - 24}, {x + 70, y + 6}, {x - 78, y + 6},
                         IM_COL32(40, 28, 44, opacity));
}

/* A larger shadow map gives thinner stripes. */
static void draw_shadow(ImDrawList &canvas, float x, float y)
{
    const int stripes = shadow_size.get() / 128;
    const float height = 56 / static_cast<float>(stripes);
    for (int stripe = 0; stripe < stripes; stripe++) {
        const float depth = height * static_cast<float>(stripe);
        canvas.AddRectFilled({x - 78 + 2.2F * depth, y + depth}, {x + 72, y + depth + height}, IM_COL32(8, 14, 36, 80));
    }
}

void draw_scene()
{
    ImDrawList &canvas = *ImGui::GetBackgroundDrawList();
    const ImVec2 size = ImGui::GetIO().DisplaySize;
    const auto time = static_cast<float>(ImGui::GetTime());
    const ImVec2 boat = {880, HORIZON + 80 + 3 * std::sin(time * 1.5F)};
    draw_sky(canvas, size.x);
    draw_sea(canvas, size, time);
    draw_shadow(canvas, boat.x, boat.y + 6);
    if (motion_blur.get())
        draw_boat(canvas, boat.x - 8, boat.y, 70);
    draw_boat(canvas, boat.x, boat.y, 255);
}
