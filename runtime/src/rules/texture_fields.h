/* The fields of a texture group, and what a device's bucket and quality level do to them. The compiler uses this too,
 * so a tree and its blob agree. */
#ifndef CVC_TEXTURE_FIELDS_H
#define CVC_TEXTURE_FIELDS_H

#include "cvarc/blob.h"

/* The numbers are stored in blobs. They follow the engine's history, so each dialect has the first so many. */
typedef enum cvb_texture_field {
    CVB_TEXTURE_MIN_SIZE,
    CVB_TEXTURE_MAX_SIZE,
    CVB_TEXTURE_BIAS,
    CVB_TEXTURE_MIN_MAG_FILTER,
    CVB_TEXTURE_MIP_FILTER,
    CVB_TEXTURE_MIP_GENERATION,
    CVB_TEXTURE_STREAMED_MIPS,
    CVB_TEXTURE_MAX_SIZE_SMALLER,
    CVB_TEXTURE_MAX_SIZE_SMALLEST,
    CVB_TEXTURE_BIAS_SMALLER,
    CVB_TEXTURE_BIAS_SMALLEST,
    CVB_TEXTURE_OPTIONAL_MAX_SIZE,
    CVB_TEXTURE_OPTIONAL_BIAS,
    CVB_TEXTURE_TILE_COUNT_BIAS,
    CVB_TEXTURE_TILE_SIZE_BIAS,
    CVB_TEXTURE_MIP_LOADING,
    CVB_TEXTURE_DUPLICATES_MIPS,
    CVB_TEXTURE_DOWNSCALE,
    CVB_TEXTURE_DOWNSCALE_OPTIONS,
    CVB_TEXTURE_HIGH_PRIORITY,
    CVB_TEXTURE_LOSSY_COMPRESSION,
    CVB_TEXTURE_VIRTUAL_MAX_SIZE,
    CVB_TEXTURE_MAX_ANISOTROPY,
    CVB_TEXTURE_TILING_DISABLED,
    CVB_TEXTURE_VIRTUAL_BIAS,
    CVB_TEXTURE_VIRTUAL_PRIORITY,
    CVB_TEXTURE_MAX_SIZE_LOW,
    CVB_TEXTURE_MAX_SIZE_MEDIUM,
    CVB_TEXTURE_MAX_SIZE_HIGH,
    CVB_TEXTURE_MAX_SIZE_EPIC,
    CVB_TEXTURE_FIELD_COUNT
} cvb_texture_field;

#define CVB_TEXTURE_BIT(field) (UINT32_C(1) << (field))

/* The others are whole numbers. */
#define CVB_TEXTURE_TEXT_FIELDS                                                                                        \
    (CVB_TEXTURE_BIT(CVB_TEXTURE_MIN_MAG_FILTER) | CVB_TEXTURE_BIT(CVB_TEXTURE_MIP_FILTER) |                           \
     CVB_TEXTURE_BIT(CVB_TEXTURE_MIP_GENERATION) | CVB_TEXTURE_BIT(CVB_TEXTURE_MIP_LOADING) |                          \
     CVB_TEXTURE_BIT(CVB_TEXTURE_DUPLICATES_MIPS) | CVB_TEXTURE_BIT(CVB_TEXTURE_DOWNSCALE) |                           \
     CVB_TEXTURE_BIT(CVB_TEXTURE_DOWNSCALE_OPTIONS) | CVB_TEXTURE_BIT(CVB_TEXTURE_HIGH_PRIORITY) |                     \
     CVB_TEXTURE_BIT(CVB_TEXTURE_LOSSY_COMPRESSION) | CVB_TEXTURE_BIT(CVB_TEXTURE_TILING_DISABLED) |                   \
     CVB_TEXTURE_BIT(CVB_TEXTURE_VIRTUAL_PRIORITY))

static inline bool cvb_texture_is_text(uint32_t field)
{
    return (CVB_TEXTURE_TEXT_FIELDS & CVB_TEXTURE_BIT(field)) != 0;
}

/* "MaxLODSize" */
const char *cvc_texture_field_name(uint32_t field);

/* Turns an entry's numbers into the device's. A field that the dialect lacks must be 0. */
void cvc_texture_apply_bucket(int32_t numbers[CVB_TEXTURE_FIELD_COUNT], cvc_bucket bucket);

/* Comes after the bucket. Fills in the sizes of the quality levels that the entry leaves out, and picks one of them. */
void cvc_texture_apply_quality(int32_t numbers[CVB_TEXTURE_FIELD_COUNT], int32_t quality_level);

cvc_texture_filter cvc_texture_filter_of(const char *min_mag_filter, const char *mip_filter);

/* The least power of two that is not below `size`, which is how the engine reads a limit. */
uint32_t cvc_texture_round_size(int32_t size);

/* Of an open blob: the row of TEXTURE_LISTS that a profile starts at. The blob must have texture groups. */
uint32_t cvc_format_texture_list(const cvc_blob *blob, uint32_t profile);

#endif
