/* Matches cvars' names against a pattern with wildcards. */
#include "query/name_pattern.h"

static bool fits_any(const char *pattern, const name_list *names)
{
    EACH(const char *const, name, *names)
        if (name_fits(pattern, *name))
            return true;
    return false;
}

const char *suggest_pattern(arena *memory, const char *pattern, const name_list *names)
{
    const char *before = *pattern == '*' ? "" : "*";
    const char *after = has_suffix(pattern, "*") ? "" : "*";
    const char *wider[] = {arena_format(memory, "%s%s", pattern, after), arena_format(memory, "%s%s", before, pattern),
                           arena_format(memory, "%s%s%s", before, pattern, after)};
    for (size_t i = 0; i < COUNT_OF(wider); i++)
        if (fits_any(wider[i], names))
            return did_you_mean(memory, wider[i]);
    return did_you_mean(memory, nearest_name(pattern, names->items, names->count));
}

value_list values_that_fit(diagnostics *diags, const value_list *values, const char *pattern)
{
    value_list kept = {0};
    name_list names = {0};
    EACH(const held_value, item, *values) {
        PUSH(diags->memory, names, item->name);
        if (name_fits(pattern, item->name))
            PUSH(diags->memory, kept, *item);
    }
    if (kept.count == 0)
        report(diags, CODE_ASSUMED, NOWHERE, "no cvar that is set here matches '%s'%s", pattern,
               suggest_pattern(diags->memory, pattern, &names));
    return kept;
}
