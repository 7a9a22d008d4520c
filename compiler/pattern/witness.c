/* Runs several programs side by side as one automaton, whose states are made as a breadth-first search meets them.
 *
 * The programs' ops are numbered in one row. A state is the sorted ops at which threads stand after some text. A
 * program that has matched keeps a single thread, at its last op. */
#include "pattern/witness.h"

#include "base/map.h"

#include <assert.h>

enum { LAST_CODE_POINT = 0x10FFFF };

/* What assertions can see on one side of a position. */
typedef enum neighbour { TEXT_EDGE, WORD_CHARACTER, OTHER_CHARACTER } neighbour;

typedef VECTOR(uint32_t) number_list;

typedef struct automaton {
    arena *memory;
    const pattern_demands *demands;
    size_t *steps_left;
    uint32_t *visited, visit; /* By op: the latest visit that reached it. */
    number_list stack;
} automaton;

typedef struct search_state {
    number_list threads;
    neighbour before;
    size_t parent;
    uint32_t character; /* That leads here from the parent. */
} search_state;

static automaton start_automaton(arena *memory, const pattern_demands *demands, size_t *steps_left)
{
    size_t op_count = 0;
    EACH(const pattern_demand, demand, *demands)
        op_count += demand->program->ops.count;
    spend_steps(steps_left, op_count);
    return (automaton){memory, demands, steps_left, NEW_ARRAY(memory, uint32_t, op_count), 0, {0}};
}

static int compare_numbers(const void *left_item, const void *right_item)
{
    uint32_t left = *(const uint32_t *)left_item;
    uint32_t right = *(const uint32_t *)right_item;
    return (left > right) - (left < right);
}

static neighbour neighbour_of(uint32_t character)
{
    return character < 0x80 && cvc_text_is_word((char)character) ? WORD_CHARACTER : OTHER_CHARACTER;
}

static bool assertion_holds(uint32_t assertion, neighbour before, neighbour after)
{
    if (assertion == CVB_AT_START)
        return before == TEXT_EDGE;
    if (assertion == CVB_AT_END || assertion == CVB_AT_LINE_END)
        return after == TEXT_EDGE;
    bool is_word_edge = (before == WORD_CHARACTER) != (after == WORD_CHARACTER);
    return is_word_edge == (assertion == CVB_AT_WORD_EDGE);
}

static bool consumes(const pattern_op *op, uint32_t character)
{
    if (op->code == CVB_OP_CHAR)
        return op->argument == character;
    EACH(const char_range, range, *op->set)
        if (character <= range->high)
            return character >= range->low;
    return false;
}

/* A thread that has followed every op that consumes nothing. */
typedef struct waiting_thread {
    uint32_t number; /* First, for compare_numbers. */
    const pattern_op *op;
} waiting_thread;

typedef VECTOR(waiting_thread) waiting_list;

/* Follows the threads on the stack, which are of the program whose ops start at `base`. Returns whether it matches. */
static bool follow_program(automaton *machine, const pattern_program *program, uint32_t base, const neighbour sides[2],
                           waiting_list *waiting)
{
    size_t first = waiting->count;
    while (machine->stack.count > 0) {
        uint32_t at = machine->stack.items[--machine->stack.count];
        if (machine->visited[base + at] == machine->visit)
            continue;
        machine->visited[base + at] = machine->visit;
        spend_steps(machine->steps_left, 1);
        const pattern_op *op = &program->ops.items[at];
        bool is_match = op->code == CVB_OP_MATCH;
        if (is_match) {
            machine->stack.count = 0;
            waiting->count = first;
        }
        if (is_match || op->code == CVB_OP_CHAR || op->code == CVB_OP_CLASS)
            PUSH(machine->memory, *waiting, (waiting_thread){base + at, op});
        if (is_match)
            return true;
        bool forks = op->code == CVB_OP_TRY_NEXT || op->code == CVB_OP_TRY_TARGET;
        bool passes = op->code == CVB_OP_ASSERT && assertion_holds(op->argument, sides[0], sides[1]);
        if (forks || op->code == CVB_OP_JUMP)
            PUSH(machine->memory, machine->stack, op->argument);
        if (forks || passes || op->code == CVB_OP_SAVE)
            PUSH(machine->memory, machine->stack, at + 1);
    }
    return false;
}

typedef enum progress { DEMANDS_OPEN, DEMANDS_MET, DEMANDS_BROKEN } progress;

/* Brings a state's threads, and a new one for each program, to where they wait for a character of the kind `after`. */
static progress follow_threads(automaton *machine, const search_state *state, neighbour after, waiting_list *waiting)
{
    const neighbour sides[2] = {state->before, after};
    progress result = DEMANDS_MET;
    uint32_t base = 0;
    size_t next = 0;
    machine->visit++;
    waiting->count = 0;
    EACH(const pattern_demand, demand, *machine->demands) {
        uint32_t end = base + (uint32_t)demand->program->ops.count;
        PUSH(machine->memory, machine->stack, 0);
        for (; next < state->threads.count && state->threads.items[next] < end; next++)
            PUSH(machine->memory, machine->stack, state->threads.items[next] - base);
        bool has_matched = follow_program(machine, demand->program, base, sides, waiting);
        if (has_matched && !demand->must_match)
            return DEMANDS_BROKEN;
        if (!has_matched && demand->must_match)
            result = DEMANDS_OPEN;
        base = end;
    }
    SORT(*waiting, compare_numbers);
    return result;
}

static void advance_threads(automaton *machine, const waiting_list *waiting, uint32_t character, number_list *threads)
{
    threads->count = 0;
    spend_steps(machine->steps_left, waiting->count + 1);
    EACH(const waiting_thread, thread, *waiting) {
        if (thread->op->code == CVB_OP_MATCH)
            PUSH(machine->memory, *threads, thread->number);
        else if (consumes(thread->op, character))
            PUSH(machine->memory, *threads, thread->number + 1);
    }
}

static void add_bounds(arena *memory, number_list *bounds, uint32_t low, uint32_t high)
{
    PUSH(memory, *bounds, low);
    PUSH(memory, *bounds, high + 1);
}

/* The first of each run of characters of one kind that the waiting threads cannot tell apart. */
static void list_characters(automaton *machine, const waiting_list *waiting, neighbour kind, number_list *characters)
{
    static const char_range words[] = {{'0', '9'}, {'A', 'Z'}, {'_', '_'}, {'a', 'z'}};
    characters->count = 0;
    PUSH(machine->memory, *characters, 1);
    PUSH(machine->memory, *characters, '\r' + 1);
    for (size_t i = 0; i < COUNT_OF(words); i++)
        add_bounds(machine->memory, characters, words[i].low, words[i].high);
    EACH(const waiting_thread, thread, *waiting) {
        if (thread->op->code == CVB_OP_CHAR)
            add_bounds(machine->memory, characters, thread->op->argument, thread->op->argument);
        for (size_t i = 0; thread->op->code == CVB_OP_CLASS && i < thread->op->set->count; i++)
            add_bounds(machine->memory, characters, thread->op->set->items[i].low, thread->op->set->items[i].high);
    }
    spend_steps(machine->steps_left, characters->count);
    size_t kept = 0;
    EACH(const uint32_t, character, *characters) {
        bool is_in_texts = *character > 0 && *character <= LAST_CODE_POINT && (*character < '\n' || *character > '\r');
        if (is_in_texts && neighbour_of(*character) == kind)
            characters->items[kept++] = *character;
    }
    characters->count = kept;
}

typedef struct witness_search {
    automaton machine;
    VECTOR(search_state) states;
    map seen;
    waiting_list waiting;
    number_list characters, threads;
} witness_search;

static void add_next_states(witness_search *search, size_t parent, neighbour kind)
{
    automaton *machine = &search->machine;
    if (follow_threads(machine, &search->states.items[parent], kind, &search->waiting) == DEMANDS_BROKEN)
        return;
    list_characters(machine, &search->waiting, kind, &search->characters);
    for (size_t i = 0; i<search->characters.count && * machine->steps_left> 0; i++) {
        advance_threads(machine, &search->waiting, search->characters.items[i], &search->threads);
        PUSH(machine->memory, search->threads, (uint32_t)kind);
        size_t size = search->threads.count * sizeof(uint32_t);
        map_slot *slot =
            map_insert(machine->memory, &search->seen, cvc_slice_at((const char *)search->threads.items, size));
        if (slot->number++ > 0)
            continue;
        uint32_t *kept = memcpy(arena_uninitialized(machine->memory, size), search->threads.items, size);
        slot->key = (const char *)kept;
        number_list threads = {kept, search->threads.count - 1, search->threads.count};
        PUSH(machine->memory, search->states, (search_state){threads, kind, parent, search->characters.items[i]});
    }
}

static witness_text text_leading_to(const witness_search *search, size_t index)
{
    const search_state *states = search->states.items;
    size_t length = 0;
    for (size_t at = index; at > 0; at = states[at].parent)
        length++;
    witness_text text = {NEW_ARRAY(search->machine.memory, uint32_t, length), length, length};
    for (size_t at = index; at > 0; at = states[at].parent)
        text.items[--length] = states[at].character;
    return text;
}

search_result find_witness(arena *memory, const pattern_demands *demands, size_t *steps_left, witness_text *found)
{
    witness_search search = {.machine = start_automaton(memory, demands, steps_left), .seen.exact = true};
    PUSH(memory, search.states, (search_state){.before = TEXT_EDGE});
    for (size_t i = 0; i<search.states.count && * steps_left> 0; i++) {
        if (follow_threads(&search.machine, &search.states.items[i], TEXT_EDGE, &search.waiting) == DEMANDS_MET) {
            *found = text_leading_to(&search, i);
            return SEARCH_FOUND;
        }
        add_next_states(&search, i, WORD_CHARACTER);
        add_next_states(&search, i, OTHER_CHARACTER);
    }
    return *steps_left > 0 ? SEARCH_NONE_EXISTS : SEARCH_GAVE_UP;
}

static bool holds_literal(const witness_text *text, const char *literal)
{
    for (size_t start = 0; start < text->count; start++) {
        size_t length = 0;
        while (literal[length] && start + length < text->count &&
               text->items[start + length] == (unsigned char)literal[length])
            length++;
        if (!literal[length])
            return true;
    }
    return !*literal;
}

bool matches_witness(arena *memory, const pattern_program *program, const witness_text *text, size_t *steps_left)
{
    spend_steps(steps_left, text->count / 4 + 1);
    if (!holds_literal(text, program->literal))
        return false;
    pattern_demands demands = {&(pattern_demand){program, true}, 1, 1};
    automaton machine = start_automaton(memory, &demands, steps_left);
    search_state state = {.before = TEXT_EDGE};
    waiting_list waiting = {0};
    for (size_t i = 0; i<text->count && * steps_left> 0; i++) {
        neighbour kind = neighbour_of(text->items[i]);
        if (follow_threads(&machine, &state, kind, &waiting) == DEMANDS_MET)
            return true;
        advance_threads(&machine, &waiting, text->items[i], &state.threads);
        state.before = kind;
    }
    return follow_threads(&machine, &state, TEXT_EDGE, &waiting) == DEMANDS_MET;
}

const pattern_program *program_for_text(arena *memory, const char *text)
{
    pattern_program *program = NEW(memory, pattern_program);
    program->literal = "";
    PUSH(memory, program->ops, (pattern_op){CVB_OP_ASSERT, CVB_AT_START, NULL});
    for (; *text; text++) {
        if ((unsigned char)*text >= 0x80)
            return NULL;
        uint32_t lower = (uint32_t)cvc_text_lower(*text);
        char_set *cases = NEW(memory, char_set);
        if (lower >= 'a' && lower <= 'z')
            PUSH(memory, *cases, (char_range){lower - 'a' + 'A', lower - 'a' + 'A'});
        PUSH(memory, *cases, (char_range){lower, lower});
        PUSH(memory, program->ops, (pattern_op){CVB_OP_CLASS, 0, cases});
    }
    PUSH(memory, program->ops, (pattern_op){CVB_OP_ASSERT, CVB_AT_END, NULL});
    PUSH(memory, program->ops, (pattern_op){CVB_OP_MATCH, 0, NULL});
    return program;
}

bool captures_only_digits(const pattern_program *program)
{
    enum { GROUP_START = 2, GROUP_END = 3 };
    bool is_inside = false;
    EACH(const pattern_op, op, program->ops) {
        if (op->code == CVB_OP_SAVE && (op->argument == GROUP_START || op->argument == GROUP_END))
            is_inside = op->argument == GROUP_START;
        char_range span = {'0', '9'};
        if (op->code == CVB_OP_CHAR)
            span = (char_range){op->argument, op->argument};
        else if (op->code == CVB_OP_CLASS && op->set->count > 0)
            span = (char_range){op->set->items[0].low, LAST(*op->set).high};
        if (is_inside && (span.low < '0' || span.high > '9'))
            return false;
    }
    assert(!is_inside);
    return true;
}
