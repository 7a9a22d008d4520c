/* A variable at the console: checking and setting a typed value, and showing its help and history. */
#include "console/console_variables.h"

#include "registry/resolve.h"
#include "registry/set.h"

cvc_status cvc_check_writable(const cvc_call *call, const cvc_variable *variable)
{
    if (!(cvc_reported_flags(variable) & CVC_FLAG_READ_ONLY))
        return CVC_OK;
    cvc_say(call, "Error: %s is read only!", cvc_name_of(variable).start);
    return CVC_ERR_READ_ONLY;
}

static cvc_status check_number(const cvc_call *call, const cvc_variable *variable, cvc_slice text)
{
    cvc_type type = (cvc_type)variable->type;
    if (!cvc_value_fits(text, type)) {
        cvc_say(call, "Error: %s takes %s %s, not \"%.*s\"", cvc_name_of(variable).start,
                type == CVC_TYPE_INT ? "an" : "a", cvc_type_name(type), cvc_print_length(text), text.start);
        return CVC_ERR_BAD_VALUE;
    }
    if (!cvc_is_ranged(variable) || !cvc_would_clamp(call->registry, variable, cvc_scalar_of_text(text, type)))
        return CVC_OK;
    char min[CVC_NUMBER_TEXT_SIZE];
    char max[CVC_NUMBER_TEXT_SIZE];
    cvc_say(call, "Error: %s takes %s to %s, not \"%.*s\"", cvc_name_of(variable).start,
            cvc_format_scalar(variable, variable->as.number.min, min),
            cvc_format_scalar(variable, variable->as.number.max, max), cvc_print_length(text), text.start);
    return CVC_ERR_BAD_VALUE;
}

cvc_status cvc_set_as_user(const cvc_call *call, cvc_variable *variable, cvc_slice text, cvc_set_by set_by)
{
    cvc_status status = cvc_may_write(call->registry);
    if (status == CVC_OK)
        status = cvc_check_writable(call, variable);
    if (status == CVC_OK && cvc_is_number(variable)) {
        text = cvc_text_trim(text);
        status = check_number(call, variable, text);
    }
    return status == CVC_OK ? cvc_set_checked(call->registry, variable, text, set_by, 0) : status;
}

static cvc_status set_typed_value(const cvc_call *call, cvc_variable *variable, cvc_slice typed)
{
    cvc_slice value = cvc_text_unquote(typed);
    if (typed.length >= 2 && value.length > 0 && value.start[0] == '=') {
        cvc_reply(call, "Warning: Processing the console input parameters the leading '=' is ignored "
                        "(only needed for ini files).");
        value = cvc_slice_from(value, 1);
    }
    cvc_status status = cvc_set_as_user(call, variable, value, CVC_BY_CONSOLE);
    char buffer[CVC_NUMBER_TEXT_SIZE];
    if (status >= 0)
        cvc_say(call, "%s = \"%s\"", cvc_name_of(variable).start,
                cvc_get_text(call->registry, &variable->handle, buffer));
    return status;
}

void cvc_say_help(const cvc_call *call, const cvc_variable *variable)
{
    cvc_say(call, "HELP for '%s'%s:\n%s", cvc_name_of(variable).start,
            cvc_reported_flags(variable) & CVC_FLAG_READ_ONLY ? "(ReadOnly)" : "", cvc_help_of(variable));
}

static void say_history(const cvc_call *call, const cvc_variable *variable)
{
    cvc_layer layer;
    cvc_reply(call, "\nHISTORY");
    for (uint32_t i = 0; cvc_get_layer(call->registry, &variable->handle, i, &layer) == CVC_OK; i++)
        if (!layer.refused)
            cvc_say(call, "%s: %s", cvc_set_by_name(layer.set_by), layer.text);
}

static void say_deciding_limit(const cvc_call *call, const cvc_variable *variable, cvc_limit_kind kind)
{
    cvc_limit limit;
    if (cvc_get_limit(call->registry, &variable->handle, kind, &limit) == CVC_OK && limit.decides)
        cvc_say(call, "Limited to %s %s", kind == CVC_LIMIT_MIN ? "at least" : "at most", limit.text);
}

cvc_status cvc_run_variable(const cvc_call *call, cvc_variable *variable, cvc_slice value, bool wants_help)
{
    cvc_status status = value.length > 0 ? set_typed_value(call, variable, value) : CVC_OK;
    if (wants_help)
        cvc_say_help(call, variable);
    if (wants_help || value.length == 0) {
        if (cvc_winner(variable))
            say_history(call, variable);
        say_deciding_limit(call, variable, CVC_LIMIT_MIN);
        say_deciding_limit(call, variable, CVC_LIMIT_MAX);
        cvc_say_value(call, variable);
    }
    return status;
}
