/* Parsing a command's arguments, and asking what was given. */
#include "cli/options.h"

#include "project/platforms.h"
#include "project/project.h"
#include "query/question.h"

const char *const FORMAT_NAMES[FORMAT_COUNT] = {"text",     "tsv",    "csv",    "json",  "sarif",
                                                "markdown", "github", "gitlab", "junit", "msvc"};

#define OPTION_ROW(id, name, letter, value, how_often, help) {name, value, help, letter, OPTION_##how_often},
#define SETUP_OPTION_ROW(id, field, name, value, how_often, help) OPTION_ROW(id, name, 0, value, how_often, help)

const option OPTIONS[OPTION_COUNT] = {EVERY_OPTION(OPTION_ROW, SETUP_OPTION_ROW)};

bool command_takes(const command *cmd, option_id id)
{
    for (size_t i = 0; id == OPT_FORMAT && i < FORMAT_COUNT; i++)
        if (cmd->formats[i])
            return true;
    return id == OPT_HELP || cmd->options[id];
}

bool command_takes_several(const command *cmd, option_id id)
{
    return OPTIONS[id].how_often == OPTION_REPEATS || cmd->repeating[id];
}

name_list option_choices(arena *memory, const command *cmd, option_id id)
{
    name_list choices = {0};
    for (size_t i = 0; id == OPT_FORMAT && i < FORMAT_COUNT; i++)
        if (i == FORMAT_TEXT || cmd->formats[i])
            PUSH(memory, choices, FORMAT_NAMES[i]);
    for (size_t i = 0; id == OPT_BUCKET && i < CVC_BUCKET_COUNT; i++)
        PUSH(memory, choices, cvc_bucket_name((cvc_bucket)i));
    for (size_t i = 0; id == OPT_DIALECT && i < DIALECT_COUNT; i++)
        PUSH(memory, choices, DIALECTS[i].name);
    for (size_t i = 0; id == OPT_BUILD && i < BUILD_COUNT; i++)
        PUSH(memory, choices, BUILD_NAMES[i]);
    for (size_t i = 0; id == OPT_TARGET && i < TARGET_COUNT; i++)
        PUSH(memory, choices, TARGET_NAMES[i]);
    return choices;
}

const char *option_value(const invocation *call, option_id id)
{
    return call->values[id].count > 0 ? LAST(call->values[id]) : NULL;
}

bool has_boot_option(const invocation *call)
{
    static const bool is_about_boot[OPTION_COUNT] = {TAKES_BOOT_OPTIONS};
    for (option_id id = 0; id < OPTION_COUNT; id++)
        if (is_about_boot[id] && option_value(call, id))
            return true;
    return false;
}

void keep_last_value(invocation *call, option_id id)
{
    call->values[id] = last_value_only(call->diags, OPTIONS[id].name, &call->values[id]);
}

const char *operand(const invocation *call, size_t index)
{
    return index < call->operands.count ? call->operands.items[index] : NULL;
}

/* ---- What a POSIX shell does and Windows' shells do not, so that one command line works in both ---- */

/* The quote that starts a word, or the value of `--option=value`. NULL if there is none. */
static const char *opening_quote(const char *word)
{
    const char *equals = has_prefix(word, "--") ? strchr(word, '=') : NULL;
    const char *value = equals ? equals + 1 : word;
    return *value == '\'' ? value : NULL;
}

/* The index of the word that closes `quote`, which is in word `first`; argc if none does. */
static int closing_word(int argc, char **argv, int first, const char *quote)
{
    int last = first;
    while (last < argc && !has_suffix(last == first ? quote + 1 : argv[last], "'"))
        last++;
    return last;
}

/* cmd passes single quotes on, and splits at the spaces between them. This joins such words and drops the quotes. */
static name_list without_single_quotes(arena *memory, int argc, char **argv)
{
    name_list words = {0};
    for (int at = 0; at < argc; at++) {
        const char *quote = opening_quote(argv[at]);
        int last = quote ? closing_word(argc, argv, at, quote) : argc;
        if (last == argc) {
            PUSH(memory, words, argv[at]);
            continue;
        }
        buffer joined = {.memory = memory};
        buffer_add_format(&joined, "%.*s%s", (int)(quote - argv[at]), argv[at], quote + 1);
        while (at < last)
            buffer_add_format(&joined, " %s", argv[++at]);
        joined.count--;
        PUSH(memory, words, buffer_text(&joined));
    }
    return words;
}

/* With `/` for each of this system's separators, so that the paths in an answer have one kind. */
static const char *path_as_printed(arena *memory, const char *path)
{
    return os_is_separator('\\') ? with_forward_slashes(memory, cvc_slice_of(path)) : path;
}

/* Replaces each path that has `*` or `?`, and names nothing as it stands, with its matches if it has any. */
static name_list with_wildcards_expanded(session *run, const name_list *paths)
{
    name_list expanded = {0};
    EACH(const char *const, path, *paths) {
        name_list matches = {0};
        if (strpbrk(*path, "*?") && kind_of_path(run, *path) == OS_MISSING)
            os_expand(&run->arena, *path, &matches);
        if (matches.count == 0)
            PUSH(&run->arena, expanded, *path);
        SORT(matches, compare_name_items);
        EACH(const char *, match, matches)
            PUSH(&run->arena, expanded, *match);
    }
    return expanded;
}

/* ---- What was meant by a word that is no option or path. NULL if unsure ---- */

/* "--format json" for "--json". */
static const char *format_meant_by(arena *memory, const char *option_name, const name_list *formats)
{
    const char *word = option_name + strspn(option_name, "-");
    return has_name(formats, word) ? arena_format(memory, "--format %s", word) : NULL;
}

/* For a word that stands where a path should: the option that takes such a name, with the word as its value. */
static const char *option_meant_by(arena *memory, const char *word)
{
    cvc_bucket bucket;
    if (word[strcspn(word, "/\\.")])
        return NULL;
    if (is_unreal_platform(word))
        return arena_format(memory, "--platform %s", word);
    if (cvc_bucket_from_name(word, &bucket) == CVC_OK)
        return arena_format(memory, "--bucket %s", word);
    return arena_format(memory, "--profile %s", word);
}

/* ---- Parsing ---- */

static bool refuse(invocation *call, finding *found)
{
    with_cure(call->diags, found, "see `cvarc %s --help`", call->command->name);
    return false;
}

/* OPTION_COUNT after reporting that the command has no such option. */
static option_id find_option(invocation *call, const char *written)
{
    name_list names = {0};
    for (option_id id = 0; id < OPTION_COUNT; id++) {
        const char *name = arena_format(call->memory, "--%s", OPTIONS[id].name);
        bool is_it =
            strcmp(written, name) == 0 || (OPTIONS[id].letter && written[1] == OPTIONS[id].letter && !written[2]);
        if (is_it && !command_takes(call->command, id))
            refuse(call,
                   report(call->diags, CODE_USAGE, NOWHERE, "`cvarc %s` does not take %s", call->command->name, name));
        if (is_it)
            return command_takes(call->command, id) ? id : OPTION_COUNT;
        if (command_takes(call->command, id))
            PUSH(call->memory, names, name);
    }
    name_list formats = option_choices(call->memory, call->command, OPT_FORMAT);
    const char *meant = format_meant_by(call->memory, written, &formats);
    if (!meant)
        meant = nearest_name(written, names.items, names.count);
    refuse(call, report(call->diags, CODE_USAGE, NOWHERE, "there is no option '%s'%s", written,
                        did_you_mean(call->memory, meant)));
    return OPTION_COUNT;
}

bool takes_path(const option *known)
{
    const char *kind = known->value ? known->value : "";
    return strcmp(kind, "FILE") == 0 || strcmp(kind, "DIR") == 0 || strcmp(kind, "PATH") == 0;
}

static bool parse_option(invocation *call, const name_list *words, size_t *at)
{
    cvc_slice attached = cvc_slice_of(words->items[*at]);
    cvc_slice name;
    bool has_value = cvc_text_cut(&attached, '=', &name);
    option_id id = find_option(call, arena_copy(call->memory, name));
    if (id == OPTION_COUNT)
        return false;
    const option *known = &OPTIONS[id];
    const char *value = attached.start;
    if (known->value && !has_value && *at + 1 < words->count)
        value = words->items[++*at];
    if (known->value ? !*value && id != OPT_LAUNCH : has_value)
        return refuse(call, report(call->diags, CODE_USAGE, NOWHERE, "--%s takes %s", known->name,
                                   known->value ? known->value : "no value"));
    if (known->value && strchr(known->value, '=') && (!strchr(value, '=') || *value == '='))
        return refuse(call, report(call->diags, CODE_USAGE, NOWHERE, "--%s takes %s, not '%s'", known->name,
                                   known->value, value));
    if (takes_path(known) || (known->value && has_suffix(known->value, "=FILE")))
        value = path_as_printed(call->memory, value);
    PUSH(call->memory, call->values[id], value);
    return true;
}

static bool parse_format(invocation *call)
{
    const char *name = option_value(call, OPT_FORMAT);
    name_list choices = option_choices(call->memory, call->command, OPT_FORMAT);
    name = name && same_name(name, "md") ? FORMAT_NAMES[FORMAT_MARKDOWN] : name;
    if (name && !has_name(&choices, name)) {
        report_unknown(call->diags, NOWHERE, "format", name, choices.items, choices.count);
        return false;
    }
    while (name && !same_name(name, FORMAT_NAMES[call->format]))
        call->format++;
    return true;
}

static bool parse_words(invocation *call, const name_list *words)
{
    bool only_operands = false;
    for (size_t at = 0; at < words->count; at++) {
        const char *word = words->items[at];
        if (only_operands || word[0] != '-' || !word[1])
            PUSH(call->memory, call->operands, path_as_printed(call->memory, word));
        else if (strcmp(word, "--") == 0)
            only_operands = true;
        else if (!parse_option(call, words, &at))
            return false;
    }
    bool takes_many_files = call->command->most_operands == SIZE_MAX;
    if (takes_many_files)
        call->operands = with_wildcards_expanded(call->run, &call->operands);
    return true;
}

static void warn_of_launch_without_switch(invocation *call)
{
    const char *launch = option_value(call, OPT_LAUNCH);
    if (launch && *launch && *launch != '-' && !strstr(launch, " -"))
        with_cure(call->diags,
                  report(call->diags, CODE_IGNORED_OPTION, NOWHERE, "--launch holds no switch: %s", launch),
                  "start each switch with '-', and put them all in double quotes");
}

/* For a last operand that is a profile's or a platform's name where a path should be. */
static bool refuse_name_as_source(invocation *call)
{
    const command *cmd = call->command;
    if (call->operands.count <= cmd->fewest_operands || !command_takes(cmd, OPT_PLATFORM))
        return false;
    const char *word = LAST(call->operands);
    const char *meant = option_meant_by(call->memory, word);
    bool is_taken = meant && (has_prefix(meant, "--platform") || command_takes(cmd, OPT_PROFILE));
    if (!is_taken || kind_of_path(call->run, word) != OS_MISSING)
        return false;
    finding *found = call->operands.count > cmd->most_operands
                         ? report(call->diags, CODE_USAGE, NOWHERE, "'%s' is one argument too many", word)
                         : report(call->diags, CODE_CANNOT_READ, option_place(call->memory, word),
                                  "there is no such file or folder");
    with_cure(call->diags, found, "SOURCE is a path; did you mean %s?", meant);
    return true;
}

bool parse_arguments(invocation *call, int argc, char **argv)
{
    const command *cmd = call->command;
    name_list words = without_single_quotes(call->memory, argc, argv);
    if (!parse_words(call, &words))
        return false;
    if (option_value(call, OPT_HELP))
        return true;
    if (call->operands.count < cmd->fewest_operands)
        return refuse(call, report(call->diags, CODE_USAGE, NOWHERE, "something is missing: cvarc %s %s", cmd->name,
                                   cmd->operands));
    if (refuse_name_as_source(call))
        return false;
    if (call->operands.count > cmd->most_operands)
        return refuse(call, report(call->diags, CODE_USAGE, NOWHERE, "'%s' is one argument too many: cvarc %s %s",
                                   operand(call, cmd->most_operands), cmd->name, cmd->operands));
    for (option_id id = 0; id < OPTION_COUNT; id++)
        if (!command_takes_several(cmd, id))
            keep_last_value(call, id);
    warn_of_launch_without_switch(call);
    return parse_format(call);
}
