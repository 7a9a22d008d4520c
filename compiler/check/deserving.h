/* What deserves a warning. A finding does if its author wrote it, its author caused it, it ships, and it is not plainly
 * meant. One that fails either of the first two tests is the engine's, and one that fails either of the others is a
 * note.
 *
 * weigh_findings puts every finding to the first and third test. The other two need to know the fault, so a check asks
 * the questions below and answers with as_engines or as_meant. */
#ifndef CVARC_CHECK_DESERVING_H
#define CVARC_CHECK_DESERVING_H

#include "check/checks.h"

/* Whether a line is the project's, and neither repeats what the engine gives there nor is the editor's copy. */
bool is_authored(check_run *run, const platform *reader, place at);

/* A bit for each level of the group at which the engine's own files list the member. */
uint64_t engines_levels(const checker *check, const group *quality_group, const cvar *member);

/* Whether the line takes the place of one of the engine's for the same cvar, so that the cvar was set there anyway. */
bool retunes_engines_line(const setting *item);

/* Whether the platforms that the game ships on have to be guessed. */
bool guesses_platforms(const check_run *run);

/* Whether anything that the author wrote gives a sign of the platform. */
bool seems_to_ship(check_run *run, platform *target);

/* For when none seems to: a game ships on something, so those that have a folder, or else all. */
name_list likeliest_platforms(project *opened, const platform_list *platforms);

/* Of a platform or a profile. */
bool is_console_name(const char *name);

/* Whether a line that beats `level`, the author's, on every profile is plainly a budget for this platform. */
bool is_meant_pin(const checker *check, const setting *pin, const setting *level);

/* Whether a line that leaves an option nothing to do on so many profiles is plainly the tuning of known hardware. */
bool is_meant_lock(const checker *check, const setting *pin, size_t profile_count);

/* Whether a line stands among many that fix members, whose author must know that they beat the levels. */
bool is_among_many_pins(const checker *check, const setting *pin);

/* Whether a line is one that the editor's Project Settings write, to choose a technique for the whole game. */
bool is_chosen_technique(const setting *pin);

/* Whether a line is in a file that all platforms share, while the .uproject lists its platforms without this one. */
bool is_meant_for_others(const checker *check, place at);

/* Whether a file is for this platform alone, or for one of its parents. */
bool is_platform_file(const checker *check, place at);

void weigh_findings(check_run *run);

#endif
