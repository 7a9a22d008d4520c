/* The language server's URIs, and the short cut by which it tells where a line wins. */
#include "lsp/protocol.h"
#include "lsp/workspace.h"
#include "support.h"

static const char *corpus, *demo;

static void uris_give_paths(void **state)
{
    static const struct {
        const char *uri;
        bool has_drives;
        const char *path;
    } rows[] = {
        {"file:///home/a%20b/%C3%A9.ini", false, "/home/a b/\303\251.ini"},
        {"file:/home/100%.ini", false, "/home/100%.ini"},
        {"FILE://localhost/a.ini", false, "/a.ini"},
        {"file:///c%3A/a.ini", false, "/c:/a.ini"},
        {"file:///c%3A/Game/a.ini", true, "C:/Game/a.ini"},
        {"file:///c%3a%5CGame%5Ca.ini", true, "C:/Game/a.ini"},
        {"file:///D:/Game/a.ini", true, "D:/Game/a.ini"},
        {"file://d:/Game/a.ini", true, "D:/Game/a.ini"},
        {"file://server/share/a.ini", true, "//server/share/a.ini"},
        {"file:///a%00.ini", false, "none"},
        {"untitled:Untitled-1", false, "none"},
    };
    (void)state;
    arena memory = {0};
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        const char *path = path_of_uri(&memory, rows[i].uri, rows[i].has_drives);
        assert_string_equal(path ? path : "none", rows[i].path);
    }
    assert_string_equal(uri_of_path(&memory, "//server/a b#.ini"), "file://server/a%20b%23.ini");
    arena_free(&memory);
}

static bool has_outcome_on(const line_outcomes *line, const line_outcome *wanted, const device_choice *device,
                           unsigned bucket)
{
    EACH(const line_outcome, found, line->items) {
        if (found->verdict != wanted->verdict || !same_place(found->winner, wanted->winner))
            continue;
        EACH(const device_set, devices, found->where) {
            const name_list *profiles = &devices->alike->profiles;
            if (same_name(devices->alike->platform, device->platform) && (devices->buckets >> bucket & 1) &&
                (profiles->count == 0 || has_name(profiles, device->profile)))
                return true;
        }
    }
    return false;
}

/* Asking about one profile boots that very profile, and asking about all boots only those that differ. */
static size_t compare_with_own_boots(const tree_view *view, const source *file, uint32_t line, size_t profile_step)
{
    arena memory = {0};
    size_t compared = 0;
    const line_outcomes *everywhere = follow_lines(&memory, view, &(device_choice){0}, file, line, line);
    for (size_t i = 0; everywhere->items.count > 0 && i < view->models.count; i++) {
        const model *built = view->models.items[i];
        for (size_t j = line % profile_step; j < built->platform_profiles.count; j += profile_step) {
            const profile *booted = built->platform_profiles.items[j];
            unsigned bucket = (unsigned)(line + j) % CVC_BUCKET_COUNT;
            device_choice device = {built->platform->name, booted->name, cvc_bucket_name((cvc_bucket)bucket)};
            if (!booted->device_type || booted == built->default_profile)
                continue;
            const line_outcomes *there = follow_lines(&memory, view, &device, file, line, line);
            EACH(const line_outcome, own, there->items)
                if (!has_outcome_on(everywhere, own, &device, bucket))
                    fail_msg("%s:%u fares otherwise on %s", file->path, (unsigned)line, booted->name);
            compared += there->items.count;
        }
    }
    arena_free(&memory);
    return compared;
}

static void compare_project(const setup *project_setup, uint32_t line_step, size_t profile_step)
{
    analysis *done = analyse(&(analysis_options){.setup = *project_setup}, NULL);
    arena before = done->run.arena;
    size_t compared = 0;
    EACH(const ini_file *const, file, done->view.files)
        for (uint32_t line = 1; !(*file)->source->is_engine && line <= (*file)->source->line_starts.count;
             line += line_step)
            compared += compare_with_own_boots(&done->view, (*file)->source, line, profile_step);
    assert_true(compared > 100);
    assert_ptr_equal(done->run.arena.next, before.next);
    free_analysis(done);
}

static void profiles_that_share_a_boot_fare_alike_in_the_demo(void **state)
{
    (void)state;
    compare_project(&(setup){.source = demo}, 1, 1);
}

static void profiles_that_share_a_boot_fare_alike_in_a_real_tree(void **state)
{
    (void)state;
    arena memory = {0};
    setup real = {.source = path_join(&memory, corpus, "projects/fortnite-39.51"),
                  .engine = path_join(&memory, corpus, "engines/5.6.1/Engine"),
                  .dialect = "ue5.6"};
    bool is_present = os_kind_of(real.source) == OS_FOLDER;
    if (is_present)
        compare_project(&real, 71, 61);
    arena_free(&memory);
    if (!is_present)
        skip();
}

int main(int argc, char **argv)
{
    corpus = argc > 1 ? argv[1] : "";
    demo = argc > 2 ? argv[2] : "";
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(uris_give_paths),
        cmocka_unit_test(profiles_that_share_a_boot_fare_alike_in_the_demo),
        cmocka_unit_test(profiles_that_share_a_boot_fare_alike_in_a_real_tree),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
