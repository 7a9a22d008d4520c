/* Lays out texture groups as runtime/src/blob/textures.c reads them. Equal runs of fields and of entries are stored
 * once, so the copies that the editor writes into every profile cost little. */
#include "emit/rows.h"

#include "model/textures.h"

typedef struct texture_writer {
    writer *into;
    texture_table *table;
    bool with_origins;
    map number_values;          /* From a whole number to its row of VALUES, plus one. */
    map field_runs, entry_runs; /* From the content to the first row, plus one. */
    map parsed_runs;            /* From a parsed entry to its slice of fields. */
    VECTOR(uint32_t) list_rows; /* By list: its row, or 0 until it is written. */
    field_list fields, entries; /* Scratch. */
} texture_writer;

typedef struct row_slice {
    uint32_t first, length;
} row_slice;

static row_slice add_run(writer *into, cvb_table table, map *known, const field_list *content)
{
    size_t columns = cvc_format_columns[table];
    if (content->count == 0)
        return (row_slice){0, 0};
    cvc_slice key = cvc_slice_at((const char *)content->items, content->count * sizeof *content->items);
    map_slot *slot = map_insert_copy(into->memory, known, key);
    if (slot->number == 0) {
        slot->number = row_count(into, table) + 1;
        for (size_t at = 0; at < content->count; at += columns)
            add_row(into, table, content->items + at);
    }
    return (row_slice){(uint32_t)slot->number - 1, (uint32_t)(content->count / columns)};
}

static uint32_t add_field_value(texture_writer *out, const texture_values *values, cvb_texture_field field)
{
    if (values->texts[field])
        return add_value(out->into, values->texts[field]);
    map_slot *slot = map_insert(out->into->memory, &out->number_values, BYTES_OF(values->numbers[field]));
    if (slot->number == 0)
        slot->number = add_value(out->into, texture_value_text(out->into->memory, values, field)) + 1;
    return (uint32_t)slot->number - 1;
}

static row_slice add_fields(texture_writer *out, const texture_values *values, uint32_t wanted)
{
    arena *memory = out->into->memory;
    map_slot *slot = map_insert_copy(memory, &out->parsed_runs, BYTES_OF(values));
    if (slot->pointer)
        return *(const row_slice *)slot->pointer;
    row_slice *run = slot->pointer = NEW(memory, row_slice);
    out->fields.count = 0;
    for (cvb_texture_field field = 0; field < CVB_TEXTURE_FIELD_COUNT; field++) {
        if (wanted & CVB_TEXTURE_BIT(field)) {
            PUSH(memory, out->fields, field);
            PUSH(memory, out->fields, add_field_value(out, values, field));
        }
    }
    *run = add_run(out->into, CVB_TEXTURE_FIELDS, &out->field_runs, &out->fields);
    return *run;
}

static void write_defaults(texture_writer *out)
{
    const texture_table *table = out->table;
    uint32_t every_field = CVB_TEXTURE_BIT(table->model->dialect->texture_field_count) - 1;
    row_slice fields = add_fields(out, &table->defaults, every_field);
    for (uint32_t i = 0; i < table->groups.count; i++)
        ADD_ROW(out->into, CVB_TEXTURE_ENTRIES, fields.first, fields.length, i,
                add_text(out->into, table->groups.items[i]), 0, 0);
    ADD_ROW(out->into, CVB_TEXTURE_LISTS, 0, (uint32_t)table->groups.count, 0);
}

static void gather_entry(texture_writer *out, const texture_entry *entry)
{
    const texture_values *values = &entry->parsed->values;
    row_slice fields = add_fields(out, values, values->written);
    uint32_t row[CVB_TEXTURE_ENTRY_COLUMNS] = {fields.first, fields.length, entry->serves};
    /* The defaults come first, a row for each group. */
    size_t named_row = (size_t)entry->counts_as * CVB_TEXTURE_ENTRY_COLUMNS;
    row[CVB_TEXTURE_ENTRY_NAME] = out->into->tables[CVB_TEXTURE_ENTRIES].items[named_row + CVB_TEXTURE_ENTRY_NAME];
    place at = entry->record->at;
    if (out->with_origins && at.line > 0) {
        row[CVB_TEXTURE_ENTRY_FILE] = add_text(out->into, at.file->origin);
        row[CVB_TEXTURE_ENTRY_LINE] = at.line;
    }
    for (size_t column = 0; column < CVB_TEXTURE_ENTRY_COLUMNS; column++)
        PUSH(out->into->memory, out->entries, row[column]);
}

/* Its ancestors first. Returns its row. */
static uint32_t add_list(texture_writer *out, const texture_list *list)
{
    if (!list)
        return 0;
    while (out->list_rows.count <= list->index)
        PUSH(out->into->memory, out->list_rows, 0);
    if (out->list_rows.items[list->index] > 0)
        return out->list_rows.items[list->index];
    uint32_t parent = add_list(out, list->parent);
    out->entries.count = 0;
    EACH(const texture_entry, entry, list->entries)
        if (entry->serves < out->table->groups.count)
            gather_entry(out, entry);
    row_slice entries = add_run(out->into, CVB_TEXTURE_ENTRIES, &out->entry_runs, &out->entries);
    return out->list_rows.items[list->index] =
               ADD_ROW(out->into, CVB_TEXTURE_LISTS, entries.first, entries.length, parent);
}

void write_textures(writer *into, const model *from, const uint32_t *profile_rows, bool with_origins)
{
    texture_writer out = {.into = into, .table = open_textures(from), .with_origins = with_origins};
    if (out.table->groups.count == 0)
        return;
    out.number_values.exact = out.field_runs.exact = out.entry_runs.exact = out.parsed_runs.exact = true;
    write_defaults(&out);
    uint32_t profile_count = row_count(into, CVB_PROFILES);
    uint32_t *starts = NEW_ARRAY(into->memory, uint32_t, profile_count);
    EACH(profile *const, item, from->platform_profiles)
        if (profile_rows[(*item)->index] > 0)
            starts[profile_rows[(*item)->index] - 1] = add_list(&out, textures_of_profile(out.table, *item));
    for (uint32_t row = 0; row < profile_count; row++)
        ADD_ROW(into, CVB_TEXTURE_LISTS, 0, 0, starts[row]);
}
