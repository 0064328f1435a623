/* Joins each command's work to the policy and the reports. */
#ifndef JARCLASH_CLI_RUN_H
#define JARCLASH_CLI_RUN_H

#include "cli/arguments.h"

typedef enum { STATUS_PASSED, STATUS_FAILED, STATUS_TROUBLE } Status;

/* Fills the error only with STATUS_TROUBLE. */
Status run_command(const Arguments *arguments, Error *error);

#endif
