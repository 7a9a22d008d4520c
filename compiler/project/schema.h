/* cvars.yaml: what is known about the game's cvars. */
#ifndef CVARC_SCHEMA_H
#define CVARC_SCHEMA_H

#include "base/files.h"

typedef struct schema_entry {
    const char *name;
    const char *default_text, *min, *max, *help; /* NULL where unknown. */
    const char *unlimited;                       /* The value that means no bound. May be NULL. */
    name_list values;                            /* The only ones allowed. None: any. */
    name_list former_names;
    place at;
    cvc_type type;
    uint32_t flags;
    bool flags_known; /* It lists flags, or has a type and does not say `flags: unknown`. */
    bool is_late;
} schema_entry;

typedef struct schema {
    VECTOR(schema_entry *) entries;
    map by_name;
    bool is_complete;
} schema;

typedef struct flag_name {
    const char *name;
    uint32_t flag;
} flag_name;

enum { FLAG_NAME_COUNT = 7 };
extern const flag_name FLAG_NAMES[FLAG_NAME_COUNT];

/* Adds a file's entries. One that an earlier file declares too is replaced. */
void read_schema(session *run, const char *path, schema *into);
void parse_schema(session *run, source *text, schema *into);

typedef enum range_side { WITHIN_RANGE, BELOW_MIN, ABOVE_MAX } range_side;
range_side side_of_range(const schema_entry *entry, float number);

/* False if the entry lists its values, and this is none of them. */
bool allows_value(const schema_entry *entry, cvc_slice text);

/* The ways in which a declaration can contradict itself. */
bool has_clashing_flags(const schema_entry *entry);
bool has_impossible_range(const schema_entry *entry);
bool has_unfit_default(const schema_entry *entry);

/* Whether the console takes this text for such a cvar. If not, that is reported against --set. Ours checks
 * values; Unreal's reads whatever number it can. */
bool console_accepts(diagnostics *diags, const schema_entry *entry, const char *text, bool checks_values);

#endif
