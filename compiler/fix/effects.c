/* Bakes each platform from both drafts, and compares the blobs as `diff` does. */
#include "fix/effects.h"

#include "emit/bake.h"
#include "project/platform_choice.h"

effects start_effects(arena *memory)
{
    return (effects){.changes = new_comparison(memory), .is_complete = true};
}

static project *open_draft(effects *found, const setup *project_setup, const draft *files)
{
    arena *memory = found->changes->memory;
    session *run = NEW(memory, session);
    session_start(run);
    PUSH(memory, found->sessions, run);
    file_system *laid_over = NEW(memory, file_system);
    *laid_over = draft_file_system(files);
    run->files = laid_over;
    return open_project(run, project_setup);
}

static diff_side *bake_platform(project *opened, const char *name)
{
    const model *built = build_model(opened, platform_named(opened, name));
    const cvc_blob *blob = built ? bake_in_memory(built) : NULL;
    return blob ? new_side(opened->memory, blob, built) : NULL;
}

void compare_drafts(effects *found, const setup *project_setup, const draft *before, const draft *after)
{
    project *old_tree = open_draft(found, project_setup, before);
    project *new_tree = open_draft(found, project_setup, after);
    if (!old_tree || !new_tree) {
        found->is_complete = false;
        return;
    }
    platform_list platforms = platforms_named_or_all(new_tree, &(name_list){0});
    EACH(platform *const, item, platforms) {
        diff_side *old_side = bake_platform(old_tree, (*item)->name);
        diff_side *edited_side = bake_platform(new_tree, (*item)->name);
        if (old_side && edited_side)
            compare_platform(found->changes, old_side, edited_side);
        else
            found->is_complete = false;
    }
    sort_changes(found->changes);
}

void end_effects(effects *found)
{
    EACH(session *const, run, found->sessions)
        session_end(*run);
    found->sessions.count = 0;
}
