/* Turns lines into settings, as the engine reads their names and values. */
#include "model/building.h"

cvar *intern_cvar(model *self, cvc_slice name)
{
    map_slot *slot = map_insert_copy(self->memory, &self->cvars_by_name, name);
    if (slot->pointer)
        return slot->pointer;
    cvar *made = slot->pointer = NEW(self->memory, cvar);
    const schema_entry *entry = map_get(&self->project->schema.by_name, slot->key);
    *made = (cvar){.name = entry ? entry->name : slot->key,
                   .id = (uint32_t)self->cvars.count,
                   .schema = entry,
                   .is_sg_named = has_prefix(slot->key, "sg.")};
    if (entry) {
        made->is_cheat = (entry->flags & CVC_FLAG_CHEAT) != 0;
        made->is_late = entry->is_late;
        made->refuses_levels =
            entry->flags_known && !(entry->flags & (CVC_FLAG_SCALABILITY | CVC_FLAG_SCALABILITY_GROUP));
    }
    PUSH(self->memory, self->cvars, made);
    return made;
}

setting_list *new_list(model *self, route kind, const char *name)
{
    setting_list *list = NEW(self->memory, setting_list);
    *list = (setting_list){.route = kind, .name = name, .bucket = PLAIN_LIST};
    PUSH(self->memory, self->lists, list);
    return list;
}

/* The engine's conversion stops at a comment, so only what comes before one has to be a number. */
static void warn_of_wordy_level(model *self, const setting *item, cvc_slice written)
{
    cvc_slice text;
    cvc_text_cut(&written, ';', &text);
    text = cvc_text_trim(text);
    bool is_resolution = item->cvar->group->is_resolution;
    if (cvc_value_fits(text, is_resolution ? CVC_TYPE_FLOAT : CVC_TYPE_INT))
        return;
    finding *found =
        report(self->diags, CODE_BAD_LEVEL, item->at, "'%.*s' is not a %s, and reads as %d", (int)text.length,
               text.start, is_resolution ? "percentage" : "level", (int)item->value->number.as_int);
    with_cure(self->diags, found, is_resolution ? "write a number" : "write the level's number; the lowest is 0");
}

/* What a group's cvar holds after the list has set it to `written`. */
static const cvar_value *group_value(model *self, const setting_list *list, const group *the_group,
                                     const cvar_value *written)
{
    bool reads_plain_numbers =
        list->route == ROUTE_CONSOLE || list->route == ROUTE_SAVED_LEVEL || list->route == ROUTE_LAUNCH;
    if (the_group->is_resolution)
        return reads_plain_numbers ? intern_float(&self->values, written->number.as_float) : written;
    int32_t level = written->number.as_int;
    if (self->dialect->groups_come_from_sections)
        level = cvc_value_clamp(level, 0, the_group->level_count - 1);
    bool is_rewritten = reads_plain_numbers || level != written->number.as_int;
    return is_rewritten ? intern_int(&self->values, level) : written;
}

/* Whether the cvar takes a word such as Off as it is written. */
static bool keeps_words(const model *self, const cvar *target)
{
    return self->dialect->reads_as_meant && target->schema && target->schema->type == CVC_TYPE_STRING;
}

void add_setting(model *self, setting_list *list, cvc_slice name, cvc_slice text, const ini_record *record, place at)
{
    cvar *target = intern_cvar(self, name);
    const char *word = list->route == ROUTE_CONSOLE || keeps_words(self, target) ? NULL : cvc_value_of_word(text);
    const cvar_value *written = intern_text(&self->values, word ? cvc_slice_of(word) : text);
    setting made = {target, written, list, record, at, ++self->setting_count};
    if (target->group) {
        warn_of_wordy_level(self, &made, text);
        made.value = group_value(self, list, target->group, written);
        self->uses_resolution |= target->group->is_resolution;
    }
    list->has_sg_names |= target->is_sg_named;
    list->has_other_names |= !target->is_sg_named;
    PUSH(self->memory, *list, made);
}

/* The engine keeps "r.Tap_2" as the name "r.Tap" with the number 2, and some steps forget the number. */
static cvc_slice without_number_suffix(const char *key)
{
    const char *underscore = strrchr(key, '_');
    bool is_number =
        underscore && underscore > key && is_all_digits(underscore + 1) && (underscore[1] != '0' || !underscore[2]);
    return is_number && cvc_value_fits(cvc_slice_of(underscore + 1), CVC_TYPE_INT)
               ? cvc_slice_at(key, (size_t)(underscore - key))
               : cvc_slice_of(key);
}

setting_list *list_of_section(model *self, route kind, const char *name, const ini_section *section,
                              bool always_cuts_suffix)
{
    setting_list *list = new_list(self, kind, section ? section->name : name);
    list->section = section;
    if (!section)
        return list;
    RESERVE(self->memory, *list, section->entries.count);
    EACH(const ini_record *const, entry, section->entries) {
        const ini_record *record = *entry;
        bool cuts = always_cuts_suffix || self->dialect->cuts_name_suffix_everywhere;
        cvc_slice key = cuts ? without_number_suffix(record->key) : cvc_slice_of(record->key);
        if (record->key[key.length])
            with_cure(self->diags,
                      report(self->diags, CODE_NAME_SUFFIX_CUT, record->at,
                             "the engine drops '%s' from this key, so it sets '%.*s'", record->key + key.length,
                             (int)key.length, key.start),
                      "set '%s' from a device profile, where names stay whole", record->key);
        if (key.length > 0)
            add_setting(self, list, key, cvc_slice_of(record->value), record, record->at);
    }
    return list;
}
