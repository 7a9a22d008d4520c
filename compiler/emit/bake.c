/* Replays every profile of a model, and fills the tables of its blob. */
#include "emit/bake.h"

#include "base/caps.h"
#include "emit/doubts.h"
#include "emit/fold.h"
#include "model/conditions.h"

typedef struct baker {
    const model *model;
    const bake_options *options;
    writer writer;
    span_writer spans;
    folder *folder;
    trace *trace;
    uint32_t *profile_rows; /* By profile: its row plus one. */
    map fact_rows;
} baker;

bake_options options_for_build(build_kind build)
{
    return (bake_options){.with_origins = build != BUILD_SHIPPING, .with_help = build != BUILD_SHIPPING};
}

static bool fits_limit(const baker *b, size_t size)
{
    if (size > MAX_BLOB_SIZE)
        report_oversized_blob(b->model);
    return size <= MAX_BLOB_SIZE;
}

static bool write_profile(baker *b, const profile *chosen)
{
    writer *w = &b->writer;
    uint32_t row[CVB_PROFILE_COLUMNS] = {0};
    row[CVB_PROFILE_NAME] = add_text(w, chosen->name);
    row[CVB_PROFILE_PARENT] = add_text(w, chosen->parent ? chosen->parent->name : chosen->parent_name);
    row[CVB_PROFILE_TYPE] = add_text(w, chosen->device_type);

    cvc_bucket buckets[CVC_BUCKET_COUNT];
    for (size_t i = 0, count = distinct_buckets(chosen, buckets); i < count; i++) {
        if (!trace_profile(b->trace, chosen, buckets[i]))
            return false;
        uint32_t stack = fold_trace(b->folder);
        for (unsigned bucket = 0; bucket < CVC_BUCKET_COUNT; bucket++)
            if (shares_result(chosen, buckets[i], bucket))
                row[CVB_PROFILE_STACKS + bucket] = stack;
    }
    b->profile_rows[chosen->index] = add_row(w, CVB_PROFILES, row) + 1;
    return fits_limit(b, least_size(w));
}

static bool write_profiles(baker *b)
{
    const model *m = b->model;
    map wanted = {0};
    EACH(const char *const, name, b->options->profiles)
        map_insert(b->writer.memory, &wanted, cvc_slice_of(*name));
    EACH(profile *const, item, m->platform_profiles) {
        bool is_kept =
            wanted.count == 0 || *item == m->default_profile || map_find(&wanted, cvc_slice_of((*item)->name));
        if (is_kept && !write_profile(b, *item))
            return false;
    }
    return true;
}

/* Fills three neighbouring columns: the kind of score, and the slice of its thresholds. */
static void write_thresholds(writer *w, const thresholds *from, uint32_t *columns)
{
    columns[0] = from->score;
    columns[1] = row_count(w, CVB_NUMBERS);
    columns[2] = (uint32_t)from->steps.count;
    EACH(const float, threshold, from->steps)
        ADD_ROW(w, CVB_NUMBERS, float_bits(*threshold));
}

static void write_group(baker *b, const group *g, bool count_is_set)
{
    writer *w = &b->writer;
    uint32_t row[CVB_GROUP_COLUMNS] = {0};
    int32_t count = level_count_of(b->trace, g);
    int32_t numbered = count_is_set ? CVB_MAX_LEVELS : count - 1;
    while (numbered > 0 && !g->numbered[numbered - 1])
        numbered--;
    row[CVB_GROUP_NAME] = add_name(&b->spans, g->cvar);
    row[CVB_GROUP_LEVEL_COUNT] = (uint32_t)count;
    row[CVB_GROUP_DEFAULT] = (uint32_t)default_level_of(b->trace, g);
    row[CVB_GROUP_COUNT_NAME] = count_is_set ? add_name(&b->spans, g->count_cvar) + 1 : 0;
    row[CVB_GROUP_LEVELS] = row_count(w, CVB_SPAN_REFS);
    row[CVB_GROUP_LEVEL_REFS] = (uint32_t)numbered + 1;
    for (int32_t level = 0; level <= numbered; level++)
        ADD_ROW(w, CVB_SPAN_REFS, add_level_span(&b->spans, level < numbered ? g->numbered[level] : g->top));
    write_thresholds(w, &g->thresholds, &row[CVB_GROUP_SCORE]);
    add_row(w, CVB_GROUPS, row);
}

/* After the profiles, which give a name to every cvar that boot sets. */
static void write_groups(baker *b)
{
    trace_rewind(b->trace, b->trace->before_profile);
    EACH(group *const, item, b->model->groups) {
        const group *g = *item;
        if (!g->is_resolution)
            write_group(b, g, g->count_cvar && b->spans.name_rows[g->count_cvar->id] > 0);
    }
}

static uint32_t add_fact(baker *b, const char *name)
{
    writer *w = &b->writer;
    map_slot *slot = map_insert(w->memory, &b->fact_rows, cvc_slice_of(name));
    if (slot->number == 0) {
        uint32_t name_text = add_text(w, name);
        bool is_unknown_by_default = same_name(name, "Hardware") || same_name(name, "Chipset");
        slot->number = ADD_ROW(w, CVB_FACTS, name_text, add_text(w, is_unknown_by_default ? "unknown" : "")) + 1;
    }
    return (uint32_t)slot->number;
}

static void write_conditions(baker *b, const rule *from)
{
    writer *w = &b->writer;
    EACH(const condition, item, from->conditions) {
        uint32_t row[CVB_CONDITION_COLUMNS] = {item->fact ? add_fact(b, item->fact) : 0, item->compare};
        row[CVB_CONDITION_OPERAND] = add_text(w, item->operand);
        if (item->pattern && item->pattern->compiles)
            row[CVB_CONDITION_PATTERN] = add_pattern(w, &item->pattern->program) + 1;
        add_row(w, CVB_CONDITIONS, row);
    }
}

static void report_dropped_profile(baker *b, const rule *first, const name_list *dropped)
{
    diagnostics *diags = b->model->diags;
    finding *found = report(diags, CODE_PROFILE_NEEDED, first->at,
                            "this rule selects '%s', which the package leaves out", first->profile_name);
    with_cure(diags, found, "add --profile for %s; or drop the rules, by fixing the profile with --launch -dp=NAME",
              join_names(b->model->memory, dropped, 8));
}

static void write_rules(baker *b)
{
    const model *m = b->model;
    writer *w = &b->writer;
    const rule *first_broken = NULL;
    name_list dropped = {0};
    map seen = {0};
    if (m->profile_is_forced)
        return;
    report_rule_faults(m);
    if (m->has_oversized_patterns)
        return;
    for (size_t i = 0; i < m->rules.count && fits_limit(b, least_size(w)); i++) {
        const rule *from = &m->rules.items[i];
        uint32_t first = row_count(w, CVB_CONDITIONS);
        uint32_t row = from->problem ? 1 : b->profile_rows[find_profile(m, from->profile_name)->index];
        write_conditions(b, from);
        ADD_ROW(w, CVB_RULES, first, (uint32_t)from->conditions.count, row - 1);
        if (b->options->with_origins)
            ADD_ROW(w, CVB_RULE_ORIGINS, from->at.line > 0 ? add_text(w, from->at.file->origin) : 0, from->at.line);
        if (row == 0 && map_insert(w->memory, &seen, cvc_slice_of(from->profile_name))->number++ == 0) {
            first_broken = first_broken ? first_broken : from;
            PUSH(w->memory, dropped, from->profile_name);
        }
    }
    if (first_broken)
        report_dropped_profile(b, first_broken, &dropped);
}

static uint32_t behaviour_of(const model *m)
{
    const dialect *d = m->dialect;
    bool reads_switches = m->project->build != BUILD_SHIPPING;
    const struct {
        bool holds;
        uint32_t bit;
    } bits[] = {
        {!d->groups_come_from_sections, CVB_STICKY_LEVELS},
        {d->groups_come_from_sections, CVB_CLAMP_LEVELS},
        {m->uses_resolution, CVB_USES_RESOLUTION},
        {d->zero_is_no_resolution, CVB_ZERO_IS_NO_RESOLUTION},
        {d->resolution_ignores_cpu, CVB_RESOLUTION_IGNORES_CPU},
        {reads_switches, CVB_LAUNCH_DPCVARS},
        {reads_switches && d->has_forced_launch_cvars, CVB_LAUNCH_FORCEDPCVARS},
        {d->launch_switches_repeat, CVB_LAUNCH_REPEATS},
        {m->is_android && !m->profile_is_forced, CVB_PROFILE_FACT},
        {m->is_android, CVB_PHONE_MEMORY_ROUNDING},
    };
    uint32_t behaviour = 0;
    for (size_t i = 0; i < COUNT_OF(bits); i++)
        behaviour |= bits[i].holds ? bits[i].bit : 0;
    return behaviour;
}

static void write_meta(baker *b)
{
    const model *m = b->model;
    writer *w = &b->writer;
    uint32_t row[CVB_META_COLUMNS] = {0};
    row[CVB_META_PLATFORM] = add_text(w, m->platform->name);
    row[CVB_META_BUILD] = add_text(w, BUILD_NAMES[m->project->build]);
    row[CVB_META_DIALECT] = add_text(w, m->dialect->name);
    row[CVB_META_DEFAULT_PROFILE] = b->profile_rows[m->default_profile->index] - 1;
    row[CVB_META_BEHAVIOUR] = behaviour_of(m);
    row[CVB_META_RESOLUTION_NAME] = add_name(&b->spans, m->resolution->cvar);
    row[CVB_META_RESOLUTION_TARGET] = add_name(&b->spans, m->resolution_target);
    row[CVB_META_RESOLUTION_MIN] = float_bits(m->dialect->resolution_min);
    row[CVB_META_RESOLUTION_MAX] = float_bits(m->dialect->resolution_max);
    row[CVB_META_RESOLUTION_DEFAULT] = float_bits(m->dialect->resolution_starts_at_zero ? 0 : 100);
    write_thresholds(w, &m->resolution->thresholds, &row[CVB_META_RESOLUTION_SCORE]);
    row[CVB_META_PERCENTAGES] = row_count(w, CVB_NUMBERS);
    row[CVB_META_PERCENTAGE_COUNT] = (uint32_t)m->percentages.count;
    EACH(const float, percent, m->percentages)
        ADD_ROW(w, CVB_NUMBERS, float_bits(*percent));
    memcpy(&row[CVB_META_BUCKET_MIN_GB], m->bucket_min_gb, sizeof m->bucket_min_gb);
    add_row(w, CVB_META, row);
}

static uint32_t add_optional_value(writer *w, const char *text)
{
    return text ? add_value(w, text) + 1 : 0;
}

/* Last, so that the other tables keep text offsets that fit 16 bits. */
static void write_schema(baker *b)
{
    writer *w = &b->writer;
    EACH(schema_entry *const, item, b->model->project->schema.entries) {
        const schema_entry *entry = *item;
        uint32_t row[CVB_SCHEMA_COLUMNS] = {add_text(w, entry->name)};
        row[CVB_SCHEMA_TRAITS] =
            entry->flags | (entry->flags_known ? CVB_FLAGS_KNOWN : 0U) | (uint32_t)entry->type << CVB_TYPE_SHIFT;
        row[CVB_SCHEMA_DEFAULT] = add_optional_value(w, entry->default_text);
        row[CVB_SCHEMA_MIN] = add_optional_value(w, entry->min);
        row[CVB_SCHEMA_MAX] = add_optional_value(w, entry->max);
        row[CVB_SCHEMA_HELP] = b->options->with_help ? add_text(w, entry->help) : 0;
        add_row(w, CVB_SCHEMA, row);
    }
}

bool bake_blob(const model *m, const bake_options *options, cvc_slice *bytes)
{
    size_t failures = m->diags->fatal_count;
    arena scratch = {0};
    baker b = {.model = m,
               .options = options,
               .trace = trace_start_following(m, NULL),
               .profile_rows = NEW_ARRAY(&scratch, uint32_t, m->profiles.count)};
    writer_start(&b.writer, &scratch);
    span_writer_start(&b.spans, &b.writer, m, options->with_origins);
    b.folder = new_folder(&b.spans, b.trace);
    if (write_profiles(&b)) {
        write_groups(&b);
        write_rules(&b);
        write_meta(&b);
        write_doubts(&b.writer, m, b.profile_rows, options->with_origins);
        write_schema(&b);
    }
    bool ok = m->diags->fatal_count == failures;
    if (ok)
        *bytes = finish_blob(&b.writer, m->memory);
    arena_free(&scratch);
    return ok && fits_limit(&b, bytes->length);
}

bool open_baked(const model *m, cvc_slice bytes, cvc_blob *blob)
{
    cvc_status status = cvc_blob_open(blob, bytes.start, bytes.length);
    if (status != CVC_OK)
        report(m->diags, CODE_BAD_BLOB, NOWHERE,
               "the blob just baked for %s does not open, which is a bug in cvarc: %s", m->platform->name,
               cvc_status_text(status));
    return status == CVC_OK;
}

const cvc_blob *bake_in_memory(const model *m)
{
    cvc_slice bytes;
    cvc_blob *blob = NEW(m->memory, cvc_blob);
    return bake_blob(m, &(bake_options){.with_origins = true}, &bytes) && open_baked(m, bytes, blob) ? blob : NULL;
}
