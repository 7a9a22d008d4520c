/* `cvarc ini`. */
#include "cli/commands.h"
#include "cli/inputs.h"
#include "output/answers.h"

static exit_code run_ini(invocation *call)
{
    ini_question asked = {.type = option_value(call, OPT_TYPE),
                          .section = option_value(call, OPT_SECTION),
                          .key = option_value(call, OPT_KEY),
                          .platforms = call->values[OPT_PLATFORM]};
    if (!asked.type)
        report(call->diags, CODE_USAGE, NOWHERE,
               "say which ini, such as --type Engine, --type Scalability or --type DeviceProfiles");
    else if (asked.key && !asked.section)
        report(call->diags, CODE_USAGE, NOWHERE, "--key needs --section");
    if (call->diags->cannot_run)
        return EXIT_CANNOT_RUN;
    project *opened = open_tree(call, operand(call, 0));
    section_list sections = {0};
    if (!opened || !merged_sections(opened, &asked, &sections))
        return EXIT_FOUND_FAULT;
    bool shows_fates = option_value(call, OPT_WHY) != NULL;
    if (call->format == FORMAT_JSON)
        print_sections_as_json(call->memory, &sections, shows_fates);
    else
        print_sections(call->memory, &sections, shows_fates);
    return EXIT_FINE;
}

const command INI_COMMAND = {
    .name = "ini",
    .operands = "[SOURCE] --type TYPE",
    .summary = "print merged ini data",
    .details = "Merges the layers of one ini type for one platform, as the engine does.",
    .example = "cvarc ini MyGame --platform Android --type Scalability --section ShadowQuality@0 --why",
    .most_operands = 1,
    .options = {TAKES_TREE_OPTIONS, TAKES_LIVE_OPTIONS, TAKES(TYPE), TAKES(SECTION), TAKES(KEY), TAKES(WHY),
                TAKES(USER_SETTINGS)},
    .formats = {PRINTS(JSON)},
    .run = run_ini,
};
