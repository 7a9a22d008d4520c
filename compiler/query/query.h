/* What a device gets and why, from a tree or from a blob: open a source, start a device, and ask.
 * Nothing here prints. A call that fails gives NULL or false after reporting why. */
#ifndef CVARC_QUERY_QUERY_H
#define CVARC_QUERY_QUERY_H

#include "query/answers.h"

/* ---- Sources ---- */

/* By its name, or by its first bytes. `path` may be NULL. */
bool names_blob(session *run, const char *path);

/* The tree or the blob at `options->source`. A blob must be of the last of `platforms`, if there are any. */
query_source *open_source(session *run, const setup *options, const name_list *platforms);

/* Also refuses options that contradict the blob, or that only a tree can honour. */
query_source *open_blob_source(session *run, const setup *options, const name_list *platforms);

/* Reports an option that only a tree can honour, and each such option that is given, against the blob at `at`. */
void refuse_tree_option(diagnostics *diags, place at, const char *option_name);
void refuse_tree_options(diagnostics *diags, place at, const setup *options);

query_source *source_of_project(project *opened);
query_source *source_of_blob(session *run, const setup *options, const cvc_blob *blob);

/* ---- Devices ---- */

/* The question's platform, or else the only one, or else that of the profile, which may be NULL. `cure` is the advice
 * if that leaves several. */
device_view *choose_one_platform(const query_source *from, const question *asked, const char *profile_name,
                                 const char *cure);

/* Decides on the platform, the profile and the bucket, and says what it assumed. */
device_view *choose_device(const query_source *from, const question *given);

/* Runs the chosen device's boot. */
bool start_device(device_view *view);

/* Both of those. */
device_view *boot_device(const query_source *from, const question *asked);

/* ---- About a started device ---- */

/* Every cvar that is set, sorted by name. */
value_list device_values(const device_view *view);

/* By its name or by its cvar's. */
bool group_fits(arena *memory, const char *pattern, const char *group_name);
bool fits_any(const char *pattern, const name_list *names);

/* For a pattern that fits none of the names: "; did you mean ...?", or nothing. */
const char *suggest_pattern(arena *memory, const char *pattern, const name_list *names);

/* Leaves out the values whose names do not fit. A note says if that is all of them. */
value_list values_that_fit(diagnostics *diags, const value_list *values, const char *pattern);

/* Fails if nothing in the source names the cvar. */
bool explain_cvar(const device_view *view, const char *name, explanation *found);

listed_groups device_groups(const device_view *view);

/* ---- About platforms ---- */

/* The named ones, or all. Empty on failure. */
platform_list source_platforms(const query_source *from, const name_list *names);

/* A platform that fails is reported and left out. */
listed_groups groups_of_platforms(const query_source *from, const platform_list *platforms);

/* The same, sorted by name. A profile that several platforms have is listed once. */
listed_profiles profiles_of_platforms(const query_source *from, const platform_list *platforms);

/* ---- Levels ---- */

typedef struct member_row {
    const char *name;
    held_value *by_level;  /* Its value is NULL at a level that does not list the member. */
    const held_value *pin; /* What beats the levels on the device. May be NULL. */
} member_row;

typedef struct level_grid {
    listed_group group;
    VECTOR(member_row) members; /* Sorted by name. */
} level_grid;

typedef VECTOR(level_grid) level_grids;

/* Both keep the members that fit `pattern`, and all those of a group whose name or cvar fits. It may be NULL.
 * The resolution has no levels, and is left out. */
level_grids levels_of_device(const device_view *view, const char *pattern);
level_grids levels_of_platforms(const query_source *from, const platform_list *platforms, const char *pattern);

/* ---- Only of a tree ---- */

typedef struct listed_plugin {
    const char *name, *platform;
    const char *state; /* "on", "off", "on-request" or "missing". */
    const char *reason;
    const char *descriptor; /* Its path. NULL if it was not found. */
    bool is_routine;        /* One of the engine's that is off, and that nothing names. */
} listed_plugin;

typedef VECTOR(listed_plugin) listed_plugins;

/* An item for each plugin and platform, sorted by both. */
listed_plugins plugins_of_platforms(project *opened, const platform_list *platforms);

/* One ini type, merged as the engine does it. */
typedef struct ini_question {
    const char *type;
    const char *section, *key; /* NULL for all. A key needs a section. */
    name_list platforms;       /* May be empty where all of them read the same files. */
} ini_question;

/* With the fate of every line. Where a key was asked for, they hold only its lines. */
typedef VECTOR(const ini_section *) section_list;

/* False after reporting why. */
bool merged_sections(project *opened, const ini_question *asked, section_list *sections);

#endif
