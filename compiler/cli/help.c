/* What --help prints, and the manual page, from the tables of commands and options. */
#include "cli/help.h"
#include "cli/commands.h"
#include "output/terminal.h"

/* ---- For a terminal ---- */

enum { HELP_WIDTH = 100 };

static void print_paragraph(const char *text)
{
    size_t column = 0;
    for (const char *word = text; *word; word += strspn(word, " ")) {
        size_t length = strcspn(word, " ");
        if (column > 0)
            putchar(column + 1 + length > HELP_WIDTH ? '\n' : ' ');
        column = column > 0 && column + 1 + length <= HELP_WIDTH ? column + 1 + length : length;
        fwrite(word, 1, length, stdout);
        word += length;
    }
    putchar('\n');
}

/* Each job has the commands from its first up to the next job's. */
static const char *job_that_starts_at(const command *cmd)
{
    static const struct {
        const char *first, *heading;
    } jobs[] = {{"show", "Ask what a device gets"},
                {"check", "Find mistakes"},
                {"bake", "Build"},
                {"init", "Set up and get help"}};
    for (size_t i = 0; i < COUNT_OF(jobs); i++)
        if (same_name(cmd->name, jobs[i].first))
            return jobs[i].heading;
    return NULL;
}

void print_overview(FILE *out, arena *memory, const command_list *commands, const char *prefix)
{
    int width = 0;
    for (size_t i = 0; i < commands->count; i++)
        if (width < width_of(commands->items[i]->name))
            width = width_of(commands->items[i]->name);
    fputs("cvarc bakes scalability and device-profile ini files into blobs, and explains what they do.\n\n"
          "Usage: cvarc COMMAND [OPTIONS]\n",
          out);
    const char *heading = NULL; /* Until it is printed. */
    for (size_t i = 0; i < commands->count; i++) {
        const command *cmd = commands->items[i];
        if (job_that_starts_at(cmd))
            heading = job_that_starts_at(cmd);
        if (!has_prefix(cmd->name, prefix))
            continue;
        if (heading) {
            fputc('\n', out);
            print_line(memory, out, CYAN, "%s:", heading);
        }
        heading = NULL;
        print_styled(out, BOLD, arena_format(memory, "  %-*s", width, cmd->name));
        fprintf(out, "  %s\n", cmd->summary);
    }
    fputs("\nSOURCE is a project folder, a config folder, a cvarc.yaml or a .uproject; by default, this folder.\n"
          "`cvarc COMMAND --help` gives a command's options, `cvarc help CODE` explains a diagnostic,\n"
          "`cvarc help codes` lists them all, and `cvarc --version` gives the version.\n\n"
          "Example:\n  cvarc explain r.ShadowQuality MyGame --engine UE_5.4 --profile Android_Low\n",
          out);
}

const char *option_help(arena *memory, const command *cmd, option_id id)
{
    name_list choices = option_choices(memory, cmd, id);
    return id == OPT_FORMAT ? arena_format(memory, "one of %s", join_names(memory, &choices, FORMAT_COUNT))
                            : OPTIONS[id].help;
}

void print_command_help(arena *memory, const command *cmd)
{
    table rows = {0};
    for (option_id id = 0; id < OPTION_COUNT; id++) {
        const option *known = &OPTIONS[id];
        const char *letter = known->letter ? arena_format(memory, "-%c, ", known->letter) : "";
        const char *name = arena_format(memory, "%s--%s %s", letter, known->name, known->value ? known->value : "");
        if (command_takes(cmd, id))
            PUSH(memory, rows, (table_row){.cells = {name, option_help(memory, cmd, id)}, .looks = {BOLD}});
    }
    printf("Usage: cvarc %s %s [OPTIONS]\n\n", cmd->name, cmd->operands);
    print_paragraph(arena_format(memory, "%c%s. %s", cmd->summary[0] - 'a' + 'A', cmd->summary + 1, cmd->details));
    putchar('\n');
    print_table(stdout, &rows, 2);
    printf("\nExample:\n  %s\n", cmd->example);
}

/* ---- In roff ---- */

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
