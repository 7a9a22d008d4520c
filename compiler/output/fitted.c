/* Lays out text and tables within the terminal's width. */
#include "output/fitted.h"

#include "base/os.h"
#include "rules/value.h"

#include <stdlib.h>

enum { NARROWEST = 40, WIDEST = 10000, LOG_WIDTH = 120, COLUMN_GAP = 2, HANGING_INDENT = 4 };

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
        int widest = 0;
        starts[i] = indent;
        EACH(const table_row, row, *rows) {
            int width = row->cells[1] && row->cells[i] ? width_of(row->cells[i]) : 0;
            widest = width > widest && width <= widest_cell ? width : widest;
            end = width > 0 && indent + width > end ? indent + width : end;
        }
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
