/* Writes auto-detect thresholds and the conditions of rules. */
#include "emit/rows.h"

void write_thresholds(writer *out, const thresholds *from, uint32_t *columns)
{
    columns[0] = from->score;
    columns[1] = row_count(out, CVB_NUMBERS);
    columns[2] = (uint32_t)from->steps.count;
    EACH(const float, threshold, from->steps)
        ADD_ROW(out, CVB_NUMBERS, float_bits(*threshold));
}

static uint32_t add_fact(writer *out, const char *name)
{
    map_slot *slot = map_insert(out->memory, &out->facts, cvc_slice_of(name));
    if (slot->number == 0) {
        uint32_t name_text = add_text(out, name);
        bool is_unknown_by_default = same_name(name, "Hardware") || same_name(name, "Chipset");
        slot->number = ADD_ROW(out, CVB_FACTS, name_text, add_text(out, is_unknown_by_default ? "unknown" : "")) + 1;
    }
    return (uint32_t)slot->number;
}

void write_conditions(writer *out, const rule *from)
{
    EACH(const condition, item, from->conditions) {
        uint32_t row[CVB_CONDITION_COLUMNS] = {item->fact ? add_fact(out, item->fact) : 0, item->compare};
        row[CVB_CONDITION_OPERAND] = add_text(out, item->operand);
        if (item->pattern && item->pattern->compiles)
            row[CVB_CONDITION_PATTERN] = add_pattern(out, &item->pattern->program) + 1;
        add_row(out, CVB_CONDITIONS, row);
    }
}
