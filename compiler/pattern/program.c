/* Generates the matcher's ops from a pattern's terms. */
#include "pattern/program.h"

#include "base/str.h"

typedef struct generator {
    arena *memory;
    pattern_program *program;
    size_t work; /* Also counts terms that yield no op, which repeats can multiply just as well. */
} generator;

static void generate(generator *coder, const term *item);

static bool is_full(const generator *coder)
{
    return coder->program->ops.count > CVB_MAX_PATTERN_OPS || coder->work > 16 * CVB_MAX_PATTERN_OPS;
}

static uint32_t here(const generator *coder)
{
    return (uint32_t)coder->program->ops.count;
}

static uint32_t emit(generator *coder, cvb_op code, uint32_t argument)
{
    PUSH(coder->memory, coder->program->ops, (pattern_op){code, argument, NULL});
    return here(coder) - 1;
}

/* Ops that wait for the same target are chained through their arguments, each holding the one before it plus one. */
static void point_here(generator *coder, uint32_t chain)
{
    while (chain > 0) {
        pattern_op *op = &coder->program->ops.items[chain - 1];
        chain = op->argument;
        op->argument = here(coder);
    }
}

static bool is_one_char(const term *item)
{
    return item->kind == TERM_SET && item->set.count == 1 && item->set.items[0].low == item->set.items[0].high;
}

static bool can_match_nothing(const term *item)
{
    if (item->kind == TERM_SET || (item->kind == TERM_REPEAT && item->min == 0))
        return item->kind != TERM_SET;
    bool any = false;
    bool all = true;
    for (const term *child = item->first_child; child; child = child->next) {
        bool empty = can_match_nothing(child);
        any |= empty;
        all &= empty;
    }
    return item->kind == TERM_CHOICE ? any : all;
}

static void generate_choice(generator *coder, const term *item)
{
    uint32_t exits = 0;
    for (const term *child = item->first_child; child && !is_full(coder); child = child->next) {
        uint32_t to_next = child->next ? emit(coder, CVB_OP_TRY_NEXT, 0) + 1 : 0;
        generate(coder, child);
        if (child->next)
            exits = emit(coder, CVB_OP_JUMP, exits) + 1;
        point_here(coder, to_next);
    }
    point_here(coder, exits);
}

/* A round of a loop that consumes nothing ends the loop, as in ICU. So a body that can do that is entered through a
 * second copy, which leaves for the first at any op that consumes, and otherwise runs out at the loop's end. */
static void append_idle_copy(generator *coder, uint32_t start, uint32_t end)
{
    uint32_t shift = here(coder) - start;
    for (uint32_t at = start; at < end && !is_full(coder); at++) {
        pattern_op op = coder->program->ops.items[at];
        if (op.code == CVB_OP_CHAR || op.code == CVB_OP_CLASS)
            emit(coder, CVB_OP_JUMP, at);
        else
            emit(coder, op.code, op.argument + (op.code >= CVB_OP_JUMP && op.code <= CVB_OP_TRY_TARGET ? shift : 0));
    }
}

static void generate_loop(generator *coder, const term *item, bool needs_one_round)
{
    cvb_op enter = item->is_lazy ? CVB_OP_TRY_TARGET : CVB_OP_TRY_NEXT;
    cvb_op again = item->is_lazy ? CVB_OP_TRY_NEXT : CVB_OP_TRY_TARGET;
    uint32_t exits = needs_one_round ? 0 : emit(coder, enter, 0) + 1;
    bool can_idle = can_match_nothing(item->first_child);
    uint32_t to_idle_copy = can_idle ? emit(coder, CVB_OP_JUMP, 0) + 1 : 0;
    uint32_t start = here(coder);
    generate(coder, item->first_child);
    uint32_t end = here(coder);
    if (can_idle) {
        exits = emit(coder, enter, exits) + 1;
        point_here(coder, to_idle_copy);
        append_idle_copy(coder, start, end);
    } else {
        emit(coder, again, start);
    }
    point_here(coder, exits);
}

static void generate_repeat(generator *coder, const term *item)
{
    bool loops = item->max == UNBOUNDED;
    for (int32_t i = loops ? 1 : 0; i < item->min && !is_full(coder); i++)
        generate(coder, item->first_child);
    if (loops)
        generate_loop(coder, item, item->min > 0);
    uint32_t exits = 0;
    for (int32_t i = item->min; i < item->max && !is_full(coder); i++) {
        exits = emit(coder, item->is_lazy ? CVB_OP_TRY_TARGET : CVB_OP_TRY_NEXT, exits) + 1;
        generate(coder, item->first_child);
    }
    point_here(coder, exits);
}

static void generate(generator *coder, const term *item)
{
    coder->work++;
    if (is_one_char(item)) {
        emit(coder, CVB_OP_CHAR, item->set.items[0].low);
    } else if (item->kind == TERM_SET) {
        PUSH(coder->memory, coder->program->ops, (pattern_op){CVB_OP_CLASS, 0, &item->set});
    } else if (item->kind == TERM_ASSERT) {
        emit(coder, CVB_OP_ASSERT, item->number);
    } else if (item->kind == TERM_CHOICE) {
        generate_choice(coder, item);
    } else if (item->kind == TERM_REPEAT) {
        generate_repeat(coder, item);
    } else {
        if (item->kind == TERM_CAPTURE)
            emit(coder, CVB_OP_SAVE, 2 * item->number);
        for (const term *child = item->first_child; child && !is_full(coder); child = child->next)
            generate(coder, child);
        if (item->kind == TERM_CAPTURE)
            emit(coder, CVB_OP_SAVE, 2 * item->number + 1);
    }
}

/* Finds the longest run of plain ASCII characters outside all choices and repeats. */
static void find_literal(const term *item, buffer *run, buffer *longest)
{
    if (item->kind == TERM_SEQUENCE || item->kind == TERM_CAPTURE) {
        for (const term *child = item->first_child; child; child = child->next)
            find_literal(child, run, longest);
    } else if (is_one_char(item) && item->set.items[0].low > 0 && item->set.items[0].low < 0x80) {
        buffer_add_char(run, (char)item->set.items[0].low);
    } else {
        if (run->count > longest->count)
            *longest = *run;
        *run = (buffer){.memory = run->memory};
    }
}

bool compile_pattern(arena *memory, const char *text, pattern_program *out, const char **problem)
{
    *out = (pattern_program){0};
    const term *root = parse_pattern(memory, text, problem);
    if (!root)
        return false;
    /* The ops grow in scratch memory, since a short pattern can have thousands and still fail. */
    arena scratch = {0};
    pattern_program draft = {0};
    generator coder = {&scratch, &draft, 0};
    generate(&coder, root);
    emit(&coder, CVB_OP_MATCH, 0);
    bool fits = !is_full(&coder);
    if (fits) {
        RESERVE(memory, out->ops, draft.ops.count);
        EACH(const pattern_op, op, draft.ops)
            PUSH(memory, out->ops, *op);
    }
    arena_free(&scratch);
    if (!fits) {
        *problem = arena_format(memory, "it compiles to more than the limit of %d ops", CVB_MAX_PATTERN_OPS);
        return false;
    }
    buffer run = {.memory = memory};
    buffer longest = {.memory = memory};
    find_literal(root, &run, &longest);
    out->literal = buffer_text(run.count > longest.count ? &run : &longest);
    return true;
}
