/* What several checks need, to judge a line or to word a finding. */
#include "check/checks.h"

void note_profile(arena *memory, name_list *profiles, const profile *chosen)
{
    if (profiles->count == 0 || LAST(*profiles) != chosen->name)
        PUSH(memory, *profiles, chosen->name);
}

const char *profiles_text(const checker *c, const name_list *profiles)
{
    if (profiles->count <= 3)
        return join_names(c->memory, profiles, 3);
    const char *platform_name = c->model->platform->name;
    if (profiles->count == c->boot_profiles.count)
        return arena_format(c->memory, "all %zu profiles of %s", profiles->count, platform_name);
    return arena_format(c->memory, "%zu profiles of %s (%s, ...)", profiles->count, platform_name, profiles->items[0]);
}

finding *soften_off_target(const checker *c, finding *found)
{
    if (!c->is_targeted && !is_in_project(found->other))
        found->severity = SEVERITY_NOTE;
    return found;
}

bool is_level_read(const trace *t, const setting_list *list)
{
    int32_t count = level_count_of(t, list->group);
    for (int32_t level = 0; level < count; level++)
        if (level_list(list->group, level, count) == list)
            return true;
    return false;
}
