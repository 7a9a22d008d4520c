#include "pattern_blob.h"

bool start_pattern_blob(writer *w, arena *memory, const char *pattern, const char **problem)
{
    static const uint32_t zeros[CVB_META_COLUMNS] = {0};
    static const cvb_table needed[] = {CVB_META, CVB_NAMES, CVB_STACKS, CVB_PROFILES};
    writer_start(w, memory);
    for (size_t i = 0; i < COUNT_OF(needed); i++)
        add_row(w, needed[i], zeros);
    pattern_program *program = NEW(memory, pattern_program);
    if (!compile_pattern(memory, pattern, program, problem))
        return false;
    add_pattern(w, program);
    return true;
}
