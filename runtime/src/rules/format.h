/* The layout of a blob, shared by the reader and the compiler. docs/reference/blob-format.md describes it.
 *
 * A blob is a header, a directory and tables. Every table but the text is rows of unsigned fields, all 32 bits wide
 * or, in a narrow table, all 16. An optional field holds an index plus one, or 0 for none. */
#ifndef CVC_FORMAT_H
#define CVC_FORMAT_H

#include "cvarc/blob.h"
#include "rules/text.h"

#include <string.h>

#define CVB_MAGIC "\211CVB\r\n\032\n"

enum {
    CVB_VERSION = 1,
    CVB_MAGIC_SIZE = 8,
    CVB_AT_VERSION = 8,
    CVB_AT_SIZE = 12,
    CVB_AT_CHECKSUM = 16,
    CVB_AT_SECTION_COUNT = 24,
    CVB_HEADER_SIZE = 28,

    /* A directory entry. */
    CVB_AT_ID = 0,
    CVB_AT_FLAGS = 2,
    CVB_AT_STRIDE = 4,
    CVB_AT_COUNT = 8,
    CVB_AT_OFFSET = 12,
    CVB_DIRECTORY_ENTRY_SIZE = 16,
    CVB_SECTION_REQUIRED = 1,
    CVB_SECTION_NARROW = 2,
    CVB_SHORT_RULES_MARK = 256, /* An empty required section, for readers that lack those comparisons to refuse. */

    CVB_MAX_LEVELS = 64,
    CVB_MAX_STATES = 256,
    CVB_MAX_ANCESTORS = 256,
    CVB_MAX_OVERLAY_GROUPS = 256,
    CVB_MAX_PATTERN_OPS = 4096
};

typedef enum cvb_table {
    CVB_TEXT,
    CVB_META,
    CVB_NAMES,
    CVB_VALUES,
    CVB_ENTRIES,
    CVB_SPANS,
    CVB_SPAN_REFS,
    CVB_STACKS,
    CVB_PROFILES,
    CVB_GROUPS,
    CVB_NUMBERS,
    CVB_FACTS,
    CVB_RULES,
    CVB_CONDITIONS,
    CVB_PATTERNS,
    CVB_OPS,
    CVB_CLASSES,
    CVB_RANGES,
    CVB_SCHEMA, /* From here on, only STATES, PATCHES and OVERLAY are required. */
    CVB_ORIGINS,
    CVB_RULE_ORIGINS,
    CVB_DOUBTS, /* For tools; the runtime only validates it. */
    CVB_STATES,
    CVB_PATCHES,
    CVB_OVERLAY,   /* One row in an overlay, which has it in place of META. */
    CVB_ANCESTORS, /* The profiles that are left out of the blob, but have descendants in it. */
    CVB_TEXTURE_FIELDS,
    CVB_TEXTURE_ENTRIES,
    CVB_TEXTURE_LISTS, /* The last rows are those of the profiles, in their order. */
    CVB_DETAILS,       /* Sorted by subject, and then by kind. */
    CVB_TABLE_COUNT,

    /* Never in a file. In a merged blob, the name of the overlay that each of the last entries came from. */
    CVB_ENTRY_OVERLAYS = 31
} cvb_table;

/* Columns. Tables that are not listed have one. A slice is two columns: its first row and its length. */
enum { CVB_FIRST, CVB_LENGTH, CVB_SLICE_COLUMNS }; /* All there is to stacks and classes. */
enum { CVB_VALUE_TEXT, CVB_VALUE_INT, CVB_VALUE_FLOAT, CVB_VALUE_COLUMNS };
enum { CVB_ENTRY_NAME, CVB_ENTRY_VALUE, CVB_ENTRY_COLUMNS };
enum { CVB_SPAN_SET_BY = CVB_SLICE_COLUMNS, CVB_SPAN_COLUMNS };
enum {
    CVB_PROFILE_NAME,
    CVB_PROFILE_PARENT,
    CVB_PROFILE_TYPE,
    CVB_PROFILE_STACKS,
    CVB_PROFILE_COLUMNS = CVB_PROFILE_STACKS + CVC_BUCKET_COUNT
};
enum { CVB_FACT_NAME, CVB_FACT_FALLBACK, CVB_FACT_COLUMNS };
enum { CVB_RULE_PROFILE = CVB_SLICE_COLUMNS, CVB_RULE_COLUMNS };
enum { CVB_CONDITION_FACT, CVB_CONDITION_COMPARE, CVB_CONDITION_OPERAND, CVB_CONDITION_PATTERN, CVB_CONDITION_COLUMNS };
enum { CVB_PATTERN_LITERAL = CVB_SLICE_COLUMNS, CVB_PATTERN_COLUMNS };
enum { CVB_OP_CODE, CVB_OP_ARGUMENT, CVB_OP_COLUMNS };
enum { CVB_RANGE_LOW, CVB_RANGE_HIGH, CVB_RANGE_COLUMNS };
enum { CVB_ORIGIN_FILE, CVB_ORIGIN_LINE, CVB_ORIGIN_COLUMNS };
enum { CVB_DOUBT_PROFILE, CVB_DOUBT_CODE, CVB_DOUBT_MESSAGE, CVB_DOUBT_FILE, CVB_DOUBT_LINE, CVB_DOUBT_COLUMNS };
enum { CVB_TEXTURE_FIELD_NUMBER, CVB_TEXTURE_FIELD_VALUE, CVB_TEXTURE_FIELD_COLUMNS };
enum {
    CVB_TEXTURE_ENTRY_GROUP = CVB_SLICE_COLUMNS,
    CVB_TEXTURE_ENTRY_NAME,
    CVB_TEXTURE_ENTRY_FILE,
    CVB_TEXTURE_ENTRY_LINE,
    CVB_TEXTURE_ENTRY_COLUMNS
};
enum { CVB_TEXTURE_LIST_PARENT = CVB_SLICE_COLUMNS, CVB_TEXTURE_LIST_COLUMNS };
enum { CVB_OVERLAY_PLATFORM, CVB_OVERLAY_BUILD, CVB_OVERLAY_DIALECT, CVB_OVERLAY_COLUMNS };
enum { CVB_ANCESTOR_NAME, CVB_ANCESTOR_PARENT, CVB_ANCESTOR_COLUMNS };

enum { CVB_DETAIL_SUBJECT, CVB_DETAIL_KIND, CVB_DETAIL_TEXT, CVB_DETAIL_COLUMNS };

/* What a row of DETAILS says of its subject. A reader ignores a kind that it does not know. */
typedef enum cvb_detail {
    CVB_LEVEL_NAME,    /* Of a group's cvar: a row for each level, from the lowest. */
    CVB_ALLOWED_VALUE, /* Of a cvar: a row for each, in a menu's order. */
    CVB_UNLIMITED,     /* Of a cvar: its value that means no bound. */
    CVB_RENAMED_TO,    /* Of a name that saved settings may still use: the cvar's present one. */
    CVB_MOVE_TARGET    /* In an overlay, of a profile that it moves devices to. It makes an older reader refuse it. */
} cvb_detail;

/* A patch is values and limits that lie over a profile's stack while all of its terms hold. */
enum {
    CVB_PATCH_PROFILE,    /* Text. It applies to that profile and its descendants; to all if this is empty. */
    CVB_PATCH_BUCKETS,    /* A bit for each bucket that it applies to. With none, it moves the device to the profile. */
    CVB_PATCH_STATE,      /* Optional. A state's patch names no profile, and has every bucket. */
    CVB_PATCH_CONDITIONS, /* Only in an overlay: what the device's facts have to meet. */
    CVB_PATCH_CONDITION_COUNT,
    CVB_PATCH_VALUES, /* Span refs. */
    CVB_PATCH_VALUE_REFS,
    CVB_PATCH_MIN, /* Entries. */
    CVB_PATCH_MIN_COUNT,
    CVB_PATCH_MAX, /* Entries. */
    CVB_PATCH_MAX_COUNT,
    CVB_PATCH_COLUMNS,
    CVB_ALL_BUCKETS = (1 << CVC_BUCKET_COUNT) - 1
};

enum {
    CVB_META_PLATFORM,
    CVB_META_BUILD,
    CVB_META_DIALECT,
    CVB_META_DEFAULT_PROFILE,
    CVB_META_BEHAVIOUR,
    CVB_META_RESOLUTION_NAME,
    CVB_META_RESOLUTION_TARGET,
    CVB_META_RESOLUTION_MIN,
    CVB_META_RESOLUTION_MAX,
    CVB_META_RESOLUTION_DEFAULT,
    CVB_META_RESOLUTION_SCORE,
    CVB_META_RESOLUTION_THRESHOLDS,
    CVB_META_RESOLUTION_THRESHOLD_COUNT,
    CVB_META_PERCENTAGES,
    CVB_META_PERCENTAGE_COUNT,
    CVB_META_BUCKET_MIN_GB, /* Largest to Smallest. */
    CVB_META_COLUMNS = CVB_META_BUCKET_MIN_GB + CVC_BUCKET_COUNT - 1
};

enum {
    CVB_GROUP_NAME,
    CVB_GROUP_LEVEL_COUNT,
    CVB_GROUP_DEFAULT,
    CVB_GROUP_COUNT_NAME, /* Optional: a variable whose value, once set, replaces the level count. */
    CVB_GROUP_LEVELS,     /* Span refs: the numbered levels, then the top level. */
    CVB_GROUP_LEVEL_REFS,
    CVB_GROUP_SCORE,
    CVB_GROUP_THRESHOLDS,
    CVB_GROUP_THRESHOLD_COUNT,
    CVB_GROUP_COLUMNS
};

enum {
    CVB_SCHEMA_NAME,
    CVB_SCHEMA_TRAITS, /* The flags, CVB_FLAGS_KNOWN, and the type from bit CVB_TYPE_SHIFT up. */
    CVB_SCHEMA_DEFAULT,
    CVB_SCHEMA_MIN,
    CVB_SCHEMA_MAX,
    CVB_SCHEMA_HELP,
    CVB_SCHEMA_COLUMNS,
    CVB_FLAGS_KNOWN = 0x1000,
    CVB_TYPE_SHIFT = 13
};

/* What the runtime does after boot, in place of knowing dialects. */
enum {
    CVB_STICKY_LEVELS = 1 << 0,   /* A member that the new level does not list keeps its value. */
    CVB_CLAMP_LEVELS = 1 << 1,    /* A group's variable reads back clamped. */
    CVB_USES_RESOLUTION = 1 << 2, /* Setting all groups sets the resolution too. */
    CVB_ZERO_IS_NO_RESOLUTION = 1 << 3,
    CVB_RESOLUTION_IGNORES_CPU = 1 << 4,
    CVB_LAUNCH_DPCVARS = 1 << 5,
    CVB_LAUNCH_FORCEDPCVARS = 1 << 6,
    CVB_LAUNCH_REPEATS = 1 << 7, /* Every occurrence of a switch counts, not only the first. */
    CVB_PROFILE_FACT = 1 << 8,   /* The fact "Profile" wins over the rules. */
    CVB_PHONE_MEMORY_ROUNDING = 1 << 9,
    CVB_TEXTURES_IGNORE_BUCKET = 1 << 10, /* As in the editor. */
    CVB_STRINGS_KEEP_WORDS = 1 << 11 /* A launch switch gives Off to a string of the schema as it is, and not as 0. */
};

enum { CVB_SCORE_MIN, CVB_SCORE_CPU, CVB_SCORE_GPU, CVB_SCORE_COUNT };

/* The first twelve are two runs of six in the same order, the second never numeric. */
typedef enum cvb_compare {
    CVB_EQUAL,
    CVB_NOT_EQUAL,
    CVB_LESS,
    CVB_LESS_EQUAL,
    CVB_GREATER,
    CVB_GREATER_EQUAL,
    CVB_EQUAL_IGNORE,
    CVB_NOT_EQUAL_IGNORE,
    CVB_LESS_IGNORE,
    CVB_LESS_EQUAL_IGNORE,
    CVB_GREATER_IGNORE,
    CVB_GREATER_EQUAL_IGNORE,
    CVB_REGEX,
    CVB_HASH,
    CVB_HAS_SWITCH,
    CVB_LACKS_SWITCH,
    CVB_SHORT_EQUAL, /* Those of short rules, which fail on an absent fact: a third run of six, and a pattern. */
    CVB_SHORT_NOT_EQUAL,
    CVB_SHORT_LESS,
    CVB_SHORT_LESS_EQUAL,
    CVB_SHORT_GREATER,
    CVB_SHORT_GREATER_EQUAL,
    CVB_SHORT_REGEX,
    CVB_COMPARE_COUNT
} cvb_compare;

static inline bool cvb_is_pattern(uint32_t compare)
{
    return compare == CVB_REGEX || compare == CVB_SHORT_REGEX;
}

/* Whether a comparison from one of the runs of six holds, given how its left side is ordered against its right. */
static inline bool cvb_order_fits(uint32_t compare, int order)
{
    const bool outcomes[CVB_EQUAL_IGNORE] = {order == 0, order != 0, (order < 0), order <= 0, (order > 0), order >= 0};
    return outcomes[compare >= CVB_SHORT_EQUAL ? compare - CVB_SHORT_EQUAL : compare % CVB_EQUAL_IGNORE];
}

/* Targets count from the pattern's first op. */
typedef enum cvb_op {
    CVB_OP_CHAR,  /* Consumes the code point in the argument. */
    CVB_OP_CLASS, /* Consumes a code point of that class. */
    CVB_OP_JUMP,
    CVB_OP_TRY_NEXT,   /* Prefers the next op to the target. */
    CVB_OP_TRY_TARGET, /* Prefers the target to the next op. */
    CVB_OP_SAVE,       /* Twice the group's number, plus one for its end. */
    CVB_OP_ASSERT,
    CVB_OP_MATCH,
    CVB_OP_COUNT
} cvb_op;

enum { CVB_AT_START, CVB_AT_END, CVB_AT_LINE_END, CVB_AT_WORD_EDGE, CVB_NOT_AT_WORD_EDGE, CVB_ASSERTION_COUNT };

static inline uint32_t cvb_read16(const unsigned char *at)
{
    return (uint32_t)at[0] | (uint32_t)at[1] << 8;
}

static inline uint32_t cvb_read32(const unsigned char *at)
{
    return (uint32_t)at[0] | (uint32_t)at[1] << 8 | (uint32_t)at[2] << 16 | (uint32_t)at[3] << 24;
}

static inline uint64_t cvb_read64(const unsigned char *at)
{
    return (uint64_t)cvb_read32(at) | (uint64_t)cvb_read32(at + 4) << 32;
}

static inline uint32_t cvb_count(const cvc_blob *blob, cvb_table table)
{
    return blob->tables[table].count;
}

static inline const unsigned char *cvb_record(const cvc_blob *blob, cvb_table table, uint32_t row)
{
    return blob->tables[table].rows + (size_t)row * blob->tables[table].stride;
}

static inline uint32_t cvb_record_field(const unsigned char *record, bool narrow, size_t column)
{
    return narrow ? cvb_read16(record + column * 2) : cvb_read32(record + column * 4);
}

static inline uint32_t cvb_field(const cvc_blob *blob, cvb_table table, uint32_t row, size_t column)
{
    return cvb_record_field(cvb_record(blob, table, row), blob->tables[table].narrow, column);
}

static inline const char *cvb_text(const cvc_blob *blob, cvb_table table, uint32_t row, size_t column)
{
    return (const char *)blob->tables[CVB_TEXT].rows + cvb_field(blob, table, row, column);
}

/* Where a patch's slice of such limits starts. */
static inline size_t cvb_limit_column(cvc_limit_kind kind)
{
    return kind == CVC_LIMIT_MIN ? CVB_PATCH_MIN : CVB_PATCH_MAX;
}

/* NULL if the entry is the game's own. */
static inline const char *cvb_entry_overlay(const cvc_blob *blob, uint32_t entry)
{
    uint32_t first = cvb_count(blob, CVB_ENTRIES) - cvb_count(blob, CVB_ENTRY_OVERLAYS);
    const char *name = entry >= first ? cvb_text(blob, CVB_ENTRY_OVERLAYS, entry - first, 0) : "";
    return *name ? name : NULL;
}

static inline float cvb_float(const cvc_blob *blob, cvb_table table, uint32_t row, size_t column)
{
    uint32_t bits = cvb_field(blob, table, row, column);
    float value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

static inline uint32_t cvb_meta(const cvc_blob *blob, size_t column)
{
    return cvb_field(blob, CVB_META, 0, column);
}

static inline bool cvb_behaves(const cvc_blob *blob, uint32_t bit)
{
    return (cvb_meta(blob, CVB_META_BEHAVIOUR) & bit) != 0;
}

static inline const char *cvb_name(const cvc_blob *blob, uint32_t name)
{
    return cvb_text(blob, CVB_NAMES, name, 0);
}

/* The number of fields in a row of each table. */
extern const unsigned char cvc_format_columns[CVB_TABLE_COUNT];

uint64_t cvc_format_xxh64(const unsigned char *bytes, size_t size, uint64_t seed);

/* Of every byte but the checksum's own. `size` is at least a header's. */
uint64_t cvc_format_checksum(const unsigned char *bytes, size_t size);

/* cvc_blob_open for an overlay. It has no META and no profiles, so most calls of blob.h must not be given it. */
cvc_status cvc_format_open_overlay(cvc_blob *overlay, const void *bytes, size_t size);

void cvc_format_entry(const cvc_blob *blob, uint32_t entry, cvc_entry *out);
void cvc_format_origin(const cvc_blob *blob, cvb_table origins, uint32_t row, const char **file, uint32_t *line);

/* The span of a level in a group that has `level_count` of them; false if that level lists nothing. */
bool cvc_format_level_span(const cvc_blob *blob, uint32_t group, int32_t level, int32_t level_count, uint32_t *ref);

/* How many entries all levels of all groups list together. */
uint64_t cvc_format_level_entries(const cvc_blob *blob);

/* The percentage that goes with a level. */
float cvc_format_percentage(const cvc_blob *blob, int32_t level);

bool cvc_format_find_profile(const cvc_blob *blob, const char *name, size_t length, uint32_t *profile);

/* The rows of DETAILS that say one kind of thing about a name. */
typedef struct cvb_details {
    uint32_t first, count;
} cvb_details;

cvb_details cvc_format_details(const cvc_blob *blob, const char *subject, cvb_detail kind);

/* The text of the first of those, or NULL. */
const char *cvc_format_detail(const cvc_blob *blob, const char *subject, cvb_detail kind);

/* Of a merged blob: whether an overlay moves the device, and to which profile. */
bool cvc_format_moved_profile(const cvc_blob *blob, uint32_t *profile);

/* Whether the device meets all conditions of an overlay's patch. `scratch` is as for cvc_blob_match. */
bool cvc_format_patch_fits(const cvc_blob *overlay, uint32_t patch, const cvc_fact *facts, size_t fact_count,
                           void *scratch);

const char *cvc_format_compare_name(cvb_compare compare);

bool cvc_format_is_version_fact(const char *name);

/* The bytes in one unit of a fact that gives the memory's size; 0 for any other fact. */
uint32_t cvc_format_memory_unit(const char *name);

/* Orders two numbers, or two versions, as a short rule does. False if either text is none. */
bool cvc_format_short_order(cvc_slice left, cvc_slice right, bool are_versions, int *order);

#endif
