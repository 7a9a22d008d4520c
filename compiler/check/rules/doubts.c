/* Says what no check can see: the fragments that MatchingRules pick, and what Android's config rules and selector do.
 */
#include "check/checks.h"

static void note_unevaluated_rules(checker *check)
{
    name_list names = {0};
    place at = NOWHERE;
    EACH(profile *const, item, check->model->platform_profiles) {
        if ((*item)->matching_rules) {
            at = is_in_project(at) ? at : (*item)->matching_rules->at;
            PUSH(check->memory, names, (*item)->name);
        }
    }
    if (names.count == 0 || launch_value(check->model->project, "DPFragments="))
        return;
    finding *found = report(check->diags, CODE_MATCHING_RULES, at,
                            "fragments that MatchingRules pick are not checked, on %s", profiles_text(check, &names));
    found->profiles = names;
    begin_parts(check->diags);
    EACH(profile *const, item, check->model->platform_profiles)
        if ((*item)->matching_rules)
            report(check->diags, CODE_MATCHING_RULES, (*item)->matching_rules->at,
                   "fragments that MatchingRules pick are not checked, on %s", (*item)->name);
    end_parts(check->diags);
}

static void note_doubts(checker *check)
{
    note_unevaluated_rules(check);
    if (check->model->config_rules_choice.message)
        report_doubt(check->diags, check->model->config_rules_choice);
    warn_if_selector_is_off(check->model);
    warn_of_config_rules(check->model, NULL);
}

const check_row DOUBTS_CHECK = {.per_platform = note_doubts};
