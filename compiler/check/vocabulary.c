/* Many real words are one edit apart, as "present" and "prevent" are. So only two swapped letters count, or one
 * that was typed twice. */
#include "check/vocabulary.h"

#include "base/near.h"

enum { SHORTEST_WORD = 5, LONGEST_WORD = 31 };

static bool is_small_letter(char character)
{
    return character >= 'a' && character <= 'z';
}

/* Small letters, with the capital before them. After a dot, that may be typed twice. Empty at the end. */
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
    bool starts_part = capitals == name || capitals[-1] == '.' || capitals[-1] == '_';
    if (starts_part && start - capitals == 2 && capitals[0] == capitals[1])
        start = capitals;
    else if (capitals < start)
        start--;
    return cvc_slice_at(start, (size_t)(end - start));
}

vocabulary vocabulary_of(arena *memory, const name_list *names)
{
    vocabulary words = {.memory = memory};
    EACH(const char *const, name, *names) {
        for (const char *at = *name; *at;) {
            cvc_slice word = next_word(*name, &at);
            if (word.length >= SHORTEST_WORD)
                map_insert(memory, &words.counts, word)->number++;
        }
    }
    return words;
}

/* As the other names spell it. Empty unless several have it. */
static cvc_slice common_word(const vocabulary *words, const char *text)
{
    const map_slot *slot = map_find(&words->counts, cvc_slice_of(text));
    return slot && slot->number > 1 ? cvc_slice_at(slot->key, slot->length) : cvc_slice_of("");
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
        cvc_slice found = common_word(words, tried);
        if (found.length > 0 && (is_doubled || !swap_may_make_word(tried + at)))
            meant = found;
    }
    return meant;
}

const char *with_word_corrected(const vocabulary *words, const char *name)
{
    for (const char *at = name; *at;) {
        cvc_slice word = next_word(name, &at);
        if (word.length < SHORTEST_WORD || word.length > LONGEST_WORD || map_find(&words->counts, word)->number > 1)
            continue;
        cvc_slice meant = meant_word(words, word);
        if (meant.length > 0)
            return arena_format(words->memory, "%.*s%.*s%s", (int)(word.start - name), name, (int)meant.length,
                                meant.start, at);
    }
    return NULL;
}
