/* Matching text against one of a blob's compiled patterns. */
#ifndef CVC_PATTERN_H
#define CVC_PATTERN_H

#include "rules/text.h"

/* A way through the program that is still alive, with what it has captured. */
typedef struct cvc_pattern_thread {
    uint32_t op, start, end;
} cvc_pattern_thread;

/* For each op: a mark, a place in two lists of threads, and one on a stack. Then room to align. */
static inline size_t cvc_pattern_scratch_size(const cvc_blob *blob)
{
    return blob->longest_pattern * (sizeof(uint32_t) + 3 * sizeof(cvc_pattern_thread)) + sizeof(uint32_t);
}

/* Searches `text` for a compiled pattern. On a match, *capture is the text of capture group `group`, or empty. */
bool cvc_pattern_search(const cvc_blob *blob, uint32_t pattern, cvc_slice text, uint32_t group, void *scratch,
                        cvc_slice *capture);

/* Decodes the UTF-8 character at the front of non-empty text, taking a stray byte as U+FFFD. Returns its length. */
size_t cvc_pattern_decode(cvc_slice text, uint32_t *code_point);

#endif
