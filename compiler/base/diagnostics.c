#include "base/diagnostics.h"

enum { MOST_KEPT_PER_CODE = 20000, LONGEST_MESSAGE = 600 };

const code_info CODES[CODE_COUNT] = {
#define X(id, name, class, summary) {name, CLASS_##class, summary},
    DIAGNOSTIC_CODES(X)
#undef X
};

void diagnostics_start(diagnostics *diags, arena *memory)
{
    *diags = (diagnostics){.memory = memory, .seen.exact = true};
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

static map_slot *slot_of(diagnostics *diags, code which, place at, const char *subject)
{
    /* By path, because two sources can stand for one file. */
    const char *key = arena_format(diags->memory, "%d %u %s\n%s", (int)which, (unsigned)at.line,
                                   at.file ? at.file->path : "", subject);
    return map_insert(diags->memory, &diags->seen, cvc_slice_of(key));
}

PRINTF_LIKE(5, 0)
static finding *record(diagnostics *diags, code which, place at, const char *subject, const char *format,
                       va_list arguments)
{
    arena *memory = diags->memory;
    bool is_fatal = CODES[which].class <= CLASS_ERROR;
    diags->fatal_count += is_fatal;
    diags->cannot_run |= CODES[which].class == CLASS_STOP;
    if (diags->kept[which] >= MOST_KEPT_PER_CODE) {
        diags->dropped[which]++;
        return discard(diags);
    }

    const char *message = clipped(memory, arena_vformat(memory, format, arguments), LONGEST_MESSAGE);
    map_slot *slot = slot_of(diags, which, at, at.line == 0 && !*subject ? message : subject);
    bool is_repeat = slot->pointer != NULL;
    if (!is_repeat) {
        finding *found = slot->pointer = NEW(memory, finding);
        *found = (finding){
            .code = which, .is_fatal = is_fatal, .at = at, .message = message, .order = diags->findings.count};
        found->severity = default_severity(which);
        PUSH(memory, diags->findings, found);
        diags->kept[which]++;
    }
    finding *found = slot->pointer;
    if (diags->platform)
        add_name_once(memory, &found->platforms, diags->platform);
    return is_repeat ? discard(diags) : found;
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
    return found->at.file && found->at.file->is_engine && !is_in_project(found->other);
}
