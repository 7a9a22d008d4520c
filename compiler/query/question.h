/* Which device is asked about, as the user typed it, and the reading of its parts. */
#ifndef CVARC_QUERY_QUESTION_H
#define CVARC_QUERY_QUESTION_H

#include "base/findings/diagnostics.h"
#include "model/facts.h"

/* All zero asks about the only platform's own profile. The launch line, the saved settings and the sets after boot
 * change how a tree is read, so they are in the `setup` that the source is opened with. */
typedef struct question {
    name_list platforms; /* Where one is wanted, the last counts. */
    const char *profile, *bucket;
    name_list facts; /* NAME=TEXT. They choose the profile and the bucket. */

    /* One row of a list, whose facts then choose. Without a path, the list is the manifest's. */
    const char *device, *device_list;

    name_list other_facts; /* Names that an overlay's rules read. */

    /* Set if the question is about the boot that a log describes. */
    place logged_at;
    const char *logged_profile; /* NULL if the log names none. */
    fact_list logged_facts;     /* Those that `facts` gives too are left out. */
} question;

/* The question's facts, after the launch line as the fact CommandLine. `launch` may be NULL. False after reporting
 * why. */
bool read_facts(diagnostics *diags, const question *asked, const char *launch, const cvc_blob *rules, fact_list *facts);

/* Where facts only complete a list of devices. False after reporting that there are some, and no list. */
bool facts_have_devices(diagnostics *diags, const name_list *facts, const char *list_path);

/* The bucket of that name, or else that of -MemBucket= in `launch`, or else *bucket is left alone. Both may be NULL.
 * False after reporting an unknown name. */
bool read_bucket(diagnostics *diags, const char *name, const char *launch, cvc_bucket *bucket);

/* For a set of buckets, with a bit for each. */
name_list bucket_names(arena *memory, unsigned buckets);

/* "buckets Smaller and Tiniest", or "every bucket but Largest". */
const char *buckets_text(arena *memory, unsigned buckets);

/* For where one value of an option is wanted: a list of the last alone. It says which others it drops. */
name_list last_value_only(diagnostics *diags, const char *option_name, const name_list *values);

/* The name in NAME=TEXT. */
const char *assigned_name(arena *memory, const char *assignment, const char **text);

#endif
