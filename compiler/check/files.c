/* Files that no layer reads, and sections that are in the wrong file. */
#include "check/checks.h"
#include "check/forms.h"
#include "project/load.h"

static const char *after_prefix(const char *text, const char *prefix)
{
    return text && has_prefix(text, prefix) && text[strlen(prefix)] ? text + strlen(prefix) : NULL;
}

/* The folder that names the platform, from an origin such as Project/Config/Android/Custom/X/AndroidEngine.ini.
 * False if layers are never in such a folder. */
static bool platform_folder(arena *memory, const char *origin, const char **name)
{
    name_list folders = {0};
    for (cvc_slice rest = cvc_slice_of(origin), part; cvc_text_cut(&rest, '/', &part);)
        PUSH(memory, folders, arena_copy(memory, part));
    if (folders.count >= 4 && same_name(folders.items[folders.count - 2], "Custom"))
        folders.count -= 2;
    size_t at = folders.count > 3 && same_name(folders.items[2], "Platforms") ? 3 : 2;
    *name = folders.count > at ? folders.items[at] : "";
    return folders.count >= 2 && (same_name(folders.items[1], "Platforms") ? folders.count == 4 : folders.count <= 3);
}

static const char *type_by_name(const project *p, const char *platform_name, const char *stem)
{
    static const char *const prefixes[] = {"Default", "Generated", "User", "DedicatedServer"};
    if (*platform_name) {
        const char *canonical =
            manifest_platform(&p->manifest, platform_name) ? platform_name : platform_of_device_type(platform_name);
        const char *rest = has_prefix(stem, "Generated") ? after_prefix(stem, "Generated") : stem;
        return canonical && same_name(canonical, platform_name) ? after_prefix(rest, platform_name) : NULL;
    }
    for (size_t i = 0; i < COUNT_OF(prefixes); i++)
        if (after_prefix(stem, prefixes[i]))
            return same_name(after_prefix(stem, prefixes[i]), STARTUP_TYPE) ? NULL : after_prefix(stem, prefixes[i]);
    return p->dialect->reads_plain_file_names ? stem : NULL;
}

static bool is_real_type(const project *p, const char *type)
{
    bool is_real = has_prefix(type, "Editor") || same_name(type, STARTUP_TYPE);
    for (size_t i = 0; i < STOCK_TYPE_COUNT; i++)
        is_real |= same_name(type, STOCK_TYPES[i]);
    return is_real || is_manifest_type(&p->manifest, type);
}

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
void note_used_profiles(const model *m)
{
    project *p = m->project;
    EACH(const char *const, name, m->platform->chain) {
        map_put(m->memory, &p->used_profiles, use_key(m->memory, *name, ""), p);
        EACH(profile *const, item, m->profiles)
            if ((*item)->is_prepared && (*item)->device_type && !same_name((*item)->device_type, *name))
                map_put(m->memory, &p->used_profiles, use_key(m->memory, *name, (*item)->section->name), p);
    }
}

/* Unless the folder's platform was checked, nothing is known of the profiles that it uses. */
static bool may_use_profile(const file_check *f, const char *section)
{
    project *p = f->project;
    return !map_get(&p->used_profiles, use_key(p->memory, f->platform, "")) ||
           map_get(&p->used_profiles, use_key(p->memory, f->platform, section));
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
        for (uint32_t i = 0; i < block->count; i++)
            check_entry_form(f, block, kind, &f->file->lines.items[block->first + i]);
    }
}

static void check_file(void *user, const char *path)
{
    project *p = user;
    if (!has_suffix(path, ".ini") && !has_suffix(path, ".ini.txt"))
        return;
    bool is_layer = was_read(p->run, path);
    bool is_startup = same_name(path_name(path), STARTUP_TYPE ".ini");
    file_check f = {.project = p, .file = load_ini(p, &p->game, path, NULL, is_startup)};
    if (!f.file)
        return;
    const char *name = path_name(path);
    const char *stem = without_suffix(p->memory, name, ".ini");
    f.type = platform_folder(p->memory, f.file->source->origin, &f.platform) ? type_by_name(p, f.platform, stem) : NULL;
    if (f.type && is_real_type(p, f.type)) {
        place start = {f.file->source, f.file->blocks.count > 0 ? f.file->blocks.items[0].number : 1};
        if (check_platform_name(&f, start, f.platform, "does not read this file"))
            return;
        EACH(const ini_block, block, f.file->blocks)
            check_block(&f, block);
    } else if (!is_layer) {
        check_unread_file(&f);
    }
}

static void check_files_in(project *p, const char *folder)
{
    const name_list *names = list_folder(p->run, folder);
    EACH(const char *const, name, *names)
        if (kind_of_path(p->run, path_join(p->memory, folder, *name)) == OS_FILE)
            check_file(p, path_join(p->memory, folder, *name));
}

/* Also those that were put just outside a Config folder. */
void check_files(project *p)
{
    walk_project_files(p, check_file, p);
    if (p->game.root != p->game.config)
        check_files_in(p, p->game.root);
    const char *platforms = find_path(p->run, p->game.root, "Platforms");
    const name_list *names = platforms ? list_folder(p->run, platforms) : &(name_list){0};
    EACH(const char *const, name, *names)
        check_files_in(p, path_join(p->memory, platforms, *name));
}
