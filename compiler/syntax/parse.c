/* Picks the logical lines that the dialect takes for headers and entries, and has inih parse the headers.
 * The entries wait for lines_of_block. */
#include "syntax/parse.h"

#include "base/caps.h"
#include "syntax/inih_feed.h"

enum { USUAL_BYTES_PER_ENTRY = 32 };

typedef struct ini_reading {
    arena *memory;
    ini_file *file;
    line_scanner scanner;
    logical_line line;
    map keyed_arrays;
    size_t keying_lines;
} ini_reading;

static uint32_t line_offset(const ini_reading *reading)
{
    return (uint32_t)(reading->line.raw.start - reading->file->source->text.start);
}

static void stop_reading(ini_reading *reading, ini_failure failure)
{
    reading->file->failure = failure;
    reading->file->failed_line = reading->line.number;
}

static void add_block(void *user, const char *section)
{
    ini_reading *reading = user;
    PUSH(reading->memory, reading->file->blocks,
         (ini_block){.section = section,
                     .number = reading->line.number,
                     .offset = line_offset(reading),
                     .first = (uint32_t)reading->file->lines.count});
}

/* Every section is compared with each `*` line, and a new field indexes a whole array again. */
static void count_keying_line(ini_reading *reading)
{
    ini_file *file = reading->file;
    const ini_line *entry = lines_of_block(file, &(ini_block){.first = (uint32_t)file->lines.count - 1, .count = 1});
    LAST(file->blocks).has_family_rule |= entry->op == '*';
    const char *key = arena_format(reading->memory, "%s\n%s", LAST(file->blocks).section, entry->key);
    bool is_repeat = !map_add(reading->memory, &reading->keyed_arrays, key);
    if ((is_repeat || entry->op == '*') && ++reading->keying_lines > MAX_KEYING_LINES)
        stop_reading(reading, INI_TOO_MANY_KEYING_LINES);
}

static void add_entry(ini_reading *reading)
{
    ini_file *file = reading->file;
    PUSH(reading->memory, file->lines,
         (ini_line){.unparsed = reading->line.text,
                    .number = reading->line.number,
                    .offset = line_offset(reading),
                    .is_leftover = reading->line.follows_bar});
    LAST(file->blocks).count++;

    const char *key = reading->line.text;
    while (cvc_text_is_space(*key))
        key++;
    char op = take_operator(file, &key);
    if (op == '*' || op == '@')
        count_keying_line(reading);
}

static bool is_entry(const ini_file *file, const logical_line *line)
{
    const dialect *rules = file->dialect;
    char first = line->text[0];
    if (first == ';' || file->blocks.count == 0 || (first == '=' && rules->reads_as_meant))
        return false;
    if (first == '=' && rules->equals_extends_last_key)
        return LAST(file->blocks).count > 0;
    return (first == '!' && rules->reads_as_meant) || memchr(line->text, '=', line->length);
}

static bool is_usual(const logical_line *line, bool holds_entry)
{
    char first = line->text[0];
    bool starts_like_key = cvc_text_is_word(first) || first == '+' || first == '-' || first == '.';
    return (first == ';' || (holds_entry && starts_like_key)) && !was_reshaped(line);
}

/* Sets aside the entries that it passes on the way. */
static fed_kind next_header(void *user, char **text)
{
    ini_reading *reading = user;
    ini_file *file = reading->file;
    logical_line *line = &reading->line;
    while (file->failure == INI_IS_WHOLE && next_logical_line(&reading->scanner, line)) {
        if (line->length > MAX_LINE_SIZE) {
            stop_reading(reading, INI_LINE_TOO_LONG);
            break;
        }
        bool opens_block = is_header(line);
        bool holds_entry = !opens_block && is_entry(file, line);
        if (!is_usual(line, holds_entry) || (file->blocks.count == 0 && is_disabled_header(line))) {
            PUSH(reading->memory, file->unusual_lines, *line);
            LAST(file->unusual_lines).text = arena_copy(reading->memory, cvc_slice_at(line->text, line->length));
        }
        if (opens_block || holds_entry)
            reading->scanner.out += line->length + 1;
        if (holds_entry)
            add_entry(reading);
        if (opens_block) {
            *text = line->text;
            return FED_HEADER;
        }
    }
    return FED_END;
}

ini_file *read_ini(arena *memory, source *file, const dialect *rules, bool is_raw)
{
    ini_file *parsed = NEW(memory, ini_file);
    *parsed = (ini_file){.source = file, .dialect = rules, .is_raw = is_raw};
    RESERVE(memory, parsed->lines, file->text.length / USUAL_BYTES_PER_ENTRY);
    char *room = arena_uninitialized(memory, file->text.length + 1);
    ini_reading reading = {
        .memory = memory,
        .file = parsed,
        .scanner = {.dialect = rules, .next = file->text.start, .out = room, .number = 1},
    };
    if (!feed_inih(&(inih_client){.user = &reading, .next_line = next_header, .on_header = add_block}))
        stop_reading(&reading, INI_REFUSED);
    return parsed;
}

void report_ini_findings(diagnostics *diags, const ini_file *file, const ini_options *options)
{
    if (options->relevance_of)
        warn_of_traps(diags, file, options);
    place at = {file->source, file->failed_line};
    if (file->failure == INI_LINE_TOO_LONG)
        report(diags, CODE_LIMIT, at, "this logical line is longer than the limit of %d MiB", MAX_LINE_SIZE / MEBIBYTE);
    else if (file->failure == INI_TOO_MANY_KEYING_LINES)
        report(diags, CODE_LIMIT, at, "this file has more than the limit of %d '*' lines and repeated '@' lines",
               MAX_KEYING_LINES);
    else if (file->failure == INI_REFUSED)
        report(diags, CODE_BAD_INPUT, at, "the inih library did not parse this; cvarc needs a default build of it");
}

ini_file *parse_ini(diagnostics *diags, source *file, const ini_options *options)
{
    ini_file *parsed = read_ini(diags->memory, file, options->dialect, options->is_raw);
    report_ini_findings(diags, parsed, options);
    return parsed;
}
