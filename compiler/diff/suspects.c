/* Narrows down what is worth asking the two sides. It decides no value: a suspect may turn out to be the same.
 *
 * A boot is made of a blob's spans. Where two boots have equal spans in the same order, only a cvar that some other
 * span names can differ. And boots that differ only in spans without such a cvar give one answer. Most changes touch
 * few spans, so few boots and cvars are asked about. */
#include "diff/pair.h"

#include "query/textures.h"

/* The same for spans of either side that differ only in their lines. */
typedef struct span_content {
    uint64_t listed_in[SIDES]; /* The latest comparison in which that side's stack has it, */
    size_t places[SIDES];      /* and where. */
    int side;
    uint32_t row;
    bool is_suspect, is_searched, names_suspect;
} span_content;

typedef VECTOR(span_content *) content_list;

typedef struct searcher {
    platform_pair *pair;
    compared_cvar **cvars[SIDES];   /* By the row of the name. */
    span_content **contents[SIDES]; /* By span. NULL until it is met. */
    size_t *stack_kinds[SIDES];     /* By stack. 0 until it is met. */
    map contents_by_key, kinds_by_key;
    buffer key;
    content_list stacks[SIDES];
    uint64_t comparison_count;
} searcher;

static cvar_value number_of_text(const char *text)
{
    return (cvar_value){word_as_number(cvc_slice_of(text)).start, cvc_value_parse(cvc_slice_of(text)), 0};
}

bool same_cvar_value(const compared_cvar *target, const char *one, const char *other)
{
    if (!one || !other)
        return one == other;
    if (strcmp(one, other) == 0)
        return true;
    cvar_value left = number_of_text(one);
    cvar_value right = number_of_text(other);
    return !target->is_text && same_value(&left, &right);
}

static compared_cvar *cvar_named(platform_pair *pair, const char *name)
{
    map_slot *slot = map_insert(pair->scratch, &pair->cvars_by_name, cvc_slice_of(name));
    if (!slot->pointer) {
        PUSH(pair->scratch, pair->cvars, NEW(pair->scratch, compared_cvar));
        LAST(pair->cvars)->name = name;
        slot->pointer = LAST(pair->cvars);
    }
    return slot->pointer;
}

static void list_declared(platform_pair *pair, int side)
{
    cvc_schema_entry entry;
    for (uint32_t i = 0; cvc_blob_schema(pair->sides[side]->blob, i, &entry) == CVC_OK; i++) {
        compared_cvar *declared = cvar_named(pair, entry.name);
        declared->defaults[side] = entry.default_text;
        declared->is_text |= entry.type == CVC_TYPE_STRING;
    }
}

static void start_side(searcher *job, int side)
{
    const cvc_blob *blob = job->pair->sides[side]->blob;
    job->contents[side] = NEW_ARRAY(job->pair->scratch, span_content *, cvb_count(blob, CVB_SPANS));
    job->stack_kinds[side] = NEW_ARRAY(job->pair->scratch, size_t, cvb_count(blob, CVB_STACKS));
    job->cvars[side] = NEW_ARRAY(job->pair->scratch, compared_cvar *, cvb_count(blob, CVB_NAMES));
    for (uint32_t row = 0; row < cvb_count(blob, CVB_NAMES); row++)
        job->cvars[side][row] = cvar_named(job->pair, cvb_name(blob, row));
}

static compared_cvar *cvar_of_entry(const searcher *job, int side, uint32_t entry)
{
    return job->cvars[side][cvb_field(job->pair->sides[side]->blob, CVB_ENTRIES, entry, CVB_ENTRY_NAME)];
}

static span_content *content_of(searcher *job, int side, uint32_t span)
{
    if (job->contents[side][span])
        return job->contents[side][span];
    const cvc_blob *blob = job->pair->sides[side]->blob;
    uint32_t first = cvb_field(blob, CVB_SPANS, span, CVB_FIRST);
    job->key.count = 0;
    buffer_add_char(&job->key, (char)cvb_field(blob, CVB_SPANS, span, CVB_SPAN_SET_BY));
    for (uint32_t entry = first; entry < first + cvb_field(blob, CVB_SPANS, span, CVB_LENGTH); entry++) {
        uintptr_t target = (uintptr_t)cvar_of_entry(job, side, entry);
        uint32_t value = cvb_field(blob, CVB_ENTRIES, entry, CVB_ENTRY_VALUE);
        buffer_add(&job->key, BYTES_OF(target));
        buffer_add_text(&job->key, cvb_text(blob, CVB_VALUES, value, CVB_VALUE_TEXT));
        buffer_add_char(&job->key, '\0');
    }
    span_content *content =
        MAP_OBJECT(job->pair->scratch, &job->contents_by_key, buffer_slice(&job->key), span_content);
    content->side = side;
    content->row = span;
    return job->contents[side][span] = content;
}

static void suspect_span(const searcher *job, span_content *content)
{
    if (content->is_suspect)
        return;
    content->is_suspect = true;
    const cvc_blob *blob = job->pair->sides[content->side]->blob;
    uint32_t first = cvb_field(blob, CVB_SPANS, content->row, CVB_FIRST);
    for (uint32_t i = 0; i < cvb_field(blob, CVB_SPANS, content->row, CVB_LENGTH); i++)
        cvar_of_entry(job, content->side, first + i)->is_suspect = true;
}

static void read_stack(searcher *job, int side, uint32_t stack)
{
    const cvc_blob *blob = job->pair->sides[side]->blob;
    uint32_t first = cvb_field(blob, CVB_STACKS, stack, CVB_FIRST);
    job->stacks[side].count = 0;
    for (uint32_t i = 0; i < cvb_field(blob, CVB_STACKS, stack, CVB_LENGTH); i++) {
        span_content *content = content_of(job, side, cvb_field(blob, CVB_SPAN_REFS, first + i, 0));
        content->listed_in[side] = job->comparison_count;
        content->places[side] = i;
        PUSH(job->pair->scratch, job->stacks[side], content);
    }
}

/* How many spans of that side's stack come before this one, from `start` on. SIZE_MAX if it does not come. */
static size_t distance_to(const searcher *job, const span_content *content, int side, size_t start)
{
    bool comes = content->listed_in[side] == job->comparison_count && content->places[side] >= start;
    return comes ? content->places[side] - start : SIZE_MAX;
}

/* Passes over the spans that both stacks have in the same order, and suspects the others. Gives whether there are any.
 */
static bool compare_stacks(searcher *job, const uint32_t stacks[SIDES])
{
    job->comparison_count++;
    read_stack(job, BEFORE, stacks[BEFORE]);
    read_stack(job, AFTER, stacks[AFTER]);
    bool differ = false;
    size_t at[SIDES] = {0, 0};
    while (at[BEFORE] < job->stacks[BEFORE].count || at[AFTER] < job->stacks[AFTER].count) {
        span_content *next[SIDES];
        for (int side = 0; side < SIDES; side++)
            next[side] = at[side] < job->stacks[side].count ? job->stacks[side].items[at[side]] : NULL;
        if (next[BEFORE] == next[AFTER]) {
            at[BEFORE]++;
            at[AFTER]++;
            continue;
        }
        int side = next[AFTER] ? AFTER : BEFORE;
        if (next[BEFORE] && next[AFTER] &&
            distance_to(job, next[BEFORE], AFTER, at[AFTER]) > distance_to(job, next[AFTER], BEFORE, at[BEFORE]))
            side = BEFORE;
        suspect_span(job, next[side]);
        at[side]++;
        differ = true;
    }
    return differ;
}

static uint32_t stack_of(const searcher *job, const profile_pair *profiles, int side, size_t bucket)
{
    return cvb_field(job->pair->sides[side]->blob, CVB_PROFILES, profiles->rows[side],
                     CVB_PROFILE_STACKS + (size_t)bucket_on(job->pair, side, (cvc_bucket)bucket));
}

static unsigned suspect_buckets(searcher *job, const profile_pair *profiles)
{
    unsigned suspects = 0;
    uint32_t latest[SIDES] = {UINT32_MAX, UINT32_MAX};
    bool differ = false;
    for (size_t bucket = 0; bucket < CVC_BUCKET_COUNT; bucket++) {
        const uint32_t stacks[SIDES] = {stack_of(job, profiles, BEFORE, bucket),
                                        stack_of(job, profiles, AFTER, bucket)};
        if (memcmp(stacks, latest, sizeof stacks) != 0)
            differ = compare_stacks(job, stacks);
        memcpy(latest, stacks, sizeof stacks);
        suspects |= (unsigned)differ << bucket;
    }
    return suspects;
}

static bool names_suspect(const searcher *job, span_content *content)
{
    const cvc_blob *blob = job->pair->sides[content->side]->blob;
    uint32_t first = cvb_field(blob, CVB_SPANS, content->row, CVB_FIRST);
    for (uint32_t i = 0; !content->is_searched && i < cvb_field(blob, CVB_SPANS, content->row, CVB_LENGTH); i++)
        content->names_suspect |= cvar_of_entry(job, content->side, first + i)->is_suspect;
    content->is_searched = true;
    return content->names_suspect;
}

/* One number, from 1, for the stacks of a side that have the same spans with suspects. */
static size_t kind_of_stack(searcher *job, int side, uint32_t stack)
{
    if (job->stack_kinds[side][stack] != 0)
        return job->stack_kinds[side][stack];
    const cvc_blob *blob = job->pair->sides[side]->blob;
    uint32_t first = cvb_field(blob, CVB_STACKS, stack, CVB_FIRST);
    job->key.count = 0;
    for (uint32_t i = 0; i < cvb_field(blob, CVB_STACKS, stack, CVB_LENGTH); i++) {
        uint32_t span = cvb_field(blob, CVB_SPAN_REFS, first + i, 0);
        if (names_suspect(job, job->contents[side][span]))
            buffer_add(&job->key, BYTES_OF(span));
    }
    return job->stack_kinds[side][stack] =
               1 + map_index(job->pair->scratch, &job->kinds_by_key, buffer_slice(&job->key));
}

/* Patches name profiles, so where there are any each boot is one of its own. */
static void number_boots(searcher *job, bool has_patches)
{
    platform_pair *pair = job->pair;
    map numbers = {.exact = true};
    EACH(profile_pair, profiles, pair->profiles) {
        for (size_t bucket = 0; bucket < CVC_BUCKET_COUNT; bucket++) {
            const size_t kinds[SIDES] = {kind_of_stack(job, BEFORE, stack_of(job, profiles, BEFORE, bucket)),
                                         kind_of_stack(job, AFTER, stack_of(job, profiles, AFTER, bucket))};
            profiles->boots[bucket] =
                has_patches ? pair->boot_count : (uint32_t)map_index(pair->scratch, &numbers, BYTES_OF(kinds));
            pair->boot_count += profiles->boots[bucket] == pair->boot_count;
        }
    }
}

/* Gives whether there are any. */
static bool suspect_limited(const platform_pair *pair, const cvc_blob *blob)
{
    bool has_limits = false;
    cvc_patch_info info;
    for (uint32_t patch = 0; cvc_blob_patch(blob, patch, &info) == CVC_OK; patch++) {
        for (cvc_limit_kind kind = CVC_LIMIT_MIN; !info.state && kind <= CVC_LIMIT_MAX; kind++) {
            cvc_walk walk;
            cvc_entry entry;
            for (cvc_walk_limits(&walk, blob, patch, kind); cvc_walk_next(&walk, &entry); has_limits = true)
                ((compared_cvar *)map_get(&pair->cvars_by_name, entry.name))->is_suspect = true;
        }
    }
    return has_limits;
}

void find_suspects(platform_pair *pair)
{
    searcher job = {
        .pair = pair, .contents_by_key.exact = true, .kinds_by_key.exact = true, .key.memory = pair->scratch};
    list_declared(pair, AFTER);
    list_declared(pair, BEFORE);
    start_side(&job, BEFORE);
    start_side(&job, AFTER);

    /* An overlay or a state can pick other levels, so the stacks do not say what it reaches. */
    bool is_running = pair->comparison->running != NULL;
    bool has_patches = is_running;
    for (int side = 0; side < SIDES; side++) {
        const cvc_blob *blob = pair->sides[side]->blob;
        has_patches |= suspect_limited(pair, blob);
        for (uint32_t row = 0; is_running && row < cvb_count(blob, CVB_NAMES); row++)
            job.cvars[side][row]->is_suspect = true;
    }
    EACH(profile_pair, profiles, pair->profiles) {
        profiles->suspect_buckets = suspect_buckets(&job, profiles);
        if (has_patches)
            profiles->suspect_buckets = CVB_ALL_BUCKETS;
    }
    /* Texture groups that differ are compared at the level that this gives. */
    compared_cvar *texture_quality = map_get(&pair->cvars_by_name, TEXTURE_QUALITY_CVAR);
    if (texture_quality)
        texture_quality->is_suspect = true;
    number_boots(&job, has_patches);
}
