/* Guesses what a mistyped word was meant to be. */
#ifndef JARCLASH_CLI_SUGGEST_H
#define JARCLASH_CLI_SUGGEST_H

#include "base/vec.h"

/* The candidate that is a slip or two away from the word, or that the word begins; NULL if none is that near. */
const char *suggest_nearest(const char *word, const Strings *candidates);

#endif
