/* Runs compiled patterns. All ways through a program advance together, a character at a time and in order of
 * preference, and no two stand at the same op. That finds what a backtracking matcher would, in time proportional to
 * the text times the program. */
#include "rules/pattern.h"

#include "rules/format.h"

typedef struct thread_list {
    cvc_pattern_thread *threads;
    uint32_t count;
} thread_list;

typedef struct pattern_machine {
    const cvc_blob *blob;
    uint32_t first_op, group;
    cvc_slice text;
    uint32_t *reached_at; /* For each op, one more than the last position at which a thread got there. */
    cvc_pattern_thread *stack;
} pattern_machine;

size_t cvc_pattern_decode(cvc_slice text, uint32_t *code_point)
{
    unsigned char lead = (unsigned char)text.start[0];
    *code_point = lead < 0x80 ? lead : 0xFFFD;
    size_t length = 1U + (lead >= 0xC2) + (lead >= 0xE0) + (lead >= 0xF0);
    if (length == 1 || length > text.length || lead > 0xF4)
        return 1;
    uint32_t decoded = lead & (0x7FU >> length);
    for (size_t i = 1; i < length; i++) {
        unsigned char next = (unsigned char)text.start[i];
        if ((next & 0xC0) != 0x80)
            return 1;
        decoded = decoded << 6 | (next & 0x3FU);
    }
    if (decoded > 0x10FFFF)
        return 1;
    *code_point = decoded;
    return length;
}

/* At the end, or before a line end that is the last thing in the text. */
static bool is_at_line_end(cvc_slice text, size_t at)
{
    cvc_slice rest = cvc_slice_from(text, at);
    if (rest.length == 1 && rest.start[0] == '\n' && at > 0 && text.start[at - 1] == '\r')
        return false;
    return rest.length == 0 || (rest.length == 1 && rest.start[0] >= '\n' && rest.start[0] <= '\r') ||
           cvc_text_equals(rest, "\r\n");
}

static bool assertion_holds(cvc_slice text, size_t at, uint32_t assertion)
{
    if (assertion == CVB_AT_START)
        return at == 0;
    if (assertion == CVB_AT_END)
        return at == text.length;
    if (assertion == CVB_AT_LINE_END)
        return is_at_line_end(text, at);
    bool word_before = at > 0 && cvc_text_is_word(text.start[at - 1]);
    bool word_after = at < text.length && cvc_text_is_word(text.start[at]);
    return (word_before != word_after) == (assertion == CVB_AT_WORD_EDGE);
}

/* Follows a thread through every op that consumes nothing, and lists each place where it has to wait. */
static void add_thread(const pattern_machine *machine, thread_list *list, cvc_pattern_thread thread, uint32_t at)
{
    uint32_t depth = 0;
    for (bool alive = true; alive || depth > 0;) {
        if (!alive)
            thread = machine->stack[--depth];
        alive = machine->reached_at[thread.op] != at + 1;
        if (!alive)
            continue;
        machine->reached_at[thread.op] = at + 1;

        uint32_t code = cvb_field(machine->blob, CVB_OPS, machine->first_op + thread.op, CVB_OP_CODE);
        uint32_t argument = cvb_field(machine->blob, CVB_OPS, machine->first_op + thread.op, CVB_OP_ARGUMENT);
        uint32_t next = thread.op + 1;
        if (code == CVB_OP_JUMP) {
            next = argument;
        } else if (code == CVB_OP_TRY_NEXT || code == CVB_OP_TRY_TARGET) {
            machine->stack[depth] = thread;
            machine->stack[depth++].op = code == CVB_OP_TRY_NEXT ? argument : next;
            next = code == CVB_OP_TRY_NEXT ? next : argument;
        } else if (code == CVB_OP_SAVE) {
            if (argument / 2 == machine->group)
                *(argument % 2 ? &thread.end : &thread.start) = at;
        } else if (code == CVB_OP_ASSERT) {
            alive = assertion_holds(machine->text, at, argument);
        } else {
            list->threads[list->count++] = thread;
            alive = false;
        }
        thread.op = next;
    }
}

static bool class_has(const cvc_blob *blob, uint32_t index, uint32_t code_point)
{
    uint32_t first = cvb_field(blob, CVB_CLASSES, index, CVB_FIRST);
    for (uint32_t range = first, end = first + cvb_field(blob, CVB_CLASSES, index, CVB_LENGTH); range < end; range++)
        if (code_point <= cvb_field(blob, CVB_RANGES, range, CVB_RANGE_HIGH))
            return code_point >= cvb_field(blob, CVB_RANGES, range, CVB_RANGE_LOW);
    return false;
}

/* Moves the threads over the character of `width` bytes at `at`. A match cuts off the less preferred ones. */
static bool advance(const pattern_machine *machine, const thread_list *from, thread_list *to, uint32_t at,
                    uint32_t *width, cvc_pattern_thread *match)
{
    uint32_t code_point = 0;
    *width =
        at < machine->text.length ? (uint32_t)cvc_pattern_decode(cvc_slice_from(machine->text, at), &code_point) : 0;
    to->count = 0;
    for (uint32_t i = 0; i < from->count; i++) {
        cvc_pattern_thread thread = from->threads[i];
        uint32_t code = cvb_field(machine->blob, CVB_OPS, machine->first_op + thread.op, CVB_OP_CODE);
        uint32_t argument = cvb_field(machine->blob, CVB_OPS, machine->first_op + thread.op, CVB_OP_ARGUMENT);
        if (code == CVB_OP_MATCH) {
            *match = thread;
            return true;
        }
        thread.op++;
        if (*width > 0 &&
            (code == CVB_OP_CHAR ? argument == code_point : class_has(machine->blob, argument, code_point)))
            add_thread(machine, to, thread, at + *width);
    }
    return false;
}

/* Most rules fail on a run of plain characters that every match must hold. */
static bool holds_literal(cvc_slice text, const char *literal)
{
    size_t length = strlen(literal);
    while (length > 0 && text.length >= length) {
        const char *found = (const char *)memchr(text.start, literal[0], text.length - length + 1);
        if (!found || memcmp(found, literal, length) == 0)
            return found != NULL;
        text = cvc_slice_from(text, (size_t)(found - text.start) + 1);
    }
    return length == 0;
}

bool cvc_pattern_search(const cvc_blob *blob, uint32_t pattern, cvc_slice text, uint32_t group, void *scratch,
                        cvc_slice *capture)
{
    if (text.length >= UINT32_MAX || !holds_literal(text, cvb_text(blob, CVB_PATTERNS, pattern, CVB_PATTERN_LITERAL)))
        return false;

    size_t ops = cvb_field(blob, CVB_PATTERNS, pattern, CVB_LENGTH);
    uint32_t *marks = (uint32_t *)(void *)((char *)scratch + (0 - (uintptr_t)scratch) % sizeof(uint32_t));
    cvc_pattern_thread *threads = (cvc_pattern_thread *)(void *)(marks + ops);
    pattern_machine machine = {blob, cvb_field(blob, CVB_PATTERNS, pattern, CVB_FIRST), group, text, marks, threads};
    thread_list lists[2] = {{threads + ops, 0}, {threads + 2 * ops, 0}};
    memset(marks, 0, ops * sizeof *marks);

    const cvc_pattern_thread fresh = {0, 0, 0};
    cvc_pattern_thread match = fresh;
    bool matched = false;
    for (uint32_t at = 0, width = 1, now = 0; width > 0 && (!matched || lists[now].count > 0); at += width, now ^= 1) {
        if (!matched)
            add_thread(&machine, &lists[now], fresh, at);
        matched = advance(&machine, &lists[now], &lists[now ^ 1], at, &width, &match) || matched;
    }
    if (matched)
        *capture = cvc_slice_at(text.start + match.start, match.end > match.start ? match.end - match.start : 0);
    return matched;
}
