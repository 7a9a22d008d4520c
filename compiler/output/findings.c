/* Findings as text and as JSON. */
#include "output/findings.h"

#include "output/terminal.h"

enum { LONGEST_SOURCE_LINE = 110, REMARKS_PER_CODE = 5 };

const char *source_excerpt(arena *memory, place at, size_t longest)
{
    cvc_slice line = source_line(memory, at);
    line.length = line.length > 2 * longest ? 2 * longest : line.length;
    return clipped(memory, arena_copy(memory, line), longest);
}

static void print_cure(arena *memory, FILE *out, const char *cure)
{
    const char *label = "cure: ";
    for (cvc_slice rest = cvc_slice_of(cure), line; rest.length > 0; label = "") {
        cvc_text_cut(&rest, '\n', &line);
        print_line(memory, out, CYAN, "    %s%.*s", label, (int)line.length, line.start);
    }
}

static void print_finding(arena *memory, FILE *out, const finding *found)
{
    static const style looks[] = {RED, YELLOW, CYAN};
    print_styled(out, BOLD, found->at.file ? place_text(memory, found->at) : "cvarc");
    fputs(": ", out);
    print_styled(out, looks[found->severity], severity_name(found->severity));
    print_line(memory, out, PLAIN, ": %s [%s]", found->message, CODES[found->code].name);
    const char *excerpt = source_excerpt(memory, found->at, LONGEST_SOURCE_LINE);
    if (*excerpt)
        print_line(memory, out, DIM, "    | %s", excerpt);
    if (found->other.file && !strstr(found->message, place_text(memory, found->other)))
        print_line(memory, out, PLAIN, "    %s: %s", found->other_role, place_text(memory, found->other));
    if (found->cure)
        print_cure(memory, out, found->cure);
}

/* These are about a command's own input, such as a device list or C++ sources, so no other command can list them. */
static bool is_never_cut_short(code which)
{
    return which == CODE_ASSUMED || which == CODE_IGNORED_OPTION || which == CODE_UNEXPECTED_PROFILE;
}

void print_findings(diagnostics *diags, FILE *out, const finding_list *findings, size_t most_per_code)
{
    size_t printed[CODE_COUNT] = {0};
    size_t unlisted[CODE_COUNT] = {0};
    EACH(finding *const, item, *findings) {
        code which = (*item)->code;
        if (printed[which] < most_per_code || is_never_cut_short(which)) {
            print_finding(diags->memory, out, *item);
            printed[which]++;
        } else {
            unlisted[which]++;
        }
    }

    name_list rest = {0};
    bool check_lists_them = false;
    for (size_t i = 0; i < CODE_COUNT; i++) {
        size_t more = unlisted[i] + (printed[i] + unlisted[i] > 0 ? diags->dropped[i] : 0);
        if (more > 0)
            PUSH(diags->memory, rest, arena_format(diags->memory, "%zu more [%s]", more, CODES[i].name));
        check_lists_them |= unlisted[i] > 0 && i != CODE_BAD_INPUT;
    }
    if (rest.count > 0)
        print_line(diags->memory, out, BOLD, "... and %s%s", join_names(diags->memory, &rest, CODE_COUNT),
                   check_lists_them ? "; `cvarc check --all` lists them" : "");
}

void print_remarks(session *run)
{
    finding_list remarks = take_remarks(run);
    print_findings(&run->diags, stderr, &remarks, REMARKS_PER_CODE);
}

void print_earliest_remarks(session *run, size_t count)
{
    if (count == 0)
        return;
    finding_list later = {0};
    for (size_t i = count; i < run->diags.findings.count; i++)
        PUSH(&run->arena, later, run->diags.findings.items[i]);
    run->diags.findings.count = count;
    print_remarks(run);
    EACH(finding *, item, later)
        PUSH(run->diags.memory, run->diags.findings, *item);
}

void add_json_findings(cJSON *object, const finding_list *findings)
{
    cJSON *array = json_array(object, "findings");
    EACH(finding *const, item, *findings) {
        const finding *found = *item;
        cJSON *entry = json_object(array, NULL);
        json_text(entry, "code", CODES[found->code].name);
        json_text(entry, "severity", severity_name(found->severity));
        json_text(entry, "file", found->at.file ? found->at.file->path : "");
        json_count(entry, "line", found->at.line);
        json_text(entry, "message", found->message);
        json_text(entry, "cure", found->cure);
        cJSON *related = json_array(entry, "related");
        if (found->other.file) {
            cJSON *other = json_object(related, NULL);
            json_place(other, found->other);
            json_text(other, "role", found->other_role);
        }
        json_names(entry, "platforms", &found->platforms);
        json_count(entry, "profile_count", found->profiles.count);
        json_names(entry, "profiles", &found->profiles);
    }
}
