/* A line for each value and limit of a variable, saying where it came from. */
#include "console/console_explain.h"

#include <stdio.h>

typedef struct explained_line {
    bool is_marked;
    const char *label, *text;
    const char *place; /* A file, or else words for the source. */
    uint32_t line;     /* 0 without a file. */
    const char *profile, *state, *overlay;
    const char *remark;
} explained_line;

static const char *or_empty(const char *text)
{
    return text ? text : "";
}

static void say_explained(const cvc_call *call, const explained_line *said)
{
    char line[CVC_NUMBER_TEXT_SIZE] = "";
    if (said->line > 0)
        snprintf(line, sizeof line, ":%lu", (unsigned long)said->line);
    cvc_say(call, "%c %-19s \"%s\"  %s%s%s%s%s%s%s%s%s", said->is_marked ? '*' : ' ', said->label, said->text,
            said->place, line, said->profile ? ", profile " : "", or_empty(said->profile),
            said->state ? ", state " : "", or_empty(said->state), said->overlay ? ", overlay " : "",
            or_empty(said->overlay), said->remark);
}

static const char *remark_on(const cvc_variable *variable, const cvc_layer *layer)
{
    if (!layer->refused)
        return "";
    bool is_unreadable = cvc_is_number(variable) && !cvc_value_fits(cvc_slice_of(layer->text), CVC_TYPE_FLOAT);
    return is_unreadable ? " (refused, as it is not a number)" : " (refused by the variable's flags)";
}

static void say_layer(const cvc_call *call, const cvc_variable *variable, const cvc_layer *layer)
{
    static const char *const sources[] = {"the default", "the blob", "set at run time"};
    explained_line said = {layer->wins,
                           cvc_set_by_name(layer->set_by),
                           layer->text,
                           layer->file ? layer->file : sources[layer->source],
                           layer->line,
                           NULL,
                           layer->state,
                           layer->overlay,
                           remark_on(variable, layer)};
    say_explained(call, &said);
}

static void say_limit(const cvc_call *call, const cvc_variable *variable, cvc_limit_kind kind)
{
    cvc_limit limit;
    if (cvc_get_limit(call->registry, &variable->handle, kind, &limit) != CVC_OK)
        return;
    explained_line said = {limit.decides,
                           kind == CVC_LIMIT_MIN ? "Min" : "Max",
                           limit.text,
                           limit.file ? limit.file : "the blob",
                           limit.line,
                           limit.profile,
                           limit.state,
                           limit.overlay,
                           limit.decides ? " (this limit decides)" : ""};
    say_explained(call, &said);
}

void cvc_say_layers_and_limits(const cvc_call *call, const cvc_variable *variable)
{
    cvc_layer layer;
    bool has_default = variable->type != CVC_TYPE_UNKNOWN;
    for (uint32_t i = has_default ? 0 : 1; cvc_get_layer(call->registry, &variable->handle, i, &layer) == CVC_OK; i++)
        say_layer(call, variable, &layer);
    say_limit(call, variable, CVC_LIMIT_MIN);
    say_limit(call, variable, CVC_LIMIT_MAX);
}
