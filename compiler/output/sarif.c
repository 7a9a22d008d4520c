/* Findings as SARIF 2.1.0, with the optional fields that GitHub's code scanning requires. */
#include "base/findings/baseline.h"
#include "output/code_page.h"
#include "output/findings.h"

#include "base/os.h"
#include "base/paths.h"

/* In a SARIF message, brackets make links and single braces make placeholders. */
static void add_message(arena *memory, cJSON *parent, const char *key, const char *text)
{
    buffer escaped = {.memory = memory};
    for (const char *at = text; *at; at++) {
        if (*at == ']' && at[1] == '(')
            buffer_add_char(&escaped, '\\');
        if (*at == '{' || *at == '}')
            buffer_add_char(&escaped, *at);
        buffer_add_char(&escaped, *at);
    }
    json_text(json_object(parent, key), "text", buffer_text(&escaped));
}

bool is_in_file(place at)
{
    return at.file && (at.line > 0 || os_kind_of(at.file->path) == OS_FILE);
}

const char *whole_message(arena *memory, const finding *found)
{
    buffer text = {.memory = memory};
    if (found->at.file && !is_in_file(found->at))
        buffer_add_format(&text, "%s: ", found->at.file->path);
    buffer_add_text(&text, found->message);
    if (found->cure)
        buffer_add_format(&text, "\nCure: %s", found->cure);
    return buffer_text(&text);
}

/* A file as a whole is marked at its first line. */
static cJSON *add_location(arena *memory, cJSON *result, const char *key, const char *path, uint32_t line)
{
    cJSON *location = json_object(json_array(result, key), NULL);
    cJSON *physical = json_object(location, "physicalLocation");
    json_text(json_object(physical, "artifactLocation"), "uri", uri_of_path(memory, path));
    json_count(json_object(physical, "region"), "startLine", line > 0 ? line : 1);
    return location;
}

static void add_result(arena *memory, cJSON *results, const finding *found, const char *project_file)
{
    cJSON *result = json_object(results, NULL);
    json_text(result, "ruleId", CODES[found->code].name);
    json_count(result, "ruleIndex", found->code);
    json_text(result, "level", severity_name(found->severity));

    bool has_own_file = is_in_file(found->at);
    add_message(memory, result, "message", whole_message(memory, found));

    const cJSON *location =
        add_location(memory, result, "locations", has_own_file ? found->at.file->path : project_file, found->at.line);
    const cJSON *physical = cJSON_GetObjectItemCaseSensitive(location, "physicalLocation");
    add_sarif_edits(memory, result, cJSON_GetObjectItemCaseSensitive(physical, "region"), found);
    if (is_in_file(found->other)) {
        cJSON *related = add_location(memory, result, "relatedLocations", found->other.file->path, found->other.line);
        add_message(memory, related, "message", found->other_role);
    }
    json_text(json_object(result, "partialFingerprints"), "cvarc/v1", fingerprint_hash(memory, found));
}

static void add_rule(arena *memory, cJSON *rules, code which)
{
    const code_info *info = &CODES[which];
    const char *description = code_description(memory, which);
    const char *excuses = "No waiver, baseline or severity quiets it.";
    if (info->class > CLASS_ERROR)
        excuses = arena_format(memory,
                               "To excuse one line, put the comment `; cvarc: allow %s` above it. To quiet the code, "
                               "put `%s: off` under `severities:` in cvarc.yaml.",
                               info->name, info->name);
    cJSON *rule = json_object(rules, NULL);
    json_text(rule, "id", info->name);
    add_message(memory, rule, "shortDescription", info->summary);
    add_message(memory, rule, "fullDescription", description);
    add_message(memory, rule, "help", arena_format(memory, "%s\n%s", code_page_body(memory, which), excuses));
    json_text(json_object(rule, "defaultConfiguration"), "level", severity_name(default_severity(which)));
}

cJSON *sarif_of(arena *memory, const finding_list *findings, const char *project_file)
{
    cJSON *root = json_object(NULL, NULL);
    json_text(root, "$schema", "https://json.schemastore.org/sarif-2.1.0.json");
    json_text(root, "version", "2.1.0");
    cJSON *run = json_object(json_array(root, "runs"), NULL);
    cJSON *driver = json_object(json_object(run, "tool"), "driver");
    json_text(driver, "name", "cvarc");
    json_text(driver, "version", CVC_VERSION);
    cJSON *rules = json_array(driver, "rules");
    for (int i = 0; i < CODE_COUNT; i++)
        add_rule(memory, rules, (code)i);
    json_text(run, "columnKind", "unicodeCodePoints");
    cJSON *results = json_array(run, "results");
    EACH(finding *const, item, *findings)
        add_result(memory, results, *item, project_file);
    return root;
}
