/* Gives each finding its final severity, sets aside those that are excused, and groups the rest by cause. */
#include "base/findings/triage.h"

#include "base/findings/waivers.h"

static int compare_findings(const void *left_item, const void *right_item)
{
    const finding *left = *(finding *const *)left_item;
    const finding *right = *(finding *const *)right_item;
    if (left->severity != right->severity)
        return left->severity < right->severity ? -1 : 1;
    int order = strcmp(left->at.file ? left->at.file->path : "", right->at.file ? right->at.file->path : "");
    if (order != 0)
        return order;
    if (left->at.line != right->at.line)
        return left->at.line < right->at.line ? -1 : 1;
    return (left->order > right->order) - (left->order < right->order);
}

static severity chosen_severity(const diagnostics *diags, code which, severity reported)
{
    if (diags->has_severity[which])
        return diags->severities[which];
    /* To `check`, a warning is a line that fails, and a doubt about our own answer is none. */
    bool is_doubt = CODES[which].class == CLASS_CAVEAT && !has_trait(which, WARNS_IN_CHECK);
    return diags->is_checking && is_doubt ? SEVERITY_NOTE : reported;
}

static severity severity_of(const diagnostics *diags, const finding *found)
{
    return found->is_fatal ? found->severity : chosen_severity(diags, found->code, found->severity);
}

/* Of the findings that came after the most that are kept. */
static severity severity_of_dropped(const diagnostics *diags, code which)
{
    return diags->dropped[which] > 0 ? chosen_severity(diags, which, default_severity(which)) : SEVERITY_OFF;
}

static bool is_left_to_engine(const diagnostics *diags, const finding *found)
{
    bool is_always_shown = found->is_fatal || CODES[found->code].class == CLASS_GATE ||
                           (!diags->is_checking && qualifies_answer(found->code));
    return is_engine_only(found) && !diags->shows_engine && !is_always_shown;
}

bool has_errors(session *run)
{
    const diagnostics *diags = &run->diags;
    if (diags->fatal_count > 0)
        return true;
    EACH(finding *const, item, diags->findings)
        if (severity_of(diags, *item) == SEVERITY_ERROR && !is_left_to_engine(diags, *item) &&
            !is_waived(&run->arena, *item))
            return true;
    for (int i = 0; i < CODE_COUNT && diags->findings.count > 0; i++)
        if (severity_of_dropped(diags, (code)i) == SEVERITY_ERROR)
            return true;
    return false;
}

/* A dropped finding was never tried against the excuses, so it must not pass because all that were kept did. */
static void refuse_unjudged(session *run, finding_list *shown)
{
    bool is_shown[CODE_COUNT] = {0};
    EACH(finding *const, item, *shown)
        is_shown[(*item)->code] |= (*item)->severity < SEVERITY_NOTE;
    severity mildest_failure = run->diags.is_checking ? SEVERITY_WARNING : SEVERITY_ERROR;
    for (int i = 0; i < CODE_COUNT; i++) {
        if (is_shown[i] || severity_of_dropped(&run->diags, (code)i) > mildest_failure)
            continue;
        finding *refusal = NEW(&run->arena, finding);
        *refusal = (finding){.code = CODE_LIMIT,
                             .severity = SEVERITY_ERROR,
                             .is_fatal = true,
                             .subject = "",
                             .message = arena_format(
                                 &run->arena,
                                 "there are more than the limit of %d findings of '%s', so the rest cannot be excused",
                                 MOST_KEPT_PER_CODE, CODES[i].name),
                             .cure = "mend some, or turn the code off under `severities:` in cvarc.yaml"};
        PUSH(&run->arena, *shown, refusal);
    }
}

void choose_shown(session *run, triage *findings)
{
    findings->shown.count = 0;
    EACH(finding *const, item, findings->unexcused)
        if (!(*item)->whole || (*item)->whole->is_excused)
            PUSH(&run->arena, findings->shown, *item);
    refuse_unjudged(run, &findings->shown);
    SORT(findings->shown, compare_findings);
    memset(findings->counts, 0, sizeof findings->counts);
    EACH(finding *const, item, findings->shown)
        findings->counts[(*item)->severity]++;
}

triage judge_findings(session *run)
{
    diagnostics *diags = &run->diags;
    triage result = {0};
    EACH(finding *, item, diags->findings) {
        finding *found = *item;
        found->severity = severity_of(diags, found);
        if (found->severity == SEVERITY_OFF)
            continue;
        if (is_left_to_engine(diags, found)) {
            found->is_excused = true;
            result.in_engine += !found->whole;
            continue;
        }
        found->is_excused = is_waived(&run->arena, found);
        result.waived += found->is_excused;
        if (!found->is_excused)
            PUSH(&run->arena, result.unexcused, found);
    }
    SORT(result.unexcused, compare_findings);
    if (diags->findings.count > 0)
        choose_shown(run, &result);
    return result;
}

void forget_findings(session *run)
{
    run->diags.findings.count = 0;
}

triage take_findings(session *run)
{
    triage result = judge_findings(run);
    forget_findings(run);
    return result;
}

finding_list take_remarks(session *run)
{
    triage all = take_findings(run);
    finding_list remarks = {0};
    EACH(finding *, item, all.shown)
        if ((*item)->severity != SEVERITY_NOTE || qualifies_answer((*item)->code))
            PUSH(&run->arena, remarks, *item);
    return remarks;
}

/* Findings have one cause if their check says so, or if they say the very same. */
static cvc_slice key_of_cause(arena *memory, const finding *found, size_t position)
{
    /* Each error has to be mended by itself, and only a line can be listed by its number. */
    if (found->severity == SEVERITY_ERROR || found->at.line == 0)
        return cvc_slice_of(arena_format(memory, "%zu", position));
    const char *words = found->cause;
    if (!words)
        words = arena_format(memory, "%s\n%s", found->message, found->cure ? found->cure : "");
    return cvc_slice_of(arena_format(memory, "%d %d %s", (int)found->code, (int)found->severity, words));
}

cause_list group_by_cause(arena *memory, const finding_list *findings)
{
    VECTOR(finding_list *) causes = {0};
    map by_key = {.exact = true};
    for (size_t i = 0; i < findings->count; i++) {
        finding_list *cause = MAP_OBJECT(memory, &by_key, key_of_cause(memory, findings->items[i], i), finding_list);
        if (cause->count == 0)
            PUSH(memory, causes, cause);
        PUSH(memory, *cause, findings->items[i]);
    }

    cause_list ordered = {0};
    for (int rank = 0; rank < 2 * SEVERITY_OFF; rank++) {
        EACH(finding_list *const, cause, causes) {
            const finding *first = (*cause)->items[0];
            if (2 * (int)first->severity + has_trait(first->code, OF_DESIGN) == rank)
                PUSH(memory, ordered, **cause);
        }
    }
    return ordered;
}
