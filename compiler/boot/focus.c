#include "boot/focus.h"

typedef struct focused_list {
    setting_refs followed;
    bool is_known;
} focused_list;

static void follow_all(focus *f, const setting_list *list)
{
    for (size_t i = 0; list && i < list->count; i++)
        f->follows[list->items[i].cvar->id] = true;
}

focus *new_focus(const model *m)
{
    focus *f = NEW(m->memory, focus);
    *f = (focus){m->memory, NEW_ARRAY(m->memory, bool, m->cvars.count),
                 NEW_ARRAY(m->memory, focused_list, m->setting_count + 1)};
    EACH(cvar *const, item, m->cvars)
        f->follows[(*item)->id] =
            (*item)->is_sg_named || (*item)->is_late || (*item)->is_built_in || (*item)->can_be_released;

    /* These go in out of order: ahead of the profile that they beat, or around a level that they apply. */
    follow_all(f, m->launch_names);
    EACH(setting_list *const, list, m->lists)
        if ((*list)->route == ROUTE_LEVEL && (*list)->has_sg_names)
            follow_all(f, *list);
    EACH(const staged_list, staged, m->early)
        if (staged->set_by == CVC_BY_SCALABILITY)
            follow_all(f, staged->list);
    return f;
}

const setting_refs *followed_in(focus *f, const setting *items, size_t count)
{
    focused_list *list = &f->lists[items->id];
    for (size_t i = 0; !list->is_known && i < count; i++)
        if (f->follows[items[i].cvar->id])
            PUSH(f->memory, list->followed, &items[i]);
    list->is_known = true;
    return &list->followed;
}
