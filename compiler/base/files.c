#include "base/files.h"

#include "base/caps.h"

typedef struct listing {
    name_list names;
    map first_of_name; /* To a pointer into `names`. */
} listing;

typedef struct staged_output {
    const char *path;
    cvc_slice bytes;
    const char *temporary;
    bool keeps_contents;
} staged_output;

void session_start(session *run)
{
    *run = (session){.folders.exact = true, .dead_ends.exact = true, .read_paths.exact = true};
    diagnostics_start(&run->diags, &run->arena);
}

void session_end(session *run)
{
    arena_free(&run->arena);
}

const char *path_join(arena *memory, const char *folder, const char *name)
{
    if (strcmp(folder, ".") == 0 || !*folder || os_is_absolute(name))
        return name;
    buffer path = {.memory = memory};
    RESERVE(memory, path, strlen(folder) + strlen(name) + 2);
    buffer_add_text(&path, folder);
    if (!os_is_separator(LAST(path)))
        buffer_add_char(&path, '/');
    buffer_add_text(&path, name);
    return buffer_text(&path);
}

const char *path_name(const char *path)
{
    const char *name = path + strlen(path);
    while (name > path && !os_is_separator(name[-1]))
        name--;
    return name;
}

const char *path_folder(arena *memory, const char *path)
{
    size_t length = (size_t)(path_name(path) - path);
    if (length == 0)
        return ".";
    bool is_root = length == 1 || path[length - 2] == ':';
    return arena_copy(memory, cvc_slice_at(path, is_root ? length : length - 1));
}

/* On shared drives and in archives, macOS keeps the attributes of NAME in a binary file called ._NAME. */
static void drop_attribute_files(name_list *names)
{
    size_t kept = 0;
    for (size_t i = 0; i < names->count; i++)
        if (!has_prefix(names->items[i], "._"))
            names->items[kept++] = names->items[i];
    names->count = kept;
}

static const listing *listing_of(session *run, const char *folder)
{
    listing *known = map_get(&run->folders, folder);
    if (known)
        return known;
    known = NEW(&run->arena, listing);
    map_put(&run->arena, &run->folders, folder, known);
    if (os_kind_of(folder) != OS_FOLDER)
        return known;

    const char *failure = os_list(&run->arena, folder, &known->names);
    if (failure)
        report(&run->diags, CODE_CANNOT_READ, option_place(&run->arena, folder), "cannot list this folder: %s",
               failure);
    PUSH(&run->arena, run->folders_listed, folder);
    drop_attribute_files(&known->names);
    SORT(known->names, compare_name_items);
    for (size_t i = known->names.count; i-- > 0;)
        map_put(&run->arena, &known->first_of_name, known->names.items[i], &known->names.items[i]);
    return known;
}

const name_list *list_folder(session *run, const char *folder)
{
    return &listing_of(run, folder)->names;
}

bool leads_nowhere(session *run, const char *path)
{
    const map_slot *known = map_find(&run->dead_ends, cvc_slice_of(path));
    if (known)
        return known->number != 0;
    bool is_dead_end = os_kind_of(path) == OS_MISSING;
    map_insert(&run->arena, &run->dead_ends, cvc_slice_of(path))->number = is_dead_end;
    return is_dead_end;
}

const char *probe_path(session *run, const char *folder, const char *relative)
{
    for (cvc_slice rest = cvc_slice_of(relative), part; folder && rest.length > 0;) {
        cvc_text_cut(&rest, '/', &part);
        if (part.length == 0 || cvc_text_equals(part, "."))
            continue;
        if (cvc_text_equals(part, "..")) {
            folder = path_join(&run->arena, folder, "..");
            continue;
        }
        const listing *known = listing_of(run, folder);
        const map_slot *slot = map_find(&known->first_of_name, part);
        if (!slot)
            return NULL;
        const char **name = slot->pointer;
        if (name < &LAST(known->names) && same_name(name[0], name[1]))
            with_cure(&run->diags,
                      report(&run->diags, CODE_AMBIGUOUS_FILE, option_place(&run->arena, folder),
                             "'%s' and '%s' differ only in letter case", name[0], name[1]),
                      "keep one of them");
        folder = path_join(&run->arena, folder, *name);
        if (leads_nowhere(run, folder))
            break;
    }
    return folder;
}

const char *find_path(session *run, const char *folder, const char *relative)
{
    const char *path = probe_path(run, folder, relative);
    if (!path || !leads_nowhere(run, path))
        return path;
    const char *failure = os_list(&run->arena, path, &(name_list){0});
    with_cure(&run->diags,
              report(&run->diags, CODE_CANNOT_READ, option_place(&run->arena, path),
                     "this is listed in its folder, but cannot be opened: %s", failure ? failure : "it was replaced"),
              "if it is a link, restore what it points to, or remove it");
    return NULL;
}

void walk_files(session *run, const char *folder, void (*visit)(void *user, const char *path), void *user)
{
    map entered = {.exact = true};
    name_list queue = {0};
    PUSH(&run->arena, queue, folder);
    for (size_t next = 0; next < queue.count; next++) {
        folder = queue.items[next];
        if (map_insert(&run->arena, &entered, cvc_slice_of(os_absolute(&run->arena, folder)))->number++ > 0)
            continue;
        const name_list *names = list_folder(run, folder);
        EACH(const char *const, name, *names) {
            const char *path = path_join(&run->arena, folder, *name);
            os_kind kind = os_kind_of(path);
            if (kind == OS_FILE)
                visit(user, path);
            else if (kind == OS_FOLDER && **name != '.')
                PUSH(&run->arena, queue, path);
        }
    }
}

bool was_read(const session *run, const char *path)
{
    return map_find(&run->read_paths, cvc_slice_of(path)) != NULL;
}

bool read_bytes(session *run, const char *path, cvc_slice *bytes)
{
    bool too_large;
    const char *failure = os_read(&run->arena, path, MAX_FILE_SIZE, bytes, &too_large);
    if (failure)
        report(&run->diags, CODE_CANNOT_READ, option_place(&run->arena, path), "cannot read this file: %s", failure);
    else if (too_large)
        report(&run->diags, CODE_LIMIT, option_place(&run->arena, path), "the file is larger than the limit of %d MiB",
               MAX_FILE_SIZE / MEBIBYTE);
    else if (map_insert(&run->arena, &run->read_paths, cvc_slice_of(path))->number++ == 0)
        PUSH(&run->arena, run->files_read, path);
    return !failure && !too_large;
}

source *read_source(session *run, const char *path, decoding how, decoded *how_it_went)
{
    cvc_slice bytes;
    if (!read_bytes(run, path, &bytes))
        return NULL;
    decoded result = decode_text(&run->arena, bytes, how);
    source *file = source_named(&run->arena, path);
    file->text = result.text;
    PUSH(&run->arena, run->sources, file);
    if (how_it_went) {
        *how_it_went = result;
    } else if (result.lost_text) {
        report(&run->diags, CODE_BAD_INPUT, (place){file, 0}, "this is not a text file: it holds a NUL byte");
        return NULL;
    }
    return file;
}

void stage_output(session *run, const char *path, cvc_slice bytes)
{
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

/* One spelling for all the paths of a file, even if it and its folders are yet to be made. */
static const char *resolved_path(arena *memory, const char *path)
{
    const char *folder = path_folder(memory, path);
    bool is_top = strcmp(folder, path) == 0;
    if (is_top || os_kind_of(path) != OS_MISSING)
        return os_absolute(memory, path);
    folder = resolved_path(memory, folder);
    const char *name = path_name(path);
    if (strcmp(name, "..") == 0)
        return path_folder(memory, folder);
    if (!*name || strcmp(name, ".") == 0)
        return folder;
    return os_absolute(memory, path_join(memory, folder, name));
}

static bool outputs_are_distinct(session *run)
{
    map seen = {.exact = true};
    EACH(const staged_output, output, run->outputs) {
        if (map_insert(&run->arena, &seen, cvc_slice_of(resolved_path(&run->arena, output->path)))->number++ > 0) {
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
