/* The report must hold what `show` says, for every profile and bucket. Argument: a folder to write in. */
#include "../unit/support.h"
#include "query/query.h"
#include "report/report.h"
#include "tree_generator.h"

#include <cJSON.h>

enum { TREES = 36 };

/* Where page/data.js finds them in an explanation, and in a set. */
enum { FIRST_SET = 3 };
enum { SET_VALUE, SET_TAG, SET_FILE, SET_LINE, SET_ROUTE, SET_REASON };

static const char *scratch_folder;

typedef struct embedded_data {
    const cJSON *root, *platform;
} embedded_data;

static int number_at(const cJSON *array, int index)
{
    const cJSON *item = cJSON_GetArrayItem(array, index);
    assert_true(cJSON_IsNumber(item));
    return item->valueint;
}

static const cJSON *row_of(const cJSON *object, const char *key, int index)
{
    return cJSON_GetArrayItem(cJSON_GetObjectItem(object, key), index);
}

static const char *text_at(embedded_data data, const cJSON *array, int index)
{
    return cJSON_GetStringValue(row_of(data.root, "texts", number_at(array, index)));
}

static int read_timeline(const cJSON *timeline, int boot)
{
    int number = 0;
    for (int at = 0; at < cJSON_GetArraySize(timeline); at += 2) {
        boot -= number_at(timeline, at);
        if (boot >= 0)
            number = number_at(timeline, at + 1);
    }
    return number;
}

static const char *reported_winners(arena *memory, embedded_data data, int boot)
{
    buffer lines = {.memory = memory};
    const cJSON *names = cJSON_GetObjectItem(data.platform, "cvars");
    for (int row = 0; row < cJSON_GetArraySize(names); row++) {
        const cJSON *why =
            row_of(data.root, "explanations", read_timeline(row_of(data.platform, "timelines", row), boot));
        const cJSON *set =
            cJSON_GetArraySize(why) > FIRST_SET ? row_of(data.root, "sets", number_at(why, FIRST_SET)) : NULL;
        if (set && number_at(set, SET_REASON) == 0)
            buffer_add_format(&lines, "%s=%s %s %s:%d\n", text_at(data, names, row), text_at(data, set, SET_VALUE),
                              text_at(data, set, SET_TAG), text_at(data, set, SET_FILE), number_at(set, SET_LINE));
    }
    return buffer_text(&lines);
}

static const char *shown_winners(arena *memory, const device_view *view)
{
    buffer lines = {.memory = memory};
    value_list values = device_values(view);
    EACH(const held_value, held, values)
        buffer_add_format(&lines, "%s=%s %s %s:%d\n", held->name, held->value, cvc_set_by_name(held->set_by),
                          held->at.file ? held->at.file->path : "", (int)held->at.line);
    return buffer_text(&lines);
}

static cJSON *report_of(project *opened)
{
    const model *built = build_model(opened, choose_platform(opened, "Android"));
    assert_non_null(built);
    page *out = page_start(opened);
    assert_true(page_add_platform(out, built));
    const char *data = strstr(arena_copy(opened->memory, page_finish(out, &(triage){0})), "{\"title\"");
    assert_non_null(data);
    return cJSON_Parse(data);
}

/* Returns how many devices it compared. */
static size_t compare_tree(const setup *options, unsigned seed)
{
    session run;
    session_start(&run);
    project *opened = open_project(&run, options);
    assert_non_null(opened);
    cJSON *root = report_of(opened);
    embedded_data data = {root, row_of(root, "platforms", 0)};
    const char *platform_name = "Android";
    size_t devices = 0;
    const cJSON *entry;
    cJSON_ArrayForEach(entry, cJSON_GetObjectItem(data.platform, "profiles"))
    {
        for (int bucket = 0; bucket < CVC_BUCKET_COUNT; bucket++, devices++) {
            question asked = {.platforms = {&platform_name, 1, 1},
                              .profile = cJSON_GetStringValue(cJSON_GetObjectItem(entry, "name")),
                              .bucket = cvc_bucket_name((cvc_bucket)bucket)};
            const device_view *view = boot_device(source_of_project(opened), &asked);
            assert_non_null(view);
            int boot = number_at(cJSON_GetObjectItem(entry, "boots"), bucket);
            const char *reported = reported_winners(&run.arena, data, boot);
            const char *shown = shown_winners(&run.arena, view);
            if (strcmp(reported, shown) != 0)
                fail_msg("seed %u, %s in %s: the report has\n%sand show\n%s", seed, asked.profile, asked.bucket,
                         reported, shown);
        }
    }
    cJSON_Delete(root);
    session_end(&run);
    return devices;
}

static void winners_agree_in_every_dialect(void **state)
{
    (void)state;
    for (unsigned number = 0; number < TREES; number++) {
        session writer;
        session_start(&writer);
        uint64_t seed = number;
        const dialect *rules = &DIALECTS[number % DIALECT_COUNT];
        const char *folder = path_join(&writer.arena, scratch_folder, rules->needs_engine ? "unreal" : "native");
        generate_tree(&writer, folder, rules, &seed);
        assert_true(compare_tree(&(setup){.source = folder, .dialect = rules->name}, number) > 0);
        session_end(&writer);
    }
}

static void winners_agree_under_limits_and_states(void **state)
{
    (void)state;
    const char *states[] = {"S1", "S0"};
    for (unsigned number = 0; number < TREES; number++) {
        session writer;
        session_start(&writer);
        uint64_t seed = number;
        const char *folder = path_join(&writer.arena, scratch_folder, "shipped");
        generate_shipped_tree(&writer, folder, &seed);
        assert_true(compare_tree(&(setup){.source = folder, .states = {states, number % 3, 0}}, number) > 0);
        session_end(&writer);
    }
}

int main(int argc, char **argv)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(winners_agree_in_every_dialect),
        cmocka_unit_test(winners_agree_under_limits_and_states),
    };
    if (argc != 2)
        return 2;
    scratch_folder = argv[1];
    return cmocka_run_group_tests(tests, NULL, NULL);
}
