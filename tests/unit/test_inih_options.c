/* Distributions build inih with different options. This program brings a stand-in for one that reports headers. */
#include "base/files.h"
#include "support.h"
#include "syntax/parse.h"

#include <ini.h>

static int headers_reported;

/* As with INI_CALL_HANDLER_ON_NEW_SECTION: a header comes with neither name nor value. */
int ini_parse_stream(ini_reader reader, void *stream, ini_handler handler, void *user)
{
    char line[INI_MAX_LINE];
    while (reader(line, (int)sizeof line, stream)) {
        bool is_header = line[0] == '[';
        headers_reported += is_header;
        if (!handler(user, "section", is_header ? NULL : "name", is_header ? NULL : ""))
            return 1;
    }
    return 0;
}

static void a_reported_header_is_no_entry(void **state)
{
    (void)state;
    session run;
    session_start(&run);
    source *text = source_named(&run.arena, "input");
    text->text = cvc_slice_of("[First]\nKey=1\n[Second=2]\n");
    const ini_file *file = parse_ini(&run.diags, text, &(ini_options){.dialect = &DIALECTS[0]});
    assert_int_equal(headers_reported, 2);
    assert_int_equal(file->lines.count, 1);
    assert_string_equal(file->lines.items[0].key, "Key");
    assert_string_equal(file->blocks.items[1].section, "Second=2");
    session_end(&run);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_reported_header_is_no_entry)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
