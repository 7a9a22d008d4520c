/* Reads the lists whose entries are name=value: CVars, DefaultCVars, Min and Max. */
#include "base/findings/edits.h"
#include "model/building.h"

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
    if (cvc_value_of_word(text) || cvc_value_fits(text, CVC_TYPE_FLOAT))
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
