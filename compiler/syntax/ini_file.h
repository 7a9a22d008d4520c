/* One ini file as headers and entries, before any merging. It depends only on its text, its dialect and `is_raw`, so it
 * can serve many runs. Most sections of an Engine.ini are never asked for, so entries are parsed when they first are.
 */
#ifndef CVARC_SYNTAX_INI_FILE_H
#define CVARC_SYNTAX_INI_FILE_H

#include "base/source.h"
#include "syntax/lines.h"

typedef struct ini_line {
    const char *key, *value;
    char *unparsed; /* The logical line, until it has been parsed. */
    uint32_t number;
    uint32_t offset; /* Where its logical line starts in the text. See syntax/spans.h. */
    char op;         /* '=' for a plain line, else one of + . - ! ^ @ * */
    bool was_quoted;
    bool drops_text;  /* More than a comment followed the closing quote. */
    bool is_leftover; /* It is what followed a bar, or it has no key of its own. */
} ini_line;

/* A header and the lines below it. */
typedef struct ini_block {
    const char *section;
    uint32_t number;
    uint32_t first, count;
    bool has_family_rule; /* A `*Key=Field` line. */
    uint32_t offset;
} ini_block;

/* Why the rest of a file was not read. */
typedef enum ini_failure { INI_IS_WHOLE, INI_LINE_TOO_LONG, INI_TOO_MANY_KEYING_LINES, INI_REFUSED } ini_failure;

typedef struct ini_file {
    source *source;
    const dialect *dialect;
    bool is_raw;            /* Operators are part of the key, and every line appends. */
    VECTOR(ini_line) lines; /* Read them with lines_of_block. */
    VECTOR(ini_block) blocks;
    VECTOR(logical_line) unusual_lines; /* All but plain entries and comments: where a trap may lie. */
    ini_failure failure;
    uint32_t failed_line;
} ini_file;

/* The block that a line lies in, or NULL above the first header. */
const ini_block *block_around(const ini_file *file, uint32_t line);

/* The block's `count` entries. This allocates nothing. */
const ini_line *lines_of_block(const ini_file *file, const ini_block *block);

/* Takes the tilde and the operator off the front of a trimmed key, and returns the operator. */
char take_operator(const ini_file *file, const char **key);

/* Where the dialect reads a CVars entry as it was meant, this changes `value` and the operator. */
void set_entry_value(const dialect *rules, ini_line *entry, char *value);

/* "CVars" or "CVars_<anything>". */
bool is_cvars_key(const char *key);

/* The lists whose entries are name=value. Only native has any but the first. */
typedef enum list_kind { LIST_CVARS, LIST_DEFAULTS, LIST_MIN, LIST_MAX, NOT_A_LIST } list_kind;
enum { LIST_KIND_COUNT = NOT_A_LIST };
extern const char *const LIST_KEYS[LIST_KIND_COUNT];

/* Min and Max count only alone or with a real bucket's name, since a cvar may well be called max_fps. */
list_kind list_kind_of(const char *key);

static inline bool is_list_key(const char *key)
{
    return list_kind_of(key) != NOT_A_LIST;
}

/* What follows the underscore of such a key, or NULL. */
const char *bucket_of_list_key(const char *key);

/* One of the two lists of a profile's fragments. */
bool is_includes_key(const char *key);

#endif
