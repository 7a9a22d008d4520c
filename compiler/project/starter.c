/* Chooses and words the files that start a project. */
#include "project/starter.h"

#include "project/descriptor.h"
#include "project/engine_search.h"
#include "project/platforms.h"

/* The build makes this from profiles/starter. */
static const new_file STARTER[] = {
#include "starter_files.inc"
};

bool has_own_config(session *run, const char *folder)
{
    const char *config_folder = find_path(run, folder, "Config");
    return find_by_extension(run, folder, ".uproject") ||
           (config_folder && find_by_extension(run, config_folder, ".ini"));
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
    if (!dialect_named(name, &is_exact))
        report_unknown_dialect(&run->diags, NOWHERE, name);
    return arena_format(&run->arena, "dialect: %s", name);
}

static const char *engine_line(session *run, const char *folder, const char *engine)
{
    /* An engine from one of this machine's lists is elsewhere on the next, so that is left to be found each time. */
    found_engine found = engine ? (found_engine){0} : find_engine(run, find_by_extension(run, folder, ".uproject"));
    if (found.is_beside_project)
        engine = found.folder;
    if (!engine)
        return "# engine: ${UE_ROOT}";
    if (kind_of_path(run, engine) != OS_FOLDER)
        report(&run->diags, CODE_CANNOT_READ, option_place(&run->arena, "--engine"), "there is no engine folder '%s'",
               engine);
    /* The manifest's paths start from its own folder. */
    engine = relative_path(&run->arena, absolute_path(run, folder), absolute_path(run, engine));
    return arena_format(&run->arena, "engine: %s", yaml_quoted(&run->arena, engine));
}

static const char *platforms_line(session *run, const char *folder)
{
    arena *memory = &run->arena;
    const char *uproject = find_by_extension(run, folder, ".uproject");
    if (uproject)
        release_held(read_descriptor(run, uproject)); /* Reports a damaged one. */
    name_list names = declared_platforms(run, uproject);
    if (names.count == 0)
        return "# platforms: [Windows, Android]";
    buffer line = {.memory = memory};
    EACH(const char *, name, names) {
        bool is_plain = !(*name)[strcspn(*name, " ,[]{}#&!%@`'")];
        buffer_add_format(&line, "%s%s", line.count > 0 ? ", " : "platforms: [",
                          is_plain ? *name : yaml_quoted(memory, *name));
    }
    buffer_add_char(&line, ']');
    return buffer_text(&line);
}

static const char *manifest_for_existing_config(session *run, const char *folder, const char *engine,
                                                const char *dialect_name, bool has_schema)
{
    return arena_format(
        &run->arena,
        "# How cvarc reads this project. Paths start from this folder, and options override it.\n\n"
        "# The engine's version. Without it, the engine's Build.version or the .uproject says.\n%s\n\n"
        "# The engine's folder. Without it, the .uproject leads to one, for every command but `bake`.\n%s\n\n"
        "# The platforms that you ship. Without it, commands cover all, and `cvarc check` guesses.\n%s\n\n"
        "# Types and ranges for `cvarc check`; `cvarc schema import` makes such a file.\n"
        "%sschema: [" STARTER_SCHEMA "]\n\n"
        "# Rules that `cvarc check` holds every profile to.\n"
        "policy:\n"
        "# - {cvar: r.Streaming.PoolSize, under: Android_Low, max: 400}\n",
        dialect_line(run, dialect_name), engine_line(run, folder, engine), platforms_line(run, folder),
        has_schema ? "" : "# ");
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
