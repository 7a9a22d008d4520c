/* SARIF 2.1.0. */
#include "output/findings.h"

#include "base/os.h"

static const char *uri_of(arena *memory, const char *path)
{
    buffer uri = {.memory = memory};
    bool is_absolute = os_is_absolute(path);
    if (is_absolute)
        buffer_add_text(&uri, os_is_separator(*path) ? "file://" : "file:///");
    for (; *path; path++) {
        if (os_is_separator(*path))
            buffer_add_char(&uri, '/');
        else if (cvc_text_is_word(*path) || strchr(is_absolute ? "-.~:" : "-.~", *path))
            buffer_add_char(&uri, *path);
        else
            buffer_add_format(&uri, "%%%02X", (unsigned char)*path);
    }
    return buffer_text(&uri);
}

/* In a SARIF message, brackets make links. */
static void add_message(arena *memory, cJSON *parent, const char *key, const char *text)
{
    buffer escaped = {.memory = memory};
    for (const char *at = text; *at; at++) {
        if (*at == ']' && at[1] == '(')
            buffer_add_char(&escaped, '\\');
        buffer_add_char(&escaped, *at);
    }
    json_text(json_object(parent, key), "text", buffer_text(&escaped));
}

static cJSON *add_location(arena *memory, cJSON *result, const char *key, place at)
{
    cJSON *location = json_object(json_array(result, key), NULL);
    cJSON *physical = json_object(location, "physicalLocation");
    json_text(json_object(physical, "artifactLocation"), "uri", uri_of(memory, at.file->path));
    if (at.line > 0)
        json_count(json_object(physical, "region"), "startLine", at.line);
    return location;
}

static void add_result(arena *memory, cJSON *results, const finding *found)
{
    cJSON *result = json_object(results, NULL);
    json_text(result, "ruleId", CODES[found->code].name);
    json_count(result, "ruleIndex", found->code);
    json_text(result, "level", severity_name(found->severity));
    add_message(memory, result, "message",
                found->cure ? arena_format(memory, "%s\nCure: %s", found->message, found->cure) : found->message);
    if (found->at.file)
        add_location(memory, result, "locations", found->at);
    if (found->other.file)
        add_message(memory, add_location(memory, result, "relatedLocations", found->other), "message",
                    found->other_role);
    json_text(json_object(result, "partialFingerprints"), "cvarc/v1", fingerprint_hash(memory, found));
}

cJSON *sarif_of(arena *memory, const finding_list *findings)
{
    cJSON *root = json_object(NULL, NULL);
    json_text(root, "$schema", "https://json.schemastore.org/sarif-2.1.0.json");
    json_text(root, "version", "2.1.0");
    cJSON *run = json_object(json_array(root, "runs"), NULL);
    cJSON *driver = json_object(json_object(run, "tool"), "driver");
    json_text(driver, "name", "cvarc");
    json_text(driver, "version", CVC_VERSION);
    cJSON *rules = json_array(driver, "rules");
    for (int i = 0; i < CODE_COUNT; i++) {
        cJSON *rule = json_object(rules, NULL);
        json_text(rule, "id", CODES[i].name);
        add_message(memory, rule, "shortDescription", CODES[i].summary);
        json_text(json_object(rule, "defaultConfiguration"), "level", severity_name(default_severity((code)i)));
    }
    cJSON *results = json_array(run, "results");
    EACH(finding *const, item, *findings)
        add_result(memory, results, *item);
    return root;
}
