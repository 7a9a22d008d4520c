#include "check/triage.h"

#include "base/json.h"
#include "format.h"

enum { BASELINE_VERSION = 1, FARTHEST_HEADER = 2000, FARTHEST_WAIVER = 1000 };

/* Early baselines lack this key. They list no parts, so there an entry excuses the parts of its finding too. */
#define LISTS_PARTS_KEY "lists_every_line"

/* The codes of a comment such as "; cvarc: allow sticky-member, option-locked -- why". */
static bool waiver_codes(cvc_slice line, cvc_slice *codes)
{
    line = cvc_text_trim(line);
    if (line.length == 0 || !strchr(";#", line.start[0]))
        return false;
    line = cvc_text_trim(cvc_slice_from(line, 1));
    if (!cvc_text_starts_with(line, "cvarc:"))
        return false;
    line = cvc_text_trim(cvc_slice_from(line, strlen("cvarc:")));
    *codes = cvc_text_starts_with(line, "allow ") ? cvc_slice_from(line, strlen("allow ")) : cvc_slice_of("");
    return true;
}

/* The list ends at the first code without a comma after it. */
static const char *next_code(arena *memory, cvc_slice *codes)
{
    cvc_slice item;
    cvc_slice word;
    cvc_text_cut(codes, ',', &item);
    if (!cvc_text_next_word(&item, &word))
        return NULL;
    if (cvc_text_trim(item).length > 0)
        codes->length = 0;
    return arena_copy(memory, word);
}

static bool is_waived_at(arena *memory, code which, place at)
{
    for (uint32_t start = at.line; at.line > 1 && start - at.line < FARTHEST_WAIVER; at.line--) {
        cvc_slice above = cvc_text_trim(source_line(memory, (place){at.file, at.line - 1}));
        cvc_slice codes = cvc_slice_of("");
        if (!waiver_codes(above, &codes) && (above.length == 0 || !strchr(";#", above.start[0])))
            return false;
        for (const char *name; (name = next_code(memory, &codes)) != NULL;)
            if (same_name(name, CODES[which].name))
                return true;
    }
    return false;
}

static void check_waiver(session *run, place at)
{
    cvc_slice codes;
    if (!waiver_codes(source_line(&run->arena, at), &codes))
        return;
    const char *name = next_code(&run->arena, &codes);
    if (!name)
        with_cure(&run->diags, report(&run->diags, CODE_BAD_WAIVER, at, "this waiver names no code"),
                  "write `; cvarc: allow CODE`");
    for (code which; name; name = next_code(&run->arena, &codes)) {
        if (!code_from_name(name, &which))
            report(&run->diags, CODE_BAD_WAIVER, at, "there is no diagnostic code '%s'%s", name,
                   did_you_mean(&run->arena, nearest_code_name(name)));
        else if (CODES[which].class <= CLASS_ERROR)
            report(&run->diags, CODE_BAD_WAIVER, at, "'%s' means that there is no result, so it cannot be waived",
                   name);
    }
}

void check_waivers(session *run)
{
    EACH(source *, item, run->sources) {
        source *file = *item;
        if (file->is_engine || !strstr(file->text.start, "cvarc:"))
            continue;
        source_line(&run->arena, (place){file, 1});
        for (uint32_t line = 1; line <= file->line_starts.count; line++)
            check_waiver(run, (place){file, line});
    }
}

static int compare_findings(const void *a, const void *b)
{
    const finding *left = *(finding *const *)a;
    const finding *right = *(finding *const *)b;
    if (left->severity != right->severity)
        return left->severity < right->severity ? -1 : 1;
    int order = strcmp(left->at.file ? left->at.file->path : "", right->at.file ? right->at.file->path : "");
    if (order != 0 || left->at.line != right->at.line)
        return order != 0 ? order : (left->at.line > right->at.line) - (left->at.line < right->at.line);
    return (left->order > right->order) - (left->order < right->order);
}

static severity chosen_severity(const diagnostics *diags, code which, severity reported)
{
    if (diags->has_severity[which])
        return diags->severities[which];
    /* To `check`, a warning is a line that fails, and a doubt about our own answer is none. */
    bool is_doubt = CODES[which].class == CLASS_CAVEAT && which != CODE_UNKNOWN_GROUP;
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

static bool is_waived(arena *memory, const finding *found)
{
    return !found->is_fatal &&
           (is_waived_at(memory, found->code, found->at) || is_waived_at(memory, found->code, found->other));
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
                             .message = arena_format(
                                 &run->arena,
                                 "there are more than the limit of %d findings of '%s', so the rest cannot be excused",
                                 MOST_KEPT_PER_CODE, CODES[i].name),
                             .cure = "mend some, or turn the code off under `severities:` in cvarc.yaml"};
        PUSH(&run->arena, *shown, refusal);
    }
}

static void choose_shown(session *run, triage *findings)
{
    findings->shown.count = 0;
    EACH(finding *const, item, findings->unexcused)
        if (!(*item)->whole || (*item)->whole->is_excused)
            PUSH(&run->arena, findings->shown, *item);
    refuse_unjudged(run, &findings->shown);
    SORT(findings->shown, compare_findings);
}

triage take_findings(session *run)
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
    diags->findings.count = 0;
    return result;
}

/* What a baseline knows of a finding: everything but its line number. */
typedef struct fingerprint {
    const char *code, *file, *section, *text;
} fingerprint;

static fingerprint fingerprint_of(arena *memory, const finding *found)
{
    place at = found->at;
    fingerprint print = {CODES[found->code].name, at.file ? at.file->origin : "", "", ""};
    print.text = at.line > 0 ? arena_copy(memory, cvc_text_trim(source_line(memory, at))) : "";
    for (; at.line > 0 && found->at.line - at.line < FARTHEST_HEADER && !*print.section; at.line--) {
        cvc_slice line = cvc_text_trim(source_line(memory, at));
        print.section = cvc_text_starts_with(line, "[") ? arena_copy(memory, line) : "";
    }
    return print;
}

static cvc_slice key_of(arena *memory, fingerprint print)
{
    return cvc_slice_of(arena_format(memory, "%s\n%s\n%s\n%s", print.code, print.file, print.section, print.text));
}

const char *fingerprint_hash(arena *memory, const finding *found)
{
    cvc_slice key = key_of(memory, fingerprint_of(memory, found));
    return arena_format(memory, "%016llx",
                        (unsigned long long)cvc_format_xxh64((const unsigned char *)key.start, key.length, 0));
}

static bool belongs_in_baseline(const finding *found)
{
    return !found->is_fatal && found->severity != SEVERITY_NOTE;
}

const char *baseline_text(arena *memory, const finding_list *findings)
{
    cJSON *root = json_object(NULL, NULL);
    json_count(root, "cvarc_baseline", BASELINE_VERSION);
    json_bool(root, LISTS_PARTS_KEY, true);
    cJSON *array = json_array(root, "findings");
    EACH(finding *const, item, *findings) {
        if (!belongs_in_baseline(*item))
            continue;
        fingerprint print = fingerprint_of(memory, *item);
        cJSON *entry = json_object(array, NULL);
        json_text(entry, "code", print.code);
        json_text(entry, "file", print.file);
        json_text(entry, "section", print.section);
        json_text(entry, "text", print.text);
    }
    return json_finish(memory, root, true);
}

static const char *text_field(const cJSON *object, const char *key)
{
    const char *text = cJSON_GetStringValue(cJSON_GetObjectItem(object, key));
    return text ? text : "";
}

typedef struct baseline {
    map counts; /* Of the entries not yet used, by fingerprint. */
    bool lists_parts;
} baseline;

static void read_baseline(session *run, source *file, baseline *known)
{
    const char *end = NULL;
    cJSON *root = cJSON_ParseWithOpts(file->text.start, &end, true);
    const cJSON *version = cJSON_GetObjectItem(root, "cvarc_baseline");
    const cJSON *entries = cJSON_GetObjectItem(root, "findings");
    place at = {file, 1};
    for (const char *c = file->text.start; !root && end && c < end; c++)
        at.line += *c == '\n';
    if (!cJSON_IsNumber(version) || !cJSON_IsArray(entries))
        with_cure(&run->diags,
                  report(&run->diags, CODE_BAD_INPUT, at,
                         root ? "this is not a baseline" : "the baseline is not valid JSON here"),
                  "write it with `cvarc check --write-baseline`");
    else if (version->valueint > BASELINE_VERSION)
        report(&run->diags, CODE_BAD_INPUT, at, "this baseline has a newer format than this cvarc knows");
    for (const cJSON *entry = entries ? entries->child : NULL; entry; entry = entry->next) {
        fingerprint print = {text_field(entry, "code"), text_field(entry, "file"), text_field(entry, "section"),
                             text_field(entry, "text")};
        map_insert(&run->arena, &known->counts, key_of(&run->arena, print))->number++;
    }
    known->lists_parts = cJSON_IsTrue(cJSON_GetObjectItem(root, LISTS_PARTS_KEY));
    cJSON_Delete(root);
}

static bool use_entry(arena *memory, baseline *known, const finding *found)
{
    if (!belongs_in_baseline(found))
        return false;
    map_slot *slot = map_insert(memory, &known->counts, key_of(memory, fingerprint_of(memory, found)));
    if (slot->number == 0)
        return false;
    slot->number--;
    return true;
}

void apply_baseline(session *run, const char *path, triage *findings)
{
    source *file = read_source(run, path, DECODE_AS_MEANT, NULL);
    baseline known = {0};
    if (file)
        read_baseline(run, file, &known);
    /* Wholes go first, since a part may have the same text, and may be excused along with one. */
    map covering = {.exact = true};
    EACH(finding *, item, findings->unexcused) {
        if ((*item)->whole || !use_entry(&run->arena, &known, *item))
            continue;
        (*item)->is_excused = true;
        findings->in_baseline++;
        if (!known.lists_parts)
            map_insert_copy(&run->arena, &covering, BYTES_OF((*item)->order));
    }
    size_t kept = 0;
    EACH(finding *, item, findings->unexcused) {
        finding *found = *item;
        if (found->whole && use_entry(&run->arena, &known, found))
            findings->in_baseline++;
        else if (found->whole && map_find(&covering, BYTES_OF(found->whole->order)))
            findings->unlisted_parts++;
        else if (!found->is_excused)
            findings->unexcused.items[kept++] = found;
    }
    findings->unexcused.count = kept;
    choose_shown(run, findings);
}
