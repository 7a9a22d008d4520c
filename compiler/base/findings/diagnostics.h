/* Findings are collected here, once each, and printed when a command ends. */
#ifndef CVARC_DIAGNOSTICS_H
#define CVARC_DIAGNOSTICS_H

#include "base/findings/codes.h"
#include "base/map.h"
#include "base/near.h"
#include "base/source.h"
#include "base/str.h"

typedef enum severity { SEVERITY_ERROR, SEVERITY_WARNING, SEVERITY_NOTE, SEVERITY_OFF } severity;

enum { MOST_KEPT_PER_CODE = 100000 };

typedef struct code_info {
    const char *name;
    code_class class;
    unsigned traits;
    const char *summary;
} code_info;

extern const code_info CODES[CODE_COUNT];

static inline bool has_trait(code which, code_trait trait)
{
    return (CODES[which].traits & trait) != 0;
}

typedef struct finding {
    code code;
    severity severity;
    place at;
    text_span part;   /* Of the text of at.file. Read it with finding_span. */
    text_edits edits; /* Together they make the cure. */
    const char *message;
    const char *subject;    /* What in its line it is about, such as a cvar. May be empty. */
    const char *cure;       /* May be NULL, and may have several lines. */
    place other;            /* The other line involved, if it has a file. */
    const char *other_role; /* "wins here" */
    const char *cause;      /* Text shows findings of one code and cause as one. May be NULL. */
    name_list profiles;     /* Those that it touches, where that is known. */
    name_list platforms;
    size_t unshipped_count; /* How many of them, at the end, the game does not seem to ship on. */
    size_t order;
    const struct finding *next_wording; /* The same finding as another platform has it. See `keeps_wordings`. */
    const struct finding *whole;        /* The finding that speaks for this one too, or NULL. */
    bool is_fatal;                      /* The input cannot be compiled, so it cannot be waived. */
    bool has_part;
    bool is_only_offered; /* The edits may be wrong, so they are shown, and `--fix` does not make them. */
    bool cites_other;     /* The message gives the other line's place. */
    bool is_engines;      /* Its line is the project's, but the author only copied it or did not cause the fault. */
    bool is_excused;      /* By a waiver or a baseline, or by lying in the engine. */
} finding;

typedef struct diagnostics {
    arena *memory;
    VECTOR(finding *) findings;
    map seen;
    buffer key;           /* Reused for each look into `seen`. */
    const char *platform; /* The one being worked on, or NULL. */
    size_t checked_platforms;
    size_t fatal_count; /* Repeats included, so a rise shows that a step failed. */
    bool cannot_run;
    bool keeps_wordings; /* A finding that another platform repeats is kept in that one's words too. */
    bool is_checking;    /* The findings are the result, not remarks on one. */
    bool shows_engine;   /* Findings that lie wholly in the engine's files are wanted. */
    size_t kept[CODE_COUNT], dropped[CODE_COUNT]; /* Findings are dropped once one code has very many. */
    bool has_severity[CODE_COUNT];
    severity severities[CODE_COUNT]; /* The manifest's choices. */
    finding *latest_whole[CODE_COUNT];
    bool is_reporting_parts;
    finding discarded;
} diagnostics;

void diagnostics_start(diagnostics *diags, arena *memory);

/* Records a finding, for the caller to add detail to. A second one with the same code and line only adds its platform
 * to the first, and what is returned then is thrown away. */
finding *report(diagnostics *diags, code which, place at, const char *format, ...) PRINTF_LIKE(4, 5);

/* The same, with a subject. One line can have a finding of one code for each subject. */
finding *report_about(diagnostics *diags, code which, place at, const char *subject, const char *format, ...)
    PRINTF_LIKE(5, 6);

/* Where one finding speaks for several faulty lines, each of the others is reported between these two calls, as a part
 * of the latest finding of its code. A part is shown only once its whole is excused, and needs an excuse of its own. */
void begin_parts(diagnostics *diags);
void end_parts(diagnostics *diags);

/* Each returns the finding. */
finding *with_cure(diagnostics *diags, finding *found, const char *format, ...) PRINTF_LIKE(3, 4);
finding *with_other(finding *found, place other, const char *role);
finding *with_cited(finding *found, place other, const char *role);
finding *with_cause(finding *found, const char *cause);
finding *with_span(finding *found, text_span part);
finding *with_edit(diagnostics *diags, finding *found, text_edit edit);

/* The text that a finding is about: its whole line, unless it was given a span. */
text_span finding_span(arena *memory, const finding *found);

/* For a fault that the engine has without the project, and for one that is plainly meant, which is a note. */
finding *as_engines(finding *found);
finding *as_meant(finding *found);

/* For a fault that some dialects survive, and this one does not. */
finding *as_fatal(diagnostics *diags, finding *found);

bool code_from_name(const char *name, code *out);
const char *nearest_code_name(const char *name);
const char *severity_name(severity level);
severity default_severity(code which);

/* Whether the code casts doubt on our own answer, and is therefore shown even as a note. */
bool qualifies_answer(code which);

/* Whether every line involved is the engine's, or the finding was put down to the engine. */
bool is_engine_only(const finding *found);

#endif
