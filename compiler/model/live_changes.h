/* What game features and a hotfix do to a game that has booted. */
#ifndef CVARC_MODEL_LIVE_CHANGES_H
#define CVARC_MODEL_LIVE_CHANGES_H

#include "model/model.h"

typedef enum live_action_kind {
    LIVE_SETS,   /* Issues `staged`. */
    LIVE_LEVEL,  /* The same, if `group` is at the level that `name` spells. */
    LIVE_PROFILE /* Applies the profile again, if it or an ancestor is among `profiles`. */
} live_action_kind;

typedef struct live_action {
    live_action_kind kind;
    staged_list staged;
    const group *group;
    const char *name;
    name_list profiles;
} live_action;

typedef struct live_changes {
    VECTOR(live_action) actions;
    config_list files; /* Each layer alone. */

    /* As they are once every layer is merged. */
    group *groups; /* By index. */
    map profiles_by_name;

    map idle_reasons; /* For why_live_line_is_idle. */
} live_changes;

/* Why a line of a game feature or a hotfix sets nothing, or a line that one of them removes. Otherwise NULL. */
const char *why_live_line_is_idle(const model *self, place at);

/* Whether the file is a game feature's or a hotfix's. */
bool is_live_file(const model *self, const source *file);

#endif
