#include "syntax/dialect.h"

#include "base/str.h"
#include "rules/texture_fields.h"

#include <float.h>

#define FREE_TAGS(second, third) (TAG_BIT(CVC_BY_SCALABILITY) | TAG_BIT(CVC_BY_##second) | TAG_BIT(CVC_BY_##third))

/* A row of the table. Each switch is given by the versions that have it; native is the newest version, but for
 * the switches that mention it. Nothing is known about 5.7 alone, so it is taken to equal 5.8. */
// clang-format off
#define ROW(row_name, v, native) { \
    .name = (row_name), \
    .version = (native) ? 0 : (v), \
    .reads_as_meant = (native), \
    .bar_ends_line = (v) <= 505, \
    .joins_inside_quotes = (v) >= 506, \
    .join_skips_blank_line = (v) <= 505, \
    .equals_extends_last_key = (v) >= 505 && !(native), \
    .has_caret_operator = (v) >= 506, \
    .raw_mode_drops_tilde = (v) >= 505, \
    .has_includes = (v) <= 504, \
    .reads_plain_file_names = (native), \
    .needs_engine = !(native), \
    .needs_base_ini = (v) <= 500, \
    .has_engine_redirects = (v) >= 501, \
    .has_project_redirects = (v) >= 503, \
    .has_generated_layers = (v) >= 427, \
    .has_custom_layers = (v) >= 500, \
    .has_limited_access = (v) >= 505, \
    .cooked_skips_no_redist = (v) >= 505, \
    .project_overrides_platform_info = (v) >= 507, \
    .override_respects_quotes = (v) >= 505, \
    .override_has_operators = (v) >= 504, \
    .override_edits_saved_copy = (v) <= 504, \
    .has_allow_lists = (v) >= 500, \
    .plugins_have_platform_files = (v) >= 505, \
    .plugins_beat_saved_copy = (v) <= 504, \
    .plugins_have_versions = (v) >= 500, \
    .has_targets_on_request = (v) >= 508, \
    .has_plugin_overrides = (v) >= 508, \
    .plugin_switches_take_wildcards = (v) >= 505, \
    .has_game_features = (v) >= 427, \
    .hotfix_has_own_tag = (v) >= 503, \
    .has_dynamic_layers = (v) >= 505, \
    .layers_are_dynamic = (v) >= 506, \
    .layers_ignore_operators = (v) >= 506 && !(native), \
    .has_plugin_cvars_sections = (v) >= 508, \
    .cuts_name_suffix_everywhere = (v) <= 505, \
    .has_platform_startup = (v) >= 504, \
    .has_cvars_ini_switch = (v) >= 500, \
    .launch_cvars_precede_profile = (v) <= 500, \
    .launch_switches_repeat = (v) >= 503, \
    .has_forced_launch_cvars = (v) >= 504, \
    .code_sets_at_scalability = (v) >= 507 && !(native), \
    .placeholder_free_tags = (v) >= 507 ? FREE_TAGS(DEVICE_PROFILE, CONSOLE_VARIABLES_INI) \
                           : (v) >= 504 ? FREE_TAGS(PROJECT_SETTING, CONSOLE_VARIABLES_INI) \
                           : (v) >= 500 ? FREE_TAGS(PROJECT_SETTING, DEVICE_PROFILE) : 0, \
    .groups_come_from_sections = (native), \
    .has_lighting_groups = (v) >= 500, \
    .has_landscape_group = (v) >= 504, \
    .forces_default_levels = (v) >= 500 && (v) <= 506, \
    .bulk_set_skips_unchanged = (v) >= 500, \
    .saved_levels_are_game_settings = (native), \
    .resolution_starts_at_zero = (v) >= 503, \
    .zero_is_no_resolution = (v) >= 506, \
    .resolution_ignores_cpu = (v) >= 501, \
    .resolution_min = (v) <= 502 ? 10.0F : (v) == 503 ? -FLT_MAX : 0.0F, \
    .resolution_max = (v) == 503 ? FLT_MAX : 100.0F, \
    .profile_levels_yield = (v) >= 500, \
    .has_limits_and_states = (native), \
    .has_override_fragments = (v) >= 506, \
    .has_matching_rules = (v) >= 500, \
    .matched_fragment_last_wins = (v) >= 506, \
    .missing_fragment_is_fatal = (v) == 427, \
    .missing_parent_is_fatal = (native), \
    .game_is_called_no_editor = (v) < 500, \
    .prefers_default_suffix = (native), \
    .has_plain_rule_sections = (native), \
    .has_ios_fallback = (v) >= 506, \
    .takes_any_texture_group = (native), \
    .texture_root_is_profile = (v) >= 501, \
    .release_skips_texture_root = (v) == 501, \
    .has_angular_mips = (v) >= 500, \
    .downscales_by_average = (v) <= 502, \
    .project_texture_groups = (v) >= 503 ? 32 : (v) >= 500 ? 18 : 15, \
    .texture_field_count = (v) >= 507 ? CVB_TEXTURE_FIELD_COUNT \
                         : (v) >= 506 ? CVB_TEXTURE_MAX_SIZE_LOW \
                         : (v) >= 503 ? CVB_TEXTURE_VIRTUAL_BIAS \
                         : (v) >= 501 ? CVB_TEXTURE_MAX_ANISOTROPY \
                         : (v) >= 427 ? CVB_TEXTURE_VIRTUAL_MAX_SIZE : CVB_TEXTURE_HIGH_PRIORITY, \
}

const dialect DIALECTS[] = {
    ROW("native", 508, true),
    ROW("ue4.26", 426, false),
    ROW("ue4.27", 427, false),
    ROW("ue5.0", 500, false),
    ROW("ue5.1", 501, false),
    ROW("ue5.2", 502, false),
    ROW("ue5.3", 503, false),
    ROW("ue5.4", 504, false),
    ROW("ue5.5", 505, false),
    ROW("ue5.6", 506, false),
    ROW("ue5.7", 507, false),
    ROW("ue5.8", 508, false),
};
// clang-format on

const size_t DIALECT_COUNT = COUNT_OF(DIALECTS);

const dialect *dialect_for_version(int major, int minor, bool *exact)
{
    int version = major * 100 + minor;
    const dialect *nearest = &DIALECTS[1];
    for (size_t i = 2; i < DIALECT_COUNT; i++)
        if (DIALECTS[i].version <= version)
            nearest = &DIALECTS[i];
    *exact = nearest->version == version;
    return nearest;
}

const retired_cvar *retired_in(const dialect *rules, const char *name)
{
    /* `since` is the first version that is known to ignore it, which may not be the first that does. */
    static const retired_cvar retired[] = {
        {"r.PostProcessAAQuality", 500, "r.TemporalAA.Quality", "r.FXAA.Quality"},
        {"r.DefaultFeature.AntiAliasing", 500, "r.AntiAliasingMethod", "r.Mobile.AntiAliasing"},
        {"r.BasePassOutputsVelocity", 501, "r.VelocityOutputPass", NULL},
        {"r.VertexDeformationOutputsVelocity", 501, "r.Velocity.EnableVertexDeformation", NULL},
        {"r.Tonemapper.GrainQuantization", 504, NULL, NULL},
        {"r.MobileMSAA", 508, "r.MSAACount", NULL},
    };
    for (size_t i = 0; i < COUNT_OF(retired); i++)
        if (rules->version >= retired[i].since && same_name(name, retired[i].name))
            return &retired[i];
    return NULL;
}

bool parse_engine_version(const char *text, int *major, int *minor)
{
    if (!cvc_text_is_digit(text[0]) || text[1] != '.' || !cvc_text_is_digit(text[2]))
        return false;
    *major = text[0] - '0';
    *minor = cvc_text_is_digit(text[3]) ? (text[2] - '0') * 10 + text[3] - '0' : text[2] - '0';
    return true;
}

const dialect *dialect_named(const char *name, bool *exact)
{
    int major;
    int minor;
    *exact = true;
    if (same_name(name, DIALECTS[0].name))
        return &DIALECTS[0];
    if (!has_prefix(name, "ue") || !parse_engine_version(name + 2, &major, &minor) ||
        name[2 + strspn(name + 2, "0123456789.")])
        return NULL;
    return dialect_for_version(major, minor, exact);
}
