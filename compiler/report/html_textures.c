/* Words each distinct set of texture groups once, and within those each distinct set of fields. */
#include "report/html_textures.h"

#include "query/textures.h"

struct texture_recorder {
    page *page;
    arena *scratch;
    texture_table *table;
    map groups_by_device, rows_by_entry;
    number_list fields, rows; /* Working space. */
};

texture_recorder *start_recording_textures(page *out, arena *scratch, const model *built, cJSON *entry)
{
    texture_table *table = open_textures(built);
    if (table->groups.count == 0)
        return NULL;
    texture_recorder *recorder = NEW(scratch, texture_recorder);
    *recorder = (texture_recorder){
        .page = out, .scratch = scratch, .table = table, .groups_by_device.exact = true, .rows_by_entry.exact = true};
    cJSON *shared = json_object(entry, "textures");
    json_names(shared, "groups", &table->groups);
    cJSON *names = json_array(shared, "fields");
    cJSON *defaults = json_array(shared, "defaults");
    for (cvb_texture_field field = 0; field < built->dialect->texture_field_count; field++) {
        json_text(names, NULL, cvc_texture_field_name(field));
        json_text(defaults, NULL, texture_value_text(scratch, &table->defaults, field));
    }
    json_text(shared, "unreadRoot", table->skips_root && table->root ? table->root_section->name : "");
    return recorder;
}

static uint32_t word_row(texture_recorder *recorder, const device_textures *all, const device_texture *item)
{
    page *out = recorder->page;
    arena *scratch = recorder->scratch;
    recorder->fields.count = 0;
    page_place(out, scratch, &recorder->fields, item->at);
    PUSH(scratch, recorder->fields, page_text(out, item->section));
    PUSH(scratch, recorder->fields, page_text(out, item->written_for));
    for (cvb_texture_field field = 0; field < all->field_count; field++) {
        if (same_texture_value(&item->used, &all->defaults, field))
            continue;
        PUSH(scratch, recorder->fields, field);
        PUSH(scratch, recorder->fields, page_text(out, texture_value_text(scratch, &item->used, field)));
    }
    return intern_numbers(out->memory, &out->lists, &recorder->fields);
}

/* An entry is known by its place, and a device changes only its numbers. */
static uint32_t row_of(texture_recorder *recorder, const device_textures *all, const device_texture *item)
{
    if (!item->has_entry && memcmp(item->used.numbers, item->entry.numbers, sizeof item->used.numbers) == 0)
        return 0;
    const uint64_t entry[] = {(uintptr_t)item->at.file, item->at.line, (uintptr_t)item->name};
    char key[sizeof entry + sizeof item->used.numbers];
    memcpy(key, entry, sizeof entry);
    memcpy(key + sizeof entry, item->used.numbers, sizeof item->used.numbers);
    map_slot *slot = map_insert_copy(recorder->scratch, &recorder->rows_by_entry, BYTES_OF(key));
    if (slot->number == 0)
        slot->number = word_row(recorder, all, item);
    return (uint32_t)slot->number;
}

uint32_t record_textures(texture_recorder *recorder, const trace *boot, cvc_bucket bucket)
{
    const texture_list *list = textures_of_profile(recorder->table, boot->profile);
    int32_t quality_level = texture_quality_of(boot);
    const uint64_t key[] = {(uintptr_t)list, bucket, (uint32_t)quality_level};
    map_slot *slot = map_insert_copy(recorder->scratch, &recorder->groups_by_device, BYTES_OF(key));
    if (slot->number > 0)
        return (uint32_t)slot->number;

    arena brief = {0};
    device_textures all = textures_of_list(&brief, recorder->table, list, bucket, quality_level);
    recorder->rows.count = 0;
    EACH(const device_texture, item, all)
        PUSH(recorder->scratch, recorder->rows, row_of(recorder, &all, item));
    arena_free(&brief);
    slot->number = intern_numbers(recorder->page->memory, &recorder->page->lists, &recorder->rows);
    return (uint32_t)slot->number;
}
