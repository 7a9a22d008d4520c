/* Faults in how the levels of groups are laid out. */
#include "check/checks.h"
#include "project/sections.h"

static const char *level_name(const checker *c, const group *g, int32_t level)
{
    return level == level_count_of(c->trace, g) - 1 ? "@Cine" : arena_format(c->memory, "@%d", (int)level);
}

/* For each cvar, a bit for every level that lists it, and the first checked line that lists it or takes it off a list.
 */
typedef struct listing {
    uint64_t levels;
    place at;
} listing;

static void note_removals(const checker *c, const setting_list *list, listing *by_cvar)
{
    EACH(const ini_record, record, list->section->records) {
        const cvar *member = record->fate == FATE_REMOVED && is_checked(c->diags, record->by->at)
                                 ? find_cvar(c->model, record->key)
                                 : NULL;
        if (member && !by_cvar[member->id].at.file)
            by_cvar[member->id].at = record->by->at;
    }
}

static uint64_t gather_listings(const checker *c, const group *g, listing *by_cvar)
{
    int32_t count = level_count_of(c->trace, g);
    uint64_t expected = 0;
    EACH(cvar *const, member, g->members)
        by_cvar[(*member)->id] = (listing){0};
    for (int32_t level = 0; level < count; level++) {
        const setting_list *list = level_list(g, level, count);
        /* A game that has no Cine section does not offer that level. */
        expected |= list || level < count - 1 ? UINT64_C(1) << level : 0;
        for (size_t i = 0; list && i < list->count; i++) {
            listing *seen = &by_cvar[list->items[i].cvar->id];
            seen->levels |= UINT64_C(1) << level;
            seen->at = !seen->at.file && is_checked(c->diags, list->items[i].at) ? list->items[i].at : seen->at;
        }
        if (list)
            note_removals(c, list, by_cvar);
    }
    return expected;
}

/* A project that leaves out a level is only adding to the engine's, which may well list the member. */
static bool has_numbered_levels(const checker *c, const group *g)
{
    for (int32_t level = 0; level < level_count_of(c->trace, g) - 1; level++)
        if (!g->numbered[level])
            return false;
    return true;
}

/* `others` are the further members that the finding speaks for. */
static void report_sticky_member(checker *c, const group *g, const cvar *member, place at, uint64_t lacking_levels,
                                 const name_list *others)
{
    name_list lacking = {0};
    for (int32_t level = 0; level < CVB_MAX_LEVELS; level++)
        if (lacking_levels >> level & 1)
            PUSH(c->memory, lacking, level_name(c, g, level));
    const char *more =
        others->count > 0 ? arena_format(c->memory, "; the same goes for %s", join_names(c->memory, others, 2)) : "";
    finding *found =
        report(c->diags, CODE_STICKY_MEMBER, at,
               "%s %s do%s not list %s, so its value there depends on the level that came before%s", g->name,
               join_names(c->memory, &lacking, 6), lacking.count == 1 ? "es" : "", member->name, more);
    with_cure(c->diags, found, "list %s at every level of the group", others->count > 0 ? "each" : "it");
    if (!c->model->project->engine.config && !has_numbered_levels(c, g))
        found->severity = SEVERITY_NOTE;
}

static void report_sticky_members(checker *c, const group *g, listing *by_cvar)
{
    uint64_t expected = gather_listings(c, g, by_cvar);
    VECTOR(const cvar *) sticky = {0};
    name_list others = {0};
    EACH(cvar *const, member, g->members) {
        const listing *seen = &by_cvar[(*member)->id];
        if (!seen->at.file || seen->levels == expected || c->is_outranked[(*member)->id] || (*member)->refuses_levels ||
            (*member)->is_cheat || is_mangled((*member)->name))
            continue;
        if (sticky.count > 0)
            PUSH(c->memory, others, (*member)->name);
        PUSH(c->memory, sticky, *member);
    }
    EACH(const cvar *const, member, sticky) {
        const listing *seen = &by_cvar[(*member)->id];
        report_sticky_member(c, g, *member, seen->at, expected & ~seen->levels, &others);
        others.count = 0;
        begin_parts(c->diags);
    }
    end_parts(c->diags);
}

static void report_shared_members(checker *c)
{
    const setting **first = NEW_ARRAY(c->memory, const setting *, c->model->cvars.count);
    bool *is_done = NEW_ARRAY(c->memory, bool, c->model->cvars.count);
    EACH(setting_list *const, list, c->model->lists) {
        for (size_t i = 0; (*list)->route == ROUTE_LEVEL && i < (*list)->count; i++) {
            const setting *item = &(*list)->items[i];
            uint32_t id = item->cvar->id;
            if (item->cvar->listing_groups < 2 || is_mangled(item->cvar->name) || is_done[id] || c->is_outranked[id] ||
                !is_level_read(c->trace, *list))
                continue;
            first[id] = first[id] ? first[id] : item;
            bool is_resolution = item->cvar == c->model->resolution_target && c->model->uses_resolution;
            const setting *mine = is_checked(c->diags, item->at) ? item : first[id];
            const setting *theirs = mine == item ? first[id] : item;
            if ((!is_resolution && theirs->list->group == mine->list->group) || !is_checked(c->diags, mine->at))
                continue;
            is_done[id] = true;
            const group *rival = is_resolution ? c->model->resolution : theirs->list->group;
            finding *found = report(c->diags, CODE_SHARED_MEMBER, mine->at,
                                    "%s is set by both %s and %s, so whichever was applied last wins", item->cvar->name,
                                    mine->list->group->name, rival->name);
            with_cure(c->diags, with_other(found, is_resolution ? NOWHERE : theirs->at, "also set"),
                      "keep it in one group");
        }
    }
}

typedef struct unread_levels {
    name_list names;
    VECTOR(place) places;
} unread_levels;

static bool is_section_read(const checker *c, const group *g, const ini_section *section)
{
    int32_t count = g->is_resolution ? 0 : level_count_of(c->trace, g);
    for (int32_t level = 0; level < count; level++) {
        const setting_list *list = level_list(g, level, count);
        if (list && list->section == section)
            return true;
    }
    return false;
}

static void report_unread_levels(checker *c, const group *g, const name_list *levels, place at)
{
    int32_t count = level_count_of(c->trace, g);
    const char *names = join_names(c->memory, levels, 5);
    const char *verb = levels->count == 1 ? "is" : "are";
    if (g->is_resolution) {
        with_cure(c->diags,
                  report(c->diags, CODE_UNREAD_LEVEL, at,
                         "%s %s %s never read: the resolution is a percentage, and has no levels", g->name, names,
                         verb),
                  "give the percentages in PerfIndexValues_ResolutionQuality");
        return;
    }
    finding *found =
        report(c->diags, CODE_UNREAD_LEVEL, at, "%s %s %s never read: the group has %d level%s, and the last is [%s%s]",
               g->name, names, verb, (int)count, plural((size_t)count), g->name, level_name(c, g, count - 1));
    with_cure(c->diags, found, "rename the section, or raise %s in [SystemSettings]", g->count_cvar->name);
}

static void find_unread_levels(checker *c)
{
    model *m = c->model;
    unread_levels *by_group = NEW_ARRAY(c->memory, unread_levels, m->groups.count);
    EACH(ini_section *, item, m->scalability->sections) {
        cvc_slice name;
        const char *level;
        place at = section_place(*item);
        const group *g = split_level_name((*item)->name, &name, &level) ? find_group(m, name) : NULL;
        if (!g || strchr(level, ']') || !is_checked(c->diags, at) ||
            config_merge(m->scalability, *item)->entries.count == 0 || is_section_read(c, g, *item))
            continue;
        unread_levels *unread = &by_group[g->index];
        PUSH(c->memory, unread->places, at);
        PUSH(c->memory, unread->names, level - 1);
    }
    EACH(group *const, g, m->groups) {
        const unread_levels *unread = &by_group[(*g)->index];
        if (unread->names.count > 0)
            report_unread_levels(c, *g, &unread->names, unread->places.items[0]);
        begin_parts(c->diags);
        for (size_t i = 1; i < unread->names.count; i++)
            report_unread_levels(c, *g, &(name_list){&unread->names.items[i], 1, 1}, unread->places.items[i]);
        end_parts(c->diags);
    }
}

static void check_levels(checker *c)
{
    report_shared_members(c);
    if (c->model->dialect->groups_come_from_sections)
        return;
    listing *by_cvar = NEW_ARRAY(c->memory, listing, c->model->cvars.count);
    EACH(group *const, g, c->model->groups)
        if (!(*g)->is_resolution)
            report_sticky_members(c, *g, by_cvar);
    find_unread_levels(c);
}

const check_row LEVELS_CHECK = {.per_platform = check_levels};
