/* Files that no layer reads, and sections and entries that are in the wrong place or form. */
#include "analyze/checks.h"
#include "ini/load.h"
#include "ini/sections.h"

typedef struct file_check {
    project *project;
    const ini_file *file;
    const char *platform; /* Whose folder it is in, or empty. */
    const char *type;     /* That its name gives it; NULL if it is not a layer's name. */
} file_check;

static const char *after_prefix(const char *name, const char *prefix)
{
    return name && has_prefix(name, prefix) && name[strlen(prefix)] ? name + strlen(prefix) : NULL;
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
    *name = folders.count > 2 ? folders.items[2] : "";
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
    static const char *const others[] = {"Game", "Input", "Hardware", "GameplayTags", "Crypto", STARTUP_TYPE};
    bool is_real = has_prefix(type, "Editor");
    for (size_t i = 0; i < BOOT_TYPE_COUNT + COUNT_OF(others); i++)
        is_real |= same_name(type, i < BOOT_TYPE_COUNT ? BOOT_TYPES[i] : others[i - BOOT_TYPE_COUNT]);
    EACH(const section_entry, entry, p->manifest.sections)
        is_real |= same_name(type, entry->type);
    return is_real;
}

/* The type that boot reads this section from, or NULL if it is not one of boot's. */
static const char *home_of(const ini_block *block, section_kind *kind)
{
    const char *home;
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
    const char *name = *f->platform ? platform_of_device_type(f->platform) : NULL;
    return name ? arena_format(p->memory, "Config/%s/%s%s.ini", name, name, type)
                : arena_format(p->memory, "Config/Default%s.ini", type);
}

static void check_unread_file(const file_check *f)
{
    diagnostics *diags = f->project->diags;
    EACH(const ini_block, block, f->file->blocks) {
        section_kind kind;
        const char *home = home_of(block, &kind);
        if (!home)
            continue;
        finding *found =
            report(diags, CODE_UNREAD_FILE, (place){f->file->source, block->number},
                   "no layer reads a file of this name here, so [%s] and all else in it does nothing", block->section);
        with_cure(diags, found, "move its contents to %s", proper_file(f, home));
        return;
    }
}

static void check_entry_form(const file_check *f, const ini_block *block, section_kind kind, const ini_line *line)
{
    diagnostics *diags = f->project->diags;
    place at = {f->file->source, line->number};
    cvc_bucket bucket;
    bool is_list = is_cvars_key(line->key);
    bool looks_like_cvar = cvc_text_is_word(*line->key) && strchr(line->key, '.') && !strchr(line->key, ' ');
    bool continues_list = line > f->file->lines.items + block->first && same_name(line[-1].key, line->key);
    if (line->op == '!' || line->op == '-' || (is_list && continues_list && line[-1].op == line->op))
        return;
    if (is_list && (kind == SECTION_LEVEL || kind == SECTION_CVARS)) {
        with_cure(diags,
                  report(diags, CODE_WRONG_ENTRY_FORM, at,
                         "[%s] has no CVars list, so this line sets a cvar named '%s'", block->section, line->key),
                  "write just %s", line->value);
    } else if (looks_like_cvar && kind == SECTION_PROFILE) {
        with_cure(diags,
                  report(diags, CODE_WRONG_ENTRY_FORM, at,
                         "a profile sets only the cvars in its CVars list, so this line does nothing"),
                  "write +CVars=%s=%s", line->key, line->value);
    } else if (kind == SECTION_PROFILE && is_list && line->key[strlen("CVars")] &&
               cvc_bucket_from_name(line->key + strlen("CVars_"), &bucket) != CVC_OK) {
        const char *names[CVC_BUCKET_COUNT];
        for (int i = 0; i < CVC_BUCKET_COUNT; i++)
            names[i] = arena_format(diags->memory, "CVars_%s", cvc_bucket_name((cvc_bucket)i));
        with_cure(diags,
                  report(diags, CODE_UNKNOWN_BUCKET, at, "there is no memory bucket '%s', so %s is never read%s",
                         line->key + strlen("CVars_"), line->key,
                         did_you_mean(diags->memory, nearest_name(line->key, names, CVC_BUCKET_COUNT))),
                  "the buckets are Largest, Larger, Default, Smaller, Smallest and Tiniest");
    } else if (kind == SECTION_PROFILE && !is_list &&
               (edit_distance(line->key, "CVars", 1) == 1 || edit_distance(line->key, "BaseProfileName", 4) - 1 < 4) &&
               cvc_text_is_word(*line->key)) {
        report(diags, CODE_WRONG_ENTRY_FORM, at, "a profile has no key '%s', so this line does nothing%s", line->key,
               did_you_mean(diags->memory, strlen(line->key) < 8 ? "CVars" : "BaseProfileName"));
    }
}

static void check_header_suffix(const file_check *f, const ini_block *block)
{
    diagnostics *diags = f->project->diags;
    for (uint32_t i = 0; i < block->count; i++) {
        const char *key = f->file->lines.items[block->first + i].key;
        if (is_cvars_key(key) || same_name(key, "BaseProfileName")) {
            finding *found = report(diags, CODE_PROFILE_HEADER, (place){f->file->source, block->number},
                                    "this header does not end in '" PROFILE_SUFFIX
                                    "', so the section is no profile and does nothing");
            size_t length = strcspn(block->section, " ");
            if (has_suffix(block->section, "DeviceProfile") && !block->section[length])
                length -= strlen("DeviceProfile");
            with_cure(diags, found, "write [%.*s" PROFILE_SUFFIX "]", (int)length, block->section);
            return;
        }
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

static void check_block(const file_check *f, const ini_block *block)
{
    const project *p = f->project;
    place at = {f->file->source, block->number};
    section_kind kind;
    const char *home = home_of(block, &kind);
    if (!home && same_name(f->type, "DeviceProfiles") && *block->section != '/')
        check_header_suffix(f, block);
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
    } else {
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
    const char *stem = arena_copy(p->memory, cvc_slice_at(name, strlen(name) - strlen(".ini")));
    f.type = platform_folder(p->memory, f.file->source->origin, &f.platform) ? type_by_name(p, f.platform, stem) : NULL;
    if (f.type && is_real_type(p, f.type)) {
        EACH(const ini_block, block, f.file->blocks)
            check_block(&f, block);
    } else if (!is_layer) {
        check_unread_file(&f);
    }
}

void check_files(project *p)
{
    walk_project_files(p, check_file, p);
}
