/* Says which profiles pick fragments by MatchingRules, since no check sees those fragments. */
#include "check/checks.h"

static void note_unevaluated_rules(checker *c)
{
    name_list names = {0};
    place at = NOWHERE;
    EACH(profile *const, item, c->model->platform_profiles) {
        if ((*item)->matching_rules) {
            at = is_in_project(at) ? at : (*item)->matching_rules->at;
            PUSH(c->memory, names, (*item)->name);
        }
    }
    if (names.count == 0 || launch_value(c->model->project, "DPFragments="))
        return;
    finding *found = report(c->diags, CODE_MATCHING_RULES, at,
                            "fragments that MatchingRules pick are not checked, on %s", profiles_text(c, &names));
    found->profiles = names;
    begin_parts(c->diags);
    EACH(profile *const, item, c->model->platform_profiles)
        if ((*item)->matching_rules)
            report(c->diags, CODE_MATCHING_RULES, (*item)->matching_rules->at,
                   "fragments that MatchingRules pick are not checked, on %s", (*item)->name);
    end_parts(c->diags);
}

const check_row MATCHING_RULES_CHECK = {.per_platform = note_unevaluated_rules};
