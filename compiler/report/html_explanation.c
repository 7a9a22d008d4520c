/* Thousands of sets come by the same few routes, so each route is worded only once. */
#include "report/html_explanation.h"

#include "rules/option_lock.h"

/* The route is given as its text's number, in place of the contender's own. */
static uint32_t intern_set(page *out, const contender *item, uint32_t route_number)
{
    uint32_t fields[6];
    fields[0] = page_text(out, item->value);
    fields[1] = page_text(out, item->set_by);
    fields[2] = page_text(out, item->at.file ? item->at.file->path : NULL);
    fields[3] = item->at.line;
    fields[4] = route_number;
    fields[5] = page_text(out, item->reason);
    return intern_numbers(out->memory, &out->sets, &(number_list){fields, COUNT_OF(fields), 0});
}

/* One text for all spellings of a number, so that the page can tell what differs. */
static const char *plain_value(arena *memory, const cvar *target, const cvar_value *content)
{
    char text[CVC_NUMBER_TEXT_SIZE];
    cvar_value as_int = {cvc_value_format(content->number, CVC_TYPE_INT, text), {0}, 0};
    as_int.number = cvc_value_of_int(content->number.as_int);
    if (target->schema && target->schema->type == CVC_TYPE_STRING)
        return content->text;
    if (same_value(content, &as_int))
        return arena_copy(memory, cvc_slice_of(as_int.text));
    cvar_value as_float = {cvc_value_format(content->number, CVC_TYPE_FLOAT, text), content->number, 0};
    return same_value(content, &as_float) ? arena_copy(memory, cvc_slice_of(as_float.text)) : content->text;
}

static uint32_t write_set(explanation_writer *writer, const trace *boot, const event *set)
{
    set_identity identity = identity_of_route(boot, set);
    writer->routes_by_identity.exact = true;
    map_slot *slot = map_insert_copy(writer->scratch, &writer->routes_by_identity, BYTES_OF(identity));
    if (slot->number == 0)
        slot->number = page_text(writer->page, route_text(boot, set));
    contender worded = {.value = set->setting->value->text,
                        .set_by = cvc_set_by_name(set->set_by),
                        .at = set->setting->at,
                        .reason = loss_text(boot, set)};
    return intern_set(writer->page, &worded, (uint32_t)slot->number);
}

static uint32_t write_lost_line(explanation_writer *writer, const contender *line)
{
    const uintptr_t address = (uintptr_t)line;
    writer->sets_by_lost_line.exact = true;
    map_slot *slot = map_insert_copy(writer->scratch, &writer->sets_by_lost_line, BYTES_OF(address));
    if (slot->number == 0)
        slot->number = intern_set(writer->page, line, page_text(writer->page, line->route));
    return (uint32_t)slot->number;
}

uint32_t write_explanation(explanation_writer *writer, const trace *boot, const lost_lines *lost, const cvar *target)
{
    page *out = writer->page;
    arena brief = {0};
    const event *winner = winner_of(boot, target);
    event_refs sets = contending_sets(&brief, boot, target);
    writer->numbers.count = 0;
    PUSH(writer->scratch, writer->numbers,
         page_text(out, winner ? plain_value(&brief, target, winner->setting->value) : NULL));
    PUSH(writer->scratch, writer->numbers, winner && cvc_pins_member(winner->set_by));
    PUSH(writer->scratch, writer->numbers, page_text(out, winner && winner->via ? winner->via->name : NULL));
    EACH(const event *const, set, sets)
        PUSH(writer->scratch, writer->numbers, write_set(writer, boot, *set));
    EACH(const contender *const, line, *lost)
        PUSH(writer->scratch, writer->numbers, write_lost_line(writer, *line));
    arena_free(&brief);
    return intern_numbers(out->memory, &out->explanations, &writer->numbers);
}
