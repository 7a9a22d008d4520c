/* Guesses a project's platforms from its folders and profiles, where the manifest does not list them. */
#include "check/targets.h"

#include "project/sections.h"

static bool is_named_by_project(project *opened, const char *name)
{
    if (find_path(opened->run, opened->game.config, name) ||
        find_path(opened->run, find_path(opened->run, opened->game.root, "Platforms"), name))
        return true;
    config *profiles = load_config(opened, platform_named(opened, ""), "DeviceProfiles");
    EACH(ini_section *, section, profiles->sections) {
        if (!has_prefix((*section)->name, name) || !has_suffix((*section)->name, PROFILE_SUFFIX) ||
            !is_in_project(section_place(*section)))
            continue;
        EACH(const ini_record *const, entry, config_merge(profiles, *section)->entries)
            if (is_in_project((*entry)->at) && is_cvars_key((*entry)->key))
                return true;
    }
    return false;
}

bool is_targeted(project *opened, const platform *target)
{
    static const char *const usual[] = {"Windows", "Android", "IOS", "Mac", "Linux"};
    if (opened->manifest.platforms.count > 0 || !opened->engine.config || is_named_by_project(opened, target->name))
        return true;
    for (size_t i = 0; i < COUNT_OF(usual); i++)
        if (is_named_by_project(opened, usual[i]))
            return same_name(target->name, "Windows");
    return true;
}
