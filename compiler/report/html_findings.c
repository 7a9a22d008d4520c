/* The report's findings, with what the page needs to lead from each to its profiles. */
#include "output/findings.h"
#include "project/sections.h"
#include "report/html.h"

enum { LONGEST_SOURCE_LINE = 200 };

void page_note_profile_files(page *out, const model *built)
{
    EACH(const ini_file *const, file, built->device_profiles->files) {
        map_insert_copy(out->memory, &out->profile_files, BYTES_OF((*file)->source))->number = out->parsed_files.count;
        PUSH(out->memory, out->parsed_files, *file);
    }
}

/* NULL if the line comes before every header. */
static const ini_block *block_around(const ini_file *file, uint32_t line)
{
    size_t begun = 0;
    for (size_t end = file->blocks.count; begun < end;) {
        size_t middle = begun + (end - begun) / 2;
        if (file->blocks.items[middle].number <= line)
            begun = middle + 1;
        else
            end = middle;
    }
    return begun > 0 ? &file->blocks.items[begun - 1] : NULL;
}

/* The profile in whose section a place lies. Empty for none. */
static const char *profile_around(const page *out, place at)
{
    const map_slot *slot = map_find(&out->profile_files, BYTES_OF(at.file));
    const ini_block *block = slot ? block_around(out->parsed_files.items[slot->number], at.line) : NULL;
    if (!block || !has_suffix(block->section, PROFILE_SUFFIX))
        return "";
    return without_suffix(out->memory, block->section, PROFILE_SUFFIX);
}

/* Many findings name the same hundreds of profiles, and as one text they are stored once. */
static uint32_t names_as_text(page *out, const name_list *names)
{
    if (names->count == 0)
        return 0;
    arena scratch = {0};
    buffer lines = {.memory = &scratch};
    buffer_add_char(&lines, '\n');
    EACH(const char *const, name, *names) {
        buffer_add_text(&lines, *name);
        buffer_add_char(&lines, '\n');
    }
    uint32_t text = page_text(out, buffer_text(&lines));
    arena_free(&scratch);
    return text;
}

static void add_finding(page *out, cJSON *entry, const finding *found)
{
    arena *memory = out->memory;
    json_text(entry, "severity", severity_name(found->severity));
    json_text(entry, "code", CODES[found->code].name);
    json_bool(entry, "isCaveat", CODES[found->code].class == CLASS_CAVEAT);
    json_text(entry, "message", found->message);
    json_text(entry, "place", found->at.file ? place_text(memory, found->at) : "");
    json_text(entry, "source", source_excerpt(memory, found->at, LONGEST_SOURCE_LINE));
    json_text(entry, "owner", profile_around(out, found->at));
    json_text(entry, "otherPlace", found->other.file ? place_text(memory, found->other) : "");
    json_text(entry, "otherRole", found->other.file ? found->other_role : "");
    json_text(entry, "cure", found->cure ? found->cure : "");
    json_names(entry, "platforms", &found->platforms);
    json_count(entry, "profiles", names_as_text(out, &found->profiles));
}

void page_add_findings(page *out, const triage *findings)
{
    bool is_described[CODE_COUNT] = {0};
    cJSON *array = json_array(out->root, "findings");
    cJSON *codes = json_object(out->root, "codes");
    EACH(finding *const, item, findings->shown) {
        code which = (*item)->code;
        add_finding(out, json_object(array, NULL), *item);
        if (!is_described[which])
            json_text(codes, CODES[which].name, CODES[which].summary);
        is_described[which] = true;
    }
    json_count(out->root, "waived", findings->waived);
    json_count(out->root, "inEngine", findings->in_engine);
}
