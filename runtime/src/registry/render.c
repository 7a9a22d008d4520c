/* The render copy and bound storage. The game thread makes and frees all that an update points at. */
#include "registry/render.h"

#include "registry/resolve.h"

static const char *text_of_version(const cvc_version *version)
{
    return version ? (const char *)(version + 1) : "";
}

void cvc_release_versions(const cvc_registry *registry, cvc_version *newest)
{
    while (newest) {
        cvc_version *older = newest->older;
        cvc_release(registry, newest);
        newest = older;
    }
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

void cvc_send_to_render(cvc_registry *registry, cvc_variable *variable)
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
