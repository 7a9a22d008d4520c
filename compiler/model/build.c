/* Builds a platform's model, step by step. */
#include "model/building.h"

static void read_extras(model *self, model_options options)
{
    if (options.profile && (options.makes_missing_profile || find_profile(self, options.profile)))
        prepare_profile(self, add_profile(self, options.profile));
    if (options.reads_all_fragments)
        read_all_fragments(self);
}

const model *build_model(project *opened, platform *target)
{
    return build_model_with(opened, target, (model_options){0});
}

const model *build_model_with(project *opened, platform *target, model_options options)
{
    size_t failures = opened->diags->fatal_count;
    model *self = NEW(opened->memory, model);
    *self = (model){.project = opened,
                    .memory = opened->memory,
                    .diags = opened->diags,
                    .dialect = opened->dialect,
                    .platform = target};
    self->values = empty_value_table(self->memory);
    self->is_android = has_name(&target->chain, "Android");
    self->engine = load_config(opened, target, "Engine");
    self->scalability = load_config(opened, target, "Scalability");
    self->device_profiles = load_config(opened, target, "DeviceProfiles");

    read_groups(self);
    read_levels(self);
    read_boot_sections(self);
    read_profiles(self);
    read_states(self);
    if (!options.may_lack_states)
        refuse_unknown_states(self);
    if (opened->diags->fatal_count > failures)
        return NULL;
    read_rules(self);
    compile_patterns(self);
    choose_platform_profiles(self);
    if (opened->diags->fatal_count > failures)
        return NULL;
    read_extras(self, options);
    read_config_rule_doubts(self);
    read_live_changes(self);
    return opened->diags->fatal_count > failures ? NULL : self;
}
