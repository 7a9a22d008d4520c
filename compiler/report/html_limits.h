/* The limits that hold in each of a platform's boots, and its states. */
#ifndef CVARC_OUTPUT_HTML_LIMITS_H
#define CVARC_OUTPUT_HTML_LIMITS_H

#include "boot/trace.h"
#include "report/html.h"

/* The limits of the trace's present boot, as one of the page's lists. */
uint32_t page_limits(page *out, const trace *boot);

/* Adds the array "states" to a platform's entry. `boot` is any of its boots. */
void page_add_states(page *out, const trace *boot, cJSON *entry);

#endif
