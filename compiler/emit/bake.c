/* Replays every profile of a model, and fills the tables of its blob. */
#include "emit/bake.h"

#include "base/caps.h"
#include "emit/doubts.h"
#include "emit/rows.h"
#include "model/live_changes.h"
#include "model/model.h"
#include "model/textures.h"

typedef struct baker {
    const model *model;
    const bake_options *options;
    writer writer;
    span_writer spans;
    folder *folder;
    trace *trace;
    uint32_t *profile_rows; /* By profile: its row plus one. */
    uint32_t **stacks;      /* By deciding profile: a row for each bucket, once it has been replayed. */
} baker;

bake_options options_for_build(build_kind build)
{
    return (bake_options){.with_origins = build != BUILD_SHIPPING, .with_help = build != BUILD_SHIPPING};
}

static bool fits_limit(const baker *job, size_t size)
{
    if (size > MAX_BLOB_SIZE)
        report_oversized_blob(job->model);
    return size <= MAX_BLOB_SIZE;
}

static const uint32_t *stacks_of(baker *job, const profile *chosen)
{
    const profile *deciding = deciding_profile(job->model, chosen, NULL);
    if (job->stacks[deciding->index])
        return job->stacks[deciding->index];
    uint32_t *stacks = job->stacks[deciding->index] = NEW_ARRAY(job->writer.memory, uint32_t, CVC_BUCKET_COUNT);
    for (unsigned left = CVB_ALL_BUCKETS; trace_next_boot(job->trace, deciding, &left);) {
        uint32_t stack = fold_trace(job->folder);
        for (unsigned bucket = 0; bucket < CVC_BUCKET_COUNT; bucket++)
            if (has_bucket(job->trace->buckets, bucket))
                stacks[bucket] = stack;
    }
    return stacks;
}

static bool write_profile(baker *job, const profile *chosen)
{
    writer *out = &job->writer;
    uint32_t row[CVB_PROFILE_COLUMNS] = {0};
    row[CVB_PROFILE_NAME] = add_text(out, chosen->name);
    row[CVB_PROFILE_PARENT] = add_text(out, chosen->parent ? chosen->parent->name : chosen->parent_name);
    row[CVB_PROFILE_TYPE] = add_text(out, chosen->device_type);
    memcpy(&row[CVB_PROFILE_STACKS], stacks_of(job, chosen), CVC_BUCKET_COUNT * sizeof *row);
    job->profile_rows[chosen->index] = add_row(out, CVB_PROFILES, row) + 1;
    return !job->trace->failed && fits_limit(job, least_size(out));
}

static bool write_profiles(baker *job)
{
    const model *built = job->model;
    map wanted = {0};
    EACH(const char *const, name, job->options->profiles)
        map_insert(job->writer.memory, &wanted, cvc_slice_of(*name));
    EACH(profile *const, item, built->platform_profiles) {
        bool is_kept =
            wanted.count == 0 || *item == built->default_profile || map_find(&wanted, cvc_slice_of((*item)->name));
        if (is_kept && !write_profile(job, *item))
            return false;
    }
    return true;
}

static void write_group(baker *job, const group *the_group, bool count_is_set)
{
    writer *out = &job->writer;
    uint32_t row[CVB_GROUP_COLUMNS] = {0};
    int32_t count = level_count_of(job->trace, the_group);
    int32_t numbered = count_is_set ? CVB_MAX_LEVELS : count - 1;
    while (numbered > 0 && !the_group->numbered[numbered - 1])
        numbered--;
    row[CVB_GROUP_NAME] = add_name(&job->spans, the_group->cvar);
    row[CVB_GROUP_LEVEL_COUNT] = (uint32_t)count;
    row[CVB_GROUP_DEFAULT] = (uint32_t)default_level_of(job->trace, the_group);
    row[CVB_GROUP_COUNT_NAME] = count_is_set ? add_name(&job->spans, the_group->count_cvar) + 1 : 0;
    row[CVB_GROUP_LEVELS] = row_count(out, CVB_SPAN_REFS);
    row[CVB_GROUP_LEVEL_REFS] = (uint32_t)numbered + 1;
    for (int32_t level = 0; level <= numbered; level++)
        ADD_ROW(out, CVB_SPAN_REFS,
                add_level_span(&job->spans, level < numbered ? the_group->numbered[level] : the_group->top));
    write_thresholds(out, &the_group->thresholds, &row[CVB_GROUP_SCORE]);
    add_row(out, CVB_GROUPS, row);
}

/* After the profiles, which give a name to every cvar that boot sets. */
static void write_groups(baker *job)
{
    trace_rewind(job->trace, job->trace->before_profile);
    EACH(group *const, item, job->model->groups) {
        /* Only a comparison bakes a hotfix, and it wants the levels that the player can pick afterwards. */
        const group *the_group = job->model->live ? &job->model->live->groups[(*item)->index] : *item;
        if (!the_group->is_resolution)
            write_group(job, the_group, the_group->count_cvar && job->spans.name_rows[the_group->count_cvar->id] > 0);
    }
}

static void report_dropped_profile(baker *job, const rule *first, const name_list *dropped)
{
    diagnostics *diags = job->model->diags;
    finding *found = report(diags, CODE_PROFILE_NEEDED, first->at,
                            "this rule selects '%s', which the package leaves out", first->profile_name);
    with_cure(diags, found, "add --profile for %s; or drop the rules, by fixing the profile with --launch -dp=NAME",
              join_names(job->model->memory, dropped, 8));
}

static void write_rules(baker *job)
{
    const model *built = job->model;
    writer *out = &job->writer;
    const rule *first_broken = NULL;
    name_list dropped = {0};
    map seen = {0};
    if (built->profile_is_forced)
        return;
    report_rule_faults(built);
    if (built->has_oversized_patterns)
        return;
    for (size_t i = 0; i < built->rules.count && fits_limit(job, least_size(out)); i++) {
        const rule *from = &built->rules.items[i];
        uint32_t first = row_count(out, CVB_CONDITIONS);
        uint32_t row = from->problem ? 1 : job->profile_rows[find_profile(built, from->profile_name)->index];
        write_conditions(out, from);
        ADD_ROW(out, CVB_RULES, first, (uint32_t)from->conditions.count, row - 1);
        if (job->options->with_origins)
            ADD_ROW(out, CVB_RULE_ORIGINS, from->at.line > 0 ? add_text(out, from->at.file->origin) : 0, from->at.line);
        if (row == 0 && map_add(out->memory, &seen, from->profile_name)) {
            first_broken = first_broken ? first_broken : from;
            PUSH(out->memory, dropped, from->profile_name);
        }
    }
    if (first_broken)
        report_dropped_profile(job, first_broken, &dropped);
}

static bool declares_a_string(const model *built)
{
    EACH(schema_entry *const, entry, built->project->schema.entries)
        if ((*entry)->type == CVC_TYPE_STRING)
            return true;
    return false;
}

static uint32_t behaviour_of(const model *built)
{
    const dialect *rules = built->dialect;
    bool reads_switches = built->project->build != BUILD_SHIPPING;
    const struct {
        bool holds;
        uint32_t bit;
    } bits[] = {
        {!rules->groups_come_from_sections, CVB_STICKY_LEVELS},
        {rules->groups_come_from_sections, CVB_CLAMP_LEVELS},
        {built->uses_resolution, CVB_USES_RESOLUTION},
        {rules->zero_is_no_resolution, CVB_ZERO_IS_NO_RESOLUTION},
        {rules->resolution_ignores_cpu, CVB_RESOLUTION_IGNORES_CPU},
        {reads_switches, CVB_LAUNCH_DPCVARS},
        {reads_switches && rules->has_forced_launch_cvars, CVB_LAUNCH_FORCEDPCVARS},
        {rules->launch_switches_repeat, CVB_LAUNCH_REPEATS},
        {built->is_android && !built->profile_is_forced, CVB_PROFILE_FACT},
        {built->is_android, CVB_PHONE_MEMORY_ROUNDING},
        {!textures_follow_bucket(built), CVB_TEXTURES_IGNORE_BUCKET},
        {reads_switches && rules->reads_as_meant && declares_a_string(built), CVB_STRINGS_KEEP_WORDS},
    };
    uint32_t behaviour = 0;
    for (size_t i = 0; i < COUNT_OF(bits); i++)
        behaviour |= bits[i].holds ? bits[i].bit : 0;
    return behaviour;
}

static void write_meta(baker *job)
{
    const model *built = job->model;
    writer *out = &job->writer;
    uint32_t row[CVB_META_COLUMNS] = {0};
    row[CVB_META_PLATFORM] = add_text(out, built->platform->name);
    row[CVB_META_BUILD] = add_text(out, BUILD_NAMES[built->project->build]);
    row[CVB_META_DIALECT] = add_text(out, built->dialect->name);
    row[CVB_META_DEFAULT_PROFILE] = job->profile_rows[built->default_profile->index] - 1;
    row[CVB_META_BEHAVIOUR] = behaviour_of(built);
    row[CVB_META_RESOLUTION_NAME] = add_name(&job->spans, built->resolution->cvar);
    row[CVB_META_RESOLUTION_TARGET] = add_name(&job->spans, built->resolution_target);
    row[CVB_META_RESOLUTION_MIN] = float_bits(built->dialect->resolution_min);
    row[CVB_META_RESOLUTION_MAX] = float_bits(built->dialect->resolution_max);
    row[CVB_META_RESOLUTION_DEFAULT] = float_bits(built->dialect->resolution_starts_at_zero ? 0 : 100);
    write_thresholds(out, &built->resolution->thresholds, &row[CVB_META_RESOLUTION_SCORE]);
    row[CVB_META_PERCENTAGES] = row_count(out, CVB_NUMBERS);
    row[CVB_META_PERCENTAGE_COUNT] = (uint32_t)built->percentages.count;
    EACH(const float, percent, built->percentages)
        ADD_ROW(out, CVB_NUMBERS, float_bits(*percent));
    memcpy(&row[CVB_META_BUCKET_MIN_GB], built->bucket_min_gb, sizeof built->bucket_min_gb);
    add_row(out, CVB_META, row);
}

static uint32_t add_optional_value(writer *out, const char *text)
{
    return text ? add_value(out, text) + 1 : 0;
}

/* Last, so that the other tables keep text offsets that fit 16 bits. */
static void write_schema(baker *job)
{
    writer *out = &job->writer;
    EACH(schema_entry *const, item, job->model->project->schema.entries) {
        const schema_entry *entry = *item;
        uint32_t row[CVB_SCHEMA_COLUMNS] = {add_text(out, entry->name)};
        row[CVB_SCHEMA_TRAITS] =
            entry->flags | (entry->flags_known ? CVB_FLAGS_KNOWN : 0U) | (uint32_t)entry->type << CVB_TYPE_SHIFT;
        row[CVB_SCHEMA_DEFAULT] = add_optional_value(out, entry->default_text);
        row[CVB_SCHEMA_MIN] = add_optional_value(out, entry->min);
        row[CVB_SCHEMA_MAX] = add_optional_value(out, entry->max);
        row[CVB_SCHEMA_HELP] = job->options->with_help ? add_text(out, entry->help) : 0;
        add_row(out, CVB_SCHEMA, row);
    }
}

bool bake_blob(const model *built, const bake_options *options, cvc_slice *bytes)
{
    size_t failures = built->diags->fatal_count;
    arena scratch = {0};
    baker job = {.model = built,
                 .options = options,
                 .trace = trace_start_following(built, NULL),
                 .profile_rows = NEW_ARRAY(&scratch, uint32_t, built->profiles.count),
                 .stacks = NEW_ARRAY(&scratch, uint32_t *, built->profiles.count)};
    writer_start(&job.writer, &scratch);
    span_writer_start(&job.spans, &job.writer, built, options->with_origins);
    job.folder = new_folder(&job.spans, job.trace);
    if (write_profiles(&job)) {
        write_groups(&job);
        write_rules(&job);
        write_meta(&job);
        write_game_patches(&job.spans, built, job.profile_rows);
        write_doubts(&job.writer, built, job.profile_rows, options->with_origins);
        write_textures(&job.writer, built, job.profile_rows, options->with_origins);
        write_game_details(&job.writer, built);
        write_schema(&job);
    }
    bool ok = built->diags->fatal_count == failures;
    if (ok)
        *bytes = finish_blob(&job.writer, built->memory);
    arena_free(&scratch);
    return ok && fits_limit(&job, bytes->length);
}

bool open_baked(const model *built, cvc_slice bytes, cvc_blob *blob)
{
    cvc_status status = cvc_blob_open(blob, bytes.start, bytes.length);
    if (status != CVC_OK)
        report(built->diags, CODE_BAD_BLOB, NOWHERE,
               "the blob just baked for %s does not open, which is a bug in cvarc: %s", built->platform->name,
               cvc_status_text(status));
    return status == CVC_OK;
}

const cvc_blob *bake_in_memory(const model *built)
{
    cvc_slice bytes;
    cvc_blob *blob = NEW(built->memory, cvc_blob);
    return bake_blob(built, &(bake_options){.with_origins = true}, &bytes) && open_baked(built, bytes, blob) ? blob
                                                                                                             : NULL;
}

/* ---- Several platforms, all or none ---- */

typedef struct project_bake {
    project *project;
    bake_options options;
    name_list known_profiles;
    bool has_content;
    baked_list blobs;
} project_bake;

static void bake_platform(project_bake *job, platform *target)
{
    const model *built = build_model(job->project, target);
    if (!built)
        return;
    const name_list *wanted = &job->options.profiles;
    EACH(profile *const, item, built->platform_profiles) {
        PUSH(built->memory, job->known_profiles, (*item)->name);
        if (wanted->count == 0 || has_name(wanted, (*item)->name))
            warn_of_matching_rules(built, *item);
    }
    warn_of_config_rules(built, NULL);
    job->has_content |= model_has_content(built);
    baked result = {0};
    cvc_blob blob;
    if (!bake_blob(built, &job->options, &result.bytes) || !open_baked(built, result.bytes, &blob))
        return;
    cvc_blob_describe(&blob, &result.info);
    PUSH(built->memory, job->blobs, result);
}

baked_list bake_platforms(project *opened, const platform_list *platforms, name_list profiles)
{
    diagnostics *diags = opened->diags;
    project_bake job = {.project = opened, .options = options_for_build(opened->build)};
    job.options.profiles = profiles;
    EACH(platform *const, target, *platforms)
        bake_platform(&job, *target);
    const name_list *known = &job.known_profiles;
    EACH(const char *, name, profiles)
        if (known->count > 0 && !has_name(known, *name))
            report_unknown(diags, NOWHERE, "profile", *name, known->items, known->count);
    if (diags->fatal_count == 0 && (!job.has_content || opened->is_bare))
        with_cure(diags,
                  report(diags, CODE_EMPTY_INPUT, option_place(opened->memory, opened->game.config),
                         "there is nothing to bake: no file here sets a cvar or has a level or a profile"),
                  "`cvarc check` lists files and sections that are never read");
    return diags->fatal_count == 0 ? job.blobs : (baked_list){0};
}
