/* The names of a texture group's fields, and the rules that turn an entry into what one device uses. */
#include "rules/texture_fields.h"

#include "rules/text.h"

const char *cvc_texture_field_name(uint32_t field)
{
    static const char *const names[CVB_TEXTURE_FIELD_COUNT] = {
        "MinLODSize",
        "MaxLODSize",
        "LODBias",
        "MinMagFilter",
        "MipFilter",
        "MipGenSettings",
        "NumStreamedMips",
        "MaxLODSize_Smaller",
        "MaxLODSize_Smallest",
        "LODBias_Smaller",
        "LODBias_Smallest",
        "OptionalMaxLODSize",
        "OptionalLODBias",
        "VirtualTextureTileCountBias",
        "VirtualTextureTileSizeBias",
        "MipLoadOptions",
        "DuplicateNonOptionalMips",
        "Downscale",
        "DownscaleOptions",
        "HighPriorityLoad",
        "LossyCompressionAmount",
        "MaxLODSize_VT",
        "MaxAniso",
        "CookPlatformTilingDisabled",
        "LODBias_VT",
        "VirtualTextureStreamingPriority",
        "MaxLODSize_Low",
        "MaxLODSize_Medium",
        "MaxLODSize_High",
        "MaxLODSize_Epic",
    };
    return names[field];
}

static void take_if_positive(int32_t *numbers, cvb_texture_field into, cvb_texture_field from)
{
    if (numbers[from] > 0)
        numbers[into] = numbers[from];
}

/* Tiniest is left out by the engine too. */
void cvc_texture_apply_bucket(int32_t numbers[CVB_TEXTURE_FIELD_COUNT], cvc_bucket bucket)
{
    if (bucket == CVC_BUCKET_SMALLER || bucket == CVC_BUCKET_SMALLEST) {
        take_if_positive(numbers, CVB_TEXTURE_MAX_SIZE, CVB_TEXTURE_MAX_SIZE_SMALLER);
        take_if_positive(numbers, CVB_TEXTURE_BIAS, CVB_TEXTURE_BIAS_SMALLER);
    }
    if (bucket == CVC_BUCKET_SMALLEST) {
        take_if_positive(numbers, CVB_TEXTURE_MAX_SIZE, CVB_TEXTURE_MAX_SIZE_SMALLEST);
        take_if_positive(numbers, CVB_TEXTURE_BIAS, CVB_TEXTURE_BIAS_SMALLEST);
    }
}

void cvc_texture_apply_quality(int32_t numbers[CVB_TEXTURE_FIELD_COUNT], int32_t quality_level)
{
    enum { LOW, MEDIUM, HIGH, EPIC };
    int32_t *sizes = &numbers[CVB_TEXTURE_MAX_SIZE_LOW];
    if (sizes[LOW] <= 0 && sizes[MEDIUM] <= 0 && sizes[HIGH] <= 0 && sizes[EPIC] <= 0)
        return;
    if (sizes[LOW] <= 0)
        sizes[LOW] = numbers[CVB_TEXTURE_OPTIONAL_MAX_SIZE];
    for (int level = MEDIUM; level <= HIGH; level++) {
        int32_t below = sizes[level - 1];
        bool can_double = below > 0 && below <= INT32_MAX / 2;
        if (sizes[level] <= 0)
            sizes[level] = can_double ? 2 * below : below;
    }
    if (sizes[EPIC] <= 0 || sizes[EPIC] > numbers[CVB_TEXTURE_MAX_SIZE])
        sizes[EPIC] = numbers[CVB_TEXTURE_MAX_SIZE];
    for (int level = HIGH; level >= LOW; level--)
        if (sizes[level] > sizes[level + 1])
            sizes[level] = sizes[level + 1];
    if (quality_level >= LOW && quality_level <= EPIC)
        numbers[CVB_TEXTURE_MAX_SIZE] = sizes[quality_level];
}

cvc_texture_filter cvc_texture_filter_of(const char *min_mag_filter, const char *mip_filter)
{
    bool blends_mips = !cvc_text_equals(cvc_slice_of(mip_filter), "Point");
    if (cvc_text_equals(cvc_slice_of(min_mag_filter), "Point"))
        return CVC_FILTER_POINT;
    if (cvc_text_equals(cvc_slice_of(min_mag_filter), "Linear"))
        return blends_mips ? CVC_FILTER_TRILINEAR : CVC_FILTER_BILINEAR;
    return blends_mips ? CVC_FILTER_ANISOTROPIC_LINEAR : CVC_FILTER_ANISOTROPIC_POINT;
}

const char *cvc_texture_filter_name(cvc_texture_filter filter)
{
    static const char *const names[] = {"Point", "Bilinear", "Trilinear", "AnisotropicPoint", "AnisotropicLinear"};
    return (size_t)filter < sizeof names / sizeof *names ? names[filter] : "<UNKNOWN>";
}

uint32_t cvc_texture_round_size(int32_t size)
{
    uint32_t rounded = 1;
    while (size > 0 && rounded < (uint32_t)size)
        rounded *= 2;
    return rounded;
}

uint32_t cvc_texture_top_size(const cvc_texture_group *group, uint32_t source_size)
{
    uint32_t size = source_size;
    for (int32_t dropped = 0; dropped < group->lod_bias && size > 1; dropped++)
        size /= 2;
    uint32_t least = cvc_texture_round_size(group->min_size);
    uint32_t most = cvc_texture_round_size(group->max_size);
    if (size > most)
        size = most;
    if (size < least)
        size = least;
    return size < source_size ? size : source_size;
}
