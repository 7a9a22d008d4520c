/* A small game that has defaults, limits and states, and overlays for it. */
#ifndef TEST_LIFE_SUPPORT_H
#define TEST_LIFE_SUPPORT_H

#include "support.h"

/* Profiles Base, Low and Zeta7, whose parent Zeta is left out. The group Shadow, and the states Hot and LowBattery. */
blob_plan life_plan(void);

/* Loads that, and registers t.MaxFPS as a float. */
void load_life(world *w, const char *profile);

blob_plan hotfix_plan(void);
blob_plan add_on_plan(void); /* The group Ocean, and r.Sails in Shadow. */

/* For a device whose GpuFamily is Zeta. The bytes are gone when it returns. */
cvc_status add_overlay(world *w, const char *name, const blob_plan *plan);

#endif
