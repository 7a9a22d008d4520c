/* Stores each text, value and pattern once, and lays the tables out as bytes. */
#include "emit/writer.h"

#include "rules/value.h"

const char *table_name(uint32_t id)
{
    static const char *const names[CVB_TABLE_COUNT] = {
        "text",          "meta",     "names",   "values",  "entries",   "spans",          "span_refs",
        "stacks",        "profiles", "groups",  "numbers", "facts",     "rules",          "conditions",
        "patterns",      "ops",      "classes", "ranges",  "schema",    "origins",        "rule_origins",
        "doubts",        "states",   "patches", "overlay", "ancestors", "texture_fields", "texture_entries",
        "texture_lists", "details",
    };
    if (id == CVB_SHORT_RULES_MARK)
        return "short_rules";
    return id < CVB_TABLE_COUNT ? names[id] : "unknown";
}

void writer_start(writer *out, arena *memory)
{
    *out = (writer){.memory = memory, .text.memory = memory};
    out->texts.exact = out->values.exact = out->patterns.exact = out->classes.exact = true;
    buffer_add_char(&out->text, '\0');
}

static size_t column_count(const writer *out, cvb_table table)
{
    return (size_t)cvc_format_columns[table] + out->added_columns[table];
}

uint32_t row_count(const writer *out, cvb_table table)
{
    return (uint32_t)(table == CVB_TEXT ? out->text.count : out->tables[table].count / column_count(out, table));
}

uint32_t add_row(writer *out, cvb_table table, const uint32_t *fields)
{
    uint32_t row = row_count(out, table);
    size_t columns = column_count(out, table);
    field_list *into = &out->tables[table];
    RESERVE(out->memory, *into, columns);
    memcpy(into->items + into->count, fields, columns * sizeof *fields);
    into->count += columns;
    return row;
}

uint32_t add_text(writer *out, const char *text)
{
    if (!text || !*text)
        return 0;
    cvc_slice whole = cvc_slice_of(text);
    map_slot *slot = map_insert(out->memory, &out->texts, whole);
    if (slot->number == 0) {
        slot->number = out->text.count;
        buffer_add(&out->text, cvc_slice_at(text, whole.length + 1));
    }
    return (uint32_t)slot->number;
}

uint32_t float_bits(float value)
{
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

uint32_t add_value(writer *out, const char *text)
{
    map_slot *slot = map_insert(out->memory, &out->values, cvc_slice_of(text));
    if (slot->number == 0) {
        cvc_number number = cvc_value_parse(cvc_slice_of(text));
        slot->number =
            ADD_ROW(out, CVB_VALUES, add_text(out, text), (uint32_t)number.as_int, float_bits(number.as_float)) + 1;
    }
    return (uint32_t)slot->number - 1;
}

static uint32_t add_class(writer *out, const char_set *set)
{
    map_slot *slot =
        map_insert_copy(out->memory, &out->classes,
                        cvc_slice_at(set->count ? (const char *)set->items : "", set->count * sizeof *set->items));
    if (slot->number == 0) {
        slot->number = ADD_ROW(out, CVB_CLASSES, row_count(out, CVB_RANGES), (uint32_t)set->count) + 1;
        EACH(const char_range, range, *set)
            ADD_ROW(out, CVB_RANGES, range->low, range->high);
    }
    return (uint32_t)slot->number - 1;
}

uint32_t add_pattern(writer *out, const pattern_program *program)
{
    uintptr_t address = (uintptr_t)program;
    map_slot *slot = map_insert_copy(out->memory, &out->patterns, BYTES_OF(address));
    if (slot->number == 0) {
        uint32_t literal = add_text(out, program->literal);
        slot->number = ADD_ROW(out, CVB_PATTERNS, row_count(out, CVB_OPS), (uint32_t)program->ops.count, literal) + 1;
        EACH(const pattern_op, op, program->ops)
            ADD_ROW(out, CVB_OPS, op->code, op->set ? add_class(out, op->set) : op->argument);
    }
    return (uint32_t)slot->number - 1;
}

size_t least_size(const writer *out)
{
    size_t size = out->text.count;
    for (size_t i = 0; i < CVB_TABLE_COUNT; i++)
        size += out->tables[i].count * sizeof(uint16_t);
    return size;
}

static unsigned char *put(unsigned char *at, uint64_t value, size_t width)
{
    for (size_t i = 0; i < width; i++)
        at[i] = (unsigned char)(value >> 8 * i);
    return at + width;
}

static size_t field_width(const field_list *fields)
{
    uint32_t all = 0;
    EACH(const uint32_t, field, *fields)
        all |= *field;
    return all > UINT16_MAX ? sizeof(uint32_t) : sizeof(uint16_t);
}

static unsigned char *put_table(const writer *out, cvb_table table, size_t width, unsigned char *at)
{
    if (table == CVB_TEXT)
        return (unsigned char *)memcpy(at, out->text.items, out->text.count) + out->text.count;
    EACH(const uint32_t, field, out->tables[table])
        at = width == sizeof(uint16_t) ? put(at, *field, sizeof(uint16_t)) : put(at, *field, sizeof(uint32_t));
    return at;
}

/* Whether a reader that does not know the table has to refuse the blob. */
static bool is_required(const writer *out, cvb_table table)
{
    if (table == CVB_DETAILS)
        return out->details_are_required;
    return table < CVB_SCHEMA || table == CVB_STATES || table == CVB_PATCHES || table == CVB_OVERLAY;
}

cvc_slice finish_blob(writer *out, arena *memory)
{
    size_t widths[CVB_TABLE_COUNT];
    size_t sections = out->has_short_rules;
    size_t size = CVB_HEADER_SIZE + out->text.count;
    for (cvb_table table = 0; table < CVB_TABLE_COUNT; table++) {
        widths[table] = field_width(&out->tables[table]);
        sections += row_count(out, table) > 0;
        size += out->tables[table].count * widths[table];
    }
    size += sections * CVB_DIRECTORY_ENTRY_SIZE;

    unsigned char *bytes = arena_uninitialized(memory, size);
    unsigned char *entry = bytes + CVB_HEADER_SIZE;
    unsigned char *data = entry + sections * CVB_DIRECTORY_ENTRY_SIZE;
    for (cvb_table table = 0; table < CVB_TABLE_COUNT; table++) {
        if (row_count(out, table) == 0)
            continue;
        bool is_narrow = table != CVB_TEXT && widths[table] == sizeof(uint16_t);
        put(entry + CVB_AT_ID, table, 2);
        put(entry + CVB_AT_FLAGS,
            (is_required(out, table) ? CVB_SECTION_REQUIRED : 0U) | (is_narrow ? CVB_SECTION_NARROW : 0U), 2);
        put(entry + CVB_AT_STRIDE, table == CVB_TEXT ? 1 : column_count(out, table) * widths[table], 4);
        put(entry + CVB_AT_COUNT, row_count(out, table), 4);
        entry = put(entry + CVB_AT_OFFSET, (size_t)(data - bytes), 4);
        data = put_table(out, table, widths[table], data);
    }
    if (out->has_short_rules) {
        memset(entry, 0, CVB_DIRECTORY_ENTRY_SIZE);
        put(entry + CVB_AT_ID, CVB_SHORT_RULES_MARK, 2);
        put(entry + CVB_AT_FLAGS, CVB_SECTION_REQUIRED, 2);
        put(entry + CVB_AT_OFFSET, size, 4);
    }
    put(bytes, cvb_read64((const unsigned char *)CVB_MAGIC), CVB_MAGIC_SIZE);
    put(bytes + CVB_AT_VERSION, CVB_VERSION, 4);
    put(bytes + CVB_AT_SIZE, size, 4);
    put(bytes + CVB_AT_SECTION_COUNT, sections, 4);
    put(bytes + CVB_AT_CHECKSUM, cvc_format_checksum(bytes, size), 8);
    return cvc_slice_at((const char *)bytes, size);
}
