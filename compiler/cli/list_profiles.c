/* `list profiles` and `list platforms`. */
#include "cli/commands.h"
#include "cli/inputs.h"
#include "output/answers.h"

exit_code run_list_profiles(invocation *call)
{
    platform_list platforms;
    const query_source *from = open_given_platforms(call, operand(call, 0), &platforms);
    if (!from)
        return EXIT_FOUND_FAULT;
    listed_profiles profiles = profiles_of_platforms(from, &platforms);
    if (call->diags->fatal_count > 0)
        return EXIT_FOUND_FAULT;
    if (call->format == FORMAT_JSON)
        print_profiles_as_json(call->memory, &profiles);
    else if (call->format == FORMAT_TSV)
        print_profiles_as_tsv(&profiles);
    else
        print_profiles(call->memory, &profiles);
    return EXIT_FINE;
}

exit_code run_list_platforms(invocation *call)
{
    platform_list platforms;
    if (!open_given_platforms(call, operand(call, 0), &platforms) || call->diags->fatal_count > 0)
        return EXIT_FOUND_FAULT;
    if (call->format == FORMAT_JSON)
        print_platforms_as_json(call->memory, &platforms);
    else if (call->format == FORMAT_TSV)
        print_platforms_as_tsv(&platforms);
    else
        print_platforms(call->memory, &platforms);
    return EXIT_FINE;
}
