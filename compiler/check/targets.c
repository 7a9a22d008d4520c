/* Guesses which platforms a project ships, where the manifest does not list them. */
#include "check/targets.h"

#include "project/sections.h"

static bool has_own_entry(const ini_section *section)
{
    EACH(const ini_record *const, entry, section->entries)
        if (is_in_project((*entry)->at) && is_cvars_key((*entry)->key))
            return true;
    return false;
}

/* Where the editor keeps how the game is packaged for a platform. */
static bool has_runtime_settings(project *opened, const char *name)
{
    const char *header = arena_format(opened->memory, "/Script/%sRuntimeSettings.%sRuntimeSettings", name, name);
    const ini_section *section = config_section(load_config(opened, platform_named(opened, ""), "Engine"), header);
    return section && is_in_project(section_place(section));
}

static bool has_tuned_profile(project *opened, editor_copies *copies, const char *name)
{
    config *profiles = load_config(opened, platform_named(opened, ""), "DeviceProfiles");
    find_editor_copies(copies, profiles);
    bool has_editors_copy = false;
    EACH(ini_section *, item, profiles->sections) {
        if (!has_suffix((*item)->name, PROFILE_SUFFIX) || !is_in_project(section_place(*item)))
            continue;
        const ini_section *section = config_merge(profiles, *item);
        const ini_record *type = section_last(section, "DeviceType");
        bool is_of_platform = has_prefix(section->name, name) || (type && same_name(type->value, name));
        if (!is_of_platform || !has_own_entry(section))
            continue;
        if (hand_at(copies, section_place(section)) == TYPED_BY_AUTHOR)
            return true;
        has_editors_copy = true;
    }
    return has_editors_copy && has_runtime_settings(opened, name);
}

static bool is_named_by_project(project *opened, editor_copies *copies, const char *name)
{
    return find_path(opened->run, opened->game.config, name) ||
           find_path(opened->run, find_path(opened->run, opened->game.root, "Platforms"), name) ||
           has_tuned_profile(opened, copies, name);
}

bool is_targeted(project *opened, editor_copies *copies, const platform *target)
{
    static const char *const usual[] = {"Windows", "Android", "IOS", "Mac", "Linux"};
    if (opened->manifest.platforms.count > 0 || !opened->engine.config ||
        is_named_by_project(opened, copies, target->name))
        return true;
    name_list declared = declared_platforms(opened->run, opened->uproject);
    if (declared.count > 0)
        return has_name(&declared, target->name);
    for (size_t i = 0; i < COUNT_OF(usual); i++)
        if (is_named_by_project(opened, copies, usual[i]))
            return same_name(target->name, "Windows");
    return true;
}
