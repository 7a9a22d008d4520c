/* Many real words are one edit apart, as "present" and "prevent" are. So only two swapped letters count, or one
 * that was typed twice. */
#include "check/rules/vocabulary.h"

#include "base/near.h"

enum { SHORTEST_COUNTED = 3, SHORTEST_WORD = 5, SHORTEST_TELLING = 6, LONGEST_WORD = 31, LONGEST_NAME = 127 };

static bool is_small_letter(char character)
{
    return character >= 'a' && character <= 'z';
}

/* As the first D of "2DDepth" and the first S of "DoSScope" do. */
static bool may_end_abbreviation(const char *name, const char *capital)
{
    if (capital == name)
        return false;
    return cvc_text_is_digit(capital[-1]) ||
           (capital - name > 1 && is_small_letter(capital[-1]) && is_capital(capital[-2]));
}

/* Small letters, with the capital before them. That may be typed twice. Empty at the end. */
static cvc_slice next_word(const char *name, const char **at)
{
    const char *start = *at;
    while (*start && !is_small_letter(*start))
        start++;
    const char *end = start;
    while (is_small_letter(*end))
        end++;
    *at = end;
    if (start == end)
        return cvc_slice_at(end, 0);
    const char *capitals = start;
    while (capitals > name && is_capital(capitals[-1]))
        capitals--;
    if (start - capitals == 2 && capitals[0] == capitals[1] && !may_end_abbreviation(name, capitals))
        start = capitals;
    else if (capitals < start)
        start--;
    return cvc_slice_at(start, (size_t)(end - start));
}

vocabulary vocabulary_of(arena *memory, const name_list *names)
{
    vocabulary words = {.memory = memory};
    map_reserve(memory, &words.counts, names->count);
    EACH(const char *const, name, *names) {
        for (const char *at = *name; *at;) {
            cvc_slice word = next_word(*name, &at);
            if (word.length >= SHORTEST_COUNTED)
                map_insert(memory, &words.counts, word)->number++;
        }
    }
    return words;
}

/* As the other names spell it. Empty unless several have it, or one has it and it is too long to be near by chance. */
static cvc_slice known_word(const vocabulary *words, cvc_slice text, bool needs_several)
{
    const map_slot *slot = map_find(&words->counts, text);
    bool is_known = slot && (slot->number > 1 || (!needs_several && text.length >= SHORTEST_TELLING));
    return is_known ? cvc_slice_at(slot->key, slot->length) : cvc_slice_of("");
}

/* As in "centre" and "center", "angel" and "angle", or "trial" and "trail". */
static bool swap_may_make_word(const char *rest)
{
    static const char *const endings[] = {"re", "er", "le", "el", "ial", "ail", "ials", "ails"};
    for (size_t i = 0; i < COUNT_OF(endings); i++)
        if (strcmp(rest, endings[i]) == 0)
            return true;
    return false;
}

static cvc_slice meant_word(const vocabulary *words, cvc_slice rare)
{
    cvc_slice meant = cvc_slice_of("");
    for (size_t at = 0; at + 1 < rare.length && meant.length == 0; at++) {
        char tried[LONGEST_WORD + 1] = {0};
        memcpy(tried, rare.start, rare.length);
        bool is_doubled = cvc_text_lower(tried[at]) == cvc_text_lower(tried[at + 1]);
        bool is_last_pair = at + 2 == rare.length; /* "Pass" is no slip for "Pas". */
        if (is_doubled && is_last_pair)
            continue;
        if (is_doubled) {
            memmove(tried + at, tried + at + 1, rare.length - at);
        } else {
            tried[at] = rare.start[at + 1];
            tried[at + 1] = rare.start[at];
        }
        /* The one other name may be the one that errs, as with "Agressive". */
        cvc_slice found = known_word(words, cvc_slice_of(tried), is_doubled && at > 0);
        if (found.length >= SHORTEST_WORD && (is_doubled || !swap_may_make_word(tried + at)))
            meant = found;
    }
    return meant;
}

/* Whether the name has known words on both sides of the capital at `at`. The capital may also start a part. */
static bool has_known_words_around(const vocabulary *words, const char *name, size_t at)
{
    const char *rest = name + at;
    if (!is_small_letter(rest[1]) || known_word(words, next_word(name, &rest), false).length == 0)
        return false;
    size_t start = at;
    while (start > 0 && is_small_letter(name[start - 1]))
        start--;
    if (start == at)
        return at == 0 || !is_capital(name[at - 1]);
    rest = name + start;
    return known_word(words, next_word(name, &rest), false).length > 0;
}

/* "r.hSadow" or "SelectivBease": the capital at `at` has changed places with the letter before or after it. */
static const char *with_capital_moved(const vocabulary *words, const char *name, size_t at)
{
    char tried[LONGEST_NAME + 1];
    size_t length = strlen(name);
    if (at == 0 || length > LONGEST_NAME || !is_capital(name[at]) || !is_small_letter(name[at - 1]))
        return NULL;
    for (size_t place_meant = at - 1; place_meant <= at + 1; place_meant += 2) {
        memcpy(tried, name, length + 1);
        tried[at] = name[place_meant];
        tried[place_meant] = name[at];
        if (has_known_words_around(words, tried, place_meant))
            return copy_text(words->memory, tried);
    }
    return NULL;
}

const char *with_word_corrected(const vocabulary *words, const char *name)
{
    for (const char *at = name; *at;) {
        cvc_slice word = next_word(name, &at);
        const map_slot *slot = map_find(&words->counts, word);
        if (word.length == 0 || (slot && slot->number > 1))
            continue;
        const char *moved = with_capital_moved(words, name, (size_t)(word.start - name));
        if (moved)
            return moved;
        if (word.length < SHORTEST_WORD || word.length > LONGEST_WORD)
            continue;
        cvc_slice meant = meant_word(words, word);
        if (meant.length > 0)
            return arena_format(words->memory, "%.*s%.*s%s", (int)(word.start - name), name, (int)meant.length,
                                meant.start, at);
    }
    return NULL;
}
