#include "tree_generator.h"

#include "base/os.h"

#include "../unit/support.h"
#include "base/outputs.h"

enum { CVARS = 14, PROFILES = 7, FRAGMENTS = 2, STATES = 3 };

static const char *const GROUPS[] = {"ViewDistanceQuality", "ShadowQuality", "TextureQuality", "CrowdQuality"};

typedef struct generator {
    arena *memory;
    uint64_t *seed;
    bool is_native, is_shipped;
    buffer out;
} generator;

static uint32_t pick(generator *g, size_t bound)
{
    return random_below(g->seed, bound);
}

static const char *plain_entry(generator *g)
{
    static const char *const values[] = {"0", "1", "2", "0.5", "True", "off", "text", "1.0", "64", ""};
    uint32_t number = pick(g, CVARS + 1);
    const char *name = number == CVARS ? "r.ScreenPercentage" : arena_format(g->memory, "r.V%u", (unsigned)number);
    return arena_format(g->memory, "%s=%s", name, RANDOM_ITEM(g->seed, values));
}

static const char *any_entry(generator *g)
{
    static const char *const percentages[] = {"0", "5", "62.5", "100", "150"};
    uint32_t kind = pick(g, 24);
    const char *group_name = RANDOM_ITEM(g->seed, GROUPS);
    if (kind < 5)
        return arena_format(g->memory, "sg.%s=%d", group_name, (int)pick(g, 8) - 1);
    if (kind == 5)
        return arena_format(g->memory, "sg.ResolutionQuality=%s", RANDOM_ITEM(g->seed, percentages));
    if (kind == 6 && pick(g, 2))
        return arena_format(g->memory, "sg.%s.NumLevels=%u", group_name, (unsigned)pick(g, 7));
    return kind == 7 ? "dp.AllowScalabilityGroupsToChangeAtRuntime=1" : plain_entry(g);
}

static void add_entries(generator *g, const char *prefix, size_t most)
{
    for (uint32_t left = pick(g, most + 1); left > 0; left--)
        buffer_add_format(&g->out, "%s%s\n", prefix, any_entry(g));
}

static void write_levels(generator *g)
{
    for (size_t index = 0; index < COUNT_OF(GROUPS); index++) {
        for (uint32_t level = 0, count = 1 + pick(g, 6); level <= count; level++) {
            if (level == count && pick(g, 2))
                break;
            buffer_add_format(&g->out, "[%s@%s]\n", GROUPS[index],
                              level < count ? arena_format(g->memory, "%u", (unsigned)level) : "Cine");
            for (uint32_t left = pick(g, 5); left > 0; left--)
                buffer_add_format(&g->out, "%s%s\n", pick(g, 4) ? "" : ".", plain_entry(g));
            /* Only later groups, so that there is no cycle. */
            if (!g->is_native && index + 1 < COUNT_OF(GROUPS) && pick(g, 8) == 0)
                buffer_add_format(&g->out, "sg.%s=%u\n", GROUPS[index + 1], (unsigned)pick(g, 5));
        }
    }
}

static void add_limits(generator *g, const char *suffix, size_t most)
{
    static const char *const amounts[] = {"0", "1", "2", "0.5", "1.5", "-1", "63", "True"};
    static const char *const percentages[] = {"50", "70"};
    for (uint32_t left = pick(g, most + 1); left > 0; left--) {
        buffer_add_format(&g->out, "+%s%s=", pick(g, 3) ? "Max" : "Min", suffix);
        uint32_t kind = pick(g, 12);
        const char *group_name = RANDOM_ITEM(g->seed, GROUPS);
        const char *amount = RANDOM_ITEM(g->seed, amounts);
        if (kind < 4)
            buffer_add_format(&g->out, "sg.%s=%u\n", group_name, (unsigned)pick(g, 5));
        else if (kind == 4)
            buffer_add_format(&g->out, "sg.ResolutionQuality=%s\n", RANDOM_ITEM(g->seed, percentages));
        else
            buffer_add_format(&g->out, "r.V%u=%s\n", (unsigned)pick(g, CVARS), amount);
    }
}

static void write_state(generator *g, unsigned number)
{
    buffer_add_format(&g->out, "[S%u State]\n", number);
    add_entries(g, "+CVars=", 3);
    add_limits(g, "", 4);
}

static void write_lists(generator *g)
{
    if (g->is_shipped) {
        add_entries(g, "+DefaultCVars=", 3);
        add_entries(g, "+DefaultCVars_Smallest=", 1);
        add_limits(g, "", 3);
        add_limits(g, "_Smallest", 1);
    }
    add_entries(g, "+CVars=", 6);
    add_entries(g, "+CVars_Smallest=", pick(g, 3));
    add_entries(g, "+CVars_Default=", pick(g, 3));
}

static void write_profiles(generator *g)
{
    for (unsigned i = 0; i < FRAGMENTS; i++) {
        buffer_add_format(&g->out, "[F%u DeviceProfileFragment]\n", i);
        write_lists(g);
    }
    for (unsigned i = 0; i < PROFILES; i++) {
        buffer_add_format(&g->out, "[P%u DeviceProfile]\nDeviceType=Android\n", i);
        if (i > 0 && pick(g, 5))
            buffer_add_format(&g->out, "BaseProfileName=P%u\n", (unsigned)pick(g, i));
        for (uint32_t left = pick(g, 3); left > 0; left--)
            buffer_add_format(&g->out, "+%sFragmentIncludes=F%u\n", pick(g, 3) ? "" : "Override",
                              (unsigned)pick(g, FRAGMENTS));
        write_lists(g);
    }
    for (unsigned i = 0; g->is_shipped && i < STATES; i++)
        write_state(g, i);
}

/* Its members are no other group's: an overlay's levels come after the whole boot, and a layer's within it. */
static void write_overlay_levels(generator *g)
{
    for (unsigned level = 0, count = 1 + pick(g, 4); level < count; level++)
        buffer_add_format(&g->out, "[OceanQuality@%u]\nocean.V%u=%u\n", level, (unsigned)pick(g, 2), level);
    for (size_t index = 0; index < COUNT_OF(GROUPS); index++)
        if (pick(g, 2))
            buffer_add_format(&g->out, "[%s@0]\nadded.V%zu=7\n", GROUPS[index], index);
}

static void write_overlay_state(generator *g)
{
    write_state(g, STATES);
}

static void write_overlay_entries(generator *g)
{
    buffer_add_format(&g->out, "[ConsoleVariables]\n%s\n", plain_entry(g));
    for (unsigned i = PROFILES; i-- > 0;) {
        buffer_add_format(&g->out, "[P%u DeviceProfile]\n", i);
        for (uint32_t left = pick(g, 3); left > 0; left--) {
            const char *entry = plain_entry(g);
            buffer_add_format(&g->out, "+CVars%s=%s\n", pick(g, 4) ? "" : "_Smallest", entry);
        }
        if (pick(g, 3) == 0)
            buffer_add_format(&g->out, "+CVars=sg.OceanQuality=%u\n", (unsigned)pick(g, 4));
    }
}

static void write_engine(generator *g)
{
    static const char *const sections[] = {"SystemSettings", "/Script/Engine.RendererSettings", "ConsoleVariables",
                                           "Own"};
    for (size_t i = 0; i < COUNT_OF(sections); i++) {
        buffer_add_format(&g->out, "[%s]\n", sections[i]);
        add_entries(g, "", 3);
    }
}

static void write_startup(generator *g)
{
    buffer_add_text(&g->out, "[Startup]\n");
    add_entries(g, "", 2);
}

static void write_saved(generator *g)
{
    buffer_add_text(&g->out, "[ScalabilityGroups]\n");
    add_entries(g, "", 4);
}

static void write_manifest(generator *g)
{
    static const char *const tags[] = {"Scalability", "GameSetting", "DeviceProfile", "Hotfix"};
    buffer_add_format(&g->out, "schema: cvars.yaml\nplatforms: [Android]\nsections: [{name: Own, set_by: %s}]\n",
                      RANDOM_ITEM(g->seed, tags));
    if (!g->is_native)
        buffer_add_format(&g->out, "engine: Engine\ngroups: {CrowdQuality: {levels: %u}}\n",
                          (unsigned)(2 + pick(g, 4)));
}

static void write_schema(generator *g)
{
    buffer_add_text(&g->out, "cvars:\n  r.V0: {flags: [cheat]}\n  r.V1: {flags: []}\n  r.V2: {late: true}\n");
    if (g->is_shipped)
        buffer_add_text(&g->out, "  r.V3: {default: 2}\n");
}

typedef struct generated_file {
    const char *name;
    void (*write)(generator *g);
} generated_file;

static void write_files(session *run, const char *folder, generator *g, const generated_file *files, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        g->out = (buffer){.memory = g->memory};
        files[i].write(g);
        const char *path = path_join(g->memory, folder, files[i].name);
        os_remove(path); /* An output never replaces a config file, such as that of the tree before. */
        stage_output(run, path, buffer_slice(&g->out));
    }
}

static void write_game(session *run, const char *folder, generator *g)
{
    const generated_file files[] = {
        {"cvarc.yaml", write_manifest},
        {"cvars.yaml", write_schema},
        {"Config/DefaultEngine.ini", write_engine},
        {"Config/DefaultScalability.ini", write_levels},
        {"Config/DefaultDeviceProfiles.ini", write_profiles},
        {"Config/DefaultGameUserSettings.ini", write_saved},
        {g->is_native ? "Config/ConsoleVariables.ini" : "Engine/Config/ConsoleVariables.ini", write_startup},
    };
    write_files(run, folder, g, files, COUNT_OF(files));
}

void generate_tree(session *run, const char *folder, const dialect *rules, uint64_t *seed)
{
    generator g = {.memory = &run->arena, .is_native = rules->reads_as_meant};
    g.seed = seed;
    write_game(run, folder, &g);
    assert_true(commit_outputs(run));
}

void generate_shipped_tree(session *run, const char *folder, uint64_t *seed)
{
    static const generated_file overlay_files[] = {{"Overlay/Levels.ini", write_overlay_levels},
                                                   {"Overlay/States.ini", write_overlay_state},
                                                   {"Overlay/Entries.ini", write_overlay_entries}};
    generator g = {.memory = &run->arena, .is_native = true, .is_shipped = true};
    g.seed = seed;
    write_game(run, folder, &g);
    write_files(run, folder, &g, overlay_files, COUNT_OF(overlay_files));
    assert_true(commit_outputs(run));
}
