/* Text for people: colour, columns, and users' text made harmless to a terminal. */
#ifndef CVARC_TERMINAL_H
#define CVARC_TERMINAL_H

#include "base/json.h"

#include <stdio.h>

typedef enum style { PLAIN, BOLD, DIM, RED, YELLOW, GREEN, CYAN } style;

/* Writes control characters as escapes. Styles apply only on a terminal, and not under NO_COLOR. */
void print_styled(FILE *out, style look, const char *text);

/* One line of that, with its line end. */
void print_line(arena *memory, FILE *out, style look, const char *format, ...) PRINTF_LIKE(4, 5);

/* Part of a machine format: exact in a file or a pipe, and with escapes for control characters on a terminal. */
void print_data(FILE *out, cvc_slice text);

/* How many columns print_styled takes for the text. */
int width_of(const char *text);

/* As place_text, but one of the engine's files starts at "Engine/", since its whole path would wreck the columns. */
const char *short_place_text(arena *memory, place at);

enum { MOST_COLUMNS = 8 };

typedef struct table_row {
    const char *cells[MOST_COLUMNS]; /* Up to the first NULL. */
    style looks[MOST_COLUMNS];
    const char *below; /* A dim line under the row, or NULL. */
} table_row;

typedef VECTOR(table_row) table;

/* A very long cell, or a row's only one, does not widen its column. */
void print_table(FILE *out, const table *rows, int indent);

/* Tab, line ends and backslash are escaped. */
void print_tsv_row(FILE *out, const char *const *cells, size_t count);

/* To standard output. */
void print_csv_cells(const char *const *cells, size_t count);

/* To standard output. Frees `root`. */
void json_print(arena *memory, cJSON *root);

/* ---- On standard output, broken into lines that fit the terminal. Nothing is cut off ---- */

/* COLUMNS, or else the terminal's width, or else a width that suits a log. */
int output_width(void);

/* Breaks at spaces. Later lines are indented further. */
void print_wrapped(arena *memory, int indent, style look, const char *text);

/* Whether print_fitted_table would keep each row on one line. */
bool table_fits(const table *rows, int indent);

/* As print_table, but a cell that has no room goes on a line of its own. */
void print_fitted_table(arena *memory, const table *rows, int indent);

#endif
