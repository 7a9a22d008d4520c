/* Turns the platform names that a user gave, or left out, into platforms. */
#include "project/platform_choice.h"

#define ONLY_PLATFORM "Default"

static platform_list all_platforms(project *opened)
{
    platform_list chosen = {0};
    name_list names = list_platforms(opened);
    if (names.count == 0)
        PUSH(opened->memory, names, ONLY_PLATFORM);
    EACH(const char *, item, names)
        PUSH(opened->memory, chosen, platform_named(opened, *item));
    return chosen;
}

platform_list platforms_named_or_all(project *opened, const name_list *names)
{
    if (names->count == 0)
        return all_platforms(opened);
    platform_list chosen = {0};
    map seen = {0};
    EACH(const char *const, name, *names) {
        platform *named = choose_platform(opened, *name);
        if (!named)
            return (platform_list){0};
        if (map_insert(opened->memory, &seen, cvc_slice_of(named->name))->number++ == 0)
            PUSH(opened->memory, chosen, named);
    }
    return chosen;
}
