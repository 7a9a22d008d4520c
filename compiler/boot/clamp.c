/* Clamps a cvar's winner to its limits.
 *
 * A limit never changes a set. It adds an event of its own after the winning one, which wins in its place, so whoever
 * reads a cvar's winner gets the clamped value and the limit's line. */
#include "boot/replay.h"

limit_pair limits_of(const trace *replay, const cvar *target)
{
    return target->is_limited ? replay->state->limits[target->id] : (limit_pair){0};
}

static const cvar_value *declared_default(trace *replay, const cvar *target)
{
    if (target->group && target->group->is_resolution)
        return intern_float(&replay->state->values, replay->model->dialect->resolution_starts_at_zero ? 0 : 100);
    const char *text = target->schema ? target->schema->default_text : NULL;
    if (!text || target->group)
        return NULL;
    const char *word = cvc_value_of_word(cvc_slice_of(text));
    return intern_text(&replay->state->values, cvc_slice_of(word ? word : text));
}

uint32_t clamp_winner(trace *replay, cvar *target)
{
    const event *present = winner_of(replay, target);
    const event *chosen = unclamped_winner(replay, target);
    const cvar_value *content = chosen ? chosen->setting->value : declared_default(replay, target);
    cvc_set_by set_by = chosen ? (cvc_set_by)chosen->set_by : CVC_BY_CONSTRUCTOR;
    const setting *limit = content ? deciding_limit(limits_of(replay, target), content, set_by) : NULL;
    if (!limit || (present && present->setting == limit))
        return 0;
    return record_event(replay, (event){.setting = limit,
                                        .cvar = target,
                                        .cause = chosen ? (uint32_t)(chosen - replay->events.items) : 0,
                                        .set_by = (uint8_t)set_by,
                                        .outcome = OUTCOME_LIMITED});
}
