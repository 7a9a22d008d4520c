/* The old name of platforms.h. */
#include "project/platforms.h"
