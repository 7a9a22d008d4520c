/* Colour, tables and escapes for what people read in a terminal. */
#include "output/terminal.h"
#include "base/controls.h"
#include "base/csv.h"
#include "base/os.h"
#include "rules/value.h"

#include <limits.h>
#include <stdlib.h>

enum { WIDEST_COLUMN = 60, COLUMN_GAP = 2, ESCAPE_SIZE = sizeof "\\u202e" };

static bool has_colour(FILE *out)
{
    const char *no_colour = getenv("NO_COLOR");
    const char *terminal = getenv("TERM");
    return !(no_colour && *no_colour) && !(terminal && strcmp(terminal, "dumb") == 0) && os_is_terminal(out);
}

/* What stands for a control character. Returns its length. */
static int write_escape(character control, char escape[ESCAPE_SIZE])
{
    if (control.code_point == '\t')
        return snprintf(escape, ESCAPE_SIZE, " ");
    if (control.code_point == '\n')
        return snprintf(escape, ESCAPE_SIZE, "\\n");
    if (control.length == 1)
        return snprintf(escape, ESCAPE_SIZE, "\\x%02x", (unsigned)(uint8_t)control.code_point);
    return snprintf(escape, ESCAPE_SIZE, "\\u%04x", (unsigned)(uint16_t)control.code_point);
}

static void print_escaped(FILE *out, cvc_slice text)
{
    size_t plain = 0;
    while (plain < text.length) {
        character next = first_character(cvc_slice_from(text, plain));
        if (next.is_control) {
            char escape[ESCAPE_SIZE];
            write_escape(next, escape);
            fwrite(text.start, 1, plain, out);
            fputs(escape, out);
            text = cvc_slice_from(text, plain + next.length);
            plain = 0;
        } else {
            plain += next.length;
        }
    }
    fwrite(text.start, 1, plain, out);
}

void print_data(FILE *out, cvc_slice text)
{
    bool has_control = false;
    for (cvc_slice rest = text; rest.length > 0 && !has_control;) {
        character next = first_character(rest);
        has_control = next.is_control;
        rest = cvc_slice_from(rest, next.length);
    }
    if (has_control && os_is_terminal(out))
        print_escaped(out, text);
    else
        fwrite(text.start, 1, text.length, out);
}

void print_styled(FILE *out, style look, const char *text)
{
    static const char *const codes[] = {"", "1", "2", "1;31", "1;33", "1;32", "36"};
    bool is_styled = look != PLAIN && has_colour(out);
    if (is_styled)
        fprintf(out, "\033[%sm", codes[look]);
    print_escaped(out, cvc_slice_of(text));
    if (is_styled)
        fputs("\033[0m", out);
}

void print_line(arena *memory, FILE *out, style look, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    print_styled(out, look, arena_vformat(memory, format, arguments));
    va_end(arguments);
    fputc('\n', out);
}

const char *short_place_text(arena *memory, place at)
{
    if (!at.file || !at.file->is_engine || at.line == 0)
        return place_text(memory, at);
    return arena_format(memory, "%s:%u", at.file->origin, (unsigned)at.line);
}

int width_of(const char *text)
{
    int width = 0;
    for (cvc_slice rest = cvc_slice_of(text); rest.length > 0;) {
        char escape[ESCAPE_SIZE];
        character next = first_character(rest);
        width += next.is_control ? write_escape(next, escape) : 1;
        rest = cvc_slice_from(rest, next.length);
    }
    return width;
}

/* Of a column's cells, the widest that is within a limit. A row's only cell is in no column. */
static int column_width(const table *rows, size_t column, int limit)
{
    int widest = 0;
    EACH(const table_row, row, *rows) {
        int width = row->cells[1] && row->cells[column] ? width_of(row->cells[column]) : 0;
        if (width > widest && width <= limit)
            widest = width;
    }
    return widest;
}

void print_table(FILE *out, const table *rows, int indent)
{
    int widths[MOST_COLUMNS];
    for (size_t i = 0; i < MOST_COLUMNS; i++)
        widths[i] = column_width(rows, i, WIDEST_COLUMN);
    EACH(const table_row, row, *rows) {
        int owed = indent;
        for (size_t i = 0; i < MOST_COLUMNS && row->cells[i]; i++) {
            if (*row->cells[i]) {
                fprintf(out, "%*s", owed, "");
                print_styled(out, row->looks[i], row->cells[i]);
                owed = 0;
            }
            int spare = widths[i] - width_of(row->cells[i]);
            owed += (spare > 0 ? spare : 0) + COLUMN_GAP;
        }
        fputc('\n', out);
        if (row->below) {
            fprintf(out, "%*s", indent + widths[0] + COLUMN_GAP, "");
            print_styled(out, DIM, row->below);
            fputc('\n', out);
        }
    }
}

void print_tsv_row(FILE *out, const char *const *cells, size_t count)
{
    static const char special[] = "\t\n\r\\";
    for (size_t i = 0; i < count; i++) {
        for (const char *at = cells[i]; *at;) {
            size_t length = strcspn(at, special);
            print_data(out, cvc_slice_at(at, length));
            at += length;
            if (*at)
                fprintf(out, "\\%c", "tnr\\"[strchr(special, *at++) - special]);
        }
        fputc(i + 1 < count ? '\t' : '\n', out);
    }
}

void print_csv_cells(const char *const *cells, size_t count)
{
    arena scratch = {0};
    buffer row = {.memory = &scratch};
    for (size_t i = 0; i < count; i++) {
        buffer_add_text(&row, i > 0 ? "," : "");
        add_csv_cell(&row, cells[i]);
    }
    print_data(stdout, buffer_slice(&row));
    putchar('\n');
    arena_free(&scratch);
}

void json_print(arena *memory, cJSON *root)
{
    fputs(json_finish(memory, root, true), stdout);
}

/* ---- Within the terminal's width ---- */

enum { NARROWEST = 40, WIDEST = 10000, LOG_WIDTH = 120, HANGING_INDENT = 4 };

int output_width(void)
{
    const char *given = getenv("COLUMNS");
    int32_t width = given ? cvc_value_parse_int(cvc_slice_of(given)) : 0;
    if (width <= 0)
        width = (int32_t)os_terminal_width(stdout);
    return width > 0 ? cvc_value_clamp(width, NARROWEST, WIDEST) : LOG_WIDTH;
}

typedef struct line_writer {
    arena *memory;
    int width, column;
    int margin; /* Where a line starts after a break. */
} line_writer;

static void move_to(line_writer *out, int column)
{
    printf("%*s", column - out->column, "");
    out->column = column;
}

static void end_line(line_writer *out)
{
    putchar('\n');
    out->column = 0;
}

/* A word that is wider than the terminal stays whole, since it may be a path or a name to copy. */
static void write_words(line_writer *out, style look, const char *text)
{
    for (const char *at = text; *at;) {
        size_t spaces = strspn(at, " ");
        size_t length = spaces + strcspn(at + spaces, " ");
        const char *word = arena_copy(out->memory, cvc_slice_at(at, length));
        if (at > text && out->column + width_of(word) > out->width) {
            end_line(out);
            move_to(out, out->margin);
            word += spaces;
        }
        print_styled(stdout, look, word);
        out->column += width_of(word);
        at += length;
    }
}

void print_wrapped(arena *memory, int indent, style look, const char *text)
{
    line_writer out = {.memory = memory, .width = output_width(), .margin = indent + HANGING_INDENT};
    move_to(&out, indent);
    write_words(&out, look, text);
    end_line(&out);
}

/* Finds where each column starts, if cells wider than `widest_cell` do not widen it. Gives the longest row's end. */
static int place_columns(const table *rows, int indent, int widest_cell, int starts[MOST_COLUMNS])
{
    int end = indent;
    for (size_t i = 0; i < MOST_COLUMNS; i++) {
        int widest = column_width(rows, i, widest_cell);
        int longest = column_width(rows, i, INT_MAX);
        starts[i] = indent;
        if (longest > 0 && indent + longest > end)
            end = indent + longest;
        indent += widest > 0 ? widest + COLUMN_GAP : 0;
    }
    return end;
}

bool table_fits(const table *rows, int indent)
{
    int starts[MOST_COLUMNS];
    return place_columns(rows, indent, WIDEST, starts) <= output_width();
}

/* In its column; or else, for prose, broken within that; or else as near to it as fits; or else on the next line. */
static void write_cell(line_writer *out, int start, style look, const char *text, int indent)
{
    enum { LEAST_ROOM_FOR_PROSE = 36 };
    int earliest = out->column > 0 ? out->column + COLUMN_GAP : start;
    int latest = out->width - width_of(text);
    int column = start > earliest ? start : earliest;
    bool breaks_in_place = strchr(text, ' ') && out->width - column >= LEAST_ROOM_FOR_PROSE;
    if (column > latest && !breaks_in_place && out->column > 0) {
        column = latest;
        if (latest < earliest) {
            end_line(out);
            column = indent + HANGING_INDENT;
        }
    }
    move_to(out, column);
    out->margin = column + COLUMN_GAP;
    write_words(out, look, text);
}

void print_fitted_table(arena *memory, const table *rows, int indent)
{
    enum { STEP = 4 };
    line_writer out = {.memory = memory, .width = output_width()};
    int starts[MOST_COLUMNS];
    /* A few long cells should not push every row's later columns off the line. */
    int widest_cell = out.width;
    while (place_columns(rows, indent, widest_cell, starts) > out.width && widest_cell > out.width * 2 / 3)
        widest_cell -= STEP;
    EACH(const table_row, row, *rows) {
        for (size_t i = 0; i < MOST_COLUMNS && row->cells[i]; i++)
            if (*row->cells[i])
                write_cell(&out, starts[i], row->looks[i], row->cells[i], indent);
        end_line(&out);
        if (row->below)
            print_wrapped(memory, indent + HANGING_INDENT, DIM, row->below);
    }
}
