/* Waivers in the project's files that waive nothing, because they name no code that can be waived. */
#include "base/findings/waivers.h"

#include "check/checks.h"

static void check_waiver(session *run, place at)
{
    cvc_slice codes;
    if (!waiver_codes(source_line(&run->arena, at), &codes))
        return;
    const char *name = next_waived_code(&run->arena, &codes);
    if (!name)
        with_cure(&run->diags, report(&run->diags, CODE_BAD_WAIVER, at, "this waiver names no code"),
                  "write `; cvarc: allow CODE`");
    for (code which; name; name = next_waived_code(&run->arena, &codes)) {
        if (!code_from_name(name, &which))
            report(&run->diags, CODE_BAD_WAIVER, at, "there is no diagnostic code '%s'%s", name,
                   did_you_mean(&run->arena, nearest_code_name(name)));
        else if (CODES[which].class <= CLASS_ERROR)
            report(&run->diags, CODE_BAD_WAIVER, at, "'%s' means that there is no result, so it cannot be waived",
                   name);
    }
}

static void check_waivers(check_run *checking)
{
    session *run = checking->project->run;
    EACH(source *, item, run->sources) {
        source *file = *item;
        if (file->is_engine || !strstr(file->text.start, "cvarc:"))
            continue;
        source_line(&run->arena, (place){file, 1});
        for (uint32_t line = 1; line <= file->line_starts.count; line++)
            check_waiver(run, (place){file, line});
    }
}

const check_row WAIVERS_CHECK = {.once = check_waivers};
