/* Builds an overlay's model. Whatever in it could not take effect is an error: a hotfix that does half of what it says
 * is found only in the field. */
#include "model/overlay.h"

#include "model/building.h"
#include "model/model.h"
#include "project/layers/live_layers.h"
#include "project/sections.h"

typedef struct overlay_reader {
    project *project;
    VECTOR(const model *) games; /* One for each platform. */
} overlay_reader;

/* On any of the platforms, since one file may serve them all. */
static const profile *games_profile(const overlay_reader *reader, const char *name)
{
    EACH(const model *const, game, reader->games) {
        const profile *found = find_profile(*game, name);
        if (found && (found->is_on_platform || found->is_prepared))
            return found;
    }
    return NULL;
}

static void warn_of_new_parent(model *self, const profile *written, const profile *in_game)
{
    const char *games_parent = in_game && in_game->parent_name ? in_game->parent_name : "";
    if (written->parent_name && !same_name(written->parent_name, games_parent))
        with_cure(self->diags,
                  report(self->diags, CODE_IGNORED_LINE, written->parent_at,
                         "an overlay only adds entries, and cannot give '%s' a parent", written->name),
                  "remove this line");
}

static void report_unknown_profile(const model *self, const profile *written)
{
    /* One folder may be baked for each platform in turn. */
    if (find_profile(self->game, written->name)) {
        report(self->diags, CODE_IGNORED_LINE, written->at, "'%s' is no profile of %s, so this section is left out",
               written->name, self->platform->name);
        return;
    }
    finding *found = report(self->diags, CODE_BAD_OVERLAY, written->at,
                            "the game has no profile '%s', and no rule here aims at it%s", written->name,
                            did_you_mean(self->memory, nearest_section(self->game, written->name, PROFILE_SUFFIX)));
    with_cure(self->diags, found, "name one of the game's profiles, or add a rule that says which devices get these");
}

/* Rules for another platform count too, so that the section is not taken for a slip here. */
static map aimed_profiles(const overlay_list *overlays, arena *memory)
{
    map names = {0};
    EACH(const overlay, item, *overlays)
        EACH(const rule, aim, item->model->rules)
            map_insert(memory, &names, cvc_slice_of(aim->profile_name));
    return names;
}

static int compare_depths(const void *one, const void *other)
{
    const profile *left = *(const profile *const *)one;
    const profile *right = *(const profile *const *)other;
    if (left->depth != right->depth)
        return left->depth < right->depth ? -1 : 1;
    return compare_names(left->name, right->name);
}

static void read_overlay_profiles(const overlay_reader *reader, model *self)
{
    read_profiles(self);
    EACH(profile *, item, self->profiles) {
        profile *written = *item;
        const profile *in_game = games_profile(reader, written->name);
        warn_of_new_parent(self, written, in_game);
        written->parent = NULL;
        written->parent_name = NULL;
        written->depth = in_game ? in_game->depth : 0;
        prepare_profile(self, written);
    }
}

static void check_aims(model *self)
{
    report_rule_faults(self);
    warn_of_absent_facts(self);
    EACH(const rule, aim, self->rules) {
        const profile *in_game = aim->problem ? NULL : find_profile(self->game, aim->profile_name);
        bool has_entries = !aim->problem && find_profile(self, aim->profile_name);
        bool names_games_profile = in_game && in_game->is_on_platform;
        if (has_entries && names_games_profile)
            with_cure(self->diags,
                      report(self->diags, CODE_ASSUMED, aim->at,
                             "this rule moves no device to %s: it gives the overlay's [%s" PROFILE_SUFFIX
                             "] to the devices that it fits, besides those that have that profile",
                             in_game->name, in_game->name),
                      "to move the devices, put the rule and the section in two overlays");
        if (aim->problem || has_entries || names_games_profile)
            continue;
        const char *meant = nearest_section(self, aim->profile_name, PROFILE_SUFFIX);
        if (!meant && !in_game)
            meant = nearest_section(self->game, aim->profile_name, PROFILE_SUFFIX);
        finding *found = report(self->diags, CODE_BAD_OVERLAY, aim->at,
                                "this rule aims at no entries: the overlay has no [%s" PROFILE_SUFFIX
                                "], and neither has the game on %s%s",
                                aim->profile_name, self->platform->name, did_you_mean(self->memory, meant));
        with_cure(self->diags, found,
                  "put the entries in that section, or name one of the game's profiles to move the devices there");
    }
}

/* NULL if an overlay can hold it. */
static const char *problem_with_section(const model *self, const char *name)
{
    const char *home;
    section_kind kind = classify_section(name, &home);
    cvc_slice group_name;
    const char *level;
    if (kind == SECTION_LEVEL && split_level_name(name, &group_name, &level)) {
        const group *in_game = find_group(self->game, group_name);
        bool is_numbered = is_all_digits(level);
        if (!is_numbered && !same_name(level, "Cine"))
            return "a level is a plain number, or Cine";
        if (!in_game)
            return NULL;
        int32_t numbered = in_game->level_count - has_cine_level(self->game, in_game);
        bool exists =
            is_numbered ? cvc_value_parse_int(cvc_slice_of(level)) < numbered : numbered < in_game->level_count;
        return exists ? NULL : arena_format(self->memory, "the game's %s has no such level", in_game->name);
    }
    bool is_read = kind == SECTION_PROFILE || kind == SECTION_RULES || is_state_header(name) ||
                   same_name(name, "ConsoleVariables") || same_name(name, "ScalabilitySettings");
    return is_read ? NULL : "it holds only [ConsoleVariables], profiles, fragments, states, device rules and levels";
}

static void refuse_unread_sections(model *self)
{
    EACH(ini_section *const, section, self->engine->sections) {
        const char *problem = problem_with_section(self, (*section)->name);
        if (problem && config_merge(self->engine, *section)->records.count > 0)
            report(self->diags, CODE_BAD_OVERLAY, section_place(*section), "[%s] would do nothing in this overlay: %s",
                   (*section)->name, problem);
        for (size_t i = 0; !problem && i < config_merge(self->engine, *section)->records.count; i++) {
            const ini_record *record = &(*section)->records.items[i];
            bool reaches_for_game = record->fate == FATE_MISSED || (record->op == '!' && i == 0);
            if (reaches_for_game)
                with_cure(
                    self->diags,
                    report(self->diags, CODE_BAD_OVERLAY, record->at, "an overlay cannot remove the game's entries"),
                    "give the cvar the value that it should have");
        }
    }
}

static overlay read_overlay(const overlay_reader *reader, const model *game, const char *folder)
{
    project *opened = reader->project;
    bool is_exact;
    model *self = NEW(opened->memory, model);
    *self = (model){.project = opened,
                    .memory = opened->memory,
                    .diags = opened->diags,
                    .dialect = dialect_named("native", &is_exact),
                    .platform = game->platform,
                    .game = game,
                    .is_android = game->is_android,
                    .values = empty_value_table(opened->memory)};
    self->engine = self->scalability = self->device_profiles = load_overlay_files(opened, game->platform, folder);
    self->saved_levels = self->console = new_list(self, ROUTE_CONSOLE, "");
    self->profile_levels_switch = intern_cvar(self, cvc_slice_of(game->profile_levels_switch->name));

    refuse_unread_sections(self);
    read_groups(self);
    read_levels(self);
    overlay read = {.model = self};
    read.console_variables = list_of_section(self, ROUTE_SECTION, "ConsoleVariables",
                                             config_section(self->engine, "ConsoleVariables"), false);
    read_overlay_profiles(reader, self);
    read_states(self);
    read_written_rules(self);
    compile_patterns(self);
    check_aims(self);
    return read;
}

static void name_profiles(const overlay_reader *reader, overlay *read, const map *aimed)
{
    const model *built = read->model;
    EACH(profile *const, item, built->profiles) {
        if (games_profile(reader, (*item)->name))
            PUSH(built->memory, read->named_profiles, *item);
        else if (!map_find(aimed, cvc_slice_of((*item)->name)))
            report_unknown_profile(built, *item);
    }
    SORT(read->named_profiles, compare_depths);
}

static bool has_content(const overlay *read)
{
    const model *built = read->model;
    bool found = built->states.count > 0 || built->groups.count > built->game->groups.count;
    EACH(setting_list *const, list, built->lists)
        found |= (*list)->count > 0;
    EACH(const rule, aim, built->rules)
        found |= !find_profile(built, aim->profile_name);
    return found;
}

overlay_list read_overlays(project *opened, const platform_list *platforms, const char *folder)
{
    diagnostics *diags = opened->diags;
    overlay_reader reader = {.project = opened};
    overlay_list overlays = {0};
    EACH(platform *const, target, *platforms)
        PUSH(opened->memory, reader.games, build_model(opened, *target));
    if (diags->fatal_count > 0 || !is_overlay_folder(opened, folder))
        return overlays;
    EACH(const model *const, game, reader.games)
        PUSH(opened->memory, overlays, read_overlay(&reader, *game, folder));
    if (diags->fatal_count > 0)
        return (overlay_list){0};

    map aimed = aimed_profiles(&overlays, opened->memory);
    bool any_has_content = false;
    EACH(overlay, item, overlays) {
        name_profiles(&reader, item, &aimed);
        any_has_content |= has_content(item);
    }
    if (!any_has_content)
        report(diags, CODE_EMPTY_INPUT, option_place(opened->memory, folder),
               "there is nothing to bake: no ini file here has an entry for %s",
               platforms->count == 1 ? platforms->items[0]->name : "any platform");
    return diags->fatal_count == 0 ? overlays : (overlay_list){0};
}
