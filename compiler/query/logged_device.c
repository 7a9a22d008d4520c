/* Turns what a log says about its build and its device into the options that would ask about the same boot. */
#include "query/logged_device.h"

#include "syntax/dump.h"

/* The log of a crash can end in NULs, and what precedes them is still good. */
source *read_evidence(session *run, const char *path)
{
    decoded how;
    source *file = read_source(run, path, DECODE_AS_MEANT, &how);
    if (!file || !how.lost_text)
        return file;
    if (is_dump(file)) {
        report(&run->diags, CODE_BAD_INPUT, (place){file, 0}, "this dump is damaged: it holds a NUL byte");
        return NULL;
    }
    report_about(&run->diags, CODE_ASSUMED, (place){file, 0}, "text", "this is read only up to its first NUL byte");
    return file;
}

static const char *build_of(const engine_log *log)
{
    /* The editor's own sections may be lost with the log's start. */
    bool has_editors_profile =
        log->profile && has_suffix(log->profile, "Editor") && !has_suffix(log->profile, "NoEditor");
    if (log->is_editor || (has_editors_profile && !log->has_start))
        return BUILD_NAMES[BUILD_EDITOR];
    if (!log->configuration)
        return NULL;
    bool is_named = same_name(log->configuration, "Test") || same_name(log->configuration, "Shipping");
    return is_named ? log->configuration : BUILD_NAMES[BUILD_DEVELOPMENT];
}

static const char *target_of(const engine_log *log)
{
    if (log->is_editor || !log->profile)
        return NULL;
    if (has_suffix(log->profile, "Server"))
        return TARGET_NAMES[TARGET_SERVER];
    return has_suffix(log->profile, "Client") ? TARGET_NAMES[TARGET_CLIENT] : NULL;
}

static void fill_in(const char **option, const char *logged_value)
{
    if (!*option)
        *option = logged_value;
}

void complete_setup(arena *memory, const engine_log *log, setup *options)
{
    fill_in(&options->build, build_of(log));
    fill_in(&options->target, target_of(log));
    fill_in(&options->launch, log->command_line);
    options->launch = with_logged_fragments(memory, log, options->launch);
    if (log->version)
        options->last_dialect = arena_format(memory, "ue%s", log->version);
}

static void complete_platform(arena *memory, const engine_log *log, question *asked)
{
    if (log->platform && asked->platforms.count == 0)
        PUSH(memory, asked->platforms, log->platform);
    asked->logged_at = (place){log->file, log->profile_line};
}

void complete_question(arena *memory, const engine_log *log, question *asked)
{
    complete_platform(memory, log, asked);
    fill_in(&asked->bucket, log->bucket);
    asked->logged_profile = log->profile;
}

/* The size of the memory in one unit stands for all of them. */
static const char *fact_key(const char *name)
{
    return is_memory_fact(name) ? "TotalPhysical" : name;
}

static void take_logged_facts(arena *memory, const engine_log *log, question *asked)
{
    map given = {0};
    map seen = {0};
    EACH(const char *const, assignment, asked->facts) {
        const char *text;
        map_add(memory, &given, fact_key(plain_fact_name(memory, assigned_name(memory, *assignment, &text))));
    }
    EACH(const cvc_fact, fact, log->facts) {
        const char *name = plain_fact_name(memory, fact->name);
        if (!map_find(&given, cvc_slice_of(fact_key(name))) && map_add(memory, &seen, name))
            PUSH(memory, asked->logged_facts, (cvc_fact){name, fact->text});
    }
}

const engine_log *take_logged_device(session *run, const char *path, question *asked)
{
    if (asked->device) {
        report(&run->diags, CODE_USAGE, NOWHERE, "--log and --device each name a device; give one of them");
        return NULL;
    }
    source *file = read_evidence(run, path);
    if (!file)
        return NULL;
    engine_log *log = NEW(&run->arena, engine_log);
    *log = read_log(&run->arena, file);
    if (!log->profile && !log->platform && log->facts.count == 0) {
        with_cure(&run->diags, report(&run->diags, CODE_EMPTY_INPUT, (place){file, 0}, "this names no device"),
                  "give an Unreal log that starts at boot, from a build that logs");
        return NULL;
    }
    if (asked->facts.count > 0)
        complete_platform(&run->arena, log, asked);
    else
        complete_question(&run->arena, log, asked);
    take_logged_facts(&run->arena, log, asked);
    return log;
}

/* Engine config changes in every patch, so this can explain every difference. */
bool warn_of_other_release(project *opened, const engine_log *log)
{
    const char *ours = log->release ? engine_release(opened) : NULL;
    if (!ours || same_name(ours, log->release) || same_name(ours, log->version))
        return false;
    finding *found = report_about(opened->diags, CODE_ASSUMED, (place){log->file, log->version_line}, "release",
                                  "this log is from Unreal %s, but the engine's folder is %s, so its config may differ",
                                  log->release, ours);
    with_cure(opened->diags, found, "pass --engine with the folder of Unreal %s", log->release);
    return true;
}

void note_other_dialect(const project *opened, const engine_log *log)
{
    bool is_exact;
    if (log->version && dialect_named(opened->setup.last_dialect, &is_exact) != opened->dialect)
        report_about(opened->diags, CODE_ASSUMED, (place){log->file, log->version_line}, "version",
                     "this log is from Unreal %s, but the config is read as %s", log->version, opened->dialect->name);
}
