/* Making a variable's winner its value, and saying why another value did not win. Nothing here can fail. */
#include "registry/publish.h"

#include "registry/render.h"
#include "registry/resolve.h"
#include "registry/restart.h"
#include "registry/subscribers.h"

static inline void store_game_copy(cvc_variable *variable, cvc_number number)
{
    cvc_store_number(&variable->handle.game, number);
    if (!variable->extras && !(variable->marks & MARK_QUEUED))
        cvc_store_number(&variable->handle.render, number);
    for (cvc_mirror *mirror = variable->extras ? variable->extras->mirrors : NULL; mirror; mirror = mirror->next)
        cvc_store_number(&mirror->game, number);
}

/* These two return whether the value changed. */
static bool publish_text(const cvc_registry *registry, cvc_variable *variable)
{
    cvc_slot stand_in;
    const cvc_slot *source = cvc_text_source(registry, variable, &stand_in);
    cvc_number number = cvc_value_of_int(cvc_raw_scalar(registry, variable, source, CVC_TYPE_INT).whole);
    number.as_float = cvc_raw_scalar(registry, variable, source, CVC_TYPE_FLOAT).real;
    store_game_copy(variable, number);
    const char *old = variable->as.text.current;
    variable->as.text.current = cvc_raw_string(registry, variable, source);
    /* Most placeholders have nobody to tell. */
    return (variable->type == CVC_TYPE_STRING || variable->extras) && strcmp(old, variable->as.text.current) != 0;
}

static bool publish_number(const cvc_registry *registry, cvc_variable *variable, const cvc_slot *winner)
{
    cvc_number number = cvc_number_of_scalar(cvc_resolve_scalar(registry, variable, winner), variable->type);
    bool changed = number.as_int != variable->handle.game.as_int || number.as_float != variable->handle.game.as_float;
    store_game_copy(variable, number);
    return changed;
}

bool cvc_publish(cvc_registry *registry, cvc_variable *variable, uint32_t options)
{
    unsigned marks = variable->marks;
    variable->marks = (uint8_t)(marks & ~(unsigned)(MARK_TOUCHED | MARK_FORCED | MARK_ADOPTED));
    if (variable->type == CVC_TYPE_COMMAND)
        return false;

    const cvc_slot *winner = cvc_winner(variable);
    bool changed =
        cvc_is_number(variable) ? publish_number(registry, variable, winner) : publish_text(registry, variable);
    bool is_news = changed || (marks & MARK_FORCED);
    bool adopted = (marks & MARK_ADOPTED) != 0;
    if (variable->extras || (marks & MARK_QUEUED)) {
        if (is_news || adopted)
            cvc_send_to_render(registry, variable);
        cvc_unstage_render_text(registry, variable);
    }
    if (adopted && (variable->flags & CVC_FLAG_RENDER_THREAD_SAFE))
        variable->marks |= MARK_QUEUED;
    if (adopted && (variable->traits & TRAIT_NEEDS_RESTART))
        cvc_start_with_value(variable);

    bool wakes = adopted ? winner != NULL : is_news;
    if (wakes && cvc_is_live(variable) && !(variable->traits & TRAIT_FAMILY) && !(options & CVC_SET_NO_SINKS))
        cvc_wake_sinks(registry, variable);
    return is_news && !adopted && variable->extras;
}

/* Losing to a file that someone wrote on purpose is no surprise. */
static cvc_log_level level_of_loss(cvc_set_by loser, cvc_set_by winner)
{
    if (winner == CVC_BY_SYSTEM_SETTINGS_INI || winner == CVC_BY_CONSOLE_VARIABLES_INI ||
        winner == CVC_BY_COMMANDLINE || winner == CVC_BY_HOTFIX)
        return CVC_LOG_VERBOSE;
    return loser == CVC_BY_SCALABILITY && winner == CVC_BY_DEVICE_PROFILE ? CVC_LOG_INFO : CVC_LOG_WARNING;
}

static const char *reason_of(cvc_refusal refusal)
{
    if (refusal == CVC_REFUSED_AS_CHEAT)
        return "is a cheat";
    return refusal == CVC_REFUSED_AS_LEVEL ? "lacks the Scalability flag" : "lacks the Player flag";
}

void cvc_log_refusal(cvc_registry *registry, const cvc_variable *variable, const cvc_slot *slot)
{
    const char *name = cvc_name_of(variable).start;
    const char *tag = cvc_set_by_name(cvc_slot_tag(slot));
    const cvc_slot *winner = cvc_winner(variable);
    cvc_refusal refusal = cvc_slot_refusal(variable, slot);
    char buffer[CVC_NUMBER_TEXT_SIZE];
    if (variable->type == CVC_TYPE_COMMAND)
        cvc_log(registry, CVC_LOG_WARNING, "The blob's value for '%.200s' was ignored as that is a command", name);
    else if (refusal == CVC_REFUSED_AS_NO_NUMBER)
        cvc_log(registry, CVC_LOG_WARNING, "The saved value of '%.200s' was ignored as it is not a number", name);
    else if (refusal != CVC_NOT_REFUSED)
        cvc_log(registry, CVC_LOG_WARNING, "Setting the console variable '%.200s' with 'SetBy%s' was ignored as it %s",
                name, tag, reason_of(refusal));
    else if (winner && winner->key > slot->key)
        cvc_log(registry, level_of_loss(cvc_slot_tag(slot), cvc_slot_tag(winner)),
                "Setting the console variable '%.200s' with 'SetBy%s' was ignored as it is lower priority than the "
                "previous 'SetBy%s'. Value remains '%.200s'",
                name, tag, cvc_set_by_name(cvc_slot_tag(winner)), cvc_get_text(registry, &variable->handle, buffer));
}
