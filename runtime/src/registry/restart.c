/* Whether a restart is pending. A digest stands in for each starting value, so that keeping one cannot fail. */
#include "registry/restart.h"

#include "registry/registry.h"
#include "rules/format.h"

static uint64_t digest_of_value(const cvc_variable *variable)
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

void cvc_start_with_value(cvc_variable *variable)
{
    variable->extras->started_with = digest_of_value(variable);
}

static bool is_read_at_start(const cvc_variable *variable)
{
    return variable && (variable->traits & TRAIT_NEEDS_RESTART) && (variable->traits & TRAIT_REGISTERED);
}

static bool awaits_restart(const cvc_variable *variable)
{
    return is_read_at_start(variable) && variable->extras->started_with != digest_of_value(variable);
}

void cvc_mark_started(cvc_registry *registry)
{
    for (size_t i = 0; i < registry->bucket_count; i++)
        if (is_read_at_start(registry->buckets[i]))
            cvc_start_with_value(registry->buckets[i]);
}

bool cvc_needs_restart(const cvc_registry *registry, const cvc_var *var)
{
    if (var)
        return awaits_restart(cvc_const_variable_of(var));
    for (size_t i = 0; i < registry->bucket_count; i++)
        if (awaits_restart(registry->buckets[i]))
            return true;
    return false;
}
