#include "check/baseline.h"
