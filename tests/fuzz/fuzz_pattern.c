/* The first line is a pattern, and the rest is the text to search. Whatever compiles must open and run. */
#include "emit/writer.h"
#include "rules/pattern.h"
#include "support.h"

#include <stdlib.h>

/* The rows that no blob can do without. */
static void add_required_rows(writer *w)
{
    static const cvb_table tables[] = {CVB_META, CVB_NAMES, CVB_STACKS, CVB_PROFILES};
    static const uint32_t zeros[CVB_META_COLUMNS] = {0};
    for (size_t i = 0; i < COUNT_OF(tables); i++)
        add_row(w, tables[i], zeros);
}

static void search(cvc_slice bytes, uint32_t pattern, cvc_slice text)
{
    cvc_blob blob;
    REQUIRE(cvc_blob_open(&blob, bytes.start, bytes.length) == CVC_OK);
    void *scratch = malloc(cvc_pattern_scratch_size(&blob));
    cvc_slice whole;
    cvc_slice capture;
    bool is_found = cvc_pattern_search(&blob, pattern, text, 0, scratch, &whole);
    REQUIRE(cvc_pattern_search(&blob, pattern, text, 1, scratch, &capture) == is_found);
    if (is_found && capture.length > 0)
        REQUIRE(capture.start >= text.start && capture.start + capture.length <= text.start + text.length);
    free(scratch);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    enum { LONGEST_TEXT = 256 };
    arena memory = {0};
    cvc_slice text = cvc_slice_at((const char *)data, size);
    cvc_slice first_line;
    cvc_text_cut(&text, '\n', &first_line);
    char *pattern = text_of((const uint8_t *)first_line.start, first_line.length);
    writer w;
    pattern_program program;
    const char *problem = NULL;
    writer_start(&w, &memory);
    add_required_rows(&w);
    if (text.length > LONGEST_TEXT)
        text = cvc_slice_from(text, text.length - LONGEST_TEXT);
    if (compile_pattern(&memory, pattern, &program, &problem)) {
        uint32_t row = add_pattern(&w, &program);
        search(finish_blob(&w, &memory), row, text);
    } else {
        REQUIRE(problem != NULL);
    }
    free(pattern);
    arena_free(&memory);
    return 0;
}
