/* Compares what a platform has besides values and rules: groups, thresholds and its default profile. */
#include "diff/diff.h"

/* Reads one setting as text. `row` is a group's index, where the setting is a group's. */
typedef void setting_reader(buffer *out, const cvc_blob *blob, uint32_t row);

static void add_float(buffer *out, float number)
{
    char text[CVC_NUMBER_TEXT_SIZE];
    buffer_add_format(out, "%s%s", out->count > 0 ? " " : "", cvc_value_format_float(number, text));
}

/* From two neighbouring columns: the first number, and how many there are. */
static void add_numbers(buffer *out, const cvc_blob *blob, cvb_table from, uint32_t row, size_t column)
{
    uint32_t first = cvb_field(blob, from, row, column);
    for (uint32_t i = 0; i < cvb_field(blob, from, row, column + 1); i++)
        add_float(out, cvb_float(blob, CVB_NUMBERS, first + i, 0));
}

static void add_thresholds(buffer *out, const cvc_blob *blob, cvb_table from, uint32_t row, size_t column)
{
    static const char *const scores[CVB_SCORE_COUNT] = {"Min", "CPU", "GPU"};
    buffer_add_text(out, scores[cvb_field(blob, from, row, column) % CVB_SCORE_COUNT]);
    add_numbers(out, blob, from, row, column + 1);
}

static void read_level_count(buffer *out, const cvc_blob *blob, uint32_t row)
{
    buffer_add_format(out, "%u", (unsigned)cvb_field(blob, CVB_GROUPS, row, CVB_GROUP_LEVEL_COUNT));
}

static void read_default_level(buffer *out, const cvc_blob *blob, uint32_t row)
{
    buffer_add_format(out, "%u", (unsigned)cvb_field(blob, CVB_GROUPS, row, CVB_GROUP_DEFAULT));
}

static void read_group_thresholds(buffer *out, const cvc_blob *blob, uint32_t row)
{
    add_thresholds(out, blob, CVB_GROUPS, row, CVB_GROUP_SCORE);
}

static void read_default_profile(buffer *out, const cvc_blob *blob, uint32_t row)
{
    uint32_t index = cvb_field(blob, CVB_META, row, CVB_META_DEFAULT_PROFILE);
    buffer_add_text(out, cvb_text(blob, CVB_PROFILES, index, CVB_PROFILE_NAME));
}

static void read_bucket_sizes(buffer *out, const cvc_blob *blob, uint32_t row)
{
    for (size_t i = 0; i < CVC_BUCKET_COUNT - 1; i++)
        add_float(out, (float)cvb_field(blob, CVB_META, row, CVB_META_BUCKET_MIN_GB + i));
}

static void read_resolution_thresholds(buffer *out, const cvc_blob *blob, uint32_t row)
{
    add_thresholds(out, blob, CVB_META, row, CVB_META_RESOLUTION_SCORE);
}

static void read_percentages(buffer *out, const cvc_blob *blob, uint32_t row)
{
    add_numbers(out, blob, CVB_META, row, CVB_META_PERCENTAGES);
}

static void read_resolution_range(buffer *out, const cvc_blob *blob, uint32_t row)
{
    add_float(out, cvb_float(blob, CVB_META, row, CVB_META_RESOLUTION_MIN));
    add_float(out, cvb_float(blob, CVB_META, row, CVB_META_RESOLUTION_MAX));
}

static void compare_setting(const platform_pair *pair, change wanted, setting_reader *read, uint32_t row_before,
                            uint32_t row_after)
{
    buffer before = {.memory = pair->comparison->memory};
    buffer after = {.memory = pair->comparison->memory};
    read(&before, pair->before->blob, row_before);
    read(&after, pair->after->blob, row_after);
    wanted.before = buffer_text(&before);
    wanted.after = buffer_text(&after);
    if (!same_name(wanted.before, wanted.after))
        note_change(pair, wanted);
}

typedef struct named_reader {
    const char *name;
    setting_reader *read;
} named_reader;

static void compare_group(const platform_pair *pair, const char *name, uint32_t before, uint32_t after)
{
    static const named_reader readers[] = {{"level count", read_level_count},
                                           {"default level", read_default_level},
                                           {"auto-detect thresholds", read_group_thresholds}};
    for (size_t i = 0; i < COUNT_OF(readers); i++) {
        const char *subject = arena_format(pair->comparison->memory, "%s %s", name, readers[i].name);
        compare_setting(pair, (change){.kind = CHANGE_SETTING, .subject = subject, .group = name}, readers[i].read,
                        before, after);
    }
}

static void note_lone_group(const platform_pair *pair, const diff_side *side, const cvc_group_info *info)
{
    change wanted = {.kind = CHANGE_GROUP, .subject = info->name, .lines_are_old = side == pair->before};
    *(wanted.lines_are_old ? &wanted.before : &wanted.after) =
        arena_format(pair->comparison->memory, "%d level%s", (int)info->level_count, plural((size_t)info->level_count));
    const cvar *selector = side->model ? find_cvar(side->model, info->cvar) : NULL;
    note_line(pair, note_change(pair, wanted), selector && selector->group ? selector->group->at : NOWHERE);
}

void compare_settings(const platform_pair *pair)
{
    static const named_reader readers[] = {{"default profile", read_default_profile},
                                           {"least GB of each bucket", read_bucket_sizes},
                                           {"resolution auto-detect thresholds", read_resolution_thresholds},
                                           {"resolution percentages", read_percentages},
                                           {"resolution range", read_resolution_range}};
    for (size_t i = 0; i < COUNT_OF(readers); i++)
        compare_setting(pair, (change){.kind = CHANGE_SETTING, .subject = readers[i].name}, readers[i].read, 0, 0);

    cvc_group_info info;
    uint32_t other;
    for (uint32_t i = 0; cvc_blob_group(pair->before->blob, i, &info) == CVC_OK; i++) {
        if (find_blob_group(pair->after, info.name, &other))
            compare_group(pair, info.name, i, other);
        else
            note_lone_group(pair, pair->before, &info);
    }
    for (uint32_t i = 0; cvc_blob_group(pair->after->blob, i, &info) == CVC_OK; i++)
        if (!find_blob_group(pair->before, info.name, &other))
            note_lone_group(pair, pair->after, &info);
}
