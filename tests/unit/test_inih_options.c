/* Brings a stand-in for inih, to show that what inih reports is what the compiler uses, and what it is given. */
#include "base/files.h"
#include "support.h"
#include "syntax/parse.h"

#include <ini.h>

static enum { REPORTS_HEADERS_TOO, REPORTS_NOTHING, READS_NOTHING } behaviour;
static buffer given;

int ini_parse_stream(ini_reader reader, void *stream, ini_handler handler, void *user)
{
    char line[INI_MAX_LINE];
    while (behaviour != READS_NOTHING && reader(line, (int)sizeof line, stream)) {
        buffer_add_format(&given, "%s\n", line);
        /* As with INI_CALL_HANDLER_ON_NEW_SECTION: a header comes with neither name nor value. */
        if (behaviour == REPORTS_HEADERS_TOO && line[0] == '[')
            handler(user, "its section", NULL, NULL);
        else if (behaviour == REPORTS_HEADERS_TOO)
            handler(user, "its section", "+its key", "\"its value\"");
    }
    return 0;
}

static const ini_file *parse(session *run, const char *text)
{
    session_start(run);
    given = (buffer){.memory = &run->arena};
    source *file = source_named(&run->arena, "input");
    file->text = cvc_slice_of(text);
    return parse_ini(&run->diags, file, &(ini_options){.dialect = &DIALECTS[0]});
}

static void inih_gets_real_lines_and_has_the_last_word(void **state)
{
    (void)state;
    session run;
    behaviour = REPORTS_HEADERS_TOO;
    const ini_file *file = parse(&run, "[First section]\n  +Key = some longer text ; why\n");
    const ini_line *entry = lines_of_block(file, &file->blocks.items[0]);
    assert_string_equal(buffer_text(&given), "[First section]\n=\n+Key = some longer text\n");
    assert_int_equal(file->blocks.count, 1);
    assert_int_equal(file->lines.count, 1);
    assert_string_equal(file->blocks.items[0].section, "its section");
    assert_string_equal(entry->key, "its key");
    assert_string_equal(entry->value, "its value");
    assert_int_equal(run.diags.fatal_count, 0);
    session_end(&run);
}

static void without_inih_nothing_is_read(void **state)
{
    (void)state;
    for (behaviour = REPORTS_NOTHING; behaviour <= READS_NOTHING; behaviour++) {
        session run;
        const ini_file *file = parse(&run, "[First]\nKey=1\n");
        assert_int_equal(file->blocks.count + file->lines.count, 0);
        assert_int_equal(run.diags.fatal_count, 1);
        session_end(&run);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(inih_gets_real_lines_and_has_the_last_word),
        cmocka_unit_test(without_inih_nothing_is_read),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
