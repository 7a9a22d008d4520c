#include "check_tree.h"

#define LEVEL(name, value) "[ShadowQuality@" name "]\nr.A=" value "\nr.B=" value "\n"

static const test_file STOCK[] = {
    {"cvarc.yaml", "platforms: [Android]\nschema: cvars.yaml"},
    {"cvars.yaml", ""},
    {"Engine/Config/Base.ini", ""},
    {"Engine/Config/BaseScalability.ini",
     LEVEL("0", "0") LEVEL("1", "1") LEVEL("2", "2") LEVEL("3", "3") LEVEL("Cine", "4")},
    {"Engine/Config/BaseDeviceProfiles.ini",
     PROFILE "DeviceType=Android\n+CVars=r.E=1.0\n[Low DeviceProfile]\nBaseProfileName=Android_Default"},
    {ENGINE_INI, ""},
};

static void put_file(test_file *all, test_file file)
{
    size_t slot = 0;
    while (all[slot].path && !same_name(all[slot].path, file.path))
        slot++;
    assert_true(slot < MOST_TEST_FILES);
    all[slot] = file;
}

check_result check_stock_tree(memory_tree *held, const test_file *files, size_t count)
{
    test_file all[MOST_TEST_FILES + 1] = {{0}};
    memcpy(all, STOCK, sizeof STOCK);
    for (size_t i = 0; i < count; i++)
        if (files[i].path)
            put_file(all, files[i]);
    memory_tree_start(held, all);
    return check_project(&held->run, &(setup){.engine = "Engine", .dialect = "ue5.4"}, &(check_options){0});
}

/* The errors, the warnings, and the notes of one code, each as "severity code path:line;". */
static const char *summary_of(arena *memory, const triage *findings, const char *noted_code)
{
    buffer text = {.memory = memory};
    EACH(finding *const, item, findings->shown) {
        const char *name = CODES[(*item)->code].name;
        if ((*item)->severity != SEVERITY_NOTE || same_name(name, noted_code))
            buffer_add_format(&text, "%s %s %s;", severity_name((*item)->severity), name,
                              place_text(memory, (*item)->at));
    }
    return buffer_text(&text);
}

static void expect_silence(const test_file *files, size_t count, const char *noted_code, const char *rule_text)
{
    memory_tree held;
    check_result result = check_stock_tree(&held, files, count);
    expect_text(rule_text, summary_of(&held.run.arena, &result.findings, noted_code), "");
    memory_tree_end(&held);
}

void expect_quiet(const test_file *files, size_t count)
{
    expect_silence(files, count, "", files[0].text);
}

void expect_fault(const fault *row)
{
    memory_tree held;
    check_result result = check_stock_tree(&held, (test_file[]){row->beside, row->bad}, 2);
    arena *memory = &held.run.arena;
    expect_text(row->bad.text, summary_of(memory, &result.findings, row->code),
                arena_format(memory, "%s %s %s:%u;", severity_name(row->severity), row->code, row->bad.path,
                             (unsigned)row->line));
    EACH(finding *const, item, result.findings.shown)
        if (same_name(CODES[(*item)->code].name, row->code) && !strstr((*item)->message, row->says))
            fail_msg("%s: \"%s\" does not say \"%s\"", row->code, (*item)->message, row->says);
    expect_silence((test_file[]){row->beside, row->cured}, 2, row->code,
                   arena_format(memory, "%s, cured as %s", row->code, row->cured.text));
    memory_tree_end(&held);
}
