/* Follows every cvar's explanation through a platform's boots. A boot costs what it sets, however many cvars there are.
 */
#ifndef CVARC_OUTPUT_HTML_VALUES_H
#define CVARC_OUTPUT_HTML_VALUES_H

#include "boot/trace.h"
#include "report/html.h"

typedef struct value_recorder value_recorder;

/* NULL after reporting why. */
value_recorder *start_recording_values(page *out, arena *scratch, const model *built);

/* The trace in which to replay the boots. It follows only the cvars that can differ between them. */
trace *recorded_trace(const value_recorder *recorder);

/* The trace's present boot. They are numbered from 0, without gaps. */
void record_values(value_recorder *recorder, uint32_t boot);

const timeline *recorded_timeline(const value_recorder *recorder, const cvar *target);

#endif
