#include "cli/near_misses.h"

#include "project/platforms.h"

const char *command_meant_by(const char *word)
{
    static const struct {
        const char *meant, *words[4];
    } synonyms[] = {
        {"check", {"lint", "validate", "test", "analyze"}},
        {"check --fix", {"fix"}},
        {"bake", {"build", "compile", "cook", "package"}},
        {"explain", {"why", "trace", "blame"}},
        {"show", {"get", "dump", "print", "resolve"}},
        {"where", {"find", "search", "grep", "which"}},
        {"diff", {"compare"}},
        {"report", {"html"}},
        {"init", {"new", "create"}},
        {"list", {"ls"}},
        {"list profiles", {"profiles"}},
        {"list platforms", {"platforms"}},
        {"list groups", {"groups"}},
        {"list levels", {"levels"}},
        {"list textures", {"textures"}},
        {"list plugins", {"plugins"}},
        {"schema import", {"import"}},
        {"--version", {"version", "-v"}},
    };
    for (size_t i = 0; i < COUNT_OF(synonyms); i++)
        for (size_t j = 0; j < COUNT_OF(synonyms[i].words) && synonyms[i].words[j]; j++)
            if (same_name(word, synonyms[i].words[j]))
                return synonyms[i].meant;
    return NULL;
}

const char *format_meant_by(arena *memory, const char *option_name, const name_list *formats)
{
    const char *word = option_name + strspn(option_name, "-");
    return has_name(formats, word) ? arena_format(memory, "--format %s", word) : NULL;
}

const char *option_meant_by(arena *memory, const char *word)
{
    cvc_bucket bucket;
    if (word[strcspn(word, "/\\.")])
        return NULL;
    if (is_unreal_platform(word))
        return arena_format(memory, "--platform %s", word);
    if (cvc_bucket_from_name(word, &bucket) == CVC_OK)
        return arena_format(memory, "--bucket %s", word);
    return arena_format(memory, "--profile %s", word);
}
