#include "model/model.h"

#include "model/conditions.h"

cvar *find_cvar(const model *m, const char *name)
{
    return map_get(&m->cvars_by_name, name);
}

cvar *intern_cvar(model *m, cvc_slice name)
{
    map_slot *slot = map_insert_copy(m->memory, &m->cvars_by_name, name);
    if (slot->pointer)
        return slot->pointer;
    cvar *made = slot->pointer = NEW(m->memory, cvar);
    const schema_entry *entry = map_get(&m->project->schema.by_name, slot->key);
    *made = (cvar){.name = entry ? entry->name : slot->key,
                   .id = (uint32_t)m->cvars.count,
                   .schema = entry,
                   .is_sg_named = has_prefix(slot->key, "sg.")};
    if (entry) {
        made->is_cheat = (entry->flags & CVC_FLAG_CHEAT) != 0;
        made->is_late = entry->is_late;
        made->refuses_levels =
            entry->flags_known && !(entry->flags & (CVC_FLAG_SCALABILITY | CVC_FLAG_SCALABILITY_GROUP));
    }
    PUSH(m->memory, m->cvars, made);
    return made;
}

static cvar_value *intern_text(model *m, cvc_slice text)
{
    map_slot *slot = map_insert_copy(m->memory, &m->values_by_text, text);
    if (!slot->pointer) {
        cvar_value *made = slot->pointer = NEW(m->memory, cvar_value);
        *made = (cvar_value){slot->key, cvc_value_parse(text), (uint32_t)m->values_by_text.count - 1};
    }
    return slot->pointer;
}

const cvar_value *intern_value(model *m, cvc_slice text)
{
    return intern_text(m, text);
}

const cvar_value *new_value(arena *memory, cvc_slice text)
{
    cvar_value *made = NEW(memory, cvar_value);
    *made = (cvar_value){.text = arena_copy(memory, text), .number = cvc_value_parse(text)};
    return made;
}

/* Every boot asks for the same few, and printing a number is slow. */
const cvar_value *intern_number(model *m, cvc_number number, cvc_type type)
{
    char text[CVC_NUMBER_TEXT_SIZE];
    bool is_level = type == CVC_TYPE_INT && number.as_int >= 0 && number.as_int < CVB_MAX_LEVELS;
    void **known = is_level ? &m->level_values[number.as_int] : NULL;
    if (!known) {
        uint32_t key[2] = {type, (uint32_t)number.as_int};
        if (type == CVC_TYPE_FLOAT)
            memcpy(&key[1], &number.as_float, sizeof key[1]);
        known = &map_insert_copy(m->memory, &m->values_by_number, BYTES_OF(key))->pointer;
    }
    if (!*known)
        *known = intern_text(m, cvc_slice_of(cvc_value_format(number, type, text)));
    return *known;
}

/* A number may be followed by a comment, which the engine's conversion never gets to. */
static bool is_numeric(const cvar_value *content)
{
    return cvc_value_fits(cvc_slice_at(content->text, strcspn(content->text, ";")), CVC_TYPE_FLOAT);
}

bool same_value(const cvar_value *a, const cvar_value *b)
{
    if (a == b || strcmp(a->text, b->text) == 0)
        return true;
    bool equal = a->number.as_int == b->number.as_int && !(a->number.as_float < b->number.as_float) &&
                 !(a->number.as_float > b->number.as_float);
    return equal && is_numeric(a) && is_numeric(b);
}

setting_list *new_list(model *m, route kind, const char *name)
{
    setting_list *list = NEW(m->memory, setting_list);
    *list = (setting_list){.route = kind, .name = name, .bucket = PLAIN_LIST};
    PUSH(m->memory, m->lists, list);
    return list;
}

/* The engine's conversion stops at a comment, so only what comes before one has to be a number. */
static void warn_of_wordy_level(model *m, const setting *item, cvc_slice written)
{
    cvc_slice text;
    cvc_text_cut(&written, ';', &text);
    text = cvc_text_trim(text);
    bool is_resolution = item->cvar->group->is_resolution;
    if (cvc_value_fits(text, is_resolution ? CVC_TYPE_FLOAT : CVC_TYPE_INT))
        return;
    finding *found = report(m->diags, CODE_BAD_LEVEL, item->at, "'%.*s' is not a %s, and reads as %d", (int)text.length,
                            text.start, is_resolution ? "percentage" : "level", (int)item->value->number.as_int);
    with_cure(m->diags, found, is_resolution ? "write a number" : "write the level's number; the lowest is 0");
}

void add_setting(model *m, setting_list *list, cvc_slice name, cvc_slice text, const ini_record *record, place at)
{
    cvar *target = intern_cvar(m, name);
    /* A string that the player saved comes back as it was, even if it is "On". */
    bool is_saved_string = list->is_players && target->schema && target->schema->type == CVC_TYPE_STRING;
    const char *word = list->route == ROUTE_CONSOLE || is_saved_string ? NULL : cvc_value_of_word(text);
    setting made = {target, intern_value(m, word ? cvc_slice_of(word) : text), list, record, at, ++m->setting_count};
    const group *g = made.cvar->group;
    bool reads_plain_numbers =
        list->route == ROUTE_CONSOLE || list->route == ROUTE_SAVED_LEVEL || list->route == ROUTE_LAUNCH;
    if (g)
        warn_of_wordy_level(m, &made, text);
    if (g && g->is_resolution) {
        m->uses_resolution = true;
        made.value = reads_plain_numbers ? intern_number(m, made.value->number, CVC_TYPE_FLOAT) : made.value;
    } else if (g) {
        int32_t level = made.value->number.as_int;
        if (m->dialect->groups_come_from_sections)
            level = cvc_value_clamp(level, 0, g->level_count - 1);
        if (reads_plain_numbers || level != made.value->number.as_int)
            made.value = intern_number(m, cvc_value_of_int(level), CVC_TYPE_INT);
    }
    *(made.cvar->is_sg_named ? &list->has_sg_names : &list->has_other_names) = true;
    PUSH(m->memory, *list, made);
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

setting_list *list_of_section(model *m, route kind, const char *name, const ini_section *section,
                              bool always_cuts_suffix)
{
    setting_list *list = new_list(m, kind, section ? section->name : name);
    list->section = section;
    if (!section)
        return list;
    RESERVE(m->memory, *list, section->entries.count);
    EACH(const ini_record *const, entry, section->entries) {
        const ini_record *record = *entry;
        bool cuts = always_cuts_suffix || m->dialect->cuts_name_suffix_everywhere;
        cvc_slice key = cuts ? without_number_suffix(record->key) : cvc_slice_of(record->key);
        if (record->key[key.length])
            with_cure(m->diags,
                      report(m->diags, CODE_NAME_SUFFIX_CUT, record->at,
                             "the engine drops '%s' from this key, so it sets '%.*s'", record->key + key.length,
                             (int)key.length, key.start),
                      "set '%s' from a device profile, where names stay whole", record->key);
        if (key.length > 0)
            add_setting(m, list, key, cvc_slice_of(record->value), record, record->at);
    }
    return list;
}

const setting *made_setting(model *m, route kind, cvar *target, const cvar_value *content, place at)
{
    const uint64_t key[] = {kind, target->id, content->id, (uintptr_t)at.file, at.line};
    map_slot *slot = map_insert_copy(m->memory, &m->made_settings, BYTES_OF(key));
    if (!slot->pointer) {
        setting_list *list = slot->pointer = NEW(m->memory, setting_list);
        *list = (setting_list){
            .items = NEW(m->memory, setting), .count = 1, .route = kind, .name = "", .bucket = PLAIN_LIST};
        list->items[0] = (setting){target, content, list, NULL, at, 0};
    }
    return ((setting_list *)slot->pointer)->items;
}

static bool config_reads(const config *merged, const source *file)
{
    EACH(const ini_file *const, layer, merged->files)
        if ((*layer)->source == file)
            return true;
    return false;
}

bool model_reads(const model *m, const source *file)
{
    bool found = false;
    EACH(config *const, merged, m->platform->configs)
        found |= config_reads(*merged, file);
    EACH(config *const, merged, m->startup_files)
        found |= config_reads(*merged, file);
    return found;
}

bool model_has_content(const model *m)
{
    bool found = m->rules.count > 0 || (m->groups.count > 1 && m->dialect->groups_come_from_sections);
    EACH(setting_list *const, list, m->lists)
        found |= (*list)->count > 0;
    EACH(profile *const, item, m->profiles)
        found |= (*item)->section != NULL;
    return found;
}

static void read_extras(model *m, model_options options)
{
    if (options.profile && (options.makes_missing_profile || find_profile(m, options.profile)))
        prepare_profile(m, add_profile(m, options.profile));
    if (options.reads_all_fragments)
        read_all_fragments(m);
}

model *build_model(project *p, platform *target)
{
    return build_model_with(p, target, (model_options){0});
}

model *build_model_with(project *p, platform *target, model_options options)
{
    size_t failures = p->diags->fatal_count;
    model *m = NEW(p->memory, model);
    *m = (model){.project = p, .memory = p->memory, .diags = p->diags, .dialect = p->dialect, .platform = target};
    m->values_by_text.exact = m->values_by_number.exact = m->made_settings.exact = true;
    m->is_android = has_name(&target->chain, "Android");
    m->engine = load_config(p, target, "Engine");
    m->scalability = load_config(p, target, "Scalability");
    m->device_profiles = load_config(p, target, "DeviceProfiles");

    read_groups(m);
    read_levels(m);
    read_boot_sections(m);
    read_profiles(m);
    if (p->diags->fatal_count > failures)
        return NULL;
    read_rules(m);
    compile_patterns(m);
    choose_platform_profiles(m);
    if (p->diags->fatal_count > failures)
        return NULL;
    read_extras(m, options);
    return p->diags->fatal_count > failures ? NULL : m;
}
