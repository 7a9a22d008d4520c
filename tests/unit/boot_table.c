#include "boot_table.h"

#include "boot/trace.h"
#include "check/check.h"

static setup options_of(const boot_case *row, const char **feature, const char **set)
{
    setup options = row->options;
    options.dialect = options.dialect ? options.dialect : "ue5.6";
    options.features = (name_list){feature, *feature != NULL, 1};
    options.sets = (name_list){set, *set != NULL, 1};
    return options;
}

static const char *value_after_boot(project *opened, const char *platform_name)
{
    const model *built = opened ? build_model(opened, platform_named(opened, platform_name)) : NULL;
    if (!built)
        return "refused";
    trace *boot = trace_start(built);
    assert_true(trace_profile(boot, built->default_profile, CVC_BUCKET_DEFAULT));
    const cvar *target = find_cvar(built, "r.A");
    const event *winner = target ? winner_of(boot, target) : NULL;
    if (!winner)
        return "unset";
    return arena_format(opened->memory, "%s %s", winner->setting->value->text, cvc_set_by_name(winner->set_by));
}

static void add_warnings(buffer *out, memory_tree *held, const setup *options, const char *platform_name)
{
    session run;
    session_start(&run);
    run.files = &held->file_system;
    check_result result = check_project(&run, options, &(check_options){.platforms = {&platform_name, 1, 1}});
    EACH(finding *const, item, result.findings.shown) {
        const finding *found = *item;
        bool is_caveat = CODES[found->code].class == CLASS_CAVEAT || found->code == CODE_GAME_MAY_CHOOSE;
        if (found->severity < SEVERITY_NOTE || is_caveat)
            buffer_add_format(out, " | %s %s", CODES[found->code].name, path_name(place_text(&run.arena, found->at)));
    }
    session_end(&run);
}

void expect_boots(const boot_case *rows, size_t count)
{
    for (const boot_case *row = rows; row < rows + count; row++) {
        const char *platform_name = row->platform ? row->platform : "Android";
        const char *feature = row->feature;
        const char *set = row->set;
        setup options = options_of(row, &feature, &set);
        memory_tree held;
        project *opened = memory_tree_open(&held, row->files, options);
        buffer got = {.memory = &held.run.arena};
        buffer_add_text(&got, value_after_boot(opened, platform_name));
        options.engine = same_name(options.dialect, "native") ? NULL : "Engine";
        add_warnings(&got, &held, &options, platform_name);
        expect_text(row->rule, buffer_text(&got), row->wanted);
        memory_tree_end(&held);
    }
}
