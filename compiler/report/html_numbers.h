/* The lists of numbers that make up most of the report's data. They go into the JSON as ready text, because cJSON would
 * print each number as a double, and read it back to check. */
#ifndef CVARC_OUTPUT_HTML_NUMBERS_H
#define CVARC_OUTPUT_HTML_NUMBERS_H

#include "base/json.h"
#include "base/map.h"

typedef VECTOR(uint32_t) number_list;

/* Lists that are stored once each, and numbered from 1. List 0 is empty. All zero is an empty table. */
typedef struct number_table {
    map ids;
    buffer text;
} number_table;

/* A number for each boot, stored where it changes. All zero is 0 for every boot. */
typedef struct timeline {
    number_list changes; /* Pairs: the boots since the change before, and the number from there on. */
    uint32_t boot, number;
} timeline;

uint32_t intern_numbers(arena *memory, number_table *table, const number_list *numbers);

/* Boots must come in order. */
void extend_timeline(arena *memory, timeline *line, uint32_t boot, uint32_t number);

/* Each adds to an object under `key`, or to an array if `key` is NULL. */
void json_numbers(cJSON *parent, const char *key, const number_list *numbers);
void json_number_table(cJSON *parent, const char *key, number_table *table);

#endif
