/* The baked overlays that --overlay names. */
#ifndef CVARC_QUERY_OVERLAYS_H
#define CVARC_QUERY_OVERLAYS_H

#include "query/answers.h"
#include "query/devices/fleet.h"

/* Reads and validates each file. False after reporting why. */
bool read_overlay_files(session *run, const name_list *paths, overlay_files *files);

/* Whether the bytes are those of a sound overlay, which is then opened. */
bool opens_as_overlay(cvc_slice bytes, cvc_blob *opened);

/* The facts that the overlays' rules read. */
name_list facts_of_overlays(arena *memory, const overlay_files *files);

/* For a question that has no facts: says so of each overlay that aims by them. */
void note_need_of_facts(diagnostics *diags, const overlay_files *files, const char *cure);

/* The devices of a list that the same rules of some overlays fit, and which so get the same patches. */
typedef struct cohort {
    fact_list facts; /* Of one of them. */
    VECTOR(const device *) devices;
} cohort;

typedef VECTOR(cohort *) cohort_list;

/* The first has the devices that no rule fits, and is there even if it is empty. */
cohort_list cohorts_of(arena *memory, const overlay_files *files, const fleet *list);

/* A copy of a blob's source whose `blob` has its overlays merged in, as a device with these facts gets them. NULL after
 * reporting why. */
query_source *with_overlays_merged(const query_source *from, const fact_list *facts);

/* The platform of the first that was baked for one. Empty if each suits any platform. */
name_list platform_of_overlays(arena *memory, const overlay_files *files);

#endif
