#include "life_support.h"

blob_plan life_plan(void)
{
    return (blob_plan){
        .behaviour = NATIVE,
        .has_origins = true,
        .narrow = true,
        .groups = {{"sg.Shadow", {"r.Shadow=256", "r.Shadow=512", "r.Shadow=2048 r.Soft=1"}, 2, NULL}},
        .profiles = {{"Base",
                      {{CVC_BY_DEVICE_DEFAULT, "t.MaxFPS=60"},
                       {CVC_BY_SCALABILITY, "sg.Shadow=2 r.Shadow=2048 r.Soft=1"},
                       {CVC_BY_DEVICE_PROFILE, "r.Glow=2"}},
                      {0}},
                     {"Low",
                      {{CVC_BY_DEVICE_DEFAULT, "t.MaxFPS=30"}, {CVC_BY_SCALABILITY, "sg.Shadow=2 r.Shadow=512"}},
                      {0}},
                     {"Zeta7",
                      {{CVC_BY_SCALABILITY, "sg.Shadow=2 r.Shadow=2048 r.Soft=1"}, {CVC_BY_DEVICE_PROFILE, "r.Fog=1"}},
                      {0}}},
        .parents = "Low=Base Zeta7=Zeta Zeta=Base",
        .patches = {{.profile = "Base", .min = "t.MaxFPS=26", .max = "t.MaxFPS=90"},
                    {.profile = "Low", .max = "t.MaxFPS=120 sg.Shadow=1"},
                    {.profile = "Low", .skipped_buckets = ~(1U << CVC_BUCKET_TINIEST), .max = "t.MaxFPS=28"},
                    {.state = "Hot", .spans = {{CVC_BY_GAME_OVERRIDE, "r.Glow=0"}}, .max = "t.MaxFPS=24 sg.Shadow=1"},
                    {.state = "LowBattery", .spans = {{CVC_BY_GAME_OVERRIDE, "r.Glow=1"}}, .max = "t.MaxFPS=30"}},
    };
}

void load_life(world *w, const char *profile)
{
    blob_plan plan = life_plan();
    add_var(w, "t.MaxFPS", CVC_TYPE_FLOAT, 0);
    assert_int_equal(cvc_load_blob(w->registry, keep_blob(w, &plan), profile, CVC_BUCKET_DEFAULT), CVC_OK);
}

blob_plan hotfix_plan(void)
{
    return (blob_plan){.overlay_platform = "Test",
                       .patches = {{.profile = "zeta", .spans = {{CVC_BY_HOTFIX, "R.FOG=0"}}},
                                   {.fact = "GpuFamily=Zeta", .spans = {{CVC_BY_HOTFIX, "r.Aimed=1"}}},
                                   {.fact = "GpuFamily=Other", .spans = {{CVC_BY_HOTFIX, "r.Missed=1"}}}}};
}

blob_plan add_on_plan(void)
{
    return (blob_plan){.overlay_platform = "",
                       .has_origins = true,
                       .groups = {{"sg.Ocean", {"r.Waves=1", "r.Waves=2", "r.Waves=3"}, 1, NULL},
                                  {"sg.shadow", {"r.Sails=0", "", "r.Sails=2 r.Shadow=4096", ""}, 0, NULL}},
                       .patches = {{.profile = "Low", .spans = {{CVC_BY_SCALABILITY, "sg.Ocean=0"}}}}};
}

cvc_status add_overlay(world *w, const char *name, const blob_plan *plan)
{
    char gpu[] = "Zeta";
    const cvc_fact fact = {"GpuFamily", gpu};
    built_blob built = build_blob(plan);
    cvc_status status = cvc_add_overlay(
        w->registry,
        &(cvc_overlay){.name = name, .bytes = built.bytes, .size = built.size, .facts = &fact, .fact_count = 1});
    memset(built.bytes, 0, built.size);
    free_blob(&built);
    return status;
}
