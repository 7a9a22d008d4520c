/* What the files of report/ share while they record a project. Only they include this. */
#ifndef CVARC_REPORT_RECORDING_H
#define CVARC_REPORT_RECORDING_H

#include "base/json.h"
#include "boot/trace.h"
#include "report/report.h"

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

/* Texts, sets, explanations and other lists are each stored once, and named by their index. */
struct page {
    arena *memory;
    cJSON *root, *platforms, *texts;
    map text_ids;
    number_table sets, explanations, lists;
    map profile_files; /* The parsed files that can have profiles, by source. */
};

/* ---- packing.c ---- */

/* 0 for NULL. */
uint32_t page_text(page *out, const char *text);

/* Appends its file and its line. */
void page_place(page *out, arena *memory, number_list *numbers, place at);

uint32_t intern_numbers(arena *memory, number_table *table, const number_list *numbers);

/* Boots must come in order. */
void extend_timeline(arena *memory, timeline *line, uint32_t boot, uint32_t number);

/* Each adds to an object under `key`, or to an array if `key` is NULL. */
void json_numbers(cJSON *parent, const char *key, const number_list *numbers);
void json_number_table(cJSON *parent, const char *key, number_table *table);

/* ---- explanations.c ---- */

typedef struct value_recorder value_recorder;

/* NULL after reporting why. */
value_recorder *start_recording_values(page *out, arena *scratch, const model *built);

/* The trace in which to replay the boots. It follows only the cvars that can differ between them. */
trace *recorded_trace(const value_recorder *recorder);

/* The trace's present boot. They are numbered from 0, without gaps. */
void record_values(value_recorder *recorder, uint32_t boot);

const timeline *recorded_timeline(const value_recorder *recorder, const cvar *target);

#endif
