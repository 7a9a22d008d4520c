/* Callbacks, listeners, sinks and mirrors. A callback or a sink may add or remove others, so a walk goes by id and not
 * by position. */
#include "registry/publish.h"

/* The position of the first subscriber whose id is above `id`. */
static uint32_t position_after(const cvc_subscribers *list, cvc_subscription id)
{
    uint32_t low = 0;
    for (uint32_t high = list->count; low < high;) {
        uint32_t middle = low + (high - low) / 2;
        if (list->items[middle].id <= id)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static bool next_subscriber(const cvc_subscribers *list, cvc_subscriber *subscriber)
{
    uint32_t at = position_after(list, subscriber->id);
    if (at < list->count)
        *subscriber = list->items[at];
    return at < list->count;
}

static bool grow_subscribers(const cvc_registry *registry, cvc_subscribers *list)
{
    uint32_t capacity = list->capacity * 2 + 1;
    cvc_subscriber *items = (cvc_subscriber *)cvc_allocate(registry, capacity * sizeof *items);
    if (!items)
        return false;
    if (list->count > 0)
        memcpy(items, list->items, list->count * sizeof *items);
    cvc_release(registry, list->items);
    list->items = items;
    list->capacity = capacity;
    return true;
}

static cvc_status subscribe(cvc_registry *registry, cvc_subscribers *list, cvc_subscriber subscriber,
                            cvc_subscription *out)
{
    if (registry->last_subscription == UINT32_MAX ||
        (list->count == list->capacity && !grow_subscribers(registry, list)))
        return CVC_ERR_NO_MEMORY;
    subscriber.id = ++registry->last_subscription;
    list->items[list->count++] = subscriber;
    if (out)
        *out = subscriber.id;
    return CVC_OK;
}

static cvc_status unsubscribe(const cvc_registry *registry, cvc_subscribers *list, cvc_subscription id)
{
    if (registry->hook_depth > 0)
        return CVC_ERR_BUSY;
    uint32_t after = list ? position_after(list, id) : 0;
    if (after == 0 || list->items[after - 1].id != id)
        return CVC_ERR_NOT_FOUND;
    memmove(list->items + after - 1, list->items + after, (list->count - after) * sizeof *list->items);
    list->count--;
    return CVC_OK;
}

/* ---- Callbacks ---- */

static cvc_status prepare_for_callback(const cvc_registry *registry, cvc_variable *variable)
{
    cvc_status status = cvc_may_write(registry);
    return status != CVC_OK || cvc_need_extras(registry, variable) ? status : CVC_ERR_NO_MEMORY;
}

cvc_status cvc_set_callback(cvc_registry *registry, cvc_var *var, cvc_callback callback, void *user)
{
    cvc_variable *variable = cvc_variable_of(var);
    if (!callback && !variable->extras)
        return cvc_may_write(registry);
    cvc_status status = prepare_for_callback(registry, variable);
    if (status == CVC_OK) {
        variable->extras->callback = callback;
        variable->extras->user = user;
    }
    return status;
}

cvc_status cvc_add_listener(cvc_registry *registry, cvc_var *var, cvc_callback callback, void *user,
                            cvc_subscription *out)
{
    cvc_variable *variable = cvc_variable_of(var);
    cvc_subscriber subscriber = {0, callback, NULL, user};
    cvc_status status = callback ? prepare_for_callback(registry, variable) : CVC_ERR_INVALID;
    return status == CVC_OK ? subscribe(registry, &variable->extras->listeners, subscriber, out) : status;
}

cvc_status cvc_remove_listener(cvc_registry *registry, cvc_var *var, cvc_subscription listener)
{
    cvc_extras *extras = cvc_variable_of(var)->extras;
    return unsubscribe(registry, extras ? &extras->listeners : NULL, listener);
}

/* A listener that is added meanwhile came after the change, and does not hear of it. */
void cvc_run_callbacks(cvc_registry *registry, cvc_variable *variable)
{
    const cvc_extras *extras = variable->extras;
    assert(extras && registry->callback_depth < CVC_MAX_CALLBACK_DEPTH);
    cvc_subscription last = registry->last_subscription;
    cvc_subscriber subscriber = {0, NULL, NULL, NULL};
    registry->callback_depth++;
    if (extras->callback)
        extras->callback(registry, &variable->handle, extras->user);
    while (next_subscriber(&extras->listeners, &subscriber) && subscriber.id <= last)
        subscriber.listener(registry, &variable->handle, subscriber.user);
    registry->callback_depth--;
}

/* ---- Sinks ---- */

cvc_status cvc_add_sink(cvc_registry *registry, cvc_sink sink, void *user, cvc_subscription *out)
{
    cvc_subscriber subscriber = {0, NULL, sink, user};
    cvc_status status = sink ? cvc_may_write(registry) : CVC_ERR_INVALID;
    return status == CVC_OK ? subscribe(registry, &registry->sinks, subscriber, out) : status;
}

cvc_status cvc_remove_sink(cvc_registry *registry, cvc_subscription sink)
{
    return unsubscribe(registry, &registry->sinks, sink);
}

static void append_changed(cvc_registry *registry, cvc_variable *variable)
{
    variable->next_changed = NULL;
    *(registry->first_changed ? &registry->last_changed->next_changed : &registry->first_changed) = variable;
    registry->last_changed = variable;
}

/* A variable has one link. While the round uses it, the mark stands in for its place in the next list. */
void cvc_wake_sinks(cvc_registry *registry, cvc_variable *variable)
{
    if (!(variable->marks & (MARK_CHANGED | MARK_IN_ROUND)))
        append_changed(registry, variable);
    variable->marks |= MARK_CHANGED;
    registry->sinks_pending = true;
}

static void start_round(cvc_registry *registry)
{
    assert(!registry->flushing && !registry->first_in_round);
    registry->flushing = true;
    registry->sinks_pending = false;
    registry->first_in_round = registry->first_changed;
    registry->first_changed = NULL;
    for (cvc_variable *variable = registry->first_in_round; variable; variable = variable->next_changed)
        variable->marks = (uint8_t)((variable->marks & ~MARK_CHANGED) | MARK_IN_ROUND);
}

static void end_round(cvc_registry *registry)
{
    while (registry->first_in_round) {
        cvc_variable *variable = registry->first_in_round;
        registry->first_in_round = variable->next_changed;
        variable->marks = (uint8_t)(variable->marks & ~MARK_IN_ROUND);
        if (variable->marks & MARK_CHANGED)
            append_changed(registry, variable);
    }
    registry->flushing = false;
}

cvc_status cvc_flush(cvc_registry *registry)
{
    cvc_status status = registry->flushing ? CVC_ERR_BUSY : cvc_may_write(registry);
    if (status != CVC_OK)
        return status;
    if (!registry->sinks_pending)
        return CVC_UNCHANGED;
    start_round(registry);
    /* A sink that is added meanwhile waits for the next round, or one that adds itself again would never end this. */
    cvc_subscription last = registry->last_subscription;
    cvc_subscriber subscriber = {0, NULL, NULL, NULL};
    while (next_subscriber(&registry->sinks, &subscriber) && subscriber.id <= last)
        subscriber.sink(registry, subscriber.user);
    end_round(registry);
    return CVC_OK;
}

cvc_var *cvc_next_changed(const cvc_registry *registry, const cvc_var *previous)
{
    const cvc_variable *last = cvc_const_variable_of(previous);
    if (last && !(last->marks & MARK_IN_ROUND))
        return NULL;
    cvc_variable *next = last ? last->next_changed : registry->first_in_round;
    return next ? &next->handle : NULL;
}

/* ---- Mirrors: lists of the host's own structs, which publishing writes to and destroying the registry empties ---- */

cvc_status cvc_add_mirror(cvc_registry *registry, cvc_var *var, cvc_mirror *mirror)
{
    cvc_status status = mirror->registry ? CVC_ERR_INVALID : cvc_may_write(registry);
    if (status != CVC_OK)
        return status;
    cvc_mirror **first = &registry->mirrors;
    if (var) {
        cvc_extras *extras = cvc_need_extras(registry, cvc_variable_of(var));
        if (!extras)
            return CVC_ERR_NO_MEMORY;
        first = &extras->mirrors;
        cvc_store_number(&mirror->game, var->game);
    }
    mirror->registry = registry;
    mirror->var = var;
    mirror->link = first;
    mirror->next = *first;
    if (mirror->next)
        mirror->next->link = &mirror->next;
    *first = mirror;
    return CVC_OK;
}

bool cvc_remove_mirror(cvc_mirror *mirror)
{
    if (!mirror->registry)
        return false;
    *mirror->link = mirror->next;
    if (mirror->next)
        mirror->next->link = mirror->link;
    bool has_others = mirror->var && cvc_variable_of(mirror->var)->extras->mirrors;
    mirror->registry = NULL;
    mirror->var = NULL;
    return has_others;
}
