/* From bytes to headers and entries. Each row states a rule, and names the dialects that it holds in. */
#include "ini_text.h"
#include "syntax/spans.h"
#include "syntax/struct_value.h"

#define OLD "ue4.27 ue5.5"
#define NEWER "ue5.6 ue5.8"
#define UNREAL "ue4.27 ue5.4 ue5.5 ue5.8"
#define NATIVE "native"
#define ALL "native " UNREAL

typedef struct parse_row {
    const char *rule, *dialects;
    cvc_slice bytes;
    const char *parsed; /* "[section]", and an operator other than '=' before "<key|value>". */
} parse_row;

static const parse_row ENCODINGS[] = {
    {"UTF-16 with a little-endian mark", ALL, BYTES("\xFF\xFE[\0S\0]\0\n\0K\0=\0\xE9\0\x3D\xD8\0\xDE"), "[S]<K|é😀>"},
    {"UTF-16 with a big-endian mark", ALL, BYTES("\xFE\xFF\0[\0S\0]\0\n\0K\0=\0\xE9"), "[S]<K|é>"},
    {"half a pair is replaced", ALL, BYTES("\xFF\xFE[\0\x3D\xD8]\0\x3D\xD8"), "[\xEF\xBF\xBD]"},
    {"one UTF-8 mark is dropped", ALL, BYTES("\xEF\xBB\xBF[S]\nK=1"), "[S]<K|1>"},
    {"unmarked UTF-16 is not guessed", UNREAL, BYTES("[\0S\0]\0\n\0K\0=\0\xE9\0"), ""},
    {"unmarked UTF-16 is recognised", NATIVE, BYTES("[\0S\0]\0\n\0K\0=\0\xE9\0"), "[S]<K|é>"},
    {"so is its other order", NATIVE, BYTES("\0[\0S\0]\0\n\0K\0=\0\xE9"), "[S]<K|é>"},
    {"marked UTF-16 of odd length is UTF-8", UNREAL, BYTES("\xFF\xFE[\0S\0]\0\n"), ""},
    {"a bad byte is one question mark", UNREAL, BYTES("[S]\nK=\x80 caf\xE9?"), "[S]<K|? caf?\?>"},
    {"a bad byte means Windows-1252", NATIVE, BYTES("[S]\nK=\x80 caf\xE9\x81"), "[S]<K|€ café\xC2\x81>"},
    {"overlong forms and surrogates are bad", UNREAL, BYTES("[S]\nK=\xC0\xAF\xED\xA0\x80."), "[S]<K|?????.>"},
    {"a NUL ends the file", UNREAL, BYTES("[S]\nK=1\n\0L=2"), "[S]<K|1>"},
    {"an empty file is valid", ALL, BYTES(""), ""},
};

static const parse_row LINES[] = {
    {"white space is ASCII", ALL, BYTES("[S]\n\v\fK\t=\v1\xC2\xA0\f"), "[S]<K|1\xC2\xA0>"},
    {"any mix of CR and LF ends a line", ALL, BYTES("[S]\rK=1\n\r\nL=2\r\rM=3"), "[S]<K|1><L|2><M|3>"},
    {"an open quote ends with its line", ALL, BYTES("[S]\nK=a\"b\nL=2 // c"), "[S]<K|a\"b><L|2>"},
    {"escaped quotes switch nothing", UNREAL, BYTES("[S]\nK=(\"a\\\"//b\\\\\")//c"), "[S]<K|(\"a\\\"//b\\\\\")>"},
    {"slashes discard the rest", UNREAL, BYTES("[S]\nK=ftp://box\nL=/a/b // why"), "[S]<K|ftp:><L|/a/b>"},
    {"slashes need a space before them", NATIVE, BYTES("[S]\nK=ftp://box // note"), "[S]<K|ftp://box>"},
    {"a backslash joins, keeping indentation", UNREAL, BYTES("[S]\nK=a\\\n  b"), "[S]<K|a   b>"},
    {"a space after it prevents the join", UNREAL, BYTES("[S]\nK=a\\ \nL=b"), "[S]<K|a\\><L|b>"},
    {"a join needs a space before it", NATIVE, BYTES("[S]\nK=C:\\\nL=a \\\n   b"), "[S]<K|C:\\><L|a b>"},
    {"a comment joins nothing", NATIVE, BYTES("[S]\n; c \\\nK=1\n; :-{\nL=2"), "[S]<K|1><L|2>"},
    {"no join inside quotes", OLD, BYTES("[S]\nK=(\"a\\\nL=b"), "[S]<K|(\"a\\><L|b>"},
    {"a join inside quotes", NEWER, BYTES("[S]\nK=(\"a\\\nL=b"), "[S]<K|(\"a L=b>"},
    {"braces are deleted", UNREAL, BYTES("[S]\nK=a{b}c}"), "[S]<K|abc}>"},
    {"braces and bars are text", NATIVE, BYTES("[S]\nK={a}|b"), "[S]<K|{a}|b>"},
    {"an open brace joins lines", UNREAL, BYTES("[S]\nK={a\nb}\nL={\n[T]\nM=1"), "[S]<K|a b><L|[T] M=1>"},
    {"a join reaches across an empty line", OLD, BYTES("[S]\nK=a\\\n\nL=b"), "[S]<K|a L=b>"},
    {"a join takes one line end", NEWER, BYTES("[S]\nK=a\\\n\nL=b\\\r\nc"), "[S]<K|a><L|b c>"},
    {"braces act in discarded text", UNREAL, BYTES("[S]\nK=1 // {\nL=2\n} x\nM=3"), "[S]<K|1><M|3>"},
    {"a bar ends a line, even a comment", OLD, BYTES("[S]\nK=1|L=2\n; off||on=1"), "[S]<K|1><L|2><on|1>"},
    {"a bar is text", NEWER, BYTES("[S]\nK=1|L=2"), "[S]<K|1|L=2>"},
    {"only the first column makes a comment", UNREAL, BYTES("[S]\n;K=1\n ; L=2\n# M=3"), "[S]<; L|2><# M|3>"},
    {"comments may be indented", NATIVE, BYTES("[S]\n  ; K=1\n# L=2"), "[S]"},
    {"a comment can swallow lines", UNREAL, BYTES("[S]\n; a\\\nK=1\n; {\nL=2\n}\nM=3"), "[S]<M|3>"},
    {"a value keeps its comment", UNREAL, BYTES("[S]\nK=1 ; a\nL=1 # b"), "[S]<K|1 ; a><L|1 # b>"},
    {"a value loses its comment", NATIVE, BYTES("[S]\nK=1 ; a\nL=1 # b\nM= #fff"), "[S]<K|1><L|1><M|#fff>"},
    {"these are no comments", ALL, BYTES("[S]\nK=a;b\nL=(\"a ; b\")"), "[S]<K|a;b><L|(\"a ; b\")>"},
};

static const parse_row ENTRIES[] = {
    {"a header is not trimmed", UNREAL, BYTES("[ S ]\n[S]  \n[]\nK=1"), "[ S ][S][]<K|1>"},
    {"a comment or indentation spoils a header", UNREAL, BYTES("[S]\n[T] ; x\nK=1\n [U]\nL=2"), "[S]<K|1><L|2>"},
    {"neither spoils a header", NATIVE, BYTES("[S]\n[T] ; x\nK=1\n [U]\n  L=2"), "[S][T]<K|1>[U]<L|2>"},
    {"odd headers", UNREAL, BYTES("[S] // a\n[S] ; n=1\n[S] ; like [B]"), "[S]<[S] ; n|1>[S] ; like [B]"},
    {"lines before the first header are ignored", ALL, BYTES("K=1\n[S]"), "[S]"},
    {"a line without equals is ignored", UNREAL, BYTES("[S]\nK=1\n!K\nword\na:b"), "[S]<K|1>"},
    {"clearing needs no equals", NATIVE, BYTES("[S]\n!K\nword"), "[S]!<K|>"},
    {"a leading equals has the key None", "ue4.27 ue5.4", BYTES("[S]\nK=1\n===\n =2"), "[S]<K|1><None|==><|2>"},
    {"a leading equals extends the last key", "ue5.5 ue5.8", BYTES("[S]\n==\nK=1\n= ="), "[S]<K|1>.<K|= =>"},
    {"a leading equals is ignored", NATIVE, BYTES("[S]\nK=1\n====="), "[S]<K|1>"},
    {"the first equals splits", ALL, BYTES("[S]\n+K=a=1\n\"x=y\"=2"), "[S]+<K|a=1><\"x|y\"=2>"},
    {"a colon does not", ALL, BYTES("[S]\na:b=c:d"), "[S]<a:b|c:d>"},
    {"indentation continues nothing", ALL, BYTES("[S]\nK=1\n  L=2"), "[S]<K|1><L|2>"},
    {"the key loses space, a tilde and one operator", ALL, BYTES("[S]\n ~+K =1\n++L=2"), "[S]+<K|1>+<+L|2>"},
    {"space after the operator stays", UNREAL, BYTES("[S]\n+ K=1\nK[0]=2"), "[S]+< K|1><K[0]|2>"},
    {"a value is trimmed and may be empty", ALL, BYTES("[S]\nK=  a b \nL="), "[S]<K|a b><L|>"},
    {"a quoted value ends at its quote", ALL, BYTES("[S]\nK=\"a b\" ; c\nL=\"open"), "[S]<K|a b><L|open>"},
    {"escapes", ALL, BYTES("[S]\nK=\"\\\\\\\"\\'\\n\\t\\101\\x10041\\u00e9\\U0001F600\\xg\\q\""),
     "[S]<K|\\\"'\n\tAAé😀\\xg\\q>"},
    {"other values keep quotes", ALL, BYTES("[S]\nK=(N=\"a\\n\")\nL='x'"), "[S]<K|(N=\"a\\n\")><L|'x'>"},
    {"CVars lines are as written", UNREAL, BYTES("[S]\nCVars=a = 1\n-CVars=b =2"), "[S]<CVars|a = 1>-<CVars|b =2>"},
    {"CVars lines add, and close up", NATIVE, BYTES("[S]\nCVars=a = 1\n-CVars=b =2"), "[S]+<CVars|a=1>-<CVars|b=2>"},
};

static const char *described(arena *memory, const ini_file *file)
{
    buffer out = {.memory = memory};
    EACH(const ini_block, block, file->blocks) {
        buffer_add_format(&out, "[%s]", block->section);
        for (uint32_t i = 0; i < block->count; i++) {
            const ini_line *line = &lines_of_block(file, block)[i];
            buffer_add_format(&out, "%.*s<%s|%s>", line->op != '=', &line->op, line->key, line->value);
        }
    }
    return buffer_text(&out);
}

static void expect_rows(const parse_row *rows, size_t count)
{
    arena memory = {0};
    for (const parse_row *row = rows; row < rows + count; row++) {
        for (cvc_slice rest = cvc_slice_of(row->dialects), name; rest.length > 0;) {
            cvc_text_cut(&rest, ' ', &name);
            const dialect *rules = test_dialect(arena_copy(&memory, name));
            const char *rule = arena_format(&memory, "%s, in %s", row->rule, rules->name);
            const ini_file *file = read_test_ini(&memory, row->bytes, rules);
            expect_text(rule, described(&memory, file), row->parsed);
            expect_bytes(rule, print_ini(&memory, file), row->bytes);
        }
    }
    arena_free(&memory);
}

static void bytes_become_text(void **state)
{
    (void)state;
    expect_rows(ENCODINGS, COUNT_OF(ENCODINGS));
}

static void text_becomes_lines(void **state)
{
    (void)state;
    expect_rows(LINES, COUNT_OF(LINES));
}

static void lines_become_headers_and_entries(void **state)
{
    (void)state;
    expect_rows(ENTRIES, COUNT_OF(ENTRIES));
}

/* Every length on both sides of inih's 50 bytes for a section and 200 for a line. */
static void none_of_the_limits_of_inih_shows(void **state)
{
    (void)state;
    arena memory = {0};
    buffer growing = {.memory = &memory};
    while (growing.count < 260) {
        buffer_add_char(&growing, "a:b;"[growing.count % 4]);
        const char *word = buffer_text(&growing);
        const char *text = arena_format(&memory, "[%s]\n%s=1\nK = %s\n %s = %s", word, word, word, word, word);
        const char *parsed = arena_format(&memory, "[%s]<%s|1><K|%s><%s|%s>", word, word, word, word, word);
        expect_rows(&(parse_row){word, "native ue5.4", cvc_slice_of(text), parsed}, 1);
    }
    arena_free(&memory);
}

/* NOLINTNEXTLINE(misc-no-recursion): as deep as the value, which the parser limits */
static void describe_struct(buffer *out, const struct_value *value)
{
    buffer_add_format(out, "%s<%s", value->name, value->text ? value->text : "");
    for (const struct_value *child = value->first_child; child; child = child->next)
        describe_struct(out, child);
    buffer_add_char(out, '>');
}

static void struct_values_nest(void **state)
{
    (void)state;
    static const struct {
        const char *rule, *text, *parsed;
    } rows[] = {
        {"fields are trimmed", "( A = 1 , B=x y )", "<A<1>B<x y>>"},
        {"lists have no names", "(L=((A=1),(A=2)))", "<L<<A<1>><A<2>>>>"},
        {"quotes hide signs", "(A=\"x,\\\")\")", "<A<x,\")>>"},
        {"a last comma, and text after the end", "(A=1,) more", "<A<1>>"},
        {"no opening", "A=1", "it does not start with '('"},
        {"no closing", "(A=(B=1)", "a ')' is missing"},
        {"no comma", "(A=\"x\" B=1)", "expected ',' or ')' before 'B=1)'"},
    };
    arena memory = {0};
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        const char *problem;
        const struct_value *value = parse_struct_value(&memory, rows[i].text, &problem);
        buffer out = {.memory = &memory};
        if (value)
            describe_struct(&out, value);
        expect_text(rows[i].rule, value ? buffer_text(&out) : problem, rows[i].parsed);
    }
    arena_free(&memory);
}

static relevance relevance_of(const void *user, const char *section)
{
    (void)user;
    return same_name(section, "S") ? KEYS_ARE_CVARS : IRRELEVANT;
}

/* [S] holds cvars, and no other section matters. */
static void traps_are_found_where_they_matter(void **state)
{
    (void)state;
    static const struct {
        const char *rule, *dialect, *text, *findings;
    } rows[] = {
        {"a clean file", "ue5.4", "; a\n[S]\nr.A=1 // b\nr.B=2 ; c", ""},
        {"a comment joins an entry", "ue5.4", "[S]\n; a\\\nr.A=1", "joined-line 2;"},
        {"a join that is meant", "ue5.4", "[S]\nr.A=(x,\\\n  y=1)", ""},
        {"an open brace", "ue5.4", "[S]\n; {\nr.A=1", "open-brace 2;"},
        {"a spoilt header", "ue5.4", "[T]\n[S] ; a\nr.A=1", "not-a-header 2;"},
        {"it speaks for its entries", "ue5.4", " [S]\nr.A=1", "not-a-header 1;"},
        {"cut values", "ue5.4", "[S]\nr.A=a|b\nr.B=a://b\nr.C=\"a\" b", "value-cut 2;value-cut 3;value-cut 4;"},
        {"a hash sets a cvar", "ue5.4", "[S]\n#r.A=1", "comment-is-entry 2;"},
        {"a comment spoils a word", "ue5.4", "[S]\nr.A=True ; a", "comment-in-value 2;"},
        {"in the order written", "ue5.4", "[S]\n++r.A=1\n!r.B\n+ r.C=1",
         "stray-operator 2;ignored-line 3;stray-operator 4;"},
        {"not in other sections", "ue5.4", "[S]\n[T]\n++r.A=1\n!r.B\n#r.A=1", ""},
        {"stray words, to Unreal", "ue5.8", "A title\n[S]\nr.A=1\nstray words", ""},
        {"stray words", "native", "A title\n[S]\nr.A=1\nstray words", "ignored-line 1;ignored-line 4;"},
    };
    arena memory = {0};
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        const ini_file *file = read_test_ini(&memory, cvc_slice_of(rows[i].text), test_dialect(rows[i].dialect));
        /* One parsed file serves a second run just as well. */
        for (int run = 0; run < 2; run++) {
            diagnostics diags;
            diagnostics_start(&diags, &memory);
            report_ini_findings(&diags, file, &(ini_options){.relevance_of = relevance_of});
            buffer out = {.memory = &memory};
            EACH(finding *const, found, diags.findings)
                buffer_add_format(&out, "%s %u;", CODES[(*found)->code].name, (unsigned)(*found)->at.line);
            expect_text(rows[i].rule, buffer_text(&out), rows[i].findings);
        }
    }
    arena_free(&memory);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(bytes_become_text),
        cmocka_unit_test(text_becomes_lines),
        cmocka_unit_test(lines_become_headers_and_entries),
        cmocka_unit_test(none_of_the_limits_of_inih_shows),
        cmocka_unit_test(struct_values_nest),
        cmocka_unit_test(traps_are_found_where_they_matter),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
