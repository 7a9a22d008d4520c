/* Warns where settings that players saved under the first side would mean something else under the second. */
#include "diff/pair.h"

typedef struct update {
    diagnostics *diags;
    arena *memory;
    const cvc_blob *before, *after;
} update;

static const char *present_name(const update *job, const char *saved_name)
{
    const char *renamed = cvc_format_detail(job->after, saved_name, CVB_RENAMED_TO);
    return renamed ? renamed : saved_name;
}

static name_list choices_of(arena *memory, const cvc_blob *blob, const char *cvar_name)
{
    name_list choices = {0};
    const char *choice;
    for (uint32_t i = 0; cvc_blob_choice(blob, cvar_name, i, &choice) == CVC_OK; i++)
        PUSH(memory, choices, choice);
    return choices;
}

/* ---- Groups ---- */

/* What each level lists, as one text. */
static name_list contents_of_levels(arena *memory, const cvc_blob *blob, uint32_t group_row)
{
    name_list contents = {0};
    cvc_walk walk;
    for (int32_t level = 0; cvc_walk_level(&walk, blob, group_row, level) == CVC_OK; level++) {
        name_list lines = {0};
        for (cvc_entry entry; cvc_walk_next(&walk, &entry);)
            PUSH(memory, lines, arena_format(memory, "%s=%s", entry.name, entry.text));
        SORT(lines, compare_name_items);
        PUSH(memory, contents, join_names(memory, &lines, lines.count));
    }
    return contents;
}

/* The first level whose number may now stand for another, or -1. A level that is only tuned keeps its meaning, and so
 * do all of them if levels are only added on top. */
static int first_shifted_level(const name_list *before, const name_list *after)
{
    for (size_t level = 0; level < before->count; level++) {
        bool stays = level < after->count && same_name(before->items[level], after->items[level]);
        bool has_traded_places = !stays && level < after->count && has_name(after, before->items[level]) &&
                                 has_name(before, after->items[level]);
        if (has_traded_places || (!stays && before->count != after->count))
            return (int)level;
    }
    return -1;
}

static void compare_group(const update *job, uint32_t old_row, const cvc_group_info *old, uint32_t new_row,
                          const cvc_group_info *now)
{
    name_list old_names = choices_of(job->memory, job->before, old->cvar);
    name_list new_names = choices_of(job->memory, job->after, now->cvar);
    EACH(const char *const, name, old_names)
        if (!has_name(&new_names, *name))
            with_cure(job->diags,
                      report(job->diags, CODE_SAVED_SETTINGS, NOWHERE,
                             "%s has no level '%s' any more, so players who chose it lose their choice", now->name,
                             *name),
                      "keep that name among the group's `names` in cvarc.yaml");
    if (old_names.count > 0)
        return;
    name_list before = contents_of_levels(job->memory, job->before, old_row);
    name_list after = contents_of_levels(job->memory, job->after, new_row);
    int shifted = first_shifted_level(&before, &after);
    if (shifted >= 0)
        with_cure(
            job->diags,
            report(job->diags, CODE_SAVED_SETTINGS, NOWHERE,
                   "the levels of %s are saved as numbers, and a saved %d now means another level", now->name, shifted),
            "keep the numbers, and add levels only on top; once a release has saved `names`, levels can go anywhere");
}

static void compare_groups(const update *job)
{
    map new_rows = {0};
    cvc_group_info old;
    cvc_group_info now;
    for (uint32_t row = 0; cvc_blob_group(job->after, row, &now) == CVC_OK; row++)
        map_insert(job->memory, &new_rows, cvc_slice_of(now.cvar))->number = row;
    for (uint32_t old_row = 0; cvc_blob_group(job->before, old_row, &old) == CVC_OK; old_row++) {
        const map_slot *slot = map_find(&new_rows, cvc_slice_of(present_name(job, old.cvar)));
        if (slot && cvc_blob_group(job->after, (uint32_t)slot->number, &now) == CVC_OK)
            compare_group(job, old_row, &old, (uint32_t)slot->number, &now);
        else
            with_cure(job->diags,
                      report(job->diags, CODE_SAVED_SETTINGS, NOWHERE,
                             "the group %s is gone, so players lose the level that they chose", old.name),
                      "if it has a new name, give that group `was: [%s]` in cvarc.yaml", old.name);
    }
}

/* ---- The player's cvars ---- */

static bool has_value(const name_list *values, const char *text)
{
    EACH(const char *const, allowed, *values)
        if (cvc_value_matches(cvc_slice_of(text), *allowed))
            return true;
    return false;
}

/* Why a saved choice may no longer count, or NULL. */
static const char *loss_of_choice(const update *job, const cvc_schema_entry *old, const cvc_schema_entry *now)
{
    if (now->flags_known && !(now->flags & CVC_FLAG_PLAYER))
        return "has lost the flag `player`";
    if (old->type == CVC_TYPE_STRING && now->type != CVC_TYPE_STRING && now->type != CVC_TYPE_UNKNOWN)
        return "was a string, and is now a number";
    if (old->type == CVC_TYPE_FLOAT && (now->type == CVC_TYPE_INT || now->type == CVC_TYPE_BOOL))
        return "was a float, and now drops a fraction";
    if (old->unlimited && !(now->unlimited && cvc_value_matches(cvc_slice_of(old->unlimited), now->unlimited)))
        return arena_format(job->memory, "no longer takes %s for unlimited", old->unlimited);
    name_list old_values = choices_of(job->memory, job->before, old->name);
    name_list new_values = choices_of(job->memory, job->after, now->name);
    if (new_values.count > 0 && old_values.count == 0)
        return "now allows only its `values`";
    EACH(const char *const, allowed, old_values)
        if (new_values.count > 0 && !has_value(&new_values, *allowed))
            return arena_format(job->memory, "no longer allows the value '%s'", *allowed);
    return NULL;
}

static void compare_options(const update *job)
{
    map new_rows = {0};
    cvc_schema_entry old;
    cvc_schema_entry now;
    for (uint32_t row = 0; cvc_blob_schema(job->after, row, &now) == CVC_OK; row++)
        map_insert(job->memory, &new_rows, cvc_slice_of(now.name))->number = row;
    for (uint32_t row = 0; cvc_blob_schema(job->before, row, &old) == CVC_OK; row++) {
        if (!(old.flags & CVC_FLAG_PLAYER) || has_prefix(old.name, "sg."))
            continue;
        const map_slot *slot = map_find(&new_rows, cvc_slice_of(present_name(job, old.name)));
        if (!slot) {
            with_cure(job->diags,
                      report(job->diags, CODE_SAVED_SETTINGS, NOWHERE,
                             "the option %s is gone from the schema, so players may lose their choice", old.name),
                      "if it has a new name, give that cvar `was: [%s]`", old.name);
            continue;
        }
        cvc_blob_schema(job->after, (uint32_t)slot->number, &now);
        const char *loss = loss_of_choice(job, &old, &now);
        if (loss)
            report(job->diags, CODE_SAVED_SETTINGS, NOWHERE,
                   "the option %s %s, so a saved choice may be lost or mean something else", now.name, loss);
    }
}

void warn_of_saved_settings(diagnostics *diags, const diff_side *before, const diff_side *after)
{
    /* An Unreal game saves its settings by its own code. */
    if (!same_name(before->info.dialect, "native") || !same_name(after->info.dialect, "native"))
        return;
    update job = {diags, diags->memory, before->blob, after->blob};
    compare_groups(&job);
    compare_options(&job);
}
