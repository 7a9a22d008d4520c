/* Guesses a project's platforms from its folders and profiles, where the manifest does not list them. */
#include "check/targets.h"

#include "project/sections.h"

static bool is_named_by_project(project *p, const char *name)
{
    if (find_path(p->run, p->game.config, name) ||
        find_path(p->run, find_path(p->run, p->game.root, "Platforms"), name))
        return true;
    config *profiles = load_config(p, platform_named(p, ""), "DeviceProfiles");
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

bool is_targeted(project *p, const platform *target)
{
    static const char *const usual[] = {"Windows", "Android", "IOS", "Mac", "Linux"};
    if (p->manifest.platforms.count > 0 || !p->engine.config || is_named_by_project(p, target->name))
        return true;
    for (size_t i = 0; i < COUNT_OF(usual); i++)
        if (is_named_by_project(p, usual[i]))
            return same_name(target->name, "Windows");
    return true;
}
