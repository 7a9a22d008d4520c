/* Gathers the entry of each group from a tree or a blob, and then treats both alike. */
#include "query/textures.h"

#include "query/back_end.h"

static void apply_device(device_textures *all, cvc_bucket bucket, int32_t quality_level)
{
    all->quality_level = quality_level;
    EACH(device_texture, item, *all) {
        item->used = item->entry;
        if (all->follows_bucket)
            cvc_texture_apply_bucket(item->used.numbers, bucket);
        cvc_texture_apply_quality(item->used.numbers, quality_level);
    }
}

device_textures textures_of_list(arena *memory, const texture_table *table, const texture_list *list, cvc_bucket bucket,
                                 int32_t quality_level)
{
    device_textures all = {.items = NEW_ARRAY(memory, device_texture, table->groups.count),
                           .count = table->groups.count,
                           .field_count = table->model->dialect->texture_field_count,
                           .defaults = table->defaults,
                           .follows_bucket = textures_follow_bucket(table->model)};
    if (table->skips_root && table->root)
        all.unread_section = table->root_section->name;
    for (uint32_t number = 0; number < all.count; number++) {
        device_texture *item = &all.items[number];
        const texture_list *owner = NULL;
        const texture_entry *entry = find_texture_entry(list, number, &owner);
        item->name = table->groups.items[number];
        item->entry = *values_of_entry(table, entry);
        if (!entry)
            continue;
        item->has_entry = true;
        item->at = entry->record->at;
        item->section = owner->section->name;
        item->written_for = entry->counts_as == number ? NULL : table->groups.items[entry->counts_as];
    }
    apply_device(&all, bucket, quality_level);
    return all;
}

/* Lays the fields of a row of TEXTURE_ENTRIES over `values`. */
static void read_baked_fields(const cvc_blob *blob, uint32_t entry_row, size_t field_count, texture_values *values)
{
    uint32_t first = cvb_field(blob, CVB_TEXTURE_ENTRIES, entry_row, CVB_FIRST);
    for (uint32_t i = 0; i < cvb_field(blob, CVB_TEXTURE_ENTRIES, entry_row, CVB_LENGTH); i++) {
        uint32_t field = cvb_field(blob, CVB_TEXTURE_FIELDS, first + i, CVB_TEXTURE_FIELD_NUMBER);
        uint32_t value = cvb_field(blob, CVB_TEXTURE_FIELDS, first + i, CVB_TEXTURE_FIELD_VALUE);
        if (field >= field_count)
            continue;
        values->written |= CVB_TEXTURE_BIT(field);
        if (cvb_texture_is_text(field))
            values->texts[field] = cvb_text(blob, CVB_VALUES, value, CVB_VALUE_TEXT);
        else
            values->numbers[field] = (int32_t)cvb_field(blob, CVB_VALUES, value, CVB_VALUE_INT);
    }
}

static device_texture read_baked_group(arena *memory, const device_textures *all, const cvc_texture_group *baked)
{
    device_texture item = {.name = baked->name, .has_entry = baked->entry != baked->index, .entry = all->defaults};
    if (!item.has_entry)
        return item;
    read_baked_fields(baked->blob, baked->entry, all->field_count, &item.entry);
    if (baked->file)
        item.at = (place){source_named(memory, baked->file), baked->line};
    const char *named = cvb_text(baked->blob, CVB_TEXTURE_ENTRIES, baked->entry, CVB_TEXTURE_ENTRY_NAME);
    item.written_for = same_name(named, baked->name) ? NULL : named;
    return item;
}

device_textures textures_of_blob(arena *memory, const cvc_blob *blob, uint32_t profile_row, cvc_bucket bucket,
                                 int32_t quality_level)
{
    device_textures all = {.follows_bucket = !cvb_behaves(blob, CVB_TEXTURES_IGNORE_BUCKET)};
    cvc_texture_group baked;
    if (cvc_blob_texture_group(blob, profile_row, bucket, 0, &baked) != CVC_OK)
        return all;
    all.field_count = baked.field_count;
    read_baked_fields(blob, 0, all.field_count, &all.defaults);
    all.defaults.written = 0;
    all.items = NEW_ARRAY(memory, device_texture, cvb_field(blob, CVB_TEXTURE_LISTS, 0, CVB_LENGTH));
    for (; cvc_blob_texture_group(blob, profile_row, bucket, (uint32_t)all.count, &baked) == CVC_OK; all.count++)
        all.items[all.count] = read_baked_group(memory, &all, &baked);
    apply_device(&all, bucket, quality_level);
    return all;
}

int32_t texture_quality_in(const held_value *level)
{
    return level->value ? cvc_value_parse(cvc_slice_of(level->value)).as_int : -1;
}

static device_textures ask_back_end(const device_view *view)
{
    held_value level = {0};
    view->source->back_end->find_value(view, TEXTURE_QUALITY_CVAR, &level);
    return view->source->back_end->textures(view, texture_quality_in(&level));
}

device_textures textures_of_device(const device_view *view)
{
    device_textures all = ask_back_end(view);
    if (all.unread_section)
        report(view->diags, CODE_ASSUMED, NOWHERE,
               "a %s build of %s is taken to leave [%s] unread, which no real output confirms", view->label.build,
               view->label.dialect, all.unread_section);
    EACH(const device_texture, item, all) {
        if (!item->written_for)
            continue;
        report(view->diags, CODE_ASSUMED, NOWHERE,
               "two entries count as %s, so one of them serves %s; the engine leaves open which, and this is the later",
               item->written_for, item->name);
        break;
    }
    return all;
}

const char *texture_summary(arena *memory, const device_textures *all, const device_texture *item)
{
    buffer out = {.memory = memory};
    for (cvb_texture_field field = 0; field < all->field_count; field++)
        if (!same_texture_value(&item->used, &all->defaults, field))
            buffer_add_format(&out, "%s%s=%s", out.count > 0 ? ", " : "", cvc_texture_field_name(field),
                              texture_value_text(memory, &item->used, field));
    return buffer_text(&out);
}

cvc_texture_filter filter_of_texture(const device_texture *item)
{
    const char *min_mag = item->used.texts[CVB_TEXTURE_MIN_MAG_FILTER];
    const char *mip = item->used.texts[CVB_TEXTURE_MIP_FILTER];
    return cvc_texture_filter_of(min_mag ? min_mag : "", mip ? mip : "");
}

/* ---- Why a group has its fields ---- */

static const device_texture *find_named(const device_textures *all, cvc_slice name)
{
    EACH(const device_texture, item, *all)
        if (cvc_text_equals(name, item->name))
            return item;
    return NULL;
}

bool names_texture_group(const device_view *view, const char *name)
{
    if (has_prefix(name, TEXTURE_GROUP_PREFIX))
        return true;
    name_list cvars = view->source->back_end->known_names(view);
    if (has_name(&cvars, name))
        return false;
    cvc_slice group_name;
    cvb_texture_field field;
    split_texture_field(name, &group_name, &field);
    device_textures all = ask_back_end(view);
    return find_named(&all, group_name) != NULL;
}

static explained_field explain_field(const device_view *view, const texture_explanation *found,
                                     const device_textures *all, cvb_texture_field field)
{
    arena *memory = view->memory;
    const device_texture *item = &found->texture;
    explained_field result = {.name = cvc_texture_field_name(field),
                              .value = texture_value_text(memory, &item->used, field),
                              .source = is_written(&item->entry, field) ? FROM_ENTRY : FROM_DEFAULT};
    if (!same_texture_value(&item->used, &item->entry, field)) {
        texture_values in_bucket = item->entry;
        if (all->follows_bucket)
            cvc_texture_apply_bucket(in_bucket.numbers, view->bucket);
        result.source = same_texture_value(&item->used, &in_bucket, field) ? FROM_BUCKET : FROM_QUALITY;
        result.unadjusted = texture_value_text(memory, &item->entry, field);
    } else if (result.source == FROM_DEFAULT && found->nearest_loser &&
               !same_texture_value(found->nearest_loser, &item->entry, field)) {
        result.lost = texture_value_text(memory, found->nearest_loser, field);
        result.lost_at = found->nearest_loser_at;
    }
    return result;
}

static void report_unknown_group(const device_view *view, const device_textures *all, const char *name)
{
    name_list names = {0};
    EACH(const device_texture, item, *all)
        PUSH(view->memory, names, item->name);
    const char *nearest = guess_texture_name(name, (word_list){names.items, names.count}).name;
    report(view->diags, CODE_UNKNOWN_NAME, NOWHERE, "there is no texture group or field '%s' here%s", name,
           did_you_mean(view->memory, nearest));
}

bool explain_texture(const device_view *view, const char *name, texture_explanation *found)
{
    cvc_slice group_name;
    cvb_texture_field only = 0;
    bool has_field = split_texture_field(name, &group_name, &only);
    device_textures all = textures_of_device(view);
    const device_texture *item = find_named(&all, group_name);
    if (!item || (has_field && only >= all.field_count)) {
        report_unknown_group(view, &all, name);
        return false;
    }
    *found = (texture_explanation){.texture = *item};
    view->source->back_end->find_texture_losers(view, found);
    for (cvb_texture_field field = 0; field < all.field_count; field++)
        if (!has_field || field == only)
            PUSH(view->memory, found->fields, explain_field(view, found, &all, field));
    return true;
}
