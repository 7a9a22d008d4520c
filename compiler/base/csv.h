/* CSV as spreadsheets save it. */
#ifndef CVARC_CSV_H
#define CVARC_CSV_H

#include "base/findings/diagnostics.h"

typedef struct csv_row {
    name_list cells; /* Trimmed, unless quoted. */
    uint32_t line;
    char separator;
} csv_row;

typedef VECTOR(csv_row) csv_rows;

/* The first row is the header: the first line with a cell that `is_column` knows. The separator is whichever of comma,
 * semicolon, tab and bar gives it the most such cells. Lines above it, such as a title, and empty rows are left out.
 * Under a header of one cell, only a tab separates.
 * Gives no rows if there is no header, or after reporting a quote that is never closed. */
csv_rows read_csv(diagnostics *diags, source *file, bool (*is_column)(const void *user, const char *name),
                  const void *user);

/* Quotes the cell if need be, and guards it with an apostrophe if a spreadsheet would take it for a formula. */
void add_csv_cell(buffer *out, const char *text);

#endif
