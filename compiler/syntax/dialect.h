/* What differs between engine versions, as named switches. Nothing outside dialect.c compares version numbers. */
#ifndef CVARC_SYNTAX_DIALECT_H
#define CVARC_SYNTAX_DIALECT_H

#include "base/arena.h"

#define TAG_BIT(set_by) (1U << (set_by) / CVC_BY_SCALABILITY)

/* NOLINTNEXTLINE(clang-analyzer-optin.performance.Padding): a dozen rows, with their fields grouped for reading */
typedef struct dialect {
    const char *name;
    int version; /* 100 * major + minor; 0 for native. */

    /* Lines */
    bool reads_as_meant; /* Comments, indentation, encodings and CVars lists, as their author would read them. */
    bool bar_ends_line;
    bool joins_inside_quotes;
    bool join_skips_blank_line;
    bool equals_extends_last_key;
    bool has_caret_operator;
    bool raw_mode_drops_tilde;
    bool has_includes;

    /* Layers */
    bool reads_plain_file_names; /* Scalability.ini, and the project's own ConsoleVariables.ini. */
    bool needs_engine;
    bool needs_base_ini;
    bool has_engine_redirects, has_project_redirects;
    bool has_generated_layers, has_custom_layers;
    bool has_limited_access, cooked_skips_no_redist;
    bool project_overrides_platform_info;
    bool override_respects_quotes, override_has_operators, override_edits_saved_copy;

    /* Plugins and hotfixes */
    bool has_allow_lists; /* PlatformAllowList and its kin, beside WhitelistPlatforms. */
    bool plugins_have_platform_files, plugins_beat_saved_copy;
    bool plugins_have_versions;  /* Of two with one name the higher counts, or the one that is asked for. */
    bool has_targets_on_request; /* TargetsToExplicitlyLoad */
    bool has_plugin_overrides;   /* PluginOverride<type>.ini */
    bool plugin_switches_take_wildcards;
    bool has_game_features;
    bool hotfix_has_own_tag;
    bool has_dynamic_layers, layers_are_dynamic; /* Files that set cvars as they arrive: on request, and by default. */
    bool layers_ignore_operators;                /* In their sections of cvars, every line is a set. */
    bool has_plugin_cvars_sections;              /* [PluginCVars_LowPriority] takes the place of [ConsoleVariables]. */

    /* Boot */
    bool cuts_name_suffix_everywhere;
    bool has_platform_startup, has_cvars_ini_switch;
    bool launch_cvars_precede_profile, launch_switches_repeat, has_forced_launch_cvars;
    bool code_sets_at_scalability;  /* Code that keeps an unset cvar's tag raises it to Scalability. */
    unsigned placeholder_free_tags; /* Tags that replace each other freely on a late cvar. */

    /* Groups */
    bool groups_come_from_sections; /* With levels that are counted, clamped and never stick. */
    bool has_lighting_groups, has_landscape_group;
    bool forces_default_levels;
    bool bulk_set_skips_unchanged;
    bool saved_levels_are_game_settings;
    bool resolution_starts_at_zero, zero_is_no_resolution, resolution_ignores_cpu;
    float resolution_min, resolution_max;

    /* Profiles */
    bool profile_levels_yield;  /* sg.* in a profile has the tag Scalability. */
    bool has_limits_and_states; /* And defaults, and overlays. */
    bool has_override_fragments, has_matching_rules, matched_fragment_last_wins;
    bool missing_fragment_is_fatal, missing_parent_is_fatal;
    bool game_is_called_no_editor;
    bool prefers_default_suffix, has_plain_rule_sections, has_ios_fallback;

    /* Texture groups */
    bool takes_any_texture_group; /* And of two entries for one group the later counts. Nothing is cooked. */
    bool texture_root_is_profile; /* [GlobalDefaults DeviceProfile], unless the engine's own file says otherwise. */
    bool release_skips_texture_root;
    bool has_angular_mips, downscales_by_average;
    unsigned project_texture_groups, texture_field_count;
} dialect;

extern const dialect DIALECTS[];
extern const size_t DIALECT_COUNT;

/* The dialect nearest to a version. *exact says whether it is that version's own. */
const dialect *dialect_for_version(int major, int minor, bool *exact);

/* "native" or "ueX.Y", which may lie outside the table. NULL for anything else. */
const dialect *dialect_named(const char *name, bool *exact);

/* A cvar that many projects set, and that a later engine dropped. */
typedef struct retired_cvar {
    const char *name;
    int since;
    const char *successor, *second_successor; /* May be NULL. */
} retired_cvar;

/* NULL unless this version is known to ignore the name. */
const retired_cvar *retired_in(const dialect *rules, const char *name);

/* Reads "X.Y" from the front of a text such as "5.4.4-0+++UE5". */
bool parse_engine_version(const char *text, int *major, int *minor);

#endif
