/* Finds the entries that lose to a group's winner, and says where each field's value comes from. */
#include "query/texture_explanation.h"

#include "query/back_end.h"

typedef struct explainer {
    const device_view *view;
    texture_explanation *found;
    texture_table *table;
    uint32_t group_number;
    const ini_record *nearest_loser;
} explainer;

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
    cvc_texture_group baked;
    split_texture_field(name, &group_name, &field);
    if (view->model)
        return find_texture_group(open_textures(view->model), group_name) != NO_TEXTURE_GROUP;
    return cvc_blob_find_texture_group(view->source->blob, 0, view->bucket, arena_copy(view->memory, group_name),
                                       &baked) == CVC_OK;
}

static const char *loss_reason(const explainer *job, const ini_section *section, const ini_record *record)
{
    const char *winners_section = job->found->texture.section;
    if (record->fate != FATE_LIVE)
        return merge_reason(job->view->memory, record);
    if (!winners_section)
        return "this build does not read it";
    if (winners_section != section->name)
        return arena_format(job->view->memory, "[%s] has an entry of its own", winners_section);
    return "a duplicate";
}

static void add_losers(explainer *job, const ini_section *section)
{
    arena *memory = job->view->memory;
    for (size_t i = section ? section->records.count : 0; i-- > 0;) {
        const ini_record *record = &section->records.items[i];
        if (!is_texture_key(record->key) || record->fate == FATE_COMMAND ||
            same_place(record->at, job->found->texture.at) ||
            counted_texture_group(job->table, parse_texture_line(job->table, record)) != job->group_number)
            continue;
        PUSH(memory, job->found->losers,
             (contender){.value = record->value,
                         .at = record->at,
                         .route = arena_format(memory, "[%s]", section->name),
                         .reason = loss_reason(job, section, record)});
        if (!job->nearest_loser && record->fate <= FATE_REMOVED)
            job->nearest_loser = record;
    }
}

static void find_losers(explainer *job)
{
    job->table = open_textures(job->view->model);
    const profile *at = job->view->profile;
    for (; at && (!at->section || at->section != job->table->root_section); at = at->parent)
        add_losers(job, at->section);
    add_losers(job, job->table->root_section);
}

static explained_field explain_field(const explainer *job, const device_textures *all, cvb_texture_field field)
{
    arena *memory = job->view->memory;
    const device_texture *item = &job->found->texture;
    explained_field result = {.name = cvc_texture_field_name(field),
                              .value = texture_value_text(memory, &item->used, field),
                              .source = is_written(&item->entry, field) ? FROM_ENTRY : FROM_DEFAULT};
    if (!same_texture_value(&item->used, &item->entry, field)) {
        texture_values in_bucket = item->entry;
        if (all->follows_bucket)
            cvc_texture_apply_bucket(in_bucket.numbers, job->view->bucket);
        result.source = same_texture_value(&item->used, &in_bucket, field) ? FROM_BUCKET : FROM_QUALITY;
        result.unadjusted = texture_value_text(memory, &item->entry, field);
    } else if (result.source == FROM_DEFAULT && job->nearest_loser) {
        const texture_values *losers = &parse_texture_line(job->table, job->nearest_loser)->values;
        if (!same_texture_value(losers, &item->entry, field)) {
            result.lost = texture_value_text(memory, losers, field);
            result.lost_at = job->nearest_loser->at;
        }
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
    explainer job = {.view = view, .found = found, .group_number = (uint32_t)(item - all.items)};
    if (view->model)
        find_losers(&job);
    for (cvb_texture_field field = 0; field < all.field_count; field++)
        if (!has_field || field == only)
            PUSH(view->memory, found->fields, explain_field(&job, &all, field));
    return true;
}
