/* Decides which of a trace's applications a profile's stack needs, and which entries their spans leave out.
 *
 * A list makes the same span for every profile as long as nothing is taken out of it. So an entry that a later one
 * beats stays, and only those go that would otherwise win where the trace says they do not.
 *
 * There is one pass for each set-by tag. It runs backwards, so it meets the entry that a cvar holds before any that
 * this one beats. An entry is one of two kinds:
 * - followed: the trace has events for its cvar, which say whether the cvar holds it;
 * - plain: the last one of its name wins, so a list's plain entries matter unless a later list replaces them all. */
#include "emit/rows.h"

#include <assert.h>

enum { PARTS = OTHER_NAMES + 1, NO_SPAN = 0 }; /* Spans are known here by their row plus one. */

/* One part of a list's names, under the tag that it was last applied with. */
typedef struct list_facts {
    uint64_t met_in;     /* The pass that last met it. */
    uint32_t whole_span; /* With no followed entry left out. */
    uint8_t set_by;
    bool is_known, has_plain_entries;
} list_facts;

/* The level of a group that was applied last. */
typedef struct last_level {
    uint64_t met_in;
    const application *applied;
} last_level;

/* The span that a cvar had last as a lone setting. Every boot has a few of these, and mostly the same. */
typedef struct lone_span {
    const setting *item;
    uint32_t span;
    uint8_t set_by;
} lone_span;

struct folder {
    arena *memory;
    span_writer *spans;
    const trace *trace;
    uint64_t pass, comparison; /* Counters, so that marks need no clearing. */
    uint64_t *settled_in;      /* By cvar: the pass that has met the entry that it holds. */
    uint64_t *listed_in;       /* By cvar: the comparison whose later level names it. */
    last_level *last_levels;   /* By group. */
    lone_span *lone_spans;     /* By cvar. */

    /* Answers that hold for every profile. */
    list_facts *lists; /* By the id of a list's first setting, and the part. */
    map replacements;  /* By two levels: whether the later replaces the earlier. */
    map known_spans;   /* By an application and what it leaves out. */

    /* Scratch. */
    setting_refs left_out; /* Of the application at hand, last first. */
    setting_refs kept;
    VECTOR(uintptr_t) key;
    field_list stack;
};

folder *new_folder(span_writer *spans, const trace *replay)
{
    assert(replay->follows);
    const model *built = replay->model;
    arena *memory = spans->writer->memory;
    folder *fold = NEW(memory, folder);
    *fold = (folder){
        .memory = memory, .spans = spans, .trace = replay, .replacements.exact = true, .known_spans.exact = true};
    fold->settled_in = NEW_ARRAY(memory, uint64_t, built->cvars.count);
    fold->listed_in = NEW_ARRAY(memory, uint64_t, built->cvars.count);
    fold->last_levels = NEW_ARRAY(memory, last_level, built->groups.count);
    fold->lone_spans = NEW_ARRAY(memory, lone_span, built->cvars.count);
    fold->lists = NEW_ARRAY(memory, list_facts, (built->setting_count + 1) * (size_t)PARTS);
    return fold;
}

static bool is_followed(const folder *fold, const setting *item)
{
    return fold->trace->follows[item->cvar->id];
}

static bool is_part_of(const application *applied, const setting *item)
{
    return applied->part == ALL_NAMES || item->cvar->is_sg_named == (applied->part == SG_NAMES);
}

/* ---- Plain entries ---- */

static bool is_plain_entry(const folder *fold, const application *applied, const setting *item)
{
    return !is_followed(fold, item) && is_part_of(applied, item) &&
           refusal_of(item->cvar, applied->set_by, applied->admits_cheats) == CVC_NOT_REFUSED;
}

static list_facts *facts_of(folder *fold, const application *applied)
{
    list_facts *facts = &fold->lists[applied->items->id * (size_t)PARTS + applied->part];
    if (!facts->is_known || facts->set_by != applied->set_by) {
        *facts = (list_facts){.set_by = applied->set_by, .is_known = true};
        EACH(const setting, item, *applied)
            facts->has_plain_entries |= is_plain_entry(fold, applied, item);
    }
    return facts;
}

/* Whether the later level names every plain cvar that the earlier does. */
static bool replaces(folder *fold, const application *later, const application *earlier)
{
    enum { UNKNOWN, REPLACES, LEAVES_SOME };
    const uint32_t key[] = {later->items->id, earlier->items->id};
    map_slot *slot = map_insert_copy(fold->memory, &fold->replacements, BYTES_OF(key));
    if (slot->number == UNKNOWN) {
        slot->number = REPLACES;
        fold->comparison++;
        EACH(const setting, item, *later)
            fold->listed_in[item->cvar->id] = fold->comparison;
        EACH(const setting, item, *earlier)
            if (fold->listed_in[item->cvar->id] != fold->comparison && is_plain_entry(fold, earlier, item))
                slot->number = LEAVES_SOME;
    }
    return slot->number == REPLACES;
}

/* Not if the same list comes again later, or a later level of its group replaces them. */
static bool plain_entries_matter(folder *fold, const application *applied, list_facts *facts)
{
    bool comes_again = facts->met_in == fold->pass;
    facts->met_in = fold->pass;
    if (!facts->has_plain_entries || comes_again)
        return false;
    const setting_list *list = applied->items->list;
    if (list->route != ROUTE_LEVEL)
        return true;
    last_level *last = &fold->last_levels[list->group->index];
    if (last->met_in == fold->pass)
        return !replaces(fold, last->applied, applied);
    *last = (last_level){fold->pass, applied};
    return true;
}

/* ---- Followed entries ---- */

typedef enum entry_role {
    ENTRY_HELD,    /* The cvar holds it at this tag, so the span is needed. */
    ENTRY_BEATEN,  /* It can stay, since the held one comes later. */
    ENTRY_UNWANTED /* It would win if it stayed. */
} entry_role;

static entry_role meet_entry(folder *fold, const application *applied, const setting *item)
{
    uint64_t *settled_in = &fold->settled_in[item->cvar->id];
    if (*settled_in == fold->pass)
        return ENTRY_BEATEN;
    const event *holder = holder_of(fold->trace, item->cvar, applied->set_by);
    if (!holder || holder->setting != item)
        return ENTRY_UNWANTED;
    *settled_in = fold->pass;
    return ENTRY_HELD;
}

/* Returns whether any is held, and adds the unwanted ones to `left_out`. */
static bool meet_followed_entries(folder *fold, const application *applied)
{
    const setting_refs *followed = followed_in(fold->trace, applied->items, applied->count);
    bool any_is_held = false;
    for (size_t i = followed->count; i-- > 0;) {
        if (!is_part_of(applied, followed->items[i]))
            continue;
        entry_role role = meet_entry(fold, applied, followed->items[i]);
        any_is_held |= role == ENTRY_HELD;
        if (role == ENTRY_UNWANTED)
            PUSH(fold->memory, fold->left_out, followed->items[i]);
    }
    return any_is_held;
}

/* ---- Spans ---- */

static uint32_t write_span(folder *fold, const application *applied)
{
    size_t still_to_leave = fold->left_out.count;
    fold->kept.count = 0;
    EACH(const setting, item, *applied) {
        if (still_to_leave > 0 && fold->left_out.items[still_to_leave - 1] == item)
            still_to_leave--;
        else if (is_followed(fold, item) ? is_part_of(applied, item) : is_plain_entry(fold, applied, item))
            PUSH(fold->memory, fold->kept, item);
    }
    return add_span(fold->spans, &fold->kept, applied->set_by) + 1;
}

/* The application's span without `left_out`, written the first time that it is asked for. */
static uint32_t span_of(folder *fold, const application *applied)
{
    fold->key.count = 0;
    PUSH(fold->memory, fold->key, (uintptr_t)applied->items);
    PUSH(fold->memory, fold->key, (uintptr_t)applied->set_by * PARTS + applied->part);
    EACH(const setting *, item, fold->left_out)
        PUSH(fold->memory, fold->key, (uintptr_t)*item);
    cvc_slice key = cvc_slice_at((const char *)fold->key.items, fold->key.count * sizeof *fold->key.items);
    map_slot *slot = map_insert_copy(fold->memory, &fold->known_spans, key);
    if (slot->number == NO_SPAN)
        slot->number = write_span(fold, applied);
    return (uint32_t)slot->number;
}

/* A lone setting may be one that the engine made, which has no id to keep facts under. */
static uint32_t fold_lone_setting(folder *fold, const application *applied)
{
    const setting *item = applied->items;
    if (!is_part_of(applied, item) || meet_entry(fold, applied, item) != ENTRY_HELD)
        return NO_SPAN;
    lone_span *last = &fold->lone_spans[item->cvar->id];
    if (last->item != item || last->set_by != applied->set_by)
        *last = (lone_span){item, span_of(fold, applied), applied->set_by};
    return last->span;
}

/* NO_SPAN if the profile does not need it. */
static uint32_t fold_application(folder *fold, const application *applied)
{
    fold->left_out.count = 0;
    if (applied->count == 1 && is_followed(fold, applied->items))
        return fold_lone_setting(fold, applied);
    list_facts *facts = facts_of(fold, applied);
    bool has_plain_winner = plain_entries_matter(fold, applied, facts);
    bool has_followed_winner = meet_followed_entries(fold, applied);
    if (!has_plain_winner && !has_followed_winner)
        return NO_SPAN;
    if (fold->left_out.count > 0)
        return span_of(fold, applied);
    if (facts->whole_span == NO_SPAN)
        facts->whole_span = span_of(fold, applied);
    return facts->whole_span;
}

static void fold_tag(folder *fold, int set_by)
{
    fold->pass++;
    for (size_t i = fold->trace->applications.count; i-- > 0;) {
        const application *applied = &fold->trace->applications.items[i];
        uint32_t span = applied->set_by == set_by ? fold_application(fold, applied) : NO_SPAN;
        if (span != NO_SPAN)
            fold->stack.items[fold->stack.count++] = span - 1;
    }
}

uint32_t fold_trace(folder *fold)
{
    enum { TAG_STEP = CVC_BY_DEVICE_DEFAULT - CVC_BY_CONSTRUCTOR }; /* Every tag is a multiple of it. */
    uint32_t used_tags = 0;
    EACH(const application, applied, fold->trace->applications)
        used_tags |= UINT32_C(1) << applied->set_by / TAG_STEP;

    fold->stack.count = 0;
    RESERVE(fold->memory, fold->stack, fold->trace->applications.count + 1);
    for (int set_by = CVC_BY_CONSOLE; set_by >= CVC_BY_CONSTRUCTOR; set_by -= TAG_STEP)
        if (used_tags >> set_by / TAG_STEP & 1)
            fold_tag(fold, set_by);
    return add_stack(fold->spans, &fold->stack);
}
