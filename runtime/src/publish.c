/* Making a variable's winner its value, and saying why another value did not win. Nothing here can fail. */
#include "registry.h"

static inline void store_game_copy(cvc_variable *v, cvc_number number)
{
    cvc_store_number(&v->handle.game, number);
    if (!v->extras && !(v->marks & MARK_QUEUED))
        cvc_store_number(&v->handle.render, number);
}

/* These two return whether the value changed. */
static bool publish_text(const cvc_registry *registry, cvc_variable *v, const cvc_slot *winner)
{
    cvc_number number = cvc_value_of_int(cvc_raw_scalar(registry, v, winner, CVC_TYPE_INT).whole);
    number.as_float = cvc_raw_scalar(registry, v, winner, CVC_TYPE_FLOAT).real;
    store_game_copy(v, number);
    const char *old = v->as.text.current;
    v->as.text.current = cvc_raw_string(registry, v, winner);
    /* Most placeholders have nobody to tell. */
    return (v->type == CVC_TYPE_STRING || v->extras) && strcmp(old, v->as.text.current) != 0;
}

static bool publish_number(const cvc_registry *registry, cvc_variable *v, const cvc_slot *winner)
{
    bool is_ready = winner && cvc_slot_form(winner) == SLOT_NUMBER;
    cvc_scalar scalar = is_ready ? cvc_slot_scalar(winner) : cvc_raw_scalar(registry, v, winner, v->type);
    if (v->group != NO_GROUP || (v->state & STATE_RANGED))
        scalar = cvc_clamp_scalar(registry, v, scalar);
    else if ((v->state & STATE_FAMILY) && scalar.whole != 0 && scalar.whole != 1)
        scalar.whole = FAMILY_UNFORCED;
    cvc_number number = cvc_number_of_scalar(scalar, v->type);
    bool changed = number.as_int != v->handle.game.as_int || number.as_float != v->handle.game.as_float;
    store_game_copy(v, number);
    return changed;
}

bool cvc_publish(cvc_registry *registry, cvc_variable *v, uint32_t options)
{
    unsigned marks = v->marks;
    v->marks = (uint8_t)(marks & ~(unsigned)(MARK_TOUCHED | MARK_FORCED | MARK_ADOPTED));
    if (v->type == CVC_TYPE_COMMAND)
        return false;

    const cvc_slot *winner = cvc_winner(v);
    bool changed = cvc_is_number(v) ? publish_number(registry, v, winner) : publish_text(registry, v, winner);
    bool is_news = changed || (marks & MARK_FORCED);
    bool adopted = (marks & MARK_ADOPTED) != 0;
    if (v->extras || (marks & MARK_QUEUED)) {
        if (is_news || adopted)
            cvc_send_to_render(registry, v);
        cvc_unstage_render_text(registry, v);
    }
    if (adopted && (v->flags & CVC_FLAG_RENDER_THREAD_SAFE))
        v->marks |= MARK_QUEUED;

    bool wakes = adopted ? winner != NULL : is_news;
    if (wakes && cvc_is_live(v) && !(v->state & STATE_FAMILY) && !(options & CVC_SET_NO_SINKS))
        cvc_wake_sinks(registry, v);
    return is_news && !adopted && v->extras;
}

/* Losing to a file that someone wrote on purpose is no surprise. */
static cvc_log_level outranked_level(cvc_set_by loser, cvc_set_by winner)
{
    if (winner == CVC_BY_SYSTEM_SETTINGS_INI || winner == CVC_BY_CONSOLE_VARIABLES_INI ||
        winner == CVC_BY_COMMANDLINE || winner == CVC_BY_HOTFIX)
        return CVC_LOG_VERBOSE;
    return loser == CVC_BY_SCALABILITY && winner == CVC_BY_DEVICE_PROFILE ? CVC_LOG_INFO : CVC_LOG_WARNING;
}

void cvc_log_refusal(cvc_registry *registry, const cvc_variable *v, const cvc_slot *slot)
{
    const char *name = cvc_name_of(v).start;
    const char *tag = cvc_set_by_name(cvc_slot_tag(slot));
    const cvc_slot *winner = cvc_winner(v);
    char buffer[CVC_NUMBER_TEXT_SIZE];
    if (v->type == CVC_TYPE_COMMAND)
        cvc_log(registry, CVC_LOG_WARNING, "The blob's value for '%.200s' was ignored as that is a command", name);
    else if (!cvc_accepts(v, slot))
        cvc_log(registry, CVC_LOG_WARNING, "Setting the console variable '%.200s' with 'SetBy%s' was ignored as it %s",
                name, tag, v->flags & CVC_FLAG_CHEAT ? "is a cheat" : "lacks the Scalability flag");
    else if (winner && winner->rank > slot->rank)
        cvc_log(registry, outranked_level(cvc_slot_tag(slot), cvc_slot_tag(winner)),
                "Setting the console variable '%.200s' with 'SetBy%s' was ignored as it is lower priority than the "
                "previous 'SetBy%s'. Value remains '%.200s'",
                name, tag, cvc_set_by_name(cvc_slot_tag(winner)), cvc_get_text(registry, &v->handle, buffer));
}
