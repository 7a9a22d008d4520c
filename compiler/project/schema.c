/* Reads schemas, and holds the rules that a declaration and a value must meet. */
#include "project/schema.h"

#include "project/yaml_tree.h"
#include "rules/rules.h"

const flag_name FLAG_NAMES[FLAG_NAME_COUNT] = {
    {"cheat", CVC_FLAG_CHEAT},
    {"read_only", CVC_FLAG_READ_ONLY},
    {"render_thread_safe", CVC_FLAG_RENDER_THREAD_SAFE},
    {"scalability", CVC_FLAG_SCALABILITY},
    {"scalability_group", CVC_FLAG_SCALABILITY_GROUP},
    {"needs_restart", CVC_FLAG_NEEDS_RESTART},
    {"player", CVC_FLAG_PLAYER},
};

static void read_flags(const yaml_file *file, const node *flags, schema_entry *entry)
{
    if (flags && same_name(flags->text, "unknown"))
        return;
    const char *names[FLAG_NAME_COUNT];
    for (size_t i = 0; i < FLAG_NAME_COUNT; i++)
        names[i] = FLAG_NAMES[i].name;
    entry->flags_known = flags || entry->type != CVC_TYPE_UNKNOWN;
    for (const node *flag = list_items(file, flags); flag; flag = flag->next) {
        size_t index = node_choice(file, flag, names, FLAG_NAME_COUNT, FLAG_NAME_COUNT);
        entry->flags |= index < FLAG_NAME_COUNT ? FLAG_NAMES[index].flag : 0;
    }
}

static float number_of(const char *text)
{
    return cvc_value_parse(cvc_slice_of(text)).as_float;
}

range_side side_of_range(const schema_entry *entry, float number)
{
    if (entry->min && number < number_of(entry->min))
        return BELOW_MIN;
    return entry->max && number > number_of(entry->max) ? ABOVE_MAX : WITHIN_RANGE;
}

bool allows_value(const schema_entry *entry, cvc_slice text)
{
    EACH(const char *const, allowed, entry->values)
        if (cvc_value_matches(text, *allowed))
            return true;
    return entry->values.count == 0;
}

bool has_clashing_flags(const schema_entry *entry)
{
    return entry->flags & CVC_FLAG_SCALABILITY && entry->flags & (CVC_FLAG_CHEAT | CVC_FLAG_READ_ONLY);
}

bool has_impossible_range(const schema_entry *entry)
{
    if (entry->type == CVC_TYPE_STRING)
        return entry->min || entry->max;
    return entry->min && side_of_range(entry, number_of(entry->min)) == ABOVE_MAX;
}

static bool has_mistyped_default(const schema_entry *entry)
{
    return entry->default_text && !cvc_value_fits(cvc_slice_of(entry->default_text), entry->type);
}

bool has_unfit_default(const schema_entry *entry)
{
    return has_mistyped_default(entry) ||
           (entry->default_text && side_of_range(entry, number_of(entry->default_text)) != WITHIN_RANGE);
}

static bool could_hold(const schema_entry *entry, const char *text)
{
    return cvc_value_fits(cvc_slice_of(text), entry->type) && side_of_range(entry, number_of(text)) == WITHIN_RANGE;
}

static const char *contradiction_in_values(const schema_entry *entry)
{
    EACH(const char *const, allowed, entry->values)
        if (!could_hold(entry, *allowed))
            return "one of its values is not of its type, or is outside its range";
    if (entry->default_text && !allows_value(entry, cvc_slice_of(entry->default_text)))
        return "its default is not one of its values";
    if (entry->unlimited && entry->type == CVC_TYPE_STRING)
        return "a string has no limits, and so no `unlimited`";
    if (entry->unlimited &&
        !(could_hold(entry, entry->unlimited) && allows_value(entry, cvc_slice_of(entry->unlimited))))
        return "its type, its range or its values leave out the `unlimited` value";
    return NULL;
}

static const char *contradiction_in(const schema_entry *entry)
{
    if (!*entry->name)
        return "its name is empty";
    if (has_clashing_flags(entry))
        return "scalability cannot go with cheat or read_only";
    if (has_mistyped_default(entry))
        return "its default is not a value of its type";
    if (has_impossible_range(entry))
        return entry->type == CVC_TYPE_STRING ? "a string has no range" : "min is above max";
    return has_unfit_default(entry) ? "its default is outside its range" : contradiction_in_values(entry);
}

static schema_entry read_entry(const yaml_file *file, const node *item)
{
    enum { TYPE, DEFAULT, MIN, MAX, FLAGS, HELP, LATE, VALUES, UNLIMITED, WAS, FIELDS };
    static const char *const keys[FIELDS] = {"type", "default", "min",    "max",       "flags",
                                             "help", "late",    "values", "unlimited", "was"};
    static const char *const types[] = {"bool", "int", "float", "string"};
    const node *fields[FIELDS];
    read_fields(file, item, keys, FIELDS, fields);

    size_t type = node_choice(file, fields[TYPE], types, COUNT_OF(types), COUNT_OF(types));
    schema_entry entry = {.name = item->key, .at = node_place(file, item)};
    entry.type = type < COUNT_OF(types) ? (cvc_type)(CVC_TYPE_BOOL + type) : CVC_TYPE_UNKNOWN;
    entry.default_text = node_text(file, fields[DEFAULT]);
    entry.min = node_number(file, fields[MIN]);
    entry.max = node_number(file, fields[MAX]);
    entry.help = node_text(file, fields[HELP]);
    entry.is_late = node_bool(file, fields[LATE]);
    entry.values = node_names(file, fields[VALUES], false);
    entry.unlimited = node_number(file, fields[UNLIMITED]);
    entry.former_names = node_names(file, fields[WAS], true);
    read_flags(file, fields[FLAGS], &entry);
    const char *contradiction = contradiction_in(&entry);
    if (contradiction)
        report(file->diags, CODE_BAD_YAML, entry.at, "'%s' cannot be declared so: %s", entry.name, contradiction);
    return entry;
}

void read_schema(session *run, const char *path, schema *into)
{
    parse_schema(run, read_source(run, path, DECODE_AS_MEANT, NULL), into);
}

void parse_schema(session *run, source *text, schema *into)
{
    enum { CVARS, COMPLETE, FIELDS };
    static const char *const keys[FIELDS] = {"cvars", "complete"};
    const node *fields[FIELDS];
    yaml_file file = parse_yaml(run, text);
    if (!file.root)
        return;
    file.source->origin = arena_format(&run->arena, "Project/%s", path_name(text->path));
    read_fields(&file, file.root, keys, FIELDS, fields);
    into->is_complete |= node_bool(&file, fields[COMPLETE]);
    for (const node *item = map_items(&file, fields[CVARS]); item; item = item->next) {
        map_slot *slot = map_insert(&run->arena, &into->by_name, cvc_slice_of(item->key));
        if (!slot->pointer) {
            slot->pointer = NEW(&run->arena, schema_entry);
            PUSH(&run->arena, into->entries, slot->pointer);
        }
        *(schema_entry *)slot->pointer = read_entry(&file, item);
    }
}

bool console_accepts(diagnostics *diags, const schema_entry *entry, const char *text, bool checks_values)
{
    range_side side = side_of_range(entry, number_of(text));
    const char *demand = NULL;
    if (entry->flags & CVC_FLAG_READ_ONLY)
        demand = "is read only";
    else if (!checks_values)
        return true;
    else if (!cvc_value_fits(cvc_slice_of(text), entry->type))
        demand = arena_format(diags->memory, "takes %s %s", entry->type == CVC_TYPE_INT ? "an" : "a",
                              cvc_type_name(entry->type));
    else if (!allows_value(entry, cvc_slice_of(text)))
        demand = arena_format(diags->memory, "takes one of %s", join_names(diags->memory, &entry->values, 12));
    else if (side == BELOW_MIN)
        demand = arena_format(diags->memory, "is at least %s", entry->min);
    else if (side == ABOVE_MAX)
        demand = arena_format(diags->memory, "is at most %s", entry->max);
    if (demand)
        report(diags, CODE_USAGE, option_place(diags->memory, "--set"), "%s %s, so the console cannot set it to '%s'",
               entry->name, demand, text);
    return !demand;
}
