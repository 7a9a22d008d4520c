/* The CSV that DumpCVars writes: Unreal's, which quotes no value, or our runtime's, which is RFC 4180. */
#ifndef CVARC_SYNTAX_DUMP_H
#define CVARC_SYNTAX_DUMP_H

#include "base/findings/diagnostics.h"

typedef struct dump_row {
    const char *name, *value;
    const char *type, *default_text, *min, *max, *flags, *help; /* NULL where there is no such column. */
    cvc_set_by set_by;
    uint32_t line;
} dump_row;

typedef VECTOR(dump_row) dump_rows;

/* Whether a line near the top is a header with NAME, VALUE and SETBY. */
bool is_dump(const source *file);

/* Aliases are left out. False after reporting a malformed row. */
bool read_dump(diagnostics *diags, source *file, dump_rows *rows);

#endif
