/* Works out which answers Android's config rules could change. */
#include "project/config_rules.h"

#include "model/building.h"

#define CVAR_PREFIX "cvar_"
#define NOT_RUN "cvarc does not run configrules.txt, which can set "

enum { MOST_NAMES = 6 };

static map facts_that_rules_read(const model *self)
{
    map facts = {0};
    EACH(const rule, item, self->rules)
        EACH(const condition, test, item->conditions)
            if (test->fact)
                map_insert(self->memory, &facts, cvc_slice_of(test->fact));
    return facts;
}

static answer_doubt doubt_of_choice(const model *self, const rule_variables *variables)
{
    map facts = facts_that_rules_read(self);
    name_list names = {0};
    place at = NOWHERE;
    bool may_change_profile = false;
    EACH(const rule_variable, variable, *variables) {
        bool chooses_profile = !self->profile_is_forced &&
                               (same_name(variable->name, "Profile") || map_find(&facts, cvc_slice_of(variable->name)));
        if (!chooses_profile && !same_name(variable->name, "MemoryBucketRoundingAddition"))
            continue;
        may_change_profile |= chooses_profile;
        at = at.file ? at : variable->at;
        PUSH(self->memory, names, variable->name);
    }
    if (names.count == 0)
        return (answer_doubt){0};
    return (answer_doubt){.code = CODE_GAME_MAY_CHOOSE,
                          .at = at,
                          .message = arena_format(self->memory, NOT_RUN "%s, so a device may get another %s",
                                                  join_names(self->memory, &names, MOST_NAMES),
                                                  may_change_profile ? "profile" : "bucket")};
}

/* The message quotes the cvars only if it names all that can change, since released readers of a blob go by that. */
static answer_doubt doubt_of_values(const model *self, const rule_variables *variables)
{
    name_list names = {0};
    name_list quoted = {0};
    buffer subject = {.memory = self->memory};
    place at = NOWHERE;
    bool reaches_others = false;
    EACH(const rule_variable, variable, *variables) {
        bool is_cvar = has_prefix(variable->name, CVAR_PREFIX);
        if (!is_cvar && !same_name(variable->name, "cmdline"))
            continue;
        const char *name = is_cvar ? variable->name + strlen(CVAR_PREFIX) : "launch switches";
        reaches_others |= !is_cvar || has_prefix(name, "sg.");
        at = at.file ? at : variable->at;
        buffer_add_format(&subject, names.count > 0 ? " %s" : "%s", name);
        PUSH(self->memory, names, name);
        PUSH(self->memory, quoted, arena_format(self->memory, "'%s'", name));
    }
    if (names.count == 0 || self->project->build == BUILD_SHIPPING)
        return (answer_doubt){0};
    bool names_all = !reaches_others && names.count <= MOST_NAMES;
    return (answer_doubt){.code = CODE_CONFIG_RULES,
                          .at = at,
                          .subject = names_all ? buffer_text(&subject) : NULL,
                          .message = arena_format(self->memory, NOT_RUN "%s, so a device may have other values",
                                                  join_names(self->memory, names_all ? &quoted : &names, MOST_NAMES))};
}

void read_config_rule_doubts(model *self)
{
    if (!self->is_android)
        return;
    rule_variables variables = read_config_rules(self->project);
    if (variables.count == 0)
        return;
    self->config_rules_choice = doubt_of_choice(self, &variables);
    self->config_rules_values = doubt_of_values(self, &variables);
}

bool doubt_concerns_cvar(arena *memory, answer_doubt raised, const char *name)
{
    if (!raised.message)
        return false;
    if (!name || !raised.subject)
        return true;
    return cvc_text_contains(cvc_slice_of(arena_format(memory, " %s ", raised.subject)),
                             cvc_slice_of(arena_format(memory, " %s ", name)));
}

void warn_of_config_rules(const model *self, const char *cvar_name)
{
    if (doubt_concerns_cvar(self->memory, self->config_rules_values, cvar_name))
        with_cure(self->diags, report_doubt(self->diags, self->config_rules_values),
                  "a shipping build ignores these; to try one here, add --launch -dpcvars=NAME=VALUE");
}
