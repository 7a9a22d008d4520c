/* `list textures`: one device's texture groups. */
#include "cli/commands.h"
#include "cli/inputs.h"
#include "output/textures.h"

static exit_code run_list_textures(invocation *call)
{
    const device_view *view = boot_given_device(call, operand(call, 0));
    if (!view)
        return EXIT_FOUND_FAULT;
    device_textures all = textures_of_device(view);
    if (call->diags->fatal_count > 0)
        return EXIT_FOUND_FAULT;
    if (call->format == FORMAT_JSON)
        print_textures_as_json(call->memory, &view->label, &all);
    else if (call->format == FORMAT_TSV)
        print_textures_as_tsv(call->memory, &all);
    else
        print_textures(call->memory, &view->label, &all);
    return EXIT_FINE;
}

const command LIST_TEXTURES_COMMAND = {
    .name = "list textures",
    .operands = "[SOURCE]",
    .summary = "list a profile's texture groups as the game has them",
    .details = "Text shows the fields that differ from their defaults. TSV has a row of group, field and value for "
               "every field. Both are for the device's memory bucket.",
    .example = "cvarc list textures MyGame --profile Android_Low --bucket Smallest",
    .most_operands = 1,
    .options = {TAKES_TREE_OPTIONS, TAKES_BOOT_OPTIONS},
    .formats = {PRINTS(TSV), PRINTS(JSON)},
    .run = run_list_textures,
};
