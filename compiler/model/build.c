/* Builds a platform's model, step by step. */
#include "model/building.h"

static void read_extras(model *m, model_options options)
{
    if (options.profile && (options.makes_missing_profile || find_profile(m, options.profile)))
        prepare_profile(m, add_profile(m, options.profile));
    if (options.reads_all_fragments)
        read_all_fragments(m);
}

const model *build_model(project *p, platform *target)
{
    return build_model_with(p, target, (model_options){0});
}

const model *build_model_with(project *p, platform *target, model_options options)
{
    size_t failures = p->diags->fatal_count;
    model *m = NEW(p->memory, model);
    *m = (model){.project = p, .memory = p->memory, .diags = p->diags, .dialect = p->dialect, .platform = target};
    m->values = empty_value_table(m->memory);
    m->is_android = has_name(&target->chain, "Android");
    m->engine = load_config(p, target, "Engine");
    m->scalability = load_config(p, target, "Scalability");
    m->device_profiles = load_config(p, target, "DeviceProfiles");

    read_groups(m);
    read_levels(m);
    read_boot_sections(m);
    read_profiles(m);
    if (p->diags->fatal_count > failures)
        return NULL;
    read_rules(m);
    compile_patterns(m);
    choose_platform_profiles(m);
    if (p->diags->fatal_count > failures)
        return NULL;
    read_extras(m, options);
    return p->diags->fatal_count > failures ? NULL : m;
}
