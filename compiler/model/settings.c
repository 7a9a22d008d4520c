/* Turns lines into settings, as the engine reads their names and values: the keys of a section, and the entries of
 * the lists CVars, DefaultCVars, Min and Max. */
#include "base/findings/edits.h"
#include "model/building.h"
#include "syntax/texture_names.h"
#include "syntax/traps.h"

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
    const group_entry *naming = item->cvar->group->naming;
    if (naming)
        with_cure(self->diags, found, "write one of %s", join_names(self->memory, &naming->level_names, 12));
    else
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
    int32_t level = level_named(target, text);
    if (level >= 0)
        text = cvc_slice_of(intern_int(&self->values, level)->text);
    bool is_verbatim = list->route == ROUTE_CONSOLE || keeps_words(self, target);
    const cvar_value *written = intern_text(&self->values, is_verbatim ? text : word_as_number(text));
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

/* Returns whether the entry is in parentheses, as a struct's would be. A texture entry has a message of its own. */
static bool warn_of_wrapping(model *self, const ini_record *record)
{
    cvc_slice written = without_trailing_comment(record->value);
    if (*record->value != '(' || has_prefix(record->value, "(" TEXTURE_GROUP_FIELD "="))
        return false;
    finding *found = report(self->diags, CODE_MALFORMED_CVAR_ENTRY, record->at,
                            "an entry is not unwrapped, so this sets a cvar named '%.*s'",
                            (int)strcspn(record->value, "="), record->value);
    bool is_closed = written.start[written.length - 1] == ')';
    cvc_slice inside = cvc_text_unquote(cvc_text_trim(cvc_slice_at(written.start + 1, written.length - 1 - is_closed)));
    const char *entry = arena_copy(self->memory, inside);
    bool is_one_entry = !strpbrk(entry, ",\"()") && strchr(entry, '=') == strrchr(entry, '=');
    with_cure(self->diags, with_cause(found, "parentheses"), "write +%s=%s, with no parentheses or quotes", record->key,
              is_one_entry ? entry : "name=value");
    with_replacement(self->diags, found, arena_copy(self->memory, written), is_one_entry ? entry : NULL);
    return true;
}

static void warn_of_stray_text(model *self, const ini_record *record, cvc_slice name, cvc_slice text)
{
    cvc_slice bare_name = cvc_text_trim(name);
    cvc_slice bare_text = cvc_text_unquote(cvc_text_trim(text));
    const char *word = cvc_value_of_word(bare_text);
    bool is_misread = bare_text.length != text.length && (word ? *word == '1'
                                                               : bare_text.length != cvc_text_trim(text).length &&
                                                                     cvc_value_fits(bare_text, CVC_TYPE_FLOAT));
    finding *found = NULL;
    if (bare_name.length != name.length)
        found = report(self->diags, CODE_MALFORMED_CVAR_ENTRY, record->at,
                       "the name '%.*s' %s with a space, so %.*s is untouched", (int)name.length, name.start,
                       bare_name.start == name.start ? "ends" : "starts", (int)bare_name.length, bare_name.start);
    else if (is_misread)
        found = report(self->diags, CODE_MALFORMED_CVAR_ENTRY, record->at,
                       "the value is taken as written, '%.*s', which reads as 0", (int)text.length, text.start);
    if (!found)
        return;
    cvc_slice meant = is_misread ? bare_text : cvc_text_trim(text);
    const char *entry =
        arena_format(self->memory, "%.*s=%.*s", (int)bare_name.length, bare_name.start, (int)meant.length, meant.start);
    with_cure(self->diags, found, "remove the %s: %c%s=%s", is_misread && text.start[0] == '"' ? "quotes" : "spaces",
              record->op == '.' ? '.' : '+', record->key, entry);
    with_replacement(self->diags, found, record->value, bare_name.length > 0 ? entry : NULL);
}

/* A limit that could not be compared would clamp to 0, so it is dropped. */
static bool accept_limit(model *self, const ini_record *record, cvc_slice name, cvc_slice text)
{
    const cvar *target = intern_cvar(self, name);
    if (target->schema && target->schema->type == CVC_TYPE_STRING) {
        finding *found = report(self->diags, CODE_BAD_LIMIT, record->at,
                                "%s is a string, and only numbers have limits, so this line is dropped", target->name);
        with_cure(self->diags, with_other(found, target->schema->at, "declared"), "remove the line");
        return false;
    }
    if (level_named(target, text) >= 0 || cvc_value_of_word(text) || cvc_value_fits(text, CVC_TYPE_FLOAT))
        return true;
    finding *found = report(self->diags, CODE_BAD_LIMIT, record->at, "'%s' is not a number, so this limit is dropped",
                            clipped(self->memory, arena_copy(self->memory, text), 100));
    with_cure(self->diags, found, "write %s", target->group ? "the level's number; the lowest is 0" : "a plain number");
    return false;
}

void add_element(model *self, setting_list *list, const ini_record *record)
{
    cvc_slice text = cvc_slice_of(record->value);
    cvc_slice name;
    if (!cvc_text_cut(&text, '=', &name) || name.length == 0) {
        /* Some dialects take a rule of equals signs, as in a merge conflict, for more entries of the list above. */
        bool is_rule = has_prefix(record->value, "===");
        if (*record->value && !is_rule)
            with_cure(self->diags,
                      report(self->diags, CODE_MALFORMED_CVAR_ENTRY, record->at,
                             "this entry is not of the form name=value, so it is dropped"),
                      "write +%s=name=value", record->key);
        return;
    }
    if (is_limit_list(list) && !accept_limit(self, record, name, text))
        return;
    if (!warn_of_wrapping(self, record))
        warn_of_stray_text(self, record, name, text);
    add_setting(self, list, name, text, record, record->at);
    if (is_limit_list(list))
        LAST(*list).cvar->is_limited = self->has_limits = true;
}

int list_index(const char *key)
{
    const char *name = bucket_of_list_key(key);
    cvc_bucket bucket;
    if (!name)
        return PLAIN_LIST;
    return cvc_bucket_from_name(name, &bucket) == CVC_OK ? (int)bucket : -1;
}

static setting_list *find_list(const list_of_lists *lists, list_kind kind, int bucket)
{
    EACH(setting_list *const, list, *lists)
        if ((*list)->kind == kind && (*list)->bucket == bucket)
            return *list;
    return NULL;
}

list_of_lists read_lists_from(model *self, const ini_section *section, route source_route, const char *name,
                              list_filter is_wanted)
{
    list_of_lists lists = {0};
    EACH(const ini_record *const, entry, section->entries) {
        list_kind kind = list_kind_of((*entry)->key);
        int bucket = kind == NOT_A_LIST ? -1 : list_index((*entry)->key);
        if (bucket < 0 || !is_wanted(kind, bucket))
            continue;
        setting_list *list = find_list(&lists, kind, bucket);
        if (!list) {
            list = new_list(self, source_route, name);
            list->section = section;
            list->kind = kind;
            list->bucket = bucket;
            PUSH(self->memory, lists, list);
        }
        add_element(self, list, *entry);
    }
    return lists;
}
