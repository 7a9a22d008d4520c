/* The devices that a question means: one that facts describe, a whole list, or one of its rows by name. */
#ifndef CVARC_QUERY_ASKED_DEVICES_H
#define CVARC_QUERY_ASKED_DEVICES_H

#include "query/answers.h"
#include "query/devices/fleet.h"
#include "query/devices/rule_trial.h"

/* The path of the project's own list. NULL after reporting that there is none. */
const char *list_of_manifest(const query_source *from);

/* The platform that a list must be of, as Google Play's export is of Android. NULL if it does not say. */
const char *platform_of_list(session *run, const char *list_path);

/* Gives a question about a named device the manifest's list if it has none. Gives one about a list its platform, if it
 * has none and the list tells. False after reporting why. */
bool find_list_and_platform(const query_source *from, question *asked);

/* For such a question. They are not matched yet. False after reporting why. */
bool read_devices(const query_source *from, const question *asked, const rulebook *book, fleet *found);

/* Every log gives the size of the memory, but only Android's give what rules read. */
bool has_logged_rule_facts(const question *asked);

/* Says so if the rules choose another profile for a log's facts than the log names. */
void note_other_choice(diagnostics *diags, const question *asked, const cvc_match *match);

#endif
