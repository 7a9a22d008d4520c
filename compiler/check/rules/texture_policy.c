/* Resolves one field of one texture group, boot by boot. */
#include "check/rules/texture_policy.h"

#include "model/textures.h"

struct texture_probe {
    texture_table *table;
    uint32_t group_number;
    cvb_texture_field field;
    const policy *demand;
    const cvar_value *default_value;
    map settings;
    setting_list from_root, from_profile;
};

/* Made to compare with the policy's own value: True and False are numbers, and a word takes its letter case. */
static const cvar_value *value_of_field(const texture_probe *probe, const texture_values *values)
{
    arena *memory = probe->table->memory;
    cvc_slice text = cvc_slice_of(texture_value_text(memory, values, probe->field));
    if (probe->demand->value && cvc_text_equals(text, probe->demand->value))
        text = cvc_slice_of(probe->demand->value);
    const char *number = cvc_value_of_word(text);
    return new_value(memory, number ? cvc_slice_of(number) : text);
}

texture_probe *start_texture_probe(const model *built, const policy *demand)
{
    cvc_slice group_name;
    cvb_texture_field field;
    if (!split_texture_field(demand->cvar, &group_name, &field) || field >= built->dialect->texture_field_count)
        return NULL;
    texture_table *table = open_textures(built);
    uint32_t group_number = find_texture_group(table, group_name);
    if (group_number == NO_TEXTURE_GROUP)
        return NULL;
    texture_probe *probe = NEW(built->memory, texture_probe);
    *probe = (texture_probe){.table = table,
                             .group_number = group_number,
                             .field = field,
                             .demand = demand,
                             .settings.exact = true,
                             .from_root.route = ROUTE_SECTION,
                             .from_profile.route = ROUTE_PROFILE};
    probe->default_value = value_of_field(probe, &table->defaults);
    return probe;
}

const setting *probe_texture(texture_probe *probe, const trace *boot, cvc_bucket bucket)
{
    texture_table *table = probe->table;
    const texture_list *owner = NULL;
    const texture_entry *entry =
        find_texture_entry(textures_of_profile(table, boot->profile), probe->group_number, &owner);
    if (!entry || (probe->demand->is_banned && !is_written(&entry->parsed->values, probe->field)))
        return NULL;
    texture_values used = entry->parsed->values;
    if (textures_follow_bucket(table->model))
        cvc_texture_apply_bucket(used.numbers, bucket);
    cvc_texture_apply_quality(used.numbers, texture_quality_of(boot));

    const uintptr_t key[] = {(uintptr_t)entry, (uintptr_t)used.numbers[probe->field]};
    map_slot *slot = map_insert_copy(table->memory, &probe->settings, BYTES_OF(key));
    if (!slot->pointer) {
        setting *made = slot->pointer = NEW(table->memory, setting);
        *made = (setting){.value = value_of_field(probe, &used),
                          .list = owner == table->root ? &probe->from_root : &probe->from_profile,
                          .record = entry->record,
                          .at = entry->record->at};
    }
    return slot->pointer;
}

const cvar_value *default_of_probe(const texture_probe *probe)
{
    return probe->default_value;
}

void report_unknown_texture(project *opened, const policy *demand)
{
    cvc_slice group_name;
    cvb_texture_field field;
    if (split_texture_field(demand->cvar, &group_name, &field) && field >= opened->dialect->texture_field_count) {
        report(opened->diags, CODE_POLICY, demand->at, "this policy applies nowhere: %s has no field %s",
               opened->dialect->name, cvc_texture_field_name(field));
        return;
    }
    name_list stock = stock_texture_groups(opened->memory, opened->dialect);
    const char *name = arena_copy(opened->memory, group_name);
    const char *nearest = nearest_texture_name(name, (word_list){stock.items, stock.count}).name;
    report(opened->diags, CODE_POLICY, demand->at, "this policy applies nowhere: no entry has the texture group '%s'%s",
           name, did_you_mean(opened->memory, nearest && !same_name(nearest, name) ? nearest : NULL));
}
