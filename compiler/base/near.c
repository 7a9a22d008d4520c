/* Finds the nearest of some names, and tells slips from names that only look alike. */
#include "base/near.h"

#include <assert.h>

enum { LONGEST_COMPARED = 128, NEVER = LONGEST_COMPARED + 2 };
enum { NEIGHBOURS = 64 }; /* On each side. */

static const struct {
    size_t shortest_for_two, shortest_for_three; /* Edits, by the length of the name. */
    size_t most_sure_edits;
} TOLERANCES[] = {
    [AMONG_ALL] = {5, 10, 2},      [AMONG_KEYWORDS] = {6, NEVER, 2}, [AMONG_USUAL] = {5, NEVER, 1},
    [AMONG_MANY] = {12, NEVER, 1}, [AMONG_SOME] = {NEVER, NEVER, 1},
};

static bool same_letter(char a, char b)
{
    return cvc_text_lower(a) == cvc_text_lower(b);
}

size_t shared_start(const char *left, const char *right)
{
    size_t length = 0;
    while (left[length] && same_letter(left[length], right[length]))
        length++;
    return length;
}

size_t shared_end(const char *left, const char *right)
{
    size_t left_length = strlen(left);
    size_t right_length = strlen(right);
    size_t length = 0;
    while (length < left_length && length < right_length &&
           same_letter(left[left_length - 1 - length], right[right_length - 1 - length]))
        length++;
    return length;
}

static size_t smaller(size_t a, size_t b)
{
    return a < b ? a : b;
}

/* Anything above `limit` is limit + 1, so only the cells within `limit` of the diagonal are worked out. */
static size_t edit_distance(const char *a, const char *b, size_t limit)
{
    for (; *a && same_letter(*a, *b); a++)
        b++;
    size_t rows = strlen(a);
    size_t columns = strlen(b);
    if (columns > LONGEST_COMPARED || rows > columns + limit || columns > rows + limit)
        return limit + 1;

    size_t cost[3][LONGEST_COMPARED + 1];
    for (size_t j = 0; j <= smaller(columns, limit + 1); j++)
        cost[0][j] = j;
    for (size_t i = 1; i <= rows; i++) {
        size_t *row = cost[i % 3];
        const size_t *above = cost[(i - 1) % 3];
        size_t first = i > limit ? i - limit : 1;
        size_t last = smaller(columns, i + limit);
        size_t best = row[first - 1] = smaller(i, limit + 1);
        if (last < columns)
            row[last + 1] = limit + 1;
        for (size_t j = first; j <= last; j++) {
            row[j] = smaller(smaller(above[j], row[j - 1]) + 1, above[j - 1] + !same_letter(a[i - 1], b[j - 1]));
            if (i > 1 && j > 1 && same_letter(a[i - 1], b[j - 2]) && same_letter(a[i - 2], b[j - 1]))
                row[j] = smaller(row[j], cost[(i - 2) % 3][j - 2] + 1);
            best = smaller(best, row[j]);
        }
        if (best > limit)
            return limit + 1;
    }
    return smaller(cost[rows % 3][columns], limit + 1);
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

static bool are_siblings(const char *left, const char *right)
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

/* The letters and digits around a position. */
static size_t word_length_at(const char *name, size_t at)
{
    size_t start = at;
    while (start > 0 && name[start - 1] != '.' && name[start - 1] != '_')
        start--;
    return strcspn(name + start, "._");
}

static bool is_likely_slip(const char *name, const char *known)
{
    enum { SHORTEST_WORD = 3 };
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

typedef struct near_search {
    const char *name;
    size_t length, most_edits;
    const char *best;
    const char *longer;        /* A candidate that starts with the name. */
    bool has_rival;            /* Another is as near as the best. */
    bool starts_more_than_one; /* Large: Larger or Largest? */
} near_search;

static near_search start_search(const char *name, tolerance allowed)
{
    near_search search = {.name = name, .length = strlen(name), .most_edits = 1};
    search.most_edits += search.length >= TOLERANCES[allowed].shortest_for_two;
    search.most_edits += search.length >= TOLERANCES[allowed].shortest_for_three;
    return search;
}

static void try_candidate(near_search *search, const char *candidate)
{
    size_t length = strlen(candidate);
    if (length > search->length && has_prefix(candidate, search->name)) {
        search->starts_more_than_one |= search->longer && !same_name(search->longer, candidate);
        search->longer = candidate;
    }
    if (length > search->length + search->most_edits || search->length > length + search->most_edits)
        return;
    size_t edits = edit_distance(search->name, candidate, search->most_edits);
    if (edits > search->most_edits || (search->best && same_name(candidate, search->best)))
        return;
    search->has_rival = search->best && edits == search->most_edits;
    if (!search->has_rival)
        search->best = candidate;
    search->most_edits = edits;
}

static guess end_search(const near_search *search, tolerance allowed)
{
    guess made = {.name = search->best};
    if (!made.name || search->most_edits == 0)
        return made;
    made.is_sibling = are_siblings(search->name, made.name);
    made.is_slip = !made.is_sibling && is_likely_slip(search->name, made.name);
    bool is_meant = made.is_slip;
    if (allowed == AMONG_ALL)
        is_meant = !made.is_sibling && !(search->starts_more_than_one && has_prefix(made.name, search->name));
    made.is_sure = is_meant && !search->has_rival && search->most_edits <= TOLERANCES[allowed].most_sure_edits;
    return made;
}

guess guess_name(const char *name, const char *const *candidates, size_t count, tolerance allowed)
{
    near_search search = start_search(name, allowed);
    for (size_t i = 0; i < count; i++)
        try_candidate(&search, candidates[i]);
    return end_search(&search, allowed);
}

static indexed_name index_name(const char *text)
{
    indexed_name name = {.text = text};
    for (; text[name.length]; name.length++)
        name.letters |= 1U << (cvc_text_lower(text[name.length]) % 32);
    return name;
}

/* Its first LONGEST_COMPARED letters tell a name's place well enough. */
static cvc_slice write_key(char key[LONGEST_COMPARED + 1], const indexed_name *name, name_order order)
{
    size_t length = smaller(name->length, LONGEST_COMPARED);
    for (size_t i = 0; i < length; i++)
        key[i] = (char)cvc_text_lower(name->text[order == FROM_FIRST_LETTER ? i : name->length - 1 - i]);
    key[length] = '\0';
    return cvc_slice_at(key, length);
}

static int compare_keys(const void *a, const void *b)
{
    const indexed_name *left = a;
    const indexed_name *right = b;
    int order = strcmp(left->key, right->key);
    return order != 0 ? order : strcmp(left->text, right->text);
}

near_index index_names(arena *memory, const name_list *names)
{
    near_index index = {0};
    char key[LONGEST_COMPARED + 1];
    for (name_order order = 0; order < NAME_ORDER_COUNT; order++) {
        RESERVE(memory, index.sorted[order], names->count);
        EACH(const char *const, text, *names) {
            indexed_name name = index_name(*text);
            name.key = arena_copy(memory, write_key(key, &name, order));
            PUSH(memory, index.sorted[order], name);
        }
        SORT(index.sorted[order], compare_keys);
    }
    return index;
}

static bool has_more_bits_than(uint32_t bits, size_t count)
{
    for (size_t i = 0; i < count; i++)
        bits &= bits - 1;
    return bits != 0;
}

/* A quick test that spares most neighbours the comparison: an edit adds at most one letter, and drops at most one. */
static bool may_matter(const indexed_name *name, const indexed_name *candidate, size_t most_edits)
{
    uint32_t dropped = name->letters & ~candidate->letters;
    bool may_start_with_name = dropped == 0 && candidate->length > name->length;
    if (may_start_with_name)
        return true;
    if (candidate->length > name->length + most_edits || name->length > candidate->length + most_edits)
        return false;
    uint32_t added = candidate->letters & ~name->letters;
    return !has_more_bits_than(dropped, most_edits) && !has_more_bits_than(added, most_edits);
}

static size_t place_among(const indexed_names *sorted, const char *key)
{
    size_t low = 0;
    for (size_t high = sorted->count; low < high;) {
        size_t middle = low + (high - low) / 2;
        if (strcmp(sorted->items[middle].key, key) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

/* A slip in one place leaves half of the rest alone, and names share less the farther apart they are sorted. `slipped`
 * is how many letters it takes, or 0 if there may be several slips. */
static indexed_names neighbours_of(const indexed_name *name, const near_index *index, name_order order, size_t slipped)
{
    const indexed_names *sorted = &index->sorted[order];
    char key[LONGEST_COMPARED + 1];
    write_key(key, name, order);
    size_t intact = slipped > 0 && name->length > slipped ? (name->length - slipped) / 2 : 0;
    size_t place = place_among(sorted, key);
    size_t first = place;
    size_t end = place;
    while (first > 0 && place - first < NEIGHBOURS && strncmp(sorted->items[first - 1].key, key, intact) == 0)
        first--;
    while (end < sorted->count && end - place < NEIGHBOURS && strncmp(sorted->items[end].key, key, intact) == 0)
        end++;
    return (indexed_names){.items = first < end ? &sorted->items[first] : NULL, .count = end - first};
}

guess guess_in_index(const char *name, const near_index *index, tolerance allowed)
{
    near_search search = start_search(name, allowed);
    indexed_name sought = index_name(name);
    size_t slipped = search.most_edits == 1 ? 1 : 0;
    for (name_order order = 0; order < NAME_ORDER_COUNT; order++) {
        indexed_names neighbours = neighbours_of(&sought, index, order, slipped);
        EACH(const indexed_name, candidate, neighbours)
            if (may_matter(&sought, candidate, search.most_edits))
                try_candidate(&search, candidate->text);
    }
    return end_search(&search, allowed);
}

enum { SYLLABLE = 2 };

static bool differs_by_syllable(const indexed_name *name, const indexed_name *known)
{
    bool is_shorter = name->length + SYLLABLE == known->length;
    if (!is_shorter && name->length != known->length + SYLLABLE)
        return false;
    const char *longer = is_shorter ? known->text : name->text;
    const char *shorter = is_shorter ? name->text : known->text;
    size_t at = shared_start(longer, shorter);
    if (at < SYLLABLE || !same_name(longer + at + SYLLABLE, shorter + at))
        return false;
    bool is_within_word = strspn(longer + at - 1, "abcdefghijklmnopqrstuvwxyz") >= SYLLABLE + 2;
    return is_within_word && (is_shorter || strncmp(longer + at - SYLLABLE, longer + at, SYLLABLE) == 0);
}

const char *guess_by_syllable(const char *name, const near_index *index)
{
    indexed_name sought = index_name(name);
    if (sought.length < TOLERANCES[AMONG_MANY].shortest_for_two)
        return NULL;
    for (name_order order = 0; order < NAME_ORDER_COUNT; order++) {
        indexed_names neighbours = neighbours_of(&sought, index, order, SYLLABLE);
        EACH(const indexed_name, candidate, neighbours)
            if (differs_by_syllable(&sought, candidate))
                return candidate->text;
    }
    return NULL;
}

const char *did_you_mean(arena *memory, const char *suggestion)
{
    return suggestion ? arena_format(memory, "; did you mean '%s'?", suggestion) : "";
}

static bool is_letter_or_digit(char character)
{
    return character != '_' && cvc_text_is_word(character);
}

static bool starts_with_letters_of(const char *text, const char *name)
{
    for (; *name; name++) {
        if (!is_letter_or_digit(*name))
            continue;
        while (*text && !is_letter_or_digit(*text))
            text++;
        if (cvc_text_lower(*text) != cvc_text_lower(*name))
            return false;
        text++;
    }
    return true;
}

const char *name_that_holds(const char *name, const char *const *candidates, size_t count)
{
    enum { FEWEST_LETTERS = 3 };
    size_t letter_count = 0;
    for (const char *at = name; *at; at++)
        letter_count += is_letter_or_digit(*at);
    const char *found = NULL;
    size_t shortest = SIZE_MAX;
    for (size_t i = 0; letter_count >= FEWEST_LETTERS && i < count; i++) {
        const char *start = candidates[i];
        while (*start && !starts_with_letters_of(start, name))
            start++;
        size_t length = strlen(candidates[i]);
        if (*start && length <= shortest) {
            found = length < shortest ? candidates[i] : NULL;
            shortest = length;
        }
    }
    return found;
}
