/* Says what Android's config rules and its selector can change, since no check sees that. */
#include "check/checks.h"

static void note_config_rules(checker *check)
{
    if (check->model->config_rules_choice.message)
        report_doubt(check->diags, check->model->config_rules_choice);
    warn_if_selector_is_off(check->model);
    warn_of_config_rules(check->model, NULL);
}

const check_row CONFIG_RULES_CHECK = {.per_platform = note_config_rules};
