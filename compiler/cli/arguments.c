#include "cli/arguments.h"

/* The quote that starts a word, or the value of `--option=value`. NULL if there is none. */
static const char *opening_quote(const char *word)
{
    const char *equals = has_prefix(word, "--") ? strchr(word, '=') : NULL;
    const char *value = equals ? equals + 1 : word;
    return *value == '\'' ? value : NULL;
}

/* The index of the word that closes `quote`, which is in word `first`; argc if none does. */
static int closing_word(int argc, char **argv, int first, const char *quote)
{
    int last = first;
    while (last < argc && !has_suffix(last == first ? quote + 1 : argv[last], "'"))
        last++;
    return last;
}

name_list without_single_quotes(arena *memory, int argc, char **argv)
{
    name_list words = {0};
    for (int at = 0; at < argc; at++) {
        const char *quote = opening_quote(argv[at]);
        int last = quote ? closing_word(argc, argv, at, quote) : argc;
        if (last == argc) {
            PUSH(memory, words, argv[at]);
            continue;
        }
        buffer joined = {.memory = memory};
        buffer_add_format(&joined, "%.*s%s", (int)(quote - argv[at]), argv[at], quote + 1);
        while (at < last)
            buffer_add_format(&joined, " %s", argv[++at]);
        joined.count--;
        PUSH(memory, words, buffer_text(&joined));
    }
    return words;
}

const char *path_as_printed(arena *memory, const char *path)
{
    return os_is_separator('\\') ? with_forward_slashes(memory, cvc_slice_of(path)) : path;
}

name_list with_wildcards_expanded(session *run, const name_list *paths)
{
    name_list expanded = {0};
    EACH(const char *const, path, *paths) {
        name_list matches = {0};
        if (strpbrk(*path, "*?") && kind_of_path(run, *path) == OS_MISSING)
            os_expand(&run->arena, *path, &matches);
        if (matches.count == 0)
            PUSH(&run->arena, expanded, *path);
        SORT(matches, compare_name_items);
        EACH(const char *, match, matches)
            PUSH(&run->arena, expanded, *match);
    }
    return expanded;
}
