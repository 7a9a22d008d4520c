/* Finds the schema that a header of handles is made from, with or without a project. */
#include "emit/handles.h"

#include "project/yaml_tree.h"

/* A schema and a manifest are both YAML, but only the first has the key `cvars`. */
static bool is_schema_file(session *run, const char *path)
{
    if (kind_of_path(run, path) != OS_FILE || !(has_suffix(path, ".yaml") || has_suffix(path, ".yml")))
        return false;
    yaml_file file = read_yaml(run, path);
    for (const node *item = map_items(&file, file.root); item; item = item->next)
        if (same_name(item->key, "cvars"))
            return true;
    return false;
}

/* A schema that is named needs no project around it. NULL after reporting why. */
static const schema *chosen_schema(session *run, const setup *options)
{
    const char *path = options->source;
    bool names_schema = path && is_schema_file(run, path);
    if (!names_schema && (path || options->schemas.count == 0)) {
        const project *opened = open_project(run, options);
        return opened ? &opened->schema : NULL;
    }
    schema *declared = NEW(&run->arena, schema);
    if (names_schema)
        read_schema(run, path, declared);
    EACH(const char *const, other, options->schemas)
        read_schema(run, *other, declared);
    return run->diags.fatal_count == 0 ? declared : NULL;
}

static entry_list typed_entries(session *run, const schema *declared)
{
    entry_list typed = {0};
    EACH(schema_entry *const, entry, declared->entries) {
        if ((*entry)->type != CVC_TYPE_UNKNOWN)
            PUSH(&run->arena, typed, *entry);
        else
            report_about(&run->diags, CODE_ASSUMED, (*entry)->at, (*entry)->name,
                         "'%s' has no type, so it gets no handle", (*entry)->name);
    }
    if (typed.count == 0)
        with_cure(&run->diags, report(&run->diags, CODE_EMPTY_INPUT, NOWHERE, "no schema declares a cvar with a type"),
                  "pass --schema FILE, or put `schema:` in cvarc.yaml");
    return typed;
}

entry_list cvars_with_handles(session *run, const setup *options)
{
    const schema *declared = chosen_schema(run, options);
    return declared ? typed_entries(run, declared) : (entry_list){0};
}
