/* One text as the descriptor of an engine's plugin, a project's, a platform extension and the project itself. */
#include "base/file_system.h"
#include "project/platforms.h"
#include "project/plugins/choice.h"
#include "support.h"

static void choose_for_android(project *opened)
{
    platform *target = platform_named(opened, "Android");
    const plugin_choices *choices = choose_plugins(opened, &target->chain);
    EACH(const plugin_choice, choice, *choices) {
        REQUIRE(choice->reason != NULL && !(choice->is_on && choice->is_ruled_out));
        touch(choice->reason);
    }
    load_config(opened, target, "Engine");
}

static void choose_with(cvc_slice text, const char *dialect_name, const char *build)
{
    memory_file items[] = {
        {"Game.uproject", text},
        {"Engine/Config/Base.ini", cvc_slice_of("")},
        {"Engine/Plugins/Mist/Mist.uplugin", text},
        {"Plugins/Rain/Rain.uplugin", text},
        {"Plugins/Rain/Config/Engine.ini", cvc_slice_of("[SystemSettings]\nr.Rain=1\n")},
        {"Platforms/Android/Plugins/Rain/Rain_Android.uplugin", text},
    };
    memory_files files = {items, COUNT_OF(items), NULL};
    file_system in_memory = file_system_of(&files);
    session run;
    session_start(&run);
    run.files = &in_memory;
    project *opened = open_project(&run, &(setup){.engine = "Engine", .dialect = dialect_name, .build = build});
    REQUIRE(opened != NULL || run.diags.fatal_count > 0); /* A .uproject that is not text cannot be opened. */
    if (opened)
        choose_for_android(opened);
    session_end(&run);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    cvc_slice text = cvc_slice_at((const char *)data, size);
    choose_with(text, "ue4.27", "editor");
    choose_with(text, "ue5.6", "shipping");
    return 0;
}
