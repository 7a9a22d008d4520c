/* An engine's new value matters most where the project has a say about the same cvar. */
#include "diff/own_lines.h"

/* Adds, by cvar, the first entry from a file of the project. A cvar that has one already keeps it. */
static void index_own_entries(const platform_pair *pair, diff_side *side, map *places)
{
    for (uint32_t row = 0; side->info.has_origins && row < cvb_count(side->blob, CVB_ENTRIES); row++) {
        cvc_entry entry;
        cvc_format_entry(side->blob, row, &entry);
        if (!entry.file || is_engine_origin(entry.file))
            continue;
        map_slot *slot = map_insert(pair->scratch, places, cvc_slice_of(entry.name));
        if (!slot->pointer) {
            place *at = slot->pointer = NEW(pair->scratch, place);
            *at = place_of_origin(pair, side, entry.file, entry.line);
        }
    }
}

static bool needs_own_line(const platform_pair *pair, const change *changed)
{
    bool is_about_cvar =
        changed->kind == CHANGE_VALUE || changed->kind == CHANGE_SET_BY || changed->kind == CHANGE_LEVEL;
    return is_about_cvar && LAST(changed->scopes).side == pair->after && !touches_project(changed);
}

void find_own_lines(const platform_pair *pair)
{
    map places = {0};
    bool is_indexed = false;
    EACH(change *const, changed, pair->comparison->changes) {
        if (!needs_own_line(pair, *changed))
            continue;
        if (!is_indexed) {
            index_own_entries(pair, pair->after, &places);
            index_own_entries(pair, pair->before, &places);
            is_indexed = true;
        }
        const place *own = map_get(&places, (*changed)->subject);
        (*changed)->own_line = own ? *own : NOWHERE;
    }
}

bool touches_project(const change *changed)
{
    EACH(const place, at, changed->lines)
        if (is_in_project(*at))
            return true;
    return changed->own_line.file != NULL;
}
