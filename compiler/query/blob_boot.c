/* Plays the host of a blob: registers its cvars, then gives the runtime the launch line, saved settings and sets. */
#include "query/blob_boot.h"

#include "rules/value.h"

#include <assert.h>
#include <float.h>

static void require_memory(cvc_status status)
{
    if (status == CVC_ERR_NO_MEMORY)
        out_of_memory();
}

static double bound(const char *text, double otherwise)
{
    if (text && cvc_value_fits(cvc_slice_of(text), CVC_TYPE_INT))
        return cvc_value_parse(cvc_slice_of(text)).as_int;
    return text ? (double)cvc_value_parse_float(cvc_slice_of(text)) : otherwise;
}

static cvc_var_desc as_text(const char *name)
{
    return (cvc_var_desc){.name = name, .type = CVC_TYPE_STRING, .flags = CVC_FLAG_SCALABILITY};
}

static cvc_var_desc as_declared(const cvc_schema_entry *entry)
{
    cvc_var_desc desc = as_text(entry->name);
    desc.type = entry->type == CVC_TYPE_UNKNOWN ? CVC_TYPE_STRING : entry->type;
    desc.flags = entry->flags_known ? entry->flags : desc.flags;
    desc.default_text = entry->default_text;
    desc.help = entry->help;
    if (desc.type != CVC_TYPE_STRING && (entry->min || entry->max)) {
        desc.min = bound(entry->min, -DBL_MAX);
        desc.max = bound(entry->max, DBL_MAX);
    }
    return desc;
}

static void register_as_text(cvc_registry *registry, const char *name)
{
    cvc_var_desc desc = as_text(name);
    if (!cvc_find(registry, name))
        require_memory(cvc_register(registry, &desc, NULL));
}

static bool is_in_any_entry(const cvc_blob *blob, uint32_t name)
{
    for (uint32_t entry = 0; entry < cvb_count(blob, CVB_ENTRIES); entry++)
        if (cvb_field(blob, CVB_ENTRIES, entry, CVB_ENTRY_NAME) == name)
            return true;
    return false;
}

bool uses_resolution(const cvc_registry *registry, const cvc_blob *blob)
{
    cvc_layer layer;
    const cvc_var *resolution = cvc_find(registry, cvb_name(blob, cvb_meta(blob, CVB_META_RESOLUTION_NAME)));
    return cvb_behaves(blob, CVB_USES_RESOLUTION) || (resolution && winning_layer(registry, resolution, &layer));
}

void register_resolution_target(cvc_registry *registry, const cvc_blob *blob)
{
    if (uses_resolution(registry, blob))
        register_as_text(registry, cvb_name(blob, cvb_meta(blob, CVB_META_RESOLUTION_TARGET)));
}

/* After loading, which has registered the groups. A name that the registry refuses stays a placeholder. */
static void register_names(cvc_registry *registry, const cvc_blob *blob, registration how)
{
    cvc_schema_entry entry;
    for (uint32_t i = 0; cvc_blob_schema(blob, i, &entry) == CVC_OK; i++) {
        cvc_var_desc desc = how == REGISTER_AS_TEXT ? as_text(entry.name) : as_declared(&entry);
        /* A limit clamps the default too. */
        const char *word = entry.default_text && entry.type != CVC_TYPE_STRING
                               ? cvc_value_of_word(cvc_slice_of(entry.default_text))
                               : NULL;
        if (how == REGISTER_AS_TEXT)
            desc.default_text = word ? word : entry.default_text;
        if (how == REGISTER_AS_TEXT && entry.flags & CVC_FLAG_CHEAT)
            desc.flags = CVC_FLAG_CHEAT;
        if (!cvc_find(registry, desc.name))
            require_memory(cvc_register(registry, &desc, NULL));
    }
    /* Every blob names the resolution's target, even if its tree never does. */
    uint32_t target = cvb_meta(blob, CVB_META_RESOLUTION_TARGET);
    const char *name;
    for (uint32_t i = 0; cvc_blob_name(blob, i, &name) == CVC_OK; i++)
        if (i != target || is_in_any_entry(blob, target))
            register_as_text(registry, name);
}

static schema_entry declaration_of(const cvc_registry *registry, const cvc_blob *blob, const char *name)
{
    cvc_var_info info = {0};
    const cvc_var *var = cvc_find(registry, name);
    if (var)
        cvc_describe(var, &info);
    if (info.flags & CVC_FLAG_SCALABILITY_GROUP)
        return (schema_entry){.name = info.name, .type = info.type};
    cvc_schema_entry entry;
    for (uint32_t i = 0; cvc_blob_schema(blob, i, &entry) == CVC_OK; i++)
        if (same_name(entry.name, name))
            return (schema_entry){
                .name = entry.name, .type = entry.type, .flags = entry.flags, .min = entry.min, .max = entry.max};
    return (schema_entry){.name = name};
}

/* A blob's runtime has one way of doing things, whichever dialect it was baked from. */
static const dialect *baked_dialect(const cvc_blob *blob)
{
    cvc_blob_info info;
    bool is_exact;
    cvc_blob_describe(blob, &info);
    const dialect *named = dialect_named(info.dialect, &is_exact);
    return named ? named : dialect_named("native", &is_exact);
}

static void note_unlike_engine(const device_view *view, const char *difference)
{
    with_cure(view->diags, report(view->diags, CODE_ASSUMED, NOWHERE, "%s", difference),
              "for the engine's answer, give the sources in place of the blob");
}

static void report_status(const device_view *view, const char *what, cvc_status status)
{
    require_memory(status);
    if (status < 0)
        report(view->diags, CODE_BAD_INPUT, option_place(view->memory, what), "%s", cvc_status_text(status));
    else if (status == CVC_SKIPPED)
        report(view->diags, CODE_IGNORED_OPTION, option_place(view->memory, what), "%s", cvc_status_text(status));
}

/* `name` ends in '='. */
static size_t count_switches(const char *launch, const char *name)
{
    size_t count = 0;
    for (cvc_slice rest = cvc_slice_of(launch), value; cvc_text_next_switch(&rest, name, &value);)
        count++;
    return count;
}

static void warn_of_ignored_switch(const device_view *view, const cvc_blob *blob, const char *name, size_t count,
                                   uint32_t behaviour)
{
    const char *dialect_name = baked_dialect(blob)->name;
    bool is_shipping = !cvb_behaves(blob, CVB_LAUNCH_DPCVARS);
    if (count > 0 && !cvb_behaves(blob, behaviour))
        report(view->diags, CODE_IGNORED_OPTION, NOWHERE, "%s ignores -%s",
               is_shipping ? "a shipping build" : dialect_name, name);
    else if (count > 1 && !cvb_behaves(blob, CVB_LAUNCH_REPEATS))
        report(view->diags, CODE_IGNORED_OPTION, NOWHERE, "%s reads only the first -%s", dialect_name, name);
}

static void apply_launch(const device_view *view, cvc_registry *registry, const cvc_blob *blob, const char *launch)
{
    report_switches_for_trees(view->diags, launch);
    warn_of_ignored_switch(view, blob,
                           "dpcvars=", count_switches(launch, "dpcvars=") + count_switches(launch, "dpcvar="),
                           CVB_LAUNCH_DPCVARS);
    warn_of_ignored_switch(view, blob, "forcedpcvars=", count_switches(launch, "forcedpcvars="),
                           CVB_LAUNCH_FORCEDPCVARS);
    if (cvb_behaves(blob, CVB_LAUNCH_DPCVARS) && baked_dialect(blob)->launch_cvars_precede_profile &&
        cvc_text_contains(cvc_slice_of(launch), cvc_slice_of("sg.")))
        note_unlike_engine(view,
                           "a blob applies the profile's own level before the launched one, which this engine skips");
    report_status(view, "--launch", cvc_apply_launch(registry, launch));
}

/* Here numbers may be registered as text. A real one reads a saved "True" as 1, and ignores what is no number. */
static void read_saved_words(cvc_registry *registry, const cvc_blob *blob)
{
    size_t cursor = 0;
    for (cvc_var *var; (var = cvc_next(registry, &cursor)) != NULL;) {
        cvc_var_info info;
        cvc_layer layer;
        cvc_describe(var, &info);
        const char *saved = NULL;
        for (uint32_t i = 0; info.type == CVC_TYPE_STRING || info.type == CVC_TYPE_UNKNOWN; i++) {
            if (cvc_get_layer(registry, var, i, &layer) != CVC_OK)
                break;
            if (layer.source == CVC_FROM_HOST && layer.set_by == CVC_BY_GAME_SETTING && !layer.refused)
                saved = layer.text;
        }
        cvc_type type = saved ? declaration_of(registry, blob, info.name).type : CVC_TYPE_STRING;
        if (type == CVC_TYPE_STRING)
            continue;
        const char *number = cvc_value_of_word(cvc_slice_of(saved));
        if (number)
            require_memory(cvc_set_text(registry, var, number, CVC_BY_GAME_SETTING, 0));
        else if (type != CVC_TYPE_UNKNOWN && !cvc_value_fits(cvc_slice_of(saved), CVC_TYPE_FLOAT))
            require_memory(cvc_unset(registry, var, CVC_BY_GAME_SETTING, CVC_UNSET_KEEP_BLOB));
    }
}

/* A blob follows sg.<Group>.NumLevels only where its own config sets it. */
static void note_fixed_level_counts(const device_view *view, const cvc_registry *registry, const cvc_blob *blob)
{
    map fixed = {0};
    cvc_group_info baked;
    for (uint32_t i = 0; cvc_blob_group(blob, i, &baked) == CVC_OK; i++)
        if (cvb_field(blob, CVB_GROUPS, i, CVB_GROUP_COUNT_NAME) == 0)
            map_insert(view->memory, &fixed, cvc_slice_of(arena_format(view->memory, "%s.NumLevels", baked.cvar)));
    size_t cursor = 0;
    for (const cvc_var *var; (var = cvc_next(registry, &cursor)) != NULL;) {
        cvc_var_info info;
        cvc_describe(var, &info);
        if (info.set_by != CVC_BY_CONSTRUCTOR && map_find(&fixed, cvc_slice_of(info.name)))
            note_unlike_engine(
                view,
                arena_format(view->memory, "this blob ignores %s, since its own config never sets it", info.name));
    }
}

static void enter_states(const device_view *view, cvc_registry *registry)
{
    name_list known = {0};
    cvc_state_info state;
    for (uint32_t i = 0; cvc_get_state(registry, i, &state) == CVC_OK; i++)
        PUSH(view->memory, known, arena_copy(view->memory, cvc_slice_of(state.name)));
    EACH(const char *const, name, view->source->setup.states) {
        if (has_name(&known, *name))
            report_status(view, "--state", cvc_enter_state(registry, *name));
        else
            report_unknown_state(view->diags, *name, &known, view->label.platform);
    }
}

static void apply_options(const device_view *view, cvc_registry *registry, const cvc_blob *blob)
{
    const char *launch = view->source->setup.launch;
    const char *settings_path = view->source->setup.user_settings;
    source *settings = settings_path ? read_source(view->source->run, settings_path, DECODE_AS_MEANT, NULL) : NULL;
    if (launch) {
        apply_launch(view, registry, blob, launch);
        /* Our own options beat the game's. */
        report_status(view, "--profile", cvc_apply_profile(registry, view->label.profile, view->bucket));
    }
    if (settings && !baked_dialect(blob)->saved_levels_are_game_settings)
        note_unlike_engine(view, "a blob loads saved settings with the tag GameSetting, where the engine uses "
                                 "Scalability and ignores [CVars]");
    if (settings) {
        report_status(view, settings_path, cvc_load_settings(registry, settings->text.start, settings->text.length));
        read_saved_words(registry, blob);
    }
    enter_states(view, registry);
    EACH(const char *const, assignment, view->source->setup.sets) {
        const char *text;
        const char *name = assigned_name(view->memory, *assignment, &text);
        schema_entry declared = declaration_of(registry, blob, name);
        const char *choice;
        for (uint32_t i = 0; cvc_blob_choice(blob, name, i, &choice) == CVC_OK; i++)
            PUSH(view->memory, declared.values, choice);
        bool names_level = false;
        if (cvc_format_detail(blob, name, CVB_LEVEL_NAME)) {
            names_level = has_name(&declared.values, text);
            declared.values.count = 0;
        }
        if (names_level || console_accepts(view->diags, &declared, text, baked_dialect(blob)->reads_as_meant))
            report_status(view, "--set", cvc_set_named(registry, name, text, CVC_BY_CONSOLE, 0));
    }
}

bool boot_registry(const device_view *view, cvc_registry *registry, registration how)
{
    const cvc_blob *blob = view->source->blob;
    assert(blob && view->label.profile);
    size_t failures = view->diags->fatal_count;
    const cvc_blob *game_blob = view->source->game_blob ? view->source->game_blob : blob;
    report_status(view, "the blob", cvc_load_blob(registry, game_blob, view->label.profile, view->bucket));
    EACH(const overlay_file, file, view->source->overlays)
        if (view->diags->fatal_count == failures)
            report_status(view, file->given.name, cvc_add_overlay(registry, &file->given));
    if (view->diags->fatal_count > failures)
        return false;
    /* The view has its profile already, whatever an overlay's rule would make of it. */
    uint32_t moved;
    if (cvc_format_moved_profile(blob, &moved))
        report_status(view, "--profile", cvc_apply_profile(registry, view->label.profile, view->bucket));
    register_names(registry, blob, how);
    apply_options(view, registry, blob);
    register_resolution_target(registry, blob);
    if (!baked_dialect(blob)->groups_come_from_sections)
        note_fixed_level_counts(view, registry, blob);
    return view->diags->fatal_count == failures;
}

bool hides_cheats(const cvc_blob *blob)
{
    return same_name(cvb_text(blob, CVB_META, 0, CVB_META_BUILD), BUILD_NAMES[BUILD_SHIPPING]);
}

bool deciding_limit_of(const cvc_registry *registry, const cvc_var *var, cvc_limit_kind *kind, cvc_limit *limit)
{
    *kind = CVC_LIMIT_MAX;
    if (cvc_get_limit(registry, var, *kind, limit) == CVC_OK && limit->decides)
        return true;
    *kind = CVC_LIMIT_MIN;
    return cvc_get_limit(registry, var, *kind, limit) == CVC_OK && limit->decides;
}

bool winning_layer(const cvc_registry *registry, const cvc_var *var, cvc_layer *layer)
{
    uint32_t index = 0;
    while (cvc_get_layer(registry, var, index, layer) == CVC_OK && !layer->wins)
        index++;
    if (!layer->wins || layer->source == CVC_FROM_DEFAULT)
        return false;
    /* A level that the host set out of range reads back clamped. */
    cvc_var_info info;
    cvc_describe(var, &info);
    cvc_limit_kind kind;
    cvc_limit limit;
    if (layer->source == CVC_FROM_HOST && info.type == CVC_TYPE_INT && !deciding_limit_of(registry, var, &kind, &limit))
        layer->text = cvc_get_text(registry, var, layer->buffer);
    return true;
}
