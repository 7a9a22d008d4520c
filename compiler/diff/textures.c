/* Compares texture groups field by field, as each device has them. */
#include "diff/textures.h"

#include "project/sections.h"
#include "query/textures.h"

/* One side of one profile. Most profiles have the same as some other. Without padding, as it is part of a key. */
typedef struct texture_setup {
    uint32_t list[CVB_TEXTURE_LIST_COLUMNS];
    int32_t quality_levels[CVC_BUCKET_COUNT];
} texture_setup;

typedef struct field_difference {
    change shape;
    VECTOR(place) lines;
} field_difference;

/* What differs between two setups. */
typedef struct texture_differences {
    VECTOR(field_difference *) fields;
    map by_text;
    VECTOR(change *) changes;
    bool entries_differ; /* Before a bucket or a quality level adjusts them. */
} texture_differences;

static bool has_textures(const diff_side *side)
{
    return cvb_count(side->blob, CVB_TEXTURE_LISTS) > 0;
}

/* An Unreal engine always has groups, so such a blob is from a release that did not bake them. */
static bool hides_textures(const diff_side *side)
{
    bool is_exact;
    const dialect *rules = dialect_named(side->info.dialect, &is_exact);
    return !has_textures(side) && !side->model && !(rules && rules->takes_any_texture_group);
}

void warn_of_uncompared_textures(diagnostics *diags, const diff_side *before, const diff_side *after)
{
    bool is_first_old = hides_textures(before) && has_textures(after);
    if (!is_first_old && !(hides_textures(after) && has_textures(before)))
        return;
    finding *found = report(diags, CODE_ASSUMED, NOWHERE,
                            "texture groups are not compared: the %s side was baked by a release that left them out",
                            is_first_old ? "first" : "second");
    with_cure(diags, found, "bake it again, or compare with the project that it came from");
}

static bool can_set_quality(const cvc_blob *blob)
{
    const char *name;
    for (uint32_t i = 0; cvc_blob_name(blob, i, &name) == CVC_OK; i++)
        if (same_name(name, TEXTURE_QUALITY_CVAR))
            return true;
    return false;
}

static int32_t baked_quality_level(const cvc_blob *blob, uint32_t profile_row, cvc_bucket bucket)
{
    int32_t level = -1;
    cvc_walk walk;
    cvc_entry entry;
    for (cvc_walk_all(&walk, blob, profile_row, bucket); cvc_walk_next(&walk, &entry);)
        if (same_name(entry.name, TEXTURE_QUALITY_CVAR))
            level = entry.as_int;
    return level;
}

static texture_setup setup_of_profile(const diff_side *side, uint32_t profile_row, bool has_quality)
{
    texture_setup found = {0};
    for (size_t column = 0; has_textures(side) && column < CVB_TEXTURE_LIST_COLUMNS; column++)
        found.list[column] =
            cvb_field(side->blob, CVB_TEXTURE_LISTS, cvc_format_texture_list(side->blob, profile_row), column);
    for (cvc_bucket bucket = 0; bucket < CVC_BUCKET_COUNT; bucket++)
        found.quality_levels[bucket] = has_quality ? baked_quality_level(side->blob, profile_row, bucket) : -1;
    return found;
}

/* One group on one side. `item` is NULL if the side lacks it. */
typedef struct compared_texture {
    const device_textures *all;
    const device_texture *item;
} compared_texture;

static bool has_default(compared_texture side, cvb_texture_field field)
{
    return !side.item || field >= side.all->field_count ||
           same_texture_value(&side.item->used, &side.all->defaults, field);
}

/* A group that a side lacks would have the defaults there. NULL if the side's dialect lacks the field. */
static const char *field_text(arena *memory, compared_texture side, compared_texture other, cvb_texture_field field)
{
    if (!side.item)
        return texture_value_text(memory, &other.all->defaults, field);
    return field < side.all->field_count ? texture_value_text(memory, &side.item->used, field) : NULL;
}

static bool field_differs(compared_texture before, compared_texture after, cvb_texture_field field)
{
    if (has_default(before, field) && has_default(after, field))
        return false;
    bool both_have_it = before.item && after.item && field < before.all->field_count && field < after.all->field_count;
    return !both_have_it || !same_texture_value(&before.item->used, &after.item->used, field);
}

static bool entry_differs(compared_texture before, compared_texture after, cvb_texture_field field)
{
    device_texture unadjusted[2];
    compared_texture sides[2] = {before, after};
    for (size_t i = 0; i < 2; i++) {
        if (sides[i].item) {
            unadjusted[i] = (device_texture){.used = sides[i].item->entry};
            sides[i].item = &unadjusted[i];
        }
    }
    return field_differs(sides[0], sides[1], field);
}

static void note_difference(const platform_pair *pair, texture_differences *found, change shape, place at,
                            cvc_bucket bucket)
{
    const char *key = arena_format(pair->scratch, "%s\n%s\n%s", shape.subject, shape.before ? shape.before : "",
                                   shape.after ? shape.after : "");
    field_difference *difference = map_get(&found->by_text, key);
    if (!difference) {
        difference = NEW(pair->scratch, field_difference);
        difference->shape = shape;
        map_put(pair->scratch, &found->by_text, key, difference);
        PUSH(pair->scratch, found->fields, difference);
    }
    difference->shape.buckets |= 1U << bucket;
    PUSH(pair->scratch, difference->lines, at);
}

static void compare_group(const platform_pair *pair, texture_differences *found, compared_texture before,
                          compared_texture after, cvc_bucket bucket)
{
    arena *memory = pair->comparison->memory;
    const char *name = after.item ? after.item->name : before.item->name;
    bool has_new_line = after.item && after.item->has_entry;
    const device_texture *blamed = has_new_line || !before.item ? after.item : before.item;
    for (cvb_texture_field field = 0; field < CVB_TEXTURE_FIELD_COUNT; field++) {
        found->entries_differ |= entry_differs(before, after, field);
        if (!field_differs(before, after, field))
            continue;
        change shape = {.kind = CHANGE_TEXTURE,
                        .subject = arena_format(memory, "%s.%s", name, cvc_texture_field_name(field)),
                        .before = field_text(memory, before, after, field),
                        .after = field_text(memory, after, before, field),
                        .lines_are_old = !has_new_line};
        const char *origin = blamed->at.file ? blamed->at.file->path : NULL;
        place at = place_of_origin(pair, has_new_line ? pair->after : pair->before,
                                   origin ? copy_text(memory, origin) : NULL, blamed->at.line);
        note_difference(pair, found, shape, at, bucket);
    }
}

static void compare_bucket(const platform_pair *pair, texture_differences *found, profile_pair profiles,
                           const texture_setup setups[2], cvc_bucket bucket)
{
    arena scratch = {0};
    device_textures before =
        textures_of_blob(&scratch, pair->before->blob, profiles.before, bucket, setups[0].quality_levels[bucket]);
    device_textures after =
        textures_of_blob(&scratch, pair->after->blob, profiles.after, bucket, setups[1].quality_levels[bucket]);
    map unpaired = {0};
    EACH(device_texture, item, before)
        map_put(&scratch, &unpaired, item->name, item);
    EACH(const device_texture, item, after) {
        compared_texture old = {&before, map_get(&unpaired, item->name)};
        compare_group(pair, found, old, (compared_texture){&after, item}, bucket);
        map_put(&scratch, &unpaired, item->name, NULL);
    }
    EACH(const device_texture, item, before)
        if (map_get(&unpaired, item->name))
            compare_group(pair, found, (compared_texture){&before, item}, (compared_texture){&after, NULL}, bucket);
    arena_free(&scratch);
}

static texture_differences *compare_setups(const platform_pair *pair, profile_pair profiles,
                                           const texture_setup setups[2])
{
    texture_differences *found = NEW(pair->scratch, texture_differences);
    unsigned compared = pair->comparison->buckets;
    for (cvc_bucket bucket = 0; bucket < CVC_BUCKET_COUNT; bucket++)
        if (compared >> bucket & 1)
            compare_bucket(pair, found, profiles, setups, bucket);
    EACH(field_difference *const, item, found->fields) {
        change shape = (*item)->shape;
        if (shape.buckets == compared)
            shape.buckets = 0;
        PUSH(pair->scratch, found->changes, note_change(pair, shape));
        EACH(const place, at, (*item)->lines)
            note_line(pair, LAST(found->changes), *at);
    }
    if (found->entries_differ && pair->before->model && pair->after->model)
        PUSH(pair->scratch, found->changes,
             note_change(pair, (change){.kind = CHANGE_TEXTURE_GROUPS, .subject = TEXTURE_KEY}));
    return found;
}

void compare_texture_fields(const platform_pair *pair)
{
    if (hides_textures(pair->before) || hides_textures(pair->after) ||
        (!has_textures(pair->before) && !has_textures(pair->after)))
        return;
    bool has_quality = can_set_quality(pair->before->blob) || can_set_quality(pair->after->blob);
    map known = {.exact = true};
    EACH(const profile_pair, profiles, pair->profiles) {
        const texture_setup setups[2] = {setup_of_profile(pair->before, profiles->before, has_quality),
                                         setup_of_profile(pair->after, profiles->after, has_quality)};
        map_slot *slot = map_insert_copy(pair->scratch, &known, BYTES_OF(setups));
        if (!slot->pointer)
            slot->pointer = compare_setups(pair, *profiles, setups);
        const texture_differences *found = slot->pointer;
        EACH(change *const, changed, found->changes)
            PUSH(pair->comparison->memory, LAST((*changed)->scopes).profiles, profiles->after);
    }
}
