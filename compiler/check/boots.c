/* Keeps the replay of hundreds of boots to the profiles and cvars that can show a fault. */
#include "check/boots.h"

/* A profile without a device type is on every platform, but is only a parent unless something selects it. */
const bool *find_devices(const model *m)
{
    bool *is_device = NEW_ARRAY(m->memory, bool, m->profiles.count);
    EACH(profile *const, item, m->profiles)
        is_device[(*item)->index] = (*item)->device_type || is_in_project((*item)->at);
    EACH(profile *const, item, m->profiles)
        if ((*item)->parent && !(*item)->parent->device_type)
            is_device[(*item)->parent->index] = false;
    const profile *global = find_profile(m, "GlobalDefaults");
    if (global)
        is_device[global->index] = false;
    EACH(const rule, item, m->rules)
        if (item->profile_name)
            is_device[find_profile(m, item->profile_name)->index] = true;

    /* A default without a section stands for the platform only if nothing else does. */
    bool has_any = false;
    EACH(profile *const, item, m->platform_profiles)
        has_any |= is_device[(*item)->index] && (*item)->section;
    is_device[m->default_profile->index] = m->default_profile->section || !has_any;
    return is_device;
}

/* Members, the policy's cvars, and any that a section shares with another list. Among profiles alone, or in one list
 * alone, a value that loses was meant to. */
trace *start_check_trace(model *m)
{
    bool *followed = NEW_ARRAY(m->memory, bool, m->cvars.count);
    const setting_list **first_list = NEW_ARRAY(m->memory, const setting_list *, m->cvars.count);
    EACH(setting_list *const, list, m->lists) {
        EACH(const setting, item, **list) {
            const setting_list **first = &first_list[item->cvar->id];
            *first = *first ? *first : *list;
            bool is_contested = *first != *list && !(is_profile_list(*first) && is_profile_list(*list));
            followed[item->cvar->id] |= is_contested || item->cvar->listing_groups > 0;
        }
    }
    EACH(const policy, demand, m->project->manifest.policies)
        if (find_cvar(m, demand->cvar))
            followed[find_cvar(m, demand->cvar)->id] = true;
    return trace_start_following(m, followed);
}
