/* Findings as text and as JSON. */
#include "output/findings.h"

#include "output/terminal.h"

enum { LONGEST_SOURCE_LINE = 110, REMARKS_PER_CODE = 5, MOST_LISTED_LINES = 10 };

static void print_cure(arena *memory, FILE *out, const char *cure)
{
    const char *label = "cure: ";
    for (cvc_slice rest = cvc_slice_of(cure), line; rest.length > 0; label = "") {
        cvc_text_cut(&rest, '\n', &line);
        print_line(memory, out, CYAN, "    %s%.*s", label, (int)line.length, line.start);
    }
}

/* A message is worded for the first platform that has the finding. Any that do not ship are named only alone. */
static void print_platforms(const diagnostics *diags, FILE *out, const finding *found)
{
    name_list platforms = found->platforms;
    if (!has_trait(found->code, OF_DESIGN) || platforms.count == 0 || diags->checked_platforms < 2)
        return;
    bool is_on_all = platforms.count == diags->checked_platforms;
    if (found->unshipped_count < platforms.count)
        platforms.count -= found->unshipped_count;
    if (has_trait(found->code, NAMES_DEVICES) ? platforms.count > 1 : !is_on_all)
        print_line(diags->memory, out, PLAIN, "    platform%s: %s", plural(platforms.count),
                   join_names(diags->memory, &platforms, platforms.count));
}

static void print_finding(const diagnostics *diags, FILE *out, const finding *found)
{
    arena *memory = diags->memory;
    static const style looks[] = {RED, YELLOW, CYAN};
    print_styled(out, BOLD, found->at.file ? place_text(memory, found->at) : "cvarc");
    fputs(": ", out);
    print_styled(out, looks[found->severity], severity_name(found->severity));
    print_line(memory, out, PLAIN, ": %s [%s]", found->message, CODES[found->code].name);
    const char *excerpt = source_excerpt(memory, found->at, LONGEST_SOURCE_LINE);
    if (*excerpt)
        print_line(memory, out, DIM, "    | %s", excerpt);
    if (found->other.file && !found->cites_other)
        print_line(memory, out, PLAIN, "    %s: %s", found->other_role, place_text(memory, found->other));
    print_platforms(diags, out, found);
    if (found->cure)
        print_cure(memory, out, found->cure);
}

/* The lines after a cause's first. Each file is named once, and the first's not at all. */
static void print_other_lines(arena *memory, FILE *out, const finding_list *cause)
{
    const finding *first = cause->items[0];
    name_list lines = {0};
    name_list platforms = {0};
    for (size_t i = 1; i < cause->count; i++) {
        const finding *found = cause->items[i];
        bool is_same_file = found->at.file == cause->items[i - 1]->at.file;
        const char *line =
            is_same_file ? arena_format(memory, "%u", (unsigned)found->at.line) : place_text(memory, found->at);
        if (found->profiles.count == 1)
            line = arena_format(memory, "%s (%s)", line, found->profiles.items[0]);
        PUSH(memory, lines, line);
        EACH(const char *const, name, found->platforms)
            if (has_trait(found->code, OF_DESIGN) && !has_name(&first->platforms, *name))
                add_name_once(memory, &platforms, *name);
    }
    print_line(memory, out, BOLD, "    the same cause on %zu more line%s: %s%s%s", lines.count, plural(lines.count),
               join_names(memory, &lines, MOST_LISTED_LINES), platforms.count > 0 ? "; further platforms: " : "",
               join_names(memory, &platforms, platforms.count));
}

static void print_cause(const diagnostics *diags, FILE *out, const finding_list *cause, bool prints_each)
{
    for (size_t i = 0; i < (prints_each ? cause->count : 1); i++)
        print_finding(diags, out, cause->items[i]);
    if (!prints_each && cause->count > 1)
        print_other_lines(diags->memory, out, cause);
}

void print_findings(diagnostics *diags, FILE *out, const finding_list *findings, size_t most_per_code)
{
    size_t printed[CODE_COUNT] = {0};
    size_t unlisted[CODE_COUNT] = {0};
    cause_list causes = group_by_cause(diags->memory, findings);
    EACH(const finding_list, cause, causes) {
        code which = cause->items[0]->code;
        if (printed[which] < most_per_code || has_trait(which, ALWAYS_LISTED)) {
            print_cause(diags, out, cause, most_per_code == SIZE_MAX || has_trait(which, ALWAYS_LISTED));
            printed[which]++;
        } else {
            unlisted[which] += cause->count;
        }
    }

    name_list rest = {0};
    bool check_lists_them = false;
    for (size_t i = 0; i < CODE_COUNT; i++) {
        size_t more = unlisted[i] + (printed[i] + unlisted[i] > 0 ? diags->dropped[i] : 0);
        if (more > 0)
            PUSH(diags->memory, rest, arena_format(diags->memory, "%zu more [%s]", more, CODES[i].name));
        check_lists_them |= unlisted[i] > 0 && !has_trait((code)i, UNKNOWN_TO_CHECK);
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

void add_json_findings(arena *memory, cJSON *object, const finding_list *findings)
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
        add_json_edits(memory, entry, found);
    }
}
