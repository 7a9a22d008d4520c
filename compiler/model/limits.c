/* How limits combine and when one takes a value's place, and the [Name State] sections that hold them. */
#include "model/building.h"
#include "model/model.h"
#include "project/sections.h"

static bool ranks_below(const cvar_value *one, const cvar_value *other, const char *unlimited)
{
    return cvc_rank_of(cvc_exact_amount(one->number), unlimited) <
           cvc_rank_of(cvc_exact_amount(other->number), unlimited);
}

bool is_below(const cvar *target, const cvar_value *one, const cvar_value *other)
{
    return ranks_below(one, other, unlimited_of(target));
}

void replace_limit(limit_pair *pair, const setting *limit)
{
    if (limit->list->kind == LIST_MIN)
        pair->min = limit;
    else
        pair->max = limit;
}

void tighten_limit(limit_pair *pair, const setting *limit)
{
    bool is_tighter = limit->list->kind == LIST_MIN
                          ? !pair->min || is_below(limit->cvar, pair->min->value, limit->value)
                          : !pair->max || is_below(limit->cvar, limit->value, pair->max->value);
    if (is_tighter)
        replace_limit(pair, limit);
}

limit_values values_of_limits(limit_pair pair)
{
    limit_values limits = {0};
    if (pair.min) {
        limits.min = pair.min->value;
        limits.unlimited = unlimited_of(pair.min->cvar);
    }
    if (pair.max) {
        limits.max = pair.max->value;
        limits.unlimited = unlimited_of(pair.max->cvar);
    }
    return limits;
}

typedef enum clamp { NOT_CLAMPED, RAISED, LOWERED } clamp;

static clamp clamp_of(limit_values limits, const cvar_value *content)
{
    if (!is_numeric(content))
        return NOT_CLAMPED;
    bool is_raised = limits.min && ranks_below(content, limits.min, limits.unlimited);
    if (limits.max && ranks_below(limits.max, is_raised ? limits.min : content, limits.unlimited))
        return LOWERED;
    return is_raised ? RAISED : NOT_CLAMPED;
}

const setting *deciding_limit(limit_pair pair, const cvar_value *content, cvc_set_by set_by)
{
    const setting *deciders[] = {[NOT_CLAMPED] = NULL, [RAISED] = pair.min, [LOWERED] = pair.max};
    return cvc_limits_reach(set_by) ? deciders[clamp_of(values_of_limits(pair), content)] : NULL;
}

const cvar_value *limit_reached(limit_values limits, const cvar_value *content)
{
    const cvar_value *results[] = {[NOT_CLAMPED] = content, [RAISED] = limits.min, [LOWERED] = limits.max};
    const cvar_value *result = results[clamp_of(limits, content)];
    if (limits.max && same_value(result, limits.max))
        return limits.max;
    return limits.min && same_value(result, limits.min) ? limits.min : NULL;
}

const game_state *find_state(const model *self, const char *name)
{
    return map_get(&self->states_by_name, name);
}

static void read_state(model *self, ini_section *section)
{
    static const setting_list empty = {.route = ROUTE_STATE, .name = "", .bucket = PLAIN_LIST};
    game_state *made = NEW(self->memory, game_state);
    *made = (game_state){.name = without_suffix(self->memory, section->name, STATE_SUFFIX),
                         .index = self->states.count,
                         .section = config_merge(self->device_profiles, section),
                         .at = section_place(section)};
    for (size_t kind = 0; kind < LIST_KIND_COUNT; kind++)
        made->lists[kind] = &empty;
    list_of_lists lists = read_lists_from(self, made->section, ROUTE_STATE, made->name, state_has_list);
    EACH(setting_list *const, list, lists)
        made->lists[(*list)->kind] = *list;
    PUSH(self->memory, self->states, made);
    map_put(self->memory, &self->states_by_name, made->name, made);
}

bool state_has_list(list_kind kind, int bucket)
{
    return kind != LIST_DEFAULTS && bucket == PLAIN_LIST;
}

void report_unknown_state(diagnostics *diags, const char *name, const name_list *known, const char *platform_name)
{
    if (known->count > 0)
        report_unknown(diags, NOWHERE, "state", name, known->items, known->count);
    else
        with_cure(diags,
                  report(diags, CODE_UNKNOWN_NAME, NOWHERE, "there is no state '%s': %s has none", name, platform_name),
                  "in the native dialect, a [%s" STATE_SUFFIX "] section of the DeviceProfiles ini makes one", name);
}

void read_states(model *self)
{
    EACH(ini_section *, section, self->device_profiles->sections)
        if (self->dialect->has_limits_and_states && is_state_header((*section)->name))
            read_state(self, *section);
    if (self->states.count > CVB_MAX_STATES)
        report(self->diags, CODE_LIMIT, self->states.items[CVB_MAX_STATES]->at,
               "there are more than the limit of %d states", CVB_MAX_STATES);
}

void refuse_unknown_states(const model *self)
{
    name_list known = {0};
    EACH(const game_state *const, item, self->states)
        PUSH(self->memory, known, (*item)->name);
    EACH(const char *const, name, self->project->setup.states)
        if (!find_state(self, *name))
            report_unknown_state(self->diags, *name, &known, self->platform->name);
}
