#include "base/csv.h"

#include "value.h"

enum { FARTHEST_HEADER = 50 };

typedef struct csv_reader {
    arena *memory;
    const char *at;
    uint32_t line;
    char separator;
    bool quote_is_open;
} csv_reader;

static void count_line(csv_reader *r)
{
    r->line += r->at[0] == '\n' || (r->at[0] == '\r' && r->at[1] != '\n');
}

static const char *read_cell(csv_reader *r)
{
    const char ends[] = {r->separator, '\r', '\n', '\0'};
    buffer cell = {.memory = r->memory};
    r->at += strspn(r->at, " ");
    if (*r->at == '"') {
        for (r->at++; *r->at && (*r->at != '"' || r->at[1] == '"'); r->at += *r->at == '"' ? 2 : 1) {
            count_line(r);
            buffer_add_char(&cell, *r->at);
        }
        r->quote_is_open = !*r->at;
        r->at += *r->at == '"';
    }
    size_t length = strcspn(r->at, ends);
    buffer_add(&cell, cvc_text_trim(cvc_slice_at(r->at, length)));
    r->at += length;
    return cell.count > 0 ? buffer_text(&cell) : "";
}

/* Returns whether any cell has text. */
static bool read_row(csv_reader *r, csv_row *row)
{
    bool has_text = false;
    *row = (csv_row){.line = r->line};
    do {
        PUSH(r->memory, row->cells, read_cell(r));
        has_text |= *LAST(row->cells) != '\0';
    } while (*r->at == r->separator && r->at++);
    for (; *r->at == '\r' || *r->at == '\n'; r->at++)
        count_line(r);
    return has_text;
}

static bool find_header(csv_reader *r, bool (*is_column)(const void *user, const char *name), const void *user)
{
    for (int tries = 0; tries < FARTHEST_HEADER && *r->at; tries++) {
        size_t best = 0;
        for (const char *separator = ",;\t|"; *separator; separator++) {
            arena scratch = {0};
            csv_reader trial = {&scratch, r->at, r->line, *separator, false};
            csv_row row;
            size_t known = 0;
            read_row(&trial, &row);
            EACH(const char *, cell, row.cells)
                known += is_column(user, *cell);
            r->separator = (char)(known > best ? *separator : r->separator);
            best = known > best ? known : best;
            arena_free(&scratch);
        }
        if (best > 0)
            return true;
        for (r->at += strcspn(r->at, "\r\n"); *r->at == '\r' || *r->at == '\n'; r->at++)
            count_line(r);
    }
    return false;
}

csv_rows read_csv(diagnostics *diags, source *file, bool (*is_column)(const void *user, const char *name),
                  const void *user)
{
    csv_reader r = {diags->memory, file->text.start, 1, ',', false};
    csv_rows rows = {0};
    for (bool has_header = find_header(&r, is_column, user); has_header && *r.at;) {
        csv_row row;
        if (read_row(&r, &row))
            PUSH(r.memory, rows, row);
        if (r.quote_is_open) {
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
