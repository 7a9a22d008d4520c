/* The texture groups of a platform's profiles. Most profiles share theirs, and are given the same list. */
#ifndef CVARC_OUTPUT_HTML_TEXTURES_H
#define CVARC_OUTPUT_HTML_TEXTURES_H

#include "boot/trace.h"
#include "report/html.h"

typedef struct texture_recorder texture_recorder;

/* Adds what all profiles share to the platform's entry. NULL if the config has no texture group. */
texture_recorder *start_recording_textures(page *out, arena *scratch, const model *built, cJSON *entry);

/* The groups of the booted profile, as one of the page's lists. `bucket` is any that gives this boot. */
uint32_t record_textures(texture_recorder *recorder, const trace *boot, cvc_bucket bucket);

#endif
