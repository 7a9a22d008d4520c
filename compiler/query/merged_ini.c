/* Chooses the config and the sections that a question about ini data means. */
#include "query/query.h"

#include "project/layers/live_layers.h"
#include "project/platforms.h"
#include "project/sections.h"

static bool same_files(const config *one, const config *other)
{
    bool same = one->files.count == other->files.count;
    for (size_t i = 0; same && i < one->files.count; i++)
        same = strcmp(one->files.items[i]->source->path, other->files.items[i]->source->path) == 0;
    return same;
}

static config *config_of(project *opened, platform *target, const char *type)
{
    live_layer_list later = list_live_layers(opened, target);
    return config_after_boot(opened, target, type, later.items, later.count);
}

/* No platform needs naming if all of them read the same files. */
static config *chosen_config(project *opened, const ini_question *asked)
{
    const char *type = asked->type;
    if (same_name(type, STARTUP_TYPE)) {
        config *merged = config_new(opened->memory, type);
        config_list files = load_startup_files(opened);
        EACH(config *, file, files)
            EACH(const ini_file *, part, (*file)->files)
                config_add_file(merged, *part, MERGE_LAYER);
        return merged;
    }
    platform_list platforms = platforms_named_or_all(opened, &asked->platforms);
    config *first = platforms.count > 0 ? config_of(opened, platforms.items[0], type) : NULL;
    for (size_t i = 1; i < platforms.count; i++) {
        if (!same_files(first, config_of(opened, platforms.items[i], type))) {
            refuse_several_platforms(opened->diags, &platforms, "pass --platform NAME");
            return NULL;
        }
    }
    return first;
}

static void check_type_exists(project *opened, const config *merged)
{
    bool has_own_file = false;
    EACH(const ini_file *const, file, merged->files)
        has_own_file |= !same_name(path_name((*file)->source->path), "Base.ini");
    const char *nearest = nearest_name(merged->type, STOCK_TYPES, BOOT_TYPE_COUNT);
    if (!has_own_file && !(nearest && same_name(nearest, merged->type)))
        report(opened->diags, CODE_UNKNOWN_NAME, NOWHERE, "there is no file of the ini type '%s'%s", merged->type,
               did_you_mean(opened->memory, nearest));
}

static const ini_section *with_one_key(arena *memory, const ini_section *whole, const char *key)
{
    ini_section *part = NEW(memory, ini_section);
    part->name = whole->name;
    part->records.items = NEW_ARRAY(memory, ini_record, whole->records.count);
    EACH(const ini_record, record, whole->records)
        if (same_name(key, record->key))
            part->records.items[part->records.count++] = *record;
    EACH(const ini_record *const, entry, whole->entries)
        if (same_name(key, (*entry)->key))
            PUSH(memory, part->entries, *entry);
    return part;
}

static section_list chosen_sections(project *opened, const ini_question *asked, config *merged)
{
    const char *name = asked->section;
    const char *key = asked->key;
    section_list sections = {0};
    name_list known = {0};
    EACH(ini_section *, item, merged->sections) {
        PUSH(opened->memory, known, (*item)->name);
        if (!name || same_name(name, (*item)->name))
            PUSH(opened->memory, sections, config_merge(merged, *item));
    }
    if (name && sections.count == 0)
        report_unknown(opened->diags, NOWHERE, "section", name, known.items, known.count);
    if (!key || sections.count == 0)
        return sections;
    known.count = 0;
    map seen = {0};
    EACH(const ini_record, record, sections.items[0]->records)
        if (map_add(opened->memory, &seen, record->key))
            PUSH(opened->memory, known, record->key);
    if (!has_name(&known, key))
        report_unknown(opened->diags, NOWHERE, "key", key, known.items, known.count);
    sections.items[0] = with_one_key(opened->memory, sections.items[0], key);
    return sections;
}

bool merged_sections(project *opened, const ini_question *asked, section_list *sections)
{
    opened->shown_type = asked->type;
    config *merged = chosen_config(opened, asked);
    if (!merged)
        return false;
    check_type_exists(opened, merged);
    if (opened->diags->fatal_count == 0)
        *sections = chosen_sections(opened, asked, merged);
    return opened->diags->fatal_count == 0;
}
