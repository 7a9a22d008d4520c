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
    for (const cJSON *entry = entries ? entries->child : NULL; entry; entry = entry->next) {
        fingerprint print = {text_field(entry, "code"), text_field(entry, "file"), text_field(entry, "section"),
                             text_field(entry, "text")};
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
