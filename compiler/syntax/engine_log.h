/* What an Unreal log says about its own boot, line by line. Nothing here knows the config. */
#ifndef CVARC_SYNTAX_ENGINE_LOG_H
#define CVARC_SYNTAX_ENGINE_LOG_H

#include "base/source.h"
#include "base/str.h"

typedef enum logged_kind {
    LOGGED_START,       /* The system settings come next. */
    LOGGED_SECTION,     /* The value is the file. No line closes a section. */
    LOGGED_PROFILE,     /* The profile has been chosen. */
    LOGGED_PARENT,      /* The name is empty above a root. */
    LOGGED_ATTEMPT,     /* Up to 5.0: a set of a registered cvar, before its priority is checked. */
    LOGGED_CHANGE,      /* From 5.1: a set that was accepted, and changed something. */
    LOGGED_DEFERRED,    /* An entry for a name that is not registered yet. */
    LOGGED_ENTRY,       /* An entry of the profile or of a launch switch, before it is set. */
    LOGGED_LATE_ENTRY,  /* The same, for a name that is not registered yet. */
    LOGGED_CONFIG_RULE, /* A set from Android's config rules, which are not ini files. */
    LOGGED_REJECTION    /* The value is the one that remains. */
} logged_kind;

typedef struct logged {
    logged_kind kind;
    const char *name;
    const char *value; /* NULL if the line was cut short. */
    uint32_t line;
    cvc_set_by tried, held; /* Of a rejection. */
    bool follows_gap;       /* The line above is about something else. */
} logged;

/* Texts are NULL where the log is silent. */
typedef struct engine_log {
    source *file;
    VECTOR(logged) lines; /* Of the first boot, and of all that follows it until the next. */
    const char *version;  /* "5.4" */
    const char *release;  /* "5.4.4" */
    const char *platform, *configuration, *command_line, *bucket;
    const char *profile;
    VECTOR(cvc_fact)
    facts; /* Those that Android's rules were given, named as the log has them, and the memory's size. */
    const char *fragments;  /* "A,[tag]B": those that MatchingRules chose, which may be none. */
    const char *thresholds; /* "LargestMinGB=32, ..." */
    uint32_t version_line, profile_line, bucket_line, next_boot_line;
    bool is_editor, names_executable, has_start;
    bool goes_on; /* The engine wrote more after the last of `lines`, so that line's section is whole. */
    bool has_attempts, has_changes, has_deferrals;
    bool has_refusals; /* It asserts that some entry was skipped, which the engine does for the first one only. */
} engine_log;

engine_log read_log(arena *memory, source *file);

/* Launch switches that also name the fragments which the log shows, unless they name some already. */
const char *with_logged_fragments(arena *memory, const engine_log *log, const char *launch);

/* Whether a section's header opens the second [ConsoleVariables], which only the editor applies. */
bool is_editor_variables(const logged *header);

#endif
