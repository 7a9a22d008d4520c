/* Prints a survey to standard output. */
#ifndef CVARC_OUTPUT_SURVEY_H
#define CVARC_OUTPUT_SURVEY_H

#include "query/survey.h"

/* Names only the first few families of each value, unless `lists_all`. */
void print_survey(const survey *found, bool lists_all);

void print_survey_as_tsv(const survey *found);
void print_survey_as_csv(const survey *found);
void print_survey_as_json(arena *memory, const survey *found);

#endif
