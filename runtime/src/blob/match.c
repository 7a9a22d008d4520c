/* From facts about a device to its profile and memory bucket. */
#include "blob/reader.h"
#include "rules/pattern.h"
#include "rules/value.h"

#define MEBIBYTE (UINT64_C(1) << 20)
#define GIBIBYTE (UINT64_C(1) << 30)

enum {
    PHONE_ROUNDING_MB = 384, /* Phones report less memory than they have. */
    CACHED_FACTS = 16
};

typedef struct known_device {
    const cvc_blob *blob;
    const cvc_fact *facts;
    size_t fact_count;
    void *scratch;
    cvc_slice cached[CACHED_FACTS]; /* Hundreds of rules read the same few facts. */
} known_device;

const char *cvc_format_compare_name(cvb_compare compare)
{
    static const char names[CVB_COMPARE_COUNT][sizeof "GreaterEqualIgnore"] = {
        "Equal",
        "NotEqual",
        "Less",
        "LessEqual",
        "Greater",
        "GreaterEqual",
        "EqualIgnore",
        "NotEqualIgnore",
        "LessIgnore",
        "LessEqualIgnore",
        "GreaterIgnore",
        "GreaterEqualIgnore",
        "Regex",
        "Hash",
        "HasSwitch",
        "LacksSwitch",
        "=",
        "!=",
        "<",
        "<=",
        ">",
        ">=",
        "~",
    };
    return names[compare];
}

static cvc_slice given_fact(const known_device *device, const char *name, const char *fallback)
{
    cvc_slice wanted = cvc_slice_of(name);
    for (size_t i = device->fact_count; i-- > 0;)
        if (device->facts[i].name && device->facts[i].text && cvc_text_equals(wanted, device->facts[i].name))
            return cvc_slice_of(device->facts[i].text);
    return cvc_slice_of(fallback);
}

static cvc_slice fact_text(known_device *device, uint32_t fact)
{
    if (fact < CACHED_FACTS && device->cached[fact].start)
        return device->cached[fact];
    cvc_slice text = given_fact(device, cvb_text(device->blob, CVB_FACTS, fact, CVB_FACT_NAME),
                                cvb_text(device->blob, CVB_FACTS, fact, CVB_FACT_FALLBACK));
    if (fact < CACHED_FACTS)
        device->cached[fact] = text;
    return text;
}

/* An optional sign, then only digits with at most one dot. */
static bool is_numeric(cvc_slice text)
{
    size_t dots = 0;
    for (size_t i = 0; i < text.length; i++) {
        char c = text.start[i];
        dots += c == '.';
        if (c != '.' && !cvc_text_is_digit(c) && !(i == 0 && (c == '-' || c == '+')))
            return false;
    }
    return text.length > 0 && dots <= 1;
}

static bool ordering_holds(uint32_t compare, cvc_slice left, cvc_slice right)
{
    int order;
    if (compare >= CVB_LESS && compare <= CVB_GREATER_EQUAL && is_numeric(left) && is_numeric(right)) {
        float a = cvc_value_parse_float(left);
        float b = cvc_value_parse_float(right);
        order = (a > b) - (a < b);
    } else {
        order = cvc_text_compare(left, right);
    }
    return cvb_order_fits(compare, order);
}

/* ---- The comparisons of short rules ---- */

static const struct {
    char name[sizeof "TotalPhysicalBytes"];
    uint32_t unit;
} MEMORY_FACTS[] = {{"TotalPhysicalBytes", 1}, {"TotalPhysicalMB", MEBIBYTE}, {"TotalPhysicalGB", GIBIBYTE}};

uint32_t cvc_format_memory_unit(const char *name)
{
    for (size_t i = 0; i < sizeof MEMORY_FACTS / sizeof *MEMORY_FACTS; i++)
        if (cvc_text_equals(cvc_slice_of(name), MEMORY_FACTS[i].name))
            return MEMORY_FACTS[i].unit;
    return 0;
}

bool cvc_format_is_version_fact(const char *name)
{
    size_t length = strlen(name);
    return length >= strlen("Version") && cvc_text_equals(cvc_slice_of(name + length - strlen("Version")), "Version");
}

/* A float could not tell two counts of bytes apart. */
static bool read_decimal(cvc_slice text, double *value)
{
    double digits = 0;
    double scale = 1;
    bool has_digit = false;
    bool is_past_dot = false;
    for (size_t i = 0; i < text.length; i++) {
        is_past_dot |= text.start[i] == '.';
        if (!cvc_text_is_digit(text.start[i]))
            continue;
        has_digit = true;
        digits = digits * 10 + (text.start[i] - '0');
        scale *= is_past_dot ? 10 : 1;
    }
    *value = cvc_text_starts_with(text, "-") ? -digits / scale : digits / scale;
    return has_digit && is_numeric(text);
}

/* A version starts at the first digit, as in "OpenGL ES 3.2". */
static bool find_version(cvc_slice *text)
{
    while (text->length > 0 && !cvc_text_is_digit(*text->start))
        *text = cvc_slice_from(*text, 1);
    return text->length > 0;
}

/* 0 past the version's end, which is at anything but a digit or a dot. */
static double take_version_part(cvc_slice *rest)
{
    double part = 0;
    for (; rest->length > 0 && cvc_text_is_digit(*rest->start); *rest = cvc_slice_from(*rest, 1))
        part = part * 10 + (*rest->start - '0');
    *rest = cvc_slice_from(*rest, cvc_text_starts_with(*rest, ".") ? 1 : rest->length);
    return part;
}

static int order_of_doubles(double left, double right)
{
    return (left > right) - (left < right);
}

bool cvc_format_short_order(cvc_slice left, cvc_slice right, bool are_versions, int *order)
{
    *order = 0;
    if (!are_versions) {
        double numbers[2];
        if (!read_decimal(left, &numbers[0]) || !read_decimal(right, &numbers[1]))
            return false;
        *order = order_of_doubles(numbers[0], numbers[1]);
        return true;
    }
    if (!find_version(&left) || !find_version(&right))
        return false;
    while (*order == 0 && left.length + right.length > 0)
        *order = order_of_doubles(take_version_part(&left), take_version_part(&right));
    return true;
}

/* Compares whichever size of the memory is given, in place of the fact `name`. */
static bool stand_in_holds(const known_device *device, const char *name, uint32_t compare, cvc_slice operand)
{
    double wanted;
    double given;
    if (cvc_format_memory_unit(name) == 0 || !read_decimal(operand, &wanted))
        return false;
    wanted *= cvc_format_memory_unit(name);
    for (size_t i = 0; i < sizeof MEMORY_FACTS / sizeof *MEMORY_FACTS; i++)
        if (read_decimal(cvc_text_trim(given_fact(device, MEMORY_FACTS[i].name, "")), &given))
            return cvb_order_fits(compare, order_of_doubles(given * MEMORY_FACTS[i].unit, wanted));
    return false;
}

/* What a condition reads: a fact, or what a pattern captured from one. */
typedef struct examined {
    cvc_slice text;
    bool is_version;
} examined;

static bool short_condition_holds(const known_device *device, uint32_t row, examined *captured)
{
    const cvc_blob *blob = device->blob;
    uint32_t fact = cvb_field(blob, CVB_CONDITIONS, row, CVB_CONDITION_FACT);
    uint32_t compare = cvb_field(blob, CVB_CONDITIONS, row, CVB_CONDITION_COMPARE);
    cvc_slice operand = cvc_slice_of(cvb_text(blob, CVB_CONDITIONS, row, CVB_CONDITION_OPERAND));
    const char *name = fact ? cvb_text(blob, CVB_FACTS, fact - 1, CVB_FACT_NAME) : "";
    examined left = *captured;
    if (fact) {
        left.text = cvc_text_trim(given_fact(device, name, ""));
        left.is_version = cvc_format_is_version_fact(name);
    }
    if (left.text.length == 0)
        return compare != CVB_SHORT_REGEX && stand_in_holds(device, name, compare, operand);
    if (compare == CVB_SHORT_REGEX) {
        captured->is_version = left.is_version;
        return cvc_pattern_search(blob, cvb_field(blob, CVB_CONDITIONS, row, CVB_CONDITION_PATTERN) - 1, left.text, 1,
                                  device->scratch, &captured->text);
    }
    int order;
    if (cvc_format_short_order(left.text, operand, left.is_version, &order))
        return cvb_order_fits(compare, order);
    return compare <= CVB_SHORT_NOT_EQUAL && cvb_order_fits(compare, cvc_text_compare(left.text, operand));
}

/* ---- Rules ---- */

/* The operand is a hash, or a salt, a bar and a hash. */
static bool hash_holds(cvc_slice left, cvc_slice operand)
{
    cvc_slice salt;
    if (!cvc_text_cut(&operand, '|', &salt)) {
        operand = salt;
        salt.length = 0;
    }
    char hex[CVC_SHA1_HEX_SIZE];
    cvc_sha1_hex(left, salt, hex);
    return cvc_text_equals(operand, hex);
}

static bool condition_holds(known_device *device, uint32_t row, examined *captured)
{
    const cvc_blob *blob = device->blob;
    uint32_t fact = cvb_field(blob, CVB_CONDITIONS, row, CVB_CONDITION_FACT);
    uint32_t compare = cvb_field(blob, CVB_CONDITIONS, row, CVB_CONDITION_COMPARE);
    const char *operand = cvb_text(blob, CVB_CONDITIONS, row, CVB_CONDITION_OPERAND);
    if (compare >= CVB_SHORT_EQUAL)
        return short_condition_holds(device, row, captured);
    cvc_slice left = fact ? fact_text(device, fact - 1) : captured->text;
    if (compare == CVB_REGEX)
        return cvc_pattern_search(blob, cvb_field(blob, CVB_CONDITIONS, row, CVB_CONDITION_PATTERN) - 1, left, 1,
                                  device->scratch, &captured->text);
    if (compare == CVB_HASH)
        return hash_holds(left, cvc_slice_of(operand));
    if (compare == CVB_HAS_SWITCH || compare == CVB_LACKS_SWITCH)
        return cvc_text_has_switch(left, operand) == (compare == CVB_HAS_SWITCH);
    return ordering_holds(compare, left, cvc_slice_of(operand));
}

static uint32_t leading_conditions_held(known_device *device, uint32_t first, uint32_t count)
{
    examined captured = {cvc_slice_of(""), false};
    uint32_t held = 0;
    while (held < count && condition_holds(device, first + held, &captured))
        held++;
    return held;
}

static uint32_t conditions_held(known_device *device, uint32_t rule)
{
    return leading_conditions_held(device, cvb_field(device->blob, CVB_RULES, rule, CVB_FIRST),
                                   cvb_field(device->blob, CVB_RULES, rule, CVB_LENGTH));
}

bool cvc_format_patch_fits(const cvc_blob *overlay, uint32_t patch, const cvc_fact *facts, size_t fact_count,
                           void *scratch)
{
    known_device device = {overlay, facts, fact_count, scratch, {{NULL, 0}}};
    uint32_t first = cvb_field(overlay, CVB_PATCHES, patch, CVB_PATCH_CONDITIONS);
    uint32_t count = cvb_field(overlay, CVB_PATCHES, patch, CVB_PATCH_CONDITION_COUNT);
    return leading_conditions_held(&device, first, count) == count;
}

/* 0 when the fact is missing. Stops growing long before a multiple of it could overflow. */
static uint64_t size_fact(const known_device *device, const char *name, const char *fallback, uint64_t ceiling)
{
    cvc_slice text = cvc_text_trim(given_fact(device, name, fallback));
    uint64_t value = 0;
    for (size_t i = 0; i < text.length && cvc_text_is_digit(text.start[i]) && value < ceiling; i++)
        value = value * 10 + (uint64_t)(text.start[i] - '0');
    return value;
}

static uint64_t memory_in_gb(const known_device *device)
{
    uint64_t bytes = size_fact(device, "TotalPhysicalBytes", "", GIBIBYTE * MEBIBYTE);
    if (bytes == 0)
        bytes = size_fact(device, "TotalPhysicalMB", "", GIBIBYTE) * MEBIBYTE;
    if (bytes == 0) {
        float gb = cvc_value_parse_float(given_fact(device, "TotalPhysicalGB", ""));
        bytes = gb > 0 && gb < 1e6F ? (uint64_t)(gb * 1024) * MEBIBYTE : 0;
    }
    if (bytes == 0)
        return UINT64_MAX;

    uint64_t addition = GIBIBYTE;
    if (cvb_behaves(device->blob, CVB_PHONE_MEMORY_ROUNDING)) {
        bool given = given_fact(device, "MemoryBucketRoundingAddition", "").length > 0;
        addition = MEBIBYTE * (given ? size_fact(device, "MemoryBucketRoundingAddition", "", GIBIBYTE)
                                     : (uint64_t)PHONE_ROUNDING_MB);
    }
    uint64_t gb = (bytes + addition - 1) / GIBIBYTE;
    uint64_t limit = (size_fact(device, "AddressLimitBytes", "", GIBIBYTE * MEBIBYTE) + GIBIBYTE - 1) / GIBIBYTE;
    return limit > 0 && limit < gb ? limit : gb;
}

static cvc_bucket choose_bucket(const known_device *device)
{
    cvc_bucket forced;
    if (cvc_text_launch_bucket(given_fact(device, "CommandLine", ""), &forced))
        return forced;
    uint64_t gb = memory_in_gb(device);
    if (gb == UINT64_MAX)
        return CVC_BUCKET_DEFAULT;
    uint32_t threshold = 0;
    for (size_t bucket = CVC_BUCKET_LARGEST; bucket <= CVC_BUCKET_SMALLER; bucket++) {
        threshold = cvb_meta(device->blob, CVB_META_BUCKET_MIN_GB + bucket);
        if (threshold > 0 && threshold <= gb)
            return (cvc_bucket)bucket;
    }
    if (threshold == 0)
        return CVC_BUCKET_DEFAULT;
    return gb >= cvb_meta(device->blob, CVB_META_BUCKET_MIN_GB + (size_t)CVC_BUCKET_SMALLEST) ? CVC_BUCKET_SMALLEST
                                                                                              : CVC_BUCKET_TINIEST;
}

static bool choose_profile(known_device *device, cvc_match *match)
{
    const cvc_blob *blob = device->blob;
    cvc_slice named;
    match->chosen_by = CVC_CHOSEN_BY_COMMAND_LINE;
    if (cvc_text_launch_profile(given_fact(device, "CommandLine", ""), &named))
        return cvc_format_find_profile(blob, named.start, named.length, &match->profile);

    named = given_fact(device, "Profile", "");
    match->chosen_by = CVC_CHOSEN_BY_FACT;
    if (named.length > 0 && cvb_behaves(blob, CVB_PROFILE_FACT))
        return cvc_format_find_profile(blob, named.start, named.length, &match->profile);

    match->chosen_by = CVC_CHOSEN_BY_OVERLAY;
    if (cvc_format_moved_profile(blob, &match->profile))
        return true;

    for (uint32_t rule = 0; rule < cvb_count(blob, CVB_RULES); rule++) {
        if (conditions_held(device, rule) == cvb_field(blob, CVB_RULES, rule, CVB_LENGTH)) {
            match->chosen_by = CVC_CHOSEN_BY_RULE;
            match->rule = rule;
            match->profile = cvb_field(blob, CVB_RULES, rule, CVB_RULE_PROFILE);
            return true;
        }
    }
    match->chosen_by = CVC_CHOSEN_BY_DEFAULT;
    match->profile = cvb_meta(blob, CVB_META_DEFAULT_PROFILE);
    return true;
}

cvc_status cvc_blob_match(const cvc_blob *blob, const cvc_fact *facts, size_t fact_count, void *scratch,
                          size_t scratch_size, cvc_match *out)
{
    if (scratch_size < cvc_pattern_scratch_size(blob))
        return CVC_ERR_TOO_SMALL;
    known_device device = {blob, facts, fact_count, scratch, {{NULL, 0}}};
    cvc_match match;
    memset(&match, 0, sizeof match);
    if (!choose_profile(&device, &match))
        return CVC_ERR_NOT_FOUND;
    match.profile_name = cvb_text(blob, CVB_PROFILES, match.profile, CVB_PROFILE_NAME);
    match.bucket = choose_bucket(&device);
    *out = match;
    return CVC_OK;
}

cvc_status cvc_blob_try_rule(const cvc_blob *blob, uint32_t rule, const cvc_fact *facts, size_t fact_count,
                             void *scratch, size_t scratch_size, uint32_t *held)
{
    if (rule >= cvb_count(blob, CVB_RULES))
        return CVC_ERR_NOT_FOUND;
    if (scratch_size < cvc_pattern_scratch_size(blob))
        return CVC_ERR_TOO_SMALL;
    known_device device = {blob, facts, fact_count, scratch, {{NULL, 0}}};
    *held = conditions_held(&device, rule);
    return CVC_OK;
}

cvc_status cvc_blob_rule(const cvc_blob *blob, uint32_t rule, cvc_rule_info *out)
{
    if (rule >= cvb_count(blob, CVB_RULES))
        return CVC_ERR_NOT_FOUND;
    memset(out, 0, sizeof *out);
    out->profile = cvb_field(blob, CVB_RULES, rule, CVB_RULE_PROFILE);
    out->condition_count = cvb_field(blob, CVB_RULES, rule, CVB_LENGTH);
    cvc_format_origin(blob, CVB_RULE_ORIGINS, rule, &out->file, &out->line);
    return CVC_OK;
}

cvc_status cvc_blob_condition(const cvc_blob *blob, uint32_t rule, uint32_t index, cvc_condition_info *out)
{
    if (rule >= cvb_count(blob, CVB_RULES) || index >= cvb_field(blob, CVB_RULES, rule, CVB_LENGTH))
        return CVC_ERR_NOT_FOUND;
    uint32_t row = cvb_field(blob, CVB_RULES, rule, CVB_FIRST) + index;
    uint32_t fact = cvb_field(blob, CVB_CONDITIONS, row, CVB_CONDITION_FACT);
    memset(out, 0, sizeof *out);
    out->fact = fact ? cvb_text(blob, CVB_FACTS, fact - 1, CVB_FACT_NAME) : NULL;
    out->comparison = cvc_format_compare_name((cvb_compare)cvb_field(blob, CVB_CONDITIONS, row, CVB_CONDITION_COMPARE));
    out->operand = cvb_text(blob, CVB_CONDITIONS, row, CVB_CONDITION_OPERAND);
    return CVC_OK;
}

cvc_status cvc_blob_fact(const cvc_blob *blob, uint32_t index, const char **name)
{
    if (index >= cvb_count(blob, CVB_FACTS))
        return CVC_ERR_NOT_FOUND;
    *name = cvb_text(blob, CVB_FACTS, index, CVB_FACT_NAME);
    return CVC_OK;
}
