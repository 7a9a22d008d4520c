/* Completion scripts for bash, zsh, fish and PowerShell, from the tables of commands and options. */
#include "cli/commands.h"
#include "cli/help.h"
#include "project/project.h"

static const char *const SHELL_NAMES[] = {"bash", "zsh", "fish", "powershell"};

static const char *spaced(arena *memory, const char *const *words, size_t count)
{
    buffer out = {.memory = memory};
    for (size_t i = 0; i < count; i++)
        buffer_add_format(&out, "%s%s", i > 0 ? " " : "", words[i]);
    return buffer_text(&out);
}

static const char *choices_of(arena *memory, const command *cmd, option_id id)
{
    name_list choices = option_choices(memory, cmd, id);
    return spaced(memory, choices.items, choices.count);
}

static const char *option_names(arena *memory, const command *cmd)
{
    name_list names = {0};
    for (option_id id = 0; id < OPTION_COUNT; id++)
        if (command_takes(cmd, id))
            PUSH(memory, names, arena_format(memory, "--%s", OPTIONS[id].name));
    return spaced(memory, names.items, names.count);
}

/* Empty where the operands are paths or free text. */
static const char *operand_choices(arena *memory, const command *cmd)
{
    return cmd == &COMPLETION_COMMAND ? spaced(memory, SHELL_NAMES, COUNT_OF(SHELL_NAMES)) : "";
}

/* Puts a backslash before each of `special`. */
static const char *escaped(arena *memory, const char *text, const char *special)
{
    buffer out = {.memory = memory};
    for (const char *at = text; *at; at++) {
        if (strchr(special, *at))
            buffer_add_char(&out, '\\');
        buffer_add_char(&out, *at);
    }
    return buffer_text(&out);
}

/* A word that can follow `before` in a command's name. */
typedef struct command_step {
    const char *before, *word, *about;
} command_step;

typedef VECTOR(command_step) step_list;

static step_list command_steps(arena *memory, const command_list *commands)
{
    step_list steps = {0};
    name_list families = {0};
    for (size_t i = 0; i < commands->count; i++) {
        const command *cmd = commands->items[i];
        const char *space = strchr(cmd->name, ' ');
        const char *family = space ? arena_copy(memory, cvc_slice_at(cmd->name, (size_t)(space - cmd->name))) : "";
        if (space && !has_name(&families, family)) {
            PUSH(memory, families, family);
            PUSH(memory, steps, (command_step){"", family, arena_format(memory, "the %s commands", family)});
        }
        PUSH(memory, steps, (command_step){family, space ? space + 1 : cmd->name, cmd->summary});
    }
    return steps;
}

static void print_bash_command(arena *memory, const command *cmd)
{
    printf("    '%s '*)\n        case $previous in\n", cmd->name);
    for (option_id id = 0; id < OPTION_COUNT; id++)
        if (command_takes(cmd, id) && OPTIONS[id].value)
            printf("        --%s) words='%s' ;;\n", OPTIONS[id].name, choices_of(memory, cmd, id));
    printf("        *) if [[ $current == -* ]]; then words='%s'; else words='%s'; fi ;;\n        esac\n        ;;\n",
           option_names(memory, cmd), operand_choices(memory, cmd));
}

static void print_bash(arena *memory, const command_list *commands)
{
    puts("# Written by `cvarc completion bash`.\n_cvarc() {\n"
         "    local current=${COMP_WORDS[COMP_CWORD]} previous=${COMP_WORDS[COMP_CWORD-1]} words=\n"
         "    local typed=${COMP_WORDS[*]:1:COMP_CWORD-1}\n"
         "    [[ $previous != = ]] || previous=${COMP_WORDS[COMP_CWORD-2]}\n"
         "    [[ $current != = ]] || current=");
    step_list steps = command_steps(memory, commands);
    EACH(const command_step, next, steps)
        printf("    [[ $typed != '%s' ]] || words+=' %s'\n", next->before, next->word);
    puts("    [[ $typed ]] || words+=' --help --version'\n    case \"$typed \" in");
    for (size_t i = 0; i < commands->count; i++)
        print_bash_command(memory, commands->items[i]);
    puts("    esac\n    COMPREPLY=($(compgen -W \"$words\" -- \"$current\"))\n}\n"
         "complete -o default -F _cvarc cvarc");
}

#define ZSH_IN_QUOTES "\"$`\\"
#define ZSH_IN_BRACKETS "[]" ZSH_IN_QUOTES

static void print_zsh_option(arena *memory, const command *cmd, option_id id)
{
    const option *known = &OPTIONS[id];
    const char *choices = choices_of(memory, cmd, id);
    const char *action = takes_path(known) ? "_files" : " ";
    const char *value = known->value ? arena_format(memory, ":%s:%s", known->value,
                                                    *choices ? arena_format(memory, "(%s)", choices) : action)
                                     : "";
    const char *help = escaped(memory, option_help(memory, cmd, id), ZSH_IN_BRACKETS);
    printf("            \"%s--%s%s[%s]%s\" \\\n", command_takes_several(cmd, id) ? "*" : "", known->name,
           known->value ? "=" : "", help, value);
    if (known->letter)
        printf("            \"-%c[%s]%s\" \\\n", known->letter, help, value);
}

static void print_zsh_command(arena *memory, const command *cmd)
{
    int length = strchr(cmd->name, ' ') ? 2 : 1;
    const char *choices = operand_choices(memory, cmd);
    printf("    '%s '*)\n        shift %d words\n        (( CURRENT -= %d ))\n        _arguments \\\n", cmd->name,
           length, length);
    for (option_id id = 0; id < OPTION_COUNT; id++)
        if (command_takes(cmd, id))
            print_zsh_option(memory, cmd, id);
    printf("            '*:operand:%s'\n        ;;\n", *choices ? arena_format(memory, "(%s)", choices) : "_files");
}

static void print_zsh(arena *memory, const command_list *commands)
{
    puts("#compdef cvarc\n# Written by `cvarc completion zsh`.\n_cvarc() {\n"
         "    local typed=\"${words[2,CURRENT-1]}\"\n    local -a commands");
    step_list steps = command_steps(memory, commands);
    EACH(const command_step, next, steps)
        printf("    [[ $typed != '%s' ]] || commands+=(\"%s:%s\")\n", next->before, next->word,
               escaped(memory, next->about, ZSH_IN_QUOTES));
    puts("    case \"$typed \" in");
    for (size_t i = 0; i < commands->count; i++)
        print_zsh_command(memory, commands->items[i]);
    puts("    *) _describe command commands ;;\n    esac\n}\n"
         "if [[ $funcstack[1] == _cvarc ]]; then _cvarc \"$@\"; else compdef _cvarc cvarc; fi");
}

#define FISH_IN_QUOTES "'\\"

static void print_fish_option(arena *memory, const command *cmd, option_id id)
{
    const option *known = &OPTIONS[id];
    const char *choices = choices_of(memory, cmd, id);
    printf("complete -c cvarc -n '__cvarc_typed \"%s *\"' -l %s", cmd->name, known->name);
    if (known->letter)
        printf(" -s %c", known->letter);
    if (known->value)
        fputs(takes_path(known) ? " -r" : " -x", stdout);
    if (*choices)
        printf(" -a '%s'", choices);
    printf(" -d '%s'\n", escaped(memory, option_help(memory, cmd, id), FISH_IN_QUOTES));
}

static void print_fish(arena *memory, const command_list *commands)
{
    puts("# Written by `cvarc completion fish`.\nfunction __cvarc_typed\n"
         "    set -l words (commandline -opc)\n    string match -q -- $argv[1] \"$words[2..] \"\nend");
    step_list steps = command_steps(memory, commands);
    EACH(const command_step, next, steps)
        printf("complete -c cvarc -n '__cvarc_typed \"%s \"' -f -a %s -d '%s'\n", next->before, next->word,
               escaped(memory, next->about, FISH_IN_QUOTES));
    for (size_t i = 0; i < commands->count; i++) {
        const command *cmd = commands->items[i];
        if (*operand_choices(memory, cmd))
            printf("complete -c cvarc -n '__cvarc_typed \"%s \"' -f -a '%s'\n", cmd->name,
                   operand_choices(memory, cmd));
        for (option_id id = 0; id < OPTION_COUNT; id++)
            if (command_takes(cmd, id))
                print_fish_option(memory, cmd, id);
    }
}

static void print_powershell_command(arena *memory, const command *cmd)
{
    printf("    if (\"$typed \" -like '%s *') {\n        $words = switch ($before[-1]) {\n", cmd->name);
    for (option_id id = 0; id < OPTION_COUNT; id++)
        if (command_takes(cmd, id) && OPTIONS[id].value)
            printf("            '--%s' { '%s' }\n", OPTIONS[id].name, choices_of(memory, cmd, id));
    printf("            default { if ($current -like '-*') { '%s' } else { '%s' } }\n        }\n    }\n",
           option_names(memory, cmd), operand_choices(memory, cmd));
}

/* Where it offers nothing, PowerShell completes paths. */
static void print_powershell(arena *memory, const command_list *commands)
{
    puts("# Written by `cvarc completion powershell`.\n"
         "Register-ArgumentCompleter -Native -CommandName cvarc, cvarc.exe -ScriptBlock {\n"
         "    param($current, $line, $cursor)\n"
         "    $before = @($line.CommandElements | Where-Object { $_.Extent.EndOffset -lt $cursor } |\n"
         "        ForEach-Object { $_.Extent.Text })\n"
         "    $typed = @($before | Select-Object -Skip 1) -join ' '\n"
         "    $words = ''");
    step_list steps = command_steps(memory, commands);
    EACH(const command_step, next, steps)
        printf("    if ($typed -eq '%s') { $words += ' %s' }\n", next->before, next->word);
    for (size_t i = 0; i < commands->count; i++)
        print_powershell_command(memory, commands->items[i]);
    puts("    -split $words | Where-Object { $_.StartsWith($current) }\n}");
}

static exit_code run_completion(invocation *call)
{
    static void (*const printers[COUNT_OF(SHELL_NAMES)])(arena *, const command_list *) = {
        print_bash, print_zsh, print_fish, print_powershell};
    for (size_t i = 0; i < COUNT_OF(SHELL_NAMES); i++) {
        if (same_name(operand(call, 0), SHELL_NAMES[i])) {
            printers[i](call->memory, call->all_commands);
            return EXIT_FINE;
        }
    }
    report_unknown(call->diags, NOWHERE, "shell", operand(call, 0), SHELL_NAMES, COUNT_OF(SHELL_NAMES));
    return EXIT_CANNOT_RUN;
}

const command COMPLETION_COMMAND = {
    .name = "completion",
    .operands = "SHELL",
    .summary = "print the completion script for bash, zsh, fish or powershell",
    .details = "Installing cvarc puts the first three in place. For PowerShell, add `cvarc completion powershell | "
               "Out-String | Invoke-Expression` to your profile.",
    .example = "cvarc completion bash",
    .fewest_operands = 1,
    .most_operands = 1,
    .run = run_completion,
};
