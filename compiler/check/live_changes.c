/* A hotfix or a game feature is there to beat shipped lines, so that is no fault of theirs. */
#include "model/live_changes.h"

#include "check/checks.h"

static void soften_intended_losses(checker *check)
{
    const model *built = check->model;
    if (!built->live)
        return;
    EACH(finding *const, item, check->diags->findings) {
        finding *found = *item;
        bool is_loss = found->code == CODE_NEVER_WINS || found->code == CODE_LEVEL_OUTRANKED;
        if (is_loss && is_live_file(built, found->other.file) && !is_live_file(built, found->at.file))
            found->severity = SEVERITY_NOTE;
    }
}

const check_row LIVE_CHANGES_CHECK = {.per_platform = soften_intended_losses};
