/* Writes, reads and applies baselines. A finding is known by its text and section, since line numbers change. */
#include "base/findings/baseline.h"

#include "base/guard.h"
#include "base/json.h"
#include "rules/format.h"

enum { BASELINE_VERSION = 1, FARTHEST_HEADER = 2000 };

/* Early baselines lack this key. They list no parts, so there an entry excuses the parts of its finding too. */
#define LISTS_PARTS_KEY "lists_every_line"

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

static const char *text_field(arena *memory, const cJSON *object, const char *key)
{
    const char *text = cJSON_GetStringValue(cJSON_GetObjectItem(object, key));
    return copy_text(memory, text ? text : "");
}

typedef struct baseline_entry {
    fingerprint print;
    place at;
} baseline_entry;

/* cJSON keeps no lines, so entries are counted off by their key "code". No string can hold that with bare quotes. */
static const char *pass_next_entry(const char *text, place *at)
{
    const char *key = strstr(text, "\"code\"");
    for (; key && text <= key; text++)
        at->line += *text == '\n';
    return key ? text : "";
}

typedef struct baseline {
    VECTOR(baseline_entry) entries;
    map counts; /* Of the entries not yet used, by fingerprint. */
    bool lists_parts;
} baseline;

static void read_baseline(session *run, source *file, baseline *known)
{
    const char *end = NULL;
    cJSON *root = json_parse(file->text.start, &end, true);
    const cJSON *version = cJSON_GetObjectItem(root, "cvarc_baseline");
    const cJSON *entries = cJSON_GetObjectItem(root, "findings");
    place at = {file, 1};
    for (const char *byte = file->text.start; !root && end && byte < end; byte++)
        at.line += *byte == '\n';
    if (!cJSON_IsNumber(version) || !cJSON_IsArray(entries))
        with_cure(&run->diags,
                  report(&run->diags, CODE_BAD_INPUT, at,
                         root ? "this is not a baseline" : "the baseline is not valid JSON here"),
                  "write it with `cvarc check --write-baseline`");
    else if (version->valueint > BASELINE_VERSION)
        report(&run->diags, CODE_BAD_INPUT, at, "this baseline has a newer format than this cvarc knows");
    const char *unplaced = file->text.start;
    for (const cJSON *entry = entries ? entries->child : NULL; entry; entry = entry->next) {
        fingerprint print = {text_field(&run->arena, entry, "code"), text_field(&run->arena, entry, "file"),
                             text_field(&run->arena, entry, "section"), text_field(&run->arena, entry, "text")};
        unplaced = pass_next_entry(unplaced, &at);
        PUSH(&run->arena, known->entries, (baseline_entry){print, at});
        map_insert(&run->arena, &known->counts, key_of(&run->arena, print))->number++;
    }
    known->lists_parts = cJSON_IsTrue(cJSON_GetObjectItem(root, LISTS_PARTS_KEY));
    release_held(root);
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

void report_stale_entries(session *run, const char *path, const finding_list *findings)
{
    diagnostics *diags = &run->diags;
    source *file = read_source(run, path, DECODE_AS_MEANT, NULL);
    baseline known = {0};
    if (file)
        read_baseline(run, file, &known);
    EACH(finding *const, item, *findings)
        use_entry(&run->arena, &known, *item);
    EACH(const baseline_entry, entry, known.entries) {
        fingerprint print = entry->print;
        map_slot *unused = map_insert(&run->arena, &known.counts, key_of(&run->arena, print));
        bool is_unseen = has_prefix(print.file, "Engine/") && !diags->shows_engine;
        if (unused->number == 0 || is_unseen)
            continue;
        const char *subject = arena_format(&run->arena, "%zu", (size_t)(entry - known.entries.items));
        unused->number--;
        finding *found = report_about(diags, CODE_STALE_BASELINE, entry->at, subject,
                                      "this entry no longer excuses anything: %s for '%s' in %s", print.code,
                                      print.text, print.file);
        with_cure(diags, found,
                  "delete it, or it will hide the same fault if that comes back; --write-baseline records the findings "
                  "afresh");
    }
}

/* ---- Against an earlier state of the project ---- */

/* A finding counts once for each platform, and a broken policy for each profile too, so one that spreads is new. So is
 * one whose severity changes. */
static name_list keys_of_reach(arena *memory, const finding *found)
{
    fingerprint print = fingerprint_of(memory, found);
    bool has_fixed_origin = has_prefix(print.file, "Project/") || has_prefix(print.file, "Engine/");
    if (!has_fixed_origin || found->at.line == 0)
        print.file = path_name(print.file);
    if (!found->at.file)
        print.text = found->message;
    const char *common = arena_format(memory, "%s\n%d\n%s", key_of(memory, print).start, (int)found->severity,
                                      found->subject ? found->subject : "");
    name_list keys = {0};
    PUSH(memory, keys, common);
    EACH(const char *const, name, found->platforms)
        PUSH(memory, keys, arena_format(memory, "%s\non %s", common, *name));
    if (CODES[found->code].class == CLASS_GATE)
        EACH(const char *const, name, found->profiles)
            PUSH(memory, keys, arena_format(memory, "%s\nfor %s", common, *name));
    return keys;
}

static bool take_earlier(arena *memory, map *counts, const finding *found)
{
    name_list keys = keys_of_reach(memory, found);
    EACH(const char *, key, keys)
        if (map_insert(memory, counts, cvc_slice_of(*key))->number == 0)
            return false;
    EACH(const char *, key, keys)
        map_insert(memory, counts, cvc_slice_of(*key))->number--;
    return true;
}

void excuse_earlier_findings(session *run, const finding_list *earlier, triage *findings)
{
    arena *memory = &run->arena;
    map counts = {.exact = true};
    EACH(finding *const, item, *earlier) {
        name_list keys = keys_of_reach(memory, *item);
        EACH(const char *, key, keys)
            map_insert(memory, &counts, cvc_slice_of(*key))->number++;
    }
    size_t kept = 0;
    EACH(finding *, item, findings->unexcused) {
        finding *found = *item;
        bool is_about_run = found->severity == SEVERITY_NOTE && qualifies_answer(found->code) && found->at.line == 0;
        found->is_excused = !found->is_fatal && !is_about_run && take_earlier(memory, &counts, found);
        if (!found->is_excused)
            findings->unexcused.items[kept++] = found;
        findings->in_base += found->is_excused && !found->whole && found->severity != SEVERITY_NOTE;
    }
    findings->unexcused.count = kept;
    choose_shown(run, findings);
}
