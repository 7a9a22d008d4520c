/* Indexes the lines that merging lost by their cvar, and follows which of them each boot would have applied. */
#include "query/merged_away.h"

#include "query/applied.h"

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
    map_slot *slot = map_insert_copy(memory, &index->sections, BYTES_OF(section));
    slot->pointer = slot->pointer ? slot->pointer : NEW(memory, uint64_t);
    contender line = {arena_copy(memory, cvc_text_trim(text)), NULL, record->at,
                      arena_format(memory, "[%s]", section->name), merge_reason(memory, record)};
    PUSH(memory, index->by_cvar[target->id], (lost_line){line, slot->pointer});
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
    merged_away index = {.by_cvar = NEW_ARRAY(memory, lost_lines, built->cvars.count), .sections.exact = true};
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
    if (slot)
        *(uint64_t *)slot->pointer = index->boot;
}

void merged_away_follow(merged_away *index, const trace *boot)
{
    index->boot++;
    visit_applied_sections(boot, note_applied, index);
}
