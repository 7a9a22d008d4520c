/* Applies a device profile: its chain of parents, its bucket's lists and its fragments. */
#include "boot/focus.h"
#include "boot/replay.h"

static cvc_set_by profile_tag(const setting *item, bool levels_yield)
{
    return levels_yield && item->cvar->is_sg_named ? CVC_BY_SCALABILITY : CVC_BY_DEVICE_PROFILE;
}

typedef struct profile_pass {
    uint64_t stamp;
    bool levels_yield;
} profile_pass;

static void record_overridden(trace *t, const profile_pass *pass, const setting *item, const profile *via)
{
    record_event(t, (event){.setting = item,
                            .cvar = item->cvar,
                            .via = via,
                            .set_by = (uint8_t)profile_tag(item, pass->levels_yield),
                            .outcome = OUTCOME_OVERRIDDEN});
}

/* The lists count as one: a name's last entry supplies its value, issued at the place of its first. */
static void issue_joined(trace *t, const profile_pass *pass, const profile *via, const list_sequence *lists,
                         const setting_list *extra)
{
    size_t count = lists->count + (extra ? 1 : 0);
    for (size_t i = 0; i < count; i++) {
        const setting_list *list = i < lists->count ? lists->items[i] : extra;
        cursor at = cursor_over(t, list->items, list->count);
        for (const setting *item; (item = next_setting(&at)) != NULL;)
            if (marks_of(t, item->cvar)->issued != pass->stamp)
                marks_of(t, item->cvar)->supplier = item;
    }
    for (size_t i = 0; i < count; i++) {
        const setting_list *list = i < lists->count ? lists->items[i] : extra;
        cursor at = cursor_over(t, list->items, list->count);
        for (const setting *item; (item = next_setting(&at)) != NULL;) {
            cvar_marks *marks = marks_of(t, item->cvar);
            if (marks->issued != pass->stamp) {
                marks->issued = pass->stamp;
                issue(t, marks->supplier, profile_tag(item, pass->levels_yield), via, 0);
            }
            if (item != marks->supplier)
                record_overridden(t, pass, item, via);
        }
    }
}

static void note_profile_list(trace *t, const profile_pass *pass, const setting_list *list)
{
    if (pass->levels_yield && list->has_sg_names)
        record_application(t, list->items, list->count, CVC_BY_SCALABILITY, SG_NAMES);
    if (!pass->levels_yield || list->has_other_names)
        record_application(t, list->items, list->count, CVC_BY_DEVICE_PROFILE,
                           pass->levels_yield ? OTHER_NAMES : ALL_NAMES);
}

/* Sets are issued child first, and each name only once. Noted root first, the same lists let the later entry win. */
static void note_chain(trace *t, const profile_pass *pass, const profile *at)
{
    if (!at)
        return;
    note_chain(t, pass, at->parent);
    EACH(const setting_list *const, list, at->lists[PLAIN_LIST])
        note_profile_list(t, pass, *list);
    EACH(const setting_list *const, list, at->lists[t->bucket])
        note_profile_list(t, pass, *list);
}

void apply_profile(trace *t)
{
    const model *m = t->model;
    profile_pass pass = {++t->state->stamp, profile_levels_yield(t)};
    t->state->step = STEP_PROFILE;
    for (size_t i = 0; m->launch_names && i < m->launch_names->count; i++) {
        marks_of(t, m->launch_names->items[i].cvar)->issued = pass.stamp;
        marks_of(t, m->launch_names->items[i].cvar)->supplier = NULL;
    }
    for (const profile *at = t->profile; at; at = at->parent) {
        issue_joined(t, &pass, at, &at->lists[t->bucket], at == t->profile ? &m->matched_fragments : NULL);
        issue_joined(t, &pass, at, &at->lists[PLAIN_LIST], NULL);
    }
    EACH(const setting, item, m->matched_losers)
        record_overridden(t, &pass, item, t->profile);
    note_chain(t, &pass, t->profile);
    note_profile_list(t, &pass, &m->matched_fragments);
}
