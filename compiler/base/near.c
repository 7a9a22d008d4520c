#include "base/near.h"

enum { NEIGHBOURS = 64 }; /* On each side. */

static int compare_from_end(const void *a, const void *b)
{
    const char *left = *(const char *const *)a;
    const char *right = *(const char *const *)b;
    size_t i = strlen(left);
    size_t j = strlen(right);
    for (; i > 0 && j > 0; i--, j--)
        if (cvc_text_lower(left[i - 1]) != cvc_text_lower(right[j - 1]))
            return cvc_text_lower(left[i - 1]) - cvc_text_lower(right[j - 1]);
    return (i > 0) - (j > 0);
}

near_index index_names(arena *memory, const name_list *names)
{
    near_index index = {0};
    EACH(const char *const, name, *names) {
        PUSH(memory, index.forwards, *name);
        PUSH(memory, index.backwards, *name);
    }
    SORT(index.forwards, compare_name_items);
    SORT(index.backwards, compare_from_end);
    return index;
}

const char *find_near(const near_index *index, const char *name, size_t most_edits)
{
    const char *nearest = NULL;
    for (int pass = 0; pass < 2; pass++) {
        const name_list *sorted = pass == 0 ? &index->forwards : &index->backwards;
        size_t low = 0;
        for (size_t high = sorted->count; low < high;) {
            size_t middle = low + (high - low) / 2;
            if ((pass == 0 ? compare_name_items : compare_from_end)(&sorted->items[middle], &name) < 0)
                low = middle + 1;
            else
                high = middle;
        }
        for (size_t i = low > NEIGHBOURS ? low - NEIGHBOURS : 0;
             i < sorted->count && i < low + NEIGHBOURS && most_edits > 0; i++) {
            size_t edits = edit_distance(name, sorted->items[i], most_edits);
            if (edits <= most_edits) {
                nearest = sorted->items[i];
                most_edits = edits > 0 ? edits - 1 : 0;
            }
        }
    }
    return nearest;
}
