#include "cli/options.h"

#include "project/project.h"

const char *const FORMAT_NAMES[FORMAT_COUNT] = {"text", "tsv", "csv", "json", "sarif", "markdown"};

const option OPTIONS[OPTION_COUNT] = {
    [OPT_OUTPUT] = {"output", "PATH", "where to write", 'o', false},
    [OPT_PLATFORM] = {"platform", "NAME", "the platform, such as Android", 0, false},
    [OPT_PROFILE] = {"profile", "NAME", "the device profile", 0, false},
    [OPT_AGAINST] = {"against", "NAME", "the profile to compare --profile with", 0, false},
    [OPT_BUCKET] = {"bucket", "NAME", "the memory bucket, from Largest to Tiniest; Default unless given", 0, false},
    [OPT_FACT] = {"fact", "NAME=TEXT", "a fact about the device, such as GpuFamily; facts choose the profile", 0, true},
    [OPT_DEVICES] = {"devices", "FILE", "a CSV of devices, with a column for each fact", 0, false},
    [OPT_TYPE] = {"type", "TYPE", "the ini type, such as Engine, Scalability or DeviceProfiles", 0, false},
    [OPT_SECTION] = {"section", "NAME", "only this section", 0, false},
    [OPT_KEY] = {"key", "NAME", "only this key of the section", 0, false},
    [OPT_WHY] = {"why", NULL, "show every line behind the result, and what became of it", 0, false},
    [OPT_SET] = {"set", "NAME=VALUE", "a console set after boot", 0, true},
    [OPT_USER_SETTINGS] = {"user-settings", "FILE", "the player's saved settings", 0, false},
    [OPT_DEPFILE] = {"depfile", "FILE", "also write what the output depends on, for Make or Ninja", 0, false},
    [OPT_STAMP] = {"stamp", "FILE", "touch this file on success, and make it the depfile's target", 0, false},
    [OPT_SYMBOL] = {"symbol", "NAME", "the name of the C array, when PATH ends in .c or .h", 0, false},
    [OPT_PREFIX] = {"prefix", "NAME", "what the generated C names start with", 0, false},
    [OPT_NOTES] = {"notes", NULL, "list the notes too", 0, false},
    [OPT_ALL] = {"all", NULL, "list everything, not only the first few of each kind", 0, false},
    [OPT_ENGINE_FINDINGS] = {"engine-findings", NULL, "also list findings that lie wholly in the engine's files", 0,
                             false},
    [OPT_WERROR] = {"werror", NULL, "fail on warnings too", 0, false},
    [OPT_BASELINE] = {"baseline", "FILE", "leave out the findings that this file holds", 0, false},
    [OPT_WRITE_BASELINE] = {"write-baseline", "FILE", "record the present findings in this file", 0, false},
    [OPT_AGAINST_ENGINE] = {"against-engine", "DIR", "the engine folder of the second side", 0, false},
    [OPT_ENGINE] = {"engine", "DIR", "the folder that holds the engine's Config/, or its parent", 0, false},
    [OPT_DIALECT] = {"dialect", "NAME", "native, ue4.26, ue4.27, or ue5.0 to ue5.8", 0, false},
    [OPT_SCHEMA] = {"schema", "FILE", "a cvars.yaml, in place of the manifest's", 0, true},
    [OPT_BUILD] = {"build", "KIND", "development, test, shipping or editor", 0, false},
    [OPT_TARGET] = {"target", "KIND", "game, client or server", 0, false},
    [OPT_LAYER] = {"layer", "TYPE=FILE", "one more file to merge, such as a plugin's", 0, true},
    [OPT_SAVED] = {"saved", "TYPE=FILE", "a saved copy, whose keys replace the layers'", 0, true},
    [OPT_LAUNCH] = {"launch", "ARGS", "the game's own switches, such as -dp= and -dpcvars=", 0, false},
    [OPT_FORMAT] = {"format", "FORMAT", "how to print", 0, false},
    [OPT_HELP] = {"help", NULL, "show this help", 'h', false},
};

bool command_takes(const command *cmd, option_id id)
{
    return id == OPT_HELP || (id == OPT_FORMAT ? cmd->formats != 0 : (cmd->options >> id & 1) != 0);
}

bool command_takes_several(const command *cmd, option_id id)
{
    return OPTIONS[id].repeats || (cmd->repeating >> id & 1) != 0;
}

name_list option_choices(arena *memory, const command *cmd, option_id id)
{
    name_list choices = {0};
    for (size_t i = 0; id == OPT_FORMAT && i < FORMAT_COUNT; i++)
        if (i == FORMAT_TEXT || cmd->formats >> i & 1)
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

void note_dropped_value(invocation *call, option_id id, const char *dropped, const char *kept)
{
    finding *found =
        report(call->diags, CODE_IGNORED_OPTION, NOWHERE, "--%s '%s' is dropped, because the later '%s' replaces it",
               OPTIONS[id].name, dropped, kept);
    /* Scripts override an option by giving it again, which must not fail `check --werror`. */
    found->severity = SEVERITY_NOTE;
}

void keep_last_value(invocation *call, option_id id)
{
    name_list *values = &call->values[id];
    if (values->count < 2)
        return;
    const char *last = LAST(*values);
    EACH(const char *, value, *values)
        if (strcmp(*value, last) != 0)
            note_dropped_value(call, id, *value, last);
    *values = (name_list){0};
    PUSH(call->memory, *values, last);
}

const char *operand(const invocation *call, size_t index)
{
    return index < call->operands.count ? call->operands.items[index] : NULL;
}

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
    refuse(call, report(call->diags, CODE_USAGE, NOWHERE, "there is no option '%s'%s", written,
                        did_you_mean(call->memory, nearest_name(written, names.items, names.count))));
    return OPTION_COUNT;
}

static bool parse_option(invocation *call, int argc, char **argv, int *at)
{
    cvc_slice attached = cvc_slice_of(argv[*at]);
    cvc_slice name;
    bool has_value = cvc_text_cut(&attached, '=', &name);
    option_id id = find_option(call, arena_copy(call->memory, name));
    if (id == OPTION_COUNT)
        return false;
    const option *known = &OPTIONS[id];
    const char *value = attached.start;
    if (known->value && !has_value && *at + 1 < argc)
        value = argv[++*at];
    if (known->value ? !*value && id != OPT_LAUNCH : has_value)
        return refuse(call, report(call->diags, CODE_USAGE, NOWHERE, "--%s takes %s", known->name,
                                   known->value ? known->value : "no value"));
    if (known->value && strchr(known->value, '=') && (!strchr(value, '=') || *value == '='))
        return refuse(call, report(call->diags, CODE_USAGE, NOWHERE, "--%s takes %s, not '%s'", known->name,
                                   known->value, value));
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

bool parse_arguments(invocation *call, int argc, char **argv)
{
    const command *cmd = call->command;
    bool only_operands = false;
    for (int at = 0; at < argc; at++) {
        if (only_operands || argv[at][0] != '-' || !argv[at][1])
            PUSH(call->memory, call->operands, argv[at]);
        else if (strcmp(argv[at], "--") == 0)
            only_operands = true;
        else if (!parse_option(call, argc, argv, &at))
            return false;
    }
    if (option_value(call, OPT_HELP))
        return true;
    if (call->operands.count < cmd->fewest_operands)
        return refuse(call, report(call->diags, CODE_USAGE, NOWHERE, "something is missing: cvarc %s %s", cmd->name,
                                   cmd->operands));
    if (call->operands.count > cmd->most_operands)
        return refuse(call, report(call->diags, CODE_USAGE, NOWHERE, "'%s' is one argument too many: cvarc %s %s",
                                   operand(call, cmd->most_operands), cmd->name, cmd->operands));
    for (option_id id = 0; id < OPTION_COUNT; id++)
        if (!command_takes_several(cmd, id))
            keep_last_value(call, id);
    return parse_format(call);
}
