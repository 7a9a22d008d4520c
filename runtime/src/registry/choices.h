/* The player's choices: the host's values at the tag GameSetting. */
#ifndef CVC_CHOICES_H
#define CVC_CHOICES_H

#include "registry/transaction.h"

/* NULL if the player has made none for this variable. */
static inline const cvc_slot *cvc_choice_of(const cvc_variable *variable)
{
    return cvc_slot_at(variable, cvc_choice_key());
}

/* How far some choices reach. Each includes those before it. */
typedef enum cvc_reach { REACH_NOTHING, REACH_OPTIONS, REACH_LEVELS } cvc_reach;

/* `reach`, widened by the choice of one more variable. */
static inline cvc_reach cvc_widen_reach(cvc_reach reach, const cvc_variable *variable)
{
    return reach == REACH_LEVELS || variable->group != NO_GROUP ? REACH_LEVELS : REACH_OPTIONS;
}

/* These apply no level. The first adds what it drops to *reach; its `variable` may be NULL. */
void cvc_drop_choice(cvc_transaction *transaction, cvc_variable *variable, cvc_reach *reach);
cvc_reach cvc_drop_all_choices(cvc_transaction *transaction);

/* False if the blob's schema lists the variable's values, and this is none of them. */
bool cvc_allows_value(const cvc_registry *registry, const cvc_variable *variable, cvc_slice text);

/* The player's choice, which there must be, as it is saved. */
const char *cvc_choice_text(const cvc_registry *registry, const cvc_variable *variable,
                            char buffer[CVC_NUMBER_TEXT_SIZE]);

/* A saved choice, with the reasons for which it may be refused. Of `bits` only SLOT_PLAYERS_ONLY counts. */
cvc_content cvc_saved_content(cvc_transaction *transaction, const cvc_variable *variable, cvc_slice text,
                              unsigned bits);

/* For the calls that make choices. From then on, each new blob has them read again. */
void cvc_expect_choices(cvc_registry *registry);

/* Boots afresh if the choices that were dropped or brought back reach a level. */
void cvc_settle_levels(cvc_transaction *transaction, cvc_reach reach);

/* That, and then the commit. Gives CVC_UNCHANGED if they reach nothing. */
cvc_status cvc_commit_choices(cvc_transaction *transaction, cvc_reach reach);

typedef struct cvc_saved_choice {
    cvc_variable *variable;
    cvc_slot slot;
} cvc_saved_choice;

/* One allocation: the choices follow the struct, and then their texts. */
typedef struct cvc_checkpoint {
    struct cvc_checkpoint *outer;
    cvc_saved_choice *choices;
    size_t count;
} cvc_checkpoint;

/* Forgets the latest cvc_begin_changes. */
static inline void cvc_drop_checkpoint(cvc_registry *registry)
{
    cvc_checkpoint *checkpoint = registry->checkpoint;
    assert(checkpoint);
    registry->checkpoint = checkpoint->outer;
    cvc_release(registry, checkpoint);
}

#endif
