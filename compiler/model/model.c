/* Questions about a model as a whole. */
#include "model/model.h"

cvar *find_cvar(const model *m, const char *name)
{
    return map_get(&m->cvars_by_name, name);
}

static bool config_reads(const config *merged, const source *file)
{
    EACH(const ini_file *const, layer, merged->files)
        if ((*layer)->source == file)
            return true;
    return false;
}

bool model_reads(const model *m, const source *file)
{
    bool found = false;
    EACH(config *const, merged, m->platform->configs)
        found |= config_reads(*merged, file);
    EACH(config *const, merged, m->startup_files)
        found |= config_reads(*merged, file);
    return found;
}

bool model_has_content(const model *m)
{
    bool found = m->rules.count > 0 || (m->groups.count > 1 && m->dialect->groups_come_from_sections);
    EACH(setting_list *const, list, m->lists)
        found |= (*list)->count > 0;
    EACH(profile *const, item, m->profiles)
        found |= (*item)->section != NULL;
    return found;
}
