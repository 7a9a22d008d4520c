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
    return named->is_sg_named || named->is_late || named->is_built_in || named->can_be_released || named->is_limited;
}

void focus_on(trace *replay, const bool *wanted)
{
    const model *built = replay->model;
    bool *follows = NEW_ARRAY(replay->state->memory, bool, built->cvars.count);
    for (size_t id = 0; id < built->cvars.count; id++)
        follows[id] = built->live || is_delicate(built->cvars.items[id]) || (wanted && wanted[id]);

    /* These go in out of order: ahead of the profile that they beat, or around a level that they apply. */
    if (built->launch_names)
        follow_all(follows, built->launch_names);
    EACH(setting_list *const, list, built->lists)
        if ((*list)->route == ROUTE_LEVEL && (*list)->has_sg_names)
            follow_all(follows, *list);
    EACH(const staged_list, staged, built->early)
        if (staged->set_by == CVC_BY_SCALABILITY)
            follow_all(follows, staged->list);
    replay->follows = follows;
    replay->state->followed_lists = NEW_ARRAY(replay->state->memory, followed_list, built->setting_count + 1);
}

const setting_refs *followed_in(const trace *replay, const setting *items, size_t count)
{
    assert(replay->follows);
    followed_list *list = &replay->state->followed_lists[items->id];
    for (size_t i = 0; !list->is_known && i < count; i++)
        if (replay->follows[items[i].cvar->id])
            PUSH(replay->state->memory, list->followed, &items[i]);
    list->is_known = true;
    return &list->followed;
}
