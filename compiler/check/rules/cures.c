#include "check/rules/cures.h"

#include "check/deserving.h"
#include "project/layers/layer_names.h"
#include "project/sections.h"

enum { MOST_LISTED = 8 };

/* ---- The lines that hold a cvar ---- */

typedef struct holding_line {
    const ini_section *section;
    const ini_record *entry;
} holding_line;

typedef struct holding_lines {
    holding_line *items;
    size_t count, capacity;
} holding_lines;

/* A line that merging dropped for a later one comes back when that is deleted, so it counts too. */
static void index_section(checker *check, const ini_section *section, bool has_lists)
{
    EACH(const ini_record, entry, section->records) {
        bool may_hold = entry->fate == FATE_LIVE || entry->fate == FATE_REPLACED || entry->fate == FATE_DUPLICATE;
        if (!may_hold || has_lists != is_cvars_key(entry->key))
            continue;
        const char *name = entry->key;
        if (has_lists)
            name = arena_copy(check->memory, cvc_text_trim(cvc_slice_at(entry->value, strcspn(entry->value, "="))));
        const cvar *target = find_cvar(check->model, name);
        if (target && target->listing_groups > 0)
            PUSH(check->memory, check->holders[target->id], (holding_line){section, entry});
    }
}

static const holding_lines *holders_by_cvar(checker *check)
{
    if (check->holders)
        return check->holders;
    check->holders = NEW_ARRAY(check->memory, holding_lines, check->model->cvars.count);
    map indexed = {.exact = true};
    EACH(setting_list *const, item, check->model->lists) {
        const setting_list *list = *item;
        bool beats_levels = is_profile_list(list) || (list->route == ROUTE_SECTION && !list->has_level_tag);
        if (beats_levels && list->section && map_add_copy(check->memory, &indexed, BYTES_OF(list->section)))
            index_section(check, list->section, is_profile_list(list));
    }
    return check->holders;
}

const char *removal_of(const checker *check, const char *type, const ini_section *section, const ini_record *entry)
{
    arena *memory = check->memory;
    if (is_in_project(entry->at) || same_name(type, STARTUP_TYPE))
        return arena_format(memory, "delete %s", place_text(memory, entry->at));
    cvc_slice line = cvc_text_trim(source_line(memory, entry->at));
    const char *platform_name = is_platform_file(check, entry->at) ? check->model->platform->name : "";
    return arena_format(memory, "put `-%s` under [%s] in %s",
                        arena_copy(memory, cvc_slice_from(line, entry->op != '=')), section->name,
                        usual_layer_path(memory, platform_name, type));
}

typedef struct release_steps {
    name_list deleted; /* Places. */
    name_list removed; /* Whole steps, for the engine's lines. */
} release_steps;

static void add_release(checker *check, const finding *found, const holding_line *line, release_steps *steps)
{
    place at = line->entry->at;
    const char *type = role_of_section(check->model->project, "", line->section->name).home;
    if (is_in_project(at))
        PUSH(check->memory, steps->deleted, same_place(at, found->at) ? "this line" : place_text(check->memory, at));
    else if (line->entry->fate != FATE_DUPLICATE)
        PUSH(check->memory, steps->removed, removal_of(check, *type ? type : "Engine", line->section, line->entry));
}

static const char *steps_text(arena *memory, const release_steps *steps, const cvar *member)
{
    name_list all = {0};
    if (steps->deleted.count > 0)
        PUSH(memory, all, arena_format(memory, "delete %s", join_names(memory, &steps->deleted, MOST_LISTED)));
    if (steps->removed.count > 0)
        PUSH(memory, all, join_names(memory, &steps->removed, MOST_LISTED));
    if (all.count == 0)
        return arena_format(memory, "remove what sets %s", member->name);
    const char *text = all.items[0];
    if (all.count > 1)
        text = arena_format(memory, "%s, and %s", text, all.items[1]);
    bool is_cut_short = steps->deleted.count > MOST_LISTED + 1 || steps->removed.count > MOST_LISTED + 1;
    return is_cut_short ? arena_format(memory, "%s (`cvarc where %s` lists them)", text, member->name) : text;
}

/* ---- Naming and choosing a level ---- */

const char *level_name(const checker *check, const group *option, int32_t level)
{
    bool is_top = level == level_count_of(check->trace, option) - 1;
    return is_top ? "@Cine" : arena_format(check->memory, "@%d", (int)level);
}

const char *level_headers(const checker *check, const group *option, uint64_t levels)
{
    name_list headers = {0};
    for (int32_t level = 0; level < CVB_MAX_LEVELS; level++)
        if (levels >> level & 1)
            PUSH(check->memory, headers,
                 arena_format(check->memory, "[%s%s]", option->name, level_name(check, option, level)));
    return join_names(check->memory, &headers, MOST_LISTED);
}

static bool chooses_level(const profile *candidate, const group *option)
{
    EACH(const setting_list *const, list, *lists_of(candidate, LIST_CVARS, PLAIN_LIST))
        for (size_t i = 0; (*list)->has_sg_names && i < (*list)->count; i++)
            if ((*list)->items[i].cvar == option->cvar && !is_in_project((*list)->items[i].at))
                return true;
    return false;
}

/* The platform's own profile, and then those to which the engine gives a level that would beat it. */
static name_list headers_for_platform(const checker *check, const group *option)
{
    const model *built = check->model;
    const profile *root = find_profile(built, built->platform->name);
    if (!root || !root->section)
        root = built->default_profile;
    name_list headers = {0};
    PUSH(check->memory, headers, arena_format(check->memory, "[%s" PROFILE_SUFFIX "]", root->name));
    EACH(profile *const, item, built->platform_profiles)
        if (*item != root && chooses_level(*item, option) && inherits_from(*item, root))
            PUSH(check->memory, headers, arena_format(check->memory, "[%s]", (*item)->section->name));
    return headers;
}

/* A way that leaves the menu its say. `owner` is the section of a profile or a fragment, or NULL. */
static const char *level_choice(const checker *check, const group *option, const char *level, const ini_section *owner)
{
    arena *memory = check->memory;
    const model *built = check->model;
    bool profiles_yield = profile_levels_yield(check->trace);
    const char *name = option->cvar->name;
    EACH(const setting, shipped, *built->saved_levels)
        if (shipped->cvar == option->cvar && is_in_project(shipped->at) && !owner)
            return arena_format(memory, "write `%s=%s` at %s", name, level, place_text(memory, shipped->at));
    name_list headers = {0};
    if (owner)
        PUSH(memory, headers, arena_format(memory, "[%s]", owner->name));
    else
        headers = headers_for_platform(check, option);
    const char *choice =
        arena_format(memory, "put `+CVars=%s=%s` under %s in %s%s", name, level,
                     join_names(memory, &headers, MOST_LISTED), usual_layer_path(memory, "", "DeviceProfiles"),
                     headers.count > 1 ? ", but for any that should keep the engine's level" : "");
    if (profiles_yield)
        return choice;
    return arena_format(
        memory, "%s; in %s that locks the option too, unless you put `%s=1` under [ConsoleVariables] in %s", choice,
        built->dialect->name, built->profile_levels_switch->name, usual_layer_path(memory, "", "Engine"));
}

/* The level that gives a member the pin's value, or NULL. */
static const char *level_like(const checker *check, const group *option, const setting *pin)
{
    float percent = pin->value->number.as_float;
    if (option->is_resolution)
        return percent > 0 && percent <= 100 ? arena_format(check->memory, "%g", (double)percent) : NULL;
    int32_t count = level_count_of(check->trace, option);
    for (int32_t level = 0; level < count; level++) {
        const setting_list *list = level_list(option, level, count);
        for (size_t i = 0; list && i < list->count; i++)
            if (list->items[i].cvar == pin->cvar && same_value(list->items[i].value, pin->value))
                return arena_format(check->memory, "%d", (int)level);
    }
    return NULL;
}

/* ---- The cures ---- */

static const char *waiver_text(arena *memory, const finding *found)
{
    return arena_format(memory, "put `; cvarc: allow %s` above this line", CODES[found->code].name);
}

void cure_group_set(const checker *check, finding *found, const setting *item)
{
    with_cure(check->diags, found, "delete this line, and %s",
              level_choice(check, item->cvar->group, arena_copy(check->memory, written_text(item)), NULL));
}

/* Other profiles are not this finding's business, and have their own if they lock the option too. */
static bool bears_on_pin(const checker *check, const holding_line *line, const setting *pin)
{
    const model *built = check->model;
    if (!is_cvars_key(line->entry->key) || line->section == pin->list->section)
        return true;
    const profile *owner = profile_of_section(built, line->section->name);
    return pin->list->route == ROUTE_PROFILE && owner && inherits_from(find_profile(built, pin->list->name), owner);
}

void cure_locked_option(checker *check, finding *found, const group *option, const setting *pin)
{
    arena *memory = check->memory;
    const holding_lines *holders = holders_by_cvar(check);
    release_steps steps = {0};
    EACH(cvar *const, member, option->members)
        EACH(const holding_line, line, holders[(*member)->id])
            if ((*member == pin->cvar || is_in_project(line->entry->at)) && bears_on_pin(check, line, pin))
                add_release(check, found, line, &steps);
    const char *cure = arena_format(memory, "to free the option, %s", steps_text(memory, &steps, pin->cvar));
    const char *level = level_like(check, option, pin);
    if (level)
        cure = arena_format(memory, "%s\nto start at this value all the same, also %s", cure,
                            level_choice(check, option, level, is_profile_list(pin->list) ? pin->list->section : NULL));
    with_cure(check->diags, found, "%s\nif the option is meant to do nothing, %s", cure, waiver_text(memory, found));
}

/* The pin may be all that gives the member its value at the other levels. Empty if they list it. */
static const char *refill_of_levels(const checker *check, const setting *pin, const setting *listed)
{
    const group *option = listed->list->group;
    if (check->model->dialect->groups_come_from_sections || !is_in_project(listed->at) ||
        engines_levels(check, option, pin->cvar) != 0)
        return "";
    uint64_t lacking = 0;
    int32_t count = level_count_of(check->trace, option);
    for (int32_t level = 0; level < count; level++) {
        const setting_list *list = level_list(option, level, count);
        lacking |= (uint64_t)(list && !listed_value(list, pin->cvar)) << level;
    }
    if (lacking == 0 || pin->cvar->listing_groups > 1)
        return "";
    return arena_format(check->memory, ", and put `%s=%s` under %s in %s", pin->cvar->name, bare_value(check, pin),
                        level_headers(check, option, lacking), listed->at.file->path);
}

void cure_outranked_level(checker *check, finding *found, const setting *pin, const setting *level)
{
    arena *memory = check->memory;
    const holding_lines *holders = holders_by_cvar(check);
    release_steps steps = {0};
    EACH(const holding_line, line, holders[pin->cvar->id]) {
        /* Such as a handheld's own value, which the other devices never get. */
        bool is_set_apart = line->section != pin->list->section && is_in_project(line->entry->at) &&
                            is_of_unreached_profile(check, line->section);
        if (!is_set_apart)
            add_release(check, found, line, &steps);
    }
    const char *release = steps_text(memory, &steps, pin->cvar);
    const char *name = pin->cvar->name;
    const char *platform_name = check->model->platform->name;
    bool is_platforms_budget = is_profile_list(pin->list) || is_platform_file(check, pin->at);
    if (!is_platforms_budget || is_platform_file(check, level->at)) {
        with_cure(check->diags, found, "if the levels should decide, %s%s\nif %s is meant to be fixed, %s", release,
                  refill_of_levels(check, pin, level), name, waiver_text(memory, found));
        return;
    }
    /* The shared levels were tuned for other hardware, so only deleting the line would hand that load to this one. */
    with_cure(check->diags, found,
              "if %s is meant to be fixed on %s, %s\n"
              "if the levels should decide there, first give them values that suit %s, in %s; then %s",
              name, platform_name, waiver_text(memory, found), platform_name,
              usual_layer_path(memory, platform_name, "Scalability"), release);
}
