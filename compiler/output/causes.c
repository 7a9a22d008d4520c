/* Findings have one cause if their check says so, or if they say the very same. */
#include "output/causes.h"

bool is_matter_of_design(code which)
{
    static const code design[] = {CODE_BEATEN_BY_ENGINE, CODE_LEVEL_OUTRANKED, CODE_NEVER_WINS,
                                  CODE_OPTION_LOCKED,    CODE_STICKY_MEMBER,   CODE_SHARED_MEMBER,
                                  CODE_SAVED_LEVELS_WIN, CODE_PINNED_MEMBER};
    for (size_t i = 0; i < COUNT_OF(design); i++)
        if (design[i] == which)
            return true;
    return false;
}

static cvc_slice key_of(arena *memory, const finding *found, size_t position)
{
    /* Each error has to be mended by itself, and only a line can be listed by its number. */
    if (found->severity == SEVERITY_ERROR || found->at.line == 0)
        return cvc_slice_of(arena_format(memory, "%zu", position));
    const char *words = found->cause;
    if (!words)
        words = arena_format(memory, "%s\n%s", found->message, found->cure ? found->cure : "");
    return cvc_slice_of(arena_format(memory, "%d %d %s", (int)found->code, (int)found->severity, words));
}

cause_list group_by_cause(arena *memory, const finding_list *findings)
{
    VECTOR(finding_list *) causes = {0};
    map by_key = {.exact = true};
    for (size_t i = 0; i < findings->count; i++) {
        finding_list *cause = MAP_OBJECT(memory, &by_key, key_of(memory, findings->items[i], i), finding_list);
        if (cause->count == 0)
            PUSH(memory, causes, cause);
        PUSH(memory, *cause, findings->items[i]);
    }

    cause_list ordered = {0};
    for (int rank = 0; rank < 2 * SEVERITY_OFF; rank++) {
        EACH(finding_list *const, cause, causes) {
            const finding *first = (*cause)->items[0];
            if (2 * (int)first->severity + is_matter_of_design(first->code) == rank)
                PUSH(memory, ordered, **cause);
        }
    }
    return ordered;
}
