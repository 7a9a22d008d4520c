/* Boots each side of a comparison in the runtime. */
#include "diff/running.h"

#include "query/blob_boot.h"
#include "query/overlays.h"

bool take_running_options(session *run, setup *options, const name_list *against_overlays,
                          const running_options **found)
{
    if (options->overlays.count + options->states.count + against_overlays->count == 0)
        return true;
    running_options *taken = NEW(&run->arena, running_options);
    *taken = (running_options){.run = run, .states = options->states, .texts = NEW(&run->arena, map)};
    taken->texts->exact = true;
    bool is_read = read_overlay_files(run, &options->overlays, &taken->overlays);
    EACH(const overlay_file, file, taken->overlays)
        PUSH(&run->arena, taken->second_overlays, *file);
    is_read = is_read && read_overlay_files(run, against_overlays, &taken->second_overlays);
    options->overlays = options->states = (name_list){0};
    *found = taken;
    return is_read;
}

const char *shared_options_text(const running_options *options)
{
    if (!options)
        return NULL;
    arena *memory = &options->run->arena;
    name_list parts = {0};
    EACH(const overlay_file, file, options->overlays)
        PUSH(memory, parts, arena_format(memory, "overlay %s", file->given.name));
    EACH(const char *const, name, options->states)
        PUSH(memory, parts, arena_format(memory, "state %s", *name));
    return parts.count > 0 ? join_names(memory, &parts, parts.count) : NULL;
}

/* Adds the side's states to `known`. NULL after reporting why. */
static diff_side *running_side(const running_options *options, const diff_side *baked, const overlay_files *overlays,
                               name_list *known)
{
    arena *memory = &options->run->arena;
    query_source alone = {.run = options->run, .blob = baked->blob, .overlays = *overlays};
    const query_source *from = alone.overlays.count > 0 ? with_overlays_merged(&alone, &(fact_list){0}) : &alone;
    if (!from)
        return NULL;
    note_need_of_facts(&options->run->diags, overlays, "give a list of devices with --devices");
    diff_side *side = new_side(memory, from->blob, baked->model);
    side->registry = boot_any_profile(from);
    if (!side->registry)
        return NULL;
    const char *name;
    for (uint32_t state = 0; cvc_blob_state(from->blob, state, &name) == CVC_OK; state++) {
        add_name_once(memory, known, name);
        if (has_name(&options->states, name))
            cvc_enter_state(side->registry, name);
    }
    return side;
}

bool start_running(const running_options *options, diff_side **before, diff_side **after)
{
    name_list known = {0};
    *before = running_side(options, *before, &options->overlays, &known);
    *after = *before ? running_side(options, *after, &options->second_overlays, &known) : NULL;
    if (!*after)
        return false;
    /* A state that only one side has is one of the differences. */
    EACH(const char *const, name, options->states)
        if (!has_name(&known, *name))
            report_unknown_state(&options->run->diags, *name, &known, (*after)->info.platform);
    return true;
}

entry_list running_values(arena *scratch, const running_options *options, const diff_side *side, uint32_t profile_row,
                          cvc_bucket bucket)
{
    entry_list entries = {0};
    const char *profile_name = cvb_text(side->blob, CVB_PROFILES, profile_row, CVB_PROFILE_NAME);
    cvc_status status = cvc_apply_profile(side->registry, profile_name, bucket);
    if (status < 0)
        report(&options->run->diags, CODE_BAD_BLOB, NOWHERE, "%s: %s", profile_name, cvc_status_text(status));
    const char *name;
    for (uint32_t row = 0; cvc_blob_name(side->blob, row, &name) == CVC_OK; row++) {
        const cvc_var *var = cvc_find(side->registry, name);
        cvc_layer layer;
        cvc_limit_kind kind;
        cvc_limit limit;
        bool is_set = var && winning_layer(side->registry, var, &layer);
        cvc_entry entry = {.name = name, .set_by = is_set ? layer.set_by : CVC_BY_CONSTRUCTOR};
        if (var && deciding_limit_of(side->registry, var, &kind, &limit)) {
            entry.text = limit.text;
            entry.file = limit.file;
            entry.line = limit.line;
        } else if (is_set) {
            entry.text = layer.text;
            entry.file = layer.file;
            entry.line = layer.line;
        }
        if (!entry.text)
            continue;
        entry.text = map_insert_copy(&options->run->arena, options->texts, cvc_slice_of(entry.text))->key;
        PUSH(scratch, entries, entry);
    }
    return entries;
}
