/* Reads again only the cvars that a back end names as touched, by this visit or the one before. */
#include "query/watch.h"

#include "query/back_end.h"
#include "query/query.h"

#include <assert.h>

device_view *view_of_model(const model *built)
{
    device_view *view = NEW(built->memory, device_view);
    *view = (device_view){.source = source_of_project(built->project),
                          .memory = built->memory,
                          .diags = built->diags,
                          .bucket = CVC_BUCKET_DEFAULT,
                          .model = built};
    return view;
}

device_view *view_of_blob(const query_source *from)
{
    assert(from->blob);
    return view_platform(from, source_platforms(from, &(name_list){0}).items[0], &(question){0});
}

bool prepare_for_watch(device_view *view)
{
    return view->source->back_end->start_platform(view);
}

cvar_watch *start_watch(arena *memory, device_view *view, const name_list *names)
{
    cvar_watch *watch = NEW(memory, cvar_watch);
    *watch = (cvar_watch){.view = view,
                          .items = NEW_ARRAY(memory, watched_cvar, names->count),
                          .count = names->count,
                          .memory = memory,
                          .texts.exact = true};
    for (size_t i = 0; i < names->count; i++) {
        watch->items[i].name = names->items[i];
        PUSH(memory, watch->touched, &watch->items[i]);
    }
    view->source->back_end->start_watch(watch);
    return watch;
}

/* Returns whether it is another text. */
static bool take_text(cvar_watch *watch, const char **kept, const char *text)
{
    bool is_same = *kept && text ? strcmp(*kept, text) == 0 : *kept == text;
    if (is_same)
        return false;
    *kept = NULL;
    if (text)
        *kept = map_insert_copy(&watch->view->source->run->arena, &watch->texts, cvc_slice_of(text))->key;
    return true;
}

static bool take_value(cvar_watch *watch, held_value *kept, held_value now)
{
    bool has_changed = kept->set_by != now.set_by || !same_place(kept->at, now.at);
    has_changed |= take_text(watch, &kept->value, now.value);
    has_changed |= take_text(watch, &kept->limit, now.limit);
    now.value = kept->value;
    now.limit = kept->limit;
    *kept = now;
    return has_changed;
}

static bool take_limit(cvar_watch *watch, held_limit *kept, held_limit now)
{
    bool has_changed = !same_place(kept->at, now.at);
    has_changed |= take_text(watch, &kept->value, now.value);
    has_changed |= take_text(watch, &kept->route, now.route);
    now.value = kept->value;
    now.route = kept->route;
    *kept = now;
    return has_changed;
}

static void read_again(cvar_watch *watch, watched_cvar *target)
{
    if (!target->handle || target->read_in == watch->visit_count)
        return;
    target->read_in = watch->visit_count;
    held_value held = {0};
    held_limit limits[LIMIT_KIND_COUNT] = {0};
    bool has_limit = watch->view->source->back_end->read_watched(watch->view, target->handle, &held, limits);
    bool had_limit = target->limits[CVC_LIMIT_MIN].value || target->limits[CVC_LIMIT_MAX].value;
    bool has_changed = take_value(watch, &target->held, held);
    for (size_t kind = 0; (has_limit || had_limit) && kind < LIMIT_KIND_COUNT; kind++)
        has_changed |= take_limit(watch, &target->limits[kind], limits[kind]);
    if (has_changed)
        PUSH(watch->memory, watch->changed, target);
}

unsigned visit_device(cvar_watch *watch, const char *profile_name, cvc_bucket bucket)
{
    watched_list spare = watch->touched_before;
    watch->touched_before = watch->touched;
    watch->touched = spare;
    watch->touched.count = watch->changed.count = 0;
    watch->visit_count++;

    device_view *view = watch->view;
    view->bucket = bucket;
    unsigned alike = view->source->back_end->visit(watch, profile_name);

    arena scratch = {0};
    arena *lasting = view->memory;
    view->memory = &scratch;
    EACH(watched_cvar *const, target, watch->touched_before)
        read_again(watch, *target);
    EACH(watched_cvar *const, target, watch->touched)
        read_again(watch, *target);
    view->memory = lasting;
    arena_free(&scratch);
    return alike;
}
