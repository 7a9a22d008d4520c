/* Collects the tables of a blob, and lays them out. */
#ifndef CVARC_WRITER_H
#define CVARC_WRITER_H

#include "base/map.h"
#include "base/str.h"
#include "pattern/program.h"

typedef VECTOR(uint32_t) field_list;

typedef struct writer {
    arena *memory;
    buffer text;
    field_list tables[CVB_TABLE_COUNT];
    unsigned char added_columns[CVB_TABLE_COUNT]; /* For tools alone. Set before the table gets a row. */
    map texts, values, patterns, classes, facts;  /* Each to a row plus one. */
    bool details_are_required;
    bool has_short_rules;
} writer;

void writer_start(writer *out, arena *memory);

uint32_t row_count(const writer *out, cvb_table table);

/* Appends as many fields as the table has columns, and returns the row's number. */
uint32_t add_row(writer *out, cvb_table table, const uint32_t *fields);
#define ADD_ROW(out, table, ...) add_row(out, table, (const uint32_t[]){__VA_ARGS__})

/* Each of these stores equal things once, and borrows its text. NULL is the empty text. */
uint32_t add_text(writer *out, const char *text);
uint32_t add_value(writer *out, const char *text);

/* Stores each program once. */
uint32_t add_pattern(writer *out, const pattern_program *program);

uint32_t float_bits(float value);

/* The blob will be at least this large. */
size_t least_size(const writer *out);

/* The finished blob, in `memory`. */
cvc_slice finish_blob(writer *out, arena *memory);

const char *table_name(uint32_t id);

#endif
