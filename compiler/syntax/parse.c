/* The adapter around inih. Left alone, inih clips long names and lines, splits at ':', joins indented lines and cannot
 * read UTF-16, all without an error. So it is fed short stand-ins for decoded logical lines, and when it reports an
 * entry, the key and the value are taken in full from the line that the stand-in was made for. */
#include "syntax/parse.h"

#include "base/caps.h"
#include "syntax/traps.h"

#include <ini.h>

enum { STAND_IN_NAME_LENGTH = 8 };

typedef struct reader {
    trap_context context;
    ini_file *file;
    line_scanner scanner;
    logical_line line;
    const char *last_key;
    map keyed_arrays;
    size_t keying_lines;
} reader;

bool is_cvars_key(const char *key)
{
    return has_prefix(key, "CVars") && (key[5] == '\0' || key[5] == '_');
}

bool is_includes_key(const char *key)
{
    return same_name(key, "FragmentIncludes") || same_name(key, "OverrideFragmentIncludes");
}

static char *trim_in_place(char *start, char *end)
{
    cvc_slice trimmed = cvc_text_trim(cvc_slice_at(start, (size_t)(end - start)));
    start += trimmed.start - start;
    start[trimmed.length] = '\0';
    return start;
}

static void open_block(reader *r)
{
    const ini_options *options = r->context.options;
    r->line.text[r->line.length - 1] = '\0';
    r->context.section = r->line.text + 1;
    r->context.relevance =
        options->relevance_of ? options->relevance_of(options->user, r->context.section) : IRRELEVANT;
    r->last_key = NULL;
    PUSH(r->context.diags->memory, r->file->blocks,
         (ini_block){.section = r->context.section, .number = r->line.number, .first = (uint32_t)r->file->lines.count});
}

/* Ends the key at `end`, and takes the operator off its front. */
static void read_key(const ini_options *options, char *key, char *end, ini_line *entry)
{
    key = trim_in_place(key, end);
    if (*key == '~' && (!options->is_raw || options->dialect->raw_mode_drops_tilde))
        key++;
    entry->op = options->is_raw ? '.' : '=';
    if (!options->is_raw && *key && strchr(options->dialect->has_caret_operator ? "+.-!@*^" : "+.-!@*", *key))
        entry->op = *key++;
    entry->key = key;
}

static void close_up_around_equals(char *element)
{
    char *equals = strchr(element, '=');
    if (!equals)
        return;
    cvc_slice name = cvc_text_trim(cvc_slice_at(element, (size_t)(equals - element)));
    cvc_slice value = cvc_text_trim(cvc_slice_of(equals + 1));
    memmove(element, name.start, name.length);
    element[name.length] = '=';
    memmove(element + name.length + 1, value.start, value.length);
    element[name.length + 1 + value.length] = '\0';
}

void set_entry_value(const dialect *rules, ini_line *entry, char *value)
{
    if (rules->reads_as_meant && is_cvars_key(entry->key)) {
        close_up_around_equals(value);
        entry->op = (char)(entry->op == '=' ? '+' : entry->op);
    }
    entry->value = value;
}

/* Every section is compared with each `*` line, and a new field indexes a whole array again. */
static void count_keying_line(reader *r, const ini_line *entry)
{
    diagnostics *diags = r->context.diags;
    const char *key = arena_format(diags->memory, "%s\n%s", r->context.section, entry->key);
    map_slot *keyed = map_insert(diags->memory, &r->keyed_arrays, cvc_slice_of(key));
    if ((keyed->number++ > 0 || entry->op == '*') && ++r->keying_lines == MAX_KEYING_LINES + 1)
        report(diags, CODE_LIMIT, (place){r->context.file, entry->number},
               "this file has more than the limit of %d '*' lines and repeated '@' lines", MAX_KEYING_LINES);
}

static void add_entry(reader *r, ini_line entry)
{
    if (entry.op == '*' || entry.op == '@')
        count_keying_line(r, &entry);
    PUSH(r->context.diags->memory, r->file->lines, entry);
    LAST(r->file->blocks).count++;
    LAST(r->file->blocks).has_family_rule |= entry.op == '*';
    r->last_key = entry.key;
}

static int on_entry(void *user, const char *section, const char *name, const char *value_stand_in)
{
    (void)section;
    (void)value_stand_in;
    /* An inih built with INI_CALL_HANDLER_ON_NEW_SECTION reports headers too. */
    if (!name)
        return 1;
    reader *r = user;
    const ini_options *options = r->context.options;
    char *text = r->line.text;
    char *end = text + r->line.length;
    ini_line entry = {.number = r->line.number};
    if (*text == '=' && options->dialect->equals_extends_last_key) {
        if (r->last_key)
            add_entry(r, (ini_line){r->last_key, text, entry.number, '.', false});
        return 1;
    }

    char *equals = strchr(text, '=');
    char *value = equals ? trim_in_place(equals + 1, end) : end;
    read_key(options, text, equals ? equals : end, &entry);
    if (equals == text)
        entry.key = "None";
    const char *dropped = "";
    entry.was_quoted = *value == '"';
    if (entry.was_quoted) {
        size_t length;
        dropped = unescape_quoted(++value, &length);
    }
    set_entry_value(options->dialect, &entry, value);
    if (r->context.relevance != IRRELEVANT && !r->line.follows_bar)
        warn_of_entry_traps(&r->context, &entry, dropped);
    add_entry(r, entry);
    return 1;
}

static bool is_entry(const reader *r)
{
    const char *text = r->line.text;
    if (!r->context.section || *text == ';')
        return false;
    if (r->context.options->dialect->reads_as_meant && (*text == '=' || *text == '!'))
        return *text == '!';
    return strchr(text, '=') != NULL;
}

/* The start of a name, with everything that inih could take for syntax masked. */
static char *write_stand_in(char *out, const char *name)
{
    *out++ = '_';
    for (size_t i = 0; i < STAND_IN_NAME_LENGTH && cvc_text_is_word(name[i]); i++)
        *out++ = name[i];
    return out;
}

static char *next_stand_in(char *out, int size, void *user)
{
    reader *r = user;
    while (size > STAND_IN_NAME_LENGTH + 4 && r->keying_lines <= MAX_KEYING_LINES &&
           next_logical_line(&r->scanner, &r->line)) {
        if (r->line.length > MAX_LINE_SIZE) {
            report(r->context.diags, CODE_LIMIT, (place){r->context.file, r->line.number},
                   "this logical line is longer than the limit of %d MiB", MAX_LINE_SIZE / MEBIBYTE);
            return NULL;
        }
        if (r->context.options->relevance_of)
            warn_of_line_traps(&r->context, &r->line);
        if (is_header(&r->line)) {
            open_block(r);
            out[0] = '[';
            memcpy(write_stand_in(out + 1, r->context.section), "]\n", 3);
            return out;
        }
        if (is_entry(r)) {
            memcpy(write_stand_in(out, r->line.text), "=\n", 3);
            return out;
        }
        r->scanner.out = r->line.text;
    }
    return NULL;
}

ini_file *parse_ini(diagnostics *diags, source *file, const ini_options *options)
{
    reader r = {
        .context = {.diags = diags, .file = file, .options = options},
        .file = NEW(diags->memory, ini_file),
        .scanner = {options->dialect, file->text.start, arena_uninitialized(diags->memory, file->text.length + 1), 1,
                    false},
    };
    r.file->source = file;
    RESERVE(diags->memory, r.file->lines, file->text.length / 48);
    int failed_at = ini_parse_stream(next_stand_in, &r, on_entry, &r);
    if (failed_at != 0)
        report(diags, CODE_BAD_INPUT, (place){file, 0}, "inih refused this file, with status %d", failed_at);
    return r.file;
}
