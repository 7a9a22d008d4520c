/* Which options were given, and which of the game's own switches would otherwise be dropped in silence. */
#include "project/setup.h"

typedef struct setup_option {
    const char *name;
    size_t offset;
    bool is_list;
    option_role role;
} setup_option;

enum { IS_LIST_ONCE, IS_LIST_REPEATS };

#define ROW(field, name, how_often, role) {name, offsetof(setup, field), IS_LIST_##how_often, role},
#define PROJECT_ROW(id, field, name, value, how_often, help) ROW(field, name, how_often, CHOOSES_PROJECT)
#define LINE_ROW(id, field, name, value, how_often, help) ROW(field, name, how_often, ADDS_LINES)
#define LIVE_ROW(id, field, name, value, how_often, help) ROW(field, name, how_often, ARRIVES_LIVE)
#define DEVICE_ROW(id, field, name, value, how_often, help) ROW(field, name, how_often, ACTS_ON_DEVICE)

static const setup_option ROWS[] = {PROJECT_OPTIONS(PROJECT_ROW) LINE_OPTIONS(LINE_ROW) LIVE_OPTIONS(LIVE_ROW)
                                        DEVICE_OPTIONS(DEVICE_ROW)};

static bool is_given(const setup *given, const setup_option *row, unsigned roles)
{
    const void *field = (const char *)given + row->offset;
    if (!(row->role & roles))
        return false;
    return row->is_list ? ((const name_list *)field)->count > 0 : *(const char *const *)field != NULL;
}

bool has_options(const setup *given, unsigned roles)
{
    for (size_t i = 0; i < COUNT_OF(ROWS); i++)
        if (is_given(given, &ROWS[i], roles))
            return true;
    return false;
}

name_list names_of_options(arena *memory, const setup *given, unsigned roles)
{
    name_list names = {0};
    for (size_t i = 0; i < COUNT_OF(ROWS); i++)
        if (is_given(given, &ROWS[i], roles))
            PUSH(memory, names, ROWS[i].name);
    return names;
}

setup without_options(const setup *given, unsigned roles)
{
    setup kept = *given;
    for (size_t i = 0; i < COUNT_OF(ROWS); i++)
        if (ROWS[i].role & roles)
            memset((char *)&kept + ROWS[i].offset, 0, ROWS[i].is_list ? sizeof(name_list) : sizeof(const char *));
    return kept;
}

/* ---- Launch switches. Those that are applied are read by the stage that they concern. ---- */

/* A name that ends in '=' or ':' takes a value. */
static const char *const CHANGE_FILES[] = {"ini:", "CustomConfig=", "DPFragments=", "SystemSettings=", "cvarsini="};
static const char *const CHOOSE_PLUGINS[] = {"EnablePlugins=",   "DisablePlugins=", "ExceptPlugins=",
                                             "EnableAllPlugins", "NoEnginePlugins", "ExceptRestrictedPlugins"};

#define GRAPHICS "chooses the graphics module, after which Windows names its profile", "pass --fact GraphicsModule=NAME"
#define QUALITY "makes the engine's code raise many cvars", "pass those that matter as --set NAME=VALUE"
#define SETS(cvar) "makes the engine's code set " cvar, "to see the effect, pass --set " cvar "=VALUE"

static const struct {
    const char *name, *effect, *cure;
} LEFT_OUT[] = {
    {"ExecCmds=", "runs console commands after boot", "pass each that sets a cvar as --set NAME=VALUE"},
    {"exec=", "runs a file of console commands after boot", "pass each that sets a cvar as --set NAME=VALUE"},
    {"iniFile=", "replaces ini files", "pass each as --layer TYPE=FILE"},
    {"ScalabilityIniPlatformOverride=", "takes the levels of another platform", "ask about that platform"},
    {"plugin=", "adds a folder of plugins", "name it under AdditionalPluginDirectories in the .uproject"},
    {"MaxQualityMode", QUALITY},
    {"MaxQuality", QUALITY},
    {"vsync", SETS("r.VSync")},
    {"novsync", SETS("r.VSync")},
    {"NoTextureStreaming", SETS("r.TextureStreaming")},
    {"d3d11", GRAPHICS},
    {"d3d12", GRAPHICS},
    {"dx11", GRAPHICS},
    {"dx12", GRAPHICS},
    {"vulkan", GRAPHICS},
    {"opengl", GRAPHICS},
    {"FeatureLevelES31", "previews mobile rendering, which has a profile of its own", "pass --profile NAME"},
};

static bool has_switch(const char *launch, const char *name)
{
    cvc_slice rest = cvc_slice_of(launch);
    cvc_slice value;
    bool takes_value = has_suffix(name, "=") || has_suffix(name, ":");
    return takes_value ? cvc_text_next_switch(&rest, name, &value) : cvc_text_has_switch(rest, name);
}

static void warn_of_switch(diagnostics *diags, const char *name, const char *effect, const char *cure)
{
    with_cure(diags, report(diags, CODE_IGNORED_OPTION, NOWHERE, "cvarc leaves out -%s, which %s", name, effect), "%s",
              cure);
}

/* -DEF<type>INI= and -<type>INI=, for any type. */
static void warn_of_moved_files(diagnostics *diags, const char *launch)
{
    for (cvc_slice rest = cvc_slice_of(launch), word, left; cvc_text_next_switch(&rest, "", &word);) {
        if (!cvc_text_cut(&word, '=', &left))
            continue;
        const char *name = arena_format(diags->memory, "%.*s=", (int)left.length, left.start);
        if (!has_suffix(name, "ini=") || strchr(name, ':') || same_name(name, "cvarsini="))
            continue;
        if (has_prefix(name, "DEF"))
            warn_of_switch(diags, name, "takes another file for the project's Default one",
                           "to merge that file on top, pass it as --layer TYPE=FILE");
        else
            warn_of_switch(diags, name, "names the game's saved copy", "pass that file as --saved TYPE=FILE");
    }
}

void warn_of_left_out_switches(diagnostics *diags, const char *launch)
{
    if (!launch)
        return;
    for (size_t i = 0; i < COUNT_OF(LEFT_OUT); i++)
        if (has_switch(launch, LEFT_OUT[i].name))
            warn_of_switch(diags, LEFT_OUT[i].name, LEFT_OUT[i].effect, LEFT_OUT[i].cure);
    warn_of_moved_files(diags, launch);
}

void report_switches_for_trees(diagnostics *diags, const char *launch)
{
    for (size_t i = 0; i < COUNT_OF(CHANGE_FILES); i++)
        if (has_switch(launch, CHANGE_FILES[i]))
            report(diags, CODE_USAGE, NOWHERE, "-%s cannot change a blob; give it to `cvarc bake`", CHANGE_FILES[i]);
    for (size_t i = 0; i < COUNT_OF(CHOOSE_PLUGINS); i++)
        if (has_switch(launch, CHOOSE_PLUGINS[i]))
            warn_of_switch(diags, CHOOSE_PLUGINS[i], "cannot change the plugins that a blob was baked with",
                           "give it to `cvarc bake`");
}
