/* Compiles each distinct pattern of the rules once, and compares conditions by what they mean. */
#include "model/model.h"

#include "base/caps.h"
#include "model/building.h"

/* More would not fit in a blob, even with narrow fields. */
enum { MOST_OPS = MAX_BLOB_SIZE / (CVB_OP_COLUMNS * sizeof(uint16_t)) };

static compiled_pattern *new_pattern(arena *memory, const condition *first_use)
{
    compiled_pattern *made = NEW(memory, compiled_pattern);
    made->first_use = first_use;
    made->compiles = compile_pattern(memory, first_use->operand, &made->program, &made->problem);
    return made;
}

/* Reports nothing, since a faulty rule matters only to those who check or store the rules. */
void compile_patterns(model *self)
{
    map by_text = {.exact = true};
    size_t op_count = 0;
    EACH(rule, item, self->rules) {
        EACH(condition, part, item->conditions) {
            if (!cvb_is_pattern(part->compare) || op_count > MOST_OPS)
                continue;
            map_slot *slot = map_insert(self->memory, &by_text, cvc_slice_of(part->operand));
            if (!slot->pointer) {
                compiled_pattern *made = slot->pointer = new_pattern(self->memory, part);
                op_count += made->program.ops.count;
            }
            part->pattern = slot->pointer;
        }
    }
    self->has_oversized_patterns = op_count > MOST_OPS;
}

static void report_pattern_fault(const model *self, const condition *part, place at)
{
    const compiled_pattern *pattern = part->pattern;
    if (pattern->compiles && pattern->first_use != part)
        return;
    const char *text = clipped(self->diags->memory, part->operand, 80);
    if (!pattern->compiles || self->dialect->reads_as_meant) {
        report(self->diags, CODE_BAD_PATTERN, at, "in the pattern '%s', %s", text, pattern->problem);
        return;
    }
    finding *found =
        report(self->diags, CODE_DEAD_PATTERN, at, "the pattern '%s' never matches: %s", text, pattern->problem);
    with_cure(self->diags, found, "a class holds single characters; for numbers write a choice, such as (8|9|10|11)");
}

static bool has_group(const pattern_program *program)
{
    EACH(const pattern_op, op, program->ops)
        if (op->code == CVB_OP_SAVE && op->argument == 2)
            return true;
    return false;
}

static void report_missing_group(const model *self, const rule *item)
{
    const condition *latest = NULL;
    EACH(const condition, part, item->conditions) {
        bool reads_group = !part->fact && part->compare >= CVB_SHORT_EQUAL;
        if (reads_group && latest && latest->pattern->compiles && !has_group(&latest->pattern->program))
            report(self->diags, CODE_BAD_RULE, item->at,
                   "this rule is malformed: $1 needs a group in parentheses, and the pattern '%s' has none",
                   clipped(self->diags->memory, latest->operand, 80));
        if (part->pattern)
            latest = part;
    }
}

void report_rule_faults(const model *self)
{
    EACH(const rule, item, self->rules) {
        if (item->problem)
            report(self->diags, CODE_BAD_RULE, item->at, "this rule is malformed: %s", item->problem);
        report_missing_group(self, item);
        EACH(const condition, part, item->conditions)
            if (part->pattern && part->pattern->problem)
                report_pattern_fault(self, part, item->at);
    }
    if (self->has_oversized_patterns)
        report_oversized_blob(self);
}

/* An absent fact is the empty text, which comes before any other. */
static bool holds_when_absent(const condition *part)
{
    return part->compare < CVB_REGEX && cvb_order_fits(part->compare, *part->operand ? -1 : 0);
}

static bool asks_for_less(const condition *part)
{
    bool has_fallback = part->fact && (same_name(part->fact, "Hardware") || same_name(part->fact, "Chipset"));
    return part->fact && !has_fallback && *part->operand && holds_when_absent(part) &&
           !cvb_order_fits(part->compare, 1);
}

static void warn_of_absent_facts_in(const model *self, const rule *item)
{
    map needed = {0};
    EACH(const condition, part, item->conditions)
        if (part->fact && !holds_when_absent(part))
            map_add(self->diags->memory, &needed, part->fact);
    EACH(const condition, part, item->conditions) {
        if (!asks_for_less(part) || !map_add(self->diags->memory, &needed, part->fact))
            continue;
        finding *found = report_about(self->diags, CODE_ABSENT_FACT, item->at, part->fact,
                                      "this rule also fits a device that gives no %s: an absent fact is less than '%s'",
                                      part->fact, clipped(self->diags->memory, part->operand, 80));
        with_cure(self->diags, found,
                  "write a short rule, which fails on an absent fact: +MatchProfile=%s if %s %s %s%s",
                  item->profile_name, part->fact, cvb_order_fits(part->compare, 0) ? "<=" : "<", part->operand,
                  item->conditions.count > 1 ? " and ..." : "");
    }
}

void warn_of_absent_facts(const model *self)
{
    EACH(const rule, item, self->rules)
        if (self->dialect->has_plain_rule_sections && !item->problem)
            warn_of_absent_facts_in(self, item);
}

void report_oversized_blob(const model *self)
{
    finding *found = report(self->diags, CODE_LIMIT, NOWHERE, "the blob for %s is larger than the limit of %d MiB",
                            self->platform->name, MAX_BLOB_SIZE / MEBIBYTE);
    with_cure(self->diags, found, "keep fewer profiles with --profile");
}

static void add_in_lower_case(buffer *out, const char *text)
{
    for (; *text; text++)
        buffer_add_char(out, (char)cvc_text_lower(*text));
}

/* How much of the operand's start is compared in its own letter case: a whole pattern, or a hash's salt. */
static size_t exact_length(cvb_compare compare, const char *operand)
{
    if (cvb_is_pattern(compare))
        return strlen(operand);
    bool has_salt = compare == CVB_HASH && strchr(operand, '|');
    return has_salt ? strcspn(operand, "|") : 0;
}

void add_condition_meaning(buffer *out, const char *fact, cvb_compare compare, const char *operand)
{
    size_t exact = exact_length(compare, operand);
    add_in_lower_case(out, fact ? fact : "");
    buffer_add_format(out, " %d %zu %.*s", (int)compare, strlen(operand), (int)exact, operand);
    add_in_lower_case(out, operand + exact);
}
