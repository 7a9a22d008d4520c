/* Which cvars get a typed C handle. */
#ifndef CVARC_EMIT_HANDLES_H
#define CVARC_EMIT_HANDLES_H

#include "emit/c_header.h"
#include "project/project.h"

/* The cvars with a type in the schemas that `options` lead to, whose source may be a schema itself. Empty after
 * reporting why. */
entry_list cvars_with_handles(session *run, const setup *options);

#endif
