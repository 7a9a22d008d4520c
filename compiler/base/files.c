#include "base/files.h"

#include "base/caps.h"

typedef struct listing {
    name_list names;
    map first_of_name; /* To a pointer into `names`. */
} listing;

void session_start(session *run)
{
    *run = (session){.files = &DISK, .folders.exact = true, .dead_ends.exact = true, .read_paths.exact = true};
    diagnostics_start(&run->diags, &run->arena);
}

void session_end(session *run)
{
    arena_free(&run->arena);
}

os_kind kind_of_path(session *run, const char *path)
{
    return run->files->kind_of(run->files->user, &run->arena, path);
}

const char *absolute_path(session *run, const char *path)
{
    return run->files->absolute(run->files->user, &run->arena, path);
}

bool is_same_file(session *run, const char *path, const char *other)
{
    /* Only the disk knows of hard links, and of names that differ in letter case alone. */
    if (run->files == &DISK)
        return os_is_same_file(path, other);
    return strcmp(absolute_path(run, path), absolute_path(run, other)) == 0;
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
    if (kind_of_path(run, folder) != OS_FOLDER)
        return known;

    const char *failure = run->files->list(run->files->user, &run->arena, folder, &known->names);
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
    bool is_dead_end = kind_of_path(run, path) == OS_MISSING;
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
    const char *failure = run->files->list(run->files->user, &run->arena, path, &(name_list){0});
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
        if (!map_add(&run->arena, &entered, absolute_path(run, folder)))
            continue;
        const name_list *names = list_folder(run, folder);
        EACH(const char *const, name, *names) {
            const char *path = path_join(&run->arena, folder, *name);
            os_kind kind = kind_of_path(run, path);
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

bool is_lfs_pointer(cvc_slice bytes)
{
    enum { LONGEST_POINTER = 1024 };
    return bytes.length < LONGEST_POINTER && cvc_text_starts_with(bytes, "version https://") &&
           cvc_text_contains(bytes, cvc_slice_of("\noid sha256:"));
}

bool read_bytes(session *run, const char *path, cvc_slice *bytes)
{
    bool too_large;
    const char *failure = run->files->read(run->files->user, &run->arena, path, MAX_FILE_SIZE, bytes, &too_large);
    if (failure) {
        report(&run->diags, CODE_CANNOT_READ, option_place(&run->arena, path), "cannot read this file: %s", failure);
        return false;
    }
    if (too_large) {
        report(&run->diags, CODE_LIMIT, option_place(&run->arena, path), "the file is larger than the limit of %d MiB",
               MAX_FILE_SIZE / MEBIBYTE);
        return false;
    }
    if (is_lfs_pointer(*bytes)) {
        with_cure(&run->diags,
                  report(&run->diags, CODE_BAD_INPUT, option_place(&run->arena, path),
                         "this is a Git LFS pointer, and not the file that it stands for"),
                  "run `git lfs pull`, or turn on LFS in the job that checks the project out");
        return false;
    }
    if (map_add(&run->arena, &run->read_paths, path))
        PUSH(&run->arena, run->files_read, path);
    return true;
}

source *read_source(session *run, const char *path, decoding how, decoded *how_it_went)
{
    cvc_slice bytes;
    if (!read_bytes(run, path, &bytes))
        return NULL;
    decoded result = decode_text(&run->arena, bytes, how);
    source *file = decoded_source(&run->arena, path, bytes, &result);
    if (result.failure) {
        report(&run->diags, CODE_CANNOT_READ, (place){file, 0}, "cannot convert this file to UTF-8: %s",
               result.failure);
        return NULL;
    }
    PUSH(&run->arena, run->sources, file);
    if (how_it_went) {
        *how_it_went = result;
    } else if (result.lost_text) {
        report(&run->diags, CODE_BAD_INPUT, (place){file, 0}, "this is not a text file: it holds a NUL byte");
        return NULL;
    }
    return file;
}
