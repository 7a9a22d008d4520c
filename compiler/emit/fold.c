/* A source list makes the same span for every profile as long as nothing is taken out of it. So an entry that a later
 * one beats stays, and only those go that would otherwise win where the trace says they do not. */
#include "emit/fold.h"

void fold_start(folder *f, writer *w, const model *m, bool with_origins)
{
    *f = (folder){.writer = w, .with_origins = with_origins};
    f->name_rows = NEW_ARRAY(w->memory, uint32_t, m->cvars.count);
    f->settled = NEW_ARRAY(w->memory, uint64_t, m->cvars.count);
    f->spans_by_settings.exact = f->spans_by_content.exact = f->stacks.exact = true;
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
        if (!list->items[i].cvar->refuses_levels && !list->items[i].cvar->is_cheat)
            PUSH(f->writer->memory, f->kept, &list->items[i]);
    return add_span(f, CVC_BY_SCALABILITY);
}

/* Fills `kept`, and returns whether any entry of it is one that a cvar holds. */
static bool sift(folder *f, const trace *t, const application *applied)
{
    bool is_needed = false;
    f->kept.count = 0;
    RESERVE(f->writer->memory, f->kept, applied->count);
    for (size_t i = applied->count; i-- > 0;) {
        const setting *item = &applied->items[i];
        if (applied->part != ALL_NAMES && item->cvar->is_sg_named != (applied->part == SG_NAMES))
            continue;
        if (f->settled[item->cvar->id] != f->stamp) {
            const event *holder = holder_of(t, item->cvar, applied->set_by);
            if (!holder || holder->setting != item)
                continue;
            f->settled[item->cvar->id] = f->stamp;
            is_needed = true;
        }
        f->kept.items[f->kept.count++] = item;
    }
    return is_needed;
}

static uint32_t span_of_kept(folder *f, const application *applied)
{
    arena *memory = f->writer->memory;
    if (f->kept.count < applied->count)
        return add_span(f, applied->set_by);
    const uint64_t key[] = {(uintptr_t)applied->items, (uint64_t)applied->count << 8 | applied->set_by};
    map_slot *slot = map_insert_copy(memory, &f->spans_by_settings, BYTES_OF(key));
    if (slot->number == 0)
        slot->number = add_span(f, applied->set_by) + 1;
    return (uint32_t)slot->number - 1;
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
            if (applied->set_by == set_by && sift(f, t, applied))
                f->refs.items[f->refs.count++] = span_of_kept(f, applied);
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
