/* Findings and plan steps as plain text: for the terminal, and for the bodies of JUnit and SARIF results. */
#ifndef JARCLASH_REPORTS_TEXT_FINDING_H
#define JARCLASH_REPORTS_TEXT_FINDING_H

#include "reports/terminal.h"

/* "error[rule]: message". */
void text_write_headline(const View *view, const Finding *finding);
/* One line of evidence to go under a headline, or NULL. */
const char *text_evidence(const View *view, const Finding *finding);
/* The headline, and all that is known under it. `plan_follows` leaves the recommended fix's steps to the plan. */
void text_write_finding(const View *view, const Finding *finding, bool plan_follows);
void text_write_step(const View *view, const Step *step, size_t number);
/* A few examples, or all with -v. */
void text_add_failures(const View *view, Rows *rows, Row heading, const ReportedFailures *failures);
/* The lines under the headline, without colour, with the snippets of the recommended fix, and escaped as for a
 * terminal. */
const char *text_finding_body(const View *view, const Finding *finding);

#endif
