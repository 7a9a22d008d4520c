/* What several checks need, to judge a line or to word a finding. */
#include "check/checks.h"

void note_profile(arena *memory, name_list *profiles, const profile *chosen)
{
    if (profiles->count == 0 || LAST(*profiles) != chosen->name)
        PUSH(memory, *profiles, chosen->name);
}

const char *profiles_text(const checker *check, const name_list *profiles)
{
    if (profiles->count <= 3)
        return join_names(check->memory, profiles, 3);
    const char *platform_name = check->model->platform->name;
    if (profiles->count == check->boot_profiles.count)
        return arena_format(check->memory, "all %zu profiles of %s", profiles->count, platform_name);
    return arena_format(check->memory, "%zu profiles of %s (%s, ...)", profiles->count, platform_name,
                        profiles->items[0]);
}

finding *soften_off_target(const checker *check, finding *found)
{
    if (!check->is_targeted)
        found->severity = SEVERITY_NOTE;
    return found;
}

bool is_level_read(const trace *replay, const setting_list *list)
{
    int32_t count = level_count_of(replay, list->group);
    for (int32_t level = 0; level < count; level++)
        if (level_list(list->group, level, count) == list)
            return true;
    return false;
}
