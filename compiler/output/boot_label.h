/* Says which boot an answer is about. */
#ifndef CVARC_OUTPUT_BOOT_LABEL_H
#define CVARC_OUTPUT_BOOT_LABEL_H

#include "base/json.h"
#include "query/answers.h"

const char *label_text(arena *memory, const boot_label *label);

/* A new document that starts with the label's fields. */
cJSON *label_json(const boot_label *label);

#endif
