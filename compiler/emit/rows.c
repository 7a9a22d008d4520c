/* Writes the rows that a game's blob and an overlay both have. Equal names, spans and stacks are stored once. */
#include "emit/rows.h"

void span_writer_start(span_writer *spans, writer *out, const model *built, bool with_origins)
{
    *spans = (span_writer){.writer = out, .with_origins = with_origins, .spans.exact = true, .stacks.exact = true};
    spans->name_rows = NEW_ARRAY(out->memory, uint32_t, built->cvars.count);
}

uint32_t add_name(span_writer *spans, const cvar *named)
{
    uint32_t *row = &spans->name_rows[named->id];
    if (*row == 0)
        *row = ADD_ROW(spans->writer, CVB_NAMES, add_text(spans->writer, named->name)) + 1;
    return *row - 1;
}

static cvc_slice bytes_of_fields(const field_list *fields)
{
    return cvc_slice_at((const char *)fields->items, fields->count * sizeof *fields->items);
}

/* The fields of its entry, and then those of its origin. */
static void push_fields(span_writer *spans, const setting *item)
{
    writer *out = spans->writer;
    bool has_origin = spans->with_origins && item->at.line > 0;
    PUSH(out->memory, spans->content, add_name(spans, item->cvar));
    PUSH(out->memory, spans->content, add_value(out, item->value->text));
    PUSH(out->memory, spans->content, has_origin ? add_text(out, item->at.file->origin) : 0);
    PUSH(out->memory, spans->content, has_origin ? item->at.line : 0);
}

/* The entries whose fields `content` holds from `start` on. */
static void write_content(span_writer *spans, size_t start)
{
    for (size_t at = start; at < spans->content.count; at += CVB_ENTRY_COLUMNS + CVB_ORIGIN_COLUMNS) {
        add_row(spans->writer, CVB_ENTRIES, &spans->content.items[at]);
        if (spans->with_origins)
            add_row(spans->writer, CVB_ORIGINS, &spans->content.items[at + CVB_ENTRY_COLUMNS]);
    }
}

uint32_t add_entries(span_writer *spans, const setting_refs *entries)
{
    uint32_t first = row_count(spans->writer, CVB_ENTRIES);
    spans->content.count = 0;
    EACH(const setting *const, item, *entries)
        push_fields(spans, *item);
    write_content(spans, 0);
    return first;
}

uint32_t add_span(span_writer *spans, const setting_refs *entries, cvc_set_by set_by)
{
    writer *out = spans->writer;
    spans->content.count = 0;
    PUSH(out->memory, spans->content, set_by);
    EACH(const setting *const, item, *entries)
        push_fields(spans, *item);
    map_slot *slot = map_insert_copy(out->memory, &spans->spans, bytes_of_fields(&spans->content));
    if (slot->number > 0)
        return (uint32_t)slot->number - 1;

    slot->number = ADD_ROW(out, CVB_SPANS, row_count(out, CVB_ENTRIES), (uint32_t)entries->count, set_by) + 1;
    write_content(spans, 1);
    return (uint32_t)slot->number - 1;
}

uint32_t add_level_span(span_writer *spans, const setting_list *list)
{
    spans->level.count = 0;
    for (size_t i = 0; list && i < list->count; i++)
        if (refusal_of(list->items[i].cvar, CVC_BY_SCALABILITY, false) == CVC_NOT_REFUSED)
            PUSH(spans->writer->memory, spans->level, &list->items[i]);
    return add_span(spans, &spans->level, CVC_BY_SCALABILITY);
}

uint32_t add_stack(span_writer *spans, const field_list *spans_last_first)
{
    writer *out = spans->writer;
    map_slot *slot = map_insert_copy(out->memory, &spans->stacks, bytes_of_fields(spans_last_first));
    if (slot->number == 0) {
        slot->number = ADD_ROW(out, CVB_STACKS, row_count(out, CVB_SPAN_REFS), (uint32_t)spans_last_first->count) + 1;
        for (size_t i = spans_last_first->count; i-- > 0;)
            PUSH(out->memory, out->tables[CVB_SPAN_REFS], spans_last_first->items[i]);
    }
    return (uint32_t)slot->number - 1;
}

/* ---- Auto-detect thresholds, and the conditions of rules ---- */

void write_thresholds(writer *out, const thresholds *from, uint32_t *columns)
{
    columns[0] = from->score;
    columns[1] = row_count(out, CVB_NUMBERS);
    columns[2] = (uint32_t)from->steps.count;
    EACH(const float, threshold, from->steps)
        ADD_ROW(out, CVB_NUMBERS, float_bits(*threshold));
}

static uint32_t add_fact(writer *out, const char *name)
{
    map_slot *slot = map_insert(out->memory, &out->facts, cvc_slice_of(name));
    if (slot->number == 0) {
        uint32_t name_text = add_text(out, name);
        bool is_unknown_by_default = same_name(name, "Hardware") || same_name(name, "Chipset");
        slot->number = ADD_ROW(out, CVB_FACTS, name_text, add_text(out, is_unknown_by_default ? "unknown" : "")) + 1;
    }
    return (uint32_t)slot->number;
}

void write_conditions(writer *out, const rule *from)
{
    EACH(const condition, item, from->conditions) {
        uint32_t row[CVB_CONDITION_COLUMNS] = {item->fact ? add_fact(out, item->fact) : 0, item->compare};
        row[CVB_CONDITION_OPERAND] = add_text(out, item->operand);
        if (item->pattern && item->pattern->compiles)
            row[CVB_CONDITION_PATTERN] = add_pattern(out, &item->pattern->program) + 1;
        add_row(out, CVB_CONDITIONS, row);
        out->has_short_rules |= item->compare >= CVB_SHORT_EQUAL;
    }
}
