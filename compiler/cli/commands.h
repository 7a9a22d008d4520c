/* One function for each command, in the file of its name. */
#ifndef CVARC_COMMANDS_H
#define CVARC_COMMANDS_H

#include "cli/options.h"

exit_code run_init(invocation *call);
exit_code run_bake(invocation *call);
exit_code run_schema_header(invocation *call);
exit_code run_completion(invocation *call);
exit_code run_man(invocation *call);
exit_code run_show(invocation *call);
exit_code run_explain(invocation *call);
exit_code run_diff(invocation *call);
exit_code run_report(invocation *call);
exit_code run_list_profiles(invocation *call);
exit_code run_list_groups(invocation *call);
exit_code run_list_platforms(invocation *call);
exit_code run_ini(invocation *call);
exit_code run_inspect(invocation *call);
exit_code run_console(invocation *call);
exit_code run_match(invocation *call);
exit_code run_check(invocation *call);
exit_code run_verify(invocation *call);
exit_code run_schema_import(invocation *call);

/* Prints the findings so far that bear on a result; a lint's notes belong to `check`. Done when any command ends. */
void print_remarks(session *run);

/* The whole program. */
exit_code run_command_line(int argc, char **argv);

#endif
