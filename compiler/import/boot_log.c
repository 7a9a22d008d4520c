/* A boot log shows no types, but it is the one source that shows when a cvar registers. */
#include "import/catalog.h"
#include "syntax/engine_log.h"

bool import_log(catalog *into, source *file)
{
    engine_log log = read_log(into->diags->memory, file);
    size_t before = into->declarations.count;
    EACH(const logged, line, log.lines) {
        bool is_late = line->kind == LOGGED_DEFERRED || line->kind == LOGGED_LATE_ENTRY;
        bool is_registered = line->kind == LOGGED_ATTEMPT || line->kind == LOGGED_CHANGE || line->kind == LOGGED_ENTRY;
        if (line->value && (is_late || is_registered))
            declare(into, WITNESS_LOG,
                    (schema_entry){.name = line->name, .at = {file, line->line}, .is_late = is_late});
    }
    return into->declarations.count > before;
}
