/* Opens overlay files, and merges them over a game's blob with the runtime's own code. */
#include "query/overlays.h"

bool opens_as_overlay(cvc_slice bytes, cvc_blob *opened)
{
    return cvc_format_open_overlay(opened, bytes.start, bytes.length) == CVC_OK;
}

static bool read_overlay_file(session *run, const char *path, overlay_file *file)
{
    diagnostics *diags = &run->diags;
    place at = option_place(&run->arena, path);
    cvc_slice bytes;
    if (kind_of_path(run, path) == OS_FOLDER) {
        with_cure(diags, report(diags, CODE_USAGE, at, "here --overlay takes a baked overlay, not a folder"),
                  "make one with `cvarc bake SOURCE --overlay %s -o FILE.cvb`", path);
        return false;
    }
    if (!read_bytes(run, path, &bytes))
        return false;
    file->given = (cvc_overlay){.name = path, .bytes = bytes.start, .size = bytes.length};
    cvc_status status = cvc_format_open_overlay(&file->opened, bytes.start, bytes.length);
    if (status == CVC_ERR_WRONG_KIND)
        with_cure(diags, report(diags, CODE_USAGE, at, "this is a game's blob, not an overlay"),
                  "give it as the SOURCE");
    else if (status != CVC_OK)
        with_cure(diags, report(diags, CODE_BAD_BLOB, at, "%s", cvc_status_text(status)), "bake it again");
    return status == CVC_OK;
}

bool read_overlay_files(session *run, const name_list *paths, overlay_files *files)
{
    EACH(const char *const, path, *paths) {
        overlay_file file;
        if (!read_overlay_file(run, *path, &file))
            return false;
        PUSH(&run->arena, *files, file);
    }
    return true;
}

name_list facts_of_overlays(arena *memory, const overlay_files *files)
{
    name_list names = {0};
    EACH(const overlay_file, file, *files)
        for (uint32_t row = 0; row < cvb_count(&file->opened, CVB_FACTS); row++)
            PUSH(memory, names, cvb_text(&file->opened, CVB_FACTS, row, CVB_FACT_NAME));
    return names;
}

name_list platform_of_overlays(arena *memory, const overlay_files *files)
{
    name_list only = {0};
    EACH(const overlay_file, file, *files) {
        const char *own = cvb_text(&file->opened, CVB_OVERLAY, 0, CVB_OVERLAY_PLATFORM);
        if (*own && only.count == 0)
            PUSH(memory, only, own);
    }
    return only;
}

static bool suits_game(const query_source *from, const overlay_file *file)
{
    diagnostics *diags = &from->run->diags;
    place at = option_place(diags->memory, file->given.name);
    const char *own = cvb_text(&file->opened, CVB_OVERLAY, 0, CVB_OVERLAY_PLATFORM);
    const char *games = cvb_text(from->blob, CVB_META, 0, CVB_META_PLATFORM);
    if (*own && !same_name(own, games)) {
        with_cure(diags,
                  report(diags, CODE_USAGE, at, "this overlay was baked for %s, and the game for %s", own, games),
                  "bake it with --platform %s", games);
        return false;
    }
    return true;
}

/* A rule for a profile that a later bake of the game has dropped is no fault for the runtime, but worth knowing. */
static void note_absent_profiles(const query_source *from, const overlay_file *file)
{
    for (uint32_t patch = 0; patch < cvb_count(&file->opened, CVB_PATCHES); patch++) {
        const char *name = cvb_text(&file->opened, CVB_PATCHES, patch, CVB_PATCH_PROFILE);
        bool is_for_any_platform = !*cvb_text(&file->opened, CVB_OVERLAY, 0, CVB_OVERLAY_PLATFORM);
        bool is_known = !*name || is_for_any_platform;
        cvc_profile_info info;
        for (uint32_t row = 0; !is_known && cvc_blob_profile(from->blob, row, &info) == CVC_OK; row++)
            is_known = same_name(info.name, name) || same_name(info.parent, name);
        for (uint32_t row = 0; !is_known && row < cvb_count(from->blob, CVB_ANCESTORS); row++)
            is_known = same_name(cvb_text(from->blob, CVB_ANCESTORS, row, CVB_ANCESTOR_PARENT), name);
        if (!is_known)
            report_about(&from->run->diags, CODE_IGNORED_OPTION, option_place(&from->run->arena, file->given.name),
                         name, "the game has no profile '%s', so this overlay's entries for it reach no device", name);
    }
}

void note_need_of_facts(diagnostics *diags, const overlay_files *files, const char *cure)
{
    EACH(const overlay_file, file, *files)
        if (cvb_count(&file->opened, CVB_CONDITIONS) > 0)
            with_cure(diags,
                      report(diags, CODE_ASSUMED, option_place(diags->memory, file->given.name),
                             "this overlay aims entries at devices by their facts, and none is given"),
                      "%s", cure);
}

/* A character for each patch that has conditions. Empty if none of them fits. */
static cvc_slice fitting_patches(buffer *out, const overlay_files *files, const fact_list *facts, void *scratch)
{
    bool any_fits = false;
    out->count = 0;
    EACH(const overlay_file, file, *files) {
        for (uint32_t patch = 0; patch < cvb_count(&file->opened, CVB_PATCHES); patch++) {
            if (cvb_field(&file->opened, CVB_PATCHES, patch, CVB_PATCH_CONDITION_COUNT) == 0)
                continue;
            bool fits = cvc_format_patch_fits(&file->opened, patch, facts->items, facts->count, scratch);
            buffer_add_char(out, fits ? '+' : '-');
            any_fits |= fits;
        }
    }
    return any_fits ? buffer_slice(out) : cvc_slice_of("");
}

cohort_list cohorts_of(arena *memory, const overlay_files *files, const fleet *list)
{
    size_t scratch_size = 0;
    EACH(const overlay_file, file, *files)
        scratch_size += cvc_blob_scratch_size(&file->opened);
    void *scratch = arena_uninitialized(memory, scratch_size);
    buffer key = {.memory = memory};
    cohort_list cohorts = {0};
    map by_key = {0};
    PUSH(memory, cohorts, NEW(memory, cohort));
    map_put(memory, &by_key, "", cohorts.items[0]);
    EACH(const device, item, list->devices) {
        map_slot *slot = map_insert_copy(memory, &by_key, fitting_patches(&key, files, &item->facts, scratch));
        if (!slot->pointer) {
            slot->pointer = NEW(memory, cohort);
            PUSH(memory, cohorts, slot->pointer);
        }
        cohort *alike = slot->pointer;
        alike->facts = item->facts;
        PUSH(memory, alike->devices, item);
    }
    return cohorts;
}

query_source *with_overlays_merged(const query_source *from, const fact_list *facts)
{
    arena *memory = &from->run->arena;
    query_source *merged = NEW(memory, query_source);
    *merged = *from;
    merged->game_blob = from->blob;
    merged->overlays = (overlay_files){0};
    cvc_overlay *given = NEW_ARRAY(memory, cvc_overlay, from->overlays.count);
    for (size_t i = 0; i < from->overlays.count; i++) {
        overlay_file file = from->overlays.items[i];
        file.given.facts = facts->items;
        file.given.fact_count = facts->count;
        if (!suits_game(from, &file))
            return NULL;
        note_absent_profiles(from, &file);
        PUSH(memory, merged->overlays, file);
        given[i] = file.given;
    }
    cvc_blob *blob = NEW(memory, cvc_blob);
    size_t size = 0;
    cvc_status status = cvc_blob_merge(blob, from->blob, given, from->overlays.count, NULL, 0, &size);
    if (status == CVC_ERR_TOO_SMALL)
        status = cvc_blob_merge(blob, from->blob, given, from->overlays.count, arena_uninitialized(memory, size), size,
                                &size);
    if (status != CVC_OK) {
        report(&from->run->diags, CODE_BAD_BLOB, option_place(memory, "--overlay"), "%s", cvc_status_text(status));
        return NULL;
    }
    merged->blob = blob;
    return merged;
}
