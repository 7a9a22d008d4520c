/* Reads Unreal's JSON descriptors, such as a .uproject or Build.version. */
#ifndef CVARC_DESCRIPTOR_H
#define CVARC_DESCRIPTOR_H

#include "base/files.h"
#include "base/json.h"

/* The file's top object, which the caller frees with release_held. NULL after reporting why.
 * Beyond strict JSON, it takes true, false and null in any letter case, and a comma before a closing bracket. */
cJSON *read_descriptor(session *run, const char *path);

/* The same for a file that can be done without: any JSON value, or NULL with no report if it is not JSON. */
cJSON *try_descriptor(session *run, const char *path);

/* The top object, or NULL with no report, and then *fault says where the file goes wrong. If it cannot be read at all,
 * that is reported, and *fault has no file. */
cJSON *try_descriptor_at(session *run, const char *path, place *fault);

#endif
