/* Reads just enough of a config rules script to tell what it can set. Its commands are case-sensitive. */
#include "project/config_rules.h"

typedef struct script_reader {
    arena *memory;
    place at;
    map seen;
    rule_variables found;
} script_reader;

/* A comma splits only outside quotes and parentheses, and a backslash shields the next character. */
static cvc_slice take_item(cvc_slice *list)
{
    size_t length = 0;
    size_t depth = 0;
    for (bool is_quoted = false; length < list->length; length++) {
        char next = list->start[length];
        if (next == ',' && depth == 0 && !is_quoted)
            break;
        is_quoted ^= next == '"';
        depth += next == '(';
        depth -= next == ')' && depth > 0;
        length += next == '\\' && length + 1 < list->length;
    }
    cvc_slice item = cvc_slice_at(list->start, length);
    *list = cvc_slice_from(*list, length + (length < list->length));
    return cvc_text_trim(item);
}

static void add_variable(script_reader *reader, cvc_slice name)
{
    map_slot *slot = map_insert_copy(reader->memory, &reader->seen, name);
    if (slot->number++ == 0)
        PUSH(reader->memory, reader->found, (rule_variable){slot->key, reader->at});
}

static bool starts_exactly_with(cvc_slice text, const char *start)
{
    return text.length >= strlen(start) && memcmp(text.start, start, strlen(start)) == 0;
}

/* (a=1,b="x,y") */
static void read_assignments(script_reader *reader, cvc_slice list)
{
    if (list.length >= 2 && list.start[0] == '(' && list.start[list.length - 1] == ')')
        list = cvc_slice_at(list.start + 1, list.length - 2);
    while (list.length > 0) {
        cvc_slice value = take_item(&list);
        cvc_slice name;
        if (!cvc_text_cut(&value, '=', &name) || value.length == 0)
            continue;
        name = cvc_text_unquote(cvc_text_trim(name));
        add_variable(reader, cvc_slice_from(name, starts_exactly_with(name, "APPEND_") ? strlen("APPEND_") : 0));
    }
}

static void read_line(script_reader *reader, cvc_slice line)
{
    static const char *const of_chipset[] = {"useAffinity",    "chipset",     "gpu",
                                             "processorCount", "bigCoreMask", "littleCoreMask"};
    cvc_slice command;
    if (!cvc_text_cut(&line, ':', &command))
        return;
    const char *name = arena_copy(reader->memory, cvc_text_trim(command));
    if (strcmp(name, "set") == 0) {
        read_assignments(reader, cvc_text_trim(line));
    } else if (strcmp(name, "condition") == 0) {
        take_item(&line); /* Its tests. */
        read_assignments(reader, take_item(&line));
    } else if (strcmp(name, "chipset") == 0) {
        for (size_t i = 0; i < COUNT_OF(of_chipset); i++)
            add_variable(reader, cvc_slice_of(of_chipset[i]));
    }
}

rule_variables variables_of_script(arena *memory, source *script)
{
    script_reader reader = {.memory = memory, .at = {script, 1}};
    if (!starts_exactly_with(script->text, "// version:"))
        return reader.found;
    for (const char *next = script->text.start; *next; reader.at.line++)
        read_line(&reader, take_line(&next));
    return reader.found;
}

/* A build/ in lower case is most likely a build tool's, and listing it would make every build step depend on it. */
static const char *find_script(project *opened)
{
    const char *folder = probe_path(opened->run, opened->game.root, "Build");
    bool is_unreals = folder && (strcmp(path_name(folder), "Build") == 0 ||
                                 kind_of_path(opened->run, path_join(opened->memory, folder, "Android")) == OS_FOLDER ||
                                 kind_of_path(opened->run, path_join(opened->memory, folder, "android")) == OS_FOLDER);
    return is_unreals ? find_path(opened->run, folder, "Android/configrules.txt") : NULL;
}

rule_variables read_config_rules(project *opened)
{
    const char *path = find_script(opened);
    decoded how;
    source *script = path ? read_source(opened->run, path, DECODE_AS_MEANT, &how) : NULL;
    if (!script)
        return (rule_variables){0};
    script->origin = "Project/Build/Android/configrules.txt";
    return variables_of_script(opened->memory, script);
}
