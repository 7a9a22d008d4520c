/* Puts each platform's choice of plugins into one list. */
#include "query/plugins.h"

#include "project/plugins/choice.h"

static const char *state_of(const plugin_choice *choice)
{
    if (!choice->is_on)
        return "off";
    return is_merged_at_boot(choice) ? "on" : "on-request";
}

static int compare_listed(const void *first, const void *second)
{
    const listed_plugin *left = first;
    const listed_plugin *right = second;
    int order = compare_names(left->name, right->name);
    return order != 0 ? order : compare_names(left->platform, right->platform);
}

listed_plugins plugins_of_platforms(project *opened, const platform_list *platforms)
{
    listed_plugins all = {0};
    EACH(platform *const, target, *platforms) {
        const plugin_choices *choices = choose_plugins(opened, &(*target)->chain);
        EACH(const plugin_choice, choice, *choices)
            PUSH(
                opened->memory, all,
                (listed_plugin){.name = choice->plugin->name,
                                .platform = (*target)->name,
                                .state = state_of(choice),
                                .reason = choice->reason,
                                .descriptor = choice->plugin->descriptor_path,
                                .is_routine = choice->plugin->owner->is_engine && !choice->is_on && !choice->is_named});
        EACH(const char *const, name, choices->missing)
            PUSH(opened->memory, all,
                 (listed_plugin){.name = *name,
                                 .platform = (*target)->name,
                                 .state = "missing",
                                 .reason = "it is turned on, but is in none of the given folders"});
        EACH(const char *const, name, choices->missing_optional)
            if (!has_name(&choices->missing, *name))
                PUSH(opened->memory, all,
                     (listed_plugin){.name = *name,
                                     .platform = (*target)->name,
                                     .state = "off",
                                     .reason = "it is optional, and is in none of the given folders"});
    }
    SORT(all, compare_listed);
    return all;
}
