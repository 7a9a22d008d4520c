/* The answers of the commands, for people or in a machine format. Each print_ function writes to standard output. */
#ifndef CVARC_OUTPUT_ANSWERS_H
#define CVARC_OUTPUT_ANSWERS_H

#include "base/json.h"
#include "emit/bake.h"
#include "import/import.h"
#include "query/devices/matching.h"
#include "query/query.h"
#include "query/survey.h"
#include "query/textures.h"
#include "verify/verify.h"

/* Says which boot an answer is about. */
const char *label_text(arena *memory, const boot_label *label);

/* For a route or a reason, which machine formats print too: shortens each place in it as short_place_text does. */
const char *with_short_places(arena *memory, const boot_label *label, const char *text);

/* A new document that starts with the label's fields. */
cJSON *label_json(const boot_label *label);

void print_values(arena *memory, const boot_label *label, const value_list *values);
void print_values_as_tsv(const value_list *values);
void print_values_as_json(arena *memory, const boot_label *label, const value_list *values);

void print_explanation(arena *memory, const boot_label *label, const explanation *answer);
void print_explanation_as_json(arena *memory, const boot_label *label, const explanation *answer);

void print_groups(arena *memory, const listed_groups *groups, bool names_platforms);
void print_groups_as_tsv(arena *memory, const listed_groups *groups);
void print_groups_as_json(arena *memory, const listed_groups *groups);

void print_profiles(arena *memory, const listed_profiles *profiles);
void print_profiles_as_tsv(const listed_profiles *profiles);
void print_profiles_as_json(arena *memory, const listed_profiles *profiles);

void print_platforms(arena *memory, const platform_list *platforms);
void print_platforms_as_tsv(const platform_list *platforms);
void print_platforms_as_json(arena *memory, const platform_list *platforms);

/* The first device alone, with its rule's conditions. */
void print_match(const matches *found);
void print_match_as_json(const matches *found);

/* Every device. Text and JSON add a summary. */
void print_matches(const matches *found, bool lists_all);
void print_matches_as_json(const matches *found);
void print_matches_as_tsv(const matches *found);
void print_matches_as_csv(const matches *found);

/* Totals by one column, in place of the devices. Rows are CSV or TSV. */
void print_totals(const matches *found, const char *column, const device_group_list *groups, bool lists_all);
void print_totals_as_rows(arena *memory, const char *column, const device_group_list *groups, bool as_csv);
void print_totals_as_json(const matches *found, const char *column, const device_group_list *groups);

void print_textures(arena *memory, const boot_label *label, const device_textures *all);
void print_textures_as_tsv(arena *memory, const device_textures *all);
void print_textures_as_json(arena *memory, const boot_label *label, const device_textures *all);

void print_texture_explanation(arena *memory, const boot_label *label, const texture_explanation *answer);
void print_texture_explanation_as_json(arena *memory, const boot_label *label, const texture_explanation *answer);

/* A group that is the same on several platforms is printed once. */
void print_levels(arena *memory, const level_grids *grids, size_t platform_count);
void print_levels_as_tsv(arena *memory, const level_grids *grids);
void print_levels_as_json(arena *memory, const level_grids *grids);

void print_plugins(arena *memory, const listed_plugins *plugins, size_t platform_count, bool shows_routine);
void print_plugins_as_tsv(const listed_plugins *plugins);
void print_plugins_as_json(arena *memory, const listed_plugins *plugins);

/* Both print the live entries, or with `shows_fates` every line and what became of it. */
void print_sections(arena *memory, const section_list *sections, bool shows_fates);
void print_sections_as_json(arena *memory, const section_list *sections, bool shows_fates);

/* The counts include the source's overlays; the sections are those of the game's file. */
void print_blob_contents(arena *memory, const query_source *from, bool as_json);
void print_overlay_contents(arena *memory, const cvc_blob *blob, bool as_json);

/* `paths` has one for each blob. */
void print_baked(arena *memory, const baked_list *results, const name_list *paths, bool as_json);

/* Without `shows_all`, only the first differences, and a few names for each reason that leaves some unproven. */
void print_verdicts(arena *memory, const boot_label *label, const verification *result, bool shows_all);
void print_verdicts_as_json(arena *memory, const boot_label *label, const verification *result);

cvc_slice schema_as_yaml(arena *memory, const imported_cvars *entries);
cvc_slice schema_as_json(arena *memory, const imported_cvars *entries);

/* Rules for Make, Ninja and CMake, by which `targets` depend on every file and folder that the run has looked at.
 * Reports paths that a tool would misread. */
cvc_slice depfile_text(session *run, const name_list *targets);

/* Names only the first few families of each value, unless `lists_all`. */
void print_survey(const survey *found, bool lists_all);

void print_survey_as_tsv(const survey *found);
void print_survey_as_csv(const survey *found);
void print_survey_as_json(arena *memory, const survey *found);

#endif
