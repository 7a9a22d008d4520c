/* Mirrors: lists of the host's own structs, which publishing writes to and destroying the registry empties. */
#include "registry/registry.h"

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
