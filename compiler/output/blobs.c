/* Prints what a bake wrote, and what a blob holds. */
#include "emit/writer.h"
#include "output/answers.h"
#include "output/terminal.h"

/* ---- A bake ---- */

void print_baked(arena *memory, const baked_list *results, const name_list *paths, bool as_json)
{
    cJSON *root = json_object(NULL, NULL);
    cJSON *blobs = json_array(root, "blobs");
    table rows = {0};
    EACH(const baked, result, *results) {
        const char *path = paths->items[result - results->items];
        cJSON *entry = json_object(blobs, NULL);
        json_text(entry, "path", path);
        json_text(entry, "platform", result->info.platform);
        json_text(entry, "build", result->info.build);
        json_count(entry, "profiles", result->info.profile_count);
        json_count(entry, "bytes", result->bytes.length);
        json_bool(entry, "overlay", result->is_overlay);
        const char *platform_name = *result->info.platform ? result->info.platform : "any platform";
        const char *contents = result->is_overlay
                                   ? "overlay"
                                   : arena_format(memory, "%u profile%s", (unsigned)result->info.profile_count,
                                                  plural(result->info.profile_count));
        PUSH(memory, rows,
             (table_row){.cells = {platform_name, result->info.build, contents,
                                   arena_format(memory, "%zu bytes", result->bytes.length), path},
                         .looks = {BOLD}});
    }
    const char *json = json_finish(memory, root, true);
    if (as_json)
        fputs(json, stdout);
    else
        print_table(stdout, &rows, 0);
}

/* ---- One blob ---- */

/* Both forms are built side by side. */
typedef struct inspection {
    arena *memory;
    cJSON *root;
    table header, sections;
} inspection;

static void add_text_field(inspection *out, const char *key, const char *text)
{
    json_text(out->root, key, text);
    PUSH(out->memory, out->header, (table_row){.cells = {key, text}, .looks = {DIM}});
}

static void add_count_field(inspection *out, const char *key, size_t count)
{
    json_count(out->root, key, count);
    PUSH(out->memory, out->header,
         (table_row){.cells = {key, arena_format(out->memory, "%zu", count)}, .looks = {DIM}});
}

static void add_file_fields(inspection *out, const cvc_blob *file)
{
    add_count_field(out, "format_version", cvb_read32(file->bytes + CVB_AT_VERSION));
    add_count_field(out, "bytes", file->size);
    add_text_field(out, "checksum",
                   arena_format(out->memory, "%016llx", (unsigned long long)cvb_read64(file->bytes + CVB_AT_CHECKSUM)));
}

/* Left out where there are none. */
static void add_names_field(inspection *out, const char *key, const name_list *names)
{
    if (names->count == 0)
        return;
    cJSON *array = json_array(out->root, key);
    EACH(const char *const, name, *names)
        json_text(array, NULL, *name);
    PUSH(out->memory, out->header,
         (table_row){.cells = {key, join_names(out->memory, names, names->count)}, .looks = {DIM}});
}

static void add_patch_fields(inspection *out, const cvc_blob *blob)
{
    name_list states = {0};
    size_t limits = 0;
    for (uint32_t row = 0; row < cvb_count(blob, CVB_STATES); row++)
        PUSH(out->memory, states, cvb_text(blob, CVB_STATES, row, 0));
    for (uint32_t row = 0; row < cvb_count(blob, CVB_PATCHES); row++)
        limits += (size_t)cvb_field(blob, CVB_PATCHES, row, CVB_PATCH_MIN_COUNT) +
                  cvb_field(blob, CVB_PATCHES, row, CVB_PATCH_MAX_COUNT);
    add_names_field(out, "states", &states);
    if (limits > 0)
        add_count_field(out, "limits", limits);
}

static void add_overlay_header(inspection *out, const cvc_blob *blob)
{
    name_list profiles = {0};
    map seen = {0};
    for (uint32_t row = 0; row < cvb_count(blob, CVB_PATCHES); row++) {
        const char *name = cvb_text(blob, CVB_PATCHES, row, CVB_PATCH_PROFILE);
        if (*name && map_add(out->memory, &seen, name))
            PUSH(out->memory, profiles, name);
    }
    add_text_field(out, "kind", "overlay");
    const char *platform_name = cvb_text(blob, CVB_OVERLAY, 0, CVB_OVERLAY_PLATFORM);
    json_text(out->root, "platform", *platform_name ? platform_name : NULL);
    PUSH(out->memory, out->header,
         (table_row){.cells = {"platform", *platform_name ? platform_name : "any"}, .looks = {DIM}});
    add_text_field(out, "build", cvb_text(blob, CVB_OVERLAY, 0, CVB_OVERLAY_BUILD));
    add_text_field(out, "dialect", cvb_text(blob, CVB_OVERLAY, 0, CVB_OVERLAY_DIALECT));
    add_names_field(out, "named_profiles", &profiles);
    add_count_field(out, "groups", cvb_count(blob, CVB_GROUPS));
    add_count_field(out, "names", cvb_count(blob, CVB_NAMES));
}

static void add_header(inspection *out, const cvc_blob *blob)
{
    cvc_blob_info info;
    cvc_profile_info fallback;
    cvc_blob_describe(blob, &info);
    cvc_blob_profile(blob, info.default_profile, &fallback);
    add_text_field(out, "platform", info.platform);
    add_text_field(out, "build", info.build);
    add_text_field(out, "dialect", info.dialect);
    add_text_field(out, "default_profile", fallback.name);
    add_count_field(out, "profiles", info.profile_count);
    add_count_field(out, "groups", info.group_count);
    add_count_field(out, "rules", info.rule_count);
    add_count_field(out, "names", info.name_count);
    add_count_field(out, "schema_entries", info.schema_count);
    add_count_field(out, "scratch_bytes", cvc_blob_scratch_size(blob));
}

static void add_sections(inspection *out, const cvc_blob *blob)
{
    cJSON *array = json_array(out->root, "sections");
    PUSH(out->memory, out->sections, (table_row){.cells = {"section", "rows", "bytes"}, .looks = {BOLD, BOLD, BOLD}});
    for (size_t i = 0; i < cvb_read32(blob->bytes + CVB_AT_SECTION_COUNT); i++) {
        const unsigned char *entry = blob->bytes + CVB_HEADER_SIZE + i * CVB_DIRECTORY_ENTRY_SIZE;
        const char *name = table_name(cvb_read16(entry + CVB_AT_ID));
        size_t rows = cvb_read32(entry + CVB_AT_COUNT);
        size_t bytes = rows * cvb_read32(entry + CVB_AT_STRIDE);
        bool is_required = (cvb_read16(entry + CVB_AT_FLAGS) & CVB_SECTION_REQUIRED) != 0;
        cJSON *item = json_object(array, NULL);
        json_count(item, "id", cvb_read16(entry + CVB_AT_ID));
        json_text(item, "name", name);
        json_count(item, "rows", rows);
        json_count(item, "bytes", bytes);
        json_bool(item, "required", is_required);
        PUSH(out->memory, out->sections,
             (table_row){.cells = {name, arena_format(out->memory, "%zu", rows),
                                   arena_format(out->memory, "%zu", bytes), is_required ? "" : "optional"},
                         .looks = {PLAIN, PLAIN, PLAIN, DIM}});
    }
}

static void print_inspection(const inspection *out, bool as_json)
{
    const char *json = json_finish(out->memory, out->root, true);
    if (as_json) {
        fputs(json, stdout);
    } else {
        print_table(stdout, &out->header, 0);
        putchar('\n');
        print_table(stdout, &out->sections, 0);
    }
}

void print_blob_contents(arena *memory, const query_source *from, bool as_json)
{
    inspection out = {.memory = memory, .root = json_object(NULL, NULL)};
    const cvc_blob *file = from->game_blob ? from->game_blob : from->blob;
    add_file_fields(&out, file);
    add_header(&out, from->blob);
    add_patch_fields(&out, from->blob);
    add_names_field(&out, "overlays", &from->setup.overlays);
    add_sections(&out, file);
    print_inspection(&out, as_json);
}

void print_overlay_contents(arena *memory, const cvc_blob *blob, bool as_json)
{
    inspection out = {.memory = memory, .root = json_object(NULL, NULL)};
    add_file_fields(&out, blob);
    add_overlay_header(&out, blob);
    add_patch_fields(&out, blob);
    add_sections(&out, blob);
    print_inspection(&out, as_json);
}
