/* A source list makes the same span for every profile as long as nothing is taken out of it. So an entry that a later
 * one beats stays, and only those go that would otherwise win where the trace says they do not. */
#include "emit/fold.h"

/* One list, as it was last applied with one part of its names. */
typedef struct list_facts {
    uint64_t met;  /* The stamp of the pass that last met it. */
    uint32_t span; /* Its row plus one, if no followed entry is left out. */
    uint8_t set_by;
    bool is_known, has_plain;
} list_facts;

/* The level of a group that was applied last. */
typedef struct group_mark {
    uint64_t met;
    const application *latest;
} group_mark;

enum { PARTS = OTHER_NAMES + 1 };

void fold_start(folder *f, writer *w, const model *m, bool with_origins)
{
    *f = (folder){.writer = w, .with_origins = with_origins};
    f->name_rows = NEW_ARRAY(w->memory, uint32_t, m->cvars.count);
    f->settled = NEW_ARRAY(w->memory, uint64_t, m->cvars.count);
    f->listed = NEW_ARRAY(w->memory, uint64_t, m->cvars.count);
    f->lists = NEW_ARRAY(w->memory, list_facts, (m->setting_count + 1) * (size_t)PARTS);
    f->groups = NEW_ARRAY(w->memory, group_mark, m->groups.count);
    f->coverings.exact = f->variants.exact = f->spans_by_content.exact = f->stacks.exact = true;
}

uint32_t add_name(folder *f, const cvar *named)
{
    uint32_t *row = &f->name_rows[named->id];
    if (*row == 0)
        *row = ADD_ROW(f->writer, CVB_NAMES, add_text(f->writer, named->name)) + 1;
    return *row - 1;
}

/* `kept` holds the span's settings, last first. */
static uint32_t add_span(folder *f, cvc_set_by set_by)
{
    writer *w = f->writer;
    f->content.count = 0;
    PUSH(w->memory, f->content, set_by);
    for (size_t i = f->kept.count; i-- > 0;) {
        const setting *item = f->kept.items[i];
        PUSH(w->memory, f->content, add_name(f, item->cvar));
        PUSH(w->memory, f->content, add_value(w, item->value->text));
        PUSH(w->memory, f->content, f->with_origins && item->at.line > 0 ? add_text(w, item->at.file->origin) : 0);
        PUSH(w->memory, f->content, f->with_origins ? item->at.line : 0);
    }
    map_slot *slot = map_insert_copy(w->memory, &f->spans_by_content,
                                     cvc_slice_at((const char *)f->content.items, f->content.count * sizeof(uint32_t)));
    if (slot->number > 0)
        return (uint32_t)slot->number - 1;
    slot->number = ADD_ROW(w, CVB_SPANS, row_count(w, CVB_ENTRIES), (uint32_t)f->kept.count, set_by) + 1;
    for (size_t at = 1; at < f->content.count; at += CVB_ENTRY_COLUMNS + CVB_ORIGIN_COLUMNS) {
        add_row(w, CVB_ENTRIES, &f->content.items[at]);
        if (f->with_origins)
            add_row(w, CVB_ORIGINS, &f->content.items[at + CVB_ENTRY_COLUMNS]);
    }
    return (uint32_t)slot->number - 1;
}

uint32_t fold_level(folder *f, const setting_list *list)
{
    f->kept.count = 0;
    for (size_t i = list ? list->count : 0; i-- > 0;)
        if (!is_refused(list->items[i].cvar, CVC_BY_SCALABILITY, false))
            PUSH(f->writer->memory, f->kept, &list->items[i]);
    return add_span(f, CVC_BY_SCALABILITY);
}

static bool is_part_of(const application *applied, const setting *item)
{
    return applied->part == ALL_NAMES || item->cvar->is_sg_named == (applied->part == SG_NAMES);
}

static bool is_plain_entry(const trace *t, const application *applied, const setting *item)
{
    return !t->focus->follows[item->cvar->id] && is_part_of(applied, item) &&
           !is_refused(item->cvar, applied->set_by, applied->admits_cheats);
}

/* Whether the later list names every plain cvar that the earlier does. */
static bool covers(folder *f, const trace *t, const application *later, const application *earlier)
{
    enum { UNKNOWN, COVERS, LEAVES_SOME };
    const uint32_t key[] = {later->items->id, earlier->items->id};
    map_slot *slot = map_insert_copy(f->writer->memory, &f->coverings, BYTES_OF(key));
    if (slot->number == UNKNOWN) {
        slot->number = COVERS;
        f->listed_stamp++;
        EACH(const setting, item, *later)
            f->listed[item->cvar->id] = f->listed_stamp;
        EACH(const setting, item, *earlier)
            if (f->listed[item->cvar->id] != f->listed_stamp && is_plain_entry(t, earlier, item))
                slot->number = LEAVES_SOME;
    }
    return slot->number == COVERS;
}

/* Not if the same list comes again later, or a later level of its group that replaces all of them. */
static bool plain_entries_count(folder *f, const trace *t, const application *applied, list_facts *facts)
{
    bool comes_again = facts->met == f->stamp;
    facts->met = f->stamp;
    const group *g = applied->items->list->route == ROUTE_LEVEL ? applied->items->list->group : NULL;
    if (!facts->has_plain || comes_again || !g)
        return facts->has_plain && !comes_again;
    group_mark *mark = &f->groups[g->index];
    if (mark->met != f->stamp)
        *mark = (group_mark){f->stamp, applied};
    return mark->latest == applied || !covers(f, t, mark->latest, applied);
}

/* Whether a followed entry stays. The pass runs backwards, so it meets the entry that a cvar holds before any that
 * this one beats. */
static bool keeps(folder *f, const trace *t, const application *applied, const setting *item, bool *is_needed)
{
    if (f->settled[item->cvar->id] == f->stamp)
        return true;
    const event *holder = holder_of(t, item->cvar, applied->set_by);
    if (!holder || holder->setting != item)
        return false;
    f->settled[item->cvar->id] = f->stamp;
    *is_needed = true;
    return true;
}

/* `dropped` holds the followed entries that are left out, last first. */
static uint32_t build_span(folder *f, const trace *t, const application *applied)
{
    size_t next_dropped = 0;
    f->kept.count = 0;
    for (size_t i = applied->count; i-- > 0;) {
        const setting *item = &applied->items[i];
        if (next_dropped < f->dropped.count && f->dropped.items[next_dropped] == item)
            next_dropped++;
        else if (t->focus->follows[item->cvar->id] ? is_part_of(applied, item) : is_plain_entry(t, applied, item))
            PUSH(f->writer->memory, f->kept, item);
    }
    return add_span(f, applied->set_by);
}

/* The row plus one of the span without `dropped`. */
static uint32_t variant_span(folder *f, const trace *t, const application *applied)
{
    arena *memory = f->writer->memory;
    f->key.count = 0;
    PUSH(memory, f->key, (uintptr_t)applied->items);
    PUSH(memory, f->key, (uintptr_t)applied->set_by * PARTS + applied->part);
    EACH(const setting *, item, f->dropped)
        PUSH(memory, f->key, (uintptr_t)*item);
    map_slot *slot = map_insert_copy(memory, &f->variants,
                                     cvc_slice_at((const char *)f->key.items, f->key.count * sizeof(uintptr_t)));
    if (slot->number == 0)
        slot->number = build_span(f, t, applied) + 1;
    return (uint32_t)slot->number;
}

static list_facts *facts_of(folder *f, const trace *t, const application *applied)
{
    list_facts *facts = &f->lists[applied->items->id * (size_t)PARTS + applied->part];
    if (!facts->is_known || facts->set_by != applied->set_by) {
        *facts = (list_facts){.set_by = applied->set_by, .is_known = true};
        EACH(const setting, item, *applied)
            facts->has_plain |= is_plain_entry(t, applied, item);
    }
    return facts;
}

/* The span's row plus one, or 0 if the profile does not need it. */
static uint32_t fold_application(folder *f, const trace *t, const application *applied)
{
    f->dropped.count = 0;
    bool is_needed = false;
    if (applied->count == 1 && t->focus->follows[applied->items->cvar->id]) {
        bool is_kept = is_part_of(applied, applied->items) && keeps(f, t, applied, applied->items, &is_needed);
        return is_kept && is_needed ? variant_span(f, t, applied) : 0;
    }
    list_facts *facts = facts_of(f, t, applied);
    is_needed = plain_entries_count(f, t, applied, facts);
    const setting_refs *followed = followed_in(t->focus, applied->items, applied->count);
    for (size_t i = followed->count; i-- > 0;)
        if (is_part_of(applied, followed->items[i]) && !keeps(f, t, applied, followed->items[i], &is_needed))
            PUSH(f->writer->memory, f->dropped, followed->items[i]);
    if (!is_needed || f->dropped.count > 0)
        return is_needed ? variant_span(f, t, applied) : 0;
    if (facts->span == 0)
        facts->span = variant_span(f, t, applied);
    return facts->span;
}

uint32_t fold_trace(folder *f, const trace *t)
{
    writer *w = f->writer;
    unsigned tags = 0;
    EACH(const application, applied, t->applications)
        tags |= TAG_BIT(applied->set_by);

    f->refs.count = 0;
    RESERVE(w->memory, f->refs, t->applications.count + 1);
    for (int set_by = CVC_BY_CONSOLE; set_by >= 0; set_by -= CVC_BY_SCALABILITY) {
        f->stamp++;
        for (size_t i = tags & TAG_BIT(set_by) ? t->applications.count : 0; i-- > 0;) {
            const application *applied = &t->applications.items[i];
            uint32_t span = applied->set_by == set_by ? fold_application(f, t, applied) : 0;
            if (span > 0)
                f->refs.items[f->refs.count++] = span - 1;
        }
    }

    map_slot *slot = map_insert_copy(w->memory, &f->stacks,
                                     cvc_slice_at((const char *)f->refs.items, f->refs.count * sizeof(uint32_t)));
    if (slot->number == 0) {
        slot->number = ADD_ROW(w, CVB_STACKS, row_count(w, CVB_SPAN_REFS), (uint32_t)f->refs.count) + 1;
        for (size_t i = f->refs.count; i-- > 0;)
            PUSH(w->memory, w->tables[CVB_SPAN_REFS], f->refs.items[i]);
    }
    return (uint32_t)slot->number - 1;
}
