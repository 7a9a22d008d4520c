/* From benchmark scores to levels. */
#include "blob/reader.h"
#include "rules/value.h"

/* `column` holds the kind of score; the slice of thresholds follows it. */
static int32_t thresholds_reached(const cvc_blob *blob, cvb_table table, uint32_t row, size_t column, float cpu,
                                  float gpu)
{
    const float scores[CVB_SCORE_COUNT] = {cpu < gpu ? cpu : gpu, cpu, gpu};
    float score = scores[cvb_field(blob, table, row, column)];
    uint32_t first = cvb_field(blob, table, row, column + 1);
    uint32_t count = cvb_field(blob, table, row, column + 2);
    uint32_t reached = 0;
    while (reached < count && reached < CVB_MAX_LEVELS && score >= cvb_float(blob, CVB_NUMBERS, first + reached, 0))
        reached++;
    return (int32_t)reached;
}

cvc_status cvc_blob_detect_level(const cvc_blob *blob, uint32_t group, float cpu_score, float gpu_score, int32_t *level)
{
    if (group >= cvb_count(blob, CVB_GROUPS))
        return CVC_ERR_NOT_FOUND;
    int32_t top = (int32_t)cvb_field(blob, CVB_GROUPS, group, CVB_GROUP_LEVEL_COUNT) - 1;
    *level =
        cvc_value_clamp(thresholds_reached(blob, CVB_GROUPS, group, CVB_GROUP_SCORE, cpu_score, gpu_score), 0, top);
    return CVC_OK;
}

float cvc_format_percentage(const cvc_blob *blob, int32_t level)
{
    uint32_t count = cvb_meta(blob, CVB_META_PERCENTAGE_COUNT);
    if (count == 0)
        return 100;
    uint32_t index = level < 0 ? 0 : (uint32_t)level;
    return cvb_float(blob, CVB_NUMBERS, cvb_meta(blob, CVB_META_PERCENTAGES) + (index < count ? index : count - 1), 0);
}

float cvc_blob_detect_resolution(const cvc_blob *blob, float cpu_score, float gpu_score)
{
    float cpu = cvb_behaves(blob, CVB_RESOLUTION_IGNORES_CPU) ? 0 : cpu_score;
    return cvc_format_percentage(blob,
                                 thresholds_reached(blob, CVB_META, 0, CVB_META_RESOLUTION_SCORE, cpu, gpu_score));
}
