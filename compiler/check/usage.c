/* Goes by the parsed files, not by the models: a model lacks other platforms' profiles and the lines that lost. */
#include "check/usage.h"

#include "check/rules/written.h"
#include "project/sections.h"
#include "syntax/stray_characters.h"
#include "syntax/trailing_comments.h"

typedef struct survey {
    project *project;
    map by_name;
    usage_list found;
} survey;

value_shape shape_of_value(cvc_slice written)
{
    bool is_one_digit = written.length == 1 && cvc_text_is_digit(written.start[0]);
    if (is_one_digit || cvc_value_fits(cvc_text_unquote(written), CVC_TYPE_FLOAT))
        return SHAPE_NUMBER;
    if (memchr(written.start, '=', written.length) || has_stray_character(written.start))
        return SHAPE_TRAPPED;
    cvc_slice rest = written;
    cvc_slice first;
    bool is_list = cvc_text_cut(&rest, ',', &first) && rest.length > 0 && cvc_value_fits(first, CVC_TYPE_FLOAT);
    return is_list && !has_decimal_comma(written) ? SHAPE_LIST : SHAPE_TEXT;
}

uint32_t count_lines(const uint32_t lines[SHAPE_COUNT])
{
    uint32_t count = 0;
    for (size_t shape = 0; shape < SHAPE_COUNT; shape++)
        count += lines[shape];
    return count;
}

static void count_line(survey *all, cvc_slice name, const char *value, place at)
{
    arena *memory = all->project->memory;
    map_slot *slot = map_insert_copy(memory, &all->by_name, name);
    cvar_usage *usage = slot->pointer;
    if (!usage) {
        usage = slot->pointer = NEW(memory, cvar_usage);
        *usage = (cvar_usage){.name = slot->key};
        PUSH(memory, all->found, usage);
    }
    value_shape shape = shape_of_value(without_trailing_comment(value));
    uint32_t *lines = at.file->is_engine ? usage->engine_lines : usage->project_lines;
    if (lines[shape]++ == 0 && shape == SHAPE_NUMBER && !usage->number_at.file)
        usage->number_at = at;
}

static bool has_cvars_for_keys(const project *opened, const char *section, section_kind kind)
{
    EACH(const section_entry, entry, opened->manifest.sections)
        if (same_name(entry->name, section))
            return true;
    return kind == SECTION_CVARS || kind == SECTION_LEVEL || same_name(section, "CVars");
}

static void survey_block(survey *all, const ini_file *file, const ini_block *block)
{
    const char *home;
    section_kind kind = classify_section(block->section, &home);
    bool keys_are_cvars = has_cvars_for_keys(all->project, block->section, kind);
    if (!keys_are_cvars && !same_name(home, "DeviceProfiles") && !is_state_header(block->section))
        return;
    const ini_line *lines = lines_of_block(file, block);
    for (uint32_t i = 0; i < block->count; i++) {
        const ini_line *line = &lines[i];
        place at = {file->source, line->number};
        if (line->op == '-' || line->op == '!' || line->is_leftover)
            continue;
        if (keys_are_cvars) {
            count_line(all, cvc_slice_of(line->key), line->value, at);
        } else if (is_list_key(line->key)) {
            const char *equals = strchr(line->value, '=');
            if (equals)
                count_line(all, cvc_slice_at(line->value, (size_t)(equals - line->value)), equals + 1, at);
        }
    }
}

static int compare_engine_first(const void *left_item, const void *right_item)
{
    const source *left = (*(const ini_file *const *)left_item)->source;
    const source *right = (*(const ini_file *const *)right_item)->source;
    if (left->is_engine != right->is_engine)
        return left->is_engine ? -1 : 1;
    return strcmp(left->path, right->path);
}

usage_list survey_usage(project *opened)
{
    VECTOR(const ini_file *) files = {0};
    for (size_t i = 0; i < opened->parsed_files.capacity; i++)
        if (opened->parsed_files.slots[i].pointer)
            PUSH(opened->memory, files, opened->parsed_files.slots[i].pointer);
    SORT(files, compare_engine_first);

    survey all = {.project = opened};
    for (size_t i = 0; i < files.count; i++) {
        bool is_repeat = i > 0 && compare_engine_first(&files.items[i - 1], &files.items[i]) == 0;
        if (is_repeat)
            continue;
        EACH(const ini_block, block, files.items[i]->blocks)
            survey_block(&all, files.items[i], block);
    }
    return all.found;
}
