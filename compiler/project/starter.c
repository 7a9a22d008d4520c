/* Chooses and words the files that start a project. */
#include "project/starter.h"

#include "project/project.h"

/* The build makes this from profiles/starter. */
static const new_file STARTER[] = {
#include "starter_files.inc"
};

bool has_own_config(session *run, const char *folder)
{
    const char *config = find_path(run, folder, "Config");
    return find_by_extension(run, folder, ".uproject") || (config && find_by_extension(run, config, ".ini"));
}

static const char *yaml_quoted(arena *memory, const char *text)
{
    buffer out = {.memory = memory};
    buffer_add_char(&out, '\'');
    for (const char *at = text; *at; at++) {
        if (*at == '\'')
            buffer_add_char(&out, '\'');
        buffer_add_char(&out, *at);
    }
    buffer_add_char(&out, '\'');
    return buffer_text(&out);
}

static const char *dialect_line(session *run, const char *name)
{
    if (!name)
        return "# dialect: ue5.4";
    bool is_exact;
    if (!dialect_named(name, &is_exact)) {
        name_list names = {0};
        for (size_t i = 0; i < DIALECT_COUNT; i++)
            PUSH(&run->arena, names, DIALECTS[i].name);
        report_unknown(&run->diags, NOWHERE, "dialect", name, names.items, names.count);
    }
    return arena_format(&run->arena, "dialect: %s", name);
}

static const char *engine_line(session *run, const char *folder, const char *engine)
{
    if (!engine)
        return "# engine: ../UnrealEngine/Engine";
    if (kind_of_path(run, engine) != OS_FOLDER)
        report(&run->diags, CODE_CANNOT_READ, option_place(&run->arena, "--engine"), "there is no engine folder '%s'",
               engine);
    /* The manifest's paths start from its own folder. */
    if (!is_same_file(run, folder, "."))
        engine = absolute_path(run, engine);
    return arena_format(&run->arena, "engine: %s", yaml_quoted(&run->arena, engine));
}

static const char *manifest_for_existing_config(session *run, const char *folder, const char *engine,
                                                const char *dialect_name, bool has_schema)
{
    return arena_format(&run->arena,
                        "# How cvarc reads this project. Paths start from this folder, and options override it.\n\n"
                        "# The engine's version. Without it, the engine's Build.version or the .uproject says.\n%s\n\n"
                        "# The folder that holds the engine's Config/, with its own levels and profiles.\n%s\n\n"
                        "# Types and ranges for `cvarc check`; `cvarc schema import` makes such a file.\n"
                        "%sschema: [" STARTER_SCHEMA "]\n\n"
                        "# Rules that `cvarc check` holds every profile to.\n"
                        "policy:\n"
                        "# - {cvar: r.Streaming.PoolSize, under: Android_Low, max: 400}\n",
                        dialect_line(run, dialect_name), engine_line(run, folder, engine), has_schema ? "" : "# ");
}

static void add_file(session *run, const char *folder, new_file file, new_files *files)
{
    const char *existing = find_path(run, folder, file.path);
    if (existing)
        report(&run->diags, CODE_CANNOT_WRITE, option_place(&run->arena, existing),
               "this exists already, so nothing was written");
    file.path = path_join(&run->arena, folder, file.path);
    PUSH(&run->arena, *files, file);
}

new_files starting_files(session *run, const char *folder, const char *engine, const char *dialect_name,
                         const char *schema_text)
{
    new_files files = {0};
    if (has_own_config(run, folder)) {
        const char *text = manifest_for_existing_config(run, folder, engine, dialect_name, schema_text != NULL);
        add_file(run, folder, (new_file){"cvarc.yaml", text}, &files);
        if (schema_text)
            add_file(run, folder, (new_file){STARTER_SCHEMA, schema_text}, &files);
    } else if (engine || dialect_name) {
        report(&run->diags, CODE_USAGE, option_place(&run->arena, folder),
               "--engine and --dialect are for an existing project, but there is no .uproject and no config here");
    } else {
        for (size_t i = 0; i < COUNT_OF(STARTER); i++)
            add_file(run, folder, STARTER[i], &files);
    }
    return run->diags.fatal_count == 0 ? files : (new_files){0};
}
