/* Gathers what the sources declare, and merges the declarations of each name into one entry. */
#include "import/catalog.h"
#include "rules/value.h"
#include "syntax/engine_log.h"

enum { LONGEST_NAME = 1024 };

static const char *kept(arena *memory, const char *text)
{
    return text ? valid_utf8(memory, copy_text(memory, text)) : NULL;
}

static bool is_cvar_name(const char *name)
{
    bool has_word = false;
    for (const char *at = name; *at; at++) {
        if ((unsigned char)*at < ' ')
            return false;
        has_word |= cvc_text_is_word(*at) || (unsigned char)*at >= 0x80;
    }
    return has_word && strlen(name) <= LONGEST_NAME;
}

void declare(catalog *into, witness from, schema_entry entry)
{
    arena *memory = into->diags->memory;
    if (!is_cvar_name(entry.name)) {
        report(into->diags, CODE_ASSUMED, entry.at, "'%s' cannot be a cvar's name, and is left out",
               clipped(memory, entry.name, 40));
        return;
    }
    cvc_slice help = cvc_text_trim(cvc_slice_of(entry.help ? entry.help : ""));
    entry.help = help.length > 0 ? valid_utf8(memory, arena_copy(memory, help)) : NULL;
    entry.name = kept(memory, entry.name);
    entry.default_text = kept(memory, entry.default_text);
    entry.min = kept(memory, entry.min);
    entry.max = kept(memory, entry.max);
    PUSH(memory, into->declarations, (declaration){entry, from, into->declarations.count});
}

void declare_former_name(catalog *into, const char *old_name, const char *new_name, place at)
{
    arena *memory = into->diags->memory;
    if (!is_cvar_name(old_name) || !is_cvar_name(new_name) || same_name(old_name, new_name))
        return;
    declare(into, WITNESS_LOG, (schema_entry){.name = new_name, .at = at});
    PUSH(memory, into->renamings, (renaming){kept(memory, old_name), kept(memory, new_name)});
}

/* ---- Dumps. Each reader of a cell returns the text that it cannot read, or NULL. ---- */

static const char *read_type(const char *text, schema_entry *entry)
{
    for (int type = CVC_TYPE_BOOL; type <= CVC_TYPE_STRING; type++)
        if (same_name(text, cvc_type_name((cvc_type)type)))
            entry->type = (cvc_type)type;
    return entry->type == CVC_TYPE_UNKNOWN && *text ? text : NULL;
}

static const char *read_flags(arena *memory, const char *text, schema_entry *entry)
{
    cvc_slice word;
    for (cvc_slice rest = cvc_slice_of(text); cvc_text_next_word(&rest, &word);) {
        size_t i = 0;
        while (i < FLAG_NAME_COUNT && !cvc_text_equals(word, FLAG_NAMES[i].name))
            i++;
        if (i == FLAG_NAME_COUNT)
            return arena_copy(memory, word);
        entry->flags |= FLAG_NAMES[i].flag;
    }
    entry->flags_known = true;
    return NULL;
}

static const char *read_bound(const char *text, const char **bound)
{
    if (!text || !*text)
        return NULL;
    if (cvc_value_of_word(cvc_slice_of(text)) || !cvc_value_fits(cvc_slice_of(text), CVC_TYPE_FLOAT))
        return text;
    *bound = text;
    return NULL;
}

static void import_typed_row(catalog *into, const dump_row *row, schema_entry entry)
{
    arena *memory = into->diags->memory;
    const char *const faults[][2] = {
        {read_type(row->type, &entry), "type"},
        {row->flags ? read_flags(memory, row->flags, &entry) : NULL, "flag"},
        {read_bound(row->min, &entry.min), "number"},
        {read_bound(row->max, &entry.max), "number"},
    };
    for (size_t i = 0; i < COUNT_OF(faults); i++)
        if (faults[i][0])
            report(into->diags, CODE_BAD_INPUT, entry.at, "'%s' is not a %s", clipped(memory, faults[i][0], 40),
                   faults[i][1]);
    if (row->default_text && (*row->default_text || entry.type == CVC_TYPE_STRING))
        entry.default_text = row->default_text;
    if (entry.default_text && !cvc_value_fits(cvc_slice_of(entry.default_text), entry.type))
        report(into->diags, CODE_BAD_INPUT, entry.at, "the default '%s' is not a value of the type %s",
               clipped(memory, entry.default_text, 40), row->type);
    declare(into, WITNESS_TYPED_DUMP, entry);
}

void import_dump(catalog *into, source *file)
{
    dump_rows rows;
    read_dump(into->diags, file, &rows);
    EACH(const dump_row, row, rows) {
        schema_entry entry = {.name = row->name, .help = row->help, .at = {file, row->line}};
        entry.default_text = row->set_by == CVC_BY_CONSTRUCTOR ? row->value : NULL;
        /* Unreal gives this help to the placeholder of a name that only config mentions. */
        if (row->help && same_name(row->help, "IAmNoRealVariable"))
            continue;
        if (row->type)
            import_typed_row(into, row, entry);
        else
            declare(into, WITNESS_PLAIN_DUMP, entry);
    }
}

/* ---- Merging ---- */

static int compare_declarations(const void *a, const void *b)
{
    const declaration *left = a;
    const declaration *right = b;
    int by_name = compare_names(left->entry.name, right->entry.name);
    if (by_name != 0 || left->from != right->from)
        return by_name != 0 ? by_name : (int)right->from - (int)left->from;
    return (left->order > right->order) - (left->order < right->order);
}

/* Silence in a dump is no opinion, while in code it is a value that could not be read. */
static void agree_on(const char **text, const char *other, bool *is_disputed, bool silence_disputes)
{
    if (*text && other)
        *is_disputed |= strcmp(*text, other) != 0;
    else if (*text || other)
        *is_disputed |= silence_disputes;
    *text = *text ? *text : other;
    *text = *is_disputed ? NULL : *text;
}

/* What declarations from one kind of source have in common. */
static schema_entry consensus(const declaration *first, size_t count)
{
    schema_entry agreed = first->entry;
    bool is_code = first->from == WITNESS_CODE;
    bool disputes[3] = {false};
    for (size_t i = 1; i < count; i++) {
        const schema_entry *other = &first[i].entry;
        agreed.type = agreed.type == other->type ? agreed.type : CVC_TYPE_UNKNOWN;
        agreed.flags_known &= other->flags_known && agreed.flags == other->flags;
        agreed.is_late |= other->is_late;
        agreed.help = agreed.help ? agreed.help : other->help;
        agree_on(&agreed.default_text, other->default_text, &disputes[0], is_code);
        agree_on(&agreed.min, other->min, &disputes[1], true);
        agree_on(&agreed.max, other->max, &disputes[2], true);
    }
    return agreed;
}

static void fill_gaps(schema_entry *into, const schema_entry *weaker)
{
    into->type = into->type != CVC_TYPE_UNKNOWN ? into->type : weaker->type;
    into->default_text = into->default_text ? into->default_text : weaker->default_text;
    into->help = into->help ? into->help : weaker->help;
    into->flags = into->flags_known ? into->flags : weaker->flags;
    into->flags_known |= weaker->flags_known;
    into->is_late |= weaker->is_late;
}

static void drop_contradictions(diagnostics *diags, schema_entry *entry)
{
    const char *dropped = NULL;
    if (entry->flags_known && has_clashing_flags(entry)) {
        entry->flags_known = false;
        dropped = "its flags are left unknown: scalability cannot go with cheat or read_only";
    }
    if (has_impossible_range(entry)) {
        entry->min = entry->max = NULL;
        dropped = "its range is left out: it cannot have that one";
    }
    if (has_unfit_default(entry)) {
        entry->default_text = NULL;
        dropped = "its default is left out: it does not fit its type and range";
    }
    if (dropped)
        report_about(diags, CODE_ASSUMED, entry->at, entry->name, "for '%s', %s", entry->name, dropped);
}

/* A log or a dump lists a retired name as a cvar, since the engine passes it on. It is no entry of its own. */
static imported_cvars with_former_names(catalog *all, const imported_cvars *merged)
{
    arena *memory = all->diags->memory;
    map by_name = {0};
    map retired = {0};
    EACH(schema_entry, entry, *merged)
        map_put(memory, &by_name, entry->name, entry);
    EACH(const renaming, change, all->renamings) {
        schema_entry *successor = map_get(&by_name, change->new_name);
        const schema_entry *old = map_get(&by_name, change->old_name);
        bool is_still_declared = old && (old->type != CVC_TYPE_UNKNOWN || old->former_names.count > 0);
        bool is_retired_too = map_find(&retired, cvc_slice_of(change->new_name)) != NULL;
        if (!is_still_declared && !is_retired_too && map_add(memory, &retired, change->old_name))
            PUSH(memory, successor->former_names, change->old_name);
    }
    imported_cvars current = {0};
    EACH(const schema_entry, entry, *merged)
        if (!map_find(&retired, cvc_slice_of(entry->name)))
            PUSH(memory, current, *entry);
    return current;
}

imported_cvars merge_catalog(catalog *all)
{
    imported_cvars merged = {0};
    SORT(all->declarations, compare_declarations);
    for (size_t at = 0, count = 1; at < all->declarations.count; at += count) {
        const declaration *first = &all->declarations.items[at];
        for (count = 1; at + count < all->declarations.count; count++)
            if (first[count].from != first->from || !same_name(first[count].entry.name, first->entry.name))
                break;
        schema_entry agreed = consensus(first, count);
        if (merged.count > 0 && same_name(LAST(merged).name, agreed.name))
            fill_gaps(&LAST(merged), &agreed);
        else
            PUSH(all->diags->memory, merged, agreed);
    }
    EACH(schema_entry, entry, merged)
        drop_contradictions(all->diags, entry);
    return with_former_names(all, &merged);
}

/* ---- A boot log shows no types, but it alone shows when a cvar registers ---- */

bool import_log(catalog *into, source *file)
{
    engine_log log = read_log(into->diags->memory, file);
    size_t before = into->declarations.count;
    EACH(const logged, line, log.lines) {
        bool is_late = line->kind == LOGGED_DEFERRED || line->kind == LOGGED_LATE_ENTRY;
        bool is_registered = line->kind == LOGGED_ATTEMPT || line->kind == LOGGED_CHANGE || line->kind == LOGGED_ENTRY;
        if (line->value && (is_late || is_registered))
            declare(into, WITNESS_LOG,
                    (schema_entry){.name = line->name, .at = {file, line->line}, .is_late = is_late});
    }
    return into->declarations.count > before;
}
