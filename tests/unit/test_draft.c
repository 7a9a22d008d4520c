/* Saving a draft, which must not overwrite what another program wrote in the meantime. */
#include "fix/draft.h"
#include "support.h"

static void expect_contents(arena *memory, const char *path, const char *wanted)
{
    cvc_slice bytes;
    bool too_large;
    assert_null(os_read(memory, path, 100, &bytes, &too_large));
    assert_string_equal(bytes.start, wanted);
}

static void only_a_file_that_is_as_it_was_read_is_replaced(void **state)
{
    (void)state;
    arena memory = {0};
    const char *path;
    assert_null(os_write_beside(&memory, "draft", cvc_slice_of("r.A = 2\n"), &path));
    draft_file file = {.target = path, .before = cvc_slice_of("r.A = 1\n"), .after = cvc_slice_of("r.A=1\n")};
    assert_string_equal(save_draft_file(&memory, &file), "it has changed since it was read");
    expect_contents(&memory, path, "r.A = 2\n");

    file.before = cvc_slice_of("r.A = 2\n");
    assert_null(save_draft_file(&memory, &file));
    expect_contents(&memory, path, "r.A=1\n");
    os_remove(path);
    arena_free(&memory);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(only_a_file_that_is_as_it_was_read_is_replaced)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
