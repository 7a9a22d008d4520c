/* Both formats give the same edits, and neither gives any to the engine's files. */
#include "output/findings.h"

#include "base/paths.h"

/* The keys of a range in one format. */
typedef struct range_keys {
    const char *line, *column, *end_line, *end_column;
} range_keys;

static const range_keys JSON_KEYS = {"line", "column", "end_line", "end_column"};
static const range_keys SARIF_KEYS = {"startLine", "startColumn", "endLine", "endColumn"};

static text_position character_position(arena *memory, source *file, uint32_t offset)
{
    text_position in_bytes = position_of(memory, file, offset);
    text_position in_characters = {in_bytes.line, 1};
    for (uint32_t at = offset - (in_bytes.column - 1); at < offset; at++)
        in_characters.column += ((unsigned char)file->text.start[at] & 0xC0) != 0x80;
    return in_characters;
}

/* All but its first line, which a finding has already. */
static void add_columns(arena *memory, cJSON *object, const range_keys *keys, source *file, text_span part)
{
    text_position end = character_position(memory, file, part.end);
    json_count(object, keys->column, character_position(memory, file, part.start).column);
    json_count(object, keys->end_line, end.line);
    json_count(object, keys->end_column, end.column);
}

static void add_own_columns(arena *memory, cJSON *object, const range_keys *keys, const finding *found)
{
    if (!found->at.file || found->at.line == 0)
        return;
    text_span part = finding_span(memory, found);
    if (position_of(memory, found->at.file, part.start).line != found->at.line)
        part = line_span(memory, found->at);
    if (position_of(memory, found->at.file, part.start).line == found->at.line)
        add_columns(memory, object, keys, found->at.file, part);
}

static void add_range(arena *memory, cJSON *object, const range_keys *keys, const text_edit *edit)
{
    json_count(object, keys->line, position_of(memory, edit->file, edit->replaced.start).line);
    add_columns(memory, object, keys, edit->file, edit->replaced);
}

static text_edits offered_edits(arena *memory, const finding *found)
{
    text_edits offered = {0};
    map seen = {.exact = true};
    EACH(const text_edit, edit, found->edits) {
        if (edit->file->is_engine)
            return (text_edits){0};
        const char *key = arena_format(memory, "%u %s", (unsigned)edit->replaced.start, edit->file->path);
        if (map_add(memory, &seen, key))
            PUSH(memory, offered, *edit);
    }
    return offered;
}

void add_json_edits(arena *memory, cJSON *entry, const finding *found)
{
    add_own_columns(memory, entry, &JSON_KEYS, found);
    cJSON *array = json_array(entry, "edits");
    text_edits edits = offered_edits(memory, found);
    if (edits.count > 0 && found->is_only_offered)
        json_bool(entry, "only_offered", true);
    EACH(const text_edit, edit, edits) {
        cJSON *item = json_object(array, NULL);
        json_text(item, "file", edit->file->path);
        add_range(memory, item, &JSON_KEYS, edit);
        json_text(item, "text", edit->text);
    }
}

void add_sarif_edits(arena *memory, cJSON *result, cJSON *region, const finding *found)
{
    /* A region without columns is the whole line. */
    if (found->has_part || found->edits.count > 0)
        add_own_columns(memory, region, &SARIF_KEYS, found);
    text_edits edits = offered_edits(memory, found);
    if (edits.count == 0)
        return;
    cJSON *changes = json_array(json_object(json_array(result, "fixes"), NULL), "artifactChanges");
    map replacements_by_path = {.exact = true};
    EACH(const text_edit, edit, edits) {
        cJSON *replacements = map_get(&replacements_by_path, edit->file->path);
        if (!replacements) {
            cJSON *change = json_object(changes, NULL);
            json_text(json_object(change, "artifactLocation"), "uri", uri_of_path(memory, edit->file->path));
            replacements = json_array(change, "replacements");
            map_put(memory, &replacements_by_path, edit->file->path, replacements);
        }
        cJSON *replacement = json_object(replacements, NULL);
        add_range(memory, json_object(replacement, "deletedRegion"), &SARIF_KEYS, edit);
        json_text(json_object(replacement, "insertedContent"), "text", edit->text);
    }
}
