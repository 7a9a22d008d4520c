/* Findings in the formats of CI services. Each escapes users' text in its own way, so that none becomes a command,
 * markup or another finding. */
#include "base/controls.h"
#include "base/findings/baseline.h"
#include "output/findings.h"
#include "output/terminal.h"

/* A finding as a service wants it. */
typedef struct placed_finding {
    const char *path, *code, *text;
    uint32_t line; /* From 1. */
} placed_finding;

/* Services count paths from the top of the checkout, wherever the command runs. `variable` names that, where it is set.
 */
static const char *checkout_folder(arena *memory, const char *variable)
{
    const char *here = os_absolute(memory, ".");
    const char *named = variable ? os_environment(memory, variable) : NULL;
    if (named && path_below(os_absolute(memory, named), here))
        return os_absolute(memory, named);
    for (const char *folder = here;; folder = path_folder(memory, folder)) {
        if (os_kind_of(path_join(memory, folder, ".git")) != OS_MISSING)
            return folder;
        if (strcmp(path_folder(memory, folder), folder) == 0)
            return here;
    }
}

/* The path is absolute if `top` is NULL, or if it lies elsewhere. */
static const char *path_from(arena *memory, const char *top, const char *path)
{
    const char *absolute = resolved_path(memory, &DISK, path);
    const char *below = top ? path_below(top, absolute) : NULL;
    return below && *below ? below : absolute;
}

/* A service can mark only a line of the checkout. So one in an engine elsewhere gives way to the project's own. */
static placed_finding place_finding(arena *memory, const finding *found, const char *top, const char *project_file)
{
    place at = found->at;
    place other = found->other;
    const char *role = found->other_role;
    if (top && is_in_file(at) && at.file->is_engine && is_in_file(other) && is_in_project(other)) {
        at = found->other;
        other = found->at;
        role = "the finding is here";
    }
    buffer text = {.memory = memory};
    buffer_add_text(&text, whole_message(memory, found));
    if (is_in_file(other) && !found->cites_other)
        buffer_add_format(&text, "\n%s:%u: %s", path_from(memory, top, other.file->path), (unsigned)other.line, role);
    const char *path = path_from(memory, top, is_in_file(at) ? at.file->path : project_file);
    return (placed_finding){path, CODES[found->code].name, buffer_text(&text), at.line > 0 ? at.line : 1};
}

/* Valid UTF-8, in which no character is a control but the line feed. */
static const char *printable(arena *memory, const char *text)
{
    buffer out = {.memory = memory};
    for (cvc_slice rest = cvc_slice_of(valid_utf8(memory, text)); rest.length > 0;) {
        character next = first_character(rest);
        bool is_barred = next.is_control || next.code_point == 0xFFFE || next.code_point == 0xFFFF;
        if (is_barred && next.code_point != '\n')
            buffer_add_format(&out, "\\u%04x", (unsigned)next.code_point);
        else
            buffer_add(&out, cvc_slice_at(rest.start, next.length));
        rest = cvc_slice_from(rest, next.length);
    }
    return buffer_text(&out);
}

typedef enum escape { AS_PERCENT, AS_REFERENCE, AS_SEMICOLON } escape;

static const char *escaped(arena *memory, const char *text, const char *special, escape how)
{
    buffer out = {.memory = memory};
    for (const char *at = printable(memory, text); *at; at++) {
        if (!strchr(special, *at))
            buffer_add_char(&out, *at);
        else if (how == AS_PERCENT)
            buffer_add_format(&out, "%%%02X", (unsigned)*at);
        else if (how == AS_REFERENCE)
            buffer_add_format(&out, "&#%d;", *at);
        else
            buffer_add_text(&out, "; ");
    }
    return buffer_text(&out);
}

/* GitLab shows only the first of several items with one name. Gives 1 for the first, 2 for the second and so on. */
static size_t count_use(arena *memory, map *uses, const char *name)
{
    return ++map_insert(memory, uses, cvc_slice_of(name))->number;
}

/* ---- GitHub's workflow commands ---- */

void print_github_annotations(arena *memory, const finding_list *findings, const char *project_file)
{
    static const char *const commands[] = {
        [SEVERITY_ERROR] = "error", [SEVERITY_WARNING] = "warning", [SEVERITY_NOTE] = "notice"};
    const char *top = checkout_folder(memory, "GITHUB_WORKSPACE");
    EACH(finding *const, item, *findings) {
        placed_finding placed = place_finding(memory, *item, top, project_file);
        printf("::%s file=%s,line=%u,title=cvarc (%s)::%s\n", commands[(*item)->severity],
               escaped(memory, placed.path, "%\n:,", AS_PERCENT), (unsigned)placed.line, placed.code,
               escaped(memory, placed.text, "%\n", AS_PERCENT));
    }
}

/* ---- GitLab's Code Quality report ---- */

/* GitLab compares a change with its base by these, so they do not depend on a line's number. */
static const char *unique_fingerprint(arena *memory, map *uses, const finding *found)
{
    const char *hash = fingerprint_hash(memory, found);
    return arena_format(memory, "%s%04zx", hash, count_use(memory, uses, hash));
}

void print_code_quality(arena *memory, const finding_list *findings, const char *project_file)
{
    static const char *const severities[] = {
        [SEVERITY_ERROR] = "critical", [SEVERITY_WARNING] = "major", [SEVERITY_NOTE] = "info"};
    const char *top = checkout_folder(memory, "CI_PROJECT_DIR");
    map uses = {0};
    cJSON *root = json_array(NULL, NULL);
    EACH(finding *const, item, *findings) {
        placed_finding placed = place_finding(memory, *item, top, project_file);
        cJSON *entry = json_object(root, NULL);
        json_text(entry, "description", placed.text);
        json_text(entry, "check_name", placed.code);
        json_text(entry, "fingerprint", unique_fingerprint(memory, &uses, *item));
        json_text(entry, "severity", severities[(*item)->severity]);
        cJSON *location = json_object(entry, "location");
        json_text(location, "path", placed.path);
        json_count(json_object(location, "lines"), "begin", placed.line);
    }
    json_print(memory, root);
}

/* ---- JUnit's XML ---- */

static const char *xml_text(arena *memory, const char *text)
{
    return escaped(memory, text, "&<>\"\n", AS_REFERENCE);
}

static void print_test_case(arena *memory, map *uses, const finding *found, placed_finding placed)
{
    const char *name = arena_format(memory, "%s:%u", placed.path, (unsigned)placed.line);
    size_t use = count_use(memory, uses, arena_format(memory, "%s %s", placed.code, name));
    if (use > 1)
        name = arena_format(memory, "%s (%zu)", name, use);
    printf("    <testcase classname=\"cvarc.%s\" name=\"%s\" file=\"%s\" time=\"0\">\n", placed.code,
           xml_text(memory, name), xml_text(memory, placed.path));
    if (found->severity == SEVERITY_NOTE)
        printf("      <skipped message=\"%s\"/>\n", xml_text(memory, placed.text));
    else
        printf("      <failure type=\"%s\" message=\"%s\">%s</failure>\n", severity_name(found->severity),
               xml_text(memory, found->message), xml_text(memory, placed.text));
    puts("    </testcase>");
}

void print_junit_report(arena *memory, const finding_list *findings, const char *project_file)
{
    size_t failures = 0;
    EACH(finding *const, item, *findings)
        failures += (*item)->severity != SEVERITY_NOTE;
    /* Jenkins fails a report that has no test, so a clean project passes one. */
    bool is_clean = failures == 0;
    puts("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>");
    printf("  <testsuite name=\"cvarc\" tests=\"%zu\" failures=\"%zu\" errors=\"0\" skipped=\"%zu\" time=\"0\">\n",
           findings->count + is_clean, failures, findings->count - failures);
    if (is_clean)
        puts("    <testcase classname=\"cvarc\" name=\"check\" time=\"0\"/>");
    const char *top = checkout_folder(memory, NULL);
    map uses = {0};
    EACH(finding *const, item, *findings)
        print_test_case(memory, &uses, *item, place_finding(memory, *item, top, project_file));
    puts("  </testsuite>\n</testsuites>");
}

/* ---- The lines of a build log, for MSBuild and Horde ---- */

static const char *one_line(arena *memory, const char *text)
{
    return escaped(memory, text, "\n", AS_SEMICOLON);
}

/* Horde takes "error X1:" for a failure wherever it stands in a line. A no-break space keeps it from matching. */
static const char *without_severity_words(arena *memory, const char *text)
{
    buffer out = {.memory = memory};
    for (const char *at = text; *at; at++) {
        bool follows_word =
            *at == ' ' && (has_suffix(buffer_text(&out), "error") || has_suffix(buffer_text(&out), "warning"));
        if (follows_word)
            buffer_add_text(&out, NO_BREAK_SPACE);
        else
            buffer_add_char(&out, *at);
    }
    return buffer_text(&out);
}

/* Horde wants a code of letters and then digits, and the two disagree on how a column is written. */
void print_build_log(arena *memory, const finding_list *findings, const char *project_file)
{
    EACH(finding *const, item, *findings) {
        placed_finding placed = place_finding(memory, *item, NULL, project_file);
        const char *text = without_severity_words(memory, one_line(memory, placed.text));
        printf("%s(%u): %s CVARC1: %s [%s]\n", one_line(memory, placed.path), (unsigned)placed.line,
               severity_name((*item)->severity), text, placed.code);
    }
}
