/* From the shared options to a tree, a platform, a profile or a blob. Each call reports why it fails. */
#ifndef CVARC_INPUTS_H
#define CVARC_INPUTS_H

#include "base/json.h"
#include "boot/trace.h"
#include "cli/options.h"
#include "model/facts.h"

/* `path` may be NULL, for the current folder. */
setup setup_of(const invocation *call, const char *path);
project *open_tree(invocation *call, const char *path);

typedef VECTOR(platform *) platform_list;

/* --platform, or else all of them. A tree that names none has one, called Default. Empty on failure. */
platform_list chosen_platforms(invocation *call, project *p);

/* The order for checking, since a finding that several platforms share is worded by the first. */
platform_list targets_first(project *p, const platform_list *platforms);

void refuse_several_platforms(invocation *call, const platform_list *platforms, const char *cure);

/* --platform, or else the only one, or else that of the profile, which may be NULL. */
model *chosen_model(invocation *call, project *p, const char *profile_name);

/* Prepared, even if it belongs to another platform. */
profile *named_profile(model *m, const char *name);

/* --bucket, or else -MemBucket= in --launch, or else *bucket is left alone. */
bool chosen_bucket(invocation *call, cvc_bucket *bucket);

/* The boot that --platform, --profile, --fact, --bucket and --launch describe. */
trace *chosen_boot(invocation *call, project *p);

/* Says so if the profile picks fragments by rules that are not evaluated. */
void warn_of_matching_rules(const model *m, const profile *chosen);

/* Says which profile the facts chose. */
void note_matched_profile(diagnostics *diags, const cvc_match *match);

/* The --fact options, and --launch as the fact CommandLine. */
bool given_facts(invocation *call, const cvc_blob *blob, fact_list *facts);

/* `at` is blamed if the facts name a profile that the blob lacks. */
bool match_device(invocation *call, const cvc_blob *blob, const fact_list *facts, place at, cvc_match *match);

/* By its name, or by its first bytes. `path` may be NULL. */
bool is_blob(const char *path);

/* Also refuses options that contradict the blob, or that only a tree can honour. */
const cvc_blob *open_blob(invocation *call, const char *path);

/* Which boot an answer is about. */
typedef struct boot_label {
    const char *platform, *profile, *bucket, *build, *dialect;
} boot_label;

boot_label label_of_trace(const trace *t);
const char *label_text(arena *memory, const boot_label *label);
cJSON *label_json(const boot_label *label);

#endif
