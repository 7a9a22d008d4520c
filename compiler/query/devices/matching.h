/* Which profile each of one or many devices gets, and what that says about the rules. */
#ifndef CVARC_QUERY_MATCHING_H
#define CVARC_QUERY_MATCHING_H

#include "query/devices/asked_devices.h"

/* A rule that fits some device, and never wins. */
typedef struct idle_rule {
    rule_trial trial;
    size_t fits;
} idle_rule;

/* The devices that have one profile, one GPU, or one text in some other column. */
typedef struct device_group {
    const char *name; /* Empty for those that have nothing there. */
    device_count devices;
    struct device_group_list *profiles; /* Which they get, with the most devices first. NULL within such a list. */
} device_group;

typedef struct device_group_list {
    device_group *items;
    size_t count, capacity;
    map numbers;
} device_group_list;

typedef struct matches {
    rulebook book;
    fleet fleet;
    device_group_list profiles; /* Those that some device gets. */
    name_list defaulted;        /* The devices that no rule fits. */
    double defaulted_share;
    VECTOR(idle_rule) idle_rules;
    VECTOR(rule_trial)
    later_rules;       /* For one device: the project's that fit too, for other profiles, but come too late. */
    size_t unexpected; /* How many devices do not get the profile that the list expects. Each is reported. */
} matches;

/* Matches the devices of the CSV at `list_path`, which share the question's facts, or without a list the one device
 * that those facts describe. False after reporting why. */
bool match_devices(const query_source *from, const question *asked, const char *list_path, matches *found);

/* Totals, with the largest first. `column` is profile, tier, bucket, gpu, a fact or one of the list's own. False after
 * reporting that it is none of them. */
bool group_devices(diagnostics *diags, const matches *found, const char *column, device_group_list *groups);

/* The first half of match_devices: fills in `book` and `fleet`, and passes no judgement on the result. */
bool choose_profiles(const query_source *from, const question *asked, const char *list_path, matches *found);

/* The rule that chose the device's profile or, if it fell to the default, the nearest. False if there is neither. */
bool telling_rule(const rulebook *book, const device *item, rule_trial *trial);

/* Where the rule is that chose the device's profile. Nowhere if none did, or if a blob keeps no origins. */
place deciding_place(const rulebook *book, const device *item);

#endif
