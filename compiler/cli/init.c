#include "base/outputs.h"
#include "cli/commands.h"
#include "output/terminal.h"
#include "project/project.h"

#define MANIFEST_NAME "cvarc.yaml"

typedef struct new_file {
    const char *name, *text;
} new_file;

/* The build makes this from profiles/starter. */
static const new_file STARTER[] = {
#include "starter_files.inc"
};

static bool has_own_config(session *run, const char *folder)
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

static const char *dialect_line(invocation *call)
{
    const char *name = option_value(call, OPT_DIALECT);
    bool exact;
    if (name && !dialect_named(name, &exact)) {
        name_list names = option_choices(call->memory, call->command, OPT_DIALECT);
        report_unknown(call->diags, NOWHERE, "dialect", name, names.items, names.count);
    }
    return name ? arena_format(call->memory, "dialect: %s", name) : "# dialect: ue5.4";
}

static const char *engine_line(invocation *call, const char *folder)
{
    const char *engine = option_value(call, OPT_ENGINE);
    if (!engine)
        return "# engine: ../UnrealEngine/Engine";
    if (os_kind_of(engine) != OS_FOLDER)
        report(call->diags, CODE_CANNOT_READ, option_place(call->memory, "--engine"), "there is no engine folder '%s'",
               engine);
    /* The manifest's paths start from its own folder. */
    if (!os_is_same_file(folder, "."))
        engine = os_absolute(call->memory, engine);
    return arena_format(call->memory, "engine: %s", yaml_quoted(call->memory, engine));
}

static const char *manifest_for_existing_config(invocation *call, const char *folder)
{
    return arena_format(call->memory,
                        "# How cvarc reads this project. Paths start from this folder, and options override it.\n\n"
                        "# The engine's version. Without it, the engine's Build.version or the .uproject says.\n%s\n\n"
                        "# The folder that holds the engine's Config/, with its own levels and profiles.\n%s\n\n"
                        "# Types and ranges for `cvarc check`; `cvarc schema import` makes such a file.\n"
                        "# schema: [cvars.yaml]\n\n"
                        "# Rules that `cvarc check` holds every profile to.\n"
                        "policy:\n"
                        "# - {cvar: r.Streaming.PoolSize, under: Android_Low, max: 400}\n",
                        dialect_line(call), engine_line(call, folder));
}

static void write_new_files(invocation *call, const char *folder, const new_file *files, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        const char *existing = find_path(call->run, folder, files[i].name);
        if (existing)
            report(call->diags, CODE_CANNOT_WRITE, option_place(call->memory, existing),
                   "this exists already, so nothing was written");
        stage_output(call->run, path_join(call->memory, folder, files[i].name), cvc_slice_of(files[i].text));
    }
    if (call->diags->fatal_count > 0 || !commit_outputs(call->run))
        return;
    for (size_t i = 0; i < count; i++)
        print_line(call->memory, stdout, PLAIN, "wrote %s", path_join(call->memory, folder, files[i].name));
    print_line(call->memory, stdout, DIM,
               "Next, in that folder: `cvarc list profiles`, `cvarc check`, `cvarc bake -o baked`.");
}

static exit_code run_init(invocation *call)
{
    const char *folder = operand(call, 0) ? operand(call, 0) : ".";
    if (has_own_config(call->run, folder))
        write_new_files(call, folder, &(new_file){MANIFEST_NAME, manifest_for_existing_config(call, folder)}, 1);
    else if (option_value(call, OPT_ENGINE) || option_value(call, OPT_DIALECT))
        report(call->diags, CODE_USAGE, option_place(call->memory, folder),
               "--engine and --dialect are for an existing project, but there is no .uproject and no config here");
    else
        write_new_files(call, folder, STARTER, COUNT_OF(STARTER));
    return EXIT_FINE;
}

const command INIT_COMMAND = {
    .name = "init",
    .operands = "[DIR]",
    .summary = "start a project",
    .details = "Writes a small project that bakes and checks clean. In an Unreal project, or where Config/ has ini "
               "files, it writes only cvarc.yaml. It never overwrites a file.",
    .example = "cvarc init MyGame",
    .most_operands = 1,
    .options = {TAKES(ENGINE), TAKES(DIALECT)},
    .run = run_init,
};
