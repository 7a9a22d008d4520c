/* Lists limits and the lines of states in one form: a cvar, the key of its list, a value, a place and a route. */
#include "report/html_limits.h"

#include "query/explain.h"

static void add_line(page *out, arena *scratch, number_list *lines, const setting *line)
{
    PUSH(scratch, *lines, page_text(out, line->cvar->name));
    PUSH(scratch, *lines, page_text(out, LIST_KEYS[line->list->kind]));
    PUSH(scratch, *lines, page_text(out, line->value->text));
    page_place(out, scratch, lines, line->at);
    PUSH(scratch, *lines, page_text(out, is_limit_list(line->list) ? limit_route(scratch, line) : NULL));
}

uint32_t page_limits(page *out, const trace *boot)
{
    arena scratch = {0};
    number_list lines = {0};
    EACH(cvar *const, target, boot->limited) {
        limit_pair limits = limits_of(boot, *target);
        if (limits.min)
            add_line(out, &scratch, &lines, limits.min);
        if (limits.max)
            add_line(out, &scratch, &lines, limits.max);
    }
    uint32_t list = intern_numbers(out->memory, &out->lists, &lines);
    arena_free(&scratch);
    return list;
}

static bool is_active(const trace *boot, const game_state *state)
{
    EACH(const game_state *const, active, boot->states)
        if (*active == state)
            return true;
    return false;
}

void page_add_states(page *out, const trace *boot, cJSON *entry)
{
    arena scratch = {0};
    cJSON *states = json_array(entry, "states");
    EACH(const game_state *const, state, boot->model->states) {
        number_list lines = {0};
        for (size_t kind = 0; kind < LIST_KIND_COUNT; kind++)
            EACH(const setting, line, *(*state)->lists[kind])
                add_line(out, &scratch, &lines, line);
        cJSON *described = json_object(states, NULL);
        json_text(described, "name", (*state)->name);
        json_text(described, "place", place_text(&scratch, (*state)->at));
        json_bool(described, "isActive", is_active(boot, *state));
        json_numbers(described, "lines", &lines);
    }
    arena_free(&scratch);
}
