/* Prints the answers of query/ to standard output: for people, or in a machine format. */
#ifndef CVARC_OUTPUT_ANSWERS_H
#define CVARC_OUTPUT_ANSWERS_H

#include "query/devices/matching.h"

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

#endif
