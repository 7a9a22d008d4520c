#include "analyze/triage.h"

#include "format.h"
#include "output/json.h"

enum { BASELINE_VERSION = 1, FARTHEST_HEADER = 2000 };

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
    for (; at.line > 1; at.line--) {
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

triage take_findings(session *run)
{
    diagnostics *diags = &run->diags;
    triage result = {0};
    EACH(finding *, item, diags->findings) {
        finding *found = *item;
        code_class class = CODES[found->code].class;
        bool is_always_shown = !diags->is_checking && qualifies_answer(found->code);
        /* To `check`, a warning is a line that fails, and a doubt about our own answer is none. */
        if (diags->is_checking && class == CLASS_CAVEAT && found->code != CODE_UNKNOWN_GROUP)
            found->severity = SEVERITY_NOTE;
        if (!found->is_fatal && diags->has_severity[found->code])
            found->severity = diags->severities[found->code];
        if (found->severity == SEVERITY_OFF)
            continue;
        if (!found->is_fatal && class != CLASS_GATE && is_engine_only(found) && !diags->shows_engine &&
            !is_always_shown)
            result.in_engine++;
        else if (!found->is_fatal && (is_waived_at(&run->arena, found->code, found->at) ||
                                      is_waived_at(&run->arena, found->code, found->other)))
            result.waived++;
        else
            PUSH(&run->arena, result.shown, found);
    }
    diags->findings.count = 0;
    SORT(result.shown, compare_findings);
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

const char *baseline_text(arena *memory, const finding_list *findings)
{
    cJSON *root = json_object(NULL, NULL);
    json_count(root, "cvarc_baseline", BASELINE_VERSION);
    cJSON *array = json_array(root, "findings");
    EACH(finding *const, item, *findings) {
        if ((*item)->is_fatal || (*item)->severity == SEVERITY_NOTE)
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

static void read_baseline(session *run, source *file, map *counts)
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
        map_insert(&run->arena, counts, key_of(&run->arena, print))->number++;
    }
    cJSON_Delete(root);
}

size_t apply_baseline(session *run, const char *path, finding_list *findings)
{
    source *file = read_source(run, path, DECODE_AS_MEANT, NULL);
    map counts = {0};
    if (file)
        read_baseline(run, file, &counts);
    size_t kept = 0;
    EACH(finding *, item, *findings) {
        map_slot *slot =
            (*item)->is_fatal || (*item)->severity == SEVERITY_NOTE
                ? NULL
                : map_insert(&run->arena, &counts, key_of(&run->arena, fingerprint_of(&run->arena, *item)));
        if (slot && slot->number > 0)
            slot->number--;
        else
            findings->items[kept++] = *item;
    }
    size_t removed = findings->count - kept;
    findings->count = kept;
    return removed;
}
