#include "output/terminal.h"

#include "base/os.h"

#include <stdlib.h>

enum { WIDEST_COLUMN = 60, COLUMN_GAP = 2 };

static bool has_colour(FILE *out)
{
    const char *no_colour = getenv("NO_COLOR");
    const char *terminal = getenv("TERM");
    return !(no_colour && *no_colour) && !(terminal && strcmp(terminal, "dumb") == 0) && os_is_terminal(out);
}

static bool is_control(unsigned char c)
{
    return c < ' ' || c == 0x7F;
}

void print_styled(FILE *out, style look, const char *text)
{
    static const char *const codes[] = {"", "1", "2", "1;31", "1;33", "1;32", "36"};
    bool is_styled = look != PLAIN && has_colour(out);
    if (is_styled)
        fprintf(out, "\033[%sm", codes[look]);
    while (*text) {
        size_t length = 0;
        while (!is_control((unsigned char)text[length]))
            length++;
        fwrite(text, 1, length, out);
        text += length;
        if (*text == '\t')
            fputc(' ', out);
        else if (*text == '\n')
            fputs("\\n", out);
        else if (*text)
            fprintf(out, "\\x%02x", (unsigned char)*text);
        text += *text != '\0';
    }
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

static int width_of(const char *text)
{
    int width = 0;
    for (; *text; text++)
        width += ((unsigned char)*text & 0xC0) != 0x80;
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
            fwrite(at, 1, length, out);
            at += length;
            if (*at)
                fprintf(out, "\\%c", "tnr\\"[strchr(special, *at++) - special]);
        }
        fputc(i + 1 < count ? '\t' : '\n', out);
    }
}
