/* Reads and writes CSV. libcsv does not fit: it counts no lines, it takes the rest of the file into a cell such as
 * "a"b, which spreadsheets read as ab, and its licence (LGPL) would put terms on every static build of cvarc. Much of
 * this file finds the header and the separator, which libcsv leaves to its caller. */
#include "base/csv.h"

#include "rules/value.h"

enum { FARTHEST_HEADER = 50 };

typedef struct csv_reader {
    arena *memory;
    const char *at;
    uint32_t line;
    char separator;
    bool quote_is_open;
    bool has_one_column;
} csv_reader;

static void count_line(csv_reader *reader)
{
    reader->line += reader->at[0] == '\n' || (reader->at[0] == '\r' && reader->at[1] != '\n');
}

static const char *read_cell(csv_reader *reader)
{
    const char ends[] = {reader->separator, '\r', '\n', '\0'};
    buffer cell = {.memory = reader->memory};
    reader->at += strspn(reader->at, " ");
    if (*reader->at == '"') {
        for (reader->at++; *reader->at; reader->at++) {
            bool is_doubled_quote = reader->at[0] == '"' && reader->at[1] == '"';
            if (is_doubled_quote)
                reader->at++;
            else if (*reader->at == '"')
                break;
            count_line(reader);
            buffer_add_char(&cell, *reader->at);
        }
        reader->quote_is_open = !*reader->at;
        reader->at += *reader->at == '"';
    }
    size_t length = strcspn(reader->at, ends);
    cvc_slice text = cvc_text_trim(cvc_slice_at(reader->at, length));
    /* Separators at the end of the only column are those of empty cells. */
    while (reader->has_one_column && text.length > 0 && strchr(",;| ", text.start[text.length - 1]))
        text.length--;
    buffer_add(&cell, text);
    reader->at += length;
    return cell.count > 0 ? buffer_text(&cell) : "";
}

/* Returns whether any cell has text. */
static bool read_row(csv_reader *reader, csv_row *row)
{
    bool has_text = false;
    *row = (csv_row){.line = reader->line, .separator = reader->separator};
    do {
        PUSH(reader->memory, row->cells, read_cell(reader));
        has_text |= *LAST(row->cells) != '\0';
    } while (*reader->at == reader->separator && reader->at++);
    for (; *reader->at == '\r' || *reader->at == '\n'; reader->at++)
        count_line(reader);
    return has_text;
}

/* Chooses the separator for a header on this line. False if none gives it a known column. */
static bool try_header(csv_reader *reader, bool (*is_column)(const void *user, const char *name), const void *user)
{
    size_t best = 0;
    for (const char *separator = ",;\t|"; *separator; separator++) {
        arena scratch = {0};
        csv_reader trial = {.memory = &scratch, .at = reader->at, .line = reader->line, .separator = *separator};
        csv_row row;
        size_t known = 0;
        read_row(&trial, &row);
        EACH(const char *, cell, row.cells)
            known += is_column(user, *cell);
        if (known > best) {
            best = known;
            reader->separator = *separator;
            reader->has_one_column = row.cells.count == 1;
        }
        arena_free(&scratch);
    }
    return best > 0;
}

/* A column's name alone on its line may be a title, so it is the header only if no wider one follows. */
static bool find_header(csv_reader *reader, bool (*is_column)(const void *user, const char *name), const void *user)
{
    csv_reader single = {0};
    for (int tries = 0; tries < FARTHEST_HEADER && *reader->at; tries++) {
        bool is_header = try_header(reader, is_column, user);
        if (is_header && !reader->has_one_column)
            return true;
        if (is_header && !single.has_one_column)
            single = *reader;
        for (reader->at += strcspn(reader->at, "\r\n"); *reader->at == '\r' || *reader->at == '\n'; reader->at++)
            count_line(reader);
    }
    if (!single.has_one_column)
        return false;
    /* One column needs no separator, and its cells may hold commas, as "iPhone8,1" does. None holds a tab. */
    *reader = single;
    reader->separator = '\t';
    return true;
}

csv_rows read_csv(diagnostics *diags, source *file, bool (*is_column)(const void *user, const char *name),
                  const void *user)
{
    csv_reader reader = {.memory = diags->memory, .at = file->text.start, .line = 1};
    csv_rows rows = {0};
    for (bool has_header = find_header(&reader, is_column, user); has_header && *reader.at;) {
        csv_row row;
        if (read_row(&reader, &row))
            PUSH(reader.memory, rows, row);
        if (reader.quote_is_open) {
            report(diags, CODE_BAD_INPUT, (place){file, row.line}, "a quote that opens in this row is never closed");
            return (csv_rows){0};
        }
    }
    return rows;
}

void add_csv_cell(buffer *out, const char *text)
{
    bool needs_guard = *text && strchr("=+-@\t\r'", *text) && !cvc_value_fits(cvc_slice_of(text), CVC_TYPE_FLOAT);
    const char *quote = text[strcspn(text, ",;\"\r\n")] ? "\"" : "";
    buffer_add_text(out, quote);
    buffer_add_text(out, needs_guard ? "'" : "");
    for (; *text; text++)
        buffer_add(out, *text == '"' ? cvc_slice_of("\"\"") : cvc_slice_at(text, 1));
    buffer_add_text(out, quote);
}
