/* Text and tables on standard output, broken into lines that fit the terminal. Nothing is cut off. */
#ifndef CVARC_OUTPUT_FITTED_H
#define CVARC_OUTPUT_FITTED_H

#include "output/terminal.h"

/* COLUMNS, or else the terminal's width, or else a width that suits a log. */
int output_width(void);

/* Breaks at spaces. Later lines are indented further. */
void print_wrapped(arena *memory, int indent, style look, const char *text);

/* Whether print_fitted_table would keep each row on one line. */
bool table_fits(const table *rows, int indent);

/* As print_table, but a cell that has no room goes on a line of its own. */
void print_fitted_table(arena *memory, const table *rows, int indent);

#endif
