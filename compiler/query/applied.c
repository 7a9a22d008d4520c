/* Which ini sections a boot applies. A section counts even if no line of it is left to set anything. */
#include "query/applied.h"

void visit_applied_sections(const trace *boot, void (*visit)(void *user, const ini_section *section), void *user)
{
    EACH(const application, applied, boot->applications)
        if (applied->items->list->section)
            visit(user, applied->items->list->section);
    const stage *stages[] = {&boot->model->early, &boot->model->late};
    for (size_t i = 0; i < COUNT_OF(stages); i++)
        EACH(const staged_list, staged, *stages[i])
            if (staged->list->section)
                visit(user, staged->list->section);
    if (boot->model->saved_levels->section)
        visit(user, boot->model->saved_levels->section);
    EACH(const game_state *const, active, boot->states)
        visit(user, (*active)->section);
    for (const profile *ancestor = boot->profile; ancestor; ancestor = ancestor->parent)
        if (ancestor->section)
            visit(user, ancestor->section);
}
