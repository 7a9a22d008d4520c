/* The manual page, in roff, from the tables of commands and options. */
#include "cli/commands.h"
#include "cli/help.h"

static void print_roff(const char *text)
{
    fputs("\\&", stdout);
    for (const char *at = text; *at; at++) {
        if (*at == '-')
            fputs("\\-", stdout);
        else if (*at == '\\')
            fputs("\\e", stdout);
        else if (*at == '\'')
            fputs("\\(aq", stdout);
        else if (*at == '`')
            fputs("\\(ga", stdout);
        else
            putchar(*at);
    }
    putchar('\n');
}

static void print_option(arena *memory, const command *cmd, option_id id)
{
    const option *known = &OPTIONS[id];
    const char *letter = known->letter ? arena_format(memory, "-%c, ", known->letter) : "";
    fputs(".TP\n.B ", stdout);
    print_roff(arena_format(memory, "%s--%s%s%s", letter, known->name, known->value ? " " : "",
                            known->value ? known->value : ""));
    print_roff(option_help(memory, cmd, id));
}

static void print_command(arena *memory, const command *cmd)
{
    fputs(".SS ", stdout);
    print_roff(arena_format(memory, "cvarc %s%s%s", cmd->name, *cmd->operands ? " " : "", cmd->operands));
    print_roff(arena_format(memory, "%c%s. %s", cmd->summary[0] - 'a' + 'A', cmd->summary + 1, cmd->details));
    puts(".PP\n.RS\n.EX");
    print_roff(cmd->example);
    puts(".EE\n.RE");
    for (option_id id = 0; id < OPTION_COUNT; id++)
        if (id != OPT_HELP && command_takes(cmd, id))
            print_option(memory, cmd, id);
}

static exit_code run_man(invocation *call)
{
    puts(".TH CVARC 1 \"\" \"cvarc " CVC_VERSION "\" \"User Commands\"\n"
         ".SH NAME\n"
         "cvarc \\- bake scalability and device-profile ini files, and explain what they do\n"
         ".SH SYNOPSIS\n"
         ".B cvarc\n.I COMMAND\n.RI [ OPTIONS ]\n.br\n"
         ".B cvarc\n.RI [ COMMAND ]\n.B \\-\\-help\n.br\n"
         ".B cvarc \\-\\-version\n"
         ".SH DESCRIPTION\n"
         "cvarc compiles ini files in Unreal Engine's dialect into one blob for each platform,\n"
         "which its runtime library applies to console variables (cvars).\n"
         ".PP\n"
         "SOURCE is a project folder, a config folder, a cvarc.yaml or a .uproject;\n"
         "by default, the current folder.\n"
         "Results go to standard output, and diagnostics to standard error.\n"
         ".SH COMMANDS");
    for (size_t i = 0; i < call->all_commands->count; i++)
        print_command(call->memory, call->all_commands->items[i]);
    puts(".SH ENVIRONMENT\n"
         ".TP\n.B NO_COLOR\nTurns colour off.\n"
         ".SH EXIT STATUS\n"
         ".TP\n.B 0\nAll is well.\n"
         ".TP\n.B 1\nThe input has errors, or findings, differences or mismatches fail the command.\n"
         ".TP\n.B 2\nThe command could not run.");
    return EXIT_FINE;
}

const command MAN_COMMAND = {
    .name = "man",
    .operands = "",
    .summary = "print the manual page",
    .details = "It is in roff. Installing cvarc puts it in place.",
    .example = "cvarc man",
    .run = run_man,
};
