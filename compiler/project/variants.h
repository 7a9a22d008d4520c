/* The builds, targets and custom configs that a team can make of one project. */
#ifndef CVARC_PROJECT_VARIANTS_H
#define CVARC_PROJECT_VARIANTS_H

#include "project/project.h"

typedef struct variant {
    setup setup;
    name_list platforms; /* Those on which it differs from the variants before it. */
    const char *label;   /* The options that select it. */
    build_kind build;
    bool has_same_layers; /* As the variant that was opened. */
} variant;

typedef VECTOR(variant) variant_list;

/* The paths of the layers that are one developer's own, such as Config/UserEngine.ini. */
name_list personal_files(project *opened);

/* Each variant that boots differently from the one that was opened, and from the others. `edited` has the absolute
 * paths of files that are about to change, and so may come to bear on boot. */
variant_list other_variants(project *opened, const name_list *edited);

#endif
