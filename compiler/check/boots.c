/* Keeps the replay of hundreds of boots to the profiles and cvars that can show a fault. */
#include "check/boots.h"

#include "query/user_settings.h"
#include "syntax/texture_names.h"

/* A profile without a device type is on every platform, but is only a parent unless something selects it. */
const bool *find_devices(const model *config_model)
{
    bool *is_device = NEW_ARRAY(config_model->memory, bool, config_model->profiles.count);
    EACH(profile *const, item, config_model->profiles)
        is_device[(*item)->index] = (*item)->device_type || is_in_project((*item)->at);
    EACH(profile *const, item, config_model->profiles)
        if ((*item)->parent && !(*item)->parent->device_type)
            is_device[(*item)->parent->index] = false;
    const profile *global = find_profile(config_model, "GlobalDefaults");
    if (global)
        is_device[global->index] = false;
    EACH(const rule, item, config_model->rules)
        if (item->profile_name)
            is_device[find_profile(config_model, item->profile_name)->index] = true;

    /* A default without a section stands for the platform only if nothing else does. */
    bool has_any = false;
    EACH(profile *const, item, config_model->platform_profiles)
        has_any |= is_device[(*item)->index] && (*item)->section;
    is_device[config_model->default_profile->index] = config_model->default_profile->section || !has_any;
    return is_device;
}

/* Among profiles alone, or among levels alone, a value that loses was meant to. */
static bool are_rivals(const setting_list *first, const setting_list *second)
{
    bool are_profiles = is_profile_list(first) && is_profile_list(second);
    bool are_levels = first->route == ROUTE_LEVEL && second->route == ROUTE_LEVEL;
    return first != second && !are_profiles && !are_levels;
}

/* Follows the policy's cvars, and any that two rival lists name. */
trace *start_check_trace(const model *config_model)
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
