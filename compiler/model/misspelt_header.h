/* A line names a profile that has no section, and one header is a slip away from that name. Either may be wrong. */
#ifndef CVARC_MODEL_MISSPELT_HEADER_H
#define CVARC_MODEL_MISSPELT_HEADER_H

#include "model/model.h"

/* Reports the header, and returns true, if the other profiles speak for the name that the line has. */
bool blame_header(const model *self, const profile *nearest, const char *named);

#endif
