/* Such a file is one path without a line end, which leads out of its folder or to something that exists. */
#include "project/text_links.h"

enum { LONGEST_TARGET = 1024 };

static bool is_link_target(session *run, const char *path, cvc_slice text)
{
    if (text.length == 0 || text.length > LONGEST_TARGET)
        return false;
    const char *target = arena_copy(&run->arena, text);
    if (strcspn(target, "\r\n=[;") < text.length)
        return false;
    return has_prefix(target, "../") ||
           kind_of_path(run, path_join(&run->arena, path_folder(&run->arena, path), target)) != OS_MISSING;
}

/* Empty for a folder, and for a file that is too long to be a link. */
static cvc_slice short_text_of(session *run, const char *path)
{
    cvc_slice text;
    bool too_large;
    bool was_read = kind_of_path(run, path) == OS_FILE &&
                    !run->files->read(run->files->user, &run->arena, path, LONGEST_TARGET, &text, &too_large);
    return was_read && !too_large ? text : cvc_slice_of("");
}

bool is_text_link(session *run, const char *path)
{
    return is_link_target(run, path, short_text_of(run, path));
}

bool refuse_text_link(session *run, const char *path, cvc_slice text)
{
    if (!is_link_target(run, path, text))
        return false;
    with_cure(&run->diags,
              report(&run->diags, CODE_CANNOT_READ, option_place(&run->arena, path),
                     "this looks like a link to '%.*s' that was checked out as a plain file", (int)text.length,
                     text.start),
              "run `git config core.symlinks true` and check it out again, or put a copy of its target here");
    return true;
}

const char *find_layer_folder(session *run, const char *folder, const char *name)
{
    const char *path = find_path(run, folder, name);
    bool may_be_link = path && list_folder(run, path)->count == 0;
    return may_be_link && refuse_text_link(run, path, short_text_of(run, path)) ? NULL : path;
}
