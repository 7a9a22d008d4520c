/* Finds a profile's platform from the merged sections alone, since building every platform's model would be slow. */
#include "query/owners.h"

#include "project/sections.h"

typedef enum claim {
    CLAIM_NONE,
    CLAIM_HOLDS, /* The platform's blob would hold the profile. */
    CLAIM_OWNS   /* The profile is of this very platform. */
} claim;

static const ini_section *profile_section(project *opened, config *profiles, const char *name)
{
    return config_section(profiles, arena_format(opened->memory, "%s" PROFILE_SUFFIX, name));
}

/* The platform of the nearest DeviceType among the profile and its ancestors, or NULL. */
static const char *declared_platform(project *opened, config *profiles, const ini_section *section)
{
    for (size_t depth = 0; section && depth < profiles->sections.count; depth++) {
        const ini_record *type = section_last(section, "DeviceType");
        const ini_record *base = section_last(section, "BaseProfileName");
        const char *name = type ? platform_of_device_type(type->value) : NULL;
        if (name)
            return name;
        section = base ? profile_section(opened, profiles, base->value) : NULL;
    }
    return NULL;
}

static bool is_default_of(const project *opened, const platform *candidate, const char *profile_name)
{
    const platform_entry *entry = manifest_platform(&opened->manifest, candidate->name);
    bool is_manifests = entry && entry->default_profile && same_name(profile_name, entry->default_profile);
    bool is_engines = !opened->dialect->prefers_default_suffix &&
                      same_name(profile_name, engines_default_profile(opened, candidate->name));
    return is_manifests || is_engines || same_name(profile_name, candidate->name);
}

static claim claim_on(project *opened, platform *candidate, const char *profile_name)
{
    config *profiles = load_config(opened, candidate, "DeviceProfiles");
    const ini_section *section = profile_section(opened, profiles, profile_name);
    const char *declared = declared_platform(opened, profiles, section);
    bool owns = declared ? same_name(declared, candidate->name) : is_default_of(opened, candidate, profile_name);
    if (owns)
        return CLAIM_OWNS;
    bool holds = declared ? has_name(&candidate->chain, declared) : section != NULL;
    return holds ? CLAIM_HOLDS : CLAIM_NONE;
}

static platform_list with_claim(project *opened, const platform_list *platforms, const char *profile_name, claim wanted)
{
    platform_list found = {0};
    EACH(platform *const, candidate, *platforms)
        if (claim_on(opened, *candidate, profile_name) == wanted)
            PUSH(opened->memory, found, *candidate);
    return found;
}

static void add_profile_names(project *opened, platform *candidate, map *seen, name_list *names)
{
    config *profiles = load_config(opened, candidate, "DeviceProfiles");
    EACH(ini_section *, section, profiles->sections) {
        const char *name = (*section)->name;
        if (has_suffix(name, PROFILE_SUFFIX) && map_add(opened->memory, seen, name))
            PUSH(opened->memory, *names,
                 arena_copy(opened->memory, cvc_slice_at(name, strlen(name) - strlen(PROFILE_SUFFIX))));
    }
}

bool keep_owners(project *opened, platform_list *platforms, const char *profile_name)
{
    platform_list owners = with_claim(opened, platforms, profile_name, CLAIM_OWNS);
    if (owners.count == 0)
        owners = with_claim(opened, platforms, profile_name, CLAIM_HOLDS);
    if (owners.count > 0) {
        *platforms = owners;
        return true;
    }
    name_list names = {0};
    map seen = {0};
    EACH(platform *, candidate, *platforms)
        add_profile_names(opened, *candidate, &seen, &names);
    bool is_known = has_name(&names, profile_name);
    if (!is_known)
        report_unknown(opened->diags, NOWHERE, "profile", profile_name, names.items, names.count);
    return is_known;
}
