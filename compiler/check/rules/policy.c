/* The manifest's policy, judged on resolved values. */
#include "boot/trace.h"
#include "check/checks.h"
#include "model/textures.h"
#include "project/sections.h"
#include "query/question.h"
#include "syntax/texture_names.h"

/* ---- A field of a texture group, resolved as if it were a cvar ---- */

typedef struct texture_probe {
    texture_table *table;
    uint32_t group_number;
    cvb_texture_field field;
    const policy *demand;
    const cvar_value *default_value;
    map settings;
    setting_list from_root, from_profile;
} texture_probe;

/* Made to compare with the policy's own value: True and False are numbers, and a word takes its letter case. */
static const cvar_value *value_of_field(const texture_probe *probe, const texture_values *values)
{
    arena *memory = probe->table->memory;
    cvc_slice text = cvc_slice_of(texture_value_text(memory, values, probe->field));
    if (probe->demand->value && cvc_text_equals(text, probe->demand->value))
        text = cvc_slice_of(probe->demand->value);
    return value_of_text(memory, text);
}

/* NULL if the platform has no such group, or the dialect no such field. */
static texture_probe *start_texture_probe(const model *built, const policy *demand)
{
    cvc_slice group_name;
    cvb_texture_field field;
    if (!split_texture_field(demand->cvar, &group_name, &field) || field >= built->dialect->texture_field_count)
        return NULL;
    texture_table *table = open_textures(built);
    uint32_t group_number = find_texture_group(table, group_name);
    if (group_number == NO_TEXTURE_GROUP)
        return NULL;
    texture_probe *probe = NEW(built->memory, texture_probe);
    *probe = (texture_probe){.table = table,
                             .group_number = group_number,
                             .field = field,
                             .demand = demand,
                             .settings.exact = true,
                             .from_root.route = ROUTE_SECTION,
                             .from_profile.route = ROUTE_PROFILE};
    probe->default_value = value_of_field(probe, &table->defaults);
    return probe;
}

/* The field on the boot's profile, at the line of its entry. Equal ones are one pointer. NULL if no entry serves the
 * group, or if the policy bans the field and the entry leaves it out. */
static const setting *probe_texture(texture_probe *probe, const trace *boot, cvc_bucket bucket)
{
    texture_table *table = probe->table;
    const texture_list *owner = NULL;
    const texture_entry *entry =
        find_texture_entry(textures_of_profile(table, boot->profile), probe->group_number, &owner);
    if (!entry || (probe->demand->is_banned && !is_written(&entry->parsed->values, probe->field)))
        return NULL;
    texture_values used = entry->parsed->values;
    if (textures_follow_bucket(table->model))
        cvc_texture_apply_bucket(used.numbers, bucket);
    cvc_texture_apply_quality(used.numbers, texture_quality_of(boot));

    const uintptr_t key[] = {(uintptr_t)entry, (uintptr_t)used.numbers[probe->field]};
    map_slot *slot = map_insert_copy(table->memory, &probe->settings, BYTES_OF(key));
    if (!slot->pointer) {
        setting *made = slot->pointer = NEW(table->memory, setting);
        *made = (setting){.value = value_of_field(probe, &used),
                          .list = owner == table->root ? &probe->from_root : &probe->from_profile,
                          .record = entry->record,
                          .at = entry->record->at};
    }
    return slot->pointer;
}

static const cvar_value *default_of_probe(const texture_probe *probe)
{
    return probe->default_value;
}

/* For a policy that no platform could start a probe for. */
static void report_unknown_texture(project *opened, const policy *demand)
{
    cvc_slice group_name;
    cvb_texture_field field;
    if (split_texture_field(demand->cvar, &group_name, &field) && field >= opened->dialect->texture_field_count) {
        report(opened->diags, CODE_POLICY, demand->at, "this policy applies nowhere: %s has no field %s",
               opened->dialect->name, cvc_texture_field_name(field));
        return;
    }
    name_list stock = stock_texture_groups(opened->memory, opened->dialect);
    const char *name = arena_copy(opened->memory, group_name);
    const char *nearest = guess_texture_name(name, (word_list){stock.items, stock.count}).name;
    report(opened->diags, CODE_POLICY, demand->at, "this policy applies nowhere: no entry has the texture group '%s'%s",
           name, did_you_mean(opened->memory, nearest && !same_name(nearest, name) ? nearest : NULL));
}

/* ---- What the boots hold, and the verdicts ---- */

/* The boots that end up with one line's value, or with none. */
typedef struct holding {
    const setting *winner;
    const cvar_value *value; /* The schema's default if there is no winner, and NULL if that is unknown too. */
    name_list profiles, devices;
    const char *bucket;    /* Of the first such boot, if it is not Default. */
    const setting *choice; /* The first level that leads here, if it takes the player's choice. */
} holding;

typedef struct policy_tally {
    const cvar *target;     /* Of a texture policy, the cvar through which a level can change the field. */
    texture_probe *texture; /* NULL if the platform has no such group. */
    const profile *under;
    bool applies;
    VECTOR(holding) holdings;
    map numbers;
    struct policy_tally *at_levels; /* What the player's choices lead to. NULL unless the policy asks. */
} policy_tally;

/* What all platforms together have shown of a policy. */
typedef struct policy_reach {
    bool has_applied, has_met_cvar;
    const char *nearest_profile;
} policy_reach;

/* Each has an item for each policy of the manifest. */
typedef struct policy_state {
    policy_tally *tallies; /* Of the platform being checked. */
    policy_reach *reaches;
} policy_state;

static policy_reach *reach_of(const check_run *run, size_t index)
{
    policy_state *state = run->state;
    if (!state->reaches)
        state->reaches = NEW_ARRAY(run->project->memory, policy_reach, run->project->manifest.policies.count);
    return &state->reaches[index];
}

static void start_tallies(checker *check)
{
    const manifest *settings = &check->model->project->manifest;
    policy_state *state = check->run->state;
    state->tallies = NEW_ARRAY(check->memory, policy_tally, settings->policies.count);
    for (size_t i = 0; i < settings->policies.count; i++) {
        const policy *demand = &settings->policies.items[i];
        policy_tally *tally = &state->tallies[i];
        tally->target = find_cvar(check->model, demand->is_texture ? TEXTURE_QUALITY_CVAR : demand->cvar);
        tally->texture = demand->is_texture ? start_texture_probe(check->model, demand) : NULL;
        tally->under = demand->under ? find_profile(check->model, demand->under) : NULL;
        tally->applies = (!demand->under || tally->under) &&
                         (!demand->platform || has_name(&check->model->platform->chain, demand->platform));
        tally->numbers.exact = true;
        if (demand->at_every_level && tally->target) {
            policy_tally *at_levels = NEW(check->memory, policy_tally);
            *at_levels = *tally;
            tally->at_levels = at_levels;
        }
    }
}

/* A boot as it is, or after the player has chosen a level. */
typedef struct sample {
    bool is_device;
    const setting *choice; /* May be NULL. */
} sample;

/* A new holding has no value yet. */
static holding *tally_line(checker *check, policy_tally *tally, const setting *line, cvc_bucket bucket, sample taken)
{
    size_t index = map_index(check->memory, &tally->numbers, BYTES_OF(line));
    if (index == tally->holdings.count)
        PUSH(check->memory, tally->holdings,
             (holding){.winner = line,
                       .choice = taken.choice,
                       .bucket = bucket == CVC_BUCKET_DEFAULT ? NULL : cvc_bucket_name(bucket)});
    holding *held = &tally->holdings.items[index];
    note_booted(check, &held->profiles);
    if (taken.is_device)
        note_booted(check, &held->devices);
    return held;
}

static void tally_cvar(checker *check, const policy *demand, policy_tally *tally, sample taken)
{
    const event *winner = tally->target ? winner_of(check->trace, tally->target) : NULL;
    cvc_bucket bucket = check->trace->bucket;
    while (!has_bucket(demand->buckets, bucket))
        bucket = (bucket + 1) % CVC_BUCKET_COUNT;
    holding *held = tally_line(check, tally, winner ? winner->setting : NULL, bucket, taken);
    if (held->value)
        return;
    const schema_entry *entry = map_get(&check->model->project->schema.by_name, demand->cvar);
    held->value = winner ? winner->setting->value : NULL;
    if (!winner && entry && entry->default_text)
        held->value = value_of_text(check->memory, cvc_slice_of(entry->default_text));
}

/* One boot stands for all buckets that give the same cvars, but texture groups may still differ among those. */
static void tally_texture(checker *check, const policy *demand, policy_tally *tally, sample taken)
{
    const trace *replay = check->trace;
    for (unsigned i = 0; i < CVC_BUCKET_COUNT; i++) {
        cvc_bucket bucket = (cvc_bucket)((replay->bucket + i) % CVC_BUCKET_COUNT);
        if (!has_bucket(replay->buckets & demand->buckets, bucket))
            continue;
        const setting *line = probe_texture(tally->texture, replay, bucket);
        tally_line(check, tally, line, bucket, taken)->value = line ? line->value : default_of_probe(tally->texture);
    }
}

static void tally_sample(checker *check, const policy *demand, policy_tally *tally, sample taken)
{
    if (tally->texture)
        tally_texture(check, demand, tally, taken);
    else
        tally_cvar(check, demand, tally, taken);
}

static bool can_move(const group *quality_group, const cvar *target)
{
    bool found = quality_group->cvar == target;
    EACH(cvar *const, member, quality_group->members)
        found |= *member == target || (*member)->group;
    return found;
}

/* Chooses a level as the menu does, so that limits and stronger tags have their say, and takes it back. */
static void tally_choice(checker *check, const policy *demand, policy_tally *tally, cvar *selector, const char *text)
{
    trace *replay = check->trace;
    const event *winner = winner_of(replay, tally->target);
    const setting *at_boot = winner ? winner->setting : NULL;
    trace_mark booted = trace_position(replay);
    trace_set_text(replay, selector, text, CVC_BY_GAME_SETTING, NOWHERE);
    winner = winner_of(replay, tally->target);
    if ((winner ? winner->setting : NULL) != at_boot)
        tally_sample(check, demand, tally, (sample){.is_device = true, .choice = winner_of(replay, selector)->setting});
    trace_rewind(replay, booted);
}

static void tally_levels(checker *check, const policy *demand, policy_tally *tally)
{
    const model *config_model = check->model;
    char text[CVC_NUMBER_TEXT_SIZE];
    EACH(group *const, item, config_model->groups) {
        const group *quality_group = *item;
        if (!can_move(quality_group, tally->target))
            continue;
        for (size_t i = 0; quality_group->is_resolution && i < config_model->percentages.count; i++)
            tally_choice(check, demand, tally, quality_group->cvar,
                         cvc_value_format_float(config_model->percentages.items[i], text));
        for (int32_t level = 0; level < level_count_of(check->trace, quality_group); level++)
            tally_choice(check, demand, tally, quality_group->cvar,
                         cvc_value_format(cvc_value_of_int(level), CVC_TYPE_INT, text));
    }
}

static void tally_policies(checker *check, bool is_device)
{
    const manifest *settings = &check->model->project->manifest;
    const policy_state *state = check->run->state;
    for (size_t i = 0; i < settings->policies.count; i++) {
        policy_tally *tally = &state->tallies[i];
        bool is_in_bucket = (settings->policies.items[i].buckets & check->trace->buckets) != 0;
        if (!tally->applies || !is_in_bucket || (tally->under && !inherits_from(check->trace->profile, tally->under)))
            continue;
        tally_sample(check, &settings->policies.items[i], tally, (sample){.is_device = is_device});
        if (tally->at_levels && is_device)
            tally_levels(check, &settings->policies.items[i], tally->at_levels);
    }
}

static const char *holding_text(const checker *check, const policy *demand, const holding *held)
{
    const char *who = profiles_text(check, held->devices.count > 0 ? &held->devices : &held->profiles);
    const char *where = held->bucket ? arena_format(check->memory, "%s in bucket %s", who, held->bucket) : who;
    if (held->choice)
        where = arena_format(check->memory, "%s once the player chooses %s=%s", where, held->choice->cvar->name,
                             held->choice->value->text);
    if (!held->winner && !held->value)
        return arena_format(check->memory, "unset on %s", where);
    const char *text = held->winner ? held->winner->value->text : held->value->text;
    const cvar *target = find_cvar(check->model, demand->cvar);
    const char *unlimited = target ? unlimited_of(target) : NULL;
    if (unlimited && cvc_value_matches(cvc_slice_of(text), unlimited))
        text = arena_format(check->memory, "%s (unlimited)", text);
    return arena_format(check->memory, held->winner ? "%s on %s" : "its default, %s, on %s", text, where);
}

static void report_breach(checker *check, const policy *demand, const holding *held, const char *demand_text,
                          const char *rest)
{
    place at = held->winner && held->winner->at.line > 0 ? held->winner->at : demand->at;
    const char *scope = demand->under ? arena_format(check->memory, " under %s", demand->under) : "";
    if (demand->buckets != CVB_ALL_BUCKETS)
        scope = arena_format(check->memory, "%s in %s", scope, buckets_text(check->memory, demand->buckets));
    const char *subject = arena_format(check->memory, "%u %s", (unsigned)demand->at.line, demand_text);
    finding *found =
        report_about(check->diags, CODE_POLICY, at, subject, "the policy says that %s%s %s, but it is %s%s",
                     demand->cvar, scope, demand_text, holding_text(check, demand, held), rest);
    found->profiles = held->profiles;
    with_other(found, same_place(at, demand->at) ? NOWHERE : demand->at, "the policy");
    const char *cure = demand->is_texture ? "give the group an entry" : "set the cvar";
    if (held->winner)
        cure = "change or remove this line";
    if (held->winner && at.file->is_engine)
        cure = held->winner->list->route == ROUTE_LEVEL ? "choose another level, or override this line in the project"
                                                        : "override this line in the project";
    if (held->choice && check->model->dialect->has_limits_and_states)
        cure = arena_format(check->memory,
                            "keep the profile from that level with a +Max or +Min on %s, or change the value",
                            held->choice->cvar->name);
    with_cure(check->diags, found, "%s%s%s", cure, demand->reason ? "; " : "", demand->reason ? demand->reason : "");
}

static bool breaks_bound(const checker *check, const policy *demand, const holding *held, cvc_limit_kind kind)
{
    const char *bound = kind == CVC_LIMIT_MIN ? demand->min : demand->max;
    if (!bound || !held->value)
        return false;
    const schema_entry *entry = map_get(&check->model->project->schema.by_name, demand->cvar);
    const char *unlimited = entry ? entry->unlimited : NULL;
    double limit = cvc_exact_amount(value_of_text(check->memory, cvc_slice_of(bound))->number);
    return cvc_breaks_limit(cvc_rank_of(cvc_exact_amount(held->value->number), unlimited), kind,
                            cvc_rank_of(limit, unlimited));
}

/* A declared string keeps a word such as Off, which any other cvar holds as a number. */
static bool has_value(const checker *check, const holding *held, const char *text)
{
    return held->value && (strcmp(held->value->text, text) == 0 ||
                           same_value(held->value, value_of_text(check->memory, cvc_slice_of(text))));
}

static void judge_holding(checker *check, const policy *demand, const holding *held)
{
    if (!held->winner && held->devices.count == 0)
        return;
    if (demand->is_banned && held->winner)
        report_breach(check, demand, held, "must not be set", "");
    if (demand->value && !has_value(check, held, demand->value))
        report_breach(check, demand, held, arena_format(check->memory, "must be %s", demand->value), "");
    if (breaks_bound(check, demand, held, CVC_LIMIT_MIN))
        report_breach(check, demand, held, arena_format(check->memory, "must be at least %s", demand->min), "");
    if (breaks_bound(check, demand, held, CVC_LIMIT_MAX))
        report_breach(check, demand, held, arena_format(check->memory, "must be at most %s", demand->max), "");
}

static bool is_from_profile(const holding *held)
{
    return held->winner && is_profile_list(held->winner->list);
}

/* The norm is what no profile had to ask for, or else what most profiles have. */
static bool is_better_norm(const holding *held, const holding *norm)
{
    if (is_from_profile(norm) != is_from_profile(held))
        return is_from_profile(norm);
    return held->devices.count > norm->devices.count;
}

static void judge_uniformity(checker *check, const policy *demand, const policy_tally *tally)
{
    const holding *norm = NULL;
    EACH(const holding, held, tally->holdings) {
        bool is_better = !norm || is_better_norm(held, norm);
        norm = held->devices.count > 0 && is_better ? held : norm;
    }
    for (size_t i = 0; norm && i < tally->holdings.count; i++) {
        const holding *held = &tally->holdings.items[i];
        if (held->devices.count == 0 || held == norm ||
            (held->value && norm->value && same_value(held->value, norm->value)))
            continue;
        const char *from =
            norm->winner ? arena_format(check->memory, ", from %s", place_text(check->memory, norm->winner->at)) : "";
        report_breach(check, demand, held,
                      arena_format(check->memory, "must be uniform across %s", check->model->platform->name),
                      arena_format(check->memory, ", and %s%s", holding_text(check, demand, norm), from));
    }
}

static void report_policies(checker *check)
{
    project *opened = check->model->project;
    const policy_state *state = check->run->state;
    for (size_t i = 0; i < opened->manifest.policies.count; i++) {
        policy_reach *reach = reach_of(check->run, i);
        const policy *demand = &opened->manifest.policies.items[i];
        const policy_tally *tally = &state->tallies[i];
        reach->has_applied |= tally->holdings.count > 0;
        reach->has_met_cvar |= demand->is_texture ? tally->texture != NULL : tally->target != NULL;
        if (demand->under && !tally->under && !reach->nearest_profile)
            reach->nearest_profile = nearest_section(check->model, demand->under, PROFILE_SUFFIX);
        if (demand->is_texture && !tally->texture)
            continue;
        EACH(const holding, held, tally->holdings)
            judge_holding(check, demand, held);
        for (size_t at = 0; tally->at_levels && at < tally->at_levels->holdings.count; at++)
            judge_holding(check, demand, &tally->at_levels->holdings.items[at]);
        if (demand->is_uniform)
            judge_uniformity(check, demand, tally);
    }
}

/* A policy that applies nowhere would pass for ever. */
static void check_policy_names(check_run *run)
{
    project *opened = run->project;
    bool has_seen_every_platform = !run->has_named_platforms && opened->diags->fatal_count == 0;
    if (!has_seen_every_platform)
        return;
    for (size_t i = 0; i < opened->manifest.policies.count; i++) {
        const policy_reach *reach = reach_of(run, i);
        const policy *demand = &opened->manifest.policies.items[i];
        if (!reach->has_applied && demand->under)
            report(opened->diags, CODE_POLICY, demand->at,
                   "this policy applies nowhere: there is no profile '%s'%s%s%s", demand->under,
                   demand->platform ? " on " : "", demand->platform ? demand->platform : "",
                   did_you_mean(opened->memory, reach->nearest_profile));
        else if (!reach->has_applied && demand->platform)
            report(opened->diags, CODE_POLICY, demand->at, "this policy applies nowhere: there is no platform '%s'",
                   demand->platform);
        else if (!reach->has_met_cvar && demand->is_texture)
            report_unknown_texture(opened, demand);
        else if (!reach->has_met_cvar && !demand->is_banned && !demand->value &&
                 !map_get(&opened->schema.by_name, demand->cvar))
            report(opened->diags, CODE_UNKNOWN_CVAR, demand->at,
                   "nothing sets or declares '%s', so this policy has nothing to judge", demand->cvar);
    }
}

const check_row POLICY_CHECK = {
    .before_boots = start_tallies,
    .per_boot = tally_policies,
    .per_platform = report_policies,
    .once = check_policy_names,
    .run_state_size = sizeof(policy_state),
};
