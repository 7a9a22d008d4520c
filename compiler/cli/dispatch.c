/* From the arguments to a command, and from its findings to the exit code. */
#include "cli/commands.h"
#include "cli/help.h"
#include "output/code_page.h"
#include "output/findings.h"

#define ADDRESS_OF_COMMAND(name) &name##_COMMAND,

static const command *const COMMANDS[] = {EVERY_COMMAND(ADDRESS_OF_COMMAND)};

const command_list ALL_COMMANDS = {COMMANDS, COUNT_OF(COMMANDS)};

/* "check" for "lint". NULL if unsure. */
static const char *command_meant_by(const char *word)
{
    static const struct {
        const char *meant, *words[4];
    } synonyms[] = {
        {"check", {"lint", "validate", "test", "analyze"}},
        {"check --fix", {"fix"}},
        {"bake", {"build", "compile", "cook", "package"}},
        {"explain", {"why", "trace", "blame"}},
        {"show", {"get", "dump", "print", "resolve"}},
        {"where", {"find", "search", "grep", "which"}},
        {"diff", {"compare"}},
        {"report", {"html"}},
        {"init", {"new", "create"}},
        {"list", {"ls"}},
        {"list profiles", {"profiles"}},
        {"list platforms", {"platforms"}},
        {"list groups", {"groups"}},
        {"list levels", {"levels"}},
        {"list textures", {"textures"}},
        {"list plugins", {"plugins"}},
        {"schema import", {"import"}},
        {"--version", {"version", "-v"}},
    };
    for (size_t i = 0; i < COUNT_OF(synonyms); i++)
        for (size_t j = 0; j < COUNT_OF(synonyms[i].words) && synonyms[i].words[j]; j++)
            if (same_name(word, synonyms[i].words[j]))
                return synonyms[i].meant;
    return NULL;
}

static const command *find_command(const char *name)
{
    for (size_t i = 0; i < ALL_COMMANDS.count; i++)
        if (strcmp(ALL_COMMANDS.items[i]->name, name) == 0)
            return ALL_COMMANDS.items[i];
    return NULL;
}

/* The words that can follow `prefix` in a command's name. */
static name_list next_words(arena *memory, const char *prefix)
{
    name_list words = {0};
    for (size_t i = 0; i < ALL_COMMANDS.count; i++) {
        const char *name = ALL_COMMANDS.items[i]->name;
        if (!has_prefix(name, prefix))
            continue;
        const char *rest = name + strlen(prefix);
        add_name_once(memory, &words, arena_copy(memory, cvc_slice_at(rest, strcspn(rest, " "))));
    }
    return words;
}

static bool asks_for_help(const char *word)
{
    return strcmp(word, "--help") == 0 || strcmp(word, "-h") == 0;
}

static exit_code run_command(invocation *call, int argc, char **argv, bool wants_help)
{
    if (!wants_help && !parse_arguments(call, argc, argv))
        return EXIT_CANNOT_RUN;
    if (!wants_help && !option_value(call, OPT_HELP))
        return call->command->run(call);
    print_command_help(call->memory, call->command);
    return EXIT_FINE;
}

/* Answers `help WORD` if the word is `codes`, a diagnostic's code, or nearer to one than to a command. */
static bool explains_code(session *run, const char *word)
{
    code which;
    if (strcmp(word, "codes") == 0) {
        print_code_list(&run->arena);
        return true;
    }
    if (code_from_name(word, &which)) {
        print_code_page(&run->arena, which);
        return true;
    }
    name_list commands = next_words(&run->arena, "");
    const char *nearest = nearest_code_name(word);
    if (!nearest || has_name(&commands, word) || nearest_name(word, commands.items, commands.count))
        return false;
    report(&run->diags, CODE_UNKNOWN_NAME, NOWHERE, "there is no diagnostic code '%s'%s", word,
           did_you_mean(&run->arena, nearest));
    return true;
}

static exit_code dispatch(session *run, int argc, char **argv)
{
    invocation call = {.run = run, .memory = &run->arena, .diags = &run->diags, .all_commands = &ALL_COMMANDS};
    bool wants_help = argc > 0 && strcmp(argv[0], "help") == 0;
    if (argc > 0 && strcmp(argv[0], "--version") == 0) {
        puts("cvarc " CVC_VERSION);
        return EXIT_FINE;
    }
    if (wants_help && argc == 2 && explains_code(run, argv[1]))
        return EXIT_FINE;
    const char *prefix = "";
    for (int at = wants_help;; at++) {
        if (at == argc || asks_for_help(argv[at])) {
            bool was_asked = wants_help || at < argc;
            print_overview(was_asked ? stdout : stderr, call.memory, &ALL_COMMANDS, prefix);
            return was_asked ? EXIT_FINE : EXIT_CANNOT_RUN;
        }
        const char *name = arena_format(call.memory, "%s%s", prefix, argv[at]);
        if ((call.command = find_command(name)) != NULL)
            return run_command(&call, argc - at - 1, argv + at + 1, wants_help);
        name_list words = next_words(call.memory, prefix);
        prefix = arena_format(call.memory, "%s ", name);
        if (next_words(call.memory, prefix).count == 0) {
            const char *nearest = at == wants_help ? command_meant_by(argv[at]) : NULL;
            if (!nearest)
                nearest = nearest_name(argv[at], words.items, words.count);
            with_cure(call.diags,
                      report(call.diags, CODE_USAGE, NOWHERE, "there is no command '%s'%s", name,
                             did_you_mean(call.memory, nearest)),
                      "choose from %s", join_names(call.memory, &words, words.count));
            return EXIT_CANNOT_RUN;
        }
    }
}

exit_code run_command_line(int argc, char **argv)
{
    session run;
    session_start(&run);
    os_start(&run.arena, &argc, &argv);
    exit_code status = dispatch(&run, argc > 0 ? argc - 1 : 0, argv + 1);
    if (fflush(stdout) != 0 || ferror(stdout))
        report(&run.diags, CODE_CANNOT_WRITE, NOWHERE, "cannot write to standard output");
    bool has_failed = has_errors(&run);
    print_remarks(&run);
    if (run.diags.cannot_run)
        status = EXIT_CANNOT_RUN;
    else if (has_failed && status == EXIT_FINE)
        status = EXIT_FOUND_FAULT;
    session_end(&run);
    return status;
}
