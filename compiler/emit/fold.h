/* Folds a trace into spans: runs of entries under one tag, which profiles share. */
#ifndef CVARC_FOLD_H
#define CVARC_FOLD_H

#include "boot/trace.h"
#include "emit/writer.h"

typedef struct folder {
    writer *writer;
    bool with_origins;
    uint32_t *name_rows; /* By cvar: its row plus one. */
    uint64_t *settled;   /* By cvar: the stamp of the pass that has met the entry that it holds. */
    uint64_t *listed;    /* By cvar: scratch for comparing two levels. */
    uint64_t stamp, listed_stamp;
    struct list_facts *lists; /* By the id of a list's first setting. */
    struct group_mark *groups;
    VECTOR(uintptr_t) key;
    map variants, spans_by_content, stacks, coverings;
    setting_refs kept, dropped;
    field_list content, refs;
} folder;

void fold_start(folder *f, writer *w, const model *m, bool with_origins);

uint32_t add_name(folder *f, const cvar *named);

/* The row of the stack that leaves every cvar with the values that it has in the trace, which must be focused. */
uint32_t fold_trace(folder *f, const trace *t);

/* The span of a level, less the entries that their cvars refuse. `list` may be NULL. */
uint32_t fold_level(folder *f, const setting_list *list);

#endif
