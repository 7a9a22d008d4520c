/* Finds the cvars whose order matters, and remembers each list's settings of followed cvars. */
#include "boot/focus.h"

#include "boot/replay.h"

#include <assert.h>

typedef struct followed_list {
    setting_refs followed;
    bool is_known;
} followed_list;

static void follow_all(bool *follows, const setting_list *list)
{
    EACH(const setting, item, *list)
        follows[item->cvar->id] = true;
}

static bool is_delicate(const cvar *named)
{
    return named->is_sg_named || named->is_late || named->is_built_in || named->can_be_released;
}

void focus_on(trace *t, const bool *wanted)
{
    const model *m = t->model;
    bool *follows = NEW_ARRAY(t->state->memory, bool, m->cvars.count);
    for (size_t id = 0; id < m->cvars.count; id++)
        follows[id] = is_delicate(m->cvars.items[id]) || (wanted && wanted[id]);

    /* These go in out of order: ahead of the profile that they beat, or around a level that they apply. */
    if (m->launch_names)
        follow_all(follows, m->launch_names);
    EACH(setting_list *const, list, m->lists)
        if ((*list)->route == ROUTE_LEVEL && (*list)->has_sg_names)
            follow_all(follows, *list);
    EACH(const staged_list, staged, m->early)
        if (staged->set_by == CVC_BY_SCALABILITY)
            follow_all(follows, staged->list);
    t->follows = follows;
    t->state->followed_lists = NEW_ARRAY(t->state->memory, followed_list, m->setting_count + 1);
}

const setting_refs *followed_in(const trace *t, const setting *items, size_t count)
{
    assert(t->follows);
    followed_list *list = &t->state->followed_lists[items->id];
    for (size_t i = 0; !list->is_known && i < count; i++)
        if (t->follows[items[i].cvar->id])
            PUSH(t->state->memory, list->followed, &items[i]);
    list->is_known = true;
    return &list->followed;
}
