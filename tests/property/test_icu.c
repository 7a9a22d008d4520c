/* Our matcher against ICU, which is what the engine uses. Argument: the folder of real config trees. */
#include "../unit/pattern_blob.h"
#include "../unit/support.h"
#include "base/files.h"
#include "rules/pattern.h"
#include "syntax/parse.h"
#include "syntax/struct_value.h"

#include <unicode/uregex.h>
#include <unicode/ustring.h>

enum { GENERATED_PATTERNS = 6000, TEXTS_PER_PATTERN = 24, LONGEST_TEXT = 400, MUTATIONS = 60 };

static const char *corpus_folder;

typedef struct contest {
    arena *memory;
    const char *pattern;
    URegularExpression *icu; /* NULL if ICU refuses the pattern, which the engine takes as never matching. */
    cvc_blob blob;
    void *scratch;
    size_t *matches;
} contest;

static contest start_contest(arena *memory, const char *pattern, size_t *matches)
{
    UErrorCode status = U_ZERO_ERROR;
    contest c = {.memory = memory, .pattern = pattern, .icu = uregex_openC(pattern, 0, NULL, &status)};
    c.matches = matches;
    writer w;
    const char *problem;
    if (!start_pattern_blob(&w, memory, pattern, &problem) || (problem != NULL) != (U_FAILURE(status) != 0))
        fail_msg("'%s': ICU says %s, and we say %s", pattern, u_errorName(status), problem ? problem : "nothing");
    cvc_slice bytes = finish_blob(&w, memory);
    assert_int_equal(cvc_blob_open(&c.blob, bytes.start, bytes.length), CVC_OK);
    c.scratch = arena_uninitialized(memory, cvc_blob_scratch_size(&c.blob));
    return c;
}

static void compare_on(const contest *c, const char *text)
{
    UChar wide[LONGEST_TEXT + 1];
    UErrorCode status = U_ZERO_ERROR;
    cvc_slice capture;
    bool expected = false;
    if (c->icu) {
        uregex_setText(c->icu, u_uastrcpy(wide, text), -1, &status);
        expected = uregex_find(c->icu, 0, &status) != 0;
    }
    assert_true(U_SUCCESS(status));
    if (cvc_pattern_search(&c->blob, 0, cvc_slice_of(text), 1, c->scratch, &capture) != expected)
        fail_msg("'%s' on '%s': ICU %s", c->pattern, text, expected ? "matches" : "does not match");
    *c->matches += expected;
    for (int32_t group = 1; expected && group <= uregex_groupCount(c->icu, &status); group++) {
        int32_t start = uregex_start(c->icu, group, &status);
        int32_t length = uregex_end(c->icu, group, &status) - start;
        cvc_pattern_search(&c->blob, 0, cvc_slice_of(text), (uint32_t)group, c->scratch, &capture);
        if ((size_t)length != capture.length || (length > 0 && capture.start != text + start))
            fail_msg("'%s' on '%s': group %d is %d+%d in ICU, and %d+%d here", c->pattern, text, (int)group, (int)start,
                     (int)length, (int)(capture.start - text), (int)capture.length);
    }
}

static bool add_choice(buffer *out, uint64_t *seed, int depth);

/* Each of these returns whether what it added can match the empty text. */
static bool add_repeat(buffer *out, uint64_t *seed, int depth)
{
    static const char *const atoms[] = {"a",   "a",   "b",    "b",    "c",      "B",       "1",
                                        " ",   ".",   "\\.",  "\\d",  "\\w",    "\\s",     "\\D",
                                        "\\W", "\\S", "[ab]", "[^a]", "[a-c1]", "[\\d_-]", "[^\\sB]"};
    static const char *const assertions[] = {"^", "$", "\\b", "\\B"};
    static const char *const openings[] = {"(", "(", "(?:", "(?i:"};
    static const char *const repeats[] = {"*", "+", "{2,}", "?", "{2}", "{0,2}", "{1,3}"};
    uint32_t kind = random_below(seed, 12);
    bool is_empty = kind == 0;
    if (kind == 0) {
        buffer_add_text(out, RANDOM_ITEM(seed, assertions));
        return true;
    }
    if (kind < 5 && depth < 3) {
        buffer_add_text(out, RANDOM_ITEM(seed, openings));
        is_empty = add_choice(out, seed, depth + 1);
        buffer_add_char(out, ')');
    } else {
        buffer_add_text(out, RANDOM_ITEM(seed, atoms));
    }
    if (random_below(seed, 5) > 1)
        return is_empty;
    const char *repeat = RANDOM_ITEM(seed, repeats);
    buffer_add_text(out, repeat);
    /* ICU runs out of stack on an endless lazy repeat of something that can be empty. */
    bool is_endless = strchr("*+", *repeat) || strstr(repeat, ",}");
    if (random_below(seed, 3) == 0 && !(is_empty && is_endless))
        buffer_add_char(out, '?');
    return is_empty || strchr("*?", *repeat) || repeat[1] == '0';
}

static bool add_choice(buffer *out, uint64_t *seed, int depth)
{
    bool any_is_empty = false;
    do {
        bool is_empty = true;
        for (uint32_t left = 1 + random_below(seed, 3); left > 0; left--)
            is_empty &= add_repeat(out, seed, depth);
        any_is_empty |= is_empty;
    } while (random_below(seed, 4) == 0 && (buffer_add_char(out, '|'), true));
    return any_is_empty;
}

static void generated_patterns_agree(void **state)
{
    (void)state;
    static const char letters[] = {'a', 'a', 'a', 'b', 'b', 'c', 'A', 'B', '1', ' ', '.', '_', '\n'};
    size_t matches = 0;
    for (uint64_t number = 0; number < GENERATED_PATTERNS; number++) {
        uint64_t seed = number;
        arena memory = {0};
        buffer pattern = {.memory = &memory};
        buffer_add_text(&pattern, random_below(&seed, 8) ? "" : "(?i)");
        add_choice(&pattern, &seed, 0);
        contest c = start_contest(&memory, buffer_text(&pattern), &matches);
        for (int i = 0; i < TEXTS_PER_PATTERN; i++) {
            char text[10] = "";
            for (uint32_t at = 0, length = random_below(&seed, sizeof text); at < length; at++)
                text[at] = RANDOM_ITEM(&seed, letters);
            compare_on(&c, text);
        }
        uregex_close(c.icu);
        arena_free(&memory);
    }
    assert_true(matches > GENERATED_PATTERNS * TEXTS_PER_PATTERN / 4);
}

typedef struct harvest {
    session run;
    map seen;
    name_list patterns;
} harvest;

static void keep_pattern(harvest *h, const char *pattern)
{
    if (map_insert(&h->run.arena, &h->seen, cvc_slice_of(pattern))->number++ == 0)
        PUSH(&h->run.arena, h->patterns, pattern);
}

static void harvest_struct(harvest *h, const struct_value *parent)
{
    bool is_regex = false;
    for (const struct_value *field = parent ? parent->first_child : NULL; field; field = field->next) {
        is_regex |= field->text && same_name(field->text, "CMP_Regex");
        if (is_regex && field->text && (same_name(field->name, "MatchString") || same_name(field->name, "Arg2")))
            keep_pattern(h, field->text);
        harvest_struct(h, field);
    }
}

static void harvest_file(void *user, const char *path)
{
    harvest *h = user;
    decoded how;
    source *file = has_suffix(path, "DeviceProfiles.ini") ? read_source(&h->run, path, DECODE_AS_UNREAL, &how) : NULL;
    if (!file)
        return;
    const ini_file *parsed = parse_ini(&h->run.diags, file, &(ini_options){.dialect = &DIALECTS[DIALECT_COUNT - 1]});
    EACH(const ini_block, block, parsed->blocks) {
        const ini_line *lines = lines_of_block(parsed, block);
        for (uint32_t i = 0; i < block->count; i++) {
            const ini_line *line = &lines[i];
            const char *problem;
            if (has_suffix(block->section, "DeviceMappings"))
                keep_pattern(h, line->key);
            else if (has_prefix(line->key, "Match"))
                harvest_struct(h, parse_struct_value(&h->run.arena, line->value, &problem));
        }
    }
}

/* Text that is likely to match, or nearly: the pattern itself, with its syntax resolved at random. */
static const char *text_like(arena *memory, const char *pattern, uint64_t *seed)
{
    buffer text = {.memory = memory};
    for (const char *at = pattern; *at && text.count < LONGEST_TEXT; at++) {
        size_t class_length = *at == '[' ? strcspn(at + 1, "]") : 0;
        if (class_length > 0) {
            buffer_add_char(&text, at[1 + random_below(seed, class_length)]);
            at += class_length + (at[class_length + 1] != '\0');
        } else if (*at == '\\' && at[1]) {
            at++;
            buffer_add_char(&text, (char)(*at == 'd' ? '7' : *at));
        } else if (!strchr("()^$*+?", *at) && random_below(seed, 40) > 0) {
            buffer_add_char(&text, *at);
        }
    }
    return buffer_text(&text);
}

static void real_patterns_compile_and_agree(void **state)
{
    (void)state;
    if (os_kind_of(corpus_folder) != OS_FOLDER)
        skip();
    harvest h = {.seen.exact = true};
    session_start(&h.run);
    walk_files(&h.run, corpus_folder, harvest_file, &h);
    uint64_t seed = 1;
    size_t matches = 0;
    EACH(const char *, pattern, h.patterns) {
        contest c = start_contest(&h.run.arena, *pattern, &matches);
        for (int i = 0; i < MUTATIONS; i++)
            compare_on(&c,
                       text_like(&h.run.arena,
                                 i % 4 ? *pattern : h.patterns.items[random_below(&seed, h.patterns.count)], &seed));
        uregex_close(c.icu);
    }
    print_message("%zu patterns, %zu matching texts\n", h.patterns.count, matches);
    assert_true(h.patterns.count > 0 && matches > h.patterns.count);
    session_end(&h.run);
}

int main(int argc, char **argv)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(generated_patterns_agree),
                                       cmocka_unit_test(real_patterns_compile_and_agree)};
    if (argc != 2)
        return 2;
    corpus_folder = argv[1];
    return cmocka_run_group_tests(tests, NULL, NULL);
}
