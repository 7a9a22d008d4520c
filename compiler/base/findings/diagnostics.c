/* Every platform and profile meets the same faulty line again, so findings are known by code, line and subject. */
#include "base/findings/diagnostics.h"

#include <assert.h>

enum { LONGEST_MESSAGE = 600 };

const code_info CODES[CODE_COUNT] = {
#define X(id, name, class, traits, summary) {name, CLASS_##class, traits, summary},
    DIAGNOSTIC_CODES(X)
#undef X
};

void diagnostics_start(diagnostics *diags, arena *memory)
{
    *diags = (diagnostics){.memory = memory, .seen.exact = true, .key.memory = memory};
}

severity default_severity(code which)
{
    if (CODES[which].class <= CLASS_GATE)
        return SEVERITY_ERROR;
    return CODES[which].class <= CLASS_WARNING ? SEVERITY_WARNING : SEVERITY_NOTE;
}

bool qualifies_answer(code which)
{
    return CODES[which].class == CLASS_CAVEAT || CODES[which].class == CLASS_NOTICE;
}

static finding *discard(diagnostics *diags)
{
    diags->discarded = (finding){0};
    return &diags->discarded;
}

/* NULL for a new finding whose code has too many already. */
static map_slot *slot_of(diagnostics *diags, code which, place at, const char *subject)
{
    /* By path, because two sources can stand for one file. */
    buffer *key = &diags->key;
    key->count = 0;
    buffer_add_format(key, "%d %u %s\n%s", (int)which, (unsigned)at.line, at.file ? at.file->path : "", subject);
    if (diags->kept[which] >= MOST_KEPT_PER_CODE && !map_find(&diags->seen, buffer_slice(key)))
        return NULL;
    return map_insert_copy(diags->memory, &diags->seen, buffer_slice(key));
}

PRINTF_LIKE(2, 0)
static const char *message_of(arena *memory, const char *format, va_list arguments)
{
    return clipped(memory, arena_vformat(memory, format, arguments), LONGEST_MESSAGE);
}

/* Returns it, for the check to add its detail to. */
static finding *add_wording(diagnostics *diags, finding *first, const char *message)
{
    finding *other = NEW(diags->memory, finding);
    *other = (finding){.code = first->code, .severity = first->severity, .at = first->at, .subject = first->subject};
    other->message = message;
    PUSH(diags->memory, other->platforms, diags->platform);
    other->next_wording = first->next_wording;
    first->next_wording = other;
    return other;
}

PRINTF_LIKE(5, 0)
static finding *record(diagnostics *diags, code which, place at, const char *subject, const char *format,
                       va_list arguments)
{
    arena *memory = diags->memory;
    bool is_fatal = CODES[which].class <= CLASS_ERROR;
    diags->fatal_count += is_fatal;
    diags->cannot_run |= CODES[which].class == CLASS_STOP;

    bool is_known_by_message = at.line == 0 && !*subject;
    const char *message = is_known_by_message ? message_of(memory, format, arguments) : NULL;
    map_slot *slot = slot_of(diags, which, at, is_known_by_message ? message : subject);
    if (!slot) {
        diags->dropped[which]++;
        return discard(diags);
    }

    const finding *whole = diags->is_reporting_parts ? diags->latest_whole[which] : NULL;
    finding *found = slot->pointer;
    /* A line that was a part on one platform can be the whole on the next. */
    bool is_repeat = found && (whole || !found->whole);
    if (!found) {
        found = slot->pointer = NEW(memory, finding);
        *found = (finding){.code = which, .is_fatal = is_fatal, .at = at, .order = diags->findings.count};
        found->subject = *subject ? copy_text(memory, subject) : "";
        PUSH(memory, diags->findings, found);
        diags->kept[which]++;
    }
    if (!is_repeat) {
        found->message = is_known_by_message ? message : message_of(memory, format, arguments);
        found->severity = whole ? whole->severity : default_severity(which);
        found->whole = whole;
        found->edits.count = 0;
    }
    if (!whole)
        diags->latest_whole[which] = found;
    bool is_new_platform = diags->platform && !has_name(&found->platforms, diags->platform);
    if (is_new_platform)
        PUSH(memory, found->platforms, diags->platform);
    if (is_repeat && is_new_platform && diags->keeps_wordings && !is_known_by_message)
        return add_wording(diags, found, message_of(memory, format, arguments));
    return is_repeat ? discard(diags) : found;
}

void begin_parts(diagnostics *diags)
{
    diags->is_reporting_parts = true;
}

void end_parts(diagnostics *diags)
{
    diags->is_reporting_parts = false;
}

finding *report(diagnostics *diags, code which, place at, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    finding *found = record(diags, which, at, "", format, arguments);
    va_end(arguments);
    return found;
}

finding *report_about(diagnostics *diags, code which, place at, const char *subject, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    finding *found = record(diags, which, at, subject, format, arguments);
    va_end(arguments);
    return found;
}

finding *with_cure(diagnostics *diags, finding *found, const char *format, ...)
{
    if (found == &diags->discarded)
        return found;
    va_list arguments;
    va_start(arguments, format);
    found->cure = clipped(diags->memory, arena_vformat(diags->memory, format, arguments), 4 * LONGEST_MESSAGE);
    va_end(arguments);
    return found;
}

finding *with_other(finding *found, place other, const char *role)
{
    found->other = other;
    found->other_role = role;
    found->cites_other = false;
    return found;
}

finding *with_cited(finding *found, place other, const char *role)
{
    with_other(found, other, role)->cites_other = true;
    return found;
}

finding *with_cause(finding *found, const char *cause)
{
    found->cause = cause;
    return found;
}

finding *with_span(finding *found, text_span part)
{
    assert(part.start <= part.end);
    found->part = part;
    found->has_part = true;
    return found;
}

finding *with_edit(diagnostics *diags, finding *found, text_edit edit)
{
    assert(edit.replaced.start <= edit.replaced.end && edit.replaced.end <= edit.file->text.length);
    if (found != &diags->discarded)
        PUSH(diags->memory, found->edits, edit);
    return found;
}

text_span finding_span(arena *memory, const finding *found)
{
    return found->has_part ? found->part : line_span(memory, found->at);
}

finding *as_engines(finding *found)
{
    found->is_engines = true;
    return found;
}

finding *as_meant(finding *found)
{
    found->severity = SEVERITY_NOTE;
    return found;
}

finding *as_fatal(diagnostics *diags, finding *found)
{
    found->severity = SEVERITY_ERROR;
    found->is_fatal = true;
    diags->fatal_count++;
    return found;
}

bool code_from_name(const char *name, code *out)
{
    for (int i = 0; i < CODE_COUNT; i++) {
        if (same_name(name, CODES[i].name)) {
            *out = (code)i;
            return true;
        }
    }
    return false;
}

const char *nearest_code_name(const char *name)
{
    const char *names[CODE_COUNT];
    for (int i = 0; i < CODE_COUNT; i++)
        names[i] = CODES[i].name;
    return nearest_name(name, names, CODE_COUNT);
}

const char *severity_name(severity level)
{
    static const char *const names[] = {"error", "warning", "note", "off"};
    return names[level];
}

bool is_engine_only(const finding *found)
{
    bool is_in_engine = found->at.file && found->at.file->is_engine && !is_in_project(found->other);
    return is_in_engine || found->is_engines;
}
