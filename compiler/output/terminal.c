/* Colour, tables and escapes for what people read in a terminal. */
#include "output/terminal.h"

#include "base/controls.h"
#include "base/csv.h"
#include "base/os.h"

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

void print_table(FILE *out, const table *rows, int indent)
{
    int widths[MOST_COLUMNS] = {0};
    EACH(const table_row, row, *rows) {
        for (size_t i = 0; row->cells[1] && i < MOST_COLUMNS && row->cells[i]; i++) {
            int width = width_of(row->cells[i]);
            widths[i] = width > widths[i] && width <= WIDEST_COLUMN ? width : widths[i];
        }
    }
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
