/* Android's configrules.txt, a script that runs before the engine starts. cvarc does not run it. */
#ifndef CVARC_PROJECT_CONFIG_RULES_H
#define CVARC_PROJECT_CONFIG_RULES_H

#include "project/project.h"

typedef struct rule_variable {
    const char *name;
    place at; /* The first line that can set it. */
} rule_variable;

typedef VECTOR(rule_variable) rule_variables;

/* Each variable that some line can set, once. None if the script lacks the version line that gets it packaged. */
rule_variables variables_of_script(arena *memory, source *script);

/* The same for the project's own script, if it has one. */
rule_variables read_config_rules(project *opened);

#endif
