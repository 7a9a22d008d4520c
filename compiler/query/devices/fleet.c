/* Reads a list of devices as spreadsheets save it, and turns each row into facts. */
#include "query/devices/fleet.h"

#include "query/devices/play_export.h"
#include "rules/format.h"
#include "rules/value.h"

#define EXPECTED_COLUMN "ExpectedProfile"

/* What rules compare a fact with. */
enum { WITH_NUMBER = 1, WITH_COMMA = 2 };

typedef struct column_names {
    arena *memory;
    name_list names;
    map by_letters;
    map comparisons; /* By fact. */
} column_names;

const char *letters_of(arena *memory, const char *name)
{
    buffer letters = {.memory = memory};
    for (; *name; name++)
        if (!strchr(" _-", *name))
            buffer_add_char(&letters, *name);
    return buffer_text(&letters);
}

/* NULL for an extra column. A plain "Profile" is one: it is far likelier a remark than the fact that overrides rules.
 */
static const char *meaning_of(const column_names *words, const char *column)
{
    if (same_name(column, "Profile"))
        return NULL;
    const char **name = map_get(&words->by_letters, letters_of(words->memory, plain_fact_name(words->memory, column)));
    return name ? *name : NULL;
}

static bool is_column(const void *user, const char *name)
{
    return meaning_of(user, name) || marks_play_export(name);
}

static name_list read_header(session *run, const column_names *words, const csv_row *header, source *file)
{
    place at = {file, header->line};
    name_list meanings = {0};
    map seen = {0};
    EACH(const char *const, column, header->cells) {
        const char *meaning = meaning_of(words, *column);
        const char *nearest = guess_name(*column, words->names.items, words->names.count, AMONG_USUAL).name;
        if (meaning && !map_add(&run->arena, &seen, meaning))
            report_about(&run->diags, CODE_BAD_INPUT, at, meaning, "there are two columns for %s", meaning);
        if (nearest && !meaning && !same_name(*column, "Profile"))
            report_about(&run->diags, CODE_IGNORED_OPTION, at, *column, "the column '%s' is ignored%s", *column,
                         did_you_mean(&run->arena, nearest));
        PUSH(&run->arena, meanings, meaning);
    }
    return meanings;
}

/* To a short rule, any size of the memory is as good as another. */
static void add_stand_ins(arena *memory, const cvc_blob *blob, map *given)
{
    map read_as_written = {0};
    for (uint32_t row = 0; row < cvb_count(blob, CVB_CONDITIONS); row++) {
        uint32_t fact = cvb_field(blob, CVB_CONDITIONS, row, CVB_CONDITION_FACT);
        if (fact > 0 && cvb_field(blob, CVB_CONDITIONS, row, CVB_CONDITION_COMPARE) < CVB_SHORT_EQUAL)
            map_add(memory, &read_as_written, cvb_text(blob, CVB_FACTS, fact - 1, CVB_FACT_NAME));
    }
    const char *name;
    for (uint32_t i = 0; cvc_blob_fact(blob, i, &name) == CVC_OK; i++)
        if (cvc_format_memory_unit(name) > 0 && !map_find(&read_as_written, cvc_slice_of(name)))
            map_add(memory, given, name);
}

static void warn_of_missing_facts(session *run, const cvc_blob *blob, const name_list *other_facts, const fleet *all,
                                  place header)
{
    map given = {0};
    bool gives_memory = false;
    EACH(const device, item, all->devices)
        EACH(const cvc_fact, fact, item->facts)
            if (map_add(&run->arena, &given, fact->name))
                gives_memory |= cvc_format_memory_unit(fact->name) > 0;
    if (gives_memory)
        add_stand_ins(&run->arena, blob, &given);
    name_list missing = {0};
    const char *name;
    for (uint32_t i = 0; cvc_blob_fact(blob, i, &name) == CVC_OK; i++)
        if (!map_find(&given, cvc_slice_of(name)))
            PUSH(&run->arena, missing, name);
    EACH(const char *const, other, *other_facts)
        if (!map_find(&given, cvc_slice_of(*other)))
            add_name_once(&run->arena, &missing, *other);
    if (missing.count > 0)
        report(&run->diags, CODE_ASSUMED, header, "the rules also read %s, which no column gives",
               join_names(&run->arena, &missing, 12));
}

static void note_comparisons(column_names *words, const cvc_blob *blob)
{
    cvc_rule_info rule;
    cvc_condition_info item;
    for (uint32_t index = 0; cvc_blob_rule(blob, index, &rule) == CVC_OK; index++) {
        for (uint32_t i = 0; cvc_blob_condition(blob, index, i, &item) == CVC_OK; i++) {
            if (!item.fact)
                continue;
            map_slot *slot = map_insert(words->memory, &words->comparisons, cvc_slice_of(item.fact));
            if (strchr(item.operand, ','))
                slot->number |= WITH_COMMA;
            else if (*item.operand && cvc_value_fits(cvc_slice_of(item.operand), CVC_TYPE_FLOAT))
                slot->number |= WITH_NUMBER;
        }
    }
}

/* "7,5" is 7.5, unless rules take the fact for text that has a comma. Outside a file with semicolons, "1,024" could as
 * well be a thousand and more. */
static const char *with_decimal_point(session *run, const column_names *words, place at, char separator, cvc_fact fact)
{
    const char *comma = strchr(fact.text, ',');
    const char *digits = fact.text + (*fact.text == '-');
    if (!comma || digits[strspn(digits, "0123456789,. ")] || !cvc_text_is_digit(*digits))
        return fact.text;
    const map_slot *slot = map_find(&words->comparisons, cvc_slice_of(fact.name));
    size_t compared = slot ? slot->number : 0;
    if (compared == WITH_COMMA)
        return fact.text;

    bool is_decimal = digits + strspn(digits, "0123456789") == comma && is_all_digits(comma + 1);
    bool may_be_thousands =
        separator != ';' && strlen(comma + 1) == 3 && *digits != '0' && !same_name(fact.name, "TotalPhysicalGB");
    if (is_decimal && !may_be_thousands) {
        char *copy = copy_text(&run->arena, fact.text);
        copy[comma - fact.text] = '.';
        return fact_fits(fact.name, copy) ? copy : fact.text;
    }
    if (compared & WITH_NUMBER && fact_fits(fact.name, fact.text))
        with_cure(&run->diags,
                  report(&run->diags, CODE_BAD_INPUT, at, "%s is compared as a number, and '%s' is not plainly one",
                         fact.name, fact.text),
                  "write it without a thousands separator, and with a decimal point");
    return fact.text;
}

/* What a spreadsheet makes of a version such as 8.1 or 4.4.2: "08. Jan", "Jan-08", "04.04.2002" or "8/1/2025". */
static bool is_date(const char *text)
{
    static const char *const months[] = {"Jan", "Feb", "Mar", "Mrz", "Apr", "May", "Mai", "Jun",
                                         "Jul", "Aug", "Sep", "Oct", "Okt", "Nov", "Dec", "Dez"};
    static const char numerals[] = "0123456789.-/ ";
    const char *word = text + strspn(text, numerals);
    for (size_t i = 0; i < COUNT_OF(months); i++)
        if (has_prefix(word, months[i]))
            return strpbrk(text, "0123456789") && !word[3 + strspn(word + 3, numerals)];
    bool is_padded = text[0] == '0' && cvc_text_is_digit(text[1]) && strlen(text) == strlen("04.04.2002");
    return !*word && (is_padded || strchr(text, '/'));
}

static void add_cell(session *run, const column_names *words, char separator, device *into, const char *meaning,
                     const char *text)
{
    /* No driver reports a no-break space. */
    if (strstr(text, NO_BREAK_SPACE))
        text = arena_copy(&run->arena, cvc_text_trim(with_plain_spaces(&run->arena, cvc_slice_of(text))));
    bool is_rounded =
        strstr(text, "E+") && !is_memory_fact(meaning) && cvc_value_fits(cvc_slice_of(text), CVC_TYPE_FLOAT);
    if (is_rounded || (has_suffix(meaning, "Version") && is_date(text)))
        with_cure(&run->diags,
                  report(&run->diags, CODE_BAD_INPUT, into->at,
                         "%s is '%s', which a spreadsheet made of what the device reports", meaning, text),
                  "format the column as text");
    if (same_name(meaning, EXPECTED_COLUMN)) {
        into->expected = *text ? text : NULL;
        return;
    }
    text = with_decimal_point(run, words, into->at, separator, (cvc_fact){meaning, text});
    if (!fact_fits(meaning, text))
        report(&run->diags, CODE_BAD_INPUT, into->at, "%s must be a plain number, not '%s'", meaning, text);
    if (!into->label && *text && same_name(meaning, "DeviceModel"))
        into->label = text;
    PUSH(&run->arena, into->facts, (cvc_fact){meaning, text});
}

/* A spreadsheet opens "iPhone8,1" as two cells, and saves the second under a column without a name. */
static bool is_rest_of_model(const fleet *all, const name_list *meanings, const csv_row *row, size_t column)
{
    if (row->separator != ',' || column == 0 || column >= meanings->count || *all->columns.items[column])
        return false;
    const char *before = meanings->items[column - 1];
    return before && same_name(before, "DeviceModel") && is_all_digits(row->cells.items[column]);
}

static device read_device(session *run, const column_names *words, const fleet *all, const name_list *meanings,
                          const fact_list *shared, const csv_row *row, source *file)
{
    device made = {.weight = 1, .at = {file, row->line}, .cells = row->cells};
    const char *name = NULL;
    EACH(const cvc_fact, fact, *shared)
        PUSH(&run->arena, made.facts, *fact);
    for (size_t i = 0; i < row->cells.count; i++) {
        const char *text = row->cells.items[i];
        if (i >= meanings->count && *text)
            with_cure(&run->diags,
                      report(&run->diags, CODE_BAD_INPUT, made.at, "this row has more cells than the header's %zu",
                             meanings->count),
                      "put text that holds the separator in double quotes");
        else if (is_rest_of_model(all, meanings, row, i))
            with_cure(&run->diags,
                      report(&run->diags, CODE_BAD_INPUT, made.at,
                             "'%s,%s' looks like one model, but fills two columns", row->cells.items[i - 1], text),
                      "put the model in double quotes, or name the column after it");
        else if (i < meanings->count && meanings->items[i])
            add_cell(run, words, row->separator, &made, meanings->items[i], text);
        else if (*text && has_suffix(all->columns.items[i], "Name"))
            name = text;
        else if (*text && same_name(all->columns.items[i], "Device"))
            made.label = text;
    }
    if (name)
        made.label = name;
    else if (!made.label)
        made.label = arena_format(&run->arena, "line %u", (unsigned)row->line);
    return made;
}

/* A total, or a remark in a cell of its own. */
static bool is_footer(const csv_row *row, size_t columns)
{
    cvc_slice first = cvc_slice_at(row->cells.items[0], strcspn(row->cells.items[0], ",;|"));
    return cvc_text_equals(first, "Total") || cvc_text_equals(first, "Sum") || (row->cells.count == 1 && columns > 2);
}

/* `rows` starts with the header, and then has the row of each device. */
static void translate_play_export(session *run, const column_names *words, source *file, const csv_rows *rows,
                                  fleet *all)
{
    play_export *play = open_play_export(&run->diags, file, rows->items);
    if (!play)
        return;
    double *installs = NEW_ARRAY(&run->arena, double, all->devices.count);
    for (size_t i = 0; i < all->devices.count; i++) {
        add_play_facts(play, &rows->items[i + 1], &all->devices.items[i].facts);
        installs[i] = play_installs(play, &rows->items[i + 1]);
        all->is_weighted |= installs[i] > 0;
    }
    for (size_t i = 0; all->is_weighted && i < all->devices.count; i++)
        all->devices.items[i].weight = installs[i];
    bool rules_read_maker = map_find(&words->comparisons, cvc_slice_of("DeviceMake")) != NULL;
    report_play_assumptions(play, (place){file, rows->items[0].line}, rules_read_maker);
}

bool read_fleet(session *run, const char *path, const cvc_blob *blob, const name_list *other_facts,
                const fact_list *shared, fleet *out)
{
    size_t failures = run->diags.fatal_count;
    column_names words = {.memory = &run->arena, .names = known_facts(&run->arena, blob)};
    EACH(const char *const, name, *other_facts)
        add_name_once(words.memory, &words.names, *name);
    PUSH(words.memory, words.names, EXPECTED_COLUMN);
    EACH(const char *, name, words.names)
        map_put(words.memory, &words.by_letters, letters_of(words.memory, *name), name);
    note_comparisons(&words, blob);

    source *file = read_source(run, path, DECODE_AS_MEANT, NULL);
    csv_rows rows = file ? read_csv(&run->diags, file, is_column, &words) : (csv_rows){0};
    if (rows.count < 2) {
        if (run->diags.fatal_count == failures)
            with_cure(&run->diags,
                      report(&run->diags, CODE_EMPTY_INPUT, (place){file, 0},
                             rows.count ? "there are no devices under the header" : "no column is named after a fact"),
                      "give a header such as DeviceModel,GpuFamily,TotalPhysicalGB, and a row for each device, or give "
                      "Google Play's device export");
        return false;
    }
    out->columns = rows.items[0].cells;
    name_list meanings = read_header(run, &words, &rows.items[0], file);
    if (rows.count > 2 && is_footer(&LAST(rows), out->columns.count)) {
        report(&run->diags, CODE_IGNORED_OPTION, (place){file, LAST(rows).line},
               "this last row is no device, and is ignored");
        rows.count--;
    }
    for (size_t i = 1; i < rows.count; i++)
        PUSH(&run->arena, out->devices, read_device(run, &words, out, &meanings, shared, &rows.items[i], file));
    translate_play_export(run, &words, file, &rows, out);
    EACH(const device, item, out->devices)
        out->total_weight += item->weight;
    warn_of_missing_facts(run, blob, other_facts, out, (place){file, rows.items[0].line});
    return run->diags.fatal_count == failures;
}

/* ---- Shares ---- */

void note_if_few_installs(diagnostics *diags, const fleet *list)
{
    enum { FEW_IS_ONE_IN = 10 };
    size_t count = 0;
    EACH(const device, item, list->devices)
        count += item->weight > 0;
    if (count * FEW_IS_ONE_IN < list->devices.count)
        with_cure(diags,
                  report_about(diags, CODE_ASSUMED, (place){list->devices.items[0].at.file, 0}, "installs",
                               "only %zu of %zu rows ha%s any installs, %.0f in all, so most shares of installs are 0",
                               count, list->devices.count, count == 1 ? "s" : "ve", list->total_weight),
                  "go by the counts of devices");
}

device_count count_of_device(const fleet *list, const device *item)
{
    return (device_count){1, item->weight / list->total_weight};
}

void add_devices(device_count *sum, device_count more)
{
    sum->count += more.count;
    sum->share += more.share;
}

int compare_device_counts(device_count one, device_count other)
{
    if (one.share < other.share || one.share > other.share)
        return one.share < other.share ? 1 : -1;
    return (one.count < other.count) - (one.count > other.count);
}

const char *share_text(arena *memory, double share)
{
    const double least_shown = 0.0005;
    return share > 0 && share < least_shown ? "under 0.1%" : arena_format(memory, "%.1f%%", share * 100);
}

double rounded_share(double share)
{
    const double million = 1e6;
    int32_t half_millionths = (int32_t)(share * 2 * million);
    int32_t millionths = (half_millionths + 1) / 2;
    return millionths / million;
}
