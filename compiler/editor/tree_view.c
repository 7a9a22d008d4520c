/* Reads from a header or an entry which cvar or section it names. */
#include "editor/tree_view.h"

#include "syntax/short_rule.h"
#include "syntax/spans.h"
#include "syntax/struct_value.h"

const ini_file *parse_buffer(arena *memory, const tree_view *view, source *text)
{
    bool is_exact;
    const dialect *rules = view->project ? view->project->dialect : dialect_named("native", &is_exact);
    return read_ini(memory, text, rules, same_name(path_name(text->path), STARTUP_TYPE ".ini"));
}

section_kind kind_of_section(const tree_view *view, const char *name)
{
    return role_of_section(view->project, "", name).kind;
}

/* What one entry names, as it is written there. */
typedef struct entry_names {
    cvc_slice cvar;
    cvc_slice section;
    const char *section_name;
} entry_names;

static entry_names naming_section(arena *memory, const char *written, const char *suffix)
{
    return (entry_names){.section = cvc_slice_of(written),
                         .section_name = arena_format(memory, "%s%s", written, suffix)};
}

/* A group's cvar also names the section of its level. */
static entry_names naming_cvar(arena *memory, cvc_slice name, cvc_slice value)
{
    entry_names names = {.cvar = cvc_text_trim(name)};
    if (cvc_text_starts_with(names.cvar, "sg.")) {
        cvc_slice group_name = cvc_slice_from(names.cvar, strlen("sg."));
        names.section = cvc_text_trim(value);
        names.section_name =
            arena_format(memory, "%s@%s", arena_copy(memory, group_name), arena_copy(memory, names.section));
    }
    return names;
}

static const char *profile_of_rule(arena *memory, const char *text)
{
    if (is_short_rule(text))
        return parse_short_rule(memory, text).profile;
    const char *problem;
    const struct_value *root = parse_struct_value(memory, text, &problem);
    for (const struct_value *field = root ? root->first_child : NULL; field; field = field->next)
        if (same_name(field->name, "Profile") && field->text)
            return field->text;
    return "";
}

static entry_names names_in(arena *memory, const ini_block *block, section_kind kind, const ini_line *entry)
{
    cvc_slice value = cvc_slice_of(entry->value);
    cvc_slice name;
    if (has_cvar_lists(kind) && is_list_key(entry->key)) {
        cvc_text_cut(&value, '=', &name);
        return naming_cvar(memory, name, value);
    }
    if (has_cvar_keys(kind))
        return naming_cvar(memory, cvc_slice_of(entry->key), value);
    if (kind == SECTION_PROFILE && is_includes_key(entry->key))
        return naming_section(memory, entry->value, FRAGMENT_SUFFIX);
    bool is_mapping = same_name(block->section, IOS_MAPPINGS) || same_name(block->section, IOS_FALLBACK_MAPPINGS);
    if (is_mapping || (kind == SECTION_PROFILE && same_name(entry->key, "BaseProfileName")))
        return naming_section(memory, entry->value, PROFILE_SUFFIX);
    if (kind == SECTION_RULES && same_name(entry->key, "MatchProfile"))
        return naming_section(memory, profile_of_rule(memory, entry->value), PROFILE_SUFFIX);
    return (entry_names){0};
}

/* Where `word` first stands on its own in a span; all of the span if nowhere, as when it was joined or renamed. */
static text_span word_within(const source *file, text_span part, cvc_slice word)
{
    const char *text = file->text.start;
    for (uint32_t at = part.start; at + word.length <= part.end; at++) {
        bool is_alone =
            (at == part.start || !cvc_text_is_word(text[at - 1])) && !cvc_text_is_word(text[at + word.length]);
        if (is_alone && memcmp(text + at, word.start, word.length) == 0)
            return (text_span){at, at + (uint32_t)word.length};
    }
    return part;
}

static symbol entry_symbol(arena *memory, const ini_file *file, const ini_line *entry, const entry_names *names,
                           symbol_kind kind)
{
    entry_spans parts = spans_of_entry(memory, file, entry);
    symbol found = {.kind = kind, .file = file->source, .line = entry->number};
    if (kind == SYMBOL_CVAR) {
        found.name = arena_copy(memory, names->cvar);
        found.written = is_list_key(entry->key) ? word_within(file->source, parts.value, names->cvar) : parts.key;
    } else {
        found.name = names->section_name;
        found.written = word_within(file->source, parts.value, names->section);
    }
    return found;
}

static symbol header_symbol(arena *memory, const ini_file *file, const ini_block *block)
{
    text_span name = spans_of_header(memory, file, block).name;
    return (symbol){SYMBOL_SECTION, block->section, file->source, block->number, name, true};
}

static const ini_line *entry_around(arena *memory, const ini_file *file, const ini_block *block, uint32_t offset)
{
    const ini_line *lines = lines_of_block(file, block);
    const ini_line *entry = NULL;
    for (uint32_t i = 0; i < block->count && lines[i].offset <= offset; i++)
        entry = &lines[i];
    return entry && offset <= spans_of_entry(memory, file, entry).whole.end ? entry : NULL;
}

symbol symbol_at(arena *memory, const tree_view *view, const ini_file *file, uint32_t offset)
{
    uint32_t line = position_of(memory, file->source, offset).line;
    const ini_block *block = block_around(file, line);
    if (block && block->number == line)
        return header_symbol(memory, file, block);
    const ini_line *entry = block ? entry_around(memory, file, block, offset) : NULL;
    if (!entry)
        return (symbol){0};
    entry_names names = names_in(memory, block, kind_of_section(view, block->section), entry);
    symbol found = {.file = file->source, .line = entry->number, .written = spans_of_entry(memory, file, entry).key};
    if (names.section.length > 0)
        found = entry_symbol(memory, file, entry, &names, SYMBOL_SECTION);
    bool is_on_section = names.section.length > 0 && offset >= found.written.start;
    return names.cvar.length > 0 && !is_on_section ? entry_symbol(memory, file, entry, &names, SYMBOL_CVAR) : found;
}

symbol_list find_uses(arena *memory, const tree_view *view, symbol_kind kind, const char *name)
{
    symbol_list uses = {0};
    EACH(const ini_file *const, file, view->files) {
        EACH(const ini_block, block, (*file)->blocks) {
            if (kind == SYMBOL_SECTION && same_name(block->section, name))
                PUSH(memory, uses, header_symbol(memory, *file, block));
            section_kind home = kind_of_section(view, block->section);
            const ini_line *lines = home == SECTION_OTHER ? NULL : lines_of_block(*file, block);
            for (uint32_t i = 0; lines && i < block->count; i++) {
                entry_names names = names_in(memory, block, home, &lines[i]);
                bool is_use = kind == SYMBOL_CVAR ? names.cvar.length > 0 && cvc_text_equals(names.cvar, name)
                                                  : names.section.length > 0 && same_name(names.section_name, name);
                if (is_use)
                    PUSH(memory, uses, entry_symbol(memory, *file, &lines[i], &names, kind));
            }
        }
    }
    return uses;
}
