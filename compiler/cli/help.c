/* What --help prints, for the program and for one command. */
#include "cli/help.h"

#include "output/terminal.h"

enum { HELP_WIDTH = 100 };

static void print_wrapped(const char *text)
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

void print_overview(FILE *out, arena *memory, const command_list *commands, const char *prefix)
{
    table rows = {0};
    for (size_t i = 0; i < commands->count; i++)
        if (has_prefix(commands->items[i]->name, prefix))
            PUSH(memory, rows,
                 (table_row){.cells = {commands->items[i]->name, commands->items[i]->summary}, .looks = {BOLD}});
    fputs("cvarc bakes scalability and device-profile ini files into blobs, and explains what they do.\n\n"
          "Usage: cvarc COMMAND [OPTIONS]\n\n",
          out);
    print_table(out, &rows, 2);
    fputs("\nSOURCE is a project folder, a config folder, a cvarc.yaml or a .uproject; by default, this folder.\n"
          "`cvarc COMMAND --help` gives a command's options, `cvarc help CODE` explains a diagnostic, and\n"
          "`cvarc --version` gives the version.\n\n"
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
    print_wrapped(arena_format(memory, "%c%s. %s", cmd->summary[0] - 'a' + 'A', cmd->summary + 1, cmd->details));
    putchar('\n');
    print_table(stdout, &rows, 2);
    printf("\nExample:\n  %s\n", cmd->example);
}
