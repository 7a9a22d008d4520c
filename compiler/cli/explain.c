/* `explain`: why one cvar has its value, or one texture group its fields. */
#include "cli/commands.h"
#include "cli/inputs.h"
#include "output/answers.h"
#include "query/bearing.h"

static exit_code explain_texture_group(const invocation *call, const device_view *view, const char *name)
{
    texture_explanation answer;
    if (!explain_texture(view, name, &answer))
        return EXIT_FOUND_FAULT;
    drop_unrelated_warnings(view, name);
    if (call->format == FORMAT_JSON)
        print_texture_explanation_as_json(call->memory, &view->label, &answer);
    else
        print_texture_explanation(call->memory, &view->label, &answer);
    return EXIT_FINE;
}

static exit_code run_explain(invocation *call)
{
    const char *name = operand(call, 0);
    if (!*name) {
        report(call->diags, CODE_USAGE, NOWHERE, "the cvar's name is empty");
        return EXIT_CANNOT_RUN;
    }
    const device_view *view = boot_given_device(call, operand(call, 1));
    if (view && names_texture_group(view, name))
        return explain_texture_group(call, view, name);
    explanation answer;
    if (!view || !explain_cvar(view, name, &answer))
        return EXIT_FOUND_FAULT;
    drop_unrelated_warnings(view, name);
    if (call->format == FORMAT_JSON)
        print_explanation_as_json(call->memory, &view->label, &answer);
    else
        print_explanation(call->memory, &view->label, &answer);
    return EXIT_FINE;
}

const command EXPLAIN_COMMAND = {
    .name = "explain",
    .operands = "CVAR [SOURCE]",
    .summary = "say which line gives a cvar its value, and why the others lose",
    .details = "Lists the winner and every loser with its file, line, tag and route, and then the lines that name the "
               "cvar where this boot never looks. CVAR may also be a texture group, such as TEXTUREGROUP_World.",
    .example = "cvarc explain r.ShadowQuality MyGame --profile Android_Low",
    .fewest_operands = 1,
    .most_operands = 2,
    .options = {TAKES_TREE_OPTIONS, TAKES_BOOT_OPTIONS},
    .formats = {PRINTS(JSON)},
    .run = run_explain,
};
