/* From the names that a user gave, or none, to the platforms that are worked on. */
#include "project/platform_choice.h"

#define ONLY_PLATFORM "Default"

static platform_list named_platforms(project *opened, const name_list *names)
{
    platform_list chosen = {0};
    map seen = {0};
    EACH(const char *const, name, *names) {
        platform *named = choose_platform(opened, *name);
        if (!named)
            return (platform_list){0};
        if (map_add(opened->memory, &seen, named->name))
            PUSH(opened->memory, chosen, named);
    }
    return chosen;
}

platform_list platforms_named_or_all(project *opened, const name_list *names)
{
    if (names->count > 0)
        return named_platforms(opened, names);
    platform_list chosen = {0};
    name_list all = list_platforms(opened);
    if (all.count == 0)
        PUSH(opened->memory, all, ONLY_PLATFORM);
    EACH(const char *, name, all)
        PUSH(opened->memory, chosen, platform_named(opened, *name));
    return chosen;
}

void refuse_several_platforms(diagnostics *diags, const platform_list *platforms, const char *cure)
{
    name_list names = {0};
    EACH(platform *const, candidate, *platforms)
        PUSH(diags->memory, names, (*candidate)->name);
    finding *found = report(diags, CODE_USAGE, NOWHERE, "which platform? There are %s",
                            join_names(diags->memory, &names, names.count));
    with_cure(diags, found, "%s", cure);
}
