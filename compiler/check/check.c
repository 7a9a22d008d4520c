/* Runs the table of checks: on each platform and its boots, then on each file, then once on the whole. */
#include "check/check.h"

#include "base/findings/baseline.h"
#include "check/checks.h"
#include "check/deserving.h"
#include "check/rules/forms.h"
#include "model/model.h"
#include "project/layers/layer_names.h"
#include "project/load.h"
#include "project/locate.h"
#include "project/platforms.h"
#include "project/plugins/files.h"
#include "project/sections.h"
#include "query/user_settings.h"
#include "syntax/texture_names.h"

#include <assert.h>

#define ADDRESS_OF(name) &(name),
static const check_row *const ROWS[] = {CHECKS(ADDRESS_OF)};
enum { ROW_COUNT = COUNT_OF(ROWS) };

typedef struct runner {
    check_run run;
    checker platform;
    void *run_states[ROW_COUNT], *platform_states[ROW_COUNT];
} runner;

/* Hands a check its own state, just before it is called. */
static const check_row *enter_row(runner *all, size_t row)
{
    all->run.state = all->run_states[row];
    all->platform.state = all->platform_states[row];
    return ROWS[row];
}

/* ---- Each platform ---- */

static void check_boot(runner *all, bool is_device)
{
    checker *check = &all->platform;
    if (is_device) {
        check->boots++;
        note_booted(check, &check->boot_profiles);
    }
    for (size_t row = 0; row < ROW_COUNT; row++)
        if (ROWS[row]->per_boot)
            enter_row(all, row)->per_boot(check, is_device);
}

/* Among profiles alone, or among levels alone, a value that loses was meant to. */
static bool are_rivals(const setting_list *first, const setting_list *second)
{
    bool are_profiles = is_profile_list(first) && is_profile_list(second);
    bool are_levels = first->route == ROUTE_LEVEL && second->route == ROUTE_LEVEL;
    return first != second && !are_profiles && !are_levels;
}

/* Follows the policy's cvars, and any that two rival lists name. */
static trace *start_check_trace(const model *config_model)
{
    bool *followed = NEW_ARRAY(config_model->memory, bool, config_model->cvars.count);
    const setting_list **first_list = NEW_ARRAY(config_model->memory, const setting_list *, config_model->cvars.count);
    EACH(setting_list *const, list, config_model->lists) {
        EACH(const setting, item, **list) {
            const setting_list **first = &first_list[item->cvar->id];
            *first = *first ? *first : *list;
            followed[item->cvar->id] |= are_rivals(*first, *list);
        }
    }
    EACH(const policy, demand, config_model->project->manifest.policies)
        if (find_cvar(config_model, demand->cvar))
            followed[find_cvar(config_model, demand->cvar)->id] = true;
    static const char *const watched[] = {TEXTURE_QUALITY_CVAR, FRAME_CAP_CVAR};
    for (size_t i = 0; i < COUNT_OF(watched); i++)
        if (find_cvar(config_model, watched[i]))
            followed[find_cvar(config_model, watched[i])->id] = true;
    return trace_start_following(config_model, followed);
}

static bool boot_alike(const checker *check, const profile *one, const profile *other)
{
    const model *built = check->model;
    const bool *followed = check->trace->follows;
    /* A policy may be about any one profile, and about its textures. */
    return built->project->manifest.policies.count == 0 &&
           deciding_profile(built, one, followed) == deciding_profile(built, other, followed);
}

/* Most profiles of a large game add nothing that is followed. Neighbours that boot alike are replayed as one, which
 * keeps every list of profiles sorted. False if a boot could not be replayed. */
static bool check_boots(runner *all)
{
    checker *check = &all->platform;
    const bool *is_device = find_devices(check->memory, check->model);
    profile *const *profiles = check->model->platform_profiles.items;
    for (size_t next = 0, count = check->model->platform_profiles.count; next < count;) {
        const profile *first = profiles[next];
        check->alike.count = 0;
        do
            PUSH(check->memory, check->alike, profiles[next]->name);
        while (++next < count && is_device[profiles[next]->index] == is_device[first->index] &&
               boot_alike(check, first, profiles[next]));
        for (unsigned left = CVB_ALL_BUCKETS; trace_next_boot(check->trace, first, &left);)
            check_boot(all, is_device[first->index]);
        if (check->trace->failed)
            return false;
    }
    trace_rewind(check->trace, check->trace->before_profile);
    return true;
}

static void check_model(runner *all, const model *built)
{
    checker *check = &all->platform;
    *check = (checker){.run = &all->run, .model = built, .memory = built->memory, .diags = built->diags};
    check->trace = start_check_trace(built);
    check->is_reached = find_reached_profiles(built);
    check->is_outranked = NEW_ARRAY(built->memory, bool, built->cvars.count);
    check->is_held = NEW_ARRAY(built->memory, bool, built->cvars.count);
    built->diags->checked_platforms++;
    PUSH(all->run.project->memory, all->run.models, built);
    find_editor_copies(&all->run.copies, built->device_profiles);
    report_rule_faults(built);
    warn_of_absent_facts(built);
    for (size_t row = 0; row < ROW_COUNT; row++) {
        all->platform_states[row] = NEW_ARRAY(built->memory, char, ROWS[row]->platform_state_size);
        if (ROWS[row]->before_boots)
            enter_row(all, row)->before_boots(check);
    }
    if (!check_boots(all))
        return;
    for (size_t row = 0; row < ROW_COUNT; row++)
        if (ROWS[row]->per_platform)
            enter_row(all, row)->per_platform(check);
}

/* A finding is worded for the first platform that has it, so that should be one that matters to the user. */
static platform_list shipped_first(check_run *run, const platform_list *platforms, const check_options *options)
{
    project *opened = run->project;
    const name_list *assumed = &options->guess.shipped;
    platform_list ordered = {0};
    platform_list others = {0};
    run->declared = assumed->count > 0 ? options->guess.declared : declared_platforms(opened->run, opened->uproject);
    EACH(platform *const, item, *platforms) {
        opened->diags->platform = (*item)->name;
        bool ships = assumed->count > 0 ? has_name(assumed, (*item)->name) : seems_to_ship(run, *item);
        if (!ships) {
            PUSH(opened->memory, others, *item);
            continue;
        }
        PUSH(opened->memory, run->shipped, (*item)->name);
        PUSH(opened->memory, ordered, *item);
        if (guesses_platforms(run) && same_name((*item)->name, "Windows")) {
            LAST(ordered) = ordered.items[0];
            ordered.items[0] = *item;
        }
    }
    if (ordered.count == 0)
        run->shipped = likeliest_platforms(run->project, &others);
    EACH(platform *const, item, others)
        PUSH(opened->memory, ordered, *item);
    return ordered;
}

/* Returns whether any of them sets a cvar, or has a level or a profile. */
static bool check_platforms(runner *all, const platform_list *platforms, const check_options *options)
{
    project *opened = all->run.project;
    bool has_content = false;
    platform_list ordered = shipped_first(&all->run, platforms, options);
    EACH(platform *, target, ordered) {
        opened->diags->platform = (*target)->name;
        const model *built =
            build_model_with(opened, *target, (model_options){.reads_all_fragments = true, .may_lack_states = true});
        if (!built)
            continue;
        if (!options->visit_model || options->visit_model(options->user, built))
            check_model(all, built);
        has_content |= model_has_content(built);
    }
    opened->diags->platform = NULL;
    return has_content;
}

/* ---- Each file in the project's folders, whether or not a layer reads it ---- */

/* The folder that names the platform, from an origin such as Project/Config/Android/Custom/X/AndroidEngine.ini.
 * False if layers are never in such a folder. */
static bool platform_folder(arena *memory, const char *origin, const char **name)
{
    name_list folders = {0};
    for (cvc_slice rest = cvc_slice_of(origin), part; cvc_text_cut(&rest, '/', &part);)
        PUSH(memory, folders, arena_copy(memory, part));
    if (folders.count >= 4 && same_name(folders.items[folders.count - 2], "Custom"))
        folders.count -= 2;
    size_t at = folders.count > 3 && same_name(folders.items[2], "Platforms") ? 3 : 2;
    *name = folders.count > at ? folders.items[at] : "";
    return folders.count >= 2 && (same_name(folders.items[1], "Platforms") ? folders.count == 4 : folders.count <= 3);
}

static const char *type_by_name(const project *opened, const char *platform_name, const char *stem)
{
    if (*platform_name && !manifest_platform(&opened->manifest, platform_name)) {
        /* A folder with a device type's name, such as Win64, is no platform's. */
        const char *canonical = platform_of_device_type(platform_name);
        if (!canonical || !same_name(canonical, platform_name))
            return NULL;
    }
    return type_of_layer_file(opened, platform_name, stem);
}

/* False if it is no ini file, or cannot be read. */
static bool open_file_check(check_run *run, const char *path, file_check *out)
{
    project *opened = run->project;
    if (!has_suffix(path, ".ini") && !has_suffix(path, ".ini.txt"))
        return false;
    *out = (file_check){.run = run, .project = opened, .was_read = was_read(opened->run, path)};
    bool is_startup = same_name(path_name(path), STARTUP_TYPE ".ini");
    out->file = load_ini(opened, &opened->game, path, NULL, is_startup);
    if (!out->file)
        return false;
    if (platform_folder(opened->memory, out->file->source->origin, &out->platform)) {
        const char *type = type_by_name(opened, out->platform, without_suffix(opened->memory, path_name(path), ".ini"));
        out->type = type && (is_layered_type(opened, type) || same_name(type, STARTUP_TYPE)) ? type : NULL;
    }
    return true;
}

/* The same for a saved copy that an option names. */
static bool open_saved_check(check_run *run, const extra_file *saved, file_check *out)
{
    *out = (file_check){.run = run,
                        .project = run->project,
                        .platform = "",
                        .type = saved->type,
                        .was_read = true,
                        .is_saved_copy = true};
    out->file = load_ini(run->project, NULL, saved->path, saved->type, true);
    return out->file != NULL;
}

/* The same for a plugin's file. False if boot would not merge it. */
static bool open_plugin_check(check_run *run, const plugin_file *merged, file_check *out)
{
    *out = (file_check){.run = run,
                        .project = run->project,
                        .platform = merged->platform,
                        .type = merged->type,
                        .was_read = was_read(run->project->run, merged->path)};
    out->file = merged->type ? load_ini(run->project, &run->project->game, merged->path, merged->type, false) : NULL;
    return out->file != NULL;
}

static void visit_files_in(project *opened, const char *folder, void (*visit)(void *user, const char *path), void *user)
{
    const name_list *names = list_folder(opened->run, folder);
    EACH(const char *const, name, *names) {
        const char *path = path_join(opened->memory, folder, *name);
        if (kind_of_path(opened->run, path) == OS_FILE)
            visit(user, path);
    }
}

/* Visits the files in the project's Config folders, and those that were put just outside one. */
static void walk_checked_files(project *opened, void (*visit)(void *user, const char *path), void *user)
{
    walk_project_files(opened, visit, user);
    if (opened->game.root != opened->game.config)
        visit_files_in(opened, opened->game.root, visit, user);
    const char *platforms = find_path(opened->run, opened->game.root, "Platforms");
    if (!platforms)
        return;
    const name_list *names = list_folder(opened->run, platforms);
    EACH(const char *const, name, *names)
        visit_files_in(opened, path_join(opened->memory, platforms, *name), visit, user);
}

static void check_file(runner *all, const file_check *check)
{
    for (size_t row = 0; row < ROW_COUNT; row++)
        if (ROWS[row]->per_file)
            enter_row(all, row)->per_file(check);
}

static void check_project_file(void *user, const char *path)
{
    runner *all = user;
    file_check check;
    if (open_file_check(&all->run, path, &check))
        check_file(all, &check);
}

/* ---- The whole ---- */

static void check_whole(runner *all)
{
    walk_checked_files(all->run.project, check_project_file, all);
    EACH(const extra_file, saved, all->run.project->saved) {
        file_check check;
        if (open_saved_check(&all->run, saved, &check))
            check_file(all, &check);
    }
    plugin_files of_plugins = list_project_plugin_files(all->run.project);
    EACH(const plugin_file, file, of_plugins) {
        file_check check;
        if (open_plugin_check(&all->run, file, &check))
            check_file(all, &check);
    }
    for (size_t row = 0; row < ROW_COUNT; row++)
        if (ROWS[row]->once)
            enter_row(all, row)->once(&all->run);
    weigh_findings(&all->run);
    for (size_t row = 0; row < ROW_COUNT; row++)
        if (ROWS[row]->after_weighing)
            enter_row(all, row)->after_weighing(&all->run);
}

/* Unless there is a finding, which may be the very reason that nothing is set. */
static void refuse_empty_project(project *opened)
{
    EACH(finding *const, item, opened->diags->findings)
        if (CODES[(*item)->code].class <= CLASS_WARNING)
            return;
    report(opened->diags, CODE_EMPTY_INPUT, option_place(opened->memory, opened->game.config),
           "there is nothing to check: no file here sets a cvar or has a level or a profile");
}

static void mention_sources(project *opened)
{
    if (opened->manifest.schemas.count + opened->setup.schemas.count > 0)
        return;
    name_list folders = find_source_folders(opened->run, opened->game.root, opened->engine.root);
    if (folders.count == 0)
        return;
    buffer words = {.memory = opened->memory};
    EACH(const char *const, folder, folders)
        buffer_add_format(&words, strchr(*folder, ' ') ? " \"%s\"" : " %s", *folder);
    with_cure(
        opened->diags,
        report(opened->diags, CODE_ASSUMED, NOWHERE,
               "there is no schema, so names and types are judged by the config alone; the C++ sources could give one"),
        "run `cvarc schema import%s -o cvars.yaml`, and put `schema: cvars.yaml` in cvarc.yaml", buffer_text(&words));
}

static bool must_stop(const project *opened, const check_options *options)
{
    return options->stops_at_failure && opened->diags->fatal_count > 0;
}

static void run_checks(const check_options *options, check_result *result)
{
    project *opened = result->project;
    platform_list platforms = platforms_named_or_all(opened, &options->platforms);
    if (platforms.count == 0 || must_stop(opened, options))
        return;
    runner all = {.run = {.project = opened,
                          .has_named_platforms = options->platforms.count > 0,
                          .finds_idle_entries = options->finds_idle_entries}};
    for (size_t row = 0; row < ROW_COUNT; row++)
        all.run_states[row] = NEW_ARRAY(opened->memory, char, ROWS[row]->run_state_size);
    bool has_content = check_platforms(&all, &platforms, options);
    if (must_stop(opened, options))
        return;
    check_whole(&all);
    if (guesses_platforms(&all.run))
        result->guess.shipped = all.run.shipped;
    result->guess.declared = all.run.declared;
    if (options->mentions_sources)
        mention_sources(opened);
    if (!has_content && !opened->engine.config && !options->allows_empty)
        refuse_empty_project(opened);
}

/* Otherwise an entry may be there for what was not looked at. */
static bool sees_every_finding(const project *opened, const check_options *options)
{
    const setup *given = &opened->setup;
    bool is_narrowed = options->platforms.count > 0 || given->build || given->target || has_options(given, IS_WHAT_IF);
    return !is_narrowed && !lacks_engine(opened) && opened->diags->fatal_count == 0;
}

void use_baseline_of(project *opened, const check_options *options, triage *findings)
{
    session *run = opened->run;
    const char *path = options->baseline;
    if (!path && !options->ignores_baseline)
        path = opened->manifest.baseline;
    if (!path)
        return;
    size_t failures = run->diags.fatal_count;
    if (options->finds_stale_entries && sees_every_finding(opened, options)) {
        report_stale_entries(run, path, &findings->unexcused);
        *findings = judge_findings(run);
    }
    apply_baseline(run, path, findings);
    if (run->diags.fatal_count > failures) {
        run->diags.cannot_run = true;
        *findings = judge_findings(run);
    }
}

check_result check_project(session *run, const setup *project_setup, const check_options *options)
{
    assert(run->sources.count == 0);
    run->diags.is_checking = true;
    run->diags.shows_engine = options->shows_engine;
    check_result result = {.project = open_project(run, project_setup)};
    if (result.project)
        run_checks(options, &result);
    result.findings = judge_findings(run);
    if (result.project)
        use_baseline_of(result.project, options, &result.findings);
    return result;
}

void check_overlay(const model *built)
{
    check_run run = {.project = built->project};
    checker check = {
        .run = &run, .model = built, .memory = built->memory, .diags = built->diags, .trace = trace_start(built)};
    VALUES_CHECK.per_platform(&check);
    EACH(const ini_file *const, file, built->engine->files)
        check_added_file(&run, *file, OVERLAY_TYPE);
}
