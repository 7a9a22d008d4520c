#include "builder.h"

#include "rules/value.h"

#include <stdlib.h>

enum { MAX_FIELDS = 16384, MAX_TEXT = 65536, UNKNOWN_SECTION = 999, SECTION_SPARE = 8 };

typedef struct builder {
    const blob_plan *plan;
    uint32_t fields[CVB_TABLE_COUNT][MAX_FIELDS];
    uint32_t rows[CVB_TABLE_COUNT];
    char text[MAX_TEXT];
} builder;

static uint32_t add_row(builder *b, cvb_table table, const uint32_t *fields)
{
    size_t columns = cvc_format_columns[table];
    if ((b->rows[table] + 1) * columns > MAX_FIELDS)
        abort();
    memcpy(&b->fields[table][b->rows[table] * columns], fields, columns * sizeof *fields);
    return b->rows[table]++;
}

static uint32_t add_text(builder *b, cvc_slice text)
{
    uint32_t offset = b->rows[CVB_TEXT];
    if (offset + text.length >= MAX_TEXT)
        abort();
    memcpy(b->text + offset, text.start, text.length);
    b->rows[CVB_TEXT] += (uint32_t)text.length + 1;
    return offset;
}

static uint32_t add_name(builder *b, cvc_slice name)
{
    for (uint32_t i = 0; i < b->rows[CVB_NAMES]; i++)
        if (cvc_text_equals(name, b->text + b->fields[CVB_NAMES][i]))
            return i;
    return add_row(b, CVB_NAMES, (uint32_t[]){add_text(b, name)});
}

static uint32_t bits_of(float value)
{
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

static void add_entry(builder *b, cvc_slice entry)
{
    cvc_slice name;
    cvc_text_cut(&entry, '=', &name);
    cvc_number number = cvc_value_parse(entry);
    uint32_t value =
        add_row(b, CVB_VALUES, (uint32_t[]){add_text(b, entry), (uint32_t)number.as_int, bits_of(number.as_float)});
    uint32_t row = add_row(b, CVB_ENTRIES, (uint32_t[]){add_name(b, name), value});
    if (b->plan->has_origins)
        add_row(b, CVB_ORIGINS, (uint32_t[]){add_text(b, cvc_slice_of("Test.ini")), row + 1});
}

/* Fills in the two fields of their slice. `entries` may be NULL. */
static void add_entries(builder *b, const char *entries, uint32_t *slice)
{
    slice[CVB_FIRST] = b->rows[CVB_ENTRIES];
    cvc_slice rest = cvc_slice_of(entries ? entries : "");
    for (cvc_slice entry; cvc_text_next_word(&rest, &entry);)
        add_entry(b, entry);
    slice[CVB_LENGTH] = b->rows[CVB_ENTRIES] - slice[CVB_FIRST];
}

static void add_span_ref(builder *b, span_plan plan)
{
    uint32_t row[CVB_SPAN_COLUMNS] = {[CVB_SPAN_SET_BY] = plan.set_by};
    add_entries(b, plan.entries, row);
    uint32_t span = add_row(b, CVB_SPANS, row);
    add_row(b, CVB_SPAN_REFS, &span);
}

static void add_group(builder *b, const group_plan *plan)
{
    uint32_t row[CVB_GROUP_COLUMNS] = {
        [CVB_GROUP_NAME] = add_name(b, cvc_slice_of(plan->name)),
        [CVB_GROUP_DEFAULT] = plan->default_level,
        [CVB_GROUP_LEVELS] = b->rows[CVB_SPAN_REFS],
        [CVB_GROUP_THRESHOLD_COUNT] = 2,
    };
    if (plan->count_name)
        row[CVB_GROUP_COUNT_NAME] = add_name(b, cvc_slice_of(plan->count_name)) + 1;
    for (size_t level = 0; level < PLAN_MAX && plan->levels[level]; level++)
        add_span_ref(b, (span_plan){CVC_BY_SCALABILITY, plan->levels[level]});
    row[CVB_GROUP_LEVEL_COUNT] = row[CVB_GROUP_LEVEL_REFS] = b->rows[CVB_SPAN_REFS] - row[CVB_GROUP_LEVELS];
    add_row(b, CVB_GROUPS, row);
}

static uint32_t add_stack_from(builder *b, uint32_t first)
{
    return add_row(b, CVB_STACKS, (uint32_t[]){first, b->rows[CVB_SPAN_REFS] - first});
}

static void add_profile(builder *b, const profile_plan *plan)
{
    uint32_t row[CVB_PROFILE_COLUMNS] = {add_text(b, cvc_slice_of(plan->name))};
    uint32_t first = b->rows[CVB_SPAN_REFS];
    for (size_t i = 0; i < PLAN_MAX && plan->spans[i].entries; i++)
        add_span_ref(b, plan->spans[i]);
    uint32_t stack = add_stack_from(b, first);
    for (size_t bucket = 0; bucket < CVC_BUCKET_COUNT; bucket++)
        row[CVB_PROFILE_STACKS + bucket] = stack;
    if (plan->tiniest.entries) {
        add_span_ref(b, plan->tiniest);
        row[CVB_PROFILE_STACKS + CVC_BUCKET_TINIEST] = add_stack_from(b, first);
    }
    add_row(b, CVB_PROFILES, row);
}

static void add_parent(builder *b, cvc_slice child, cvc_slice parent)
{
    for (size_t i = 0; i < b->rows[CVB_PROFILES]; i++) {
        if (cvc_text_equals(child, b->plan->profiles[i].name)) {
            b->fields[CVB_PROFILES][i * CVB_PROFILE_COLUMNS + CVB_PROFILE_PARENT] = add_text(b, parent);
            return;
        }
    }
    uint32_t name = add_text(b, child);
    add_row(b, CVB_ANCESTORS, (uint32_t[]){name, add_text(b, parent)});
}

static void add_parents(builder *b)
{
    cvc_slice rest = cvc_slice_of(b->plan->parents ? b->plan->parents : "");
    for (cvc_slice parent, child; cvc_text_next_word(&rest, &parent) && cvc_text_cut(&parent, '=', &child);)
        add_parent(b, child, parent);
}

static uint32_t add_state(builder *b, const char *name)
{
    for (uint32_t i = 0; i < b->rows[CVB_STATES]; i++)
        if (strcmp(name, b->text + b->fields[CVB_STATES][i]) == 0)
            return i;
    return add_row(b, CVB_STATES, (uint32_t[]){add_text(b, cvc_slice_of(name))});
}

static uint32_t add_condition(builder *b, cvc_slice condition)
{
    cvc_slice fact;
    cvc_text_cut(&condition, '=', &fact);
    uint32_t row[CVB_CONDITION_COLUMNS] = {add_row(b, CVB_FACTS, (uint32_t[]){add_text(b, fact), 0}) + 1, CVB_EQUAL};
    row[CVB_CONDITION_OPERAND] = add_text(b, condition);
    return add_row(b, CVB_CONDITIONS, row);
}

static void add_patch(builder *b, const patch_plan *plan)
{
    uint32_t row[CVB_PATCH_COLUMNS] = {
        [CVB_PATCH_PROFILE] = plan->profile ? add_text(b, cvc_slice_of(plan->profile)) : 0,
        [CVB_PATCH_BUCKETS] = CVB_ALL_BUCKETS & ~plan->skipped_buckets,
        [CVB_PATCH_VALUES] = b->rows[CVB_SPAN_REFS],
    };
    if (plan->state)
        row[CVB_PATCH_STATE] = add_state(b, plan->state) + 1;
    if (plan->fact) {
        row[CVB_PATCH_CONDITIONS] = add_condition(b, cvc_slice_of(plan->fact));
        row[CVB_PATCH_CONDITION_COUNT] = 1;
    }
    for (size_t i = 0; i < sizeof plan->spans / sizeof *plan->spans && plan->spans[i].entries; i++)
        add_span_ref(b, plan->spans[i]);
    row[CVB_PATCH_VALUE_REFS] = b->rows[CVB_SPAN_REFS] - row[CVB_PATCH_VALUES];
    add_entries(b, plan->min, &row[CVB_PATCH_MIN]);
    add_entries(b, plan->max, &row[CVB_PATCH_MAX]);
    add_row(b, CVB_PATCHES, row);
}

static void add_details(builder *b, const detail_plan *plan)
{
    uint32_t subject = add_text(b, cvc_slice_of(plan->subject));
    cvc_slice rest = cvc_slice_of(plan->texts);
    for (cvc_slice text; cvc_text_next_word(&rest, &text);)
        add_row(b, CVB_DETAILS, (uint32_t[]){subject, plan->kind, add_text(b, text)});
}

static void add_meta(builder *b)
{
    uint32_t row[CVB_META_COLUMNS] = {
        [CVB_META_BEHAVIOUR] = b->plan->behaviour, [CVB_META_RESOLUTION_MIN] = bits_of(b->plan->resolution_min),
        [CVB_META_RESOLUTION_MAX] = bits_of(100),  [CVB_META_RESOLUTION_DEFAULT] = bits_of(b->plan->resolution_default),
        [CVB_META_RESOLUTION_THRESHOLD_COUNT] = 2, [CVB_META_PERCENTAGES] = 2,
        [CVB_META_PERCENTAGE_COUNT] = 3,
    };
    row[CVB_META_PLATFORM] = add_text(b, cvc_slice_of("Test"));
    row[CVB_META_RESOLUTION_NAME] = add_name(b, cvc_slice_of("sg.ResolutionQuality"));
    row[CVB_META_RESOLUTION_TARGET] = add_name(b, cvc_slice_of("r.ScreenPercentage"));
    add_row(b, CVB_META, row);
}

static void add_numbers(builder *b)
{
    static const float numbers[] = {10, 40, 50, 75, 100};
    for (size_t i = 0; i < sizeof numbers / sizeof *numbers; i++)
        add_row(b, CVB_NUMBERS, (uint32_t[]){bits_of(numbers[i])});
}

void write_field(unsigned char *at, uint64_t value, size_t size)
{
    for (size_t i = 0; i < size; i++)
        at[i] = (unsigned char)(value >> 8 * i);
}

void reseal(unsigned char *bytes, size_t size)
{
    write_field(bytes + CVB_AT_CHECKSUM, cvc_format_checksum(bytes, size), 8);
}

static void write_section(built_blob *out, size_t index, uint32_t id, uint32_t flags, size_t stride, uint32_t count)
{
    unsigned char *entry = out->bytes + CVB_HEADER_SIZE + index * CVB_DIRECTORY_ENTRY_SIZE;
    write_field(entry + CVB_AT_ID, id, 2);
    write_field(entry + CVB_AT_FLAGS, flags, 2);
    write_field(entry + CVB_AT_STRIDE, stride, 4);
    write_field(entry + CVB_AT_COUNT, count, 4);
    write_field(entry + CVB_AT_OFFSET, out->size, 4);
    out->size += stride * count;
}

static void write_table(const builder *b, cvb_table table, built_blob *out)
{
    size_t field_count = (size_t)b->rows[table] * cvc_format_columns[table];
    size_t width = b->plan->narrow ? 2 : 4;
    for (size_t i = 0; i < field_count; i++)
        width = b->fields[table][i] > UINT16_MAX ? 4 : width;
    for (size_t i = 0; i < field_count; i++)
        write_field(out->bytes + out->size + i * width, b->fields[table][i], width);
    write_section(out, table, table, width == 2 ? CVB_SECTION_NARROW : 0, width * cvc_format_columns[table],
                  b->rows[table]);
}

static built_blob write_blob(const builder *b)
{
    size_t section_count = (size_t)CVB_TABLE_COUNT + b->plan->has_unknown_section;
    built_blob out = {.size = CVB_HEADER_SIZE + section_count * CVB_DIRECTORY_ENTRY_SIZE};
    size_t capacity = out.size + b->rows[CVB_TEXT] + SECTION_SPARE;
    for (size_t table = 0; table < CVB_TABLE_COUNT; table++)
        capacity += sizeof(uint32_t) * b->rows[table] * cvc_format_columns[table];
    out.bytes = calloc(capacity, 1);
    if (!out.bytes)
        abort();

    memcpy(out.bytes + out.size, b->text, b->rows[CVB_TEXT]);
    write_section(&out, 0, CVB_TEXT, 0, 1, b->rows[CVB_TEXT]);
    for (size_t table = CVB_META; table < CVB_TABLE_COUNT; table++)
        write_table(b, (cvb_table)table, &out);
    if (b->plan->has_unknown_section)
        write_section(&out, CVB_TABLE_COUNT, UNKNOWN_SECTION, b->plan->unknown_section_flags, SECTION_SPARE, 1);
    write_field(out.bytes, cvb_read64((const unsigned char *)CVB_MAGIC), CVB_MAGIC_SIZE);
    write_field(out.bytes + CVB_AT_VERSION, CVB_VERSION, 4);
    write_field(out.bytes + CVB_AT_SIZE, out.size, 4);
    write_field(out.bytes + CVB_AT_SECTION_COUNT, section_count, 4);
    reseal(out.bytes, out.size);
    return out;
}

built_blob build_blob(const blob_plan *plan)
{
    builder *b = calloc(1, sizeof *b);
    if (!b)
        abort();
    b->plan = plan;
    add_text(b, cvc_slice_of(""));
    if (plan->overlay_platform)
        add_row(b, CVB_OVERLAY, (uint32_t[]){add_text(b, cvc_slice_of(plan->overlay_platform)), 0, 0});
    else
        add_meta(b);
    add_numbers(b);
    for (size_t i = 0; i < PLAN_MAX && plan->groups[i].name; i++)
        add_group(b, &plan->groups[i]);
    for (size_t i = 0; i < PLAN_MAX && plan->profiles[i].name; i++)
        add_profile(b, &plan->profiles[i]);
    for (size_t i = 0; i < PLAN_MAX && plan->schema[i].name; i++)
        add_row(b, CVB_SCHEMA,
                (uint32_t[CVB_SCHEMA_COLUMNS]){add_text(b, cvc_slice_of(plan->schema[i].name)),
                                               (uint32_t)plan->schema[i].type << CVB_TYPE_SHIFT});
    for (size_t i = 0; i < PLAN_MAX && plan->details[i].subject; i++)
        add_details(b, &plan->details[i]);
    add_parents(b);
    for (size_t i = 0; i < sizeof plan->patches / sizeof *plan->patches; i++)
        if (plan->patches[i].spans[0].entries || plan->patches[i].min || plan->patches[i].max ||
            plan->patches[i].skipped_buckets == CVB_ALL_BUCKETS)
            add_patch(b, &plan->patches[i]);
    built_blob built = write_blob(b);
    free(b);
    cvc_blob opened = {0};
    built.status = (plan->overlay_platform ? cvc_format_open_overlay : cvc_blob_open)(&opened, built.bytes, built.size);
    built.blob = opened;
    return built;
}

void free_blob(built_blob *built)
{
    free(built->bytes);
    built->bytes = NULL;
}
