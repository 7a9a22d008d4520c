/* Keeps, for each name, its entries in the spans of the present stack. The one in the latest span wins. */
#include "diff/winners.h"

typedef struct candidate {
    uint32_t span, entry;
} candidate;

typedef struct name_state {
    VECTOR(candidate) candidates;
    uint64_t listed_in; /* The latest move that listed it as changed. */
} name_state;

struct winners {
    arena *memory;
    const cvc_blob *blob;
    name_state *names;
    uint32_t *positions, *next_positions; /* By span: its last place in the stack, from 1. 0 if it is not in it. */
    row_list spans, next_spans, changed;
    uint64_t move;
};

typedef enum span_fate { SPAN_ADDED, SPAN_REMOVED, SPAN_REORDERED } span_fate;

winners *new_winners(arena *memory, const cvc_blob *blob)
{
    winners *held = NEW(memory, winners);
    *held = (winners){.memory = memory,
                      .blob = blob,
                      .names = NEW_ARRAY(memory, name_state, cvb_count(blob, CVB_NAMES)),
                      .positions = NEW_ARRAY(memory, uint32_t, cvb_count(blob, CVB_SPANS)),
                      .next_positions = NEW_ARRAY(memory, uint32_t, cvb_count(blob, CVB_SPANS))};
    return held;
}

static void drop_candidate(name_state *state, uint32_t span)
{
    size_t at = state->candidates.count - 1;
    while (state->candidates.items[at].span != span)
        at--;
    state->candidates.items[at] = LAST(state->candidates);
    state->candidates.count--;
}

static void change_span(winners *held, uint32_t span, span_fate fate)
{
    uint32_t first = cvb_field(held->blob, CVB_SPANS, span, CVB_FIRST);
    uint32_t end = first + cvb_field(held->blob, CVB_SPANS, span, CVB_LENGTH);
    for (uint32_t entry = first; entry < end; entry++) {
        uint32_t name_row = cvb_field(held->blob, CVB_ENTRIES, entry, CVB_ENTRY_NAME);
        name_state *state = &held->names[name_row];
        if (fate == SPAN_ADDED)
            PUSH(held->memory, state->candidates, (candidate){span, entry});
        else if (fate == SPAN_REMOVED)
            drop_candidate(state, span);
        if (state->listed_in != held->move)
            PUSH(held->memory, held->changed, name_row);
        state->listed_in = held->move;
    }
}

/* Last first, and each span once. */
static void read_next_stack(winners *held, uint32_t stack)
{
    uint32_t first = cvb_field(held->blob, CVB_STACKS, stack, CVB_FIRST);
    held->next_spans.count = 0;
    for (uint32_t position = cvb_field(held->blob, CVB_STACKS, stack, CVB_LENGTH); position > 0; position--) {
        uint32_t span = cvb_field(held->blob, CVB_SPAN_REFS, first + position - 1, 0);
        if (held->next_positions[span] == 0) {
            held->next_positions[span] = position;
            PUSH(held->memory, held->next_spans, span);
        }
    }
}

const row_list *move_to_stack(winners *held, uint32_t stack)
{
    held->move++;
    held->changed.count = 0;
    read_next_stack(held, stack);
    EACH(const uint32_t, span, held->spans)
        if (held->next_positions[*span] == 0)
            change_span(held, *span, SPAN_REMOVED);

    /* Spans that stay in their old order change no winner. */
    uint32_t latest_kept = UINT32_MAX;
    EACH(const uint32_t, span, held->next_spans) {
        uint32_t position = held->positions[*span];
        if (position > 0 && position < latest_kept)
            latest_kept = position;
        else
            change_span(held, *span, position > 0 ? SPAN_REORDERED : SPAN_ADDED);
    }

    EACH(const uint32_t, span, held->spans)
        held->positions[*span] = 0;
    EACH(const uint32_t, span, held->next_spans) {
        held->positions[*span] = held->next_positions[*span];
        held->next_positions[*span] = 0;
    }
    row_list spare = held->spans;
    held->spans = held->next_spans;
    held->next_spans = spare;
    return &held->changed;
}

static bool beats(const winners *held, const candidate *one, const candidate *other)
{
    return one->span == other->span ? one->entry > other->entry
                                    : held->positions[one->span] > held->positions[other->span];
}

bool winning_entry(const winners *held, uint32_t name_row, cvc_entry *found)
{
    const candidate *best = NULL;
    EACH(const candidate, item, held->names[name_row].candidates)
        if (!best || beats(held, item, best))
            best = item;
    if (!best)
        return false;
    cvc_format_entry(held->blob, best->entry, found);
    found->set_by = (cvc_set_by)cvb_field(held->blob, CVB_SPANS, best->span, CVB_SPAN_SET_BY);
    return true;
}
