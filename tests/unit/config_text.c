#include "config_text.h"

#include "project/platforms.h"

const char *engine_config_text(project *opened, const char *platform_name)
{
    assert_non_null(opened);
    config *merged = load_config(opened, platform_named(opened, platform_name), "Engine");
    buffer out = {.memory = opened->memory};
    EACH(ini_section *, section, merged->sections) {
        config_merge(merged, *section);
        buffer_add_format(&out, "%s[%s]", out.count > 0 ? " " : "", (*section)->name);
        EACH(const ini_record *, entry, (*section)->entries)
            buffer_add_format(&out, " %s=%s", (*entry)->key, (*entry)->value);
    }
    return buffer_text(&out);
}

void expect_said(const char *rule, const memory_tree *held, const char *words)
{
    EACH(finding *const, item, held->run.diags.findings)
        if (strstr((*item)->message, words) || ((*item)->cure && strstr((*item)->cure, words)))
            return;
    fail_msg("%s: no finding says '%s'", rule, words);
}
