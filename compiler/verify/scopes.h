/* A log names no file and closes no section. This gives its lines and the trace's events a common address. */
#ifndef CVARC_VERIFY_SCOPES_H
#define CVARC_VERIFY_SCOPES_H

#include "verify/verify.h"

/* One section in one step of boot. The system settings and the profile are scopes without a name. */
typedef struct scope {
    const char *name;
    step step;
    const event *selector; /* Of a level: the set of its group. */
    bool is_logged;
} scope;

/* Equal entries of one scope are one expectation. */
typedef struct expectation {
    const event *event;
    const scope *scope;
    bool is_seen;
} expectation;

typedef struct scope_index {
    const trace *trace;
    VECTOR(scope *) levels; /* Those that the trace applies, in order. */
    expectation **by_event; /* NULL for events that no log shows. */
    value_table *values;
    map scopes, sections, by_name, by_value;
    map level_selectors; /* By step and group. */
} scope_index;

scope_index index_scopes(const trace *boot);

/* Each is NULL if the trace has no such thing. */
scope *find_scope(const scope_index *index, step when, const char *name);
scope *find_section(const scope_index *index, const logged *header);
const event *find_selector(const scope_index *index, step when, const group *option);
expectation *find_by_name(const scope_index *index, const scope *within, const logged *line);
expectation *find_by_value(const scope_index *index, const scope *within, const logged *line);

/* The group of a section such as "ShadowQuality@2", or NULL. */
const group *group_of_section(const model *built, const char *section);

/* Whether the line above this level's header sets its group. `header` is one of the log's lines. */
bool is_announced(const engine_log *log, const logged *header, const group *option);

/* The first line from the default levels on that can be given its step, in a log that lacks the start of boot. */
typedef struct foothold {
    size_t index; /* The number of lines if there is none. */
    step step;
} foothold;

foothold find_foothold(const model *built, const engine_log *log);

#endif
