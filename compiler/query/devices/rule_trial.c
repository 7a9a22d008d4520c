/* Asks the runtime how a blob's rules fare on a device, and puts that in words. */
#include "query/devices/rule_trial.h"

enum { LONGEST_COMPARED = 80 };

rulebook open_rulebook(arena *memory, const cvc_blob *blob, const model *baked_from)
{
    return (rulebook){memory, blob, baked_from, cvb_count(blob, CVB_RULES),
                      arena_uninitialized(memory, cvc_blob_scratch_size(blob))};
}

place place_of_rule(const rulebook *book, uint32_t index)
{
    cvc_rule_info info;
    if (book->model)
        return book->model->rules.items[index].at;
    cvc_blob_rule(book->blob, index, &info);
    return info.file ? (place){source_named(book->memory, info.file), info.line} : NOWHERE;
}

bool match_facts(diagnostics *diags, const rulebook *book, const fact_list *facts, place at, cvc_match *match)
{
    size_t scratch_size = cvc_blob_scratch_size(book->blob);
    if (cvc_blob_match(book->blob, facts->items, facts->count, book->scratch, scratch_size, match) == CVC_OK)
        return true;
    report(diags, CODE_UNKNOWN_NAME, at,
           "the command line or the fact Profile names a profile that this platform lacks");
    return false;
}

rule_trial try_rule(const rulebook *book, uint32_t index, const fact_list *facts)
{
    cvc_rule_info info;
    cvc_profile_info target;
    cvc_blob_rule(book->blob, index, &info);
    cvc_blob_profile(book->blob, info.profile, &target);
    rule_trial trial = {.profile = target.name, .rule = index, .condition_count = info.condition_count};
    cvc_blob_try_rule(book->blob, index, facts->items, facts->count, book->scratch, cvc_blob_scratch_size(book->blob),
                      &trial.held);
    return trial;
}

static const char *given_text(const fact_list *facts, const char *name)
{
    const char *text = NULL;
    EACH(const cvc_fact, fact, *facts)
        text = name && same_name(fact->name, name) ? fact->text : text;
    return text;
}

/* How many pairs of neighbouring characters of `text` are in `operand` too. */
static size_t resemblance(const char *text, const char *operand)
{
    cvc_slice within = cvc_slice_of(operand);
    within.length = within.length < LONGEST_COMPARED ? within.length : LONGEST_COMPARED;
    size_t shared = 0;
    for (size_t i = 0; text && i < LONGEST_COMPARED && text[i] && text[i + 1]; i++)
        shared += cvc_text_contains(within, cvc_slice_at(text + i, 2));
    return shared;
}

bool nearest_rule(const rulebook *book, const fact_list *facts, rule_trial *nearest)
{
    size_t best = 0;
    for (uint32_t index = 0; index < book->count; index++) {
        rule_trial trial = try_rule(book, index, facts);
        cvc_condition_info failed;
        size_t score = 1 + (size_t)trial.held * (LONGEST_COMPARED + 1);
        if (cvc_blob_condition(book->blob, index, trial.held, &failed) == CVC_OK)
            score += resemblance(given_text(facts, failed.fact), failed.operand);
        if (score > best) {
            best = score;
            *nearest = trial;
        }
    }
    return best > 0;
}

const char *condition_text(const rulebook *book, uint32_t rule_index, uint32_t index, const fact_list *facts)
{
    cvc_condition_info info;
    cvc_blob_condition(book->blob, rule_index, index, &info);
    const char *text = given_text(facts, info.fact);
    const char *left = "the captured text";
    if (info.fact)
        left = text ? arena_format(book->memory, "%s '%s'", info.fact, clipped(book->memory, text, 60))
                    : arena_format(book->memory, "%s (not given)", info.fact);
    return arena_format(book->memory, "%s %s '%s'", left, info.comparison, info.operand);
}
