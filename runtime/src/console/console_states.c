/* Listing states and overlays at the console, and entering and leaving states. */
#include "console/console_states.h"

#include "console/commands.h"

static void say_states(const cvc_call *call)
{
    cvc_state_info state;
    uint32_t count = 0;
    for (; cvc_get_state(call->registry, count, &state) == CVC_OK; count++)
        cvc_say(call, "%s: %s", state.name, state.is_active ? "active" : "not active");
    if (count == 0)
        cvc_reply(call, "There are no states.");
}

static cvc_status change_state(const cvc_call *call, bool enters)
{
    const char *name = call->args[1];
    cvc_status status = enters ? cvc_enter_state(call->registry, name) : cvc_leave_state(call->registry, name);
    if (status == CVC_ERR_NOT_FOUND)
        cvc_say(call, "No state named %s", name);
    else if (status < 0)
        cvc_say(call, "Error: %s", cvc_status_text(status));
    else
        say_states(call);
    return status;
}

cvc_status cvc_run_state(const cvc_call *call)
{
    if (call->arg_count == 0) {
        say_states(call);
        return CVC_OK;
    }
    bool enters = cvc_text_equals(cvc_slice_of(call->args[0]), "enter");
    bool leaves = cvc_text_equals(cvc_slice_of(call->args[0]), "leave");
    return call->arg_count == 2 && (enters || leaves) ? change_state(call, enters) : cvc_say_usage(call, "state");
}

cvc_status cvc_run_overlays(const cvc_call *call)
{
    if (call->arg_count > 0)
        return cvc_say_usage(call, "overlays");
    cvc_overlay overlay;
    uint32_t count = 0;
    for (; cvc_get_overlay(call->registry, count, &overlay) == CVC_OK; count++)
        cvc_say(call, "%s: %lu bytes", overlay.name, (unsigned long)overlay.size);
    if (count == 0)
        cvc_reply(call, "There are no overlays.");
    return CVC_OK;
}
