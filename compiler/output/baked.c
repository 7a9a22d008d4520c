/* A row for each blob, as a table or as JSON. */
#include "output/baked.h"

#include "output/terminal.h"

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
