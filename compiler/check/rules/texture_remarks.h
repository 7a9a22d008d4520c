/* What the checks of texture groups have found, held until the end of the run. The editor copies every entry into every
 * profile, so one slip can stand on hundreds of lines; those with one cause become one finding. */
#ifndef CVARC_CHECK_TEXTURE_REMARKS_H
#define CVARC_CHECK_TEXTURE_REMARKS_H

#include "check/checks.h"
#include "model/textures.h"

typedef struct texture_remark {
    code code;
    const ini_record *record;
    const char *cause; /* Remarks of one code with the same text here are one finding. NULL: it stands alone. */
    const char *message;
    const char *cure; /* This and the rest may be left out. */
    place other;
    const char *other_role;
    cvc_slice part;          /* Of `text`. */
    const char *text;        /* The entry as it was parsed, which lines of the same text share. */
    const char *replacement; /* For that part, if there is one right answer. */
    bool lacks_plus, is_only_offered;

    place at; /* These two are filled in. */
    name_list platforms;
} texture_remark;

typedef VECTOR(texture_remark *) texture_cause;

/* The run's state of a check that makes remarks. */
typedef struct texture_remarks {
    VECTOR(texture_cause *) causes;
    map by_cause, by_line, by_slip;
} texture_remarks;

void add_texture_remark(const checker *check, texture_remark remark);

/* The `once` of such a check. */
void report_texture_remarks(check_run *run);

/* Whether the section has a line of TextureLODGroups that is to be checked. `section` may be NULL. */
bool has_checked_textures(const checker *check, const ini_section *section);

#endif
