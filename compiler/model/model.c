/* Questions about a model as a whole. */
#include "model/model.h"

cvar *find_cvar(const model *self, const char *name)
{
    return map_get(&self->cvars_by_name, name);
}

static bool config_reads(const config *merged, const source *file)
{
    EACH(const ini_file *const, layer, merged->files)
        if ((*layer)->source == file)
            return true;
    return false;
}

bool model_reads(const model *self, const source *file)
{
    bool found = false;
    EACH(config *const, merged, self->platform->configs)
        found |= config_reads(*merged, file);
    EACH(config *const, merged, self->startup_files)
        found |= config_reads(*merged, file);
    return found;
}

bool model_has_content(const model *self)
{
    bool found = self->rules.count > 0 || (self->groups.count > 1 && self->dialect->groups_come_from_sections);
    EACH(setting_list *const, list, self->lists)
        found |= (*list)->count > 0;
    EACH(profile *const, item, self->profiles)
        found |= (*item)->section != NULL;
    return found;
}
