/* One ini file as headers and entries, before any merging. */
#ifndef CVARC_SYNTAX_PARSE_H
#define CVARC_SYNTAX_PARSE_H

#include "base/diagnostics.h"
#include "syntax/dialect.h"

typedef struct ini_line {
    const char *key, *value;
    uint32_t number;
    char op; /* '=' for a plain line, else one of + . - ! ^ @ * */
    bool was_quoted;
} ini_line;

/* A header and the lines below it. */
typedef struct ini_block {
    const char *section;
    uint32_t number;
    uint32_t first, count;
    bool has_family_rule; /* A `*Key=Field` line. */
} ini_block;

typedef struct ini_file {
    source *source;
    VECTOR(ini_line) lines;
    VECTOR(ini_block) blocks;
} ini_file;

/* How much of a section bears on cvars. Traps are reported only where they do. */
typedef enum relevance { IRRELEVANT, LISTS_MATTER, KEYS_ARE_CVARS, ALL_KEYS_MATTER } relevance;

typedef struct ini_options {
    const dialect *dialect;
    bool is_raw; /* Operators are part of the key, and every line appends. */
    relevance (*relevance_of)(const void *user, const char *section); /* NULL: report no traps. */
    const void *user;
} ini_options;

ini_file *parse_ini(diagnostics *diags, source *file, const ini_options *options);

/* Where the dialect reads a CVars entry as it was meant, this changes `value` and the operator. */
void set_entry_value(const dialect *rules, ini_line *entry, char *value);

/* "CVars" or "CVars_<anything>". */
bool is_cvars_key(const char *key);

/* One of the two lists of a profile's fragments. */
bool is_includes_key(const char *key);

#endif
