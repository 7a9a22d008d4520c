/* Applying the level of a group, or the resolution, which behaves as a group with one member. */
#include "registry.h"

/* A baked blob comes nowhere near these. A crafted one may have levels that apply each other without end. */
enum { MAX_LEVEL_DEPTH = 64, BASE_WORK = 1 << 18, WORK_PER_ENTRY = 64 };

bool cvc_spend(cvc_transaction *t, uint32_t entries)
{
    uint64_t allowed = BASE_WORK + (uint64_t)WORK_PER_ENTRY * cvb_count(&t->registry->loaded->blob, CVB_ENTRIES);
    t->work += entries;
    return t->work <= allowed ? t->status == CVC_OK : cvc_fail(t, CVC_ERR_LOOP);
}

cvc_span cvc_span_at(const cvc_blob *blob, uint32_t ref)
{
    uint32_t row = cvb_field(blob, CVB_SPAN_REFS, ref, 0);
    uint32_t first = cvb_field(blob, CVB_SPANS, row, CVB_FIRST);
    cvc_span span = {first, first + cvb_field(blob, CVB_SPANS, row, CVB_LENGTH),
                     (cvc_set_by)cvb_field(blob, CVB_SPANS, row, CVB_SPAN_SET_BY)};
    return span;
}

/* Names are never removed, so what is remembered here survives a rollback. */
cvc_variable *cvc_intern_blob_name(cvc_transaction *t, uint32_t name)
{
    cvc_loaded_blob *loaded = t->registry->loaded;
    if (!loaded->variables[name])
        loaded->variables[name] = cvc_intern_in(t, cvc_slice_of(cvb_name(&loaded->blob, name)));
    return loaded->variables[name];
}

cvc_variable *cvc_lookup_blob_name(const cvc_registry *registry, uint32_t name)
{
    const cvc_loaded_blob *loaded = registry->loaded;
    cvc_variable *known = loaded->variables[name];
    return known ? known : cvc_lookup(registry, cvc_slice_of(cvb_name(&loaded->blob, name)));
}

uint32_t cvc_group_name(const cvc_blob *blob, uint32_t group)
{
    return group == RESOLUTION_GROUP ? cvb_meta(blob, CVB_META_RESOLUTION_NAME)
                                     : cvc_group_field(blob, group, CVB_GROUP_NAME);
}

cvc_variable *cvc_group_variable(const cvc_registry *registry, uint32_t group)
{
    return registry->loaded->variables[cvc_group_name(&registry->loaded->blob, group)];
}

/* The counting variable's flags and range are ignored, or the time of its registration would matter. */
int32_t cvc_level_count(const cvc_registry *registry, uint32_t group)
{
    const cvc_blob *blob = &registry->loaded->blob;
    uint32_t name = cvc_group_field(blob, group, CVB_GROUP_COUNT_NAME);
    const cvc_variable *v = name ? cvc_lookup_blob_name(registry, name - 1) : NULL;
    if (!v || v->slot_count == 0)
        return (int32_t)cvc_group_field(blob, group, CVB_GROUP_LEVEL_COUNT);
    unsigned type = cvc_is_number(v) ? v->type : (unsigned)CVC_TYPE_INT;
    cvc_scalar count = cvc_raw_scalar(registry, v, &cvc_slots_of(v)[v->slot_count - 1], type);
    return cvc_value_clamp(cvc_number_of_scalar(count, type).as_int, 1, CVB_MAX_LEVELS);
}

static cvc_scalar group_value(const cvc_registry *registry, uint32_t group)
{
    const cvc_variable *v = cvc_group_variable(registry, group);
    return cvc_raw_scalar(registry, v, cvc_winner(v), v->type);
}

int32_t cvc_current_level(const cvc_registry *registry, uint32_t group)
{
    return cvc_value_clamp(group_value(registry, group).whole, 0, cvc_level_count(registry, group) - 1);
}

cvc_span cvc_current_span(const cvc_registry *registry, uint32_t group)
{
    const cvc_blob *blob = &registry->loaded->blob;
    cvc_span nothing = {0, 0, CVC_BY_SCALABILITY};
    uint32_t ref;
    bool exists = cvc_format_level_span(blob, group - FIRST_GROUP, cvc_current_level(registry, group),
                                        cvc_level_count(registry, group), &ref);
    return exists ? cvc_span_at(blob, ref) : nothing;
}

/* Returns the resolution's target and what to give it, or NULL if the resolution lists nothing. */
static cvc_variable *resolution_entry(cvc_transaction *t, cvc_content *content)
{
    const cvc_blob *blob = &t->registry->loaded->blob;
    float percentage = group_value(t->registry, RESOLUTION_GROUP).real;
    float min = cvb_float(blob, CVB_META, 0, CVB_META_RESOLUTION_MIN);
    float max = cvb_float(blob, CVB_META, 0, CVB_META_RESOLUTION_MAX);
    percentage = percentage > max ? max : percentage;
    percentage = percentage < min ? min : percentage;
    if (percentage == 0 && cvb_behaves(blob, CVB_ZERO_IS_NO_RESOLUTION))
        return NULL;

    char buffer[CVC_NUMBER_TEXT_SIZE];
    cvc_variable *target = cvc_intern_blob_name(t, cvb_meta(blob, CVB_META_RESOLUTION_TARGET));
    if (target)
        *content = cvc_text_content(t, target, cvc_slice_of(cvc_value_format_float(percentage, buffer)),
                                    CVC_BY_SCALABILITY, SLOT_CONFIG);
    return target;
}

/* ---- Orphans: the members of a group that its level does not list ---- */

typedef struct orphanage {
    cvc_transaction *t;
    const cvc_blob *blob;
    bool *is_orphan;
    uint32_t count;
} orphanage;

/* Returns whether that was a change. */
static bool set_orphan(orphanage *o, uint32_t name, bool is_orphan)
{
    if (o->is_orphan[name] == is_orphan)
        return false;
    o->is_orphan[name] = is_orphan;
    o->count = is_orphan ? o->count + 1 : o->count - 1;
    return true;
}

static void set_orphans(orphanage *o, cvc_span span, bool are_orphans)
{
    for (uint32_t entry = span.first; entry < span.end; entry++)
        set_orphan(o, cvc_entry_name(o->blob, entry), are_orphans);
}

/* Backwards, so that the last entry for a name is the one that counts. */
static void adopt_orphans(orphanage *o, cvc_span span)
{
    for (uint32_t entry = span.end; entry-- > span.first;) {
        uint32_t name = cvc_entry_name(o->blob, entry);
        cvc_variable *v = set_orphan(o, name, false) ? cvc_intern_blob_name(o->t, name) : NULL;
        if (v)
            cvc_put(o->t, v, cvc_entry_content(entry, CVC_BY_SCALABILITY));
    }
}

static void unset_orphan(orphanage *o, uint32_t name)
{
    cvc_variable *v = set_orphan(o, name, false) ? o->t->registry->loaded->variables[name] : NULL;
    if (v && cvc_slot_at(v, CVC_BY_SCALABILITY))
        cvc_put(o->t, v, cvc_no_content(CVC_BY_SCALABILITY));
}

/* Gives each orphan the value of the last group that lists it. */
static void find_homes(orphanage *o)
{
    const cvc_registry *registry = o->t->registry;
    for (uint32_t group = cvc_groups_end(o->blob); o->count > 0 && group-- > FIRST_GROUP;) {
        cvc_span span = cvc_current_span(registry, group);
        if (o->t->level_depth == 1 || cvc_spend(o->t, span.end - span.first + 1))
            adopt_orphans(o, span);
    }
    uint32_t name = cvb_meta(o->blob, CVB_META_RESOLUTION_TARGET);
    cvc_content content = cvc_no_content(CVC_BY_SCALABILITY);
    cvc_variable *target = o->is_orphan[name] ? resolution_entry(o->t, &content) : NULL;
    if (target) {
        set_orphan(o, name, false);
        cvc_put(o->t, target, content);
    }
}

static orphanage open_orphanage(cvc_transaction *t)
{
    orphanage o = {t, &t->registry->loaded->blob, t->registry->loaded->orphans, 0};
    return o;
}

static void settle_members(cvc_transaction *t, uint32_t group, cvc_span listed)
{
    orphanage o = open_orphanage(t);
    uint32_t first = cvc_group_field(o.blob, group, CVB_GROUP_LEVELS);
    uint32_t end = first + cvc_group_field(o.blob, group, CVB_GROUP_LEVEL_REFS);
    for (uint32_t ref = first; ref < end; ref++) {
        cvc_span span = cvc_span_at(o.blob, ref);
        if (cvc_spend(t, span.end - span.first + 1))
            set_orphans(&o, span, true);
    }
    set_orphans(&o, listed, false);
    find_homes(&o);
    for (uint32_t ref = first; ref < end && o.count > 0; ref++) {
        cvc_span span = cvc_span_at(o.blob, ref);
        for (uint32_t entry = span.first; entry < span.end; entry++)
            unset_orphan(&o, cvc_entry_name(o.blob, entry));
    }
}

/* ---- Applying ---- */

static void apply_resolution(cvc_transaction *t)
{
    cvc_content content = cvc_no_content(CVC_BY_SCALABILITY);
    cvc_variable *target = resolution_entry(t, &content);
    orphanage o = open_orphanage(t);
    if (target) {
        cvc_assign(t, target, content);
    } else if (!cvb_behaves(o.blob, CVB_STICKY_LEVELS)) {
        uint32_t name = cvb_meta(o.blob, CVB_META_RESOLUTION_TARGET);
        set_orphan(&o, name, true);
        find_homes(&o);
        unset_orphan(&o, name);
    }
}

static void apply_level(cvc_transaction *t, uint32_t group)
{
    const cvc_blob *blob = &t->registry->loaded->blob;
    cvc_span span = cvc_current_span(t->registry, group);
    cvc_spend(t, span.end - span.first);
    for (uint32_t entry = span.first; entry < span.end && t->status == CVC_OK; entry++) {
        cvc_variable *member = cvc_intern_blob_name(t, cvc_entry_name(blob, entry));
        if (member)
            cvc_assign(t, member, cvc_entry_content(entry, CVC_BY_SCALABILITY));
    }
    if (t->status == CVC_OK && !cvb_behaves(blob, CVB_STICKY_LEVELS))
        settle_members(t, group, span);
}

void cvc_apply_group(cvc_transaction *t, uint32_t group)
{
    if (t->level_depth == MAX_LEVEL_DEPTH)
        cvc_fail(t, CVC_ERR_LOOP);
    if (t->status != CVC_OK)
        return;
    t->level_depth++;
    if (group == RESOLUTION_GROUP)
        apply_resolution(t);
    else
        apply_level(t, group);
    t->level_depth--;
}
