/* How much of a fleet some of its devices are. */
#ifndef CVARC_QUERY_SHARES_H
#define CVARC_QUERY_SHARES_H

#include "query/devices/fleet.h"

double total_weight(const fleet *list);

/* "12.5%" for 0.125. A share that would round to nothing is "under 0.1%". */
const char *share_text(arena *memory, double share);

/* To six places, for a machine format. */
double rounded_share(double share);

#endif
