/* Reads a cvar dump, in Unreal's quoting or in ours. */
#include "syntax/dump.h"

#include "base/csv.h"

enum { FARTHEST_HEADER = 50, LONGEST_HEADER = 200 };
enum { NAME, VALUE, SETBY, TYPE, DEFAULT, MINIMUM, MAXIMUM, FLAGS, HELP, COLUMNS };

static const char *const COLUMN_NAMES[COLUMNS] = {"NAME", "VALUE", "SETBY", "TYPE", "DEFAULT",
                                                  "MIN",  "MAX",   "FLAGS", "HELP"};

/* One way of reading the file. */
typedef struct attempt {
    dump_rows rows;
    const char *problem; /* NULL if every row was read. */
    uint32_t problem_line;
    bool has_quoted_value;
} attempt;

static bool is_header(cvc_slice line)
{
    bool found = line.length < LONGEST_HEADER;
    for (size_t column = NAME; found && column <= SETBY; column++)
        found = cvc_text_contains(line, cvc_slice_of(COLUMN_NAMES[column]));
    return found;
}

bool is_dump(const source *file)
{
    const char *at = file->text.start;
    for (int line = 0; line < FARTHEST_HEADER && *at; line++)
        if (is_header(take_line(&at)))
            return true;
    return false;
}

static bool read_tag(cvc_slice text, cvc_set_by *tag)
{
    char name[LONGEST_HEADER];
    if (text.length >= sizeof name)
        return false;
    memcpy(name, text.start, text.length);
    name[text.length] = '\0';
    return cvc_set_by_from_name(name, tag) == CVC_OK && *tag <= CVC_BY_CONSOLE;
}

/* A spreadsheet would run these as formulas, so our runtime puts an apostrophe in front. */
static const char *unguarded(const char *cell)
{
    return cell && cell[0] == '\'' && cell[1] && strchr("=+-@\t\r'", cell[1]) ? cell + 1 : cell;
}

static void add_row(arena *memory, attempt *into, dump_row row)
{
    row.value = unguarded(row.value);
    if (!has_suffix(row.name, " [SHADOW]") && !has_suffix(row.name, " [DEPRECATED]"))
        PUSH(memory, into->rows, row);
}

static attempt failed_at(uint32_t line, const char *problem)
{
    return (attempt){.problem = problem, .problem_line = line};
}

/* ---- Unreal's ---- */

static bool starts_with_escaped_break(cvc_slice text)
{
    return text.length >= 2 && text.start[0] == '\\' && text.start[1] == 'n';
}

/* Each break in help is an escaped LF, a raw CR, or one after the other. */
static const char *with_line_breaks(arena *memory, cvc_slice text)
{
    buffer out = {.memory = memory};
    while (text.length > 0) {
        size_t length = 0;
        while (length < text.length && (text.start[length] == '\r' || text.start[length] == '\n'))
            length++;
        length += starts_with_escaped_break(cvc_slice_from(text, length)) ? 2 : 0;
        buffer_add(&out, length > 0 ? cvc_slice_of("\n") : cvc_slice_at(text.start, 1));
        text = cvc_slice_from(text, length > 0 ? length : 1);
    }
    return buffer_text(&out);
}

/* Unreal escapes only LF, so a CR in help stays in the row, where an editor may turn it into any line end. */
static bool help_goes_on(cvc_slice row)
{
    const char *end = row.start + row.length;
    const char *next = end + strspn(end, "\r\n");
    bool is_bare_return = end[0] == '\r' && end[1] != '\n';
    cvc_slice text = cvc_text_trim(row);
    bool is_closed = text.start[text.length - 1] == '"';
    return strncmp(next, "\\n", 2) == 0 || (is_bare_return && !is_closed);
}

/* Counts the lines that it takes in *number. */
static cvc_slice take_row(const char **at, bool has_help, uint32_t *number)
{
    cvc_slice row = take_line(at);
    bool opens_help = has_help && cvc_text_contains(row, cvc_slice_of(",\""));
    for (++*number; opens_help && help_goes_on(row);) {
        cvc_slice line;
        do {
            line = take_line(at);
            ++*number;
        } while (**at && cvc_text_trim(line).length == 0);
        row.length = (size_t)(line.start + line.length - row.start);
    }
    return cvc_text_trim(row);
}

/* The value may hold commas, so it runs up to the first tag that ends the line or precedes the quoted help. */
static bool read_plain_row(arena *memory, cvc_slice rest, bool has_help, dump_row *row)
{
    cvc_slice name;
    cvc_slice cell;
    if (!cvc_text_cut(&rest, ',', &name) || name.length == 0 || *name.start == '"')
        return false;
    const char *value = rest.start;
    for (bool has_more = cvc_text_cut(&rest, ',', &cell); has_more;) {
        has_more = cvc_text_cut(&rest, ',', &cell);
        bool help_follows = rest.length >= 2 && rest.start[0] == '"' && rest.start[rest.length - 1] == '"';
        if ((has_help ? help_follows : !has_more) && read_tag(cvc_text_trim(cell), &row->set_by)) {
            row->name = arena_copy(memory, cvc_text_trim(name));
            row->value = arena_copy(memory, cvc_slice_at(value, (size_t)(cell.start - value) - 1));
            row->help = has_help ? with_line_breaks(memory, cvc_text_unquote(rest)) : NULL;
            return true;
        }
    }
    return false;
}

static attempt read_as_unreal(arena *memory, const source *file)
{
    const char *at = file->text.start;
    cvc_slice header = cvc_slice_of("");
    uint32_t number = 0;
    for (; *at && !is_header(header); number++)
        header = cvc_text_trim(take_line(&at));
    bool has_help = cvc_text_equals(header, "NAME,VALUE,SETBY,HELP");
    if (!has_help && !cvc_text_equals(header, "NAME,VALUE,SETBY"))
        return failed_at(0, "");
    attempt result = {0};
    while (*at) {
        dump_row row = {.line = number + 1};
        cvc_slice line = take_row(&at, has_help, &number);
        if (line.length == 0)
            continue;
        if (!read_plain_row(memory, line, has_help, &row))
            return failed_at(row.line, "this row is not a name, a value and a set-by tag such as Constructor");
        result.has_quoted_value |= *row.value == '"';
        add_row(memory, &result, row);
    }
    return result;
}

/* ---- Ours, and either one after a spreadsheet has saved it ---- */

static size_t column_of(const char *name)
{
    size_t column = 0;
    while (column < COLUMNS && !same_name(name, COLUMN_NAMES[column]))
        column++;
    return column;
}

static bool is_column(const void *user, const char *name)
{
    (void)user;
    return column_of(name) <= SETBY;
}

static const char *read_cells(const csv_row *header, const csv_row *from, dump_row *row)
{
    const char *cells[COLUMNS + 1] = {0};
    for (size_t i = 0; i < from->cells.count; i++) {
        if (i < header->cells.count)
            cells[column_of(header->cells.items[i])] = from->cells.items[i];
        else if (*from->cells.items[i])
            return "this row has more cells than the header";
    }
    *row = (dump_row){.name = unguarded(cells[NAME]),
                      .value = cells[VALUE],
                      .type = cells[TYPE],
                      .default_text = unguarded(cells[DEFAULT]),
                      .min = cells[MINIMUM],
                      .max = cells[MAXIMUM],
                      .flags = cells[FLAGS],
                      .help = unguarded(cells[HELP]),
                      .line = from->line};
    if (!cells[NAME] || !*cells[NAME] || !cells[VALUE] || !cells[SETBY])
        return "this row lacks its NAME, its VALUE or its SETBY";
    return read_tag(cvc_slice_of(cells[SETBY]), &row->set_by) ? NULL : "this row's SETBY is no tag such as Constructor";
}

static attempt read_as_standard(arena *memory, source *file)
{
    diagnostics *quiet = NEW(memory, diagnostics);
    diagnostics_start(quiet, memory);
    csv_rows table = read_csv(quiet, file, is_column, NULL);
    if (quiet->findings.count > 0)
        return failed_at(quiet->findings.items[0]->at.line, quiet->findings.items[0]->message);
    if (table.count == 0)
        return failed_at(0, "there is no header with the columns NAME, VALUE and SETBY");
    attempt result = {0};
    for (size_t i = 1; i < table.count; i++) {
        dump_row row;
        const char *problem = read_cells(&table.items[0], &table.items[i], &row);
        if (problem)
            return failed_at(table.items[i].line, problem);
        add_row(memory, &result, row);
    }
    return result;
}

bool read_dump(diagnostics *diags, source *file, dump_rows *rows)
{
    /* Both kinds can have the same header. The reading that gets further is the right one. */
    attempt chosen = read_as_unreal(diags->memory, file);
    if (chosen.problem || chosen.has_quoted_value) {
        attempt standard = read_as_standard(diags->memory, file);
        if (!standard.problem || (chosen.problem && standard.problem_line >= chosen.problem_line))
            chosen = standard;
    }
    if (chosen.problem)
        report(diags, CODE_BAD_INPUT, (place){file, chosen.problem_line}, "%s", chosen.problem);
    *rows = chosen.rows;
    return !chosen.problem;
}
