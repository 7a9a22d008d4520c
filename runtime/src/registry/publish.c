/* Making a variable's winner its value, on the game thread and on the render thread. Only staging can fail. */
#include "registry/publish.h"
#include "registry/resolve.h"

/* ---- The render copy and bound storage. The game thread makes and frees all that an update points at. ---- */

void cvc_release_versions(const cvc_registry *registry, cvc_version *newest)
{
    while (newest) {
        cvc_version *older = newest->older;
        cvc_release(registry, newest);
        newest = older;
    }
}

static const char *text_of_version(const cvc_version *version)
{
    return version ? (const char *)(version + 1) : "";
}

static void release_unused(const cvc_registry *registry, cvc_versions *versions)
{
    cvc_version *in_use = CVC_ACQUIRE(cvc_version *, &versions->in_use);
    if (in_use) {
        cvc_release_versions(registry, in_use->older);
        in_use->older = NULL;
    }
}

bool cvc_stage_render_text(const cvc_registry *registry, cvc_variable *variable)
{
    bool has_render_text = (variable->flags & CVC_FLAG_RENDER_THREAD_SAFE) || (variable->marks & MARK_QUEUED);
    if (variable->type != CVC_TYPE_STRING || !has_render_text || variable->extras->staged_text)
        return true;
    cvc_slot stand_in;
    const char *text = cvc_raw_string(registry, variable, cvc_text_source(registry, variable, &stand_in));
    size_t size = strlen(text) + 1;
    cvc_version *copy = (cvc_version *)cvc_allocate(registry, sizeof *copy + size);
    if (copy)
        memcpy(copy + 1, text, size);
    variable->extras->staged_text = copy;
    return copy != NULL;
}

void cvc_unstage_render_text(const cvc_registry *registry, cvc_variable *variable)
{
    if (variable->extras) {
        cvc_release(registry, variable->extras->staged_text);
        variable->extras->staged_text = NULL;
    }
}

void cvc_drop_binding(cvc_version *binding)
{
    if (binding)
        CVC_RELEASE(void *, &((cvc_binding *)(void *)binding)->storage, NULL);
}

/* Text that does not fit is cut between UTF-8 sequences. */
static void write_bound_text(char *storage, size_t size, const char *text)
{
    size_t length = strlen(text);
    if (length >= size)
        for (length = size - 1; length > 0 && ((unsigned char)text[length] & 0xC0) == 0x80;)
            length--;
    memcpy(storage, text, length);
    storage[length] = '\0';
}

static void write_bit(uint32_t *word, size_t bit, bool set)
{
    *word = (*word & ~(UINT32_C(1) << bit)) | (uint32_t)set << bit;
}

static void write_binding(const cvc_binding *binding, cvc_number number, const char *text)
{
    void *storage = CVC_ACQUIRE(void *, &binding->storage);
    if (!storage)
        return;
    if (binding->force_on) {
        write_bit((uint32_t *)storage, binding->size, number.as_int == 0);
        write_bit(binding->force_on, binding->size, number.as_int == 1);
    } else if (binding->type == CVC_TYPE_BOOL) {
        *(bool *)storage = number.as_bool != 0;
    } else if (binding->type == CVC_TYPE_INT) {
        *(int32_t *)storage = number.as_int;
    } else if (binding->type == CVC_TYPE_FLOAT) {
        *(float *)storage = number.as_float;
    } else {
        write_bound_text((char *)storage, binding->size, text);
    }
}

static void apply_update(const cvc_render_update *update, const char *text)
{
    cvc_store_number(&update->var->render, update->number);
    if (!update->binding && !update->text)
        return;
    cvc_extras *extras = CVC_ACQUIRE(cvc_extras *, &cvc_variable_of(update->var)->extras);
    if (update->binding) {
        write_binding((const cvc_binding *)update->binding, update->number, text);
        CVC_RELEASE(cvc_version *, &extras->bindings.in_use, (cvc_version *)update->binding);
    }
    if (update->text)
        CVC_RELEASE(cvc_version *, &extras->texts.in_use, (cvc_version *)update->text);
}

void cvc_render_apply(cvc_render_update update)
{
    apply_update(&update, text_of_version((const cvc_version *)update.text));
}

static void attach_versions(const cvc_registry *registry, cvc_extras *extras, cvc_render_update *update)
{
    if (extras->bindings.newest)
        cvc_drop_binding(extras->bindings.newest->older);
    release_unused(registry, &extras->bindings);
    release_unused(registry, &extras->texts);
    update->binding = extras->bindings.newest;
    update->text = extras->staged_text;
    if (extras->staged_text) {
        extras->staged_text->older = extras->texts.newest;
        extras->texts.newest = extras->staged_text;
        extras->staged_text = NULL;
    }
}

static void send_to_render(cvc_registry *registry, cvc_variable *variable)
{
    cvc_render_update update = {&variable->handle, NULL, NULL, variable->handle.game, {NULL, NULL}};
    if (variable->extras)
        attach_versions(registry, variable->extras, &update);
    if (!registry->render || !(variable->marks & MARK_QUEUED)) {
        apply_update(&update, cvc_get_string(&variable->handle));
        return;
    }
    registry->hook_depth++;
    registry->render(registry->render_user, update);
    registry->hook_depth--;
}

const char *cvc_render_string(const cvc_var *var)
{
    const cvc_extras *extras = CVC_ACQUIRE(cvc_extras *, &cvc_const_variable_of(var)->extras);
    return text_of_version(extras ? CVC_ACQUIRE(cvc_version *, &extras->texts.in_use) : NULL);
}

void cvc_set_render_hook(cvc_registry *registry, cvc_render_hook hook, void *user)
{
    registry->render = hook;
    registry->render_user = user;
}

/* ---- The game copy ---- */

uint64_t cvc_digest_of_value(const cvc_variable *variable)
{
    if (variable->type == CVC_TYPE_STRING) {
        const char *text = variable->as.text.current;
        return cvc_format_xxh64((const unsigned char *)text, strlen(text), 0);
    }
    /* Zero has two forms as a float. */
    if (!variable->handle.game.as_bool)
        return 0;
    return (uint32_t)cvc_scalar_of_number(variable->handle.game, variable->type).whole;
}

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
    assert(variable->extras || !(variable->traits & TRAIT_NEEDS_RESTART));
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
            send_to_render(registry, variable);
        cvc_unstage_render_text(registry, variable);
    }
    if (adopted && (variable->flags & CVC_FLAG_RENDER_THREAD_SAFE))
        variable->marks |= MARK_QUEUED;
    if (adopted && (variable->traits & TRAIT_NEEDS_RESTART))
        variable->extras->started_with = cvc_digest_of_value(variable);

    bool wakes = adopted ? winner != NULL : is_news;
    if (wakes && cvc_is_live(variable) && !(variable->traits & TRAIT_FAMILY) && !(options & CVC_SET_NO_SINKS))
        cvc_wake_sinks(registry, variable);
    return is_news && !adopted && variable->extras;
}

/* ---- Saying why a value did not win ---- */

/* Losing to a file that someone wrote on purpose is no surprise. */
static cvc_log_level level_of_loss(cvc_set_by loser, cvc_set_by winner)
{
    if (winner == CVC_BY_SYSTEM_SETTINGS_INI || winner == CVC_BY_CONSOLE_VARIABLES_INI ||
        winner == CVC_BY_COMMANDLINE || winner == CVC_BY_HOTFIX)
        return CVC_LOG_VERBOSE;
    return loser == CVC_BY_SCALABILITY && winner == CVC_BY_DEVICE_PROFILE ? CVC_LOG_INFO : CVC_LOG_WARNING;
}

const char *cvc_reason_for(const cvc_registry *registry, const cvc_variable *variable, cvc_refusal refusal)
{
    switch (refusal) {
    case CVC_REFUSED_AS_CHEAT:
        return "is a cheat";
    case CVC_REFUSED_AS_LEVEL:
        return "lacks the Scalability flag";
    case CVC_REFUSED_AS_NO_NUMBER:
        return cvc_level_name(registry, variable, 0) ? "is not one of its levels" : "is not a number";
    case CVC_REFUSED_AS_UNLISTED:
        return "is not one of its values";
    default:
        return "lacks the Player flag";
    }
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
    else if (refusal == CVC_REFUSED_AS_NO_NUMBER || refusal == CVC_REFUSED_AS_UNLISTED)
        cvc_log(registry, CVC_LOG_WARNING, "The saved value of '%.200s' was ignored as it %s", name,
                cvc_reason_for(registry, variable, refusal));
    else if (refusal != CVC_NOT_REFUSED)
        cvc_log(registry, CVC_LOG_WARNING, "Setting the console variable '%.200s' with 'SetBy%s' was ignored as it %s",
                name, tag, cvc_reason_for(registry, variable, refusal));
    else if (winner && winner->key > slot->key)
        cvc_log(registry, level_of_loss(cvc_slot_tag(slot), cvc_slot_tag(winner)),
                "Setting the console variable '%.200s' with 'SetBy%s' was ignored as it is lower priority than the "
                "previous 'SetBy%s'. Value remains '%.200s'",
                name, tag, cvc_set_by_name(cvc_slot_tag(winner)), cvc_get_text(registry, &variable->handle, buffer));
}
