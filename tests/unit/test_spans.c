/* Spans, edits, and giving a parsed file's bytes back. */
#include "base/findings/edits.h"
#include "ini_text.h"
#include "syntax/spans.h"

static const char *corpus_folder;

static void an_entry_knows_where_its_parts_are(void **state)
{
    (void)state;
    static const struct {
        const char *rule, *dialect, *line, *parts;
    } rows[] = {
        {"a plain entry", "ue5.4", "K=1", "2:1 <K=1><><K><1>"},
        {"spaces belong to no part", "ue5.4", "  ~+K = a b  ", "2:5 <  ~+K = a b  ><~+><K><a b>"},
        {"a comment is no part of the value", "native", "-K=\"a\" ; b", "2:2 <-K=\"a\" ; b><-><K><\"a\">"},
        {"unless the dialect says so", "ue5.4", "K=a ; b // c", "2:1 <K=a ; b // c><><K><a ; b>"},
        {"a joined value", "ue5.4", "K=a\\\r\n b", "2:1 <K=a\\\r\n b><><K><a\\\r\n b>"},
        {"deleted braces shift nothing", "ue5.4", "{}K={a}", "2:3 <{}K={a}><><K><a>"},
        {"after a bar", "ue5.4", "; x|K=", "2:5 <K=><><K><>"},
        {"no equals", "native", "!K", "2:2 <!K><!><K><>"},
        {"no key", "ue5.8", "K=1\n==", "3:1 <==><><><==>"},
    };
    arena memory = {0};
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        const char *text = arena_format(&memory, "[S]\r\n%s\r\n[Next] // a", rows[i].line);
        const ini_file *file = read_test_ini(&memory, cvc_slice_of(text), test_dialect(rows[i].dialect));
        entry_spans spans = spans_of_entry(&memory, file, &LAST(file->lines));
        text_position key_at = position_of(&memory, file->source, spans.key.start);
        const text_span parts[] = {spans.whole, spans.op, spans.key, spans.value};
        buffer out = {.memory = &memory};
        buffer_add_format(&out, "%u:%u ", (unsigned)key_at.line, (unsigned)key_at.column);
        for (size_t j = 0; j < COUNT_OF(parts); j++)
            buffer_add_format(&out, "<%s>", arena_copy(&memory, span_text(file->source, parts[j])));
        expect_text(rows[i].rule, buffer_text(&out), rows[i].parts);

        header_spans header = spans_of_header(&memory, file, &LAST(file->blocks));
        expect_bytes(rows[i].rule, span_text(file->source, header.name), cvc_slice_of("Next"));
        expect_bytes(rows[i].rule, span_text(file->source, header.whole), cvc_slice_of("[Next] // a"));
    }
    arena_free(&memory);
}

static void an_edit_leaves_every_other_byte(void **state)
{
    (void)state;
    static const struct {
        const char *rule, *dialect;
        cvc_slice before, after;
    } rows[] = {
        {"UTF-8 with a mark", "native", BYTES("\xEF\xBB\xBF[é]\r\nK=1 ; a\n"), BYTES("\xEF\xBB\xBF[é]\r\nK=€ ; a\n")},
        {"bad bytes and a NUL", "ue5.4", BYTES("[\xE9]\nK=1\n\xFF\0x"), BYTES("[\xE9]\nK=€\n\xFF\0x")},
        {"Windows-1252", "native", BYTES("[\xE9\x81]\nK=\xE9\r"), BYTES("[\xE9\x81]\nK=\x80\r")},
        {"UTF-16 with a pair and a half", "ue5.4", BYTES("\xFF\xFE[\0\x3D\xD8\0\xDE\0\xDE]\0\n\0K\0=\0x\0\n\0"),
         BYTES("\xFF\xFE[\0\x3D\xD8\0\xDE\0\xDE]\0\n\0K\0=\0\xAC\x20\n\0")},
        {"unmarked UTF-16", "native", BYTES("\0[\0S\0]\0\n\0K\0=\0x"), BYTES("\0[\0S\0]\0\n\0K\0=\x20\xAC")},
    };
    arena memory = {0};
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        const ini_file *file = read_test_ini(&memory, rows[i].before, test_dialect(rows[i].dialect));
        text_edit edit = {file->source, spans_of_entry(&memory, file, &LAST(file->lines)).value, "€"};
        cvc_slice bytes;
        assert_null(apply_edits(&memory, file->source, &(text_edits){&edit, 1, 1}, &bytes));
        expect_bytes(rows[i].rule, bytes, rows[i].after);
    }
    arena_free(&memory);
}

static void a_findings_edits_are_made_together_or_not_at_all(void **state)
{
    (void)state;
    arena memory = {0};
    diagnostics diags;
    diagnostics_start(&diags, &memory);
    source *file = read_test_ini(&memory, cvc_slice_of("[\xE9]\r\nK=1\r\nL=2"), test_dialect("native"))->source;
    finding *found = report(&diags, CODE_IGNORED_LINE, (place){file, 2}, "a finding");
    expect_bytes("its line", span_text(file, finding_span(&memory, found)), cvc_slice_of("K=1"));
    with_span(found, (text_span){6, 7});
    expect_bytes("its span", span_text(file, finding_span(&memory, found)), cvc_slice_of("K"));

    text_edit deletion = {file, line_span_with_end(&memory, found->at), ""};
    with_edit(&diags, found, deletion);
    with_edit(&diags, found, (text_edit){file, {6, 6}, "a"});
    with_edit(&diags, found, (text_edit){file, {6, 6}, "b"});
    with_edit(&diags, found, deletion);
    cvc_slice bytes;
    assert_null(apply_edits(&memory, file, &found->edits, &bytes));
    expect_bytes("in order, once each", bytes, cvc_slice_of("[\xE9]\r\nabL=2"));

    with_edit(&diags, found, (text_edit){file, {7, 8}, ""});
    assert_string_equal(apply_edits(&memory, file, &found->edits, &bytes), "two edits overlap");
    LAST(found->edits) = (text_edit){file, {0, 0}, "😀"};
    assert_string_equal(apply_edits(&memory, file, &found->edits, &bytes),
                        "the file's encoding cannot hold the new text");
    arena_free(&memory);
}

static void expect_file_back(void *user, const char *path)
{
    session *run = user;
    cvc_slice bytes;
    if (!has_suffix(path, ".ini"))
        return;
    assert_true(read_bytes(run, path, &bytes));
    for (size_t i = 0; i < DIALECT_COUNT; i++) {
        arena memory = {0};
        expect_bytes(path, print_ini(&memory, read_test_ini(&memory, bytes, &DIALECTS[i])), bytes);
        arena_free(&memory);
    }
}

static void every_real_file_comes_back_in_every_dialect(void **state)
{
    (void)state;
    session run;
    session_start(&run);
    walk_files(&run, corpus_folder, expect_file_back, &run);
    size_t files = run.files_read.count;
    session_end(&run);
    if (os_kind_of(corpus_folder) != OS_FOLDER)
        skip();
    assert_true(files > 0);
}

int main(int argc, char **argv)
{
    corpus_folder = argc > 1 ? argv[1] : "no corpus";
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_entry_knows_where_its_parts_are),
        cmocka_unit_test(an_edit_leaves_every_other_byte),
        cmocka_unit_test(a_findings_edits_are_made_together_or_not_at_all),
        cmocka_unit_test(every_real_file_comes_back_in_every_dialect),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
