/* From a model to the rows of a blob's tables. Only emit/ includes this. */
#ifndef CVARC_EMIT_ROWS_H
#define CVARC_EMIT_ROWS_H

#include "boot/trace.h"
#include "emit/writer.h"

/* Fills three neighbouring columns: the kind of score, and the slice of its thresholds. */
void write_thresholds(writer *out, const thresholds *from, uint32_t *columns);

/* A row for each of the rule's conditions, with the facts and patterns that they need. */
void write_conditions(writer *out, const rule *from);

/* ---- Spans and stacks ----
 * A span is a run of entries under one tag, and a stack is a profile's spans in order. */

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

/* ---- Folding a trace into a stack, whose spans profiles share where they can ---- */

typedef struct folder folder;

/* The trace must come from trace_start_following. The folder lives in the writer's memory. */
folder *new_folder(span_writer *spans, const trace *replay);

/* The row of the stack that leaves every cvar with the values that it has in the trace now. */
uint32_t fold_trace(folder *fold);

/* ---- Patches ----
 * They are the values and limits that lie over a profile's stack while their terms hold. They carry a game's limits
 * and states, and all of an overlay's entries. */

/* When a patch applies. All zero is always. */
typedef struct patch_terms {
    const char *profile;  /* And its descendants. */
    uint32_t state;       /* Its row plus one. */
    const rule *aimed_by; /* Its conditions have to hold. */
} patch_terms;

typedef struct patch_writer {
    span_writer *spans;
    bool is_overlay;   /* A game's stacks hold its profiles' values, so its profiles' patches have only limits. */
    cvc_set_by set_by; /* Of an overlay's entries. */
} patch_writer;

/* A patch for each bucket that the profile's own lists and fragments name, after one for all buckets. */
void write_profile_patches(const patch_writer *out, const profile *from, patch_terms terms);

/* An overlay's section whose keys are cvars. */
void write_section_patch(const patch_writer *out, const setting_list *list);

void write_states(const patch_writer *out, const model *built);

/* All that a game's blob needs for defaults, limits and states; nothing if it has none. `profile_rows` is by profile,
 * and 0 for one that the blob leaves out. */
void write_game_patches(span_writer *spans, const model *built, const uint32_t *profile_rows);

/* A patch that moves the devices which the rule fits to its profile. */
void write_move(const patch_writer *out, const rule *aim);

/* ---- Details ---- */

void write_game_details(writer *out, const model *built);

/* Of an overlay that moves devices to these profiles. */
void write_move_details(writer *out, const name_list *profiles);

/* ---- Texture groups ---- */

/* `profile_rows` has, by profile, its row plus one. Nothing is written for a config without an entry. */
void write_textures(writer *into, const model *from, const uint32_t *profile_rows, bool with_origins);

#endif
