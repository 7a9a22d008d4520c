/* Writes spans and stacks. A span is a run of entries under one tag, and a stack is a profile's spans in order.
 * Equal ones are stored once. */
#ifndef CVARC_EMIT_SPANS_H
#define CVARC_EMIT_SPANS_H

#include "boot/trace.h"
#include "emit/writer.h"

typedef struct span_writer {
    writer *writer;
    bool with_origins;
    uint32_t *name_rows; /* By cvar: its row plus one. */
    map spans, stacks;   /* From the content to the row plus one. */
    field_list content;  /* Scratch. */
    setting_refs level;  /* Scratch. */
} span_writer;

void span_writer_start(span_writer *spans, writer *out, const model *built, bool with_origins);

/* Each of these returns a row. */
uint32_t add_name(span_writer *spans, const cvar *named);
uint32_t add_span(span_writer *spans, const setting_refs *entries, cvc_set_by set_by);
uint32_t add_entries(span_writer *spans, const setting_refs *entries); /* The first, of a run in no span. */
uint32_t add_stack(span_writer *spans, const field_list *spans_last_first);

/* The span of a level, less the entries that their cvars refuse. `list` may be NULL. */
uint32_t add_level_span(span_writer *spans, const setting_list *list);

#endif
