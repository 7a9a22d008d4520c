/* Runs the checks of values and of forms on an overlay's model and files. */
#include "check/overlay.h"

#include "check/rules/forms.h"
#include "check/rules/state_forms.h"

static void check_forms(check_run *run, const ini_file *file)
{
    file_check check = {.run = run, .project = run->project, .file = file, .platform = "", .type = OVERLAY_TYPE};
    EACH(const ini_block, block, file->blocks) {
        if (check_state_forms(&check, block))
            continue;
        const char *home;
        section_kind kind = classify_section(block->section, &home);
        const ini_line *lines = lines_of_block(file, block);
        for (uint32_t i = 0; i < block->count; i++)
            check_entry_form(&check, block, kind, &lines[i]);
    }
}

void check_overlay(const overlay *checked)
{
    const model *built = checked->model;
    check_run run = {.project = built->project};
    checker check = {.run = &run,
                     .model = built,
                     .memory = built->memory,
                     .diags = built->diags,
                     .trace = trace_start(built),
                     .is_targeted = true};
    VALUES_CHECK.per_platform(&check);
    EACH(const ini_file *const, file, built->engine->files)
        check_forms(&run, *file);
}
