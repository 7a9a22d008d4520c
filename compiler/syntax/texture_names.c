/* The tables of texture groups, and of their fields' kinds, words and defaults. */
#include "syntax/texture_names.h"

// clang-format off
#define GROUP(name) TEXTURE_GROUP_PREFIX name
#define WITH_MAPS(name) GROUP(name), GROUP(name "NormalMap"), GROUP(name "Specular")
#define TEN_PROJECTS(tens) GROUP("Project" tens "0"), NINE_PROJECTS(tens)
#define NINE_PROJECTS(tens) \
    GROUP("Project" tens "1"), GROUP("Project" tens "2"), GROUP("Project" tens "3"), GROUP("Project" tens "4"), \
    GROUP("Project" tens "5"), GROUP("Project" tens "6"), GROUP("Project" tens "7"), GROUP("Project" tens "8"), \
    GROUP("Project" tens "9")
#define SHARPEN(prefix) \
    prefix "Sharpen0", prefix "Sharpen1", prefix "Sharpen2", prefix "Sharpen3", prefix "Sharpen4", prefix "Sharpen5", \
    prefix "Sharpen6", prefix "Sharpen7", prefix "Sharpen8", prefix "Sharpen9", prefix "Sharpen10"

/* NOLINTBEGIN(bugprone-suspicious-missing-comma): the macros join literals */
static const char *const NAMED_GROUPS[] = {
    WITH_MAPS("World"), WITH_MAPS("Character"), WITH_MAPS("Weapon"), WITH_MAPS("Vehicle"), GROUP("Cinematic"),
    GROUP("Effects"), GROUP("EffectsNotFiltered"), GROUP("Skybox"), GROUP("UI"), GROUP("Lightmap"),
    GROUP("RenderTarget"), GROUP("MobileFlattened"), GROUP("ProcBuilding_Face"), GROUP("ProcBuilding_LightMap"),
    GROUP("Shadowmap"), GROUP("ColorLookupTable"), GROUP("Terrain_Heightmap"), GROUP("Terrain_Weightmap"),
    GROUP("Bokeh"), GROUP("IESLightProfile"), GROUP("Pixels2D"), GROUP("HierarchicalLOD"), GROUP("Impostor"),
    GROUP("ImpostorNormalDepth"), GROUP("8BitData"), GROUP("16BitData"),
};
static const char *const PROJECT_GROUPS[] = {
    NINE_PROJECTS("0"), TEN_PROJECTS("1"), TEN_PROJECTS("2"), GROUP("Project30"), GROUP("Project31"), GROUP("Project32"),
};

static const char *const BOOLS[] = {"False", "True"};
static const char *const MIN_MAG_FILTERS[] = {"Point", "Linear", "Aniso"};
static const char *const MIP_FILTERS[] = {"Point", "Linear"};
static const char *const MIP_GENERATIONS[] = {
    "TMGS_FromTextureGroup", "TMGS_SimpleAverage", SHARPEN("TMGS_"), "TMGS_NoMipmaps", "TMGS_LeaveExistingMips",
    "TMGS_Blur1", "TMGS_Blur2", "TMGS_Blur3", "TMGS_Blur4", "TMGS_Blur5", "TMGS_Unfiltered", "TMGS_Angular",
};
static const char *const MIP_LOADINGS[] = {"Default", "AllMips", "OnlyFirstMip"};
static const char *const DOWNSCALINGS[] = {"Default", "Unfiltered", "SimpleAverage", SHARPEN("")};
static const char *const COMPRESSIONS[] = {
    "TLCA_Default", "TLCA_None", "TLCA_Lowest", "TLCA_Low", "TLCA_Medium", "TLCA_High", "TLCA_Highest",
};
static const char *const PRIORITIES[] = {
    "Lowest", "Lower", "Low", "BelowNormal", "Normal", "AboveNormal", "High", "Highest",
};
/* NOLINTEND(bugprone-suspicious-missing-comma) */

#define NUMBER(default_text) {TEXTURE_WHOLE_NUMBER, default_text, {NULL, 0}}
#define ONE_OF(kind, words, default_text) {kind, default_text, {words, COUNT_OF(words)}}
// clang-format on

static const struct field_row {
    texture_field_kind kind;
    const char *default_text;
    word_list words;
} FIELDS[CVB_TEXTURE_FIELD_COUNT] = {
    [CVB_TEXTURE_MIN_SIZE] = NUMBER("1"),
    [CVB_TEXTURE_MAX_SIZE] = NUMBER("4096"),
    [CVB_TEXTURE_BIAS] = NUMBER("0"),
    [CVB_TEXTURE_MIN_MAG_FILTER] = ONE_OF(TEXTURE_FILTER, MIN_MAG_FILTERS, "Aniso"),
    [CVB_TEXTURE_MIP_FILTER] = ONE_OF(TEXTURE_FILTER, MIP_FILTERS, "Point"),
    [CVB_TEXTURE_MIP_GENERATION] = ONE_OF(TEXTURE_WORD, MIP_GENERATIONS, "TMGS_SimpleAverage"),
    [CVB_TEXTURE_STREAMED_MIPS] = NUMBER("-1"),
    [CVB_TEXTURE_MAX_SIZE_SMALLER] = NUMBER("-1"),
    [CVB_TEXTURE_MAX_SIZE_SMALLEST] = NUMBER("-1"),
    [CVB_TEXTURE_BIAS_SMALLER] = NUMBER("-1"),
    [CVB_TEXTURE_BIAS_SMALLEST] = NUMBER("-1"),
    [CVB_TEXTURE_OPTIONAL_MAX_SIZE] = NUMBER("4096"),
    [CVB_TEXTURE_OPTIONAL_BIAS] = NUMBER("0"),
    [CVB_TEXTURE_TILE_COUNT_BIAS] = NUMBER("0"),
    [CVB_TEXTURE_TILE_SIZE_BIAS] = NUMBER("0"),
    [CVB_TEXTURE_MIP_LOADING] = ONE_OF(TEXTURE_WORD, MIP_LOADINGS, "AllMips"),
    [CVB_TEXTURE_DUPLICATES_MIPS] = ONE_OF(TEXTURE_BOOL, BOOLS, "False"),
    [CVB_TEXTURE_DOWNSCALE] = {TEXTURE_FRACTION, "1.0", {NULL, 0}},
    [CVB_TEXTURE_DOWNSCALE_OPTIONS] = ONE_OF(TEXTURE_WORD, DOWNSCALINGS, "Default"),
    [CVB_TEXTURE_HIGH_PRIORITY] = ONE_OF(TEXTURE_BOOL, BOOLS, "False"),
    [CVB_TEXTURE_LOSSY_COMPRESSION] = ONE_OF(TEXTURE_WORD, COMPRESSIONS, "TLCA_Default"),
    [CVB_TEXTURE_VIRTUAL_MAX_SIZE] = NUMBER("0"),
    [CVB_TEXTURE_MAX_ANISOTROPY] = NUMBER("0"),
    [CVB_TEXTURE_TILING_DISABLED] = ONE_OF(TEXTURE_BOOL, BOOLS, "False"),
    [CVB_TEXTURE_VIRTUAL_BIAS] = NUMBER("0"),
    [CVB_TEXTURE_VIRTUAL_PRIORITY] = ONE_OF(TEXTURE_WORD, PRIORITIES, "Normal"),
    [CVB_TEXTURE_MAX_SIZE_LOW] = NUMBER("-1"),
    [CVB_TEXTURE_MAX_SIZE_MEDIUM] = NUMBER("-1"),
    [CVB_TEXTURE_MAX_SIZE_HIGH] = NUMBER("-1"),
    [CVB_TEXTURE_MAX_SIZE_EPIC] = NUMBER("-1"),
};

name_list stock_texture_groups(arena *memory, const dialect *rules)
{
    name_list groups = {0};
    if (rules->takes_any_texture_group)
        return groups;
    RESERVE(memory, groups, COUNT_OF(NAMED_GROUPS) + COUNT_OF(PROJECT_GROUPS));
    for (size_t i = 0; i < COUNT_OF(NAMED_GROUPS); i++)
        PUSH(memory, groups, NAMED_GROUPS[i]);
    for (size_t i = 0; i < rules->project_texture_groups && i < COUNT_OF(PROJECT_GROUPS); i++)
        PUSH(memory, groups, PROJECT_GROUPS[i]);
    return groups;
}

bool find_texture_field(cvc_slice name, cvb_texture_field *field)
{
    for (*field = 0; *field < CVB_TEXTURE_FIELD_COUNT; ++*field) {
        /* Many names start alike, so their lengths tell them apart sooner. */
        const char *known = cvc_texture_field_name(*field);
        if (strlen(known) == name.length && cvc_text_equals(name, known))
            return true;
    }
    return false;
}

bool split_texture_field(const char *text, cvc_slice *group, cvb_texture_field *field)
{
    const char *dot = strrchr(text, '.');
    bool has_field = dot && find_texture_field(cvc_slice_of(dot + 1), field);
    *group = has_field ? cvc_slice_at(text, (size_t)(dot - text)) : cvc_slice_of(text);
    return has_field;
}

word_list texture_field_names(arena *memory, size_t count)
{
    const char **names = NEW_ARRAY(memory, const char *, count);
    for (uint32_t field = 0; field < count; field++)
        names[field] = cvc_texture_field_name(field);
    return (word_list){names, count};
}

static const char *without_prefix(const char *name)
{
    static const char *const prefixes[] = {TEXTURE_GROUP_PREFIX, "TMGS_", "TLCA_"};
    for (size_t i = 0; i < COUNT_OF(prefixes); i++)
        if (has_prefix(name, prefixes[i]))
            return name + strlen(prefixes[i]);
    return name;
}

guess guess_texture_name(const char *name, word_list candidates)
{
    arena scratch = {0};
    name_list stems = {0};
    EACH(const char *const, candidate, candidates)
        PUSH(&scratch, stems, without_prefix(*candidate));
    guess made = guess_name(without_prefix(name), stems.items, stems.count, AMONG_KEYWORDS);
    made.is_sure |= made.name && same_name(made.name, without_prefix(name));
    for (size_t i = 0; i < stems.count; i++)
        if (stems.items[i] == made.name)
            made.name = candidates.items[i];
    arena_free(&scratch);
    bool may_misspell_prefix = !made.name && without_prefix(name) == name;
    return may_misspell_prefix ? guess_name(name, candidates.items, candidates.count, AMONG_KEYWORDS) : made;
}

texture_field_kind kind_of_texture_field(cvb_texture_field field)
{
    return FIELDS[field].kind;
}

word_list words_of_texture_field(const dialect *rules, cvb_texture_field field)
{
    word_list words = FIELDS[field].words;
    bool lacks_last_word = field == CVB_TEXTURE_MIP_GENERATION && !rules->has_angular_mips;
    words.count -= lacks_last_word;
    return words;
}

const char *default_of_texture_field(const dialect *rules, cvb_texture_field field)
{
    if (field == CVB_TEXTURE_DOWNSCALE_OPTIONS && rules->downscales_by_average)
        return "SimpleAverage";
    return FIELDS[field].default_text;
}
