/* An overlay is patches and groups, which name what they apply to. It copies nothing from the game. */

#include "base/caps.h"
#include "emit/bake.h"
#include "emit/rows.h"
#include "model/model.h"

static void write_group(span_writer *spans, const trace *replay, const group *the_group)
{
    writer *out = spans->writer;
    int32_t numbered = the_group->level_count - the_group->has_cine;
    uint32_t row[CVB_GROUP_COLUMNS] = {0};
    row[CVB_GROUP_NAME] = add_name(spans, the_group->cvar);
    row[CVB_GROUP_LEVEL_COUNT] = (uint32_t)the_group->level_count;
    row[CVB_GROUP_DEFAULT] = (uint32_t)default_level_of(replay, the_group);
    row[CVB_GROUP_LEVELS] = row_count(out, CVB_SPAN_REFS);
    row[CVB_GROUP_LEVEL_REFS] = (uint32_t)numbered + 1;
    for (int32_t level = 0; level < numbered; level++)
        ADD_ROW(out, CVB_SPAN_REFS, add_level_span(spans, level_list(the_group, level, the_group->level_count)));
    ADD_ROW(out, CVB_SPAN_REFS, add_level_span(spans, the_group->has_cine ? the_group->top : NULL));
    write_thresholds(out, &the_group->thresholds, &row[CVB_GROUP_SCORE]);
    add_row(out, CVB_GROUPS, row);
}

static void write_groups(span_writer *spans, const model *built)
{
    const trace *replay = trace_start(built);
    EACH(group *const, item, built->groups) {
        if ((*item)->is_resolution || !(*item)->at.file)
            continue;
        if (row_count(spans->writer, CVB_GROUPS) == CVB_MAX_OVERLAY_GROUPS) {
            report(built->diags, CODE_LIMIT, (*item)->at, "the overlay has more than the limit of %d groups",
                   CVB_MAX_OVERLAY_GROUPS);
            return;
        }
        write_group(spans, replay, *item);
    }
}

/* The narrower aim comes later, and so wins. Of rules the first wins, as it does in a game. */
static void write_patches(const patch_writer *out, const overlay *from)
{
    const model *built = from->model;
    name_list targets = {0};
    write_section_patch(out, from->console_variables);
    EACH(const profile *const, item, from->named_profiles)
        write_profile_patches(out, *item, (patch_terms){.profile = (*item)->name});
    for (size_t i = built->rules.count; i-- > 0;) {
        const rule *aim = &built->rules.items[i];
        const profile *entries = find_profile(built, aim->profile_name);
        if (entries) {
            write_profile_patches(out, entries, (patch_terms){.aimed_by = aim});
        } else {
            write_move(out, aim);
            add_name_once(built->memory, &targets, aim->profile_name);
        }
    }
    write_move_details(out->spans->writer, &targets);
    write_states(out, built);
}

static void check_opens(const model *built, cvc_slice bytes)
{
    cvc_blob opened;
    cvc_status status = cvc_format_open_overlay(&opened, bytes.start, bytes.length);
    if (status != CVC_OK)
        report(built->diags, CODE_BAD_BLOB, NOWHERE, "the overlay just baked does not open: %s",
               cvc_status_text(status));
}

/* The platform's name is empty for an overlay that serves any. */
static baked bake_overlay(const overlay *from, cvc_set_by set_by, const char *platform_name)
{
    const model *built = from->model;
    const project *opened = built->project;
    arena scratch = {0};
    writer out;
    span_writer spans;
    writer_start(&out, &scratch);
    span_writer_start(&spans, &out, built, options_for_build(opened->build).with_origins);
    write_patches(&(patch_writer){.spans = &spans, .is_overlay = true, .set_by = set_by}, from);
    write_groups(&spans, built);

    baked result = {.info = {.platform = platform_name, .build = BUILD_NAMES[opened->build]}, .is_overlay = true};
    uint32_t row[CVB_OVERLAY_COLUMNS];
    row[CVB_OVERLAY_PLATFORM] = add_text(&out, platform_name);
    row[CVB_OVERLAY_BUILD] = add_text(&out, result.info.build);
    row[CVB_OVERLAY_DIALECT] = add_text(&out, opened->dialect->name);
    add_row(&out, CVB_OVERLAY, row);
    result.info.profile_count = (uint32_t)from->named_profiles.count;
    result.bytes = finish_blob(&out, built->memory);
    arena_free(&scratch);
    if (result.bytes.length > MAX_BLOB_SIZE)
        report_oversized_blob(built);
    else
        check_opens(built, result.bytes);
    return result;
}

static bool same_bytes(cvc_slice one, cvc_slice other)
{
    return one.length == other.length && memcmp(one.start, other.start, one.length) == 0;
}

baked_list bake_overlays(const overlay_list *overlays, cvc_set_by set_by, bool as_one)
{
    const model *first = overlays->items[0].model;
    bool serves_any = as_one && overlays->count > 1;
    baked_list results = {0};
    EACH(const overlay, item, *overlays) {
        baked result = bake_overlay(item, set_by, serves_any ? "" : item->model->platform->name);
        if (!serves_any || results.count == 0) {
            PUSH(first->memory, results, result);
        } else if (!same_bytes(result.bytes, results.items[0].bytes)) {
            finding *found = report(first->diags, CODE_USAGE, NOWHERE, "this overlay is not the same on %s and on %s",
                                    first->platform->name, item->model->platform->name);
            with_cure(first->diags, found, "pass --platform NAME, or give -o a folder");
            break;
        }
    }
    return first->diags->fatal_count == 0 ? results : (baked_list){0};
}
