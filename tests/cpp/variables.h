/* The variables that the files of the test share. */
#ifndef TEST_CPP_VARIABLES_H
#define TEST_CPP_VARIABLES_H

#include <cvarc/cvar.hpp>

extern cvc::var<int> shadow_size;

inline CVC_VAR(bool, is_in_header, "test.InHeader", true);

/* What early.cc saw and heard of shadow_size. */
extern const int size_before_its_file;
extern int size_heard_by_early_listener;

#endif
