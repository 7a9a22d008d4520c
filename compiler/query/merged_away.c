/* Indexes the lines that merging lost by their section, and follows which of them each boot would have applied. */
#include "query/merged_away.h"

#include "query/applied.h"

typedef struct lost_line {
    contender line;
    const cvar *target;
} lost_line;

typedef struct lossy_section {
    VECTOR(lost_line) lines;
    uint64_t applied_in; /* The latest boot that applied it. */
} lossy_section;

static void index_record(arena *memory, const model *built, merged_away *index, const ini_section *section,
                         const ini_record *record)
{
    cvc_slice name = cvc_slice_of(record->key);
    cvc_slice text = cvc_slice_of(record->value);
    if (is_cvars_key(record->key))
        cvc_text_cut(&text, '=', &name);
    const cvar *target = find_cvar(built, arena_copy(memory, cvc_text_trim(name)));
    if (!target)
        return;
    index->is_ever_lost[target->id] = true;
    lossy_section *lossy = MAP_OBJECT(memory, &index->sections, BYTES_OF(section), lossy_section);
    contender line = {arena_copy(memory, cvc_text_trim(text)), NULL, record->at,
                      arena_format(memory, "[%s]", section->name), merge_reason(memory, record)};
    PUSH(memory, lossy->lines, (lost_line){line, target});
}

/* A section that has not been merged yet is one that no boot applies. */
static void index_config(arena *memory, const model *built, merged_away *index, const config *merged)
{
    EACH(ini_section *const, section, merged->sections)
        for (size_t i = 0; (*section)->is_merged && i < (*section)->records.count; i++)
            if ((*section)->records.items[i].fate != FATE_LIVE)
                index_record(memory, built, index, *section, &(*section)->records.items[i]);
}

merged_away index_merged_away(arena *memory, const model *built)
{
    merged_away index = {.by_cvar = NEW_ARRAY(memory, lost_lines, built->cvars.count),
                         .is_ever_lost = NEW_ARRAY(memory, bool, built->cvars.count),
                         .memory = memory,
                         .sections.exact = true};
    EACH(config *const, merged, built->platform->configs)
        index_config(memory, built, &index, *merged);
    EACH(config *const, merged, built->startup_files)
        index_config(memory, built, &index, *merged);
    return index;
}

static void note_applied(void *user, const ini_section *section)
{
    merged_away *index = user;
    const map_slot *slot = map_find(&index->sections, BYTES_OF(section));
    lossy_section *lossy = slot ? slot->pointer : NULL;
    if (!lossy || lossy->applied_in == index->boot)
        return;
    lossy->applied_in = index->boot;
    EACH(const lost_line, item, lossy->lines) {
        lost_lines *lines = &index->by_cvar[item->target->id];
        if (lines->count == 0)
            PUSH(index->memory, index->cvars, item->target);
        PUSH(index->memory, *lines, &item->line);
    }
}

void merged_away_follow(merged_away *index, const trace *boot)
{
    EACH(const cvar *const, target, index->cvars)
        index->by_cvar[(*target)->id].count = 0;
    index->cvars.count = 0;
    index->boot++;
    visit_applied_sections(boot, note_applied, index);
}
