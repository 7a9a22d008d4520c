/* A project is read from texts in memory as it is from the disk. */
#include "memory_tree.h"

static void paths_are_found_however_they_are_spelt(void **state)
{
    static const struct {
        const char *path;
        os_kind kind;
    } rows[] = {
        {ENGINE_INI, OS_FILE}, {"./Config/../" ENGINE_INI, OS_FILE}, {"Config/", OS_FOLDER}, {".", OS_FOLDER},
        {"Conf", OS_MISSING},  {"DefaultEngine.ini", OS_MISSING},
    };
    (void)state;
    memory_tree held;
    memory_tree_start(&held, (test_file[]){{ENGINE_INI, ""}, {0}});
    for (size_t i = 0; i < COUNT_OF(rows); i++)
        if (kind_of_path(&held.run, rows[i].path) != rows[i].kind)
            fail_msg("%s is of the wrong kind", rows[i].path);
    memory_tree_end(&held);
}

static void a_project_opens_without_the_disk(void **state)
{
    (void)state;
    memory_tree held;
    const project *opened = memory_tree_open(
        &held, (test_file[]){{ENGINE_INI, ""}, {"cvarc.yaml", "build: test\n"}, {0}}, (setup){.dialect = "ue5.4"});
    assert_non_null(opened);
    assert_int_equal(opened->build, BUILD_TEST);
    expect_text("the engine is found", findings_text(&held), "");
    memory_tree_end(&held);
}

static void a_buffer_hides_the_file_below_it(void **state)
{
    (void)state;
    memory_tree held;
    memory_tree_start(&held, (test_file[]){{ENGINE_INI, "saved"}, {LEVELS_INI, "untouched"}, {0}});
    const memory_file buffers[] = {{"/" ENGINE_INI, cvc_slice_of("unsaved")}, {PROFILES_INI, cvc_slice_of("new")}};
    memory_files laid_over = {buffers, COUNT_OF(buffers), &held.file_system};
    file_system both = file_system_of(&laid_over);
    held.run.files = &both;

    assert_int_equal(list_folder(&held.run, "Config")->count, 3);
    assert_string_equal(read_source(&held.run, ENGINE_INI, DECODE_AS_MEANT, NULL)->text.start, "unsaved");
    assert_string_equal(read_source(&held.run, LEVELS_INI, DECODE_AS_MEANT, NULL)->text.start, "untouched");
    assert_string_equal(read_source(&held.run, PROFILES_INI, DECODE_AS_MEANT, NULL)->text.start, "new");
    memory_tree_end(&held);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(paths_are_found_however_they_are_spelt),
        cmocka_unit_test(a_project_opens_without_the_disk),
        cmocka_unit_test(a_buffer_hides_the_file_below_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
