#include "base/outputs.h"

/* Two names may be one file before either exists. */
#if defined(_WIN32) || defined(__APPLE__)
#define NAMES_KEEP_CASE_APART false
#else
#define NAMES_KEEP_CASE_APART true
#endif

typedef struct staged_output {
    const char *path;
    cvc_slice bytes;
    const char *temporary;
    bool keeps_contents;
} staged_output;

bool is_null_device(const char *path)
{
    return same_name(path, "NUL") || strcmp(path, "/dev/null") == 0;
}

void stage_output(session *run, const char *path, cvc_slice bytes)
{
    if (!is_null_device(path))
        PUSH(&run->arena, run->outputs, (staged_output){.path = path, .bytes = bytes});
}

void stage_stamp(session *run, const char *path)
{
    PUSH(&run->arena, run->outputs, (staged_output){.path = path, .bytes = cvc_slice_of(""), .keeps_contents = true});
}

static const char *make_folders(arena *memory, const char *folder)
{
    if (os_kind_of(folder) == OS_FOLDER)
        return NULL;
    const char *parent = path_folder(memory, folder);
    const char *failure = strlen(parent) < strlen(folder) ? make_folders(memory, parent) : NULL;
    return failure ? failure : os_make_folder(folder);
}

static bool holds_already(session *run, const staged_output *output)
{
    cvc_slice old;
    bool too_large;
    return !os_read(&run->arena, output->path, output->bytes.length, &old, &too_large) && !too_large &&
           old.length == output->bytes.length && memcmp(old.start, output->bytes.start, old.length) == 0;
}

/* People write these by hand, and a run for one platform does not read them all. */
static bool is_config_file(const char *path)
{
    return has_suffix(path, ".ini") || has_suffix(path, ".uproject") || same_name(path_name(path), "cvarc.yaml");
}

static const char *prepare_output(session *run, staged_output *output)
{
    os_kind kind = os_kind_of(output->path);
    if (kind == OS_FOLDER)
        return "it is a folder";
    if (kind == OS_OTHER)
        return os_write_through(output->path, output->bytes);
    if (kind == OS_FILE) {
        EACH(const char *, input, run->files_read)
            if (os_is_same_file(*input, output->path))
                return "it is one of the inputs";
        /* Replace what a link points at, not the link. */
        const char *target = os_absolute(&run->arena, output->path);
        if (is_config_file(output->path) || is_config_file(target))
            return "it is a project's config, which cvarc never replaces";
        if (output->keeps_contents || holds_already(run, output))
            return NULL;
        output->path = target;
    }
    const char *failure = make_folders(&run->arena, path_folder(&run->arena, output->path));
    const char *temporary = NULL;
    if (!failure)
        failure = os_write_beside(&run->arena, output->path, output->bytes, &temporary);
    output->temporary = failure ? NULL : temporary;
    return failure;
}

static bool succeeded(session *run, const staged_output *output, const char *failure)
{
    if (failure)
        report(&run->diags, CODE_CANNOT_WRITE, option_place(&run->arena, output->path), "cannot write this file: %s",
               failure);
    return !failure;
}

static bool outputs_are_distinct(session *run)
{
    map seen = {.exact = NAMES_KEEP_CASE_APART};
    EACH(const staged_output, output, run->outputs) {
        if (!map_add(&run->arena, &seen, resolved_path(&run->arena, &DISK, output->path))) {
            report(&run->diags, CODE_USAGE, NOWHERE, "'%s' is the same file as another output", output->path);
            return false;
        }
    }
    return true;
}

bool commit_outputs(session *run)
{
    bool ok = outputs_are_distinct(run);
    EACH(staged_output, output, run->outputs)
        ok = ok && succeeded(run, output, prepare_output(run, output));
    EACH(staged_output, output, run->outputs) {
        if (!output->temporary)
            continue;
        ok = ok && succeeded(run, output, os_replace(output->temporary, output->path));
        if (!ok)
            os_remove(output->temporary);
    }
    /* Replacing a file makes its folder newer than it, and a build system may count that folder as an input. */
    EACH(staged_output, output, run->outputs)
        if (ok && output->temporary)
            os_touch(output->path);
    run->outputs.count = 0;
    return ok;
}
