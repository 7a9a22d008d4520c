/* Files that no layer reads, and sections that are in the wrong file. */
#include "check/checks.h"
#include "check/forms.h"

/* The type that boot reads this section from, or NULL if it is not one of boot's. */
static const char *home_of(const project *p, const ini_block *block, section_kind *kind)
{
    const char *home;
    *kind = SECTION_CVARS;
    EACH(const section_entry, entry, p->manifest.sections)
        if (same_name(entry->name, block->section))
            return block->count > 0 ? entry->type : NULL;
    *kind = classify_section(block->section, &home);
    const char *level = strchr(block->section, '@');
    bool is_sure = *kind != SECTION_LEVEL || is_all_digits(level + 1) || same_name(level + 1, "Cine");
    return *kind != SECTION_OTHER && is_sure && block->count > 0 ? home : NULL;
}

static const char *proper_file(const file_check *f, const char *type)
{
    const project *p = f->project;
    if (same_name(type, STARTUP_TYPE))
        return p->dialect->reads_plain_file_names ? "Config/ConsoleVariables.ini"
                                                  : "[ConsoleVariables] in Config/DefaultEngine.ini";
    if (has_suffix(f->platform, "Server"))
        return arena_format(p->memory, "Config/DedicatedServer%s.ini", type);
    const char *name = *f->platform ? platform_of_device_type(f->platform) : NULL;
    return name ? arena_format(p->memory, "Config/%s/%s%s.ini", name, name, type)
                : arena_format(p->memory, "Config/Default%s.ini", type);
}

static void check_unread_file(const file_check *f)
{
    diagnostics *diags = f->project->diags;
    EACH(const ini_block, block, f->file->blocks) {
        section_kind kind;
        const char *home = home_of(f->project, block, &kind);
        if (!home)
            continue;
        finding *found =
            report(diags, CODE_UNREAD_FILE, (place){f->file->source, block->number},
                   "no layer reads a file of this name here, so [%s] and all else in it does nothing", block->section);
        with_cure(diags, found, "move its contents to %s", proper_file(f, home));
        return;
    }
}

static bool is_read_elsewhere(const file_check *f, const ini_block *block)
{
    EACH(const section_entry, entry, f->project->manifest.sections)
        if (same_name(entry->type, f->type) && same_name(entry->name, block->section))
            return true;
    return has_prefix(f->type, "Editor") &&
           (same_name(block->section, "ConsoleVariables") || same_name(block->section, "ScalabilityGroups"));
}

static const char *use_key(arena *memory, const char *platform_name, const char *section)
{
    return arena_format(memory, "%s\n%s", platform_name, section);
}

/* Only profiles of another platform's type are noted: a parent, or a default that the manifest names. */
static void note_used_profiles(checker *c)
{
    const model *m = c->model;
    map *used = c->run->state;
    EACH(const char *const, name, m->platform->chain) {
        map_put(m->memory, used, use_key(m->memory, *name, ""), used);
        EACH(profile *const, item, m->profiles)
            if ((*item)->is_prepared && (*item)->device_type && !same_name((*item)->device_type, *name))
                map_put(m->memory, used, use_key(m->memory, *name, (*item)->section->name), used);
    }
}

/* Unless the folder's platform was checked, nothing is known of the profiles that it uses. */
static bool may_use_profile(const file_check *f, const char *section)
{
    project *p = f->project;
    const map *used = f->run->state;
    return !map_get(used, use_key(p->memory, f->platform, "")) ||
           map_get(used, use_key(p->memory, f->platform, section));
}

/* The platform that a section is for, if it is for just one. */
static const char *platform_of_block(const file_check *f, const ini_block *block, section_kind kind)
{
    if (same_name(block->section, ANDROID_RULES))
        return "Android";
    if (kind == SECTION_RULES)
        return without_suffix(f->project->memory, block->section, RULES_SUFFIX);
    if (kind != SECTION_PROFILE || may_use_profile(f, block->section))
        return same_name(block->section, IOS_MAPPINGS) ? "IOS" : NULL;
    config *profiles = load_config(f->project, platform_named(f->project, f->platform), f->type);
    const ini_record *type = section_last(config_section(profiles, block->section), "DeviceType");
    return type ? platform_of_device_type(type->value) : NULL;
}

/* Returns whether the section names a misspelt platform, or is in the folder of one that is unrelated to its own. */
static bool check_blocks_platform(const file_check *f, const ini_block *block, section_kind kind)
{
    project *p = f->project;
    if (kind == SECTION_RULES && check_platform_name(f, (place){f->file->source, block->number},
                                                     platform_of_block(f, block, kind), "does not get these rules"))
        return true;
    const char *owner = *f->platform ? platform_of_block(f, block, kind) : NULL;
    if (!owner || !is_plausible_platform(p, owner) || has_name(&platform_named(p, owner)->chain, f->platform) ||
        has_name(&platform_named(p, f->platform)->chain, owner))
        return false;
    finding *found = report(p->diags, CODE_WRONG_FILE, (place){f->file->source, block->number},
                            "[%s] does nothing here: it is for %s, which does not read the files of %s", block->section,
                            owner, f->platform);
    with_cure(p->diags, found, "move it to Config/%s/%s%s.ini", owner, owner, f->type);
    return true;
}

static void check_block(const file_check *f, const ini_block *block)
{
    const project *p = f->project;
    place at = {f->file->source, block->number};
    section_kind kind;
    const char *home = home_of(f->project, block, &kind);
    if (same_name(f->type, "DeviceProfiles") && *block->section != '/')
        check_profile_header(f, block);
    if (!home)
        check_section_name(f, block);
    if (!home && same_name(f->type, "Scalability"))
        check_level_header(f, block);
    if (!home || is_read_elsewhere(f, block))
        return;
    if (!same_name(home, f->type)) {
        finding *found = report(p->diags, CODE_WRONG_FILE, at,
                                "[%s] does nothing here: it is read only from the %s ini", block->section, home);
        with_cure(p->diags, found, "move it to %s", proper_file(f, home));
    } else if (has_suffix(block->section, RULES_SUFFIX) && !p->dialect->has_plain_rule_sections) {
        with_cure(p->diags,
                  report(p->diags, CODE_WRONG_FILE, at, "[%s] does nothing in %s: only native reads it", block->section,
                         p->dialect->name),
                  "move the rules to [" ANDROID_RULES "]");
    } else if (!check_blocks_platform(f, block, kind)) {
        const ini_line *lines = lines_of_block(f->file, block);
        for (uint32_t i = 0; i < block->count; i++)
            check_entry_form(f, block, kind, &lines[i]);
    }
}

static void check_file(const file_check *f)
{
    if (!f->type) {
        if (!f->was_read)
            check_unread_file(f);
        return;
    }
    place start = {f->file->source, f->file->blocks.count > 0 ? f->file->blocks.items[0].number : 1};
    if (check_platform_name(f, start, f->platform, "does not read this file"))
        return;
    EACH(const ini_block, block, f->file->blocks)
        check_block(f, block);
}

/* The state holds "platform\nsection" for each profile that a boot reads, and "platform\n" for each platform checked.
 */
const check_row FILES_CHECK = {
    .before_boots = note_used_profiles, .per_file = check_file, .run_state_size = sizeof(map)};
