/* The promises of base/os.h, which its POSIX and Win32 forms must both keep. */
#include "base/os.h"

#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

/* In UTF-8. The test's one argument is the same name. */
#define FOLDER "na\303\257ve \345\275\261"

static arena memory;
static const char *argument;

static void write_file(const char *path, cvc_slice bytes)
{
    const char *temporary;
    assert_null(os_write_beside(&memory, path, bytes, &temporary));
    assert_null(os_replace(temporary, path));
    assert_int_equal(os_kind_of(temporary), OS_MISSING);
}

static cvc_slice read_file(const char *path)
{
    cvc_slice bytes;
    bool too_large;
    assert_null(os_read(&memory, path, SIZE_MAX / 2, &bytes, &too_large));
    assert_false(too_large);
    return bytes;
}

static const char *new_folder(const char *parent, const char *name)
{
    const char *path = arena_format(&memory, "%s/%s", parent, name);
    assert_null(os_make_folder(parent));
    assert_null(os_make_folder(path));
    assert_int_equal(os_kind_of(path), OS_FOLDER);
    return path;
}

static void arguments_are_utf8(void **state)
{
    (void)state;
    assert_string_equal(argument, FOLDER);
}

static void names_come_back_as_they_were_written(void **state)
{
    (void)state;
    const char *folder = new_folder(FOLDER, "names");
    const char *path = FOLDER "/names/" FOLDER ".ini";
    write_file(path, cvc_slice_of("x"));
    name_list names = {0};
    assert_null(os_list(&memory, folder, &names));
    assert_int_equal(names.count, 1);
    assert_true(has_name(&names, FOLDER ".ini"));
    assert_int_equal(os_kind_of(path), OS_FILE);
    assert_non_null(os_make_folder(path));
    os_remove(path);
    assert_int_equal(os_kind_of(path), OS_MISSING);
}

static void bytes_are_not_translated_and_a_limit_holds(void **state)
{
    (void)state;
    static const char bytes[] = "a\r\nb\n\032\0z";
    const char *path = arena_format(&memory, "%s/file", new_folder(FOLDER, "bytes"));
    write_file(path, cvc_slice_at(bytes, sizeof bytes - 1));
    cvc_slice found = read_file(path);
    assert_int_equal(found.length, sizeof bytes - 1);
    assert_memory_equal(found.start, bytes, sizeof bytes);

    bool too_large;
    assert_null(os_read(&memory, path, sizeof bytes - 1, &found, &too_large));
    assert_false(too_large);
    assert_null(os_read(&memory, path, sizeof bytes - 2, &found, &too_large));
    assert_true(too_large);
}

static void the_old_file_stays_until_it_is_replaced(void **state)
{
    (void)state;
    const char *path = arena_format(&memory, "%s/file", new_folder(FOLDER, "replace"));
    const char *first;
    const char *second;
    write_file(path, cvc_slice_of("the old text"));
    assert_null(os_write_beside(&memory, path, cvc_slice_of("first"), &first));
    assert_null(os_write_beside(&memory, path, cvc_slice_of("second"), &second));
    assert_string_equal(read_file(path).start, "the old text");
    assert_null(os_replace(first, path));
    assert_string_equal(read_file(path).start, "first");
    assert_null(os_replace(second, path));
    assert_null(os_touch(path));
    assert_string_equal(read_file(path).start, "second");
}

static void an_absolute_path_names_the_same_file(void **state)
{
    (void)state;
    const char *folder = new_folder(FOLDER, "absolute");
    const char *absolute = os_absolute(&memory, FOLDER "/absolute/../absolute/.");
    assert_true(os_is_absolute(absolute));
    assert_false(os_is_absolute(folder));
    assert_true(has_suffix(absolute, "/" FOLDER "/absolute"));
    assert_true(os_is_same_file(absolute, folder));
    assert_false(os_is_same_file(absolute, FOLDER));
    assert_string_equal(os_absolute(&memory, "absent"), "absent");
#ifdef _WIN32
    assert_true(absolute[1] == ':' && absolute[2] == '/');
    assert_true(os_is_absolute("c:\\Game") && os_is_absolute("\\\\server\\share") && os_is_separator('\\'));
    assert_true(os_is_same_file(FOLDER "\\ABSOLUTE", folder));
#else
    assert_false(os_is_absolute("c:/Game") || os_is_separator('\\'));
#endif
}

static void a_path_may_be_longer_than_260_characters(void **state)
{
    (void)state;
    const char *folder = FOLDER;
    while (strlen(folder) < 400)
        folder = new_folder(folder, "a folder with a name of some length");
    const char *path = arena_format(&memory, "%s/file", folder);
    write_file(path, cvc_slice_of("deep"));
    assert_string_equal(read_file(os_absolute(&memory, path)).start, "deep");
}

static void a_device_is_written_through(void **state)
{
    (void)state;
#ifdef _WIN32
    const char *device = "NUL";
#else
    const char *device = "/dev/null";
#endif
    assert_int_equal(os_kind_of(device), OS_OTHER);
    assert_null(os_write_through(device, cvc_slice_of("text")));
}

static void failures_give_their_reason(void **state)
{
    (void)state;
    const char *absent = "No such file or directory";
    const char *temporary;
    cvc_slice bytes;
    bool too_large;
    assert_string_equal(os_read(&memory, "absent", 9, &bytes, &too_large), absent);
    assert_string_equal(os_list(&memory, "absent", &(name_list){0}), absent);
    assert_string_equal(os_write_beside(&memory, "absent/file", cvc_slice_of(""), &temporary), absent);
    assert_string_equal(os_replace("absent", "other"), absent);
    assert_string_equal(os_touch("absent"), absent);
    assert_string_equal(os_read(&memory, ".", SIZE_MAX / 2, &bytes, &too_large), "Is a directory");
}

int main(int argc, char **argv)
{
    os_start(&memory, &argc, &argv);
    argument = argc == 2 ? argv[1] : "";
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(arguments_are_utf8),
        cmocka_unit_test(names_come_back_as_they_were_written),
        cmocka_unit_test(bytes_are_not_translated_and_a_limit_holds),
        cmocka_unit_test(the_old_file_stays_until_it_is_replaced),
        cmocka_unit_test(an_absolute_path_names_the_same_file),
        cmocka_unit_test(a_path_may_be_longer_than_260_characters),
        cmocka_unit_test(a_device_is_written_through),
        cmocka_unit_test(failures_give_their_reason),
    };
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    arena_free(&memory);
    return failures;
}
