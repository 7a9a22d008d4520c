/* A project with a manifest, a schema, a .uproject, a rule and one mistake, served through cvc_files. */
#ifndef CVARC_TEST_SMALL_PROJECT_H
#define CVARC_TEST_SMALL_PROJECT_H

#include "../unit/support.h"

#include <cvarc/compiler.h>

#define COUNT_OF(array) (sizeof(array) / sizeof *(array))
#define SMALL_PROFILES "/Game/Config/DefaultDeviceProfiles.ini"

cvc_project_desc small_project(void);

/* The text of a value, or "unset". */
const char *value_in(const cvc_result *result, const char *name);

/* Differs if anything that the results hold differs. */
uint64_t digest_of(const cvc_result *result);

#endif
