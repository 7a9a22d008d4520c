/* Searches the neighbours of a name, and tells slips from names that only look alike. */
#include "base/near.h"

#include <assert.h>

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

size_t shared_start(const char *left, const char *right)
{
    size_t length = 0;
    while (left[length] && cvc_text_lower(left[length]) == cvc_text_lower(right[length]))
        length++;
    return length;
}

size_t shared_end(const char *left, const char *right)
{
    size_t left_length = strlen(left);
    size_t right_length = strlen(right);
    size_t length = 0;
    while (length < left_length && length < right_length &&
           cvc_text_lower(left[left_length - 1 - length]) == cvc_text_lower(right[right_length - 1 - length]))
        length++;
    return length;
}

typedef struct near_search {
    const char *name;
    size_t length, most_edits;
    near_match best;
} near_search;

typedef struct name_order {
    int (*compare)(const void *left, const void *right);
    size_t (*shared)(const char *left, const char *right);
} name_order;

static void try_neighbour(near_search *search, const char *neighbour)
{
    size_t length = strlen(neighbour);
    if (length > search->length + search->most_edits || search->length > length + search->most_edits)
        return;
    size_t edits = edit_distance(search->name, neighbour, search->most_edits);
    if (edits > search->most_edits || neighbour == search->best.name)
        return;
    if (search->best.name && edits == search->most_edits)
        search->best.has_rival = true;
    else
        search->best = (near_match){.name = neighbour};
    search->most_edits = edits;
}

static size_t place_among(const name_list *sorted, const char *name, int (*compare)(const void *, const void *))
{
    size_t low = 0;
    for (size_t high = sorted->count; low < high;) {
        size_t middle = low + (high - low) / 2;
        if (compare(&sorted->items[middle], &name) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static void add_neighbours(arena *memory, name_list *names, const name_list *sorted, size_t middle)
{
    for (size_t i = middle > NEIGHBOURS ? middle - NEIGHBOURS : 0; i < sorted->count && i < middle + NEIGHBOURS; i++)
        PUSH(memory, *names, sorted->items[i]);
}

name_list names_around(arena *memory, const near_index *index, const char *name)
{
    if (index->forwards.count <= (size_t)4 * NEIGHBOURS)
        return index->forwards;
    name_list names = {0};
    add_neighbours(memory, &names, &index->forwards, place_among(&index->forwards, name, compare_name_items));
    add_neighbours(memory, &names, &index->backwards, place_among(&index->backwards, name, compare_from_end));
    return names;
}

static void try_neighbours(near_search *search, const name_list *sorted, name_order order)
{
    size_t low = place_among(sorted, search->name, order.compare);
    /* One edit leaves half of a name alone, and neighbours share less of it the farther away they are. */
    size_t intact = search->most_edits == 1 && search->length > 0 ? (search->length - 1) / 2 : 0;
    size_t first = low;
    while (first > 0 && low - first < NEIGHBOURS && order.shared(sorted->items[first - 1], search->name) >= intact)
        first--;
    for (size_t i = first; i < sorted->count && i < low + NEIGHBOURS; i++) {
        if (i >= low && order.shared(sorted->items[i], search->name) < intact)
            break;
        try_neighbour(search, sorted->items[i]);
    }
}

near_match find_near(const near_index *index, const char *name, size_t most_edits)
{
    near_search search = {.name = name, .length = strlen(name), .most_edits = most_edits};
    try_neighbours(&search, &index->forwards, (name_order){compare_name_items, shared_start});
    try_neighbours(&search, &index->backwards, (name_order){compare_from_end, shared_end});
    return search.best;
}

static bool differ_only_in_digits(const char *left, const char *right)
{
    for (;; left++, right++) {
        left += strspn(left, "0123456789");
        right += strspn(right, "0123456789");
        if (!*left || cvc_text_lower(*left) != cvc_text_lower(*right))
            return !*left && !*right;
    }
}

bool is_capital(char letter)
{
    return letter >= 'A' && letter <= 'Z';
}

bool are_siblings(const char *left, const char *right)
{
    if (differ_only_in_digits(left, right))
        return true;
    size_t at = shared_start(left, right);
    if (at > 0 &&
        (has_prefix(left + at - 1, "Min") ? has_prefix(right + at - 1, "Max")
                                          : has_prefix(left + at - 1, "Max") && has_prefix(right + at - 1, "Min")))
        return same_name(left + at + 2, right + at + 2);
    return is_capital(left[at]) && is_capital(right[at]) && same_name(left + at + 1, right + at + 1);
}

const char *only_near_miss(const char *name, const char *const *candidates, size_t count)
{
    enum { MOST_EDITS = 2 };
    const char *nearest = nearest_name(name, candidates, count);
    size_t edits = nearest ? edit_distance(name, nearest, MOST_EDITS) : 0;
    if (edits == 0 || edits > MOST_EDITS || are_siblings(name, nearest))
        return NULL;
    for (size_t i = 0; i < count; i++) {
        bool starts_both = has_prefix(nearest, name) && has_prefix(candidates[i], name); /* Large: Larger or Largest? */
        if (!same_name(candidates[i], nearest) && (starts_both || edit_distance(name, candidates[i], edits) <= edits))
            return NULL;
    }
    return nearest;
}

/* The letters and digits around a position. */
static size_t word_length_at(const char *name, size_t at)
{
    size_t start = at;
    while (start > 0 && name[start - 1] != '.' && name[start - 1] != '_')
        start--;
    return strcspn(name + start, "._");
}

bool is_likely_slip(const char *name, const char *known)
{
    enum { SHORTEST_WORD = 3 };
    if (are_siblings(name, known))
        return false;
    size_t at = shared_start(name, known);
    assert(name[at] || known[at]);
    bool is_added = strlen(name) > strlen(known);
    bool is_doubled = is_added && at > 0 && cvc_text_lower(name[at - 1]) == cvc_text_lower(name[at]);
    bool is_replaced = name[at] && known[at] && same_name(name + at + 1, known + at + 1);
    bool changes_separator = (known[at] && strchr("._", known[at])) || (name[at] && strchr("._,- ", name[at]));
    if (is_doubled || changes_separator)
        return true;
    bool starts_word = is_capital(known[at]) && known[at + 1] >= 'a' && known[at + 1] <= 'z';
    bool lacks_models_letter =
        at > 0 && cvc_text_is_digit(known[at - 1]) && !starts_word && same_name(name + at, known + at + 1);
    bool names_variant = is_added ? is_capital(name[at]) || (at > 0 && cvc_text_is_digit(name[at - 1]))
                                  : lacks_models_letter || (is_replaced && cvc_text_is_digit(name[at]));
    return !names_variant && word_length_at(known, at) >= SHORTEST_WORD + (size_t)is_replaced;
}
