/* A blob's header, counts and sections, as tables or as JSON. */
#include "output/blob_contents.h"

#include "emit/writer.h"
#include "output/terminal.h"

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

static void add_header(inspection *out, const cvc_blob *blob)
{
    cvc_blob_info info;
    cvc_profile_info fallback;
    cvc_blob_describe(blob, &info);
    cvc_blob_profile(blob, info.default_profile, &fallback);
    add_count_field(out, "format_version", info.format_version);
    add_count_field(out, "bytes", blob->size);
    add_text_field(out, "checksum",
                   arena_format(out->memory, "%016llx", (unsigned long long)cvb_read64(blob->bytes + CVB_AT_CHECKSUM)));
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

void print_blob_contents(arena *memory, const cvc_blob *blob, bool as_json)
{
    inspection out = {.memory = memory, .root = json_object(NULL, NULL)};
    add_header(&out, blob);
    add_sections(&out, blob);
    const char *json = json_finish(memory, out.root, true);
    if (as_json) {
        fputs(json, stdout);
    } else {
        print_table(stdout, &out.header, 0);
        putchar('\n');
        print_table(stdout, &out.sections, 0);
    }
}
