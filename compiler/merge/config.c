/* The operators. Each finds its target through a hash, so merging takes time in proportion to the lines. */
#include "merge/config.h"

#include "rules/format.h"

typedef struct key_state {
    const char *name;  /* A key keeps its first spelling. */
    uint32_t last;     /* The place of its newest value, plus one; older ones follow through `place_state.older`. */
    uint32_t epoch;    /* Rises with each new field, which retires the identities under the old one. */
    const char *field; /* Makes it a keyed array. */
    bool is_from_saved;
} key_state;

/* A place in the section. Its record is NULL once that has been removed. */
typedef struct place_state {
    ini_record *record;
    uint32_t older;
} place_state;

/* Says that a record was put in a place. It is stale once that place holds another. */
typedef struct index_node {
    const ini_record *record;
    uint32_t key, hash, place, next;
    uint32_t epoch; /* 0 for a whole value, else that of an identity. */
} index_node;

/* Reused from one section to the next. */
typedef struct merge_scratch {
    VECTOR(key_state) keys;
    VECTOR(place_state) places;
    VECTOR(index_node) nodes;
    VECTOR(uint32_t) buckets;
    map key_numbers;
    arena *memory;
} merger;

config *config_new(arena *memory, const char *type)
{
    config *merged = NEW(memory, config);
    merged->memory = memory;
    merged->type = type;
    merged->scratch = NEW(memory, merger);
    merged->scratch->memory = memory;
    return merged;
}

void config_add_file(config *merged, const ini_file *file, merge_mode mode)
{
    arena *memory = merged->memory;
    PUSH(memory, merged->files, file);
    EACH(const ini_block, block, file->blocks) {
        map_slot *slot = map_insert(memory, &merged->by_name, cvc_slice_of(block->section));
        ini_section *section = slot->pointer;
        if (!section) {
            section = slot->pointer = NEW(memory, ini_section);
            section->name = block->section;
            PUSH(memory, merged->sections, section);
        }
        PUSH(memory, section->parts,
             (ini_part){file, block->number, block->first, block->count, (uint32_t)merged->family_rules.count, mode});
        if (!block->has_family_rule)
            continue;
        const ini_line *lines = lines_of_block(file, block);
        for (uint32_t i = 0; i < block->count; i++) {
            const ini_line *line = &lines[i];
            if (line->op == '*')
                PUSH(memory, merged->family_rules, (family_rule){block->section, line->key, line->value});
        }
    }
}

config *config_copy(const config *original)
{
    arena *memory = original->memory;
    config *copy = config_new(memory, original->type);
    EACH(const ini_file *const, file, original->files)
        PUSH(memory, copy->files, *file);
    EACH(const family_rule, rule, original->family_rules)
        PUSH(memory, copy->family_rules, *rule);
    EACH(ini_section *const, item, original->sections) {
        ini_section *section = NEW(memory, ini_section);
        section->name = (*item)->name;
        EACH(const ini_part, part, (*item)->parts)
            PUSH(memory, section->parts, *part);
        PUSH(memory, copy->sections, section);
        map_put(memory, &copy->by_name, section->name, section);
    }
    return copy;
}

static uint32_t key_number(merger *work, const char *key)
{
    map_slot *slot = map_insert(work->memory, &work->key_numbers, cvc_slice_of(key));
    if (slot->number == 0) {
        PUSH(work->memory, work->keys, (key_state){.name = key});
        slot->number = work->keys.count;
    }
    return (uint32_t)slot->number - 1;
}

/* The text after the first "Field=": up to the closing quote, or else a run of word characters. */
static cvc_slice identity_of(const char *value, const char *field)
{
    size_t length = strlen(field);
    for (const char *equals = value; (equals = strchr(equals, '=')) != NULL; equals++) {
        if ((size_t)(equals - value) < length || !has_prefix(equals - length, field))
            continue;
        if (equals[1] == '"')
            return cvc_slice_at(equals + 2, strcspn(equals + 2, "\""));
        cvc_slice identity = cvc_slice_at(equals + 1, 0);
        while (cvc_text_is_word(identity.start[identity.length]))
            identity.length++;
        return identity;
    }
    return cvc_slice_of("");
}

/* Values are told apart by letter case, and identities are not. */
static uint32_t value_hash(cvc_slice value)
{
    return (uint32_t)cvc_format_xxh64((const unsigned char *)value.start, value.length, 0);
}

static uint32_t *bucket_of(const merger *work, uint32_t key, uint32_t hash)
{
    return &work->buckets.items[(hash + key * 0x9E3779B1U) & (work->buckets.count - 1)];
}

static void index_place(merger *work, uint32_t key, uint32_t at, uint32_t hash, uint32_t epoch)
{
    uint32_t *bucket = bucket_of(work, key, hash);
    PUSH(work->memory, work->nodes, (index_node){work->places.items[at].record, key, hash, at, *bucket, epoch});
    *bucket = (uint32_t)work->nodes.count;
}

/* The place whose value, or with an epoch whose identity, is `text`. */
static place_state *find_place(merger *work, uint32_t key, cvc_slice text, uint32_t hash, uint32_t epoch)
{
    for (uint32_t *link = bucket_of(work, key, hash); *link;) {
        index_node *node = &work->nodes.items[*link - 1];
        place_state *found = &work->places.items[node->place];
        if (found->record != node->record || (node->epoch && node->epoch != work->keys.items[node->key].epoch)) {
            *link = node->next;
            continue;
        }
        if (node->hash == hash && node->key == key && node->epoch == epoch &&
            (epoch ? cvc_text_compare(identity_of(node->record->value, work->keys.items[key].field), text) == 0
                   : strcmp(node->record->value, text.start) == 0))
            return found;
        link = &node->next;
    }
    return NULL;
}

static void make_keyed(merger *work, uint32_t key, const char *field)
{
    key_state *state = &work->keys.items[key];
    if (state->field && same_name(state->field, field))
        return;
    state->field = field;
    state->epoch++;
    /* Newest first, which leaves the oldest of equal identities to be found. */
    for (uint32_t at = state->last; at; at = work->places.items[at - 1].older)
        if (work->places.items[at - 1].record)
            index_place(work, key, at - 1, cvc_text_hash(identity_of(work->places.items[at - 1].record->value, field)),
                        state->epoch);
}

static void vacate(place_state *at, fate why, const ini_record *by)
{
    at->record->fate = why;
    at->record->by = by;
    at->record = NULL;
}

static void clear_key(merger *work, key_state *state, fate why, const ini_record *by)
{
    for (; state->last; state->last = work->places.items[state->last - 1].older)
        if (work->places.items[state->last - 1].record)
            vacate(&work->places.items[state->last - 1], why, by);
}

static place_state *last_place(const merger *work, key_state *state)
{
    while (state->last && !work->places.items[state->last - 1].record)
        state->last = work->places.items[state->last - 1].older;
    return state->last ? &work->places.items[state->last - 1] : NULL;
}

static void store(merger *work, uint32_t key, ini_record *record)
{
    key_state *state = &work->keys.items[key];
    cvc_slice value = cvc_slice_of(record->value);
    uint32_t hash = value_hash(value);
    cvc_slice identity = state->field ? identity_of(record->value, state->field) : cvc_slice_of("");
    uint32_t identity_hash = cvc_text_hash(identity);
    place_state *at = identity.length > 0 ? find_place(work, key, identity, identity_hash, state->epoch) : NULL;
    record->was_keyed = at != NULL;
    if (!at && record->op == '=')
        at = last_place(work, state);
    const place_state *twin = !at && record->op == '+' ? find_place(work, key, value, hash, 0) : NULL;
    if (twin) {
        record->fate = FATE_DUPLICATE;
        record->by = twin->record;
        return;
    }

    if (at) {
        vacate(at, FATE_REPLACED, record);
    } else {
        PUSH(work->memory, work->places, (place_state){NULL, state->last});
        state->last = (uint32_t)work->places.count;
        at = &LAST(work->places);
    }
    at->record = record;
    record->fate = FATE_LIVE;
    index_place(work, key, (uint32_t)(at - work->places.items), hash, 0);
    if (identity.length > 0)
        index_place(work, key, (uint32_t)(at - work->places.items), identity_hash, state->epoch);
}

static void apply(merger *work, uint32_t key, ini_record *record, merge_mode mode)
{
    key_state *state = &work->keys.items[key];
    record->key = state->name;
    if (record->op == '-') {
        cvc_slice value = cvc_slice_of(record->value);
        place_state *at =
            mode == MERGE_LAYER || state->is_from_saved ? find_place(work, key, value, value_hash(value), 0) : NULL;
        if (at)
            vacate(at, FATE_REMOVED, record);
        else
            record->fate = FATE_MISSED;
    } else if (record->op == '!' || record->op == '^') {
        clear_key(work, state, FATE_REMOVED, record);
    } else if (record->op == '@') {
        make_keyed(work, key, record->value);
    } else if (record->op != '*') {
        if (mode == MERGE_SAVED && !state->is_from_saved) {
            clear_key(work, state, FATE_REPLACED, record);
            state->is_from_saved = true;
            state->field = NULL;
        }
        store(work, key, record);
    }
}

static void reset(merger *work, size_t lines)
{
    size_t buckets = 16;
    while (buckets < lines * 2)
        buckets *= 2;
    work->keys.count = work->places.count = work->nodes.count = work->buckets.count = 0;
    RESERVE(work->memory, work->buckets, buckets);
    memset(work->buckets.items, 0, buckets * sizeof *work->buckets.items);
    work->buckets.count = buckets;

    /* Clearing a large table for each small section would be quadratic. */
    if (work->key_numbers.capacity > 4 * buckets || !work->key_numbers.slots)
        work->key_numbers = (map){0};
    else
        memset(work->key_numbers.slots, 0, work->key_numbers.capacity * sizeof *work->key_numbers.slots);
    work->key_numbers.count = 0;
}

const ini_section *config_merge(config *merged, ini_section *section)
{
    if (section->is_merged)
        return section;
    merger *work = merged->scratch;
    size_t lines = 0;
    EACH(const ini_part, part, section->parts)
        lines += part->count;
    reset(work, lines);
    section->is_merged = true;
    section->records.items = arena_uninitialized(merged->memory, lines * sizeof(ini_record));

    uint32_t rules_seen = 0;
    EACH(const ini_part, part, section->parts) {
        for (; rules_seen < part->family_rules; rules_seen++) {
            const family_rule *rule = &merged->family_rules.items[rules_seen];
            if (has_suffix(section->name, rule->suffix))
                make_keyed(work, key_number(work, rule->key), rule->field);
        }
        const ini_line *written = lines_of_block(part->file, &(ini_block){.first = part->first, .count = part->count});
        for (uint32_t i = 0; i < part->count; i++) {
            const ini_line *line = &written[i];
            ini_record *record = &section->records.items[section->records.count++];
            *record = (ini_record){line->key,    line->value, {part->file->source, line->number}, line->op, false,
                                   FATE_COMMAND, NULL};
            apply(work, key_number(work, line->key), record, part->mode);
        }
    }
    RESERVE(merged->memory, section->entries, work->places.count);
    EACH(const place_state, at, work->places)
        if (at->record)
            PUSH(merged->memory, section->entries, at->record);
    return section;
}

const ini_section *config_section(config *merged, const char *name)
{
    ini_section *section = map_get(&merged->by_name, name);
    return section ? config_merge(merged, section) : NULL;
}

const ini_record *section_last(const ini_section *section, const char *key)
{
    for (size_t i = section ? section->entries.count : 0; i-- > 0;)
        if (same_name(section->entries.items[i]->key, key))
            return section->entries.items[i];
    return NULL;
}

bool has_engine_part(const ini_section *section)
{
    for (size_t i = 0; section && i < section->parts.count; i++)
        if (section->parts.items[i].file->source->is_engine)
            return true;
    return false;
}

place section_place(const ini_section *section)
{
    const ini_part *chosen = section->parts.items;
    for (size_t i = section->parts.count; i-- > 0;)
        if (!section->parts.items[i].file->source->is_engine)
            chosen = &section->parts.items[i];
    return (place){chosen->file->source, chosen->number};
}
